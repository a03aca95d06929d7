"""What is on a page, in points from its top left corner as it is shown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

SOFT_HYPHEN, ICON, UNREADABLE = "\xad", "\ufffc", "\ufffd"
TINY = 4.5  # points. Smaller print is on a pictured card, and is not meant to be read.
_MIN_TAGGED = 0.9  # of the letters
SCANNED = "scan"  # the face of words that were read from a picture


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def across(self, other: "Box") -> float:
        """How far they overlap from side to side. A gap is negative."""
        return min(self.right, other.right) - max(self.left, other.left)

    def down(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def within(self, other: "Box") -> "Box | None":
        if min(self.across(other), self.down(other)) < 0:
            return None
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def share_in(self, other: "Box") -> float:
        return max(self.across(other), 0) * max(self.down(other), 0) / max(self.area, 1e-6)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Style(NamedTuple):
    face: str  # its family
    size: float
    is_bold: bool = False
    is_italic: bool = False
    colour: tuple[int, ...] = (0, 0, 0)
    is_raised: bool = False


class Run(NamedTuple):
    """An icon is a run of its own, whose `address` is that of its image."""

    text: str
    style: Style
    address: str = ""


class Tagged(NamedTuple):
    """What the file's own tags say of some content."""

    order: int
    heading: int = 0
    description: str = ""


@dataclass(eq=False, slots=True)
class Line:
    """Words on one baseline with no wide gap among them, so a table's row is several."""

    box: Box
    runs: list[Run]
    first_word: float = 0  # its width
    marker: str = ""  # a list's bullet or number, which is not among the runs
    tagged: Tagged | None = None
    is_turned: bool = False
    is_faint: bool = False  # or slanted, as a watermark is
    dash: str = ""  # its bullet, if that may as well be a dash or a minus

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def typed_marker(self) -> str:
        return self.dash or self.marker

    @property
    def style(self) -> Style:
        return commonest_style(self.runs)


def commonest_style(runs: list[Run]) -> Style:
    if len(runs) == 1:
        return runs[0].style
    letters = Counter[Style]()
    for run in runs:
        letters[run.style] += len(run.text.strip())
    return max(letters, key=letters.__getitem__)


@dataclass(eq=False)
class Figure:
    """Ink that no text explains."""

    box: Box
    address: str
    description: str = ""
    labels: list[list[Line]] = field(default_factory=list)


@dataclass(eq=False)
class Table:
    """Each cell has its lines, and how many columns it spans."""

    box: Box
    rows: list[list[tuple[list[Line], int]]]

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for lines, _ in row for line in lines]


@dataclass(eq=False)
class Page:
    index: int
    box: Box
    lines: list[Line]  # in the order of their drawing
    label: str = ""
    figures: list[Figure] = field(default_factory=list)
    loose_icons: list[Line] = field(default_factory=list)  # which stand in no line
    is_scanned: bool = False
    hides_words: bool = False


class Omission(Enum):
    """Why words are left out."""

    FURNITURE = "in running heads and page numbers"
    WATERMARK = "in watermarks"
    UNSEEN = "that are covered or cannot be seen"
    DOUBLED = "that are printed twice, as a shadow is"
    ILLEGIBLE = "that could not be made out in a scan"
    CONTENTS = "in the old contents"


def words_in(lines: Iterable[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


def has_sound_tags(lines: Sequence[Line]) -> bool:
    tagged = sum(len(line.text) for line in lines if line.tagged)
    has_heading = any(line.tagged and line.tagged.heading for line in lines)
    return has_heading and tagged > _MIN_TAGGED * sum(len(line.text) for line in lines)
