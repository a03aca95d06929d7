"""What is to rise on swell paper, before it is parted into pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kitgen.document.units import MM, Rect
from kitgen.writers.tactile.dots import CLEAR, Dots
from kitgen.writers.tactile.geometry import Outline, Stroke, bounds, corners, sides
from kitgen.writers.tactile.lines import GRID, Line, Texture

_MIN_STROKE = 1.5 * MM  # anything shorter would be felt as a dot


@dataclass(frozen=True)
class KeyEntry:
    """Words, after a sample of what they explain."""

    words: str
    sample: Line | Texture | None = None


@dataclass(frozen=True)
class Relief:
    """`spaces` are the rectangles of its spaces, between which it is best parted."""

    strokes: tuple[Stroke, ...]
    braille: tuple[Dots, ...]
    spaces: tuple[Rect, ...] = ()
    key: tuple[KeyEntry, ...] = ()

    @property
    def rect(self) -> Rect:
        ends = (bounds(stroke[:2]).inset(-stroke.width / 2) for stroke in self.strokes)
        rects = (*ends, *(dots.rect for dots in self.braille))
        return bounds(corner for rect in rects for corner in corners(rect))

    def moved(self, across: float, down: float) -> "Relief":
        strokes = tuple(stroke.moved(across, down) for stroke in self.strokes)
        return Relief(strokes, tuple(dots.moved(across, down) for dots in self.braille))

    def __add__(self, other: "Relief") -> "Relief":
        return Relief(self.strokes + other.strokes, self.braille + other.braille)


def outlined(outline: Outline, width: float = GRID) -> list[Stroke]:
    return [Stroke(*side, width) for side in sides(outline)]


def clear_of(strokes: Iterable[Stroke], braille: Sequence[Dots]) -> list[Stroke]:
    parts = (
        part
        for stroke in strokes
        for part in stroke.clear_of(
            corners(dots.rect.inset(-CLEAR - stroke.width / 2)) for dots in braille
        )
    )
    return [part for part in parts if part.length >= _MIN_STROKE]
