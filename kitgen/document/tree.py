"""The document tree: the closed set of nodes that every piece makes and every writer reads.

Accessibility lives in the types. A drawing is described or marked as decoration, a field has a
label, heading levels come from nesting, and whatever is placed by position is listed in reading
order. Editions that reflow ignore every size and rectangle.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, Literal

from kitgen.document.board import Board as Board
from kitgen.document.geometry import Matrix, centre_of
from kitgen.document.medium import Paper
from kitgen.document.numerals import numeral
from kitgen.document.outlines import OutlineName
from kitgen.document.shapes import Align, Picture, Shape
from kitgen.document.units import Rect, Size
from kitgen.problems import Source

if TYPE_CHECKING:
    from kitgen.document.components import Component


class Decoration(Enum):
    """Stands in place of a description, to say that a listener misses nothing."""

    DECORATION = "decoration"


DECORATION = Decoration.DECORATION


@dataclass(frozen=True)
class Node:
    source: Source | None = field(default=None, kw_only=True, compare=False)


@dataclass(frozen=True)
class Drawing(Node):
    """A picture or an image, as a block or within a line of text."""

    picture: Picture
    description: str | Decoration
    ems: float | None = None  # an icon's height, which follows the text round it
    follows_ink: bool = False  # it takes the colour of that text

    def __post_init__(self) -> None:
        if isinstance(self.description, str) and not self.description.strip():
            raise ValueError("a drawing needs a description, or the mark of decoration")


@dataclass(frozen=True)
class Span(Node):
    role: Literal["strong", "emphasis", "code", "strike", "subscript", "superscript", "language"]
    inlines: Inlines
    language: str = ""  # the tag of a passage whose role is "language"


@dataclass(frozen=True)
class Link(Node):
    """`target` is an address, or `#` and the anchor of a section, footnote or `Target`."""

    target: str
    inlines: Inlines
    to_footnote: bool = False
    to_page: bool = False  # in print, the number of the target's page stands for the inlines


@dataclass(frozen=True)
class Target(Node):
    """A place in the text that links may lead to. Anchors are unique within a part."""

    anchor: str


@dataclass(frozen=True)
class LineBreak(Node):
    pass


@dataclass(frozen=True)
class Blank(Node):
    """Fields within a line, whose labels are not printed: one to write in, or a row to tick."""

    fields: tuple[Field, ...]
    width: float | None = None


Inline = str | Span | Link | Target | LineBreak | Drawing | Blank
Inlines = tuple[Inline, ...]


@dataclass(frozen=True)
class Paragraph(Node):
    inlines: Inlines
    role: Literal["body", "lead", "small", "remark"] = "body"


@dataclass(frozen=True)
class Heading(Node):
    """Names the section or panel that it opens."""

    inlines: Inlines


@dataclass(frozen=True)
class Section(Node):
    heading: Heading
    blocks: Blocks
    anchor: str = ""
    written_level: int = field(default=0, compare=False)  # how many #s, which writers ignore


@dataclass(frozen=True)
class List(Node):
    """Numbered from `start`, or bulleted if there is none."""

    items: tuple[Blocks, ...]
    start: int | None = None
    numerals: str = "1"  # one of NUMERALS
    markers: tuple[str, ...] = ()  # the author's own, such as "2.1" or "b)", where those differ

    def number(self, index: int) -> str:
        return numeral((1 if self.start is None else self.start) + index, self.numerals)

    def marker(self, index: int) -> str:
        return self.markers[index] if self.markers else f"{self.number(index)}."


@dataclass(frozen=True)
class Cell:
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


@dataclass(frozen=True)
class Table(Node):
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


@dataclass(frozen=True)
class Field(Node):
    """A blank to write or type in. `spoken` is the label with whatever tells it from its like."""

    name: str
    label: str
    spoken: str
    lines: int = 1
    style: Literal["line", "box", "checkbox"] = "line"

    def __post_init__(self) -> None:
        if not self.label.strip():
            raise ValueError("a field needs a label")


@dataclass(frozen=True)
class Note(Node):
    """Text set apart under a label: a ruling, an example. With no label, it is a quotation."""

    label: str
    blocks: Blocks


@dataclass(frozen=True)
class Preformatted(Node):
    """Text whose lines and spaces matter, such as code."""

    text: str


@dataclass(frozen=True)
class Divider(Node):
    """A change of subject, shown as a rule."""


@dataclass(frozen=True)
class Footnote(Node):
    """It stands after the text that links to it."""

    label: str
    anchor: str
    blocks: Blocks


@dataclass(frozen=True)
class Columns(Node):
    """Blocks side by side, read one column after another. A lone column flows into two."""

    columns: tuple[Blocks, ...]


@dataclass(frozen=True)
class Cover(Node):
    """Opens the section of a book's title. In print, the two have a page to themselves."""

    art: Drawing
    credits: Blocks

    @property
    def blocks(self) -> Blocks:
        return self.art, *self.credits


