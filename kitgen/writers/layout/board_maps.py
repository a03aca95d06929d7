"""Hexes and places: a drawing for the eye, and a list of the spaces for a listener."""

from math import ceil

from kitgen.document import geography
from kitgen.document.board import Board
from kitgen.document.shapes import Group, Pen, Point, Shape, line
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import Problem
from kitgen.writers.board_drawing.contents import Lettersetter
from kitgen.writers.board_drawing.whole import draw_board
from kitgen.writers.layout.board_patches import OUTWARDS, Patch, join_marks, patchwork
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, ListFacts, Mark, Placed, Slot, Tag, Text, Widget
from kitgen.writers.layout.text.scripts import check_script, printable

_OVERHANG = 1.5  # a line on the board's edge is half outside it
_CUT = Pen("muted", width=0.5)
_MAX_UNSEEN_LINE = 60 * MM


def lettersetter(board: Board, frame: Frame) -> Lettersetter:
    style = frame.font(0, "bold")

    def width(text: str) -> float:
        check_script(printable(text), style.typeface, frame.report, board.source)
        return style.width(printable(text)) / style.size

    return Lettersetter(width, frame.medium.min_type, frame.medium.theme.colours)


def crowding(board: Board, name: str, held: str) -> Problem:
    what = "a space of this board has no room for all that it holds"
    hint = "Make the cell larger, shorten its text, or leave something out."
    return Problem(what, hint, board.source, recurs=True, example=f"{name}: {held}")


class MapSetter:
    """Tags a board once, and draws any patch of it. Large print lists it on a page before."""

    def __init__(self, board: Board, frame: Frame) -> None:
        self._board, self._frame = board, frame
        self._large, labels = bool(frame.medium.large_print), frame.medium.labels
        self.whole = Patch(Rect(0, 0, *board.size))
        drawn = draw_board(board, lettersetter(board, frame))
        self._shapes = tuple(drawn.shapes)
        self._band, self._has_edge_words = Board.BAND, not self._large
        if drawn.crowded and not self._large:
            first = drawn.crowded[0]
            frame.report.add(crowding(board, first.name, first.contents.spoken))
        self._heard: list[tuple[Point, str, Slot]] = []
        self._widgets: list[Widget] = []
        parent = Tag("Div") if self._large else frame.parent
        for text in geography.overview(board, labels):
            self._heard.append(((0, 0), text, parent.child("P").slot()))
        spaces = parent.child("L", ListFacts("none"))
        for index, space in enumerate(board.spaces):
            item = spaces.child("LI").child("LBody")
            text = geography.described(board, space, labels)
            self._heard.append((space.site.centre, text, item.slot()))
            if space.contents.box and index in drawn.boxes:
                self._widgets.append(Widget(drawn.boxes[index], space.contents.box))
                form = (frame.parent if self._large else item).child("Form")
                form.kids.append(self._widgets[-1])

    def word_edges(self, room: Size) -> None:
        """For large print, whose legend has the edges' words: adds them if the sheet has room."""
        band = self._frame.medium.min_type * 1.3
        has_room = room.holds(Size(*self.whole.area.inset(-band)[2:]))
        if self._large and has_room and any(edge.words for edge in self._board.edges):
            self._band, self._has_edge_words = band, True

    def size(self, patch: Patch) -> Size:
        return Size(*patch.area.inset(-self._band)[2:])

    def patches(self, room: Size) -> list[Patch]:
        """As few patches as fit the room, of even size."""

        def cuts(length: float, most: float) -> list[float]:
            count = ceil(length / (most - 2 * Board.BAND + 0.01))
            return [length * n / count for n in range(count + 1)]

        return patchwork(*map(cuts, self._board.size, room))

    def draw(self, patch: Patch) -> list[Mark]:
        area, joins = patch.area, dict(patch.joins)
        top, left, right, bottom = (0 if side in joins else _OVERHANG for side in OUTWARDS)
        clip = Rect(
            area.x - left, area.y - top, area.width + left + right, area.height + top + bottom
        )
        shapes: list[Shape] = [Group(self._shapes, clip=clip if joins else None)]
        for side in joins:
            shapes += [line(*_ends(area, side), pen=_CUT), *join_marks(area, side)]
        marks: list[Mark] = [Ink(shapes), *self._edge_words(patch)]
        for at, text, slot in self._heard if not self._large else ():
            if self._holds(area, at):
                marks += self._unseen(text, at, area, slot)
        for widget in self._widgets:
            x, y, width, height = widget.rect
            if self._holds(area, (x + width / 2, y + height / 2)):
                marks.append(widget)
        return [Placed(self._band - area.x, self._band - area.y, marks)]

    def _holds(self, area: Rect, point: Point) -> bool:
        """A point on a cut belongs to the patch after it, and to no other."""
        x, y = (
            min(n + 0.001, side - 0.001) for n, side in zip(point, self._board.size, strict=True)
        )
        return area.x <= x < area.x + area.width and area.y <= y < area.y + area.height

    def _unseen(self, text: str, at: Point, area: Rect, slot: Slot) -> list[Mark]:
        """The words lie on their space, and within the page: a viewer drops any that run off it."""
        style, room = self._frame.font(0), min(area.width, _MAX_UNSEEN_LINE)
        check_script(printable(text), style.typeface, self._frame.report, self._board.source)
        lines = lettersetter(self._board, self._frame).lines(printable(text), style.size, room)
        pitch = min(style.size, area.height / (len(lines) + 1))
        x = min(max(at[0] - room / 2, area.x), area.x + area.width - room)
        y = min(max(at[1], area.y + pitch), area.y + area.height - pitch * len(lines))
        return [
            Text(x, y + n * pitch, f"{words} ", style, slot, unseen=True)
            for n, words in enumerate(lines)
        ]

    def _edge_words(self, patch: Patch) -> list[Mark]:
        words: dict[str, str] = {edge.side: edge.words for edge in self._board.edges}
        marks: list[Mark] = []
        for side, text in (words | dict(patch.joins)).items() if self._has_edge_words else ():
            style, (dx, dy) = self._frame.font(10, "bold"), OUTWARDS[side]
            start, end = _ends(patch.area, side)
            half, drop = style.width(printable(text)) / 2, style.baseline(0)
            if 2 * half > (patch.area.height if dx else patch.area.width):
                if self._large:
                    continue
                what = f'"{text}" is too long for the {side} edge of the board'
                self._frame.report.add(Problem(what, "Shorten it.", self._board.source))
            x = (start[0] + end[0]) / 2 + dx * self._band * 0.55
            y = (start[1] + end[1]) / 2 + dy * self._band * 0.55
            x, y = (x - half, y + drop) if dy else (x - dx * drop, y - dx * half)
            marks.append(Text(x, y, printable(text), style, None, int(-dx)))
        return marks


def _ends(area: Rect, side: str) -> tuple[Point, Point]:
    dx, dy = OUTWARDS[side]
    x, y = area.x + max(dx, 0) * area.width, area.y + max(dy, 0) * area.height
    return (x, y), (x + abs(dy) * area.width, y + abs(dx) * area.height)
