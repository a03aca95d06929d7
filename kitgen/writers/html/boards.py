"""Boards: tables with square cells and named edges, in which each cell says its own name."""

from kitgen.document.tree import Cell, Grid, Table
from kitgen.writers.html.context import Context
from kitgen.writers.html.markup import (
    classes,
    element,
    escape,
    number,
    scrolling,
    spoken_text,
    unseen,
)
from kitgen.writers.html.pictures import rems

_SCALE = 0.55  # a screen's board holds no tokens
_MAX_CELL_REMS = 12


def write_board(table: Table, grid: Grid, context: Context) -> str:
    """The edges are heard before the cells, wherever they are shown."""
    edges = "".join(
        element("p", escape(edge.words), class_=f"edge {edge.side} {edge.line}", dir="auto") + "\n"
        for edge in grid.edges
        if edge.words
    )
    kinds = classes(
        "headed" if table.has_row_headers else None,
        "spots" if grid.spots else None,
        *(f"{edge.side}-{edge.line}" for edge in grid.edges),
    )
    cells = element("table", _rows(table, context), class_=kinds, aria_label=_name(context))
    side = number(min(rems(grid.cell, context.shared.medium) * _SCALE, _MAX_CELL_REMS))
    style = f"--cell:{side}rem;--columns:{table.width - table.has_row_headers}"
    return element("div", edges + scrolling(cells), class_="board", style=style, dir="ltr")


def _name(context: Context) -> str | None:
    """Whose board it is, for a listener who jumps from table to table."""
    panel = context.panel
    if panel and panel.heading:
        return escape(spoken_text(panel.heading.inlines)) or None
    return escape(panel.tab) if panel and panel.tab else None


def _rows(table: Table, context: Context) -> str:
    """The headers are hidden from a listener, to whom a row's number sounds like a count.

    A screen reader then also counts rows and columns as the board does.
    """
    header, *rows = table.rows
    body = ""
    for row in rows:
        row_name = row[0].text if table.has_row_headers else ""
        cells = [_cell(c, top.text, row_name, context) for top, c in zip(header, row, strict=True)]
        if table.has_row_headers:
            cells[0] = _header(row[0], "row")
        body += element("tr", "".join(cells)) + "\n"
    columns = element("tr", "".join(_header(cell, "col") for cell in header))
    return element("thead", columns, aria_hidden="true") + element("tbody", body)


def _header(cell: Cell, scope: str) -> str:
    return element("th", escape(cell.text), scope=scope, aria_hidden="true")


def _cell(cell: Cell, column: str, row: str, context: Context) -> str:
    is_like_b2 = column.isupper() and column.isalpha() and row.isdecimal()
    name = column + row if is_like_b2 else ", ".join(filter(None, (column, row)))
    said = f"{name}:\xa0" if name else ""
    if not cell.text:
        said += context.shared.medium.labels.empty
    return element("td", unseen(said) + escape(cell.text))
