"""Finds the colour that shapes leave at a point, such as under a letter."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from kitgen.document.geometry import plane as geometry
from kitgen.document.geometry.contrast import channels_of
from kitgen.document.geometry.plane import Matrix, Ring
from kitgen.document.geometry.shapes import Box, Gradient, Group, Lettering, Outline, Raster, Shape
from kitgen.document.geometry.units import Rect

Paint = tuple[float, float, float, float]  # red, green and blue, each times the alpha that follows
_CLEAR: Paint = (0, 0, 0, 0)
_OPAQUE = 0.995
_THUMBNAIL = 128  # pixels a side: on a card, each is finer than a letter and coarser than grain
_CORNER_INSET = 0.3  # of its radius, which a round corner takes from a box


class _Layer(NamedTuple):
    bounds: Rect
    paint_at: Callable[[float, float], Paint]
    flat: Rect | None = None  # within which it is one solid colour


class Backdrop:
    """Some shapes on paper. What thin lines and lettering cover is not counted."""

    def __init__(self, shapes: Sequence[Shape], theme: Mapping[str, str]) -> None:
        self._theme = theme
        self._layers = self._layers_of(shapes)

    def colour_at(self, x: float, y: float) -> str:
        return _on_paper(_composite(self._layers, x, y), self._theme["paper"])

    def is_flat(self, area: Rect) -> bool:
        """Whether one point stands for all of it."""
        top = next((each for each in self._layers if each.bounds.meets(area)), None)
        return top is None or bool(top.flat and top.flat.covers(area))

    def _layers_of(self, shapes: Sequence[Shape]) -> list[_Layer]:
        """From the top down."""
        return [self._layer(each) for each in reversed(shapes) if _covers_ground(each)]

    def _layer(self, shape: Group | Raster | Outline) -> _Layer:
        if isinstance(shape, Group):
            return self._group(shape)
        if isinstance(shape, Raster):
            return _Layer(shape.rect, lambda x, y: _pixel(shape, x, y))
        pen, stroke = shape.pen, _thick_stroke(shape)

        def paint_at(x: float, y: float) -> Paint:
            if stroke and _is_near(geometry.rings_of(shape), x, y, pen.width / 2):
                return _solid(self._theme.get(stroke, stroke))
            if not (pen.fill and _holds(shape, x, y)):
                return _CLEAR
            if pen.gradient:
                return _shade(pen.gradient, x, y)
            return _solid(self._theme.get(pen.fill, pen.fill))

        is_solid = isinstance(shape, Box) and pen.fill and not pen.gradient
        edge = pen.width / 2 + getattr(shape, "radius", 0) * _CORNER_INSET
        flat = geometry.extent_of(shape).inset(edge) if is_solid else None
        return _Layer(geometry.extent_of(shape).inset(-pen.width / 2), paint_at, flat)

    def _group(self, group: Group) -> _Layer:
        """Its shapes are looked into only if a point falls on it."""
        matrix = Matrix.of(group)
        back, layers = matrix.inverse(), cache(lambda: self._layers_of(group.shapes))
        clip = group.clip or (group.clip_path and geometry.extent_of(group.clip_path))

        def paint_at(x: float, y: float) -> Paint:
            x, y = back.move(x, y)
            is_cropped = group.clip and not group.clip.covers(Rect(x, y, 0, 0))
            if is_cropped or (group.clip_path and not _holds(group.clip_path, x, y)):
                return _CLEAR
            return _faded(_composite(layers(), x, y), group.opacity)

        return _Layer(matrix.around(clip) if clip else Rect(-1e9, -1e9, 2e9, 2e9), paint_at)


def _covers_ground(shape: Shape) -> TypeGuard[Group | Raster | Outline]:
    if isinstance(shape, Group | Raster | Lettering):
        return not isinstance(shape, Lettering)
    return bool(shape.pen.fill or _thick_stroke(shape))


def _thick_stroke(shape: Outline) -> str | None:
    return shape.pen.stroke if shape.pen.width > 2 and not shape.pen.dash else None


def _composite(layers: Sequence[_Layer], x: float, y: float) -> Paint:
    red = green = blue = alpha = 0.0
    for (left, top, width, height), paint_at, _ in layers:
        if left <= x <= left + width and top <= y <= top + height:
            r, g, b, a = _faded(paint_at(x, y), 1 - alpha)
            red, green, blue, alpha = red + r, green + g, blue + b, alpha + a
            if alpha > _OPAQUE:
                break
    return red, green, blue, alpha


@lru_cache(maxsize=256)
def _on_paper(paint: Paint, paper: str) -> str:
    *colour, alpha = paint
    levels = (a + (1 - alpha) * b for a, b in zip(colour, channels_of(paper), strict=True))
    return "#" + bytes(min(round(255 * level), 255) for level in levels).hex()


def _faded(paint: Paint, share: float) -> Paint:
    return paint[0] * share, paint[1] * share, paint[2] * share, paint[3] * share


@lru_cache(maxsize=1024)
def _solid(colour: str) -> Paint:
    red, green, blue = channels_of(colour)
    return red, green, blue, 1


def _holds(outline: Outline, x: float, y: float) -> bool:
    return geometry.encloses(geometry.rings_of(outline), x, y, even_odd=outline.pen.even_odd)


def _is_near(rings: Sequence[Ring], x: float, y: float, reach: float) -> bool:
    for ring in rings:
        for start, end in pairwise(complex(px - x, py - y) for px, py in ring):
            along = min(max((start / (start - end)).real, 0), 1) if start != end else 0
            if abs(start + along * (end - start)) <= reach:
                return True
    return False


def _shade(gradient: Gradient, x: float, y: float) -> Paint:
    point = Matrix(*gradient.matrix).inverse().move(x, y)
    start, end = complex(*gradient.start), complex(*gradient.end)
    if gradient.radius:
        offset = math.dist(point, gradient.end) / gradient.radius
    else:
        offset = ((complex(*point) - start) / (end - start)).real if start != end else 1
    stops = gradient.stops
    before = next((stop for stop in reversed(stops) if stop.offset <= offset), stops[0])
    after = next((stop for stop in stops if stop.offset > offset), stops[-1])
    span = after.offset - before.offset
    share = (offset - before.offset) / span if span else 0
    one = _faded(_solid(before.colour), before.opacity * (1 - share))
    other = _faded(_solid(after.colour), after.opacity * share)
    return one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3]


def _pixel(raster: Raster, x: float, y: float) -> Paint:
    left, top, width, height = raster.rect
    shares = (x - left) / width, (y - top) / height
    column, row = (min(int(share * _THUMBNAIL), _THUMBNAIL - 1) for share in shares)
    start = 4 * (row * _THUMBNAIL + column)
    red, green, blue, alpha = (level / 255 for level in _thumbnail(raster.data)[start : start + 4])
    return _faded((red, green, blue, 1), alpha)


@lru_cache(maxsize=16)
def _thumbnail(data: bytes) -> bytes:
    from PIL import Image

    with Image.open(BytesIO(data)) as image:
        image.draft(None, (_THUMBNAIL, _THUMBNAIL))
        small = image.resize((_THUMBNAIL, _THUMBNAIL), Image.Resampling.BOX, reducing_gap=1)
        return small.convert("RGBA").tobytes()
