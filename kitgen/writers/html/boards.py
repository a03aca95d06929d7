"""Squares are a table whose cells say their names. Other boards are a drawing and a list."""

from unicodedata import east_asian_width

from kitgen.document.board import Board, Space
from kitgen.document.geometry.shapes import Box, Group, Pen, Picture
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.medium import MIN_TYPE
from kitgen.document.spoken import board_text
from kitgen.document.tree import DECORATION, Drawing
from kitgen.writers.board_drawing.contents import TextSetter
from kitgen.writers.board_drawing.whole import draw_board
from kitgen.writers.html.context import Context
from kitgen.writers.html.fields import write_control
from kitgen.writers.html.markup import (
    classes,
    element,
    escape,
    number,
    reflowing,
    scrolling,
    spoken_text,
    unseen,
)
from kitgen.writers.html.pictures import rems
from kitgen.writers.html.tables import table_element
from kitgen.writers.html.widths import Widths

_SCALE = 0.55  # a screen's board holds no tokens
_MAX_CELL_REMS = 12
_MIN_REMS_FOR_A_BOX = 3
_ICON_EMS = 1.4
_MARGIN = 4
# In ems, as the stylesheets have them.
_MIN_CELL, _MIN_BOX, _TOKEN_PADDING = 0.7, 1.7, 0.8
_ROOMY_TYPE, _ROOMY_PADDING, _TIGHT_PADDING = 1.15, 0.6, 0.2
_USUAL_STUB, _STUB_GAP = 1.4, 0.3
_MAX_FLANKED = 26  # a wider board leaves no room for its edges' words beside it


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
    rows, name = _rows(board, context), _board_name(board, context)
    cells = table_element("table", rows, context, class_=kinds, aria_label=name)
    widths = context.shared.widths
    word, columns = _cell_width(board, widths), len(board.column_names)
    stub = max((widths.word(name, bold=True) + _STUB_GAP for name in board.row_names), default=0)
    side = min(rems(board.cell, context.shared.medium) * _SCALE, _MAX_CELL_REMS)
    side = max(side, max(word, 1) * _ROOMY_TYPE + _ROOMY_PADDING)
    if any(space.contents.box or space.contents.icon for space in board.spaces):
        side = max(side, _MIN_REMS_FOR_A_BOX)
    needs = columns * (word + _TIGHT_PADDING) + stub
    cells = scrolling(cells) if context.shared.is_epub else reflowing(cells, needs)
    style = (
        f"--cell:{number(side)}rem;--columns:{columns};"
        f"--word:{number(word)}em;--stub:{number(max(stub, _USUAL_STUB))}rem"
    )
    kind = classes("board", "flanked" if needs <= _MAX_FLANKED else None)
    whole = element("div", edges + cells, class_=kind, style=style, dir="ltr")
    return summary + element("div", whole, class_="board-room")


def _cell_width(board: Board, widths: Widths) -> float:
    """In ems, of the widest thing that any cell must show whole."""
    needed = [_MIN_CELL, *(widths.word(name, bold=True) for name in board.column_names)]
    for held in {space.contents for space in board.spaces}:
        needed.append(widths.word(held.text, bold=True))
        if held.token:
            needed.append(widths.word(held.token, bold=True) + _TOKEN_PADDING)
        if picture := held.icon.picture if held.icon else held.image:
            needed.append(_ICON_EMS * picture.size.width / (picture.size.height or 1))
        if held.box:
            needed.append(_MIN_BOX)
    return max(needed)


def _rows(board: Board, context: Context) -> str:
    """The headers are hidden from a listener, to whom a row's number sounds like a count.

    A screen reader then also counts rows and columns as the board does.
    """
    body = ""
    for index, spaces in enumerate(board.rows):
        stub = _header(board.row_names[index], "row") if board.row_names else ""
        cells = "".join(_cell(board, space, context) for space in spaces)
        body += table_element("tr", stub + cells, context) + "\n"
    names = ("", *board.column_names) if board.row_names else board.column_names
    columns = element("tr", "".join(_header(name, "col") for name in names))
    return element("thead", columns, aria_hidden="true") + table_element("tbody", body, context)


def _header(name: str, scope: str) -> str:
    return element("th", escape(name), scope=scope, aria_hidden="true")


def _cell(board: Board, space: Space, context: Context) -> str:
    held, style = space.contents, None
    label = escape(space.name) if space.name and not context.shared.is_epub else None
    if held.fill:
        ink, palette = _text_setter(context).ink_on(held.fill), context.shared.palette
        style = f"background:{palette.hex(held.fill)};color:{palette.hex(ink)}"
    if held.is_plain:
        said = f"{space.name}:\xa0" if space.name else ""
        content = unseen(said) + escape(held.text)
        return table_element("td", content, context, style=style, data_label=label)
    seen = escape(held.text)
    if held.token:
        seen += " " + element("span", escape(held.token), class_="token")
    if picture := held.icon.picture if held.icon else held.image:
        seen = context.shared.pictures.show(Drawing(picture, DECORATION, _ICON_EMS)) + f" {seen}"
    content = element("span", seen, aria_hidden="true") if seen else ""
    if held.box:  # whose name tells all of the cell
        content += write_control(held.box, context)
    else:
        content += unseen(board_text.describe_contents(board, space, context.shared.medium.labels))
    kind = "stacked" if seen or held.box else None
    return table_element("td", content, context, class_=kind, style=style, data_label=label)


def write_map(board: Board, context: Context) -> str:
    labels = context.shared.medium.labels
    size = Size(board.size.width + 2 * _MARGIN, board.size.height + 2 * _MARGIN)
    # A colour that is not the theme's keeps a dark page from changing the drawing's own.
    sheet = Box(Rect(0, 0, *size), Pen(None, context.shared.palette.hex("paper")), _MARGIN)
    drawn = Group(
        draw_board(board, _text_setter(context), "accent", context.shared.medium)[0],
        (_MARGIN, _MARGIN),
    )
    picture = context.shared.pictures.show(Drawing(Picture(size, (sheet, drawn)), DECORATION))
    items = ""
    for space in board_text.listed_spaces(board):
        name, words = space.name, board_text.describe_space(board, space, labels)
        item = element("strong", escape(name)) + escape(words.removeprefix(name))
        if space.contents.box:
            item += " " + write_control(space.contents.box, context)
        items += element("li", item) + "\n"
    return (
        element("div", picture, class_="figure to-centre")
        + "".join(element("p", escape(text)) for text in board_text.overview(board, labels))
        + (items and element("ul", items, class_="spaces", aria_label=_board_name(board, context)))
    )


def _board_name(board: Board, context: Context) -> str | None:
    """Whose board it is, for a listener who jumps from table to table."""
    panel = context.panel
    if board.name:
        return escape(", ".join(filter(None, (board.name, panel.tab if panel else ""))))
    if panel and panel.heading:
        return escape(spoken_text(panel.heading.inlines)) or None
    return escape(panel.tab) if panel and panel.tab else None


def _text_setter(context: Context) -> TextSetter:
    """The reader's own font draws the words, so their widths are only estimates."""

    def width(text: str) -> float:
        return sum(1 if east_asian_width(letter) in "WF" else 0.58 for letter in text)

    return TextSetter(width, MIN_TYPE, context.shared.medium.theme.colours)
