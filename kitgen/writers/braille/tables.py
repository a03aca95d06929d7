"""Tables and boards in columns. Each function gives nothing if the columns do not fit."""

from collections.abc import Mapping, Sequence

from kitgen.document.medium import BraillePage
from kitgen.writers.braille.lines import (
    GUIDE_DOT,
    BrailleLine,
    Keep,
    kept_together,
    with_guide_dots,
    wrap,
)
from kitgen.writers.linear.passages import TextBoard, TextTable

_GUTTER = "  "
_RUNOVER = 2


def set_table(table: TextTable, braille: Mapping[str, str], page: BraillePage) -> list[BrailleLine]:
    header = [[braille[text] for text in row] for row in table.header]
    rows = [[braille[text] for text in row] for row in table.rows]
    if len({len(row) for row in header + rows}) != 1:
        return []
    widths = [max(2, *map(len, column)) for column in zip(*header, *rows, strict=True)]
    if sum(widths) + len(_GUTTER) * (len(widths) - 1) > page.cells:
        return []
    above = [_GUTTER.join(map(str.ljust, row, widths)) for row in header]
    if header:
        above.append(_GUTTER.join('"'.ljust(width, "3") for width in widths))
    return _under_header(above, [[_row(row, widths)] for row in rows], page)


def set_board(board: TextBoard, braille: Mapping[str, str], page: BraillePage) -> list[BrailleLine]:
    """Labels stand beside their rows if they can. A row too long for a line runs on, in step."""
    header = [[braille[text] for text in row] for row in board.header]
    rows = [[braille[text] or GUIDE_DOT * 2 for text in row] for row in board.rows]
    pitch = max(len(cell) for row in header + rows for cell in row) + 1

    def spaced(cells: Sequence[str], start: str) -> str:
        return start + "".join(cell.ljust(pitch) for cell in cells)

    for texts in board.labels, board.names:
        labels = [braille[text] for text in texts]
        margin = max(map(len, labels)) + len(_GUTTER)
        if margin + pitch * len(rows[0]) - 1 <= page.cells:
            beside = [[spaced(row, a.ljust(margin))] for a, row in zip(labels, rows, strict=True)]
            return _under_header([spaced(row, " " * margin) for row in header], beside, page)

    across = (page.cells - _RUNOVER + 1) // pitch
    if not across:
        return []

    def folded(cells: Sequence[str]) -> list[str]:
        return [spaced(cells[n : n + across], " " * _RUNOVER) for n in range(0, len(cells), across)]

    under = [
        [*wrap(braille[label], page.cells), *folded(row)]
        for label, row in zip(board.labels, rows, strict=True)
    ]
    return _under_header([line for row in header for line in folded(row)], under, page)


def _row(cells: list[str], widths: list[int]) -> str:
    filled = [
        with_guide_dots(cell, width) if cell else GUIDE_DOT * width
        for cell, width in zip(cells, widths, strict=True)
    ]
    return _GUTTER.join([*filled[:-1], cells[-1] or filled[-1]])


def _under_header(above: list[str], rows: list[list[str]], page: BraillePage) -> list[BrailleLine]:
    """A table that fits one page is kept on one. A longer one repeats its header."""
    header = tuple(BrailleLine(cells.rstrip(), Keep.HEADING) for cells in above)
    repeated = header if len(header) < page.lines // 2 else ()
    lines = [*header]
    for row in rows:
        lines += kept_together(BrailleLine(cells.rstrip(), header=repeated) for cells in row)
    return kept_together(lines) if len(lines) < page.lines else lines
