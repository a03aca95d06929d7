"""The surroundings that a block is set in."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.shapes import SHARE_BEFORE, Align
from kitgen.document.medium import Medium
from kitgen.document.tree import Blocks, Panel, Printing, Section, Table
from kitgen.problems import Report
from kitgen.writers.fonts.styles import Fonts, Style, Weight
from kitgen.writers.layout.blocks.needs import Needs
from kitgen.writers.layout.marks import Flow, Mark, Strip, Tag, shifted
from kitgen.writers.layout.style import LayoutStyle


class PartContext(Struct, frozen=True):
    """What stays the same throughout a part."""

    medium: Medium
    fonts: Fonts
    set_blocks: Callable[[Blocks, "Frame"], list[Strip]]
    chapters: tuple[Section, ...]
    is_book: bool = False
    # The pages that the text refers to, by anchor. It adds "" for each that is not yet known.
    page_numbers: dict[str, str] = {}
    openers: dict[str, bool] = {}  # whether each starts a page, by its chapter's anchor
    table_needs: dict[tuple[int, float], tuple[Table, Needs]] = {}  # by identity and type size
    unspoken_backs: dict[tuple[int, Printing], tuple[Panel, list[Mark]]] = {}  # by identity


class Frame(Struct, frozen=True):
    context: PartContext
    report: Report
    layout: LayoutStyle
    parent: Tag
    width: float
    height: float  # of the tallest thing that can stand here
    size: float
    leading: float
    spacing: float = 1  # scales the gaps between blocks
    ink: str = "ink"
    accent: str = "accent"
    ground: str = "paper"
    weight: Weight = "regular"
    family: str = ""
    align: Align = "left"
    depth: int = 0
    in_cell: bool = False
    on_card: bool = False
    is_paged: bool = False  # its strips go straight on to pages, so that they can flow
    flow: Flow | None = None
    overhang: float = 0  # how far into each margin something wide may reach
    table_size: float | None = None  # that neighbouring tables share

    @property
    def is_book_text(self) -> bool:
        """A card that a book shows is set as it is in its deck."""
        return self.context.is_book and not self.on_card

    @property
    def medium(self) -> Medium:
        return self.context.medium

    @property
    def style(self) -> Style:
        return self.context.fonts.style(self.size, self.weight, self.ink, self.family)

    def font(self, size: float, weight: Weight = "regular", colour: str | None = None) -> Style:
        """A style that is never smaller than the medium, or a zone that asks for less, allows."""
        least = min(self.medium.min_type, self.layout.min_size)
        return self.context.fonts.style(max(size, least), weight, colour or self.ink, self.family)

    @property
    def tint(self) -> str | None:
        """A wash behind text, unless the text was coloured for a dark ground."""
        return None if is_dark(self.medium.theme.colours.get(self.ground, self.ground)) else "tint"

    def under(self, parent: Tag, width: float | None = None) -> "Frame":
        return replace(self, parent=parent, width=self.width if width is None else width)

    def section(self) -> "Frame":
        return replace(self, parent=self.parent.child("Sect"), depth=self.depth + 1, in_cell=False)

    def offset(self, width: float, align: Align | None = None) -> float:
        """How far in something of this width starts."""
        return self.left_of((self.width - width) * SHARE_BEFORE[align or self.align], width)

    def left_of(self, start: float, width: float = 0) -> float:
        """For something that is `start` in from the side on which lines start."""
        return self.width - start - width if self.context.fonts.right_to_left else start

    def indent(self, strips: list[Strip], by: float) -> None:
        """Moves strips that were set that much narrower away from that side."""
        if not self.context.fonts.right_to_left:
            shifted(strips, by)

    def in_columns(self, count: int) -> "Frame":
        gutter = self.size * self.layout.column_gap
        width = (self.width + gutter) / count - gutter
        lefts = tuple(self.left_of(n * (width + gutter), width) for n in range(count))
        return replace(self, flow=Flow(width, lefts) if count > 1 else None)

    def widened(self) -> "Frame":
        """Across all the columns, and as far into the margins as is allowed."""
        return replace(self, width=self.width + 2 * self.overhang, flow=None, overhang=0)

    def column(self) -> "Frame":
        if self.flow is None:
            return replace(self, overhang=0) if self.overhang else self
        return replace(self, width=self.flow.width, flow=None, is_paged=False, overhang=0)