@dataclass(frozen=True)
class Contents(Node):
    """Links to the chapters of the part that it stands in and, in print, to their sections."""

    depth: int = 1


@dataclass(frozen=True)
class PageBreak(Node):
    pass


ZoneRole = Literal["text", "stat", "emblem"]


@dataclass(frozen=True)
class Zone(Node):
    """A rectangle of a panel. Its text starts at `size` and shrinks to fit, down to a limit."""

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
    hint: str = field(default="Shorten the text, or give it more room.", compare=False)
    font: str = ""  # a name in the theme's fonts
    label: str = ""  # says what a printed value is, where the card says so by its place or shape
    spoken: str | None = None  # is heard in place of the blocks
    rotation: float = 0  # degrees clockwise, about its centre
    min_size: float | None = None  # its own limit, if large print's is not higher
    ground: str | None = None  # the flat colour under it, if that is not the panel's
    plate: Shape | None = None  # just behind its text, and so over all that earlier zones print
    overlay: tuple[Shape, ...] = ()  # over its pictures and all before them, and under all text
    # Where zones reflow, stats share a line, and the text flows round an emblem.
    role: ZoneRole = field(default="text", compare=False)
    designed_at: Source | None = field(default=None, compare=False)  # if a person placed it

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


@dataclass(frozen=True)
class Panel(Node):
    """A card, counter or board. It is a section if its first zone opens with a `Heading`."""

    size: Size
    zones: tuple[Zone, ...]
    decoration: tuple[Shape, ...] = ()
    tab: str = ""  # named at the foot of a sheet that the panel has to itself
    ground: str | None = None  # a colour behind it all, which runs into the bleed
    fill: str | None = field(default=None, compare=False)  # its decoration's, under all its zones
    copies: int = 1  # all are printed, and the panel is heard once, with this number
    back: Panel | None = None
    back_is_heard: bool = field(default=True, compare=False)  # not if an earlier panel has it
    outline: OutlineName = "box"
    name: str = field(default="", compare=False)  # its designer's, if it is not its heading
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


@dataclass(frozen=True)
class Tiles(Node):
    """Panels of one size, set in rows among the text and heard as a list."""

    panels: tuple[Panel, ...]
    gutter: float = 0
    align: Align = "left"
    choice: str = ""  # if one of them can be marked, the name of that choice, as of a `Field`


@dataclass(frozen=True)
class Printing:
    """How cards go on paper. `offset` moves the backs right and down, to suit a printer.

    Backs that are `apart` have sheets of their own, to be cut out and glued on.
    """

    layout: Literal["sheets", "single"] = "sheets"
    backs: Literal["none", "long-edge", "short-edge", "fold", "apart"] = "long-edge"
    bleed: float = 0
    gutter: float = 0
    marks: bool = True
    offset: tuple[float, float] = (0, 0)
    margin: float | None = None  # round the sheet's cards, in place of the usual one and the footer
    safe_margin: float = 0  # inside the cut, where a print shop wants no text


