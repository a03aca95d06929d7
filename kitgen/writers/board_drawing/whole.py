"""Hexes, places or a path as one drawing, at true size."""

from itertools import chain

from kitgen.document.board import Board, Space
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Shape
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import Medium
from kitgen.writers.board_drawing.contents import (
    DrawnSpace,
    TextSetter,
    even_sizes,
    stack,
    stack_what_fits,
)
from kitgen.writers.board_drawing.ground import ground, ruling
from kitgen.writers.board_drawing.paths import draw_path
from kitgen.writers.board_drawing.places import draw_places


def draw_board(
    board: Board, setter: TextSetter, accent: str, medium: Medium
) -> tuple[tuple[Shape, ...], list[DrawnSpace]]:
    """All its shapes, and what each space shows."""
    if board.shape == "path":
        return draw_path(board, setter, accent)
    if board.shape == "places":
        routes, stacks = draw_places(board, setter)
    else:
        areas = [(space.contents, _under_name(board, space, setter)) for space in board.spaces]
        sizes = even_sizes(board, areas, setter)
        routes, stacks = [], [_hex(board, s, setter, sizes[s.contents]) for s in board.spaces]
    layers = ground(board, board.area, board.spaces if board.shape == "hex" else ())
    layers += ruling(board, board.area, accent, medium), routes, *(each.shapes for each in stacks)
    return tuple(chain(*layers)), stacks


def _hex(board: Board, space: Space, setter: TextSetter, most: float) -> DrawnSpace:
    """Its name, and under that what it holds. The name is the first to give way."""
    contents, (name, size) = space.contents, _name_plate(board, space, setter)
    area = _under_name(board, space, setter)
    held = stack(contents, area, setter, most) if name.width <= board.cell else None
    if held and space.name:
        at = centre_of(name)
        if contents.image or (board.picture and not contents.fill):
            held.shapes += setter.plated([space.name], size, at)
        else:
            held.shapes += setter.centred([space.name], size, at, setter.ink_on(contents.fill))
    return held or stack_what_fits(contents, _inside(board, space), setter, most)


def _inside(board: Board, space: Space) -> Rect:
    (x, y), cell = space.site.centre, board.cell
    return Rect(x - cell * 0.4, y - cell * 0.38, cell * 0.8, cell * 0.76)


def _name_plate(board: Board, space: Space, setter: TextSetter) -> tuple[Rect, float]:
    """As near the point as its width, and any heavy edge, lets it go. With its type size."""
    size = max(setter.least, min(board.cell / 14, 12))
    name = setter.extent([space.name], size, space.site.centre)
    top = space.site.centre[1] - board.cell * 0.577 + max(name.width * 0.29, 1.5 * MM)
    if any(edge.line == "heavy" for edge in board.edges):
        top += 2.5
    return name._replace(y=top), size


def _under_name(board: Board, space: Space, setter: TextSetter) -> Rect:
    whole, (name, _) = _inside(board, space), _name_plate(board, space, setter)
    below = max(name.y + name.height + 1, whole.y)
    return Rect(whole.x, below, whole.width, whole.y + whole.height - below)
