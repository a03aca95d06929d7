"""Tables of text. One that crosses pages repeats its header and stays one table in the tags."""

from dataclasses import replace

from kitgen.document.shapes import Box, Pen, line
from kitgen.document.tree import Inlines, Table
from kitgen.document.units import Rect
from kitgen.writers.pdf.fonts import Style
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.lines import measure, set_lines
from kitgen.writers.pdf.marks import Ink, Mark, Placed, Strip, Tag, keep_together, stacked
from kitgen.writers.pdf.objects import text_string

_MOST_ROWS_KEPT_WHOLE = 6


def table_tag(table: Table, parent: Tag) -> Tag:
    summary = f"/O/Table/Summary{text_string(table.summary)}" if table.summary else ""
    return parent.child("Table", summary)


def cell_tag(table: Table, row: Tag, column: int, cell: Inlines, *, in_header: bool) -> Tag:
    """A header cell says which way it looks. An empty corner heads nothing."""
    if cell and in_header:
        return row.child("TH", "/O/Table/Scope/Column")
    if cell and column == 0 and table.row_headers:
        return row.child("TH", "/O/Table/Scope/Row")
    return row.child("TD")


def set_table(table: Table, frame: Frame) -> list[Strip]:
    frame = replace(frame, leading=min(frame.leading, 1.28))
    widths = _column_widths(table, frame)
    frame = frame.under(table_tag(table, frame.parent))
    header = _set_row(table, table.header, widths, frame, in_header=True)
    rows = [_set_row(table, row, widths, frame, in_header=False) for row in table.rows]
    repeated = Strip(header.height, [Placed(0, 0, header.marks, repeat=True)])
    for row in rows:
        row.header = repeated
    strips = [header, *rows]
    if len(rows) <= _MOST_ROWS_KEPT_WHOLE:
        keep_together(strips)
    else:
        keep_together(strips[:3])
        keep_together(strips[-2:])
    return strips


def _style(table: Table, column: int, frame: Frame, *, in_header: bool) -> Style:
    if in_header:
        return Style(frame.size, "bold", frame.accent)
    return Style(frame.size, "bold" if column == 0 and table.row_headers else "regular")


def _padding(frame: Frame) -> float:
    return frame.size * 0.5


def _column_widths(table: Table, frame: Frame) -> list[float]:
    """Every column gets its longest word if it can, and what is left goes by need."""
    least, most = [], []
    for column, heading in enumerate(table.header):
        body_style = _style(table, column, frame, in_header=False)
        sizes = [measure(heading, _style(table, column, frame, in_header=True), frame)]
        sizes += [measure(row[column], body_style, frame) for row in table.rows]
        least.append(max(word for word, _ in sizes) + 2 * _padding(frame))
        most.append(max(whole for _, whole in sizes) + 2 * _padding(frame))
    if sum(most) <= frame.width:
        return [width + (frame.width - sum(most)) / len(most) for width in most]
    if sum(least) >= frame.width:
        return [width * frame.width / sum(least) for width in least]
    # Short columns stay unbroken: wrapping them saves little and reads badly.
    short = frame.width / len(most) * 0.8
    generous = [high if high <= short else low for low, high in zip(least, most, strict=True)]
    if sum(generous) < frame.width:
        least = generous
    share = (frame.width - sum(least)) / (sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]


def _set_row(
    table: Table, cells: tuple[Inlines, ...], widths: list[float], frame: Frame, *, in_header: bool
) -> Strip:
    row = frame.parent.child("TR")
    padding = _padding(frame)
    set_cells = []
    for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
        inner = replace(
            frame,
            parent=cell_tag(table, row, column, cell, in_header=in_header),
            width=width - 2 * padding,
            align=table.aligns[column] if table.aligns else "left",
        )
        style = _style(table, column, frame, in_header=in_header)
        set_cells.append(set_lines(cell, style, inner, table.source))
    # Text lines up with the middle of a drawing in the first line of a cell beside it.
    first_line = max((lines[0].height for lines in set_cells if lines), default=frame.size)
    above = frame.size * (0.3 if frame.heading_scale is None else 0.2)
    marks: list[Mark] = []
    x, height = padding, first_line + 2 * above
    for lines, width in zip(set_cells, widths, strict=True):
        if lines:
            top, cell_strip = above + (first_line - lines[0].height) / 2, stacked(lines)
            marks.append(Placed(x, top, cell_strip.marks))
            height = max(height, top + cell_strip.height + above)
        x += width
    pen = Pen(frame.accent, width=1) if in_header else Pen("rule", width=0.4)
    marks.append(Ink([line((0, height), (frame.width, height), pen=pen)]))
    if in_header:
        marks.insert(0, Ink([Box(Rect(0, 0, frame.width, height), Pen(None, "tint"))]))
    return Strip(height, marks)
