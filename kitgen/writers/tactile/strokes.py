"""Straight lines, clipped by convex rings. A ring runs clockwise, with y running down."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from kitgen.document.geometry.plane import Ring, between, corners_of, sides_of
from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import Rect


class Stroke(NamedTuple):
    start: Point
    end: Point
    width: float

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def part(self, first: float, last: float) -> "Stroke":
        """Between two shares of its length."""
        ends = between(self.start, self.end, first), between(self.start, self.end, last)
        return Stroke(*ends, self.width)

    def moved(self, across: float, down: float) -> "Stroke":
        start, end = moved((self.start, self.end), across, down)
        return Stroke(start, end, self.width)

    def within(self, outline: Ring) -> "Stroke | None":
        span = self._span(outline)
        return self.part(*span) if span else None

    def clear_of(self, outlines: Iterable[Ring]) -> list["Stroke"]:
        """What is left of it outside them all."""
        parts, reached = [], 0.0
        for first, last in [*sorted(filter(None, map(self._span, outlines))), (1, 1)]:
            if first > reached:
                parts.append(self.part(reached, first))
            reached = max(reached, last)
        return parts

    def dashed(self, pattern: Sequence[float]) -> Iterator["Stroke"]:
        """`pattern` is dashes and gaps by turns. It is stretched, to end on a whole dash."""
        if not pattern or self.length <= pattern[0]:
            yield self
            return
        repeats = max(round((self.length - pattern[0]) / sum(pattern)), 1)
        whole, reached = repeats * sum(pattern) + pattern[0], 0.0
        for index, length in zip(range(repeats * len(pattern) + 1), cycle(pattern), strict=False):
            if index % 2 == 0:
                yield self.part(reached / whole, (reached + length) / whole)
            reached += length

    def _span(self, outline: Ring) -> tuple[float, float] | None:
        first, last = 0.0, 1.0
        for side in sides_of(outline):
            before, after = depth(self.start, *side), depth(self.end, *side)
            if before < 0 and after < 0:
                return None
            if before < 0:
                first = max(first, before / (before - after))
            elif after < 0:
                last = min(last, before / (before - after))
        return (first, last) if last - first > 1e-9 else None


def moved(points: Iterable[Point], across: float, down: float) -> Ring:
    return tuple((x + across, y + down) for x, y in points)


def depth(point: Point, start: Point, end: Point) -> float:
    """How far a point lies on the inner side of a line."""
    across, down = end[0] - start[0], end[1] - start[1]
    turn = across * (point[1] - start[1]) - down * (point[0] - start[0])
    return turn / (math.hypot(across, down) or 1)


def cut(outline: Ring, start: Point, end: Point, margin: float = 0) -> Ring:
    """The part that lies at least `margin` inside a line."""
    kept = []
    for here, there in sides_of(outline):
        near, far = depth(here, start, end) - margin, depth(there, start, end) - margin
        if near >= -1e-9:  # a corner on the line may be rounded to either side of it
            kept.append(here)
        if min(near, far) < -1e-9 and max(near, far) > 1e-9:
            kept.append(between(here, there, near / (near - far)))
    return tuple(kept)


def shrunk(outline: Ring, margin: float) -> Ring:
    inner = outline
    for side in sides_of(outline):
        inner = cut(inner, *side, margin)
    return inner


def holds(outline: Ring, rect: Rect, margin: float) -> bool:
    return all(
        depth(p, *side) > margin - 0.01 for side in sides_of(outline) for p in corners_of(rect)
    )
