"""A board of hexes or places as one drawing, at true size."""

from itertools import chain

from kitgen.document.board import Board, Space
from kitgen.document.geometry.shapes import Shape
from kitgen.document.geometry.units import MM, Rect
from kitgen.writers.board_drawing.contents import (
    LEADING,
    DrawnSpace,
    TextSetter,
    stack,
    stack_what_fits,
)
from kitgen.writers.board_drawing.ground import ground, ruling
from kitgen.writers.board_drawing.places import draw_places


def draw_board(
    board: Board, setter: TextSetter, accent: str
) -> tuple[tuple[Shape, ...], list[DrawnSpace]]:
    """All its shapes, and what each space shows."""
    if board.shape == "places":
        routes, stacks = draw_places(board, setter)
    else:
        routes, stacks = [], [_hex(board, space, setter) for space in board.spaces]
    layers = ground(board, board.area, board.spaces if board.shape == "hex" else ())
    layers += ruling(board, board.area, accent), routes, *(each.shapes for each in stacks)
    return tuple(chain(*layers)), stacks


def _hex(board: Board, space: Space, setter: TextSetter) -> DrawnSpace:
    """Its name, and under that what it holds. The name is the first to give way."""
    contents, (x, y), cell = space.contents, space.site.centre, board.cell
    size = max(setter.least, min(cell / 14, 12))
    name = setter.extent([space.name], size)
    whole = Rect(x - cell * 0.4, y - cell * 0.38, cell * 0.8, cell * 0.76)
    # As near the point as its width, and any heavy edge, lets it go.
    top = y - cell * 0.577 + max(name.width * 0.29, 1.5 * MM)
    if any(edge.line == "heavy" for edge in board.edges):
        top += 2.5
    below = max(top + size * LEADING + 1, whole.y)
    under_name = Rect(whole.x, below, whole.width, whole.y + whole.height - below)
    held = stack(contents, under_name, setter) if name.width <= cell else None
    if held and space.name:
        at = x, top + name.height / 2
        if contents.image or (board.picture and not contents.fill):
            held.shapes += setter.plated([space.name], size, at)
        else:
            held.shapes += setter.centred([space.name], size, at, setter.ink_on(contents.fill))
    return held or stack_what_fits(contents, whole, setter)
