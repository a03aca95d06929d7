"""The top of the tree: parts, the documents that gather them, and how they go on paper."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from kitgen.document.blocks import Blocks, Cover, Panel, Section, TableOfContents
from kitgen.document.components import Component
from kitgen.document.cut_outs import CutOuts
from kitgen.document.medium import Medium, Paper
from kitgen.document.node import Node
from kitgen.problems import Source

PartKind = Literal["book", "handout", "sheets"]
SheetFold = Literal["zine", "trifold"]  # of one sheet
Fold = Literal["booklet", SheetFold]
INDEX = "-index"  # the anchor of a book's index


class Printing(Struct, frozen=True):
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


class Sheets(Node, frozen=True):
    """Panels of one size, on sheets of their own: one to a sheet, if there is no `printing`."""

    panels: tuple[Panel, ...]
    printing: Printing | None = Printing()

    @property
    def folds(self) -> bool:
        has_backs = any(panel.back for panel in self.panels)
        return has_backs and self.printing is not None and self.printing.backs == "fold"


class Binding(Struct, frozen=True):
    """How running text goes on paper. A `fold` adds a second file, with the pages imposed."""

    columns: int = 1
    facing: bool = False
    fold: Fold | None = None
    may_shrink: bool = True  # its type, so that it fits one folded sheet


class Part(Struct, frozen=True, eq=False):
    """Pages that belong together, such as a rulebook or one table's boards.

    Its pages carry `title` and `imprint` as a footer. Running text brings its own top heading;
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
    cut_outs: CutOuts | None = None

    def is_cut_on(self, medium: Medium) -> bool:
        """Large print gives each cut-out a whole sheet, or more."""
        return self.cut_outs is not None and not medium.large_print

    @property
    def cards(self) -> list[Panel]:
        return [card.panel for each in self.components for card in getattr(each, "cards", ())]

    def alone(self, language: str) -> "Document":
        return Document(self.title, language, (Bundle((self,)),))


class Origin(Struct, frozen=True):
    """Whose pages these are. What is typed in them is kept under all three."""

    game: str
    setup: str
    table: int


class Bundle(Struct, frozen=True):
    """Parts that are handed out together. A title gathers them under one bookmark."""

    parts: tuple[Part, ...]
    title: str = ""
    origin: Origin | None = None


class Listed(Struct, frozen=True):
    """A document of a kit, and the names of its files."""

    title: str
    files: tuple[str, ...]
    is_own: bool = False  # it is the document that lists it


class Document(Struct, frozen=True):
    """One file of a kit."""

    title: str
    language: str
    bundles: tuple[Bundle, ...]
    is_collated: bool = False  # it gathers what other documents hold, for one print job
    beside: tuple[Listed, ...] = ()  # every document of its kit, which a web page links to
    has_secret: bool = False  # so what is one seat's is not to be shown to the others

    @property
    def parts(self) -> list[Part]:
        return [part for bundle in self.bundles for part in bundle.parts]

    @property
    def components(self) -> list[Component]:
        return [each for part in self.parts for each in part.components]

    @property
    def cards(self) -> list[Panel]:
        return [card for part in self.parts for card in part.cards]


def chapters(blocks: Iterable[object]) -> tuple[Section, ...]:
    """The sections that a table of contents lists: those under the title, but for its own."""
    sections = [block for block in blocks if isinstance(block, Section)]
    if len(sections) == 1 or (sections and _holds_contents(sections[0])):
        sections[:1] = [block for block in sections[0].blocks if isinstance(block, Section)]
    return tuple(filter(is_listed, sections))


def _holds_contents(section: Section) -> bool:
    inner = (block for block in section.blocks if isinstance(block, Section))
    return any(isinstance(b, TableOfContents) for each in (section, *inner) for b in each.blocks)


def is_listed(section: Section) -> bool:
    """Not the contents themselves, nor a title that holds nothing else."""
    held = [block for block in section.blocks if not isinstance(block, Cover)]
    return not any(isinstance(block, TableOfContents) for block in held) and (
        not held or any(not isinstance(block, Section) or is_listed(block) for block in held)
    )
