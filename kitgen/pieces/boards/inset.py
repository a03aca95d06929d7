"""A board that stands among a sheet's text, or in a zone of a sheet or a card."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.board import Board
from kitgen.document.components import PlayingBoard
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import sheet_room
from kitgen.document.words.names import slug
from kitgen.pieces.boards.making import make_board, panel_of, title_zone
from kitgen.pieces.boards.spec import MIN_INSET_CELL, GridSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import refusal

_MAX_CELL_IN_TEXT = 30 * MM
_TEXT_MARGINS = 16 * MM  # beyond what a printer cannot reach, on both sides together
_PAGE_SHARE = 0.7  # which leaves room for the text


class BoardInset(GridSpec):
    kind: Literal["board"]

    def compose(self, scope: Scope) -> tree.Block:
        """The text may never show it, so what it prints is not yet given to the reader."""
        return self.printed(scope.undecided())

    def printed(self, scope: Scope) -> tree.Block:
        page = sheet_room(scope.medium.paper.size)
        room = Size(page.width - _TEXT_MARGINS, page.height * _PAGE_SHARE)
        board = make_board(self, room, scope, is_inset=True)
        if not board.true_size:
            board = board.scaled(min(board.scale_to_fill(room), _MAX_CELL_IN_TEXT / board.cell))
        if not (title := scope.text(self.title)):
            return board
        heading = tree.Heading((title,), source=self.source("title"))
        anchor = slug(" ".join(("board", *scope.path[-2:])))
        return tree.Section(heading, (board,), anchor, source=self.source())


def shown_boards(
    specs: Mapping[str, object],
    made: Mapping[str, object],
    blocks: tree.Blocks,
    scope: Scope,
    title: str,
) -> Iterator[PlayingBoard]:
    """Those that a sheet shows, as insets or in zones. They belong to whoever is given it."""
    if not (boards := {id(each[0]): each for each in _boards_in(blocks, title)}):
        return
    shown = {id(block) for block, _ in tree.walk(blocks)}
    for name, spec in specs.items():
        if isinstance(spec, BoardInset) and id(made[name]) in shown:
            spec.printed(scope)  # only now does its reader count as having seen it
    for number, (board, heading) in enumerate(boards.values(), 1):
        key = scope.component_id(1, number)
        yield PlayingBoard(key, heading, scope.handout.seat, board, panel_of(board, heading))


def _boards_in(blocks: tree.Blocks, title: str) -> Iterator[tuple[Board, str]]:
    """Each with its heading. One on a card or a counter is part of that."""
    walked = list(tree.walk(blocks, title))
    on_tiles = {id(b) for t, _ in walked if isinstance(t, tree.Tiles) for b, _ in tree.walk([t])}
    above = ""
    for block, heading in walked:
        if isinstance(block, Board) and id(block) not in on_tiles:
            yield block, above or heading
        above = tree.plain_text(block.inlines) if isinstance(block, tree.Heading) else ""


def board_zones(
    spec: GridSpec, zone: tree.Zone, scope: Scope, *, is_on_paper: bool
) -> list[tree.Zone]:
    """A board in place of a zone's text, under any title. With no `cell`, it fills the zone."""
    x, y, width, height = zone.rect
    above = title_zone(scope.text(spec.title), width, spec.source("title"))
    room = Size(width, height - above.rect.height)
    place = f"board {round(x / MM)} {round(y / MM)}"  # tells its boxes from another board's
    own = dataclasses.replace(scope, path=(*scope.path, place))
    board = make_board(spec, room, own, is_inset=True)
    scale = board.scale_to_fill(room)
    if board.cell * scale < (board.cell - 0.001 if board.true_size else MIN_INSET_CELL):
        what = f"this board is too large for its zone, which has room for {room}"
        hint = "Enlarge the zone."
        if board.cell * scale >= MIN_INSET_CELL:
            hint = f"It needs {board.outer_size}. Enlarge the zone, or make the board smaller."
        raise refusal(what, hint, spec.source())
    if not board.true_size:
        board = board.scaled(scale)
    if not is_on_paper:
        board = _on_paper(board)
    rect = Rect(x, y + above.rect.height, *room)
    grid = replace(zone, rect=rect, blocks=(board,))
    if not isinstance(heading := next(iter(above.blocks), None), tree.Heading):
        return [grid]
    top, blocks = above.rect._replace(x=x, y=y), (tree.Section(heading, ()),)
    return [replace(above, rect=top, blocks=blocks, colour=zone.colour, ground=zone.ground), grid]


def _on_paper(board: Board) -> Board:
    """So that what its spaces hold can be read, whatever lies under the board."""
    if board.picture:
        return board
    spaces = (
        replace(space, contents=replace(space.contents, fill=space.contents.fill or "paper"))
        for space in board.spaces
    )
    return replace(board, spaces=tuple(spaces))
