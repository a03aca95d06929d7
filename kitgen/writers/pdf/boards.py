"""A table with a grid: a board of true size, which is still a table to a listener."""

from kitgen.document.shapes import Box, Pen, Shape, circle, line
from kitgen.document.tree import Cell, Edge, Grid, Table
from kitgen.document.units import MM, Rect
from kitgen.problems import Problem
from kitgen.writers.pdf.fonts import Style
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.lines import printable, warn_of_missing
from kitgen.writers.pdf.marks import Ink, Mark, Slot, Strip, Text
from kitgen.writers.pdf.tables import cell_tag, table_tag

_CORNER = 7.5 * MM
_COORDINATE_SIZE, _EDGE_SIZE, _COUNT_SIZE = 12, 10, 14


def set_board(table: Table, grid: Grid, frame: Frame) -> list[Strip]:
    rows, columns = len(table.rows) - 1, table.width - table.has_row_headers
    size = grid.size(rows, columns)
    left = frame.offset(size.width, "centre") + 2 * grid.BAND
    cells = Rect(left, 2 * grid.BAND, columns * grid.cell, rows * grid.cell)
    marks: list[Mark] = [Ink(_ruling(table, grid, cells, frame))]
    marks += [_edge_words(edge, cells, table, frame) for edge in grid.edges if edge.words]
    marks += _headers_and_counts(table, grid, cells, frame)
    return [Strip(size.height, marks)]


def _ruling(table: Table, grid: Grid, cells: Rect, frame: Frame) -> list[Shape]:
    left, top, right, bottom = cells.x, cells.y, cells.x + cells.width, cells.y + cells.height
    shapes: list[Shape] = []
    for row, values in enumerate(table.rows[1:]):
        for column, value in enumerate(values[table.has_row_headers :]):
            x, y = left + column * grid.cell, top + row * grid.cell
            if grid.spots:
                middle = x + grid.cell / 2, y + grid.cell / 2
                shapes.append(circle(middle, grid.cell * 0.33, Pen("rule", width=0.8, dash=(0, 4))))
            if value.blocks:
                shapes.append(Box(Rect(x, y, _CORNER, _CORNER), Pen(None, "tint")))
    inner = Pen("muted", width=0.6)
    for column in range(1, round(cells.width / grid.cell)):
        x = left + column * grid.cell
        shapes.append(line((x, top), (x, bottom), pen=inner))
    for row in range(1, len(table.rows) - 1):
        y = top + row * grid.cell
        shapes.append(line((left, y), (right, y), pen=inner))
    pens = {
        "solid": Pen(width=1),
        "dashed": Pen(width=1.3, dash=(6, 4)),
        "heavy": Pen(frame.accent, width=3.5),
    }
    styles = {edge.side: edge.line for edge in grid.edges}
    left_pen, right_pen, top_pen, bottom_pen = (
        pens[styles.get(side, "solid")] for side in ("left", "right", "top", "bottom")
    )
    start, end = left - left_pen.width / 2, right + right_pen.width / 2  # for square corners
    return [
        *shapes,
        line((left, top), (left, bottom), pen=left_pen),
        line((right, top), (right, bottom), pen=right_pen),
        line((start, bottom), (end, bottom), pen=bottom_pen),
        line((start, top), (end, top), pen=top_pen),
    ]


def _edge_words(edge: Edge, cells: Rect, table: Table, frame: Frame) -> Text:
    heavy = edge.line == "heavy"
    style = Style(_EDGE_SIZE, "bold", frame.accent) if heavy else Style(_EDGE_SIZE)
    words, slot = printable(edge.words), frame.parent.child("P").slot()
    warn_of_missing(words, style, frame, table.source)
    half, band = style.width(words) / 2, Grid.BAND
    room = cells.height + 2 * band if edge.side in ("left", "right") else frame.width
    if 2 * half > room:
        what = f'"{words}" is too long for the {edge.side} edge of the board'
        frame.report.add(Problem(what, "Shorten it, or make the cells larger.", table.source))
    x, y = cells.x + cells.width / 2, cells.y + cells.height / 2
    aside = cells.width / 2 + (1.5 if table.has_row_headers else 0.7) * band
    match edge.side:
        case "top":
            return Text(x - half, style.baseline(band * 0.42), words, style, slot)
        case "bottom":
            middle = cells.y + cells.height + band * 0.64
            return Text(x - half, style.baseline(middle), words, style, slot)
        case "left":
            return Text(style.baseline(x - aside), y + half, words, style, slot, turns=1)
        case "right":
            return Text(x + aside - style.baseline(0), y - half, words, style, slot, turns=-1)


def _headers_and_counts(table: Table, grid: Grid, cells: Rect, frame: Frame) -> list[Mark]:
    marks: list[Mark] = []

    def centred(cell: Cell, x: float, y: float, style: Style, slot: Slot | None) -> None:
        if text := printable(cell.text):
            warn_of_missing(text, style, frame, table.source)
            marks.append(Text(x - style.width(text) / 2, style.baseline(y), text, style, slot))

    coordinate, count = Style(_COORDINATE_SIZE, "bold"), Style(_COUNT_SIZE, "bold", frame.accent)
    tag = table_tag(table, frame.parent)
    for row, values in enumerate(table.rows, -1):
        row_tag = tag.child("TR")
        for column, cell in enumerate(values):
            slot = cell_tag(cell, row_tag).slot()
            x = cells.x + (column - table.has_row_headers) * grid.cell
            y = cells.y + row * grid.cell
            if row < 0:
                centred(cell, x + grid.cell / 2, cells.y - grid.BAND * 0.6, coordinate, slot)
            elif column == 0 and table.has_row_headers:
                middle, out = y + grid.cell / 2, grid.BAND * 0.55
                centred(cell, cells.x - out, middle, coordinate, slot)
                centred(cell, cells.x + cells.width + out, middle, coordinate, None)
            else:
                centred(cell, x + _CORNER / 2, y + _CORNER / 2 + 0.5, count, slot)
    return marks
