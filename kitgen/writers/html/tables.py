"""Tables, with their headers and spans."""

from collections.abc import Iterable

from kitgen.document.tree import Cell, Paragraph, Table
from kitgen.writers.html.context import Context
from kitgen.writers.html.inlines import write_inlines
from kitgen.writers.html.markup import element, escape, scrolling, spoken_text, xml_safe

_SCOPES = {"column": "col", "row": "row"}


def write_table(table: Table, context: Context) -> str:
    """A summary stands before its table: in the caption, it would be heard again as the name."""
    caption = write_inlines(table.caption, context)
    summary = element("p", escape(table.summary), class_="summary") if table.summary else ""
    about = (element("p", caption, class_="caption") if caption else "") + summary
    if not any(table.rows):
        return about
    if caption and not summary:
        return scrolling(element("table", element("caption", caption) + _rows(table, context)))
    return about + scrolling(element("table", _rows(table, context)))


def _rows(table: Table, context: Context) -> str:
    head = table.header_rows
    # A cell cannot span out of a thead, so such a table has its header rows in its body.
    if any(n + cell.rows > head for n, row in enumerate(table.rows[:head]) for cell in row):
        head = 0
    groups = ("thead", table.rows[:head]), ("tbody", table.rows[head:])
    return "".join(
        element(name, "".join(_row(row, context) for row in rows)) for name, rows in groups if rows
    )


def _row(cells: Iterable[Cell], context: Context) -> str:
    return element("tr", "".join(_cell(cell, context) for cell in cells)) + "\n"


def _cell(cell: Cell, context: Context) -> str:
    match cell.blocks:
        case (Paragraph(inlines, "body"),):
            content = write_inlines(inlines, context)
            has_words = bool(spoken_text(inlines))
        case _:
            content = context.write_blocks(cell.blocks, context)
            has_words = bool(xml_safe(content).strip())
    scope = _SCOPES[cell.heads] if cell.heads and has_words else None
    return element(
        "th" if scope else "td",
        content,
        scope=scope,
        colspan=cell.columns if cell.columns > 1 else None,
        rowspan=cell.rows if cell.rows > 1 else None,
        class_=None if cell.align == "left" else f"to-{cell.align}",
    )
