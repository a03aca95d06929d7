"""What a space holds, drawn as a stack: its icon, its token, its words and its box."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from kitgen.document.board import Board, Contents
from kitgen.document.geometry.contrast import MIN_CONTRAST, contrast, is_dark
from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Lettering,
    Pen,
    Picture,
    Point,
    Shape,
    circle,
)
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import MIN_TYPE

LEADING = 1.2
_MIN_ICON, _MIN_BOX, _MAX_TICK_BOX = 4 * MM, 3.5 * MM, 7 * MM
_GAP = 0.6 * MM
_TOKEN_SCALE = 1.5
_USUAL_SIZE = 14
_MAX_NUMBER, _MAX_WORDS = 0.56, 0.27  # of the width that they have


@dataclass(frozen=True)
class TextSetter:
    """`width` measures a bold text at a size of 1. No type is smaller than `least`."""

    width: Callable[[str], float]
    least: float
    colours: Mapping[str, str]

    def ink_on(self, fill: str | None) -> str:
        ink, ground = self.colours["ink"], self.colours.get(fill or "paper", fill or "")
        if contrast(ink, ground) >= MIN_CONTRAST:
            return "ink"
        return "#ffffff" if is_dark(ground) else "#000000"

    def lines(self, text: str, size: float, room: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") * size <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def extent(self, lines: list[str], size: float, at: Point = (0, 0)) -> Rect:
        """Of the plate behind some lines that are centred on a point."""
        width = (max(map(self.width, lines), default=0) + 0.7) * size
        height = len(lines) * size * LEADING
        return Rect(at[0] - width / 2, at[1] - height / 2, width, height)

    def centred(self, lines: list[str], size: float, at: Point, ink: str) -> list[Shape]:
        top = at[1] - (len(lines) - 1) * size * LEADING / 2
        return [
            Lettering(text, (at[0], top + n * size * LEADING), size, ink, bold=True)
            for n, text in enumerate(lines)
        ]

    def plated(self, lines: list[str], size: float, at: Point) -> list[Shape]:
        """Words on a plate of their own, so that they can be read over any art."""
        plate = Box(self.extent(lines, size, at), Pen(None, "paper"), size * LEADING / 2)
        return [plate, *self.centred(lines, size, at, "ink")]


@dataclass
class DrawnSpace:
    shapes: list[Shape] = field(default_factory=list)
    box: Rect | None = None
    is_crowded: bool = False  # so something was left out
    size: float = 0  # of its words


def is_like_a_number(text: str) -> bool:
    """A board has one size for these and one for words, or "FREE" would shrink a bingo card."""
    return len(text) < 3 or not any(map(str.isalpha, text))


def filling_size(text: str, width: float) -> float:
    """The largest that a value is set in, if it has a space of this width to itself."""
    return max(width * (_MAX_NUMBER if is_like_a_number(text) else _MAX_WORDS), _USUAL_SIZE)


def even_sizes(
    board: Board, spaces: Sequence[tuple[Contents, Rect]], setter: TextSetter
) -> dict[Contents, float]:
    """The size to stack each in: the largest at which it fits, and so do all that are like it."""

    def kind(contents: Contents) -> tuple[bool, bool]:
        return contents.is_only_words, is_like_a_number(contents.text)

    areas, sizes = dict(spaces), dict[tuple[bool, bool], float]()
    for contents, area in areas.items():
        most = sizes.get(kind(contents), board.type_size)
        if not most and contents.is_only_words:
            most = filling_size(contents.text, area.width * 0.8)
        if (contents.text or contents.token) and (drawn := stack(contents, area, setter, most)):
            sizes[kind(contents)] = drawn.size
    return {contents: sizes.get(kind(contents), 0) for contents in areas}


def stack(
    contents: Contents, area: Rect, setter: TextSetter, most: float | None = None
) -> DrawnSpace | None:
    """None if they do not fit, even in the least type. `most` is in place of the usual size."""
    is_lone_count = len(contents.text) < 3 and not (contents.icon or contents.token or contents.box)
    usual = _USUAL_SIZE if is_lone_count else min(area.width / 7, _USUAL_SIZE)
    size = max(most or usual, setter.least)
    while size > setter.least:
        if drawn := _stack(contents, area, setter, size, size * _TOKEN_SCALE):
            return drawn
        size = max(size - 1, setter.least)
    # In large print, a token keeps as much as it can of the size that it had.
    token_size = usual * _TOKEN_SCALE if setter.least > MIN_TYPE else size
    while token_size > size:
        if drawn := _stack(contents, area, setter, size, token_size):
            return drawn
        token_size -= 0.5
    return _stack(contents, area, setter, size, size)


def stack_what_fits(
    contents: Contents, area: Rect, setter: TextSetter, most: float | None = None
) -> DrawnSpace:
    """The words are the first to give way, then the token, and then the icon."""
    wordless = replace(contents, text="")
    for less in contents, wordless, replace(wordless, token=""), Contents(box=contents.box):
        if drawn := stack(less, area, setter, most):
            drawn.is_crowded = less is not contents
            return drawn
    return DrawnSpace(is_crowded=True)


def covering(picture: Picture, area: Rect) -> Group:
    """The picture, just large enough to cover the area, and centred on it."""
    scale = max(area.width / picture.size.width, area.height / picture.size.height)
    x = area.x + (area.width - picture.size.width * scale) / 2
    y = area.y + (area.height - picture.size.height * scale) / 2
    return Group(picture.shapes, (x, y), scale)


def _stack(
    contents: Contents, area: Rect, setter: TextSetter, size: float, token_size: float
) -> DrawnSpace | None:
    lines = setter.lines(contents.text, size, area.width)
    token = max(setter.width(contents.token) + 0.5, 1.75) * token_size if contents.token else 0
    words = len(lines) * size * LEADING
    flexible = (contents.icon is not None) + (contents.box is not None)
    gaps = _GAP * (bool(token) + bool(lines) + flexible - 1)
    spare = area.height - token - words - gaps
    share = min(spare / max(flexible, 1), area.width)
    is_tick = contents.box is not None and contents.box.style == "checkbox"
    box = min(share, _MAX_TICK_BOX if is_tick else area.height * 0.8) if contents.box else 0
    icon = min(spare - box, area.width * 0.8) if contents.icon else 0
    widest = max([token, *(setter.width(text) * size for text in lines)])
    if spare < 0 or widest > area.width:
        return None
    if (contents.icon and icon < _MIN_ICON) or (contents.box and box < _MIN_BOX):
        return None
    drawn, x = DrawnSpace(size=size), area.x + area.width / 2
    y = area.y + (spare - icon - box) / 2
    if contents.icon:
        picture = contents.icon.picture
        scale = icon / max(picture.size)
        at = x - picture.size.width * scale / 2, y + (icon - picture.size.height * scale) / 2
        drawn.shapes.append(Group(picture.shapes, at, scale))
        y += icon + _GAP
    if token:
        centre, colour = (x, y + token / 2), contents.token_colour
        drawn.shapes.append(circle(centre, token / 2, Pen(colour, "paper", width=0.9)))
        drawn.shapes += setter.centred([contents.token], token_size, centre, colour)
        y += token + _GAP
    if lines and contents.image:
        drawn.shapes += setter.plated(lines, size, (x, y + words / 2))
    elif lines:
        ink = setter.ink_on(contents.fill)
        drawn.shapes += setter.centred(lines, size, (x, y + words / 2), ink)
    if contents.box:
        width = box if is_tick else min(area.width * 0.8, box * 1.6)
        drawn.box = Rect(x - width / 2, y + (words + _GAP if lines else 0), width, box)
        if is_tick or contents.fill or contents.image:  # a bare cell is its own box to write in
            pen = Pen("ink" if is_tick else None, "paper", width=0.8)
            drawn.shapes.append(Box(drawn.box, pen, min(box / 8, MM)))
    return drawn
