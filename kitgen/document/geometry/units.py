"""Lengths: points inside the program, and a unit wherever a person writes one."""

import re
from typing import NamedTuple

from kitgen.problems import InvalidValueError

MM = 72 / 25.4
INCH = 72.0

_POINTS_PER_UNIT = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1.0}
_LENGTH = re.compile(r"(\d{1,5}(?:[.,]\d+)?|\.\d+)\s*(mm|cm|in|pt)")


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def holds(self, other: "Size") -> bool:
        """Whether `other` fits inside, forgiving the rounding of an exact fit."""
        return other.width <= self.width + 0.01 and other.height <= self.height + 0.01

    def __str__(self) -> str:
        return f"{round(self.width / MM, 1):g} x {round(self.height / MM, 1):g} mm"


class Rect(NamedTuple):
    """Measured from the top left, with y running down."""

    x: float
    y: float
    width: float
    height: float

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    def meets(self, other: "Rect") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height

    def overlap(self, other: "Rect") -> "Rect":
        """A side is negative if they are apart."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        return Rect(x, y, right - x, min(self.y + self.height, other.y + other.height) - y)

    def covers(self, inner: "Rect") -> bool:
        """Whether `inner` lies within, forgiving the rounding of an exact fit."""
        x, y, width, height = self.inset(-0.01)
        return x <= inner.x <= x + width - inner.width and y <= inner.y <= y + height - inner.height

    def inset(self, margin: float) -> "Rect":
        x, y, width, height = self
        return Rect(x + margin, y + margin, width - 2 * margin, height - 2 * margin)


def parse_length(text: object) -> float:
    """Points from text such as `35mm` or `2.5 in`."""
    written = str(text).strip().lower()
    if written == "0":
        return 0.0
    match = _LENGTH.fullmatch(written)
    if not match:
        raise InvalidValueError(
            f'"{text}" is not a length', "Write a number and mm, cm, in or pt: 35mm."
        )
    return float(match[1].replace(",", ".")) * _POINTS_PER_UNIT[match[2]]


def parse_size(text: str) -> Size:
    """A size from `63mm x 88mm`, or `63x88mm` with the unit given once."""
    sides = [side.strip() for side in re.split("[x×]", text.lower())]
    if len(sides) == 2 and sides[0][-1:].isdigit():
        sides[0] += sides[1][-2:]
    if len(sides) == 2 and all(_LENGTH.fullmatch(side) for side in sides):
        size = Size(parse_length(sides[0]), parse_length(sides[1]))
        if min(size) > 0:
            return size
    raise InvalidValueError(f'"{text}" is not a size', "Write width x height with a unit: 63x88mm.")
