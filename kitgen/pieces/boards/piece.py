"""Boards: one of true size to a sheet, with notes under it, beside it or on a sheet before."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from kitgen.document.board import Board, Edge
from kitgen.document.components import PlayingBoard
from kitgen.document.geometry.shapes import Pen, Shape, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import sheet_room
from kitgen.document.tree import Panel, Sheets, Zone
from kitgen.pieces.boards.grids import cells
from kitgen.pieces.boards.places import places
from kitgen.pieces.boards.spec import MIN_CELL, GridSpec
from kitgen.pieces.cards.faces import titled
from kitgen.pieces.piece import Content, SmallPieceSpec, refuse_split
from kitgen.pieces.scope import Scope
from kitgen.problems import Problem, refusal

_NOTES_UNDER = Size(4 * Board.BAND + 245 * MM, 61 * MM)
_MIN_NOTES_UNDER = 46 * MM
_NOTES_BESIDE = Size(66 * MM, 190 * MM)
_MAX_NOTES_BESIDE = 90 * MM
_GAP = 5 * MM
_NOTE_SIZE = 12


class BoardSpec(SmallPieceSpec):
    part_kind = "sheets"

    sheets: Annotated[list[GridSpec], Field(min_length=1)]

    @property
    def repeats(self) -> bool:
        return any(spec.each for spec in self.sheets)

    def content(self, scope: Scope, title: str) -> Content:
        sheets, boards = list[Sheets](), list[PlayingBoard]()
        for index, spec in enumerate(self.sheets, 1):
            for number, item in scope.repeat(spec, labelled=self.per_sheet > 1):
                panels = list(_panels(spec, board := _board(spec, item), item))
                refuse_split(panels, item, spec.source("notes"))
                sheets += (Sheets((panel,), None, source=spec.source("cell")) for panel in panels)
                key = item.component_id(index, number)
                name = panels[-1].title or item.owner or title
                boards.append(PlayingBoard(key, name, item.handout.seat, board, panels[-1]))
        return tuple(sheets), tuple(boards)


@dataclass(frozen=True)
class _Arrangement:
    panel: Size
    grid: Rect
    notes: Rect
    notes_across: bool


def _panels(spec: GridSpec, board: Board, scope: Scope) -> Iterator[Panel]:
    size = board.outer_size
    paper = scope.medium.paper.upright
    rooms = sheet_room(paper.turned()), sheet_room(paper)
    if not (fits := any(room.holds(size) for room in rooms)):
        _warn_of_tiling(spec, board, rooms, scope)
    if spec.tile or not fits:
        board = replace(board, expects_tiling=True)
    plan = next((plan for room in rooms for plan in _arrangements(size, room)), None)
    alone = Zone(Rect(0, 0, *size), (board,), source=board.source)
    if not spec.notes:
        yield Panel(size, (alone,), tab=scope.owner)
    elif plan:
        (title, *notes), rules = _notes(spec, plan.notes, scope, across=plan.notes_across)
        zones = title, replace(alone, rect=plan.grid), *notes
        yield Panel(plan.panel, zones, rules, scope.owner, source=spec.source())
    else:
        area = Rect(0, 0, min(rooms[1].width, 150 * MM), min(rooms[1].height, 240 * MM))
        companion, rules = _notes(spec, area, scope, across=False)
        yield Panel(Size(area.width, area.height), tuple(companion), rules, scope.owner)
        yield Panel(size, (alone,), tab=scope.owner)


def _arrangements(grid: Size, room: Size) -> Iterator[_Arrangement]:
    height = min(room.height - grid.height - 2 * _GAP, _NOTES_UNDER.height)
    under = Size(max(grid.width, _NOTES_UNDER.width), grid.height + 2 * _GAP + height)
    if room.holds(under) and height >= _MIN_NOTES_UNDER:
        side = 2 * Board.BAND
        notes = Rect(side, grid.height + 2 * _GAP, under.width - 2 * side, height)
        yield _Arrangement(under, Rect(0, 0, under.width, grid.height), notes, True)
    width = max(grid.width, 72 * MM)  # so that a narrow grid's edges can be named
    beside = Size(width + _GAP + _NOTES_BESIDE.width, max(grid.height, _NOTES_BESIDE.height))
    if room.holds(beside):
        notes_width = min(room.width - width - _GAP, _MAX_NOTES_BESIDE)
        notes = Rect(width + _GAP, 0, notes_width, min(beside.height, 250 * MM))
        beside = Size(notes.x + notes.width, beside.height)
        yield _Arrangement(beside, Rect(0, 0, width, grid.height), notes, False)


def _notes(
    spec: GridSpec, area: Rect, scope: Scope, *, across: bool
) -> tuple[list[Zone], tuple[Shape, ...]]:
    """The notes' zones, each with its share of the area, and the rules between them."""
    gutter = 2 * _GAP if across else 1.4 * _GAP
    length = (area.width if across else area.height) - gutter * (len(spec.notes) - 1)
    shares = sum(note.share for note in spec.notes)
    zones, rules = [], []
    start, pen = area.x if across else area.y, Pen("rule", width=0.4)
    for note in spec.notes:
        extent = length * note.share / shares if across else length / len(spec.notes)
        between = start - gutter / 2
        if across:
            rect = Rect(start, area.y, extent, area.height)
            rule = line((between, area.y), (between, area.y + area.height), pen=pen)
        else:
            rect = Rect(area.x, start, area.width, extent)
            rule = line((area.x, between), (area.x + area.width, between), pen=pen)
        blocks, source = scope.blocks(note.text), note.source("text")
        zones.append(Zone(rect, blocks, _NOTE_SIZE, heading_scale=1.2, source=source))
        rules.append(rule)
        start += extent + gutter
    zones[0] = replace(zones[0], blocks=titled(zones[0].blocks), heading_scale=2.6)
    return zones, tuple(rules[1:])


def _board(spec: GridSpec, scope: Scope) -> Board:
    shape = spec.checked_shape()
    if spec.places and spec.size:
        board = places(spec, spec.places, spec.size, scope)
    else:
        board = cells(spec, "hex" if shape == "hex" else "square", spec.cell or MIN_CELL, scope)
    edges = tuple(
        Edge(side, edge.line, scope.text(edge.words), scope.text(edge.name))
        for side, edge in spec.edges.items()
    )
    return replace(
        board,
        summary=scope.text(spec.summary),
        edges=edges,
        picture=scope.picture(spec.image),
        spots=spec.spots,
        values=spec.values,
        source=spec.source(),
    )


def _warn_of_tiling(spec: GridSpec, board: Board, rooms: tuple[Size, Size], scope: Scope) -> None:
    (width, height), outer, paper = board.size, board.outer_size, scope.medium.paper.name
    across, down = outer.width - width, outer.height - height
    scale = max(min((r.width - across) / width, (r.height - down) / height) for r in rooms)
    source = spec.source("size" if board.shape == "places" else "cell")
    if board.shape == "places":
        what = f"a map of {board.size}"
        smaller = f"set size to {int(width * scale / MM)}x{int(height * scale / MM)}mm or less, or "
    else:
        rows, largest = board.rows, board.cell * scale
        cells = f"{len(rows)} x {len(rows[0])} cells"
        what = f"a board of {cells if board.shape == 'square' else f'{len(board.spaces)} hexes'}"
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
