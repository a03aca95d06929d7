"""What is to rise on swell paper, before it is split into pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kitgen.document.board import Board
from kitgen.document.geometry.plane import Ring, bounds_of, corners_of, sides_of
from kitgen.document.geometry.units import MM, Rect
from kitgen.writers.tactile.dots import CLEAR, Dots
from kitgen.writers.tactile.lines import GRID, LineStyle, Texture, route_lines
from kitgen.writers.tactile.strokes import Stroke

_MIN_STROKE = 1.5 * MM  # anything shorter would be felt as a dot


@dataclass(frozen=True)
class KeyEntry:
    """Words, after a sample of what they explain."""

    words: str
    sample: LineStyle | Texture | None = None


@dataclass(frozen=True)
class Relief:
    """`spaces` are the rectangles of its spaces, between which it is best split."""

    strokes: tuple[Stroke, ...]
    braille: tuple[Dots, ...]
    spaces: tuple[Rect, ...] = ()
    key: tuple[KeyEntry, ...] = ()

    @property
    def rect(self) -> Rect:
        ends = (bounds_of(stroke[:2]).inset(-stroke.width / 2) for stroke in self.strokes)
        rects = (*ends, *(dots.rect for dots in self.braille))
        return bounds_of(corner for rect in rects for corner in corners_of(rect))

    def moved(self, across: float, down: float) -> "Relief":
        strokes = tuple(stroke.moved(across, down) for stroke in self.strokes)
        return Relief(strokes, tuple(dots.moved(across, down) for dots in self.braille))

    def __add__(self, other: "Relief") -> "Relief":
        return Relief(self.strokes + other.strokes, self.braille + other.braille)


def outlined(outline: Ring, width: float = GRID) -> list[Stroke]:
    return [Stroke(*side, width) for side in sides_of(outline)]


def clear_of(strokes: Iterable[Stroke], braille: Sequence[Dots]) -> list[Stroke]:
    parts = (
        part
        for stroke in strokes
        for part in stroke.clear_of(
            corners_of(dots.rect.inset(-CLEAR - stroke.width / 2)) for dots in braille
        )
    )
    return [part for part in parts if part.length >= _MIN_STROKE]


def raised_routes(board: Board, names: Sequence[Dots]) -> Iterator[Stroke]:
    """Each in its own kind of line, clear of the places and their names."""
    lines, places = route_lines(board), [space.site.outline for space in board.spaces]
    for one, other, route in board.links:
        for part in Stroke(one.site.centre, other.site.centre, 0).clear_of(places):
            yield from clear_of(lines[route].along(part), names)
