"""Braille as dots at their true pitch. Nothing here can scale it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import Medium
from kitgen.problems import Report, Source
from kitgen.writers.braille.languages import table_for
from kitgen.writers.braille.translation import BRAILLE_ASCII, to_braille

# Within ADA 703.3.1, and the same as paper braille but for a slightly wider cell.
DOT = 1.5 * MM
IN_CELL = 2.5 * MM
CELL_PITCH = 6.2 * MM
LINE_PITCH = 10 * MM
LINE_HEIGHT = 2 * IN_CELL + DOT
CLEAR = 3 * MM  # between braille and anything else that rises


@dataclass(frozen=True)
class Dots:
    """Lines of Braille ASCII, and the print that they stand for. `at` is their top left."""

    lines: tuple[str, ...]
    text: str = ""
    at: Point = (0, 0)

    @property
    def rect(self) -> Rect:
        width = (max(map(len, self.lines)) - 1) * CELL_PITCH + IN_CELL + DOT
        return Rect(*self.at, width, (len(self.lines) - 1) * LINE_PITCH + LINE_HEIGHT)

    def placed(self, point: Point, across: float = 0.5, down: float = 0.5) -> "Dots":
        """With `point` at these shares of its width and height: by default, its middle."""
        _, _, width, height = self.rect
        return replace(self, at=(point[0] - width * across, point[1] - height * down))

    def moved(self, across: float, down: float) -> "Dots":
        return replace(self, at=(self.at[0] + across, self.at[1] + down))

    def centres(self) -> Iterator[Point]:
        for row, line in enumerate(self.lines):
            for column, cell in enumerate(line):
                x, y = self.at[0] + column * CELL_PITCH, self.at[1] + row * LINE_PITCH
                for dot in range(6):
                    if BRAILLE_ASCII.index(cell) >> dot & 1:
                        yield x + DOT / 2 + dot // 3 * IN_CELL, y + DOT / 2 + dot % 3 * IN_CELL


def cells_in(width: float) -> int:
    return int((width - IN_CELL - DOT + 0.01) // CELL_PITCH) + 1


class Translator:
    """Each call of liblouis is a process, so `learn` takes many texts at once.

    Labels have no capitals, whose signs would take cells that they cannot spare.
    """

    def __init__(self, language: str, medium: Medium, report: Report) -> None:
        self._table = medium.braille.table or table_for(language, report)
        self._report = report
        self._known = {"": ""}

    def learn(self, texts: Iterable[str], source: Source | None) -> None:
        if new := {text.lower(): source for text in texts if text.lower() not in self._known}:
            self._known |= to_braille(new, self._table, self._report)

    def cells(self, text: str) -> str:
        self.learn([text], None)
        return self._known[text.lower()]

    def dots(self, *lines: str) -> Dots:
        said = list(filter(None, lines)) or [""]
        return Dots(tuple(map(self.cells, said)), " ".join(said))
