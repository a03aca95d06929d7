"""The surroundings that a block is set in."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kitgen.document.medium import Medium
from kitgen.document.shapes import Align
from kitgen.document.tree import Blocks, Section
from kitgen.problems import Report
from kitgen.writers.pdf.fonts import Style, Weight
from kitgen.writers.pdf.marks import Strip, Tag


@dataclass(frozen=True, slots=True)
class Frame:
    medium: Medium
    report: Report
    set_blocks: Callable[[Blocks, "Frame"], list[Strip]]
    parent: Tag
    width: float
    size: float
    least_size: float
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
        return Style(self.size, self.weight, self.ink)

    def under(self, parent: Tag, width: float | None = None) -> "Frame":
        return replace(self, parent=parent, width=self.width if width is None else width)

    def offset(self, width: float, align: Align | None = None) -> float:
        """How far in something of this width starts."""
        return (self.width - width) * {"left": 0, "centre": 0.5, "right": 1}[align or self.align]
