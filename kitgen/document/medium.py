"""What a document is written to: the paper, the least type size and the game's theme."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kitgen.document.fonts import Family
from kitgen.document.geometry.units import INCH, MM, Size, parse_size
from kitgen.document.icons import Icons, IconSet
from kitgen.document.inlines import Drawing
from kitgen.document.theme import Theme
from kitgen.document.words.labels import Labels
from kitgen.problems import InvalidValueError, suggest

# Home printers cannot reach the outer 6 mm. The rest allows for the thickness of a line.
UNPRINTABLE = 6.3 * MM
FOOTER_HEIGHT = 4.4 * MM
MIN_TYPE = 9.0
SMALLEST_TYPE = 5.0  # that a zone may ask for


@dataclass(frozen=True)
class Paper:
    """Upright paper is turned to save sheets. Landscape is turned only for what cannot fit."""

    name: str  # which `parse_paper` reads back
    size: Size
    is_cut_out: bool = False  # it is part of a sheet, and nothing may run on from it

    @property
    def is_landscape(self) -> bool:
        return self.size.width > self.size.height

    @property
    def upright(self) -> Size:
        return Size(*sorted(self.size))

    def in_landscape(self) -> "Paper":
        size = self.upright.turned()
        if size == self.size:
            return self
        return Paper(f"{self.name} landscape" if self in PAPERS.values() else str(size), size)


PAPERS = {
    "a4": Paper("A4", Size(210 * MM, 297 * MM)),
    "letter": Paper("Letter", Size(8.5 * INCH, 11 * INCH)),
    "a3": Paper("A3", Size(297 * MM, 420 * MM)),
    "legal": Paper("Legal", Size(8.5 * INCH, 14 * INCH)),
    "a5": Paper("A5", Size(148 * MM, 210 * MM)),
    "half-letter": Paper("Half-letter", Size(5.5 * INCH, 8.5 * INCH)),
}
_USUAL_BED = Size(220 * MM, 220 * MM)
_MIN_SIDE, _MAX_SIDE = 100 * MM, 200 * INCH
_PAPER = re.compile(r"(.*?)(?:[-_ ]+(landscape|portrait))?", re.DOTALL)


def parse_paper(text: str) -> Paper:
    """A paper by name, or by width and height. "landscape" or "portrait" may follow either."""
    match = _PAPER.fullmatch(text.strip().lower())
    assert match  # any text does
    name, way = match.groups()
    if not (name in PAPERS or name[:1].isdigit()):
        hint = f"{suggest(name, PAPERS)} a4-landscape works too, and so does a size: 200x280mm."
        raise InvalidValueError(f'"{text}" is not a paper', hint)
    paper = PAPERS.get(name) or _measured(parse_size(name))
    if way == "portrait" and paper.is_landscape:
        return _measured(paper.upright)
    return paper.in_landscape() if way == "landscape" else paper


def _measured(size: Size) -> Paper:
    if min(size) < _MIN_SIDE - 0.01 or max(size) > _MAX_SIDE:
        raise InvalidValueError(
            f"{size} is no paper to print on", "Keep each side from 100mm to 200in."
        )
    return Paper(str(size), size)


def sheet_room(page: Size) -> Size:
    """The room for panels on a sheet, clear of its edges and its footer."""
    return Size(page.width - 2 * UNPRINTABLE, page.height - 2 * UNPRINTABLE - FOOTER_HEIGHT)


@dataclass(frozen=True)
class Look:
    """What a game brings to any medium."""

    theme: Theme = field(default_factory=Theme)
    labels: Labels = field(default_factory=Labels)
    fonts: tuple[Family, ...] = ()
    icons: Mapping[str, Drawing] = field(default_factory=dict)
    icon_sets: tuple[IconSet, ...] = ()


@dataclass(frozen=True)
class BraillePage:
    """The liblouis table to translate with, and the embosser's cells a line and lines a page."""

    table: str | None = None  # none, for that of each document's language
    cells: int = 40
    lines: int = 25


@dataclass(frozen=True)
class Medium:
    paper: Paper
    theme: Theme = field(default_factory=Theme)
    large_print: float | None = None  # the least type size of a large-print edition
    labels: Labels = field(default_factory=Labels)
    fonts: tuple[Family, ...] = ()  # for what the bundled ones lack
    own_icons: Mapping[str, Drawing] = field(default_factory=dict)
    icon_sets: tuple[IconSet, ...] = ()  # in the order in which a name is sought
    braille: BraillePage = BraillePage()
    dpi: int = 150
    image_dpi: int = 300  # what a PDF's images are reduced to, or 0 to keep every pixel
    bed: Size = _USUAL_BED  # of a 3D printer
    base_url: str = ""  # where a virtual table will find the images
    is_for_a_shop: bool = False  # which wants an image of each card, and none of pages
    is_served: bool = False  # beside a game in play, which keeps the tracks' marks
    draft: bool = False  # zones are outlined, and text that overflows one is only warned of

    def on(self, paper: Paper | None) -> "Medium":
        """For a piece that may have a paper of its own. Large print takes none that is smaller."""
        if paper is None:
            return self
        if self.large_print and not paper.upright.holds(self.paper.upright):
            paper = self.paper.in_landscape() if paper.is_landscape else self.paper
        return replace(self, paper=paper)

    def in_large_print(self, size: float | None) -> "Medium":
        return replace(self, large_print=size)

    @property
    def icons(self) -> Icons:
        return Icons(self.own_icons, self.icon_sets, self.labels.language)

    @property
    def min_type(self) -> float:
        return self.large_print or MIN_TYPE
