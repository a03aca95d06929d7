"""Small drawings among the words. Those that look alike get one image, to be named once."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageChops, ImageOps, ImageStat

from kitgen.sources.pdf.contents import Glyph, Shape
from kitgen.sources.pdf.lines import BULLET
from kitgen.sources.pdf.page import ICON, UNREADABLE, Box, Line, around

_LEAST, _MOST, _MAX_SHAPES = 1.5, 30, 1_500  # points, and shapes on a page
_MAX_BULLET, _MAX_ICON, _REACH = 0.55, 2.4, 2.0  # in ems
_MIN_HOLE, _MAX_HOLE = 0.8, 3.5  # in ems
_MIN_PROSE, _MIN_INK = 15, 28  # letters, and the spread of shades
_THUMBNAIL, _MAX_DIFFERENCE, _MAX_TINT, _MAX_KINDS = (12, 12), 24, 9, 300


def is_an_icon(glyph: Glyph) -> bool:
    """A letter that stands for a picture, or that the file does not say how to read."""
    is_unreadable = (
        unicodedata.category(glyph.text[0]) in ("Co", "Cc", "Cn") or glyph.text == UNREADABLE
    )
    return is_unreadable or (glyph.setting.is_of_icons and glyph.text.isascii())


def small_drawings(shapes: Sequence[Shape]) -> list[Box]:
    """Shapes that touch are one drawing."""
    boxes = [s.box for s in shapes if max(s.box.width, s.box.height) < _MOST]
    groups: list[Box] = []
    for box in sorted(boxes if len(boxes) < _MAX_SHAPES else (), key=lambda each: each.top):
        touched = [g for g in groups[-40:] if g.across(box) > -0.3 and g.down(box) > -0.3]
        for each in touched:
            groups.remove(each)
        groups.append(around([box, *touched]))
    return [
        g for g in groups if min(g.width, g.height) >= _LEAST and max(g.width, g.height) < _MOST
    ]


def placed(drawings: Iterable[Box], stretches: Sequence[list[Glyph]]) -> Iterator[Box]:
    """Puts each into the line that it stands in, and gives the others."""
    level = sorted((s for s in stretches if not s[0].setting.angle), key=lambda s: s[0].baseline)
    baselines = [each[0].baseline for each in level]
    for box in sorted(drawings):
        middle = (box.top + box.bottom) / 2
        near = level[bisect_left(baselines, middle - 4) : bisect_left(baselines, middle + _MOST)]
        own = [each for each in near if _stands_in(box, each)]
        if any(
            box.across(g.box) > 0.5 * min(box.width, g.box.width) and g.text != ICON
            for each in own
            for g in each
        ):
            continue  # a ground for a letter
        if not own:
            yield box
            continue
        stretch = max(own, key=lambda each: box.across(_span(each)))
        at = sum(glyph.box.left < box.left for glyph in stretch)
        beside = stretch[min(at, len(stretch) - 1)]
        is_a_bullet = (
            not at and max(box.width, box.height) < _MAX_BULLET * beside.setting.style.size
        )
        if is_a_bullet or max(box.width, box.height) >= _MAX_BULLET * beside.setting.style.size:
            stretch.insert(
                at, beside._replace(text=BULLET if is_a_bullet else ICON, box=box, gap=0)
            )
        if is_a_bullet:
            stretch[1] = stretch[1]._replace(gap=2)


def fill_gaps(stretches: Sequence[list[Glyph]], ink: Callable[[Box], Image.Image]) -> None:
    """A hole in a sentence that has ink in it is an icon, however that was drawn."""
    for stretch, following in pairwise([*stretches, []]):
        for at, (a, b) in reversed(list(enumerate(pairwise([*stretch, *following[:1]]), 1))):
            size, width = a.setting.style.size, b.box.left - a.box.right
            is_a_hole = _MIN_HOLE < width / size < _MAX_HOLE and abs(a.baseline - b.baseline) < 1
            is_open = a.text in "([" or b.text in ")],." or (b.text.islower() and at > _MIN_PROSE)
            if is_a_hole and is_open and ICON not in (a.text, b.text) and not a.setting.angle:
                box = Box(a.box.right + 1, a.baseline - size, b.box.left - 1, a.baseline + size / 4)
                if max(ImageStat.Stat(ink(box)).stddev) > _MIN_INK:
                    stretch.insert(at, a._replace(text=ICON, box=box, gap=0))


def _span(stretch: list[Glyph]) -> Box:
    return around([stretch[0].box, stretch[-1].box])


def _stands_in(box: Box, stretch: list[Glyph]) -> bool:
    size, baseline = stretch[0].setting.style.size, stretch[0].baseline
    is_level = -0.15 * size < baseline - (box.top + box.bottom) / 2 < 0.8 * size
    return (
        is_level and box.height < _MAX_ICON * size and box.across(_span(stretch)) > -_REACH * size
    )


def make_bullets(lines: Sequence[Line]) -> None:
    """Of the icons that only ever open a line, and open several lines in a row."""
    uses = Counter(run.address for line in lines for run in line.runs if run.text == ICON)
    opened = [x for x in lines if x.runs[0].text == ICON and x.runs[1:] and not x.marker]
    kinds = [line.runs[0].address for line in opened]
    opens, repeats = Counter(kinds), Counter(a for a, b in pairwise(kinds) if a == b)
    for line, kind in zip(opened, kinds, strict=True):
        if opens[kind] == uses[kind] and repeats[kind] >= max(2, opens[kind] / 2):
            line.marker, line.runs = BULLET, line.runs[1 + line.runs[1].text.isspace() :]


def _difference(one: Image.Image, other: Image.Image) -> list[float]:
    return ImageStat.Stat(ImageChops.difference(one, other)).rms


def _is_blank(image: Image.Image) -> bool:
    shades = ImageStat.Stat(image)
    return max(shades.stddev) < 2 and min(shades.mean) > 240


class IconSet:
    def __init__(self, keep: Callable[[Image.Image], str]) -> None:
        self._keep, self._kinds = keep, list[tuple[Image.Image, float, Image.Image, str]]()
        self._by_letter: dict[tuple[str, str], str] = {}

    def of_letter(self, glyph: Glyph, draw: Callable[[], Image.Image]) -> str:
        if (key := (glyph.setting.font, glyph.text)) not in self._by_letter:
            self._by_letter[key] = "" if _is_blank(image := draw()) else self._keep(image)
        return self._by_letter[key]

    def of_drawing(self, draw: Callable[[], Image.Image]) -> str:
        """Nothing, if it is blank."""
        if _is_blank(image := draw()):
            return ""
        small = ImageOps.autocontrast(image.convert("L").resize(_THUMBNAIL, Image.Resampling.BOX))
        shape, colour = image.width / image.height, image.resize((4, 4)).convert("YCbCr")
        for other, its_shape, its_colour, address in self._kinds:
            if (
                abs(shape / its_shape - 1) < 0.2
                and _difference(small, other)[0] < _MAX_DIFFERENCE
                and max(_difference(colour, its_colour)[1:]) < _MAX_TINT
            ):
                return address
        address = self._keep(image)
        self._kinds = [(small, shape, colour, address), *self._kinds[:_MAX_KINDS]]
        return address
