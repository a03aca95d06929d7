"""Boards: a grid of true size to a sheet, with notes under it, beside it or on a sheet before."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from kitgen.document.medium import sheet_room
from kitgen.document.shapes import Pen, Shape, line
from kitgen.document.tree import Edge, Grid, Panel, Sheets, Table, Zone, plain_table
from kitgen.document.units import MM, Rect, Size
from kitgen.pieces.faces import titled
from kitgen.pieces.piece import PieceSpec
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import KitError, refusal
from kitgen.sources.specs import AnyCase, Length, Spec, Template

_SMALLEST_CELL = 12 * MM
_NOTES_UNDER = Size(4 * Grid.BAND + 245 * MM, 61 * MM)
_NOTES_BESIDE = Size(66 * MM, 190 * MM)
_WIDEST_NOTES_BESIDE = 90 * MM
_GAP = 5 * MM
_NOTE_SIZE = 12


class EdgeSpec(Spec):
    line: Annotated[Literal["solid", "heavy", "dashed"], AnyCase] = "solid"
    words: Template | None = None


class NoteSpec(Spec):
    text: Template
    share: Annotated[float, Field(ge=0.1, le=100)] = 1  # of the width, when notes are side by side


class GridSpec(Repeated):
    cell: Length
    cells: Template
    column_names: Template
    row_names: Template | None = None
    summary: Template | None = None
    spots: bool = False
    edges: dict[Literal["top", "left", "right", "bottom"], EdgeSpec] = Field(default_factory=dict)
    notes: Annotated[list[NoteSpec], Field(min_length=1)]


class BoardSpec(PieceSpec):
    layout = "sheets"

    sheets: Annotated[list[GridSpec], Field(min_length=1)]

    def body(self, scope: Scope) -> tuple[Sheets, ...]:
        return tuple(
            Sheets((panel,), printing=None, source=spec.source("cell"))
            for spec in self.sheets
            for seat in scope.repeat(spec)
            for panel in _panels(spec, seat)
        )


@dataclass(frozen=True)
class _Arrangement:
    panel: Size
    grid: Rect
    notes: Rect
    notes_across: bool


def _panels(spec: GridSpec, scope: Scope) -> Iterator[Panel]:
    table, grid = _table(spec, scope)
    size = grid.size(len(table.rows) - 1, table.width - table.has_row_headers)
    paper = scope.medium.paper.size
    rooms = sheet_room(paper.turned()), sheet_room(paper)
    if not any(room.holds(size) for room in rooms):
        raise _too_big(spec, table, rooms, scope)
    plan = next((plan for room in rooms for plan in _arrangements(size, room)), None)
    if plan:
        (title, *notes), rules = _notes(spec, plan.notes, scope, across=plan.notes_across)
        zones = title, Zone(plan.grid, (table,), source=table.source), *notes
        yield Panel(plan.panel, zones, rules, scope.owner, source=spec.source())
        return
    area = Rect(0, 0, min(rooms[1].width, 150 * MM), min(rooms[1].height, 240 * MM))
    companion, rules = _notes(spec, area, scope, across=False)
    yield Panel(Size(area.width, area.height), tuple(companion), rules, scope.owner)
    yield Panel(size, (Zone(Rect(0, 0, *size), (table,), source=table.source),), tab=scope.owner)


def _arrangements(grid: Size, room: Size) -> Iterator[_Arrangement]:
    under = Size(max(grid.width, _NOTES_UNDER.width), grid.height + 2 * _GAP + _NOTES_UNDER.height)
    if room.holds(under):
        side = 2 * Grid.BAND
        notes = Rect(side, grid.height + 2 * _GAP, under.width - 2 * side, _NOTES_UNDER.height)
        yield _Arrangement(under, Rect(0, 0, under.width, grid.height), notes, True)
    width = max(grid.width, 72 * MM)  # so that a narrow grid's edges can be named
    beside = Size(width + _GAP + _NOTES_BESIDE.width, max(grid.height, _NOTES_BESIDE.height))
    if room.holds(beside):
        notes_width = min(room.width - width - _GAP, _WIDEST_NOTES_BESIDE)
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
        zones.append(
            Zone(
                rect,
                scope.blocks(note.text),
                _NOTE_SIZE,
                heading_scale=1.2,
                source=note.source("text"),
            )
        )
        rules.append(rule)
        start += extent + gutter
    zones[0] = replace(zones[0], blocks=titled(zones[0].blocks), heading_scale=2.6)
    return zones, tuple(rules[1:])


def _table(spec: GridSpec, scope: Scope) -> tuple[Table, Grid]:
    def texts(values: Iterable[object]) -> list[str]:
        return ["" if value is None else str(value) for value in values]

    if spec.cell < _SMALLEST_CELL:
        what = f"cells of {spec.cell / MM:.3g} mm are too small to hold a count and a token"
        raise refusal(what, f"Make them {_SMALLEST_CELL / MM:g}mm or more.", spec.source("cell"))
    columns, rows = scope.items(spec.column_names), scope.items(spec.cells)
    names = scope.items(spec.row_names) if spec.row_names else None
    lists = [row for row in rows if isinstance(row, list | tuple) and len(row) == len(columns)]
    if not rows or not columns or len(lists) != len(rows) or len(names or rows) != len(rows):
        what = "the cells do not match the names of the rows and columns"
        raise refusal(what, "Give a list for each row, with a value a column.", spec.cells.source)
    if names:
        columns = [None, *columns]
        lists = [[name, *row] for name, row in zip(names, lists, strict=True)]
    edges = tuple(
        Edge(side, edge.line, scope.text(edge.words)) for side, edge in spec.edges.items()
    )
    grid = Grid(spec.cell, edges, spec.spots)
    table = plain_table(texts(columns), map(texts, lists), row_headers=bool(names))
    return replace(table, summary=scope.text(spec.summary), grid=grid, source=spec.source()), grid


def _too_big(spec: GridSpec, table: Table, rooms: tuple[Size, Size], scope: Scope) -> KitError:
    rows, columns = len(table.rows) - 1, table.width - table.has_row_headers
    surround = Grid(0).size(rows, columns)
    largest = max(
        min((room.width - surround.width) / columns, (room.height - surround.height) / rows)
        for room in rooms
    )
    smaller = f"set cell to {int(largest / MM)}mm or less, " if largest >= _SMALLEST_CELL else ""
    return refusal(
        f"a board of {rows} x {columns} cells of {spec.cell / MM:.4g} mm needs "
        f"{Grid(spec.cell).size(rows, columns)} with its labels, "
        f"and {scope.medium.paper.name} paper has room for {rooms[0]}",
        f"Use fewer cells, {smaller}or choose larger paper with --paper.",
        spec.source("cell"),
    )
