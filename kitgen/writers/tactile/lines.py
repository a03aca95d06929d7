"""The kinds of line and texture that a finger tells apart, on swell paper and in plastic."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from kitgen.document.board import Board, Route
from kitgen.document.geometry.plane import Ring, bounds_of, centre_of, corners_of, sides_of
from kitgen.document.geometry.units import MM, Rect
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.strokes import Stroke

GRID = 1 * MM
_HATCH_WIDTH = 0.5 * MM


@dataclass(frozen=True)
class LineStyle:
    width: float
    dashes: tuple[float, ...] = ()

    def along(self, stroke: Stroke) -> Iterator[Stroke]:
        return stroke._replace(width=self.width).dashed(self.dashes)


# BANA allows five kinds of line, and wants dashes of 6 to 10 mm with gaps of half that.
LINES = {
    "solid": LineStyle(1.6 * MM),
    "heavy": LineStyle(3 * MM),
    "dashed": LineStyle(1.6 * MM, (8 * MM, 4 * MM)),
    "dotted": LineStyle(2 * MM, (2 * MM, 3.5 * MM)),
    "chain": LineStyle(1.6 * MM, (10 * MM, 3 * MM, 1.6 * MM, 3 * MM)),
}


@dataclass(frozen=True)
class Texture:
    """Fine lines at some angles. None is made of dots, which would be read as braille."""

    degrees: tuple[float, ...] = ()
    pitch: float = 3.5 * MM
    dashes: tuple[float, ...] = ()

    def over(self, outline: Ring) -> Iterator[Stroke]:
        if not outline:
            return
        rect = bounds_of(outline)
        (x, y), reach = centre_of(rect), math.hypot(rect.width, rect.height) / 2
        for angle in map(math.radians, self.degrees):
            across, down = math.cos(angle), math.sin(angle)
            for step in range(-int(reach / self.pitch), int(reach / self.pitch) + 1):
                start = x - across * reach, y - down * reach
                whole = Stroke(start, (x + across * reach, y + down * reach), _HATCH_WIDTH)
                shift = step * self.pitch
                if inside := whole.moved(-down * shift, across * shift).within(outline):
                    yield from inside.dashed(self.dashes)


TEXTURES = (
    Texture((90,)),
    Texture((0,)),
    Texture((45,)),
    Texture((0, 90), 4.5 * MM),
    Texture((135,), dashes=(3 * MM, 2.5 * MM)),
)


def route_lines(board: Board) -> dict[Route, LineStyle]:
    """Routes that print tells apart only by colour get different lines."""
    chosen: dict[tuple[str, str, str], LineStyle] = {}
    routes = [route for _, _, route in board.links]
    for route in routes:
        kind = route.name, route.line, route.colour
        if kind not in chosen:
            own = LINES.get(route.line, LINES["solid"])
            free = [line for line in (own, *LINES.values()) if line not in chosen.values()]
            if not free:
                what = f"it has more than the {len(LINES)} kinds of route that a finger tells apart"
                raise CannotBeMadeError(what, "Join some of the kinds.")
            chosen[kind] = free[0]
    return {route: chosen[route.name, route.line, route.colour] for route in routes}


def edge_lines(board: Board, inner: Rect, *, bordered: bool) -> Iterator[Stroke]:
    """Just outside `inner`. If it is `bordered`, a side that is no edge has a solid line."""
    own: dict[str, LineStyle] = {edge.side: LINES[edge.line] for edge in board.edges}
    for index, side in enumerate(("top", "right", "bottom", "left")):
        if line := own.get(side, LINES["solid"] if bordered else None):
            start, end = list(sides_of(corners_of(inner.inset(-line.width / 2))))[index]
            yield from line.along(Stroke(start, end, 0))
