"""A board as lines short enough for a braille display: "Row 1, inside: 1 2 2 1 1 2 1"."""

from collections.abc import Sequence

from kitgen.document.board import Board, Space
from kitgen.document.spoken import board_text
from kitgen.document.words.labels import Labels, filled
from kitgen.writers.linear.inlines import one_line
from kitgen.writers.linear.passages import BULLET, ListLine, Passage, TextBoard, labelled


def read_board(board: Board, labels: Labels, depth: int) -> list[Passage]:
    if board.shape == "square":
        return _read_squares(board, labels, depth)
    overview = board_text.overview(board, labels)
    lines: list[Passage] = [ListLine(one_line(t), depth, source=board.source) for t in overview]
    for space in board_text.listed_spaces(board):
        text = f"{board_text.describe_space(board, space, labels)} {_box(space, labels)}"
        lines.append(ListLine(one_line(text), depth, BULLET, board.source))
    return lines


def _read_squares(board: Board, labels: Labels, depth: int) -> list[Passage]:
    def item(text: str) -> ListLine:
        return ListLine(one_line(text), depth, source=board.source)

    edges = (board_text.edge_words(edge, labels) for edge in board.edges if edge.words)
    about: list[Passage] = [item(text) for text in (board.summary, *edges) if text]
    rows = tuple(
        tuple(one_line(f"{space.contents.spoken} {_box(space, labels)}") for space in row)
        for row in board.rows
    )
    header = tuple(map(one_line, board.column_names))
    if not board.row_names and len(board.spaces) == 1:  # one cell has no coordinates
        return [*about, item(labelled(header[0], rows[0][0] or labels.empty))]
    columns = (header,) if any(header) else ()
    named = [item(labelled(labels.columns, _spaced(row, labels))) for row in columns]
    numbers = board.row_names or [str(number + 1) for number in range(len(rows))]
    names = tuple(_row_name(number, n, len(rows), board) for n, number in enumerate(numbers))
    rows_named = (filled(labels.row_number, number=number) for number in numbers)
    row_labels = tuple(_row_name(row, n, len(rows), board) for n, row in enumerate(rows_named))
    lines = [item(labelled(a, _spaced(b, labels))) for a, b in zip(row_labels, rows, strict=True)]
    grid = TextBoard(columns, rows, (*named, *lines), board.source, row_labels, names)
    return [*about, grid]


def _box(space: Space, labels: Labels) -> str:
    if box := space.contents.box:
        return f"({labels.checkbox if box.style == 'checkbox' else labels.blank})"
    return ""


def _row_name(number: str, index: int, rows: int, board: Board) -> str:
    along = {"top": 0, "bottom": rows - 1}
    names = (edge.name for edge in board.edges if along.get(edge.side) == index)
    return ", ".join(filter(None, map(one_line, (number, *names))))


def _spaced(cells: Sequence[str], labels: Labels) -> str:
    if not any(cells):
        return labels.empty
    said = [cell or labels.empty for cell in cells]
    if any("," in cell for cell in said):
        return "; ".join(said)
    return (", " if any(" " in cell for cell in said) else " ").join(said)
