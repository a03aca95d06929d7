"""Boards at true size. One of squares is a table to a listener, in which each cell names itself.

A board is drawn a patch at a time. Usually one patch is all of it.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import ceil
from typing import Literal

from msgspec.structs import replace

from kitgen.document import geography
from kitgen.document.board import Board, Space
from kitgen.document.labels import Labels
from kitgen.document.shapes import Box, Group, Pen, Point, Shape, circle, line
from kitgen.document.tree import Blocks, List, Paragraph, Zone
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import Problem, refusal
from kitgen.writers.board_drawing.contents import covering, stack
from kitgen.writers.board_drawing.whole import ground
from kitgen.writers.layout.board_maps import MapSetter, crowding, lettersetter
from kitgen.writers.layout.board_patches import OUTWARDS, Patch, join_marks, patchwork
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import (
    CellFacts,
    Ink,
    Mark,
    Placed,
    Slot,
    Strip,
    TableFacts,
    Tag,
    Text,
    Widget,
)
from kitgen.writers.layout.text.fonts import Style
from kitgen.writers.layout.text.scripts import check_script, printable
from kitgen.writers.layout.zones import fit_zone

_MARGINS = "left", "top", "right", "bottom"
_COUNT_BOX = 1.52  # ems
_Fill = tuple[Rect, str]


class SquareSetter:
    """Tags a board once, and draws any patch of it."""

    def __init__(self, board: Board, frame: Frame) -> None:
        self._board, self._frame, self._rows = board, frame, board.rows
        self._stub = int(bool(board.row_names))
        self.whole = Patch(Rect(0, 0, *board.size))
        self._large = bool(frame.medium.large_print)
        self._setter = lettersetter(board, frame)
        self._coordinate = frame.font(12, "bold")
        self._count = frame.font(14, "bold", frame.accent)
        self._band = max(board.BAND, self._coordinate.size * 1.2)
        self._margins = 2 * board.BAND, 2 * board.BAND, 2 * board.BAND, board.BAND
        if self._large:
            names = map(self._coordinate.width, board.row_names)
            self._margins = max(names, default=0) + 3 * MM, self._band, MM, MM
        self._large_words: dict[str, str] = {}  # by side
        worded = () if self._large else (edge for edge in board.edges if edge.words)
        self._edge_slots = {edge: frame.parent.child("P").slot() for edge in worded}
        table = frame.parent.child("Table", TableFacts(board.summary) if board.summary else None)
        row, header = table.child("TR"), [""] * self._stub + list(board.column_names)
        self._tags = [[_header(name, "column", row) for name in header]]
        for index, spaces in enumerate(self._rows):
            row = table.child("TR")
            stub = [_header(board.row_names[index], "row", row)] if self._stub else []
            self._tags.append(stub + [row.child("TD") for _ in spaces])

    def word_edges(self, room: Size) -> None:
        """For large print, whose legend has all the edges' words: adds those that fit the sheet."""
        style, board = self._frame.font(0, "bold"), self._board
        for edge in board.edges if self._large else ():
            index = _MARGINS.index(edge.side)
            length = board.size.width if index % 2 else board.size.height
            if edge.words and style.width(printable(edge.words)) <= length + 2 * self._band:
                before = self._margins
                wider = [*before]
                wider[index] += self._band
                self._margins = wider[0], wider[1], wider[2], wider[3]
                if room.holds(self.size(self.whole)):
                    self._large_words[edge.side] = edge.words
                else:
                    self._margins = before

    def size(self, patch: Patch) -> Size:
        left, top, right, bottom = self._margins
        return Size(left + patch.area.width + right, top + patch.area.height + bottom)

    def patches(self, room: Size) -> list[Patch]:
        """As few patches as fit the room, of even size. None if not even one cell fits."""
        bare, cell = self.size(Patch(Rect(0, 0, 0, 0))), self._board.cell
        across, down = (
            int((side - edge + 0.01) // cell) for side, edge in zip(room, bare, strict=True)
        )
        if min(across, down) < 1:
            return []
        columns, rows = _cuts(len(self._rows[0]), across), _cuts(len(self._rows), down)
        return patchwork([n * cell for n in columns], [n * cell for n in rows])

    def draw(self, patch: Patch) -> list[Mark]:
        side = self._board.cell
        area = Rect(*self._margins[:2], *patch.area[2:])
        column, row, across, down = (round(length / side) for length in patch.area)
        rows, columns = range(row, row + down), range(column, column + across)
        fills: list[_Fill] = []
        corners: list[_Fill] = []
        art: list[Shape] = []
        texts = list(self._coordinates(rows, columns, area))
        for (down, row), (across, column) in product(enumerate(rows), enumerate(columns)):
            square = Rect(area.x + across * side, area.y + down * side, side, side)
            space = self._rows[row][column]
            if space.contents.image:
                art += ground(space)
            elif space.contents.fill:
                fills.append((square, space.contents.fill))
            texts += self._cell(space, self._tags[row + 1][column + self._stub], square, corners)
        edges: dict[str, str] = {edge.side: edge.line for edge in self._board.edges}
        styles = tuple(
            "join" if side in dict(patch.joins) else edges.get(side, "solid") for side in OUTWARDS
        )
        ruling = _ruling(area, side, styles, self._frame.accent)
        if picture := self._board.picture:
            art.insert(0, Group((covering(picture, self.whole.area),), clip=patch.area))
        return [
            Placed(area.x - patch.area.x, area.y - patch.area.y, [Ink(art)]),
            Ink(_boxes(tuple(fills))),
            Ink(_spots(area, side) if self._board.spots else ()),
            Ink(_boxes(tuple(corners))),
            Ink(ruling),
            *self._edge_words(patch, area),
            *texts,
        ]

    def _centred(self, text: str, at: Point, style: Style, slot: Slot | None) -> Text:
        text = printable(text)
        check_script(text, style.typeface, self._frame.report, self._board.source)
        return Text(at[0] - style.width(text) / 2, style.baseline(at[1]), text, style, slot)

    def _unseen(self, words: str, at: Point, tag: Tag) -> Text:
        return Text(*at, printable(words), self._frame.font(0), tag.last_slot(), unseen=True)

    def _coordinates(self, rows: range, columns: range, area: Rect) -> Iterator[Mark]:
        """Each is heard from the first patch that shows it."""
        cell, style = self._board.cell, self._coordinate
        for across, column in enumerate(columns):
            slot = None if rows.start else self._tags[0][column + self._stub].slot()
            at = area.x + (across + 0.5) * cell, area.y - self._band * 0.6
            yield self._fitted(self._board.column_names[column], at, cell, slot)
        beside = self._margins[0] - (self._band if "left" in self._large_words else 0)
        out = beside / 2 if self._large else self._band * 0.55
        for down, row in enumerate(rows if self._stub else ()):
            name, y = self._board.row_names[row], area.y + (down + 0.5) * cell
            tag = self._tags[row + 1][0]
            if name.isdecimal() and not columns.start:  # or it would sound like a count
                yield self._unseen(f"{self._frame.medium.labels.row} ", (0, y), tag)
            slot = None if columns.start else tag.last_slot()
            if style.width(name) <= 2 * out:
                yield self._centred(name, (area.x - out, y), style, slot)
                if not self._large:
                    yield self._centred(name, (area.x + area.width + out, y), style, None)
            else:
                flat = self._fitted(name, (0, 0), cell, slot)
                yield replace(flat, x=area.x - out + flat.y, y=y - flat.x, turns=1)

    def _fitted(self, text: str, at: Point, room: float, slot: Slot | None) -> Text:
        style = self._coordinate
        if style.width(text) > room:
            style = self._frame.font(style.size * room / style.width(text), "bold")
        if style.width(text) > room + 0.01:
            what = f'"{text}" is too long to name a row or column of this board'
            hint = "Shorten it, or make the cells larger."
            self._frame.report.add(Problem(what, hint, self._board.source))
        return self._centred(text, at, style, slot)

    def _cell(self, space: Space, tag: Tag, square: Rect, fills: list[_Fill]) -> list[Mark]:
        """A count goes in the corner, where tokens do not hide it, and words in the middle."""
        contents, middle = space.contents, (square.x, square.y + square.height / 2)
        if is_plain := contents.is_plain:
            marks: list[Mark] = [self._unseen(f"{space.name}: ", middle, tag)] if space.name else []
        else:
            words = geography.holdings(self._board, space, self._frame.medium.labels)
            marks = [self._unseen(words, middle, tag)]
        text, height = contents.text, self._count.size * _COUNT_BOX
        width = max(self._count.width(text) + 6, height)
        most = square.width * (1 if is_plain else 0.4)
        if text and self._board.values == "corner" and max(width, height) <= most:
            fills.append((Rect(square.x, square.y, width, height), "tint"))
            at = square.x + width / 2, square.y + height / 2 + 0.5
            marks.append(
                self._centred(text, at, self._count, tag.last_slot() if is_plain else None)
            )
            if is_plain:
                return marks
            contents = replace(contents, text="")
            square = square.inset(height / 2)
        elif is_plain:
            return [*marks, self._words(space, tag, square)]
        if not (contents.text or contents.icon or contents.token or contents.box):
            return marks
        area = square.inset(max(MM, square.width * 0.1))
        held = stack(contents, area, self._setter)
        if held is None and self._large:  # its words are on the page before
            held = stack(replace(contents, text=""), area, self._setter)
            held = held or stack(replace(contents, text="", token=""), area, self._setter)
        if held is None:
            self._frame.report.add(crowding(self._board, space.name, contents.spoken))
            return marks
        marks.append(Ink(held.shapes))
        if contents.box and held.box:
            marks.append(widget := Widget(held.box, contents.box))
            tag.child("Form").kids.append(widget)
        return marks

    def _words(self, space: Space, tag: Tag, square: Rect) -> Mark:
        text = space.contents.text
        zone = Zone(
            square.inset(MM),
            (Paragraph((text,)),),
            12,
            "centre",
            "middle",
            ink=self._setter.ink_on(space.contents.fill),
            hint=f'Shorten "{text}", or make the cells larger.',
            source=self._board.source,
        )
        return fit_zone(zone, replace(self._frame, parent=tag, in_cell=True))[0]

    def _edge_words(self, patch: Patch, area: Rect) -> Iterator[Mark]:
        joins = dict(patch.joins)
        for side, label in joins.items() if not self._large else ():
            yield self._along(side, label, self._frame.font(10, "bold"), area, None)
        unheard = {edge: None for edge in self._board.edges if edge.side in self._large_words}
        for edge, slot in (*self._edge_slots.items(), *unheard.items()):
            if edge.side not in joins:
                heavy = edge.line == "heavy"
                style = (
                    self._frame.font(10, "bold", self._frame.accent)
                    if heavy
                    else self._frame.font(10)
                )
                is_first = not (patch.area.y if edge.side in ("left", "right") else patch.area.x)
                yield self._along(edge.side, edge.words, style, area, slot if is_first else None)

    def _along(self, side: str, words: str, style: Style, area: Rect, slot: Slot | None) -> Text:
        band, (dx, dy) = self._band, OUTWARDS[side]
        flat = self._centred(words, (0, 0), style, slot)
        if -2 * flat.x > (area.height + 2 * band if dx else max(self._frame.width, area.width)):
            what = f'"{words}" is too long for the {side} edge of the board'
            hint = "Shorten it, or make the cells larger."
            self._frame.report.add(Problem(what, hint, self._board.source))
        out = {"top": 1.58, "bottom": 0.64}.get(side, 1.5 if self._stub else 0.7) * band
        if self._large:  # in the outermost band of its margin
            out = self._margins[_MARGINS.index(side)] - band * 0.45
        x = area.x + area.width / 2 + dx * (area.width / 2 + out)
        y = area.y + area.height / 2 + dy * (area.height / 2 + out)
        if dy:
            return replace(flat, x=x + flat.x, y=y + flat.y)
        return replace(flat, x=x - dx * flat.y, y=y + dx * flat.x, turns=int(-dx))


def board_setter(board: Board, frame: Frame) -> SquareSetter | MapSetter:
    return SquareSetter(board, frame) if board.shape == "square" else MapSetter(board, frame)


def set_board(board: Board, frame: Frame) -> list[Strip]:
    setter = board_setter(board, frame)
    size = setter.size(setter.whole)
    if size.width > frame.width + 0.01:
        raise refusal(
            f"a board of {size} is too wide for its place", "Use smaller cells.", board.source
        )
    marks = setter.draw(setter.whole)
    return [Strip(size.height, [Placed(frame.offset(size.width, "centre"), 0, marks)])]


def legend(board: Board, labels: Labels) -> Blocks:
    """What large print sets on a page before the board, which has no room for such words."""
    if board.shape != "square":
        spaces = (geography.described(board, space, labels) for space in board.spaces)
        return *(Paragraph((text,)) for text in geography.overview(board, labels)), _list(spaces)
    sides = ((getattr(labels, e.side).capitalize(), e.words) for e in board.edges if e.words)
    lines = [words if words.startswith(f"{side} ") else f"{side}. {words}" for side, words in sides]
    for space in board.spaces:
        held = space.contents
        if held.token or (held.text and (held.icon or held.box or held.image)):
            lines.append(geography.holdings(board, space, labels))
    return (_list(lines),)


def _list(texts: Iterable[str]) -> List:
    return List(tuple((Paragraph((text,)),) for text in texts))


def _header(name: str, heads: Literal["column", "row"], row: Tag) -> Tag:
    return row.child("TH", CellFacts(heads, 1, 1)) if name else row.child("TD")


def _cuts(cells: int, most: int) -> list[int]:
    return [*range(0, cells, ceil(cells / ceil(cells / most))), cells]


@lru_cache(maxsize=16)
def _boxes(fills: tuple[_Fill, ...]) -> tuple[Shape, ...]:
    return tuple(Box(rect, Pen(None, colour)) for rect, colour in fills)


@lru_cache(maxsize=16)
def _spots(area: Rect, cell: float) -> tuple[Shape, ...]:
    xs = [area.x + (n + 0.5) * cell for n in range(round(area.width / cell))]
    ys = [area.y + (n + 0.5) * cell for n in range(round(area.height / cell))]
    dots = Pen("rule", width=0.8, dash=(0, 4))
    return tuple(circle((x, y), cell * 0.33, dots) for y in ys for x in xs)


@lru_cache(maxsize=16)
def _ruling(area: Rect, cell: float, styles: tuple[str, ...], accent: str) -> tuple[Shape, ...]:
    """The lines of a patch. `styles` are those of its top, left, right and bottom."""
    left, top, right, bottom = area.x, area.y, area.x + area.width, area.y + area.height
    xs = [left + n * cell for n in range(round(area.width / cell))]
    ys = [top + n * cell for n in range(round(area.height / cell))]
    inner = Pen("muted", width=0.6)
    shapes: list[Shape] = [line((x, top), (x, bottom), pen=inner) for x in xs[1:]]
    shapes += [line((left, y), (right, y), pen=inner) for y in ys[1:]]
    pens = {
        "solid": Pen(width=1),
        "dashed": Pen(width=1.3, dash=(6, 4)),
        "heavy": Pen(accent, width=3.5),
        "join": inner,
    }
    top_pen, left_pen, right_pen, bottom_pen = (pens[style] for style in styles)
    start, end = left - left_pen.width / 2, right + right_pen.width / 2  # for square corners
    shapes += [
        line((left, top), (left, bottom), pen=left_pen),
        line((right, top), (right, bottom), pen=right_pen),
        line((start, bottom), (end, bottom), pen=bottom_pen),
        line((start, top), (end, top), pen=top_pen),
    ]
    for side, style in zip(OUTWARDS, styles, strict=True):
        if style == "join":
            shapes += join_marks(area, side)
    return tuple(shapes)