@dataclass(frozen=True)
class Sheets(Node):
    """Panels of one size, on sheets of their own: one to a sheet, if there is no `printing`."""

    panels: tuple[Panel, ...]
    printing: Printing | None = Printing()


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
    | Contents
    | PageBreak
    | Panel
    | Tiles
)
Blocks = tuple[Block, ...]
PartKind = Literal["book", "handout", "sheets"]


@dataclass(frozen=True)
class Binding:
    """How running text goes on paper. A `booklet` is a second file, to fold and staple."""

    columns: int = 1
    facing: bool = False
    booklet: bool = False


@dataclass(frozen=True, eq=False)
class Part:
    """Pages that belong together, such as a rulebook or one table's boards.

    Its pages carry `title` and `imprint` at the foot. Running text brings its own top heading;
    on sheets, the title is that heading. Parts compare by identity, so that a writer can lay out
    once a part that many documents share.
    """

    title: str
    imprint: str
    body: Blocks | tuple[Sheets, ...]
    kind: PartKind
    name: str = ""
    type_size: float = 12
    source: Source | None = None
    paper: Paper | None = None  # if it is not the kit's
    binding: Binding = Binding()
    components: tuple[Component, ...] = ()

    @property
    def cards(self) -> list[Panel]:
        return [card.panel for each in self.components for card in getattr(each, "cards", ())]

    def alone(self, language: str) -> Document:
        return Document(self.title, language, (Bundle((self,)),))


@dataclass(frozen=True)
class Origin:
    """Whose pages these are. What is typed in them is kept under all three."""

    game: str
    setup: str
    table: int


@dataclass(frozen=True)
class Bundle:
    """Parts that are handed out together. A title gathers them under one bookmark."""

    parts: tuple[Part, ...]
    title: str = ""
    origin: Origin | None = None


@dataclass(frozen=True)
class Listed:
    """A document of a kit, and the names of its files."""

    title: str
    files: tuple[str, ...]
    is_own: bool = False  # it is the document that lists it


@dataclass(frozen=True)
class Document:
    """One file of a kit."""

    title: str
    language: str
    bundles: tuple[Bundle, ...]
    is_collated: bool = False  # it gathers what other documents hold, for one print job
    beside: tuple[Listed, ...] = ()  # every document of its kit, which a web page links to

    @property
    def parts(self) -> list[Part]:
        return [part for bundle in self.bundles for part in bundle.parts]

    @property
    def components(self) -> list[Component]:
        return [each for part in self.parts for each in part.components]

    @property
    def cards(self) -> list[Panel]:
        return [card for part in self.parts for card in part.cards]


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


def chapters(blocks: Iterable[object]) -> tuple[Section, ...]:
    """The sections that a table of contents lists: those under the title, but for its own."""
    sections = [block for block in blocks if isinstance(block, Section)]
    if len(sections) == 1 or (sections and _holds_contents(sections[0])):
        sections[:1] = [block for block in sections[0].blocks if isinstance(block, Section)]
    return tuple(filter(is_listed, sections))


def _holds_contents(section: Section) -> bool:
    inner = (block for block in section.blocks if isinstance(block, Section))
    return any(isinstance(b, Contents) for each in (section, *inner) for b in each.blocks)


def is_listed(section: Section) -> bool:
    """Not the contents themselves, nor a title that holds nothing else."""
    held = [block for block in section.blocks if not isinstance(block, Cover)]
    return not any(isinstance(block, Contents) for block in held) and (
        not held or any(not isinstance(block, Section) or is_listed(block) for block in held)
    )


def plain_text(inlines: Inlines) -> str:
    """The words of some inlines, as a listener hears them."""
    if len(inlines) == 1 and isinstance(inlines[0], str):
        return inlines[0].strip()
    return "".join(_words(inlines)).strip()


def _words(inlines: Inlines) -> Iterator[str]:
    for inline in inlines:
        match inline:
            case str():
                yield inline
            case Span() | Link():
                yield from _words(inline.inlines)
            case LineBreak():
                yield " "
            case Drawing(description=str(description)):
                yield description
