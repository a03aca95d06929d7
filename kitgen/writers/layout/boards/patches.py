"""What all boards share on paper: margins, the edges' words, and a patch for each sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from kitgen.document.board import Board, Space
from kitgen.document.geometry.plane import between
from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import MIN_TYPE
from kitgen.problems import Problem
from kitgen.writers.board_drawing.contents import TextSetter
from kitgen.writers.board_drawing.ground import OUTWARDS, join_marks, side_of
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.fonts.styles import Style
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Mark, Placed, Slot, Text


@dataclass(frozen=True)
class Patch:
    """Some of the playing area. `joins` labels each side that another patch continues."""

    area: Rect
    joins: dict[str, str] = field(default_factory=dict)


class BoardSetter(ABC):
    """Tags a board once, and draws any patch of it. Usually one patch is all of it."""

    def __init__(self, board: Board, frame: Frame) -> None:
        self._board, self._frame = board, frame
        self._large, self._bold = bool(frame.medium.large_print), frame.font(0, "bold")
        least = frame.medium.large_print or min(board.type_size or MIN_TYPE, MIN_TYPE)
        self._text = TextSetter(self._width, least, frame.medium.theme.colours)
        self._band = max(board.BAND, frame.font(12).size * 1.2)
        self._margins = dict.fromkeys(OUTWARDS, MM) if self._large else board.margins._asdict()
        self._join_margins = dict.fromkeys(OUTWARDS, board.BAND)
        # How far out the words go, on each side that has room for them.
        self._word_offsets = {} if self._large else dict.fromkeys(OUTWARDS, 0.64 * self._band)
        self._edge_slots: dict[str, Slot] = {}

    @abstractmethod
    def _cuts(self, axis: int, most: float) -> list[float]:
        """Where to cut its width or height, from 0 to its end. Nowhere, if no part would fit."""

    @abstractmethod
    def _marks(self, patch: Patch) -> list[Mark]:
        """In the board's own coordinates."""

    def _margins_of(self, area: Rect) -> dict[str, float]:
        """A part of the board also needs room to number its joins."""
        return self._margins if self._large or area == self._board.area else self._join_margins

    def size(self, area: Rect) -> Size:
        left, right, bottom, top = map(self._margins_of(area).__getitem__, OUTWARDS)
        return Size(left + area.width + right, top + area.height + bottom)

    def patches(self, room: Size) -> list[Patch]:
        """As few as fit the room, row by row. None if not even one cell fits."""
        if room.holds(self.size(self._board.area)):
            return [Patch(self._board.area)]
        sides = zip((0, 1), room, self.size(Rect(0, 0, 0, 0)), strict=True)
        xs, ys = (self._cuts(axis, most - margins + 0.01) for axis, most, margins in sides)
        across, down = len(xs) - 1, len(ys) - 1
        return [
            Patch(
                Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]),
                {
                    side: "{} ↔ {}".format(*sorted((number, number + int(dx + dy * across))))
                    for side, (dx, dy) in OUTWARDS.items()
                    if 0 <= row + dy < down and 0 <= column + dx < across
                },
            )
            for number, (row, column) in enumerate(product(range(down), range(across)), 1)
        ]

    def make_room_for_edge_words(self, room: Size) -> None:
        """For large print, whose legend has all the edges' words: adds those that fit the sheet."""
        if not self._large:
            return
        for edge in self._board.edges:
            length = self._board.size[edge.side in ("left", "right")] + 2 * self._band
            if edge.words and self._bold.width(printable(edge.words)) <= length:
                self._margins[edge.side] += self._band
                if room.holds(self.size(self._board.area)):
                    self._word_offsets[edge.side] = self._margins[edge.side] - 0.45 * self._band
                else:
                    self._margins[edge.side] -= self._band

    def draw(self, patch: Patch, at: Point, page_width: float) -> Placed:
        area = patch.area
        joins = Ink([shape for side in patch.joins for shape in join_marks(area, side)])
        marks = [*self._marks(patch), joins, *self._edge_words(patch, page_width)]
        margins = self._margins_of(area)
        x, y = margins["left"] - area.x, margins["top"] - area.y
        return Placed(at[0] + x, at[1] + y, marks)

    def _edge_words(self, patch: Patch, page_width: float) -> Iterator[Text]:
        area, edges = patch.area, {str(edge.side): edge for edge in self._board.edges}
        for side, offset in self._word_offsets.items():
            (dx, dy), slot = OUTWARDS[side], None
            if side in patch.joins:
                words, style = patch.joins[side], self._frame.font(10, "bold")
            elif (edge := edges.get(side)) and edge.words:
                words, style = edge.words, self._frame.font(10)
                if edge.line == "heavy":
                    style = self._frame.font(10, "bold", self._frame.accent)
                if not (area.y if dx else area.x):  # it is heard from the first patch alone
                    slot = self._edge_slots.get(side)
            else:
                continue
            flat = self._centred(words, (0, 0), style, slot)
            room = area.height + 2 * self._band if dx else page_width
            if -2 * flat.x > room and not self._large:
                what = f'"{words}" is too long for the {side} edge of the board'
                self._report(what, "Shorten it, or make the board larger.")
            x, y = _beside(area, side, offset)
            if dy:
                yield replace(flat, x=x + flat.x, y=y + flat.y)
            else:
                yield replace(flat, x=x - dx * flat.y, y=y + dx * flat.x, turns=int(-dx))

    def _centred(self, text: str, at: Point, style: Style, slot: Slot | None) -> Text:
        text = self._printable(text)
        return Text(at[0] - style.width(text) / 2, style.baseline(at[1]), text, style, slot)

    def _width(self, text: str) -> float:
        return self._bold.width(self._printable(text)) / self._bold.size

    def _printable(self, text: str) -> str:
        text = printable(text)
        check_script(text, self._bold.typeface, self._frame.report, self._board.source)
        return text

    def _report(self, what: str, hint: str) -> None:
        self._frame.report.add(Problem(what, hint, self._board.source))

    def _report_crowding(self, space: Space) -> None:
        what = "a space of this board has no room for all that it holds"
        hint = "Make the cell larger, shorten its text, or leave something out."
        held = f"{space.name}: {space.contents.spoken}"
        self._frame.report.add(Problem(what, hint, self._board.source, recurs=True, example=held))


@lru_cache(maxsize=64)  # a thousand tables have the same few boards
def _beside(area: Rect, side: str, offset: float) -> Point:
    """Some way out from the middle of a side."""
    return between(*side_of(area.inset(-offset), side), 0.5)
