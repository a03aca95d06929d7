"""Tables, and boards, which are tables with square cells and named edges."""

from collections.abc import Iterable

from kitgen.document.tree import Cell, Grid, Paragraph, Table
from kitgen.writers.html.context import Context
from kitgen.writers.html.inlines import write_inlines
from kitgen.writers.html.markup import classes, element, escape, number, spoken_text, xml_safe
from kitgen.writers.html.pictures import rems

_SCOPES = {"column": "col", "row": "row"}
_BOARD_SCALE = 0.55  # a screen's board holds no tokens


def scrolling(content: str, name: str, context: Context) -> str:
    """Lets what is too wide scroll by itself, by keyboard too, so that the page need not."""
    if context.shared.is_epub:
        return element("div", content, class_="scrolls")
    label = escape(name) or None
    return element("div", content, class_="scrolls", role="group", aria_label=label, tabindex=0)


def write_table(table: Table, context: Context) -> str:
    caption = write_inlines(table.caption, context)
    if table.summary:
        caption += element("span", f" {escape(table.summary)}", class_="summary")
    if not any(table.rows):
        return element("p", caption) if caption else ""
    name = spoken_text(table.caption) or context.shared.medium.labels.table
    if table.grid:
        return _board(table, table.grid, caption, name, context)
    content = (element("caption", caption) if caption else "") + _rows(table, context)
    return scrolling(element("table", content), name, context)


def _board(table: Table, grid: Grid, caption: str, name: str, context: Context) -> str:
    """The edges are heard before the cells, wherever they are shown."""
    label = context.anchors.claim() if caption else None
    edges = "".join(
        element("p", escape(edge.words), class_=f"edge {edge.side} {edge.line}") + "\n"
        for edge in grid.edges
        if edge.words
    )
    kinds = classes(
        "headed" if table.has_row_headers else None,
        "spots" if grid.spots else None,
        *(f"{edge.side}-{edge.line}" for edge in grid.edges),
    )
    cells = element("table", _rows(table, context), class_=kinds, aria_labelledby=label)
    side = number(min(rems(grid.cell, context.shared.medium) * _BOARD_SCALE, 12))
    style = f"--cell:{side}rem;--columns:{table.width - table.has_row_headers}"
    board = element("div", edges + scrolling(cells, name, context), class_="board", style=style)
    return (element("p", caption, id=label, class_="caption") if caption else "") + board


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
            is_heard = bool(spoken_text(inlines))
        case _:
            content = context.write_blocks(cell.blocks, context)
            is_heard = bool(xml_safe(content).strip())
    scope = _SCOPES[cell.heads] if cell.heads and is_heard else None
    return element(
        "th" if scope else "td",
        content,
        scope=scope,
        colspan=cell.columns if cell.columns > 1 else None,
        rowspan=cell.rows if cell.rows > 1 else None,
        class_=None if cell.align == "left" else f"to-{cell.align}",
    )
