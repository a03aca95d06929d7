"""svglib's drawing as shapes. Transforms are worked in, so most shapes are in plain points."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, NamedTuple

from svglib import svglib

from kitgen.document.shapes import (
    Align,
    Group,
    Lettering,
    Path,
    Pen,
    Picture,
    Point,
    Shape,
    Step,
    Verb,
    circle,
)
from kitgen.document.units import Rect, Size
from kitgen.sources.images.svg_markup import UnusableSvgError

_VERBS: dict[int, tuple[Verb, int]] = {0: ("M", 1), 1: ("L", 1), 2: ("C", 3), 3: ("Z", 0)}
_ALIGNS: dict[str, Align] = {"middle": "centre", "end": "right"}
_HALF_A_CAPITAL = 0.334
_SPACE_WIDTH = 0.278
_ROUND = 1
_MAX_COORDINATE = 1e7


class _Matrix(NamedTuple):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def move(self, x: float, y: float) -> Point:
        moved = self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f
        return _bounded(moved[0]), _bounded(moved[1])

    def after(self, inner: tuple[float, ...]) -> "_Matrix":
        a, b, c, d, e, f = inner
        across = self.a * a + self.c * b, self.b * a + self.d * b
        down = self.a * c + self.c * d, self.b * c + self.d * d
        return _Matrix(*across, *down, *self.move(e, f))

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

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


def traced(drawing: Any, unfaithful: set[str]) -> Picture:
    size = Size(_bounded(drawing.width), _bounded(drawing.height))
    if min(size) < 0.01:
        raise UnusableSvgError("has no size", "Give it a width and a height above 0.")
    shapes = _Tracer(unfaithful).group(drawing, _Matrix(1, 0, 0, -1, 0, size.height))
    return Picture(size, (Group(tuple(shapes), clip=Rect(0, 0, *size)),), imported=True)


class _Tracer:
    def __init__(self, unfaithful: set[str]) -> None:
        self._unfaithful = unfaithful
        self._outline = svglib.Svg2RlgShapeConverter("").shapeToPath

    def group(self, group: Any, outer: _Matrix) -> list[Shape]:
        matrix = outer.after(group.transform)
        if not matrix.scale:
            return []
        parts = [part for part in group.contents if part is not None]
        clips = [part for part in parts if getattr(part, "isClipPath", False)]
        shapes = [s for part in parts if part not in clips for s in self._shapes(part, matrix)]
        for clip in clips:
            shapes = [Group(tuple(shapes), clip=self._clip(clip, matrix))]
        return shapes

    def _shapes(self, part: Any, matrix: _Matrix) -> Iterator[Shape]:
        if hasattr(part, "contents"):
            yield from self.group(part, matrix)
        elif hasattr(part, "text"):
            yield from self._label(part, matrix)
        elif hasattr(part, "path"):
            width, height = (_bounded(side * matrix.scale) for side in (part.width, part.height))
            if min(width, height) > 0:
                raster = replace(part.path.raster, rect=Rect(0, 0, width, height))
                yield matrix.after((1, 0, 0, -1, part.x, part.y + part.height)).placed(raster)
        else:
            pen = self._pen(part, matrix.scale)
            if pen.stroke and not matrix.keeps_circles:  # the pen is stretched too
                enlarged = _Matrix(matrix.scale, 0, 0, matrix.scale, 0, 0)
                yield from map(matrix.placed, self._inked(part, pen, enlarged))
            elif pen.stroke or pen.fill:
                yield from self._inked(part, pen, matrix)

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

    def _clip(self, clip: Any, matrix: _Matrix) -> Rect:
        """The upright box round a clip path, which is exact if the path is such a box."""
        steps = self._steps(clip, matrix)
        points = {point for step in steps for point in step.points} or {(0, 0)}
        xs, ys = {x for x, _ in points}, {y for _, y in points}
        if len(xs) > 2 or len(ys) > 2 or len(points) == 3:
            self._unfaithful.add("clip paths")
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def _pen(self, part: Any, scale: float) -> Pen:
        style = part.getProperties()
        dash = style.get("strokeDashArray") or ()
        if dash and isinstance(dash[-1], list):  # it follows an offset
            dash = dash[-1]
        return Pen(
            self._colour(style.get("strokeColor"), style.get("strokeOpacity")),
            self._colour(style.get("fillColor"), style.get("fillOpacity")),
            _bounded(style["strokeWidth"] * scale),
            tuple(_bounded(length * scale) for length in dash),
            even_odd=style.get("fillMode") == 0,
        )

    def _label(self, string: Any, matrix: _Matrix) -> Iterator[Shape]:
        colour, size = self._colour(string.fillColor), _bounded(string.fontSize * matrix.scale)
        if colour and size and string.text.strip():
            bold, align = "Bold" in string.fontName, _ALIGNS.get(string.textAnchor, "left")
            spaces = len(string.text) - len(string.text.lstrip()) if align == "left" else 0
            at = spaces * size * _SPACE_WIDTH, -size * _HALF_A_CAPITAL
            label = Lettering(string.text.strip(), at, size, colour, bold, align)
            yield matrix.after((1, 0, 0, -1, string.x, string.y)).placed(label)

    def _colour(self, colour: Any, opacity: float | None = None) -> str | None:
        """The colour as it would look on white paper."""
        if colour is None:
            return None
        cover = colour.alpha if opacity is None else opacity
        if cover < 0.01:
            return None
        if cover < 0.99:
            self._unfaithful.add("transparency")
        levels = (min(max(1 - cover * (1 - level), 0), 1) for level in colour.rgb())
        return "#" + bytes(round(255 * level) for level in levels).hex()
