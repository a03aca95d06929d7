"""Boards of squares: tables with named edges, in which each cell says its own name."""

from kitgen.document import geography
from kitgen.document.board import Board, Space
from kitgen.document.tree import DECORATION, Drawing
from kitgen.writers.html.board_maps import board_name, lettersetter
from kitgen.writers.html.context import Context
from kitgen.writers.html.fields import write_control
from kitgen.writers.html.markup import classes, element, escape, number, scrolling, unseen
from kitgen.writers.html.pictures import rems

_SCALE = 0.55  # a screen's board holds no tokens
_MAX_CELL_REMS = 12
_MIN_REMS_FOR_A_BOX = 3
_ICON_EMS = 1.4


def write_squares(board: Board, context: Context) -> str:
    """The summary and the edges are heard before the cells, wherever they are shown."""
    summary = element("p", escape(board.summary), class_="summary") if board.summary else ""
    edges = "".join(
        element("p", escape(edge.words), class_=f"edge {edge.side} {edge.line}", dir="auto") + "\n"
        for edge in board.edges
        if edge.words
    )
    kinds = classes(
        "headed" if board.row_names else None,
        "spots" if board.spots else None,
        *(f"{edge.side}-{edge.line}" for edge in board.edges),
    )
    cells = element("table", _rows(board, context), class_=kinds, aria_label=board_name(context))
    side = min(rems(board.cell, context.shared.medium) * _SCALE, _MAX_CELL_REMS)
    if any(space.contents.box or space.contents.icon for space in board.spaces):
        side = max(side, _MIN_REMS_FOR_A_BOX)
    style = f"--cell:{number(side)}rem;--columns:{len(board.column_names)}"
    return summary + element(
        "div", edges + scrolling(cells), class_="board", style=style, dir="ltr"
    )


def _rows(board: Board, context: Context) -> str:
    """The headers are hidden from a listener, to whom a row's number sounds like a count.

    A screen reader then also counts rows and columns as the board does.
    """
    body = ""
    for index, spaces in enumerate(board.rows):
        stub = _header(board.row_names[index], "row") if board.row_names else ""
        body += element("tr", stub + "".join(_cell(board, s, context) for s in spaces)) + "\n"
    names = ("", *board.column_names) if board.row_names else board.column_names
    columns = element("tr", "".join(_header(name, "col") for name in names))
    return element("thead", columns, aria_hidden="true") + element("tbody", body)


def _header(name: str, scope: str) -> str:
    return element("th", escape(name), scope=scope, aria_hidden="true")


def _cell(board: Board, space: Space, context: Context) -> str:
    held, style = space.contents, None
    if held.fill:
        ink, palette = lettersetter(context).ink_on(held.fill), context.shared.palette
        style = f"background:{palette.hex(held.fill)};color:{palette.hex(ink)}"
    if held.is_plain:
        said = f"{space.name}:\xa0" if space.name else ""
        return element("td", unseen(said) + escape(held.text), style=style)
    seen = escape(held.text)
    if held.token:
        seen += " " + element("span", escape(held.token), class_="token")
    if picture := held.icon.picture if held.icon else held.image:
        seen = context.shared.pictures.show(Drawing(picture, DECORATION, _ICON_EMS)) + f" {seen}"
    content = element("span", seen, aria_hidden="true") if seen else ""
    if held.box:  # whose name tells all of the cell
        content += write_control(held.box, context)
    else:
        content += unseen(geography.holdings(board, space, context.shared.medium.labels))
    return element("td", content, class_="stacked" if seen or held.box else None, style=style)
