"""Hexes, places and paths: a drawing for the eye, and a list of the spaces for a listener."""

from math import ceil

from kitgen.document.board import Board
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Group, Point
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.spoken import board_text
from kitgen.writers.board_drawing.ground import OUTWARDS, OVERHANG
from kitgen.writers.board_drawing.whole import draw_board
from kitgen.writers.layout.boards.patches import BoardSetter, Patch
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, ListFacts, Mark, Slot, Tag, Text, Widget

_MAX_UNSEEN_LINE = 60 * MM


class MapSetter(BoardSetter):
    """Large print lists the spaces on a page before, so there the drawing is not heard."""

    def __init__(self, board: Board, frame: Frame) -> None:
        super().__init__(board, frame)
        self._shapes, stacks = draw_board(board, self._text, frame.accent, frame.medium)
        labels = frame.medium.labels
        self._descriptions: list[tuple[Point, str, Slot]] = []
        self._widgets: list[Widget] = []
        parent = Tag("Div") if self._large else frame.parent
        for text in board_text.overview(board, labels):
            self._descriptions.append(((0, 0), text, parent.child("P").slot()))
        listed = set(map(id, board_text.listed_spaces(board)))
        spaces = parent.child("L", ListFacts("none")) if listed else parent
        for space, held in zip(board.spaces, stacks, strict=True):
            if held.is_crowded and not self._large:
                self._report_crowding(space)
            if id(space) not in listed:
                continue
            item = spaces.child("LI").child("LBody")
            text = board_text.describe_space(board, space, labels)
            self._descriptions.append((space.site.centre, text, item.slot()))
            if space.contents.box and held.box:
                self._widgets.append(Widget(held.box, space.contents.box))
                form = (frame.parent if self._large else item).child("Form")
                form.kids.append(self._widgets[-1])

    def _cuts(self, axis: int, most: float) -> list[float]:
        board, length = self._board, self._board.size[axis]
        if board.shape == "path" and most >= 2 * board.cell:
            cuts = [0.0]
            starts = {space.site.bounds[axis] for space in board.spaces}
            while length - cuts[-1] > most:  # between its spaces, so that no number is halved
                cuts.append(max(start for start in starts if start <= cuts[-1] + most))
            return [*cuts, length]
        count = ceil(length / most)
        return [length * n / count for n in range(count + 1)]

    def _marks(self, patch: Patch) -> list[Mark]:
        area = patch.area
        left, right, bottom, top = (0 if side in patch.joins else OVERHANG for side in OUTWARDS)
        x, y, width, height = area
        clip = Rect(x - left, y - top, width + left + right, height + top + bottom)
        marks: list[Mark] = [Ink([Group(self._shapes, clip=clip if patch.joins else None)])]
        for at, text, slot in self._descriptions:
            if self._holds(area, at) and not self._large:
                marks += self._unseen(text, at, area, slot)
        return marks + [each for each in self._widgets if self._holds(area, centre_of(each.rect))]

    def _holds(self, area: Rect, point: Point) -> bool:
        """A point on a cut belongs to the patch after it, and to no other."""
        width, height = self._board.size
        x, y = min(point[0] + 0.001, width - 0.001), min(point[1] + 0.001, height - 0.001)
        return area.x <= x < area.x + area.width and area.y <= y < area.y + area.height

    def _unseen(self, text: str, at: Point, area: Rect, slot: Slot) -> list[Mark]:
        """The words lie on their space, and within the page: a viewer drops any that run off it."""
        style, room = self._frame.font(0), min(area.width, _MAX_UNSEEN_LINE)
        lines = self._text.lines(self._printable(text), style.size, room)
        pitch = min(style.size, area.height / (len(lines) + 1))
        x = min(max(at[0] - room / 2, area.x), area.x + area.width - room)
        y = min(max(at[1], area.y + pitch), area.y + area.height - pitch * len(lines))
        return [
            Text(x, y + n * pitch, f"{words} ", style, slot, unseen=True)
            for n, words in enumerate(lines)
        ]
