"""Finds ink that no text explains, on a picture of the page without its text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from kitgen.sources.pdf.page import TINY, Box, Line, around

_CELL = 4  # pixels of the bare picture
_EDGE, _BUSY, _SAME = 42, 28, 7  # of 255: a step that is an edge, a cell's share of those, a change
_MAX_ON_A_PAGE = 200
_MIN_SIDE, _MIN_AREA, _NEAR = 14, 900, 30  # points
_MAX_TEXT_SHARE, _MIN_PROSE, _MAX_PROSE_LINES = 0.16, 6, 2


@dataclass(frozen=True)
class Look:
    """A page in cells. `busy` are those with edges in them."""

    shades: Image.Image
    busy: Image.Image
    cell: float  # in points

    @classmethod
    def of(cls, bare: Image.Image, scale: float) -> "Look":
        grey = bare.convert("L")
        steps = (
            ImageChops.difference(grey, ImageChops.offset(grey, *way)) for way in ((1, 0), (0, 1))
        )
        edges = ImageChops.lighter(*steps).point(lambda step: 255 * (step > _EDGE))
        ImageDraw.Draw(edges).rectangle((0, 0, edges.width, edges.height), outline=0, width=2)
        return cls(
            grey.reduce(_CELL),
            edges.reduce(_CELL).point(lambda n: 255 * (n > _BUSY)),
            _CELL / scale,
        )


def gathered(boxes: Iterable[Box], lines: Sequence[Line]) -> list[Box]:
    """Pictures that stand together with no prose among them are one."""
    whole: list[Box] = []
    for box in sorted(boxes, key=lambda each: -each.area)[:_MAX_ON_A_PAGE]:
        grown = box
        for other in list(whole):
            both = around([grown, other])
            is_near = min(grown.across(other), grown.down(other)) > -_NEAR
            if is_near and not any(_is_prose(x) and x.box.share_in(both) > 0.3 for x in lines):
                whole.remove(other)
                grown = both
        whole.append(grown)
    return whole


def _is_prose(line: Line) -> bool:
    return len(line.text.split()) >= _MIN_PROSE and line.style.size > TINY


def unexplained(
    look: Look, others: Sequence[Look], lines: Sequence[Line], taken: Sequence[Box]
) -> Iterator[Box]:
    """What is the same on other pages is their ornament, and a frame round prose is no picture."""
    busy = look.busy.copy()
    for other in (each for each in others if each.shades.size == look.shades.size):
        differs = ImageChops.difference(look.shades, other.shades).point(
            lambda n: 255 * (n > _SAME)
        )
        busy = ImageChops.darker(busy, differs.filter(ImageFilter.MaxFilter(3)))
    draw = ImageDraw.Draw(busy)
    for box in taken:
        draw.rectangle(
            [side / look.cell + spare for side, spare in zip(box, (-2, -2, 1, 1), strict=True)], 0
        )
    for box in _regions(busy.filter(ImageFilter.MaxFilter(3)), look.cell):
        if _is_a_picture(box, lines):
            yield box
            continue
        part = Image.new("L", busy.size)
        part.paste(busy.crop(cells := _cells(box, look.cell)), cells)
        solid = part.filter(ImageFilter.MedianFilter(5)).filter(ImageFilter.MaxFilter(3))
        yield from (
            each
            for each in _regions(solid, look.cell)
            if _is_a_picture(each, lines) and min(each.width, each.height) > 3 * _MIN_SIDE
        )


def _cells(box: Box, cell: float) -> tuple[int, int, int, int]:
    return (
        round(box.left / cell),
        round(box.top / cell),
        round(box.right / cell),
        round(box.bottom / cell),
    )


def _is_a_picture(box: Box, lines: Sequence[Line]) -> bool:
    within = [line for line in lines if line.box.share_in(box) > 0.5 and not line.is_faint]
    within = [line for line in within if line.style.size > TINY]
    prose = sum(map(_is_prose, within))
    return (
        prose <= _MAX_PROSE_LINES
        and sum(line.box.area for line in within) < _MAX_TEXT_SHARE * box.area
    )


def _regions(mask: Image.Image, cell: float) -> list[Box]:
    """Its cells have been widened by one each way, so that near ones join."""
    width = mask.width + 1  # with a blank column, so that no row runs into the next
    data = mask.crop((0, 0, width, mask.height)).tobytes()
    left, boxes = set(compress(count(), data)), list[Box]()
    while left:
        region = [left.pop()]
        for n in region:
            region += (found := left.intersection((n - 1, n + 1, n - width, n + width)))
            left -= found
        columns = [n % width for n in region]
        sides = (
            min(columns) + 0.5,
            min(region) // width + 0.5,
            max(columns) + 0.5,
            max(region) // width + 0.5,
        )
        box = Box(*(side * cell for side in sides))
        if min(box.width, box.height) >= _MIN_SIDE + cell and box.area >= _MIN_AREA:
            boxes.append(box)
    boxes.sort(key=lambda box: -box.area)
    return [box for n, box in enumerate(boxes) if all(box.share_in(b) < 0.8 for b in boxes[:n])]
