"""A long, narrow table, folded into as many groups of columns as its frame has room for."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from msgspec.structs import replace

from kitgen.document.tree import Cell, Table
from kitgen.writers.layout.blocks.needs import Needs
from kitgen.writers.layout.blocks.table_widths import MIN_WRAPPED_EMS
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Tag

Tags = list[list[Tag | None]]  # of each cell, but for one that only repeats or pads
_Item = TypeVar("_Item")
_ROLLS_TO_FOLD = range(10, 25)  # more might break across pages, and then be read out of turn


def folds_wanted(table: Table, needs: Needs, frame: Frame) -> int:
    """A book folds a dice table of short entries, which would leave most of its page bare."""
    entries = table.rows[table.header_rows :]
    is_plain = all(len(row) == 2 and row[0].rows == row[1].rows == 1 for row in table.rows)
    is_dice = is_plain and needs.numbers == {0} and len(entries) in _ROLLS_TO_FOLD
    is_narrow = frame.is_book_text and frame.is_paged and sum(needs.most) * 2 <= frame.width
    return max(table.folds, 2) if is_dice and is_narrow else table.folds


def _folds_that_fit(table: Table, needs: Needs, frame: Frame) -> int:
    """A card is short of height, so there its words may wrap sooner."""
    roomy = zip(needs.least, needs.most, strict=True)
    width = sum(max(low, min(high, MIN_WRAPPED_EMS * frame.size)) for low, high in roomy)
    fitting = int(frame.width / (sum(needs.least) if frame.on_card else width))
    most = max(min(table.folds, fitting), 1)
    entries = len(table.rows) - table.header_rows
    return ceil(entries / ceil(entries / most)) if entries else 1


def closing_gap(table: Table, needs: Needs, frame: Frame) -> float:
    """After a figure that ends a group, or it would seem to belong to the next."""
    return frame.size if table.width - 1 in needs.numbers else 0


def folded(table: Table, tags: Tags, needs: Needs, frame: Frame) -> tuple[Table, Tags, Needs]:
    """A card's spare room goes between the groups, to keep a number nearest to its own entry."""
    head, folds, room = table.header_rows, _folds_that_fit(table, needs, frame), frame.width
    rows = [row * folds for row in table.rows[:head]]
    rows += map(tuple, _dealt(table.rows[head:], folds, Cell()))
    header_tags: Tags = [row + [None] * len(row) * (folds - 1) for row in tags[:head]]
    gap = closing_gap(table, needs, frame) if folds > 1 else 0
    least, most = ([*each[:-1], each[-1] + gap] for each in (needs.least, needs.most))
    if frame.on_card:
        most = [*most[:-1], max(most[-1], room / folds - sum(most[:-1]) - 0.01)]
    numbers = frozenset(n + fold * table.width for n in needs.numbers for fold in range(folds))
    return (
        replace(table, rows=tuple(rows), folds=folds),
        header_tags + _dealt(tags[head:], folds, None),
        Needs(least * folds, most * folds, numbers),
    )


def _dealt(rows: Sequence[Sequence[_Item]], folds: int, blank: _Item) -> list[list[_Item]]:
    depth = ceil(len(rows) / folds)
    padded = [*rows, *[[blank] * len(rows[0])] * (depth * folds - len(rows))]
    return [[item for row in padded[first::depth] for item in row] for first in range(depth)]
