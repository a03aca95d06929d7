"""The values that have squares to themselves: as large as they can all be, and whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from kitgen.document.board import Board
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import MIN_TYPE
from kitgen.problems import Problem
from kitgen.writers.board_drawing.contents import filling_size, is_like_a_number
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.fonts.styles import Weight
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import measure, set_lines
from kitgen.writers.layout.large_print.ordinary import trial_of
from kitgen.writers.layout.marks import Mark, Placed, Strip, Tag, Text, height_of, stacked

_MIN_SIZE = 6  # under which a word is broken instead
_STEP = 0.5
_LEADING = 1.12
_PADDING, _MIN_PADDING = 0.07, 0.6 * MM  # the first as a share of the cell


class Values:
    """`unfit` are those that are too long for a cell, even when they are broken."""

    def __init__(self, texts: Sequence[str], board: Board, frame: Frame, *, is_tight: bool) -> None:
        self._weight: Weight = "regular" if is_tight else "bold"
        self._board, self._style = board, frame.font(0, self._weight)
        self._least = frame.medium.large_print or min(board.type_size or _MIN_SIZE, _MIN_SIZE)
        self._room = board.cell - 2 * (_MIN_PADDING if is_tight else max(board.cell * _PADDING, MM))
        layout = replace(frame.layout, min_size=self._least)
        inner = replace(frame, layout=layout, width=self._room, leading=_LEADING, align="centre")
        self._frame = replace(inner, in_cell=True, is_paged=False, flow=None)
        self._sizes: dict[bool, float] = {}
        self._ems: dict[str, float] = {}
        self.unfit: set[str] = set()
        self.broken: set[str] = set()
        self._smallest = ""
        for text in dict.fromkeys(texts):
            self._shrink_for(text)

    @property
    def is_small(self) -> bool:
        least = min(self._board.type_size or MIN_TYPE, MIN_TYPE)
        return any(size < least for size in self._sizes.values())

    def warn_of_small_type(self) -> None:
        if self.is_small:
            size = min(self._sizes.values())
            what = f"this board's values are set under {MIN_TYPE:g} pt, so as to fit their cells"
            hint = f"Make the cells larger or, if that is meant, write type_size: {int(size)}."
            source, example = self._board.source, f'"{self._smallest}" at {size:g} pt'
            self._frame.report.add(Problem(what, hint, source, True, recurs=True, example=example))

    def draw(self, text: str, square: Rect, ink: str, tag: Tag | None) -> Mark:
        """With no tag, it is not heard."""
        (x, y), size = centre_of(square), self._sizes[is_like_a_number(text)]
        if self._ems[text] * size <= self._room:
            style, words = self._frame.font(size, self._weight, ink), printable(text)
            check_script(words, style.typeface, self._frame.report, self._board.source)
            slot = tag.last_slot() if tag else None
            return Text(x - style.width(words) / 2, style.baseline(y), words, style, slot)
        frame = replace(self._frame, parent=tag or Tag("Div"), ink=ink)
        whole = stacked(self._lines(text, size, frame))
        return Placed(x - self._room / 2, y - whole.height / 2, whole.marks, repeat=tag is None)

    def _shrink_for(self, text: str) -> None:
        kind, room = is_like_a_number(text), self._room
        usual = self._board.type_size or filling_size(text, room)
        size = self._sizes.get(kind) or max(min(usual, room / _LEADING), self._least)
        self._ems[text] = self._style.width(printable(text)) / self._style.size
        if self._ems[text] * size > room:
            trial, before = trial_of(self._frame), size
            word = measure((text,), self._style, trial)[0] / self._style.size
            size = max(min(size, room / word // _STEP * _STEP), self._least)
            while (
                height := height_of(self._lines(text, size, trial))
            ) > room and size > self._least:
                size = max(size - _STEP, self._least)
            if height > room:
                self.unfit.add(text)
                size = before
            elif word * size > room + 0.01:
                self.broken.add(text)
        if size < min(self._sizes.values(), default=size + 1):
            self._smallest = text
        self._sizes[kind] = size

    def _lines(self, text: str, size: float, frame: Frame) -> list[Strip]:
        frame = replace(frame, size=size, weight=self._weight)
        return set_lines((text,), frame.font(size, self._weight), frame, self._board.source)


def fitted_values(texts: Sequence[str], board: Board, frame: Frame) -> Values:
    """They are bold, with space round them, unless that would make any small or break it."""
    roomy = Values(texts, board, frame, is_tight=False)
    is_cramped = roomy.is_small or roomy.broken or roomy.unfit
    return Values(texts, board, frame, is_tight=True) if is_cramped else roomy
