"""Boards of squares and of hexes, from rows of values."""

from collections.abc import Sequence

from msgspec.structs import replace

from kitgen.document.board import Board, Contents
from kitgen.document.geometry import lattices
from kitgen.document.words.numerals import column_name
from kitgen.pieces.boards.contents import SpaceFiller, as_text
from kitgen.pieces.boards.spec import MAX_CELLS_A_SIDE, GridSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import refusal, series
from kitgen.sources.files import Written

_Values = list[list[object]]


def cells(spec: GridSpec, shape: lattices.Tiling, cell: float, scope: Scope) -> Board:
    """A hex is named by its place in its row, and by that row: C2 is the third in the second."""
    rows = _values(spec, scope)
    lengths = tuple(map(len, rows))
    letters = [column_name(index) for index in range(max(lengths))]
    numbers = [str(index + 1) for index in range(len(rows))]
    columns = list(map(as_text, scope.items(spec.column_names))) if spec.column_names else letters
    names = list(map(as_text, scope.items(spec.row_names))) if spec.row_names else numbers
    if shape == "square" and (set(lengths) != {len(columns)} or len(names or rows) != len(rows)):
        what = "the cells do not match the names of the rows and columns"
        raise refusal(what, "Give each row a value for each column.", spec.source("cells"))
    if not lattices.hexes_interlock(lengths):
        what = f"rows of {_lengths(rows)} hexes do not interlock"
        hint = "Make all the rows as long, or each one longer or shorter by 1 than the last."
        raise refusal(what, hint, spec.source("cells"))
    tokens = _rows(spec.tokens, scope) if spec.tokens else _blank(lengths)
    if tuple(map(len, tokens)) != lengths:
        what = f"the tokens are in rows of {_lengths(tokens)}, and the cells of {_lengths(rows)}"
        hint = "Give a token, or none, for each cell. A draw with over has the shape of the other."
        raise refusal(what, hint, spec.source("tokens"))
    is_tinted = shape == "hex" and not spec.fill and not spec.image
    filler = SpaceFiller(spec, scope)

    def contents(name: str, row: int, column: int) -> Contents:
        facts = {"row": row + 1, "column": column + 1}
        held = filler.contents(name, rows[row][column], as_text(tokens[row][column]), facts)
        return replace(held, fill="tint") if is_tinted and held.value else held

    return lattices.grid_board(shape, lengths, cell, (columns, names), contents)


def _lengths(rows: _Values) -> str:
    return series(len(row) for row in rows)


def _blank(lengths: Sequence[int]) -> _Values:
    return [[None] * length for length in lengths]


def _values(spec: GridSpec, scope: Scope) -> _Values:
    if spec.cells:
        return _rows(spec.cells, scope)
    if spec.radius is not None:
        return _blank(lattices.hexagon_rows(spec.radius))
    if spec.rows and spec.columns:
        return _blank([spec.columns] * spec.rows)
    radius = '"radius", or ' if spec.shape == "hex" else ""
    hint = f'Give {radius}"rows" and "columns", or "cells".'
    raise refusal("this board has no size", hint, spec.source())


def _rows(expression: Written, scope: Scope) -> _Values:
    rows = [row if isinstance(row, list | tuple) else [] for row in scope.items(expression)]
    if not rows or not all(0 < len(side) <= MAX_CELLS_A_SIDE for side in (rows, *rows)):
        what = f"the cells are not 1 to {MAX_CELLS_A_SIDE} rows of as many values"
        raise refusal(what, "Give a list for each row.", expression.source)
    return list(map(list, rows))
