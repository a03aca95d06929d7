"""Small pages that share a sheet of paper, which is cut into equal parts."""

from msgspec import Struct

from kitgen.document.geometry.units import Size
from kitgen.document.medium import FOOTER_HEIGHT, MIN_TYPE, Paper

MAX_PER_SHEET = 16
CUT_OUT_FOOTER_HEIGHT = FOOTER_HEIGHT + 1.2 * MIN_TYPE  # it is narrow, so it may take two lines
HOW_TO_FIT = "Lower per_sheet, or choose larger paper with --paper."


class CutOuts(Struct, frozen=True):
    """One that `fills_sheet` is copied into every place, if it has no others to share with."""

    per_sheet: int
    fills_sheet: bool = False

    def part_of(self, paper: Paper) -> Paper:
        """As nearly square as it can be, and the same way up as the paper."""
        count, (short, long) = self.per_sheet, sorted(paper.size)
        divisors = (across for across in range(1, count + 1) if count % across == 0)
        sizes = (Size(*sorted((short / across, long * across / count))) for across in divisors)
        size = max(sizes, key=lambda each: each.width)
        is_landscape = paper.size.width > paper.size.height
        return Paper(f"1/{count} of {paper.name}", size.turned() if is_landscape else size, True)
