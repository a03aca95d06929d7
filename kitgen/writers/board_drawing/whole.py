"""A whole board as one drawing, at true size."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from kitgen.document.board import Board, Space
from kitgen.document.lattices import SIDES
from kitgen.document.shapes import Box, Group, Pen, Shape, polygon
from kitgen.document.units import MM, Rect
from kitgen.writers.board_drawing.contents import LEADING, Lettersetter, Stack, covering, stack
from kitgen.writers.board_drawing.places import draw_places

_OUTLINE = Pen("ink", width=0.9)
_COAST = Pen("ink", width=2.2)


@dataclass
class DrawnBoard:
    """`boxes` are by the index of their space. The `crowded` have no room for all they hold."""

    shapes: list[Shape] = field(default_factory=list)
    boxes: dict[int, Rect] = field(default_factory=dict)
    crowded: list[Space] = field(default_factory=list)


def draw_board(board: Board, setter: Lettersetter) -> DrawnBoard:
    drawn, area = DrawnBoard(), Rect(0, 0, *board.size)
    if board.picture:
        drawn.shapes.append(Group((covering(board.picture, area),), clip=area))
    if board.shape == "places":
        shapes, stacks = draw_places(board, setter)
        shapes.insert(0, Box(area, _OUTLINE))
    else:
        shapes = [shape for space in board.spaces for shape in ground(space)]
        shapes += [polygon(*space.site.outline, pen=_OUTLINE) for space in board.spaces]
        shapes += _coast(board)
        stacks = [_cell(board, space, setter) for space in board.spaces]
    drawn.shapes += shapes
    for index, (space, (held, fits)) in enumerate(zip(board.spaces, stacks, strict=True)):
        drawn.shapes += held.shapes
        if held.box:
            drawn.boxes[index] = held.box
        if not fits:
            drawn.crowded.append(space)
    return drawn


def ground(space: Space) -> Iterator[Shape]:
    """A cell's colour and its art."""
    contents, site = space.contents, space.site
    if contents.fill:
        yield polygon(*site.outline, pen=Pen(None, contents.fill))
    if contents.image:
        edge = polygon(*site.outline, pen=Pen())
        yield Group((covering(contents.image, site.bounds),), clip_path=edge)


def _cell(board: Board, space: Space, setter: Lettersetter) -> tuple[Stack, bool]:
    """Its name, and under that what it holds. The name is the first to give way."""
    contents, (x, y), cell = space.contents, space.site.centre, board.cell
    size = max(setter.least, min(cell / 14, 12))
    name = setter.extent([space.name], size)
    if board.shape == "hex":
        whole = Rect(x - cell * 0.4, y - cell * 0.38, cell * 0.8, cell * 0.76)
        # As near the point as its width lets it go.
        top = y - cell * 0.577 + max(name.width * 0.29, 1.5 * MM)
    else:
        whole = space.site.bounds.inset(MM)
        top = whole.y
    below = max(top + size * LEADING + 1, whole.y)
    under_name = Rect(whole.x, below, whole.width, whole.y + whole.height - below)
    held = stack(contents, under_name, setter) if name.width <= cell else None
    if held and space.name:
        at = x, top + name.height / 2
        if contents.image or (board.picture and not contents.fill):
            held.shapes += setter.plated([space.name], size, at)
        else:
            held.shapes += setter.centred([space.name], size, at, setter.ink_on(contents.fill))
    if held := held or stack(contents, whole, setter):
        return held, True
    wordless = replace(contents, text="")
    held = stack(wordless, whole, setter) or stack(replace(wordless, token=""), whole, setter)
    return held or Stack(), False


def _coast(board: Board) -> Iterator[Shape]:
    """A heavier line along each side that no other cell shares."""
    for site in (space.site for space in board.spaces):
        shared = {neighbour.direction for neighbour in site.neighbours}
        ends = pairwise((*site.outline, site.outline[0]))
        for direction, side in zip(SIDES[board.shape], ends, strict=True):
            if direction not in shared:
                yield polygon(*side, pen=_COAST)  # closed, so that its ends are round
