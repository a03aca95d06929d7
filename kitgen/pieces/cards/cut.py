"""The sizes and shapes that cards and counters are cut to."""

import re

from msgspec import Struct

from kitgen.document.geometry.outlines import HEX_HEIGHT, OutlineName
from kitgen.document.geometry.units import INCH, MM, Size, parse_size
from kitgen.problems import InvalidValueError, suggest

CARD_SIZES = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "mini": Size(1.75 * INCH, 2.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "square": Size(2.5 * INCH, 2.5 * INCH),
    "a6": Size(105 * MM, 148 * MM),
    "index": Size(5 * INCH, 3 * INCH),
}
_MIN_SIDE = 15 * MM


class Cut(Struct, frozen=True):
    size: Size
    shape: OutlineName = "box"
    bleed: float = 0

    @classmethod
    def of(cls, size: Size, shape: OutlineName, bleed: float = 0) -> "Cut":
        """A hex that is given one measure has it across its flats."""
        is_regular = shape == "hex" and size.width == size.height
        return cls(Size(size.width, size.width * HEX_HEIGHT) if is_regular else size, shape, bleed)


def parse_piece_size(value: object) -> Size:
    """One measure, such as 80mm, is both sides."""
    text = str(value).strip().lower()
    is_one = re.fullmatch(r"[\d.,]+ ?[a-z]{2}", text)
    return parse_size(f"{text} x {text}" if is_one else str(value))


def parse_card_size(value: object) -> Size:
    text = str(value).strip().lower()
    if not text[:1].isdigit() and text not in CARD_SIZES:
        hint = f"{suggest(text, CARD_SIZES)} A measure works too: 63x88mm."
        raise InvalidValueError(f'"{value}" is not a card size', hint)
    size = CARD_SIZES.get(text) or parse_piece_size(text)
    if min(size) < _MIN_SIDE - 0.01:
        raise InvalidValueError(f"a card of {size} is too small", "Make each side 15mm or more.")
    return size
