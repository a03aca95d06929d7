"""A table as a list: its columns are named, and then each row is an item."""

from itertools import product

from msgspec import Struct

from kitgen.document.tree import Table
from kitgen.document.words.labels import Labels
from kitgen.writers.linear.passages import (
    BULLET,
    ListLine,
    Passage,
    TextTable,
    as_item,
    as_one_line,
    introduced,
    labelled,
    with_semicolons,
)


class _Cell(Struct, frozen=True, eq=False):
    columns: range
    passages: list[Passage]
    text: str

    @property
    def is_one_line(self) -> bool:
        return len(self.passages) < 2 and all(isinstance(p, ListLine) for p in self.passages)


def read_table(
    table: Table, contents: list[list[list[Passage]]], labels: Labels, depth: int
) -> list[Passage]:
    """`contents` holds each cell's passages, read one level deeper than `depth`."""
    rows = _rows(table, contents)
    header = [row for row in rows[: table.header_rows] if any(cell.text for cell in row)]
    body = rows[table.header_rows :]
    names = (labelled(labels.columns, with_semicolons(c.text for c in row)) for row in header)
    passages: list[Passage] = [ListLine(text, depth, source=table.source) for text in names]
    is_plain = all(cell.is_one_line for row in rows for cell in row)
    for row in body:
        if is_plain and (not header or table.width <= 2):
            passages.append(ListLine(_on_one_line(row, table, labels), depth, BULLET, table.source))
        else:
            lines = [
                line for cell in row for line in _named(cell, header, table, labels, depth + 1)
            ]
            passages += as_item(BULLET, lines, depth)
    spans = any(cell.columns > 1 or cell.rows > 1 for row in table.rows for cell in row)
    if spans or not is_plain or not body:
        return passages
    return [TextTable(_texts(header), _texts(body), tuple(passages), table.source)]


def _rows(table: Table, contents: list[list[list[Passage]]]) -> list[list[_Cell]]:
    """A cell that spans rows is in each of them, so that every row can be heard alone."""
    rows: list[dict[int, _Cell]] = [{} for _ in table.rows]
    for index, placed in enumerate(table.placed()):
        for (column, cell), passages in zip(placed, contents[index], strict=True):
            read = _Cell(range(column, column + cell.columns), passages, as_one_line(passages))
            for row in rows[index : index + cell.rows]:
                row[column] = read
    return [[row[column] for column in sorted(row)] for row in rows]


def _texts(rows: list[list[_Cell]]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(cell.text for cell in row) for row in rows)


def _on_one_line(row: list[_Cell], table: Table, labels: Labels) -> str:
    texts = [cell.text or f"({labels.empty})" for cell in row]
    if len(texts) > 1 and (table.has_row_headers or table.width == 2):
        return labelled(texts[0], with_semicolons(texts[1:]))
    return with_semicolons(texts)


def _named(
    cell: _Cell, header: list[list[_Cell]], table: Table, labels: Labels, depth: int
) -> list[Passage]:
    """A cell after the headers above it. One that runs right across belongs to no column."""
    above = dict.fromkeys(
        heading
        for column, row in product(cell.columns, header)
        for heading in row
        if column in heading.columns and heading.text
    )
    label = ", ".join(h.text for h in above) if len(cell.columns) < table.width else ""
    if cell.text.startswith(f"{label} "):
        label = ""
    return introduced(label, cell.passages or [ListLine(f"({labels.empty})", depth)], depth)
