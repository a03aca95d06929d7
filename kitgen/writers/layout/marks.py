"""What layout makes: marks to put on pages, and the tags that they belong to.

Positions are points from the top left of whatever holds the mark. A mark with no slot is an
artifact, which a listener does not hear.

The classes are final, so that loops over many marks can test `type(mark) is Text`. That takes a
quarter of the time of an `isinstance` or a `match` that fails.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, final

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.shapes import Outline, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.tree import Field
from kitgen.problems import Source
from kitgen.writers.fonts.styles import Style


class ListFacts(Struct, frozen=True):
    """`numerals` is one of NUMERALS, or else says that the items have bullets, or nothing."""

    numerals: str


class TableFacts(Struct, frozen=True):
    summary: str


class CellFacts(Struct, frozen=True):
    heads: Literal["column", "row"] | None
    columns: int
    rows: int


Attributes = ListFacts | TableFacts | CellFacts | None


@final
class Tag(Struct, eq=False):
    """A structure element. Its kids are in reading order."""

    role: str
    attributes: Attributes = None
    alt: str = ""
    kids: list[Tag | Slot | Hotspot | Widget] = []
    language: str = ""  # if it is not its parent's

    def child(self, role: str, attributes: Attributes = None, alt: str = "") -> Tag:
        tag = Tag(role, attributes, alt)
        self.kids.append(tag)
        return tag

    def slot(self) -> Slot:
        """A place among the kids for content, wherever and on however many pages it lands."""
        slot = Slot(self.role)
        self.kids.append(slot)
        return slot

    def last_slot(self) -> Slot:
        """The slot that ends the kids, or else a new one."""
        return self.kids[-1] if self.kids and isinstance(self.kids[-1], Slot) else self.slot()


@final
class Slot(Struct, eq=False):
    role: str  # its tag's. Holding the tag would make a cycle, and keep each page in memory.


@final
class Text(Struct):
    """`y` is the baseline. One quarter turn makes it read upwards, and minus one downwards."""

    x: float
    y: float
    text: str
    style: Style
    slot: Slot | None
    turns: int = 0
    unseen: bool = False
    leftwards: bool | None = None  # None for a line by itself, whose order is still to find


@final
class PageNumber(Struct):
    """The page that an anchor lands on, set flush right to `x`."""

    x: float
    y: float
    anchor: str
    style: Style
    slot: Slot | None


@final
class Ink(Struct):
    """Shapes. Those of a figure have a slot, and the size of its box."""

    shapes: Sequence[Shape]
    slot: Slot | None = None
    size: Size | None = None


@final
class Hotspot(Struct, eq=False):
    rect: Rect
    target: str
    description: str
    is_page_number: bool = False  # it is heard as the page that its target lands on


@final
class Widget(Struct, eq=False):
    rect: Rect
    field: Field


@final
class Anchor(Struct):
    """A place to link to. That of a heading has a title, and is a bookmark too."""

    name: str
    title: str = ""
    depth: int = 0
    original_page: str = ""  # what it is called, if a page of the source began here


@final
class Placed(Struct):
    """Marks moved together. A repeat, such as a table's header on its next page, is not heard."""

    x: float
    y: float
    marks: Sequence[Mark]
    repeat: bool = False
    clip: Rect | None = None
    is_footer: bool = False
    clip_path: Outline | None = None  # within `clip`
    rotation: float = 0  # degrees clockwise, about its own origin
    page_number: int = 0  # if it is a whole page, on a sheet with others


Mark = Text | PageNumber | Ink | Hotspot | Widget | Anchor | Placed


class Flow(Struct, frozen=True, eq=False):
    """Columns that text fills one after another. `lefts` are in reading order."""

    width: float
    lefts: tuple[float, ...]


class Strip(Struct):
    """A slice of running text that no page break may cut."""

    height: float
    marks: list[Mark]
    space_before: float = 0
    keep_with_next: bool = False
    starts_page: bool = False
    is_divider: bool = False
    overrun: float = 0  # if a word had to be broken, its width as a multiple of the line
    header: Strip | None = None  # to repeat above this strip if it opens a page
    source: Source | None = None
    flow: Flow | None = None
    is_cover: bool = False  # its marks are placed from the corner of the page


class Page(Struct):
    """The back of a sheet says which edge the printer must `flip` it on."""

    size: Size
    marks: list[Mark]
    tab: str = ""
    trim: Rect | None = None
    upside_down: bool = False
    flip: str = ""
    is_full: bool = False  # it has no room for a footer
    continues: bool = False  # it has more of the card on the page before


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips) + sum(strip.space_before for strip in strips[1:])


def stacked(strips: Sequence[Strip]) -> Strip:
    """Strips one under another, as a single strip."""
    marks: list[Mark] = []
    y = 0.0
    for index, strip in enumerate(strips):
        y += strip.space_before if index else 0
        marks.append(Placed(0, y, strip.marks))
        y += strip.height
    return Strip(y, marks, overrun=max((strip.overrun for strip in strips), default=0))


def shifted(strips: list[Strip], by: float) -> list[Strip]:
    """Moves them to the right, with the headers that they repeat."""
    if by:
        headers = {id(strip.header): strip.header for strip in strips if strip.header}
        for strip in *strips, *headers.values():
            strip.marks = [Placed(by, 0, strip.marks)]
    return strips


def keep_together(strips: Sequence[Strip]) -> None:
    for strip in strips[:-1]:
        strip.keep_with_next = True


def unseen(marks: Iterable[Mark]) -> list[Mark]:
    """The same words for a listener, and nothing for the eye."""
    return [
        replace(mark, marks=unseen(mark.marks))
        if isinstance(mark, Placed)
        else replace(mark, unseen=True)
        if isinstance(mark, Text)
        else mark
        for mark in marks
        if not isinstance(mark, Ink)
    ]


def anchors_in(
    marks: Sequence[Mark], number: int, y: float = 0
) -> Iterator[tuple[Anchor, int, float]]:
    """The anchors among some marks, each with the number of its page, and how far down it is."""
    for mark in marks:
        if type(mark) is Placed and not mark.repeat:
            way = -1 if mark.rotation == 180 else 1
            for anchor, page, down in anchors_in(mark.marks, mark.page_number or number):
                yield anchor, page, y + mark.y + way * down
        elif type(mark) is Anchor:
            yield mark, number, y
