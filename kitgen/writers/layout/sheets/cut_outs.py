"""Puts small pages side by side on sheets, with the lines to cut them apart by."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from kitgen.document.geometry.shapes import Pen, Shape, line
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.medium import UNPRINTABLE
from kitgen.writers.layout.marks import Ink, Mark, Page, Placed

_CUT_LINE = Pen("muted", width=0.4, dash=(4, 3))


def copy_of(page: Page) -> Page:
    """It is printed, and not heard again."""
    return replace(page, marks=[Placed(0, 0, page.marks, repeat=True)])


def shared_sheets(pages: Sequence[Page], paper: Size, *, right_to_left: bool) -> Iterator[Page]:
    """The paper is turned to suit the first page."""
    size = pages[0].size
    sheet = max(paper, paper.turned(), key=lambda each: len(_places(size, each)))
    places = _places(size, sheet)
    cuts = Ink(_cut_lines(places, sheet))
    if right_to_left:
        places.sort(key=lambda place: (place.y, -place.x))
    for start in range(0, len(pages), len(places)):
        marks: list[Mark] = [*map(_placed, pages[start : start + len(places)], places)]
        yield Page(sheet, [*marks, cuts])


def _places(size: Size, sheet: Size) -> list[Rect]:
    across, down = (int((whole + 0.01) // part) for whole, part in zip(sheet, size, strict=True))
    cells = product(range(down), range(across))
    return [Rect(column * size.width, row * size.height, *size) for row, column in cells]


def _placed(page: Page, place: Rect) -> Placed:
    if place.size.holds(page.size):
        return Placed(place.x, place.y, page.marks)
    return Placed(place.x + place.width, place.y, page.marks, rotation=90)


def _cut_lines(places: Sequence[Rect], sheet: Size) -> tuple[Shape, ...]:
    near, right, bottom = UNPRINTABLE, sheet.width - UNPRINTABLE, sheet.height - UNPRINTABLE
    down = (((x, near), (x, bottom)) for x in sorted({place.x for place in places})[1:])
    across = (((near, y), (right, y)) for y in sorted({place.y for place in places})[1:])
    return tuple(line(*ends, pen=_CUT_LINE) for ends in (*down, *across))
