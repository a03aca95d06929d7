"""Cuts a table that is too wide into bands of columns, which each repeat the rows' names."""

from math import ceil

from kitgen.document.tree import Table
from kitgen.writers.layout.blocks.needs import Needs


def bands_of(table: Table, needs: Needs, room: float) -> list[list[int]]:
    """The columns of each band. There are none if a cut could put a value by the wrong label."""
    count, placed = len(needs.least), table.placed()
    if sum(needs.least) <= room + 0.01 or count == 1:
        return [list(range(count))]
    joined = {n for row in placed for at, cell in row for n in range(at + 1, at + cell.columns)}
    filled = [row for row in table.rows[table.header_rows :] if any(cell.blocks for cell in row)]
    has_stub = table.has_row_headers and 1 not in joined and needs.least[0] < room / 3
    if not _names_each_column(table) or not (has_stub or len(filled) < 2):
        return []
    stub = [0] if has_stub else []
    target = sum(needs.least) / ceil(sum(needs.least) / (room * 0.85))
    bands = [[0]]
    for column in range(1, count):
        end = next(n for n in range(column + 1, count + 1) if n not in joined)
        used = sum(needs.least[n] for n in bands[-1])
        is_full = used >= target * 1.1 or used + sum(needs.least[column:end]) > room
        if is_full and column not in joined and bands[-1] != stub:
            bands.append([*stub])
        bands[-1].append(column)
    return bands


def _names_each_column(table: Table) -> bool:
    """Under `Weapon | Cost | Armour | Cost`, the last column is not about the first."""
    names = [column.casefold() for column in table.column_names()[1:]]
    return all(names) and len(set(names)) == len(names)
