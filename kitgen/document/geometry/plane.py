"""Where shapes lie: transforms, outlines as points, and what they enclose."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kitgen.document.geometry.shapes import Box, Group, Outline, Oval, Point, Shape
from kitgen.document.geometry.units import Rect

Ring = tuple[Point, ...]  # a closed outline, as its corners
_CURVE_STEPS = 8


class Matrix(NamedTuple):
    """An affine transform, in the order of SVG and PDF."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def of(cls, group: Group) -> "Matrix":
        a, b, c, d = (n * group.scale for n in group.skew)
        return cls(a, b, c, d, *group.at)

    @classmethod
    def turning(cls, degrees: float, centre: Point = (0, 0)) -> "Matrix":
        """Clockwise, where y runs down."""
        cos, sin = (round(ratio(math.radians(degrees)), 9) for ratio in (math.cos, math.sin))
        return cls(cos, sin, -sin, cos, *centre).after((1, 0, 0, 1, -centre[0], -centre[1]))

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    def move(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def after(self, inner: Sequence[float]) -> "Matrix":
        a, b, c, d, e, f = inner
        across = self.a * a + self.c * b, self.b * a + self.d * b
        down = self.a * c + self.c * d, self.b * c + self.d * d
        return Matrix(*across, *down, *self.move(e, f))

    def inverse(self) -> "Matrix":
        a, b, c, d = (n / (self.determinant or 1e-12) for n in (self.d, -self.b, -self.c, self.a))
        return Matrix(a, b, c, d).after((1, 0, 0, 1, -self.e, -self.f))

    def around(self, rect: Rect) -> Rect:
        """The upright box round a rectangle that has been transformed."""
        return bounds_of(self.move(*corner) for corner in corners_of(rect))

    def group(self, *shapes: Shape) -> Group:
        return Group(shapes, (self.e, self.f), skew=(self.a, self.b, self.c, self.d))


def corners_of(rect: Rect) -> Ring:
    x, y, width, height = rect
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def centre_of(rect: Rect) -> Point:
    return rect.x + rect.width / 2, rect.y + rect.height / 2


def bounds_of(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def sides_of(ring: Ring) -> Iterator[tuple[Point, Point]]:
    return pairwise((*ring, *ring[:1]))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def regular_polygon(corners: int, centre: Point, radius: float) -> Ring:
    """Clockwise, from the top."""
    (x, y), turns = centre, (math.tau * n / corners for n in range(corners))
    return tuple((x + radius * math.sin(turn), y - radius * math.cos(turn)) for turn in turns)


def extent_of(outline: Outline) -> Rect:
    """A box that holds it, which for a curve may be a little too large."""
    if isinstance(outline, Box | Oval):
        return outline.rect
    return bounds_of(point for step in outline.steps for point in step.points)


@lru_cache(maxsize=1024)
def rings_of(outline: Outline) -> list[Ring]:
    """Curves become short lines."""
    if isinstance(outline, Box | Oval):
        rect, across, down = outline.rect, outline.rect.width / 2, outline.rect.height / 2
        if isinstance(outline, Oval):
            return [tuple(_rounded(rect, across, down))]
        radius = min(outline.radius, across, down)
        return [tuple(_rounded(rect, radius, radius)) if radius else corners_of(rect)]
    rings: list[list[Point]] = []
    for step in outline.steps:
        if step.verb == "M" or not rings:
            rings.append(list(step.points[-1:]))
        elif step.verb == "C":
            rings[-1] += _curve(rings[-1][-1], *step.points)
        else:
            rings[-1] += step.points or rings[-1][:1]
    return list(map(tuple, rings))


def encloses(rings: Iterable[Ring], x: float, y: float, *, even_odd: bool = False) -> bool:
    winding = 0
    for ring in rings:
        for (x0, y0), (x1, y1) in sides_of(ring):
            if (y0 <= y) != (y1 <= y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                winding += 1 if y1 > y0 else -1
    return bool(winding % 2 if even_odd else winding)


def _rounded(rect: Rect, across: float, down: float) -> Iterator[Point]:
    inner = Rect(rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down)
    for quarter, (x, y) in enumerate(corners_of(inner), 2):
        for step in range(_CURVE_STEPS + 1):
            angle = (quarter + step / _CURVE_STEPS) * math.pi / 2
            yield x + across * math.cos(angle), y + down * math.sin(angle)


def _curve(*points: Point) -> Iterator[Point]:
    start, first, second, end = (complex(*point) for point in points)
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        u = 1 - t
        point = u**3 * start + 3 * u * t * (u * first + t * second) + t**3 * end
        yield point.real, point.imag
