"""Boards: a grid of true size to a sheet, with notes under it, beside it or on a sheet before."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from kitgen.document.medium import sheet_room
from kitgen.document.numerals import column_name
from kitgen.document.shapes import Pen, Shape, line
from kitgen.document.tree import Edge, Grid, Panel, Sheets, Table, Zone, plain_table
from kitgen.document.units import MM, Rect, Size
from kitgen.pieces.cards.faces import titled
from kitgen.pieces.colours import Colour
from kitgen.pieces.piece import PieceSpec
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import Problem, refusal
from kitgen.sources.config.specs import AnyCase, Expression, Length, Spec, Template, Whole

MAX_CELLS_A_SIDE = 100
_MIN_CELL = 8 * MM
_NOTES_UNDER = Size(4 * Grid.BAND + 245 * MM, 61 * MM)
_MIN_NOTES_UNDER = 46 * MM
_NOTES_BESIDE = Size(66 * MM, 190 * MM)
_MAX_NOTES_BESIDE = 90 * MM
_GAP = 5 * MM
_NOTE_SIZE = 12


class EdgeSpec(Spec):
    line: Annotated[Literal["solid", "heavy", "dashed"], AnyCase] = "solid"
    words: Template | None = None
    name: Template | None = None


class NoteSpec(Spec):
    text: Template
    share: Annotated[float, Field(ge=0.1, le=100)] = 1  # of the width, when notes are side by side


class GridSpec(Repeated):
    cell: Length
    rows: Annotated[Whole, Field(ge=1, le=MAX_CELLS_A_SIDE)] | None = None
    columns: Annotated[Whole, Field(ge=1, le=MAX_CELLS_A_SIDE)] | None = None
    cells: Expression | None = None
    column_names: Expression | None = None
    row_names: Expression | None = None
    values: Annotated[Literal["corner", "middle"], AnyCase] = "corner"
    fill: Colour | None = None
    summary: Template | None = None
    spots: bool = False
    tile: bool | None = None  # if it is too large: true tiles it in silence, and false refuses
    edges: dict[Literal["top", "left", "right", "bottom"], EdgeSpec] = Field(default_factory=dict)
    notes: list[NoteSpec] = Field(default_factory=list)


class BoardSpec(PieceSpec):
    part_kind = "sheets"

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
    if not (fits := any(room.holds(size) for room in rooms)):
        _warn_of_tiling(spec, table, rooms, scope)
    if spec.tile or not fits:
        table = replace(table, grid=replace(grid, expects_tiling=True))
    plan = next((plan for room in rooms for plan in _arrangements(size, room)), None)
    alone = Zone(Rect(0, 0, *size), (table,), source=table.source)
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
        side = 2 * Grid.BAND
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

    if spec.cell < _MIN_CELL:
        what = f"cells of {spec.cell / MM:.3g} mm are too small to hold a count and a token"
        raise refusal(what, f"Make them {_MIN_CELL / MM:g}mm or more.", spec.source("cell"))
    rows = _cells(spec, scope)
    letters: list[object] = [column_name(index) for index in range(len(rows[0]))]
    columns = scope.items(spec.column_names) if spec.column_names else letters
    names = scope.items(spec.row_names) if spec.row_names else list(range(1, len(rows) + 1))
    if any(len(row) != len(columns) for row in rows) or len(names or rows) != len(rows):
        what = "the cells do not match the names of the rows and columns"
        raise refusal(what, "Give each row a value for each column.", spec.source("cells"))
    if names:
        columns = [None, *columns]
        rows = [[name, *row] for name, row in zip(names, rows, strict=True)]
    table = plain_table(texts(columns), map(texts, rows), row_headers=bool(names))
    if spec.fill:
        filled = (
            tuple(
                c if c.heads else replace(c, fill=scope.given(value=c.text).colour(spec.fill))
                for c in row
            )
            for row in table.rows[1:]
        )
        table = replace(table, rows=(table.rows[0], *filled))
    edges = tuple(
        Edge(side, edge.line, scope.text(edge.words), scope.text(edge.name))
        for side, edge in spec.edges.items()
    )
    grid = Grid(spec.cell, edges, spec.spots, spec.values)
    return replace(table, summary=scope.text(spec.summary), grid=grid, source=spec.source()), grid


def _cells(spec: GridSpec, scope: Scope) -> list[list[object]]:
    if not spec.cells:
        if not (spec.rows and spec.columns):
            raise refusal(
                "this board has no size", 'Give "rows" and "columns", or "cells".', spec.source()
            )
        return [[None] * spec.columns for _ in range(spec.rows)]
    rows = [list(row) if isinstance(row, list | tuple) else [] for row in scope.items(spec.cells)]
    if not rows or not all(0 < len(side) <= MAX_CELLS_A_SIDE for side in (rows, *rows)):
        what = f"the cells are not 1 to {MAX_CELLS_A_SIDE} rows of as many values"
        raise refusal(what, "Give a list for each row.", spec.source("cells"))
    return rows


def _warn_of_tiling(spec: GridSpec, table: Table, rooms: tuple[Size, Size], scope: Scope) -> None:
    rows, columns = len(table.rows) - 1, table.width - table.has_row_headers
    surround, paper = Grid(0).size(rows, columns), scope.medium.paper.name
    largest = max(
        min((room.width - surround.width) / columns, (room.height - surround.height) / rows)
        for room in rooms
    )
    smaller = f"set cell to {int(largest / MM)}mm or less, or " if largest >= _MIN_CELL else ""
    what = (
        f"a board of {rows} x {columns} cells of {spec.cell / MM:.4g} mm needs "
        f"{Grid(spec.cell).size(rows, columns)} with its labels, "
        f"and {paper} paper has room for {rooms[0]}"
    )
    hint = f"To fit one sheet, {smaller}choose larger paper with --paper."
    if not any(room.holds(Grid(spec.cell).size(1, 1)) for room in rooms):
        raise refusal(f"{what}: not enough for even one cell", hint, spec.source("cell"))
    if spec.tile is False:
        raise refusal(what, hint, spec.source("cell"))
    if spec.tile is None:
        what += ", so it is tiled over several sheets"
        scope.report.add(Problem(what, hint, spec.source("cell"), warning=True))
