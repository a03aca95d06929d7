"""How wide a table's columns should be."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document import tree
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import measure

Placement = Sequence[Sequence[tuple[int, tree.Cell]]]

MIN_WRAPPED_EMS = 9
_MAX_UNBROKEN_WORD = 12  # in ems


class Needs(Struct, frozen=True):
    """Each column's width for its longest word, and for its longest line unbroken."""

    least: list[float]
    most: list[float]

    def scaled(self, factor: float) -> "Needs":
        return Needs([w * factor for w in self.least], [w * factor for w in self.most])

    def widths(self, columns: Sequence[int], room: float) -> list[float]:
        """Every column gets its longest word if it can, and what is left goes by need."""
        least, most = [self.least[n] for n in columns], [self.most[n] for n in columns]
        if sum(most) <= room:
            return [width + (room - sum(most)) / len(most) for width in most]
        if sum(least) >= room:
            return [width * room / sum(least) for width in least]
        # Short columns stay unbroken: wrapping them saves little and reads badly.
        short = room / len(most) * 0.8
        generous = [high if high <= short else low for low, high in zip(least, most, strict=True)]
        if sum(generous) < room:
            least = generous
        share = (room - sum(least)) / (sum(most) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]


def padding(frame: Frame) -> float:
    return frame.size * 0.5


def column_needs(placed: Placement, width: int, frame: Frame) -> Needs:
    sides, bold = 2 * padding(frame), replace(frame, weight="bold")
    least, most = [sides + frame.size / 2] * width, [sides + frame.size / 2] * width
    cells = sorted((item for row in placed for item in row), key=lambda item: item[1].columns)
    for column, cell in cells:
        word, whole = extent(cell.blocks, bold if cell.heads else frame)
        spanned = range(column, column + cell.columns)
        for widths, need in (least, min(word, _MAX_UNBROKEN_WORD * frame.size)), (most, whole):
            lacking = need + sides + 0.1 - sum(widths[n] for n in spanned)
            for n in spanned:
                widths[n] += max(lacking, 0) / cell.columns
    return Needs(least, [max(pair) for pair in zip(least, most, strict=True)])


def extent(blocks: tree.Blocks, frame: Frame) -> tuple[float, float]:
    word = whole = 0.0
    for block in blocks:
        match block:
            case tree.Paragraph():
                sizes = measure(block.inlines, frame.style, frame)
            case tree.Drawing():
                full = measure((block,), frame.style, frame)[1]
                sizes = min(full, 4 * frame.size) if block.picture.imported else full, full
            case tree.List():
                inner = extent(tuple(tree.children(block)), frame)
                sizes = inner[0] + 2 * frame.size, inner[1] + 2 * frame.size
            case _:
                sizes = 8 * frame.size, frame.width
        word, whole = max(word, sizes[0]), max(whole, sizes[1])
    return word, whole
