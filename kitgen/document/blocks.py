"""The nodes that stand one under another, and the panels that place them by position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct

from kitgen.document.board import Board
from kitgen.document.geometry.outlines import OutlineName
from kitgen.document.geometry.plane import Matrix, centre_of
from kitgen.document.geometry.shapes import Align, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.inlines import Drawing, Field, Inlines, plain_text
from kitgen.document.node import Node
from kitgen.document.words.numerals import numeral
from kitgen.problems import Source


class Paragraph(Node, frozen=True):
    inlines: Inlines
    role: Literal["body", "lead", "small", "remark"] = "body"


class Heading(Node, frozen=True):
    """Names the section or panel that it opens."""

    inlines: Inlines


class Section(Node, frozen=True):
    UNCOMPARED = ("written_level",)

    heading: Heading
    blocks: Blocks
    anchor: str = ""
    written_level: int = 0  # how many #s, which writers ignore


class List(Node, frozen=True):
    """Numbered from `start`, or bulleted if there is none."""

    items: tuple[Blocks, ...]
    start: int | None = None
    numerals: str = "1"  # one of NUMERALS
    markers: tuple[str, ...] = ()  # the author's own, such as "2.1" or "b)", where those differ

    def number(self, index: int) -> str:
        return numeral((1 if self.start is None else self.start) + index, self.numerals)

    def marker(self, index: int) -> str:
        return self.markers[index] if self.markers else f"{self.number(index)}."


class Cell(Struct, frozen=True, dict=True):
    """`heads` says what a header cell names. A cell may span several columns and rows."""

    blocks: Blocks = ()
    heads: Literal["column", "row"] | None = None
    align: Align = "left"
    columns: int = 1
    rows: int = 1
    fill: str | None = None

    @cached_property
    def text(self) -> str:
        """The words of its paragraphs."""
        return " ".join(plain_text(b.inlines) for b in self.blocks if isinstance(b, Paragraph))


class Table(Node, frozen=True):
    """Rows that together fill a rectangle. The first `header_rows` name the columns."""

    rows: tuple[tuple[Cell, ...], ...]
    header_rows: int = 1
    caption: Inlines = ()
    summary: str = ""
    folds: int = 1  # in print, its rows are dealt into up to this many groups, side by side

    def placed(self) -> list[list[tuple[int, Cell]]]:
        """Each row's cells, with the column that each starts in."""
        covered: set[tuple[int, int]] = set()
        placed: list[list[tuple[int, Cell]]] = []
        for row, cells in enumerate(self.rows):
            placed.append([])
            column = 0
            for cell in cells:
                while (row, column) in covered:
                    column += 1
                placed[-1].append((column, cell))
                if cell.rows > 1:
                    columns = range(column, column + cell.columns)
                    covered.update(product(range(row + 1, row + cell.rows), columns))
                column += cell.columns
        return placed

    def column_names(self) -> list[str]:
        """All that the header says above each column."""
        names = [""] * self.width
        for column, cell in (item for row in self.placed()[: self.header_rows] for item in row):
            for spanned in range(column, column + cell.columns):
                names[spanned] = f"{names[spanned]} {cell.text}".strip()
        return names

    @property
    def width(self) -> int:
        return sum(cell.columns for cell in self.rows[0]) if self.rows else 0

    @property
    def has_row_headers(self) -> bool:
        return any(row and row[0].heads == "row" for row in self.rows[self.header_rows :])


@lru_cache(maxsize=256)  # a thousand boards hold the same few counts
def _plain_cell(text: str, heads: Literal["column", "row"] | None, align: Align) -> Cell:
    return Cell((Paragraph((text,)),) if text else (), heads, align)


def plain_table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    row_headers: bool,
    align: Align = "left",
) -> Table:
    """A table of short texts. `align` is for the columns after the first."""

    def cell(text: str, column: int, heads: Literal["column", "row"] | None) -> Cell:
        return _plain_cell(text, heads if text else None, align if column else "left")

    body = (
        tuple(cell(text, n, "row" if row_headers and not n else None) for n, text in enumerate(row))
        for row in rows
    )
    return Table((tuple(cell(text, n, "column") for n, text in enumerate(header)), *body))


class Note(Node, frozen=True):
    """Text set apart under a label: a ruling, an example. With no label, it is a quotation."""

    label: str
    blocks: Blocks


class Preformatted(Node, frozen=True):
    """Text whose lines and spaces matter, such as code."""

    text: str


class Divider(Node, frozen=True):
    """A change of subject, shown as a rule."""


class Footnote(Node, frozen=True):
    """It stands after the text that links to it."""

    label: str
    anchor: str
    blocks: Blocks


class Columns(Node, frozen=True):
    """Blocks side by side, read one column after another. A lone column flows into two."""

    columns: tuple[Blocks, ...]


class Cover(Node, frozen=True):
    """Opens the section of a book's title. In print, the two have a page to themselves."""

    art: Drawing
    credits: Blocks
    has_title: bool = True  # if not, the art has that page, and the title opens the next

    @property
    def blocks(self) -> Blocks:
        return self.art, *self.credits


