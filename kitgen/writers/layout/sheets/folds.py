"""Pages on sheets, in the order that makes a booklet, a zine or a trifold once they are folded."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kitgen.document.geometry.shapes import Pen, Shape, circle, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import UNPRINTABLE, Medium, Paper
from kitgen.document.parts import Fold, Part, SheetFold
from kitgen.writers.layout.marks import Ink, Mark, Page, Placed

# Each side's rows of pages, as a left-to-right reader has them.
_ZINE = (5, 4, 3, 2), (6, 7, 8, 1)
_OUTSIDE, _INSIDE = (5, 6, 1), (2, 3, 4)
PAGES: dict[SheetFold, int] = {"zine": 8, "trifold": 6}

_TUCK = 2 * MM  # by which a trifold's inner flap is narrower, so that it lies flat
_TICK = 4 * MM
_CREASE, _CUT = Pen("rule", width=0.4, dash=(3, 3)), Pen(width=0.9)


class _Place(NamedTuple):
    number: int
    rect: Rect
    is_upside_down: bool = False


class _Side(NamedTuple):
    size: Size
    places: Sequence[_Place]
    guides: tuple[Shape, ...] = ()
    is_back: bool = False


def fold_of(part: Part, medium: Medium) -> Fold | None:
    """The pages of one folded sheet are too small for large print."""
    fold = part.binding.fold
    return None if medium.large_print and fold in PAGES else fold


def page_of(fold: SheetFold, paper: Paper) -> Paper:
    width, height = paper.in_landscape().size
    size = Size(width / 4, height / 2) if fold == "zine" else Size(width / 3, height)
    return Paper(f"folded {paper.name}", size)


def folded_sides(fold: Fold, pages: Sequence[Page], *, right_to_left: bool) -> Iterator[Page]:
    """Places past the last page are left blank."""
    size, step = pages[0].size, -1 if right_to_left else 1
    match fold:
        case "booklet":
            sides = _booklet(size, len(pages), step)
        case "zine":
            sides = _zine(size, step)
        case "trifold":
            sides = _trifold(size, step)
    for side in sides:
        filled = (place for place in side.places if place.number <= len(pages))
        marks: list[Mark] = [_placed(pages[place.number - 1], place) for place in filled]
        marks += [Ink(side.guides)] if side.guides else []
        yield Page(side.size, marks, flip="short-edge" if side.is_back else "")


def _placed(page: Page, place: _Place) -> Placed:
    (width, height), rect = page.size, place.rect
    marks = page.marks
    if place.is_upside_down:
        marks = [Placed(width, height, marks, rotation=180)]
    return Placed(rect.x + (rect.width - width) / 2, rect.y, marks, page_number=place.number)


def _row(numbers: Iterable[int], edges: Iterable[float], top: float, height: float) -> list[_Place]:
    return [
        _Place(number, Rect(left, top, right - left, height))
        for number, (left, right) in zip(numbers, pairwise(edges), strict=True)
    ]


def _booklet(page: Size, length: int, step: int) -> Iterator[_Side]:
    width, height = page
    count = length + -length % 4
    for side in range(count // 2):
        is_back = bool(side % 2)
        numbers = (count - side, side + 1)[:: -step if is_back else step]
        places = _row(numbers, (0, width, 2 * width), 0, height)
        yield _Side(Size(2 * width, height), places, is_back=is_back)


def _zine(page: Size, step: int) -> Iterator[_Side]:
    """The rows stand head to head, and the cut parts them between the outer pages."""
    width, height = page
    edges, sheet = [n * width for n in range(5)], Size(4 * width, 2 * height)
    top = [p._replace(is_upside_down=True) for p in _row(_ZINE[0][::step], edges, 0, height)]
    bottom = _row(_ZINE[1][::step], edges, height, height)
    ends = (UNPRINTABLE, edges[1]), (edges[3], sheet.width - UNPRINTABLE)
    guides = (
        *(line((x, UNPRINTABLE), (x, sheet.height - UNPRINTABLE), pen=_CREASE) for x in edges[1:4]),
        *(line((start, height), (end, height), pen=_CREASE) for start, end in ends),
        line((edges[1], height), (edges[3], height), pen=_CUT),
        *_scissors(edges[2] + 6 * MM, height),
    )
    yield _Side(sheet, sorted([*top, *bottom]), guides)


def _scissors(x: float, y: float) -> Iterator[Shape]:
    pen = Pen(width=0.6)
    for way in -MM, MM:
        yield line((x + 0.6 * MM, y + way), (x + 5 * MM, y - 1.3 * way), pen=pen)
        yield circle((x, y + 1.3 * way), 0.7 * MM, pen)


def _trifold(page: Size, step: int) -> Iterator[_Side]:
    """A letter fold. It has ticks at the edges, since a line would spoil the cover."""
    width, height = page
    sheet, flap = Size(3 * width, height), width - _TUCK * 2 / 3
    tops = UNPRINTABLE, height - UNPRINTABLE - _TICK
    for numbers in _OUTSIDE, _INSIDE:
        is_back = numbers == _INSIDE
        creases = [flap, 2 * flap + _TUCK]
        if is_back == (step > 0):  # the flap is on the right
            creases = [sheet.width - x for x in reversed(creases)]
        pen = Pen("rule", width=0.4)
        ticks = tuple(line((x, y), (x, y + _TICK), pen=pen) for x in creases for y in tops)
        places = _row(numbers[::step], (0, *creases, sheet.width), 0, height)
        yield _Side(sheet, sorted(places), ticks, is_back)
