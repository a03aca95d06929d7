"""A long, narrow table, folded into as many groups of columns as its frame has room for."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from msgspec.structs import replace

from kitgen.document.tree import Cell, Table
from kitgen.writers.layout.blocks.table_widths import MIN_WRAPPED_EMS, Needs
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Tag

Tags = list[list[Tag | None]]  # of each cell, but for one that only repeats or pads
_Item = TypeVar("_Item")


def _folds_that_fit(table: Table, needs: Needs, frame: Frame) -> int:
    """A card is short of height, so there its words may wrap sooner."""
    roomy = zip(needs.least, needs.most, strict=True)
    width = sum(max(low, min(high, MIN_WRAPPED_EMS * frame.size)) for low, high in roomy)
    fitting = int(frame.width / (sum(needs.least) if frame.on_card else width))
    most = max(min(table.folds, fitting), 1)
    entries = len(table.rows) - table.header_rows
    return ceil(entries / ceil(entries / most)) if entries else 1


def folded(table: Table, tags: Tags, needs: Needs, frame: Frame) -> tuple[Table, Tags, Needs]:
    """Spare room goes between the groups, so that a number stands nearest to its own entry."""
    head, folds, room = table.header_rows, _folds_that_fit(table, needs, frame), frame.width
    rows = [row * folds for row in table.rows[:head]]
    rows += map(tuple, _dealt(table.rows[head:], folds, Cell()))
    header_tags: Tags = [row + [None] * len(row) * (folds - 1) for row in tags[:head]]
    most = [*needs.most[:-1], max(needs.most[-1], room / folds - sum(needs.most[:-1]) - 0.01)]
    return (
        replace(table, rows=tuple(rows), folds=folds),
        header_tags + _dealt(tags[head:], folds, None),
        Needs(needs.least * folds, most * folds),
    )


def _dealt(rows: Sequence[Sequence[_Item]], folds: int, blank: _Item) -> list[list[_Item]]:
    depth = ceil(len(rows) / folds)
    padded = [*rows, *[[blank] * len(rows[0])] * (depth * folds - len(rows))]
    return [[item for row in padded[first::depth] for item in row] for first in range(depth)]
