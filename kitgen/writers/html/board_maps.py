"""Hexes and places: a drawing for the eye, and a list of the spaces for everyone."""

from unicodedata import east_asian_width

from kitgen.document import geography
from kitgen.document.board import Board
from kitgen.document.medium import MIN_TYPE
from kitgen.document.shapes import Box, Group, Pen, Picture
from kitgen.document.tree import DECORATION, Drawing
from kitgen.document.units import Rect, Size
from kitgen.writers.board_drawing.contents import Lettersetter
from kitgen.writers.board_drawing.whole import draw_board
from kitgen.writers.html.context import Context
from kitgen.writers.html.fields import write_control
from kitgen.writers.html.markup import element, escape, spoken_text

_MARGIN = 4


def board_name(context: Context) -> str | None:
    """Whose board it is, for a listener who jumps from table to table."""
    panel = context.panel
    if panel and panel.heading:
        return escape(spoken_text(panel.heading.inlines)) or None
    return escape(panel.tab) if panel and panel.tab else None


def lettersetter(context: Context) -> Lettersetter:
    """The reader's own font draws the words, so their widths are only estimates."""

    def width(text: str) -> float:
        return sum(1 if east_asian_width(letter) in "WF" else 0.58 for letter in text)

    return Lettersetter(width, MIN_TYPE, context.shared.medium.theme.colours)


def write_map(board: Board, context: Context) -> str:
    labels = context.shared.medium.labels
    size = Size(board.size.width + 2 * _MARGIN, board.size.height + 2 * _MARGIN)
    # A colour that is not the theme's keeps a dark page from changing the drawing's own.
    sheet = Box(Rect(0, 0, *size), Pen(None, context.shared.palette.hex("paper")), _MARGIN)
    drawn = Group(tuple(draw_board(board, lettersetter(context)).shapes), (_MARGIN, _MARGIN))
    picture = context.shared.pictures.show(Drawing(Picture(size, (sheet, drawn)), DECORATION))
    items = ""
    for space in board.spaces:
        name, words = space.name, geography.described(board, space, labels)
        item = element("strong", escape(name)) + escape(words.removeprefix(name))
        if space.contents.box:
            item += " " + write_control(space.contents.box, context)
        items += element("li", item) + "\n"
    return (
        element("div", picture, class_="figure to-centre")
        + "".join(element("p", escape(text)) for text in geography.overview(board, labels))
        + element("ul", items, class_="spaces", aria_label=board_name(context))
    )
