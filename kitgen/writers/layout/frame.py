"""The surroundings that a block is set in."""

from collections.abc import Callable
from dataclasses import dataclass

from kitgen.document.medium import Medium
from kitgen.document.shapes import Align
from kitgen.document.tree import Blocks, Section
from kitgen.problems import Report
from kitgen.writers.layout.marks import Strip, Tag
from kitgen.writers.layout.text.fonts import Fonts, Style, Weight

_SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}


@dataclass
class Frame:
    """Treated as frozen: one is copied to be changed. It is not, because copies are made often."""

    medium: Medium
    fonts: Fonts
    report: Report
    set_blocks: Callable[[Blocks, "Frame"], list[Strip]]
    parent: Tag
    width: float
    size: float
    min_size: float
    height: float = 600  # of the tallest thing that can stand here
    ink: str = "ink"
    weight: Weight = "regular"
    leading: float = 1.38
    spacing: float = 1  # scales the gaps between blocks
    align: Align = "left"
    accent: str = "accent"
    depth: int = 0
    display_scales: tuple[float, float] = (3, 1.55)  # of the top two levels of heading
    heading_scale: float | None = None  # set inside a panel, whose headings keep to its zones
    in_cell: bool = False
    chapters: tuple[Section, ...] = ()

    @property
    def style(self) -> Style:
        return self.fonts.style(self.size, self.weight, self.ink)

    def font(self, size: float, weight: Weight = "regular", colour: str | None = None) -> Style:
        """A style that is never smaller than the medium allows."""
        return self.fonts.style(max(size, self.medium.min_type), weight, colour or self.ink)

    def under(self, parent: Tag, width: float | None = None) -> "Frame":
        inner = object.__new__(Frame)  # a fifth of the cost of `copy` or `replace`
        inner.__dict__ = self.__dict__.copy()
        inner.parent, inner.width = parent, self.width if width is None else width
        return inner

    def section(self) -> "Frame":
        inner = self.under(self.parent.child("Sect"))
        inner.depth, inner.in_cell = self.depth + 1, False
        return inner

    def offset(self, width: float, align: Align | None = None) -> float:
        """How far in something of this width starts."""
        return (self.width - width) * _SHARE_BEFORE[align or self.align]
