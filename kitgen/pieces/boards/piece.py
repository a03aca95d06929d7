"""Boards: one of true size to a sheet, with notes under it, beside it or on a sheet before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from kitgen.document.board import Board, Orientation
from kitgen.document.components import PlayingBoard
from kitgen.document.geometry.units import MM, Size
from kitgen.document.medium import FOOTER_HEIGHT, sheet_room
from kitgen.document.tree import Panel, Sheets, Zone
from kitgen.pieces.boards.making import make_board, panel_of, title_zone
from kitgen.pieces.boards.notes import BoardNote, NoteSpec, apart, arrangements, note_zones
from kitgen.pieces.boards.spec import MIN_CELL, GridSpec
from kitgen.pieces.cards.faces import titled
from kitgen.pieces.piece import Content, SmallPieceSpec, refuse_split
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import Problem, refusal
from kitgen.sources.config.specs import AnyCase

_NOTES_SHARE = 0.25  # of its sheet, which a path leaves for them


class BoardSheetSpec(Repeated, GridSpec):
    orientation: Annotated[Orientation | None, AnyCase] = None
    tile: bool | None = None  # if it is too large: true tiles it in silence, and false refuses
    notes: list[NoteSpec] = Field(default_factory=list)


class BoardSpec(SmallPieceSpec):
    part_kind = "sheets"

    sheets: Annotated[list[BoardSheetSpec], Field(min_length=1)]

    @property
    def repeats(self) -> bool:
        return any(spec.each for spec in self.sheets)

    def content(self, scope: Scope, title: str) -> Content:
        made = [
            _BoardSheet.of(spec, item.component_id(index, number), item)
            for index, spec in enumerate(self.sheets, 1)
            for number, item in scope.repeat(spec, labelled=self.per_sheet > 1)
        ]
        ways = list(_rooms(scope))
        if any(not each.suits(ways[0]) and each.suits(ways[1]) for each in made):
            ways.reverse()  # so that the sheets of one piece lie the same way
        sheets, boards = list[Sheets](), list[PlayingBoard]()
        for each in made:
            board, panels = each.printed(ways)
            refuse_split(panels, each.scope, each.spec.source("notes"))
            sheets += (Sheets((panel,), None, source=each.spec.source("cell")) for panel in panels)
            name = each.title or panels[-1].title or each.scope.owner or title
            boards.append(PlayingBoard(each.key, name, each.scope.handout.seat, board, panels[-1]))
        return tuple(sheets), tuple(boards)


def _rooms(scope: Scope) -> dict[Orientation, Size]:
    """On the paper either way up. The way that was asked for is first."""
    paper = scope.medium.paper.size
    asked, turned = sheet_room(paper), sheet_room(paper.turned())
    if paper.width > paper.height:
        return {"landscape": asked, "portrait": turned}
    return {"portrait": asked, "landscape": turned}


@dataclass(frozen=True)
class _BoardSheet:
    spec: BoardSheetSpec
    key: str
    scope: Scope
    board: Board
    title: str
    notes: Sequence[BoardNote]

    @classmethod
    def of(cls, spec: BoardSheetSpec, key: str, scope: Scope) -> "_BoardSheet":
        title, rooms = scope.text(spec.title), _rooms(scope)
        width, height = rooms[spec.orientation or next(iter(rooms))]
        height -= title_zone(title, width, None).rect.height + FOOTER_HEIGHT  # which may wrap
        room = Size(width, height * (1 - _NOTES_SHARE) if spec.notes else height)
        board, notes = make_board(spec, room, scope, is_inset=False), list[BoardNote]()
        for note in spec.notes:
            blocks, is_title = scope.blocks(note.text), not (title or notes)
            blocks = titled(blocks) if is_title else blocks
            notes.append(BoardNote(blocks, note.share, is_title, note.source("text")))
        return cls(spec, key, scope, board, title, notes)

    def suits(self, way: Orientation) -> bool:
        """If its designer has left the choice, whether it fits one sheet that way up."""
        return bool(self.spec.orientation or self._on_one_sheet(self.board, way))

    def printed(self, ways: Sequence[Orientation]) -> tuple[Board, list[Panel]]:
        spec, rooms = self.spec, _rooms(self.scope)
        allowed = [spec.orientation] if spec.orientation else ways
        for way in allowed:
            board = replace(self.board, orientation=way, expects_tiling=bool(spec.tile))
            if panel := self._on_one_sheet(board, way):
                return board, [panel]
        fitting = [way for way in ways if rooms[way].holds(self.board.outer_size)]
        if not fitting:
            _warn_of_tiling(spec, self.board, (rooms["landscape"], rooms["portrait"]), self.scope)
        elif spec.orientation and spec.orientation not in fitting:
            what = (
                f"a board of {self.board.outer_size} does not fit the paper in {spec.orientation}"
            )
            hint = f"Write orientation: {fitting[0]}, or make the board smaller."
            raise refusal(what, hint, spec.source("orientation"))
        way = spec.orientation or (fitting or ways)[0]
        board = replace(self.board, orientation=way, expects_tiling=bool(spec.tile or not fitting))
        if not rooms[way].holds((alone := panel_of(board, self.title)).size):
            alone = replace(panel_of(board, ""), tab=self.title)  # the footer has it
        alone = replace(alone, tab=alone.tab or self.scope.owner)
        return board, [*self._notes_apart(rooms["portrait"]), alone]

    def _on_one_sheet(self, board: Board, way: Orientation) -> Panel | None:
        room, tab, source = _rooms(self.scope)[way], self.scope.owner, self.spec.source("title")
        if not self.notes:
            panel = panel_of(board, self.title, source)
            return replace(panel, tab=tab) if room.holds(panel.size) else None
        outer = board.outer_size
        above = title_zone(self.title, outer.width, source)
        top = above.rect.height
        under_title = Size(room.width, room.height - top)
        if not (plan := next(arrangements(outer, under_title, self.notes), None)):
            return None
        notes, rules = note_zones(self.notes, plan, top)
        grid = Zone(plan.grid._replace(y=top), (board,), source=board.source)
        if self.title:
            notes.insert(0, replace(above, rect=plan.grid._replace(height=top)))
        size, zones = Size(plan.panel.width, top + plan.panel.height), (notes[0], grid, *notes[1:])
        return Panel(size, zones, rules, tab, source=self.spec.source())

    def _notes_apart(self, room: Size) -> Iterator[Panel]:
        if self.notes:
            zones, rules = note_zones(self.notes, plan := apart(room, self.notes), 0)
            yield Panel(plan.panel, tuple(zones), rules, self.scope.owner)


def _warn_of_tiling(
    spec: BoardSheetSpec, board: Board, rooms: tuple[Size, Size], scope: Scope
) -> None:
    (width, height), outer, paper = board.size, board.outer_size, scope.medium.paper.name
    across, down = outer.width - width, outer.height - height
    scale = max(min((r.width - across) / width, (r.height - down) / height) for r in rooms)
    source = spec.source("size" if board.shape == "places" else "cell")
    if board.shape == "places":
        what = f"a map of {board.size}"
        smaller = f"set size to {int(width * scale / MM)}x{int(height * scale / MM)}mm or less, or "
    else:
        rows, largest = board.rows, board.cell * scale
        count = len(board.spaces)
        kinds = {"hex": f"a board of {count} hexes", "path": f"a path of {count} spaces"}
        what = kinds.get(board.shape, f"a board of {len(rows)} x {len(rows[0])} cells")
        what += f" of {board.cell / MM:.4g} mm"
        smaller = f"set cell to {int(largest / MM)}mm or less, or " if largest >= MIN_CELL else ""
    what += f" needs {outer} with its labels, and {paper} paper has room for {rooms[0]}"
    hint = f"To fit one sheet, {smaller}choose larger paper with --paper."
    one = Size(board.cell + across, board.cell + down)
    if not any(room.holds(one) for room in rooms):
        raise refusal(f"{what}: not enough for even one cell", hint, spec.source("cell"))
    if scope.medium.paper.is_cut_out:
        raise refusal(what, f"To fit, {smaller}lower per_sheet.", source)
    if spec.tile is False:
        raise refusal(what, hint, source)
    if spec.tile is None:
        what += ", so it is tiled over several sheets"
        scope.report.add(Problem(what, hint, source, warning=True))
