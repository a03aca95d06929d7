"""A board as lines short enough for a braille display: "Row 1, inside: 1 2 2 1 1 2 1"."""

from collections.abc import Sequence

from kitgen.document.labels import Labels, filled
from kitgen.document.tree import Edge, Grid, Table
from kitgen.writers.linear.inlines import one_line
from kitgen.writers.linear.passages import Board, Entry, Passage, labelled


def read_board(
    table: Table, grid: Grid, texts: list[tuple[str, ...]], labels: Labels, depth: int
) -> list[Passage]:
    """`texts` holds the words of each cell."""

    def entry(text: str) -> Entry:
        return Entry(text, depth, source=table.source)

    edges: list[Passage] = [entry(_edge(edge, labels)) for edge in grid.edges if edge.words]
    first = int(table.has_row_headers)
    header, body = texts[: table.header_rows], texts[table.header_rows :]
    if not first and len(body) == 1 and table.width == 1:  # one cell has no coordinates
        name = " ".join(row[0] for row in header).strip()
        return [*edges, entry(labelled(name, body[0][0] or labels.empty))]
    edges += [entry(row[0]) for row in header if first and row[0]]
    columns = [row[first:] for row in header if any(row[first:])]
    named = [entry(labelled(labels.columns, _spaced(row, labels))) for row in columns]
    numbers = [row[0] if first else str(number) for number, row in enumerate(body, 1)]
    names = tuple(_row_name(number, n, len(body), grid) for n, number in enumerate(numbers))
    rows_named = (filled(labels.row_number, number=number) for number in numbers)
    row_labels = tuple(_row_name(row, n, len(body), grid) for n, row in enumerate(rows_named))
    rows = tuple(row[first:] for row in body)
    lines = [entry(labelled(a, _spaced(b, labels))) for a, b in zip(row_labels, rows, strict=True)]
    if not rows or len({len(row) for row in (*columns, *rows)}) != 1:
        return [*edges, *named, *lines]
    return [*edges, Board(tuple(columns), rows, (*named, *lines), table.source, row_labels, names)]


def _edge(edge: Edge, labels: Labels) -> str:
    """Print shows which edge the words belong to by where they stand."""
    text, side = one_line(edge.words), getattr(labels, edge.side)
    return text if side.casefold() in text.casefold().split() else f"{text} ({side})"


def _row_name(number: str, index: int, rows: int, grid: Grid) -> str:
    along = {"top": 0, "bottom": rows - 1}
    names = (edge.name for edge in grid.edges if along.get(edge.side) == index)
    return ", ".join(filter(None, (number, *map(one_line, names))))


def _spaced(cells: Sequence[str], labels: Labels) -> str:
    if not any(cells):
        return labels.empty
    said = [cell or labels.empty for cell in cells]
    return (", " if any(" " in cell for cell in said) else " ").join(said)
