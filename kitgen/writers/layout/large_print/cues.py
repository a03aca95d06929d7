"""Sorts a face's shapes by what they tell the eye, for when its words leave their places."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.plane import Matrix, bounds_of, centre_of, corners_of, extent_of
from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Lettering,
    Outline,
    Oval,
    Path,
    Pen,
    Picture,
    Raster,
    Shape,
)
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.ornament import Trim
from kitgen.document.tree import DECORATION, Drawing, Panel

_BORDER_SHARE = 0.8  # of the face, each way
_PLAIN_LINES = frozenset({None, "ink", "muted", "rule", "accent", "paper"})
_SWATCH = 18  # its height, before it is scaled to that of its text


class Cues(Struct):
    borders: list[Pen] = []
    trim: str | None = None  # the colour of its ornament
    plates: dict[int, Outline] = {}  # by the zone that lies on them
    pictures: list[Drawing] = []  # emblems, patterns and art
    pointers: list[Shape] = []  # past its right edge, to the next tile


def cues_of(face: Panel, colours: Mapping[str, str]) -> Cues:
    cues, art, whole = Cues(), list[Shape](), Rect(0, 0, *face.size)
    layers = (shape for zone in face.zones for shape in (zone.plate, *zone.overlay) if shape)
    for shape in (*face.decoration, *layers):
        if isinstance(shape, Trim):
            cues.trim = shape.colour
            continue
        bounds, plain = _bounds(shape), _as_outline(shape)
        if bounds.x >= whole.width:
            cues.pointers.append(shape)
        elif plain is None:
            art.append(shape)
        elif _is_rule(plain):
            continue
        elif all(a >= _BORDER_SHARE * b for a, b in zip(bounds.size, face.size, strict=True)):
            cues.borders.append(plain.pen)
        elif (index := _zone_on(bounds, face)) is not None:
            if under := cues.plates.get(index):  # its fill and its border may be two shapes
                pen = Pen(plain.pen.stroke or under.pen.stroke, plain.pen.fill or under.pen.fill)
                plain = replace(plain, pen=pen)
            cues.plates[index] = plain
        else:
            art.append(shape)
    for bounds, shapes in _clusters(art):
        area = bounds.inset(-1).overlap(whole)
        if min(area.size) > 0:
            cropped = (Group(shapes, (-area.x, -area.y), clip=area),)
            picture = Picture(area.size, cropped, imported=True, true_size=True)
            cues.pictures.append(Drawing(on_ground(picture, face.ground, colours), DECORATION))
    return cues


def is_telling(pen: Pen) -> bool:
    """Whether it is more than the usual line round a box."""
    return pen.stroke not in _PLAIN_LINES or pen.fill not in (None, "paper")


def swatch(shape: Outline) -> Drawing:
    """A plate's shape and colours, as an icon that stands before its words."""
    bounds, square = extent_of(shape), Rect(2, 2, _SWATCH, _SWATCH)

    def drawn(pen: Pen) -> Shape:
        if isinstance(shape, Path):
            scale = _SWATCH / max(*bounds.size, 1)
            thin = replace(shape, pen=replace(pen, width=pen.width / scale))
            return Group((thin,), (2 - bounds.x * scale, 2 - bounds.y * scale), scale)
        if isinstance(shape, Box):
            return Box(square, pen, _SWATCH * shape.radius / max(min(bounds.size), 1))
        return replace(shape, rect=square, pen=pen)

    stroke, fill = shape.pen.stroke, shape.pen.fill
    own = Pen(stroke or fill, fill or stroke, width=2)
    # A thin rim of ink keeps the palest in sight.
    shapes = drawn(Pen("ink", width=2.6)), drawn(own)
    return Drawing(Picture(Size(_SWATCH + 9, _SWATCH + 4), shapes), DECORATION, ems=1)


def colour_swatch(colour: str) -> Drawing:
    """Round, so that a pale one is not taken for a box to tick."""
    return swatch(Oval(Rect(0, 0, 1, 1), Pen(None, colour)))


def on_ground(picture: Picture, ground: str | None, colours: Mapping[str, str]) -> Picture:
    """Art that was drawn for a dark ground takes some with it."""
    if not (ground and is_dark(colours.get(ground, ground))):
        return picture
    under = Box(Rect(0, 0, *picture.size), Pen(None, ground))
    return replace(picture, shapes=(under, *picture.shapes))


def _as_outline(shape: Shape) -> Outline | None:
    """A lone outline, though it may be faded or turned."""
    while isinstance(shape, Group) and len(shape.shapes) == 1 and not (shape.clip or any(shape.at)):
        shape = shape.shapes[0]
    return None if isinstance(shape, Group | Lettering | Raster) else shape


def _is_rule(shape: Outline) -> bool:
    """A line between parts of the face, which lie elsewhere now."""
    return isinstance(shape, Path) and [step.verb for step in shape.steps] == ["M", "L"]


def _zone_on(plate: Rect, face: Panel) -> int | None:
    """The zone of words that fills most of it."""
    on_it = [
        (zone.rect.width * zone.rect.height, index)
        for index, zone in enumerate(face.zones)
        if zone.has_words and plate.covers(Rect(*centre_of(zone.rect), 0, 0))
    ]
    room = plate.width * plate.height * 1.01
    return max((each for each in on_it if each[0] <= room), default=(0, None))[1]


def _clusters(shapes: list[Shape]) -> list[tuple[Rect, tuple[Shape, ...]]]:
    """Shapes that touch make one picture, in which they keep their order."""
    clusters: list[tuple[Rect, list[int]]] = []
    for index, shape in enumerate(shapes):
        bounds, members = _bounds(shape), [index]
        while near := next((c for c in clusters if c[0].inset(-MM).meets(bounds)), None):
            clusters.remove(near)
            bounds, members = _around((near[0], bounds)), near[1] + members
        clusters.append((bounds, members))
    return [(bounds, tuple(shapes[n] for n in sorted(members))) for bounds, members in clusters]


def _bounds(shape: Shape) -> Rect:
    if isinstance(shape, Group):
        inner = _around(map(_bounds, shape.shapes))
        if shape.clip:
            inner = inner.overlap(shape.clip)
        if shape.clip_path:
            inner = inner.overlap(extent_of(shape.clip_path))
        return Matrix.of(shape).around(inner)
    if isinstance(shape, Lettering):  # no less than it takes, however it is aligned
        reach = len(shape.text) * shape.size
        return Rect(shape.at[0] - reach, shape.at[1] - shape.size, 2 * reach, 2 * shape.size)
    return shape.rect if isinstance(shape, Raster) else extent_of(shape)


def _around(rects: Iterable[Rect]) -> Rect:
    return bounds_of(corner for rect in rects for corner in corners_of(rect))
