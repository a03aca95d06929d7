"""What a table holds, as far as that decides how it is set on paper and on a screen."""

import re

from msgspec.structs import replace

from kitgen.document.blocks import Cell, Paragraph, Table
from kitgen.document.inlines import Blank, Field

_NUMBER = r"[-+\u2212\u2013]?[$£€¥]?\d[\d.,\xa0\u202f]*(?: ?[%€+])?"
_FIGURES = re.compile(rf"{_NUMBER}(?: ?[-\u2013] ?\d+)?")
_NO_VALUE = frozenset({"", "-", "\N{EN DASH}", "\N{EM DASH}"})


def number_columns(table: Table) -> frozenset[int]:
    """Those that hold several numbers or ranges, and nothing else but gaps."""
    counts = dict.fromkeys(range(table.width), 0)
    for row in table.placed()[table.header_rows :]:
        for column, cell in row:
            if column in counts and cell.columns == 1 and cell.text not in _NO_VALUE:
                if _FIGURES.fullmatch(cell.text):
                    counts[column] += 1
                else:
                    del counts[column]
    return frozenset(column for column, count in counts.items() if count > 1)


def with_figures_aligned(table: Table, numbers: frozenset[int]) -> Table:
    """Units stand under units, unless the author has centred the column."""

    def aligned(column: int, cell: Cell) -> Cell:
        is_figure = column in numbers and cell.columns == 1 and cell.align == "left"
        return replace(cell, align="right") if is_figure else cell

    if not numbers:
        return table
    rows = tuple(tuple(aligned(*item) for item in row) for row in table.placed())
    return replace(table, rows=rows)


def is_for_writing_in(table: Table) -> bool:
    """Such a table needs more room than its words do."""
    rows = table.rows[table.header_rows :]
    cells = [cell for row in rows for cell in row]
    blocks = [block for cell in cells for block in cell.blocks]
    inlines = (each for block in blocks if isinstance(block, Paragraph) for each in block.inlines)
    return (
        any(isinstance(each, Blank | Field) for each in (*blocks, *inlines))
        or sum(not cell.blocks for cell in cells) >= len(rows)
        or not any(cell.blocks for cell in rows[-1])
    )
