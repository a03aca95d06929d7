"""The line of each kind of link, and the key that names them."""

from collections.abc import Sequence

from msgspec.structs import replace

from kitgen.document.board import Board, Route
from kitgen.document.geometry.shapes import Lettering, Pen, Point, Shape, line
from kitgen.document.geometry.units import MM

CASING = 2.4  # of paper beside a line, so that it shows on any picture
SAMPLE, KEY_PADDING = 11 * MM, 2.5 * MM  # of a route's line in the key, and round it
_PENS = {
    "solid": Pen(width=2),
    "heavy": Pen(width=4),
    "dashed": Pen(width=2, dash=(7, 5)),
    "dotted": Pen(width=2.6, dash=(0, 5.5)),
}


def pen_of(route: Route) -> Pen | None:
    return replace(_PENS[route.line], stroke=route.colour) if route.line in _PENS else None


def keyed_routes(board: Board) -> Sequence[Route]:
    """Those that only their lines tell apart."""
    used = {route.name: route for _, _, route in board.links if route.name and not route.words}
    return [route for _, route in sorted(used.items()) if route.line in _PENS]


def key_entry(route: Route, at: Point, size: float) -> list[Shape]:
    """`at` is the left end of its sample."""
    x, y = at
    return [
        line(at, (x + SAMPLE, y), pen=replace(_PENS[route.line], stroke=route.colour)),
        Lettering(route.name, (x + SAMPLE + KEY_PADDING, y), size, bold=True, align="left"),
    ]
