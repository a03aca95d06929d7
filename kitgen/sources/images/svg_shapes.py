"""svglib's drawing as shapes. Transforms are worked in, so most shapes are in plain points."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from msgspec.structs import replace
from svglib import svglib

from kitgen.document.geometry.plane import Matrix, bounds_of
from kitgen.document.geometry.shapes import (
    Align,
    Gradient,
    Group,
    Lettering,
    Path,
    Pen,
    Picture,
    Point,
    Shape,
    Step,
    Stop,
    Verb,
    circle,
)
from kitgen.document.geometry.units import Rect, Size
from kitgen.sources.images.svg_markup import UnusableSvgError

_VERBS: dict[int, tuple[Verb, int]] = {0: ("M", 1), 1: ("L", 1), 2: ("C", 3), 3: ("Z", 0)}
_ALIGNS: dict[str, Align] = {"middle": "centre", "end": "right"}
_HALF_A_CAPITAL = 0.334
_SPACE_WIDTH = 0.278
_ROUND = 1
_INVISIBLE = 0.004
_MAX_COORDINATE = 1e7


class _Matrix(Matrix):
    """Refuses numbers that no PDF could hold."""

    def move(self, x: float, y: float) -> Point:
        x, y = super().move(x, y)
        return _bounded(x), _bounded(y)

    def after(self, inner: Sequence[float]) -> "_Matrix":
        return _Matrix(*super().after(inner))

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.determinant))

    @property
    def keeps_circles(self) -> bool:
        return math.isclose(sum(n * n for n in self[:4]), 2 * self.scale**2, rel_tol=1e-4)

    def placed(self, shape: Shape) -> Group:
        """A shape that has been scaled already, turned and moved as this matrix says."""
        a, b, c, d = (_bounded(n / self.scale) for n in self[:4])
        return Group((shape,), self.move(0, 0), skew=(a, b, c, d))


def _bounded(number: float) -> float:
    if not abs(number) < _MAX_COORDINATE:
        raise UnusableSvgError("holds a number that is too large", "Export it again as plain SVG.")
    return round(number, 5) + 0.0


def _open_ends(steps: tuple[Step, ...]) -> Iterator[Point]:
    starts = [index for index, step in enumerate(steps) if step.verb == "M"]
    for start, stop in pairwise([*starts, len(steps)]):
        if steps[stop - 1].verb in ("L", "C"):
            yield from (steps[start].points[0], steps[stop - 1].points[-1])


class Faded(svglib.Group):  # type: ignore[name-defined, misc]
    """An element with an opacity, which fades as a whole."""

    def __init__(self, opacity: float) -> None:
        super().__init__()
        self.__dict__["opacity"] = opacity  # its own setter refuses names that it does not know


def traced(drawing: Any) -> Picture:
    size = Size(_bounded(drawing.width), _bounded(drawing.height))
    if min(size) < 0.01:
        raise UnusableSvgError("has no size", "Give it a width and a height above 0.")
    shapes = _Tracer().group(drawing, _Matrix(1, 0, 0, -1, 0, size.height))
    return Picture(size, (Group(tuple(shapes), clip=Rect(0, 0, *size)),), imported=True)


class _Tracer:
    def __init__(self) -> None:
        self._outline = svglib.Svg2RlgShapeConverter("").shapeToPath

    def group(self, group: Any, outer: _Matrix) -> list[Shape]:
        matrix = outer.after(group.transform)
        if not matrix.scale:
            return []
        parts = [part for part in group.contents if part is not None]
        clips = [part for part in parts if getattr(part, "isClipPath", False)]
        shapes = [s for part in parts if part not in clips for s in self._shapes(part, matrix)]
        for clip in clips:
            shapes = [self._clipped(shapes, clip, matrix)]
        return _faded(shapes, group.opacity) if isinstance(group, Faded) else shapes

    def _shapes(self, part: Any, matrix: _Matrix) -> Iterator[Shape]:
        if hasattr(part, "contents"):
            yield from self.group(part, matrix)
        elif isinstance(part, svglib.LinearGradientShape | svglib.RadialGradientShape):
            yield from self._shaded(part, matrix)
        elif hasattr(part, "text"):
            yield from self._label(part, matrix)
        elif hasattr(part, "path"):
            width, height = (_bounded(side * matrix.scale) for side in (part.width, part.height))
            if min(width, height) > 0:
                raster = replace(part.path.raster, rect=Rect(0, 0, width, height))
                yield matrix.after((1, 0, 0, -1, part.x, part.y + part.height)).placed(raster)
        else:
            for pen, opacity in self._pens(part, matrix.scale):
                if pen.stroke and not matrix.keeps_circles:  # the pen is stretched too
                    enlarged = _Matrix(matrix.scale, 0, 0, matrix.scale, 0, 0)
                    yield from _faded(map(matrix.placed, self._inked(part, pen, enlarged)), opacity)
                else:
                    yield from _faded(self._inked(part, pen, matrix), opacity)

    def _shaded(self, part: Any, matrix: _Matrix) -> list[Shape]:
        """svglib has worked out the gradient's geometry, which it keeps in private fields."""
        stops = tuple(
            Stop(offset, _hex(colour), min(max(colour.alpha, 0), 1))
            for offset, colour in zip(part._positions, part._rl_colors, strict=True)
        )
        if isinstance(part, svglib.RadialGradientShape):
            numbers = part._cx, part._cy, part._cx, part._cy, part._r
        else:
            numbers = part._x0, part._y0, part._x1, part._y1, 0
        x0, y0, x1, y1, radius = map(_bounded, numbers)
        space = tuple(map(_bounded, matrix.after(part._transform or Matrix())))
        channels = zip(*(bytes.fromhex(stop.colour[1:]) for stop in stops), strict=True)
        mean = bytes(sum(levels) // len(stops) for levels in channels)
        gradient = Gradient(stops, (x0, y0), (x1, y1), radius, space)
        shape = part._clip_shape
        even_odd = shape.getProperties().get("fillMode") == 0
        pen = Pen(None, f"#{mean.hex()}", even_odd=even_odd, gradient=gradient)
        return _faded([Path(self._steps(shape, matrix), pen)], part._alpha)

    def _inked(self, part: Any, pen: Pen, matrix: _Matrix) -> Iterator[Shape]:
        """A pen has no caps, and icons draw dots as lines of no length, so round ends are discs."""
        steps = self._steps(part, matrix)
        yield Path(steps, pen)
        if pen.stroke and part.strokeLineCap == _ROUND and not pen.dash:
            for end in _open_ends(steps):
                yield circle(end, pen.width / 2, Pen(None, pen.stroke))

    def _steps(self, part: Any, matrix: _Matrix) -> tuple[Step, ...]:
        if hasattr(part, "x1"):
            operators, numbers = [0, 1], [part.x1, part.y1, part.x2, part.y2]
        elif type(part).__name__ == "PolyLine":
            operators, numbers = [0] + [1] * (len(part.points) // 2 - 1), part.points
        else:
            path: Any = part if hasattr(part, "operators") else self._outline(part)
            operators, numbers = path.operators, path.points
        points = map(matrix.move, numbers[::2], numbers[1::2])
        verbs = (_VERBS[operator] for operator in operators)
        return tuple(Step(verb, tuple(islice(points, count))) for verb, count in verbs)

    def _clipped(self, shapes: list[Shape], clip: Any, matrix: _Matrix) -> Group:
        steps = self._steps(clip, matrix)
        points = {point for step in steps for point in step.points}
        xs, ys = {x for x, _ in points}, {y for _, y in points}
        if len(xs) <= 2 and len(ys) <= 2 and len(points) != 3:
            return Group(tuple(shapes), clip=bounds_of(points))
        return Group(tuple(shapes), clip_path=Path(steps, Pen(None, even_odd=clip.fillMode == 0)))

    def _pens(self, part: Any, scale: float) -> list[tuple[Pen, float]]:
        """Each with its opacity. One does for both fill and stroke if both are solid."""
        style = part.getProperties()
        dash = style.get("strokeDashArray") or ()
        if dash and isinstance(dash[-1], list):  # it follows an offset
            dash = dash[-1]
        fill, fill_opacity = _paint(style.get("fillColor"), style.get("fillOpacity"))
        stroke, stroke_opacity = _paint(style.get("strokeColor"), style.get("strokeOpacity"))
        width, dash = _bounded(style["strokeWidth"] * scale), (_bounded(n * scale) for n in dash)
        pen = Pen(stroke, fill, width, tuple(dash), even_odd=style.get("fillMode") == 0)
        pens = [(pen, 1.0)]
        if min(fill_opacity, stroke_opacity) < 1:
            filling, stroking = replace(pen, stroke=None), replace(pen, fill=None)
            pens = [(filling, fill_opacity), (stroking, stroke_opacity)]
        return [(pen, opacity) for pen, opacity in pens if pen.stroke or pen.fill]

    def _label(self, string: Any, matrix: _Matrix) -> Iterator[Shape]:
        (colour, opacity), size = _paint(string.fillColor), _bounded(string.fontSize * matrix.scale)
        if colour and size and string.text.strip():
            bold, align = "Bold" in string.fontName, _ALIGNS.get(string.textAnchor, "left")
            spaces = len(string.text) - len(string.text.lstrip()) if align == "left" else 0
            at = spaces * size * _SPACE_WIDTH, -size * _HALF_A_CAPITAL
            label = Lettering(string.text.strip(), at, size, colour, bold, align)
            placed = matrix.after((1, 0, 0, -1, string.x, string.y)).placed(label)
            yield from _faded([placed], opacity)


def _paint(colour: Any, opacity: float | None = None) -> tuple[str | None, float]:
    if colour is None:
        return None, 1
    opacity = colour.alpha if opacity is None else opacity
    return (_hex(colour), min(opacity, 1)) if opacity >= _INVISIBLE else (None, 1)


def _hex(colour: Any) -> str:
    return "#" + bytes(round(255 * min(max(level, 0), 1)) for level in colour.rgb()).hex()


def _faded(shapes: Iterable[Shape], opacity: float) -> list[Shape]:
    if opacity >= 1:
        return list(shapes)
    return [Group(tuple(shapes), opacity=round(opacity, 3))] if opacity >= _INVISIBLE else []