class TableOfContents(Node, frozen=True):
    """Links to the chapters of the part that it stands in and, in print, to their sections."""

    depth: int = 1


class PageBreak(Node, frozen=True):
    pass


ZoneRole = Literal["text", "stat", "emblem"]


class Zone(Node, frozen=True):
    """A rectangle of a panel. Its text starts at `size` and shrinks to fit, down to a limit."""

    UNCOMPARED = "hint", "role", "designed_at"

    rect: Rect
    blocks: Blocks
    size: float = 10
    align: Align = "left"
    valign: Literal["top", "middle", "bottom"] = "top"
    colour: str = "accent"
    heading_scale: float = 1.35
    ink: str = "ink"
    banner: str | None = None  # a colour behind the heading that opens it
    labels_next: bool = False  # it names the value in the zone that follows
    max_picture_height: float | None = None
    banner_gap: float = 0  # room that the heading leaves at the banner's end, for a badge
    continues: bool = False  # what cannot fit goes on to a further copy of the panel
    hint: str = "Shorten the text, or give it more room."
    font: str = ""  # a name in the theme's fonts
    label: str = ""  # says what a printed value is, where the card says so by its place or shape
    spoken: str | None = None  # is heard in place of the blocks
    rotation: float = 0  # degrees clockwise, about its centre
    min_size: float | None = None  # its own limit, if large print's is not higher
    ground: str | None = None  # the flat colour under it, if that is not the panel's
    plate: Shape | None = None  # just behind its text, and so over all that earlier zones print
    overlay: tuple[Shape, ...] = ()  # over its pictures and all before them, and under all text
    # Where zones reflow, stats share a line, and the text flows round an emblem.
    role: ZoneRole = "text"
    designed_at: Source | None = None  # if a person placed it

    @property
    def bounds(self) -> Rect:
        if not self.rotation:
            return self.rect
        return Matrix.turning(self.rotation, centre_of(self.rect)).around(self.rect)

    @property
    def has_picture(self) -> bool:
        sections = (block for block in self.blocks if isinstance(block, Section))
        blocks = (*self.blocks, *(block for section in sections for block in section.blocks))
        return any(isinstance(block, Drawing) and not block.ems for block in blocks)

    @property
    def has_words(self) -> bool:
        return not all(isinstance(block, Drawing) for block in self.blocks)


class Panel(Node, frozen=True):
    """A card, counter or board. It is a section if its first zone opens with a `Heading`."""

    UNCOMPARED = "fill", "back_is_spoken", "name"

    size: Size
    zones: tuple[Zone, ...]
    decoration: tuple[Shape, ...] = ()
    tab: str = ""  # named in the footer of a sheet that the panel has to itself
    ground: str | None = None  # a colour behind it all, which runs into the bleed
    fill: str | None = None  # its decoration's, under all its zones
    copies: int = 1  # all are printed, and the panel is heard once, with this number
    back: Panel | None = None
    back_is_spoken: bool = True  # not if an earlier panel has it
    outline: OutlineName = "box"
    name: str = ""  # its designer's, if it is not its heading
    true_size: bool = False  # it is folded or fitted to something, so large print keeps its shape

    @property
    def title(self) -> str:
        return plain_text(self.heading.inlines) if self.heading else ""

    @property
    def lines(self) -> list[str]:
        """Its headings and paragraphs, without what its pictures show."""
        texts = (b.inlines for b, _ in walk([self]) if isinstance(b, Heading | Paragraph))
        lines = (tuple(each for each in text if not isinstance(each, Drawing)) for text in texts)
        return list(filter(None, map(plain_text, lines)))

    @property
    def heading(self) -> Heading | None:
        first = self.zones[0].blocks[:1] if self.zones else ()
        return first[0] if first and isinstance(first[0], Heading) else None


class Tiles(Node, frozen=True):
    """Panels of one size, set in rows among the text and heard as a list."""

    panels: tuple[Panel, ...]
    gutter: float = 0
    align: Align = "left"
    choice: str = ""  # if one of them can be marked, the name of that choice, as of a `Field`


Block = (
    Section
    | Heading
    | Paragraph
    | List
    | Table
    | Board
    | Drawing
    | Field
    | Note
    | Preformatted
    | Divider
    | Footnote
    | Columns
    | Cover
    | TableOfContents
    | PageBreak
    | Panel
    | Tiles
)
Blocks = tuple[Block, ...]


def children(node: object) -> Iterable[Block]:
    """The blocks that a node holds itself, in reading order."""
    match node:
        case Section():
            return node.heading, *node.blocks
        case Note() | Footnote() | Cover():
            return node.blocks
        case List(items=groups) | Columns(columns=groups):
            return (block for group in groups for block in group)
        case Table():
            return (block for row in node.rows for cell in row for block in cell.blocks)
        case Panel():
            return (block for zone in node.zones for block in zone.blocks)
        case Tiles():
            return node.panels
    return ()


def walk(blocks: Iterable[Block], heading: str = "") -> Iterator[tuple[Block, str]]:
    """Every block at any depth, with the nearest heading above it."""
    for block in blocks:
        yield block, heading
        own = plain_text(block.heading.inlines) if isinstance(block, Section) else ""
        yield from walk(children(block), own or heading)
