"""Boards at true size. One of squares is a table to a listener, in which each cell names itself."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import ceil, inf
from typing import Literal

from msgspec.structs import replace

from kitgen.document.board import Board, Contents, Space
from kitgen.document.geometry.plane import corners_of
from kitgen.document.geometry.shapes import Point, Shape
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.spoken import board_text
from kitgen.document.tree import Blocks, List, Panel, Paragraph
from kitgen.problems import refusal
from kitgen.writers.board_drawing.contents import even_sizes, is_like_a_number, stack_what_fits
from kitgen.writers.board_drawing.ground import fills, ground, ruling
from kitgen.writers.fonts.scripts import printable
from kitgen.writers.layout.boards.maps import MapSetter
from kitgen.writers.layout.boards.patches import BoardSetter, Patch
from kitgen.writers.layout.boards.values import Values, fitted_values
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.large_print.ordinary import trial_of
from kitgen.writers.layout.marks import (
    CellFacts,
    Ink,
    Mark,
    Slot,
    Strip,
    TableFacts,
    Tag,
    Text,
    Widget,
    height_of,
)

_COUNT_BOX = 1.52  # ems
_Corner = tuple[float, float, Size]  # where the box of a count is


class SquareSetter(BoardSetter):
    def __init__(self, board: Board, frame: Frame) -> None:
        super().__init__(board, frame)
        self._rows, self._stub = board.rows, int(bool(board.row_names))
        self._coordinate = frame.font(12, "bold")
        self._count = frame.font(board.type_size or 14, "bold", frame.accent)
        if self._large:
            names = max(map(self._coordinate.width, board.row_names), default=0)
            self._margins["left"] = names + 3 * MM if board.prints_row_names else 3 * MM
            self._margins["top"] = self._band if board.prints_column_names else MM
            self._row_name_offset = self._margins["left"] / 2
        else:
            self._join_margins |= dict.fromkeys(("left", "right", "top"), 2 * board.BAND)
            self._row_name_offset = 0.55 * self._band
            beside = (1.5 if board.prints_row_names else 0.64) * self._band
            above = (1.58 if board.prints_column_names else 0.64) * self._band
            self._word_offsets |= {"left": beside, "right": beside, "top": above}
            worded = (edge.side for edge in board.edges if edge.words)
            self._edge_slots = {side: frame.parent.child("P").slot() for side in worded}
        held = {space.contents: None for space in board.spaces}
        self._in_corner = {each: self._corner(each.text) for each in self._for_corners(held)}
        self._small = frame.font(0)
        middle = [each for each in held if each not in self._in_corner]
        self._only_words = [each.text for each in middle if each.is_only_words]
        inside = _inside(Rect(0, 0, board.cell, board.cell))
        stacks = [(each, inside) for each in middle if not each.is_only_words]
        self._stack_sizes = even_sizes(board, stacks, self._text)
        table = frame.parent.child("Table", TableFacts(board.summary) if board.summary else None)
        row, header = table.child("TR"), [""] * self._stub + list(board.column_names)
        self._tags = [[_header(name, "column", row) for name in header]]
        for index, spaces in enumerate(self._rows):
            row = table.child("TR")
            stub = [_header(board.row_names[index], "row", row)] if self._stub else []
            self._tags.append(stub + [row.child("TD") for _ in spaces])

    @cached_property
    def values(self) -> Values:
        return fitted_values(self._only_words, self._board, self._frame)

    def _count_box(self, text: str) -> Size:
        height = self._count.size * _COUNT_BOX
        return Size(max(self._count.width(text) + 6, height), height)

    def _corner(self, text: str) -> tuple[Size, Text]:
        """A count's box, and the count within it."""
        box = self._count_box(text)
        return box, self._centred(text, (box.width / 2, box.height / 2 + 0.5), self._count, None)

    def _for_corners(self, held: Iterable[Contents]) -> list[Contents]:
        """Counts go where tokens do not hide them. So do words, if all of the board's can."""
        if self._board.values != "corner":
            return []
        fits = {
            each: max(self._count_box(each.text))
            <= self._board.cell * (1 if each.is_plain else 0.4)
            for each in held
            if each.text
        }
        words_fit = all(fits[each] for each in fits if each.is_plain)
        return [each for each in fits if fits[each] and (words_fit or is_like_a_number(each.text))]

    def _cuts(self, axis: int, most: float) -> list[float]:
        length, cell = self._board.size[axis], self._board.cell
        if most < cell:
            return []
        cells = round(length / cell)
        step = ceil(cells / ceil(cells / (most // cell)))
        return [n * cell for n in (*range(0, cells, step), cells)]

    def _marks(self, patch: Patch) -> list[Mark]:
        board, area, side = self._board, patch.area, self._board.cell
        column, row, across, down = (round(length / side) for length in area)
        rows, columns = range(row, row + down), range(column, column + across)
        cells, corners = list[Space](), list[_Corner]()
        texts = list(self._coordinates(rows, columns, area))
        for row, column, square in _squares(rows, columns, side):
            cells.append(self._rows[row][column])
            tag = self._tags[row + 1][column + self._stub]
            texts += self._cell(cells[-1], tag, square, corners)
        if self._only_words:
            self.values.warn_of_small_type()
        lines = ruling(board, area, self._frame.accent, self._frame.medium, patch.joins)
        return [*map(Ink, (*ground(board, area, cells), _tints(tuple(corners)), lines)), *texts]

    def _unseen(self, words: str, at: Point, tag: Tag) -> Text:
        return Text(*at, printable(words), self._small, tag.last_slot(), unseen=True)

    def _coordinates(self, rows: range, columns: range, area: Rect) -> Iterator[Mark]:
        """Each is heard from the first patch that shows it."""
        cell, style, out = self._board.cell, self._coordinate, self._row_name_offset
        prints_columns, prints_rows = self._board.prints_column_names, self._board.prints_row_names
        for column in columns:
            slot = None if rows.start else self._tags[0][column + self._stub].slot()
            at = (column + 0.5) * cell, area.y - self._band * 0.6
            name = self._board.column_names[column]
            if prints_columns:
                yield self._fitted(name, at, cell, slot)
            elif slot:
                yield Text(at[0], area.y, printable(name), self._small, slot, unseen=True)
        word = printable(f"{self._frame.medium.labels.row} ")
        for row, name in zip(rows, self._board.row_names[rows.start :], strict=False):
            y, tag = (row + 0.5) * cell, self._tags[row + 1][0]
            if name.isdecimal() and not columns.start:  # or it would sound like a count
                x = area.x - min(self._small.width(word), 2 * self._board.BAND)
                yield self._unseen(word, (x, y + cell / 2 - 1), tag)
            slot = None if columns.start else tag.last_slot()
            if not prints_rows:
                yield Text(area.x, y, printable(name), self._small, slot, unseen=True)
            elif style.width(name) <= 2 * out:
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
                self._report(what, "Shorten it, or make the cells larger.")
        return self._centred(text, at, style, slot)

    def _cell(self, space: Space, tag: Tag, square: Rect, corners: list[_Corner]) -> list[Mark]:
        contents, (x, y, _, side) = space.contents, square
        foot = x, y + side - 1
        if is_plain := contents.is_plain:
            marks: list[Mark] = [self._unseen(f"{space.name}: ", foot, tag)] if space.name else []
        else:
            words = board_text.describe_contents(self._board, space, self._frame.medium.labels)
            marks = [self._unseen(words, foot, tag)]
        has_more = contents.icon or contents.token or contents.box
        if corner := self._in_corner.get(contents):
            box, count = corner
            corners.append((x, y, box))
            slot = tag.last_slot() if is_plain else None
            marks.append(Text(x + count.x, y + count.y, count.text, count.style, slot))
            if not has_more:
                return marks
            contents, square = replace(contents, text=""), square.inset(box.height / 2)
        elif contents.is_only_words:
            return [*marks, *self._words(space, tag, square)]
        elif not (contents.text or has_more):
            return marks
        held = stack_what_fits(
            contents, _inside(square), self._text, self._stack_sizes.get(contents)
        )
        if held.is_crowded and not self._large:  # whose legend has the words
            self._report_crowding(space)
        marks.append(Ink(held.shapes))
        if contents.box and held.box:
            marks.append(widget := Widget(held.box, contents.box))
            tag.child("Form").kids.append(widget)
        return marks

    def _words(self, space: Space, tag: Tag, square: Rect) -> Iterator[Mark]:
        contents = space.contents
        heard = tag if contents.is_plain else None
        if contents.text not in self.values.unfit:
            yield self.values.draw(contents.text, square, self._text.ink_on(contents.fill), heard)
        elif not self._large:
            what = f'"{contents.text}" is too long for a cell of this board'
            self._report(what, "Shorten it, or make the cells larger.")
        elif heard:  # the legend shows it
            yield self._unseen(contents.text, (square.x, square.y + square.height / 2), tag)


def board_setter(board: Board, frame: Frame) -> BoardSetter:
    return SquareSetter(board, frame) if board.shape == "square" else MapSetter(board, frame)


def set_board(board: Board, frame: Frame) -> list[Strip]:
    if not board.true_size and (scale := scale_to_fill(board, frame)) < 1 - 1e-9:
        board = board.scaled(scale)
    setter = board_setter(board, frame)
    size = setter.size(board.area)
    is_tall = size.height > frame.height + 0.01 and not frame.on_card  # a zone checks its own
    if is_tall or size.width > frame.width + 0.01:
        what = f"a board of {size} is too {'tall' if is_tall else 'wide'} for its place"
        raise refusal(
            what, "Use smaller cells, or make it a piece of the kind board.", board.source
        )
    at = frame.offset(size.width, "centre"), 0
    return [Strip(size.height, [setter.draw(Patch(board.area), at, frame.width)])]


def outer_size(board: Board, frame: Frame) -> Size:
    """Large print has margins of its own."""
    if not frame.medium.large_print:
        return board.outer_size
    return board_setter(board, trial_of(frame)).size(board.area)


def scale_to_fill(board: Board, frame: Frame) -> float:
    height = inf if frame.on_card else frame.height * frame.layout.max_image_height
    return max(board.scale_to_fill(Size(frame.width, height), outer_size(board, frame)), 0.05)


def fits_under(strips: Sequence[Strip], board: Board, panel: Panel, frame: Frame) -> bool:
    """In large print, a board with only a title stays under it if one page holds them both."""
    if not panel.heading or sum(len(zone.blocks) for zone in panel.zones) > 2:
        return False
    room = Size(frame.width, frame.height - height_of(strips) - frame.size)
    return room.holds(outer_size(board, frame))


def legend(board: Board, frame: Frame) -> Blocks:
    """What large print sets before the board, which has no room for such words."""
    labels = frame.medium.labels
    if board.shape != "square":
        spaces = [
            board_text.describe_space(board, s, labels) for s in board_text.listed_spaces(board)
        ]
        return *(Paragraph((text,)) for text in board_text.overview(board, labels)), *_list(spaces)
    sides = ((getattr(labels, e.side).capitalize(), e.words) for e in board.edges if e.words)
    lines = [words if words.startswith(f"{side} ") else f"{side}. {words}" for side, words in sides]
    values = SquareSetter(board, trial_of(frame)).values
    for space in board.spaces:
        held = space.contents
        is_cramped = held.text in values.unfit or held.text in values.broken
        if is_cramped or held.token or (held.text and not held.is_only_words):
            lines.append(board_text.describe_contents(board, space, labels))
    return _list(lines)


@lru_cache(maxsize=16)  # a thousand tables have the same few boards
def _squares(rows: range, columns: range, side: float) -> list[tuple[int, int, Rect]]:
    return [(y, x, Rect(x * side, y * side, side, side)) for y, x in product(rows, columns)]


@lru_cache(maxsize=16)
def _tints(corners: tuple[_Corner, ...]) -> tuple[Shape, ...]:
    return fills(tuple((corners_of(Rect(x, y, *size)), "tint") for x, y, size in corners))


def _inside(square: Rect) -> Rect:
    return square.inset(max(MM, square.width * 0.1))


def _list(texts: Sequence[str]) -> Blocks:
    return (List(tuple((Paragraph((text,)),) for text in texts)),) if texts else ()


def _header(name: str, heads: Literal["column", "row"], row: Tag) -> Tag:
    return row.child("TH", CellFacts(heads, 1, 1)) if name else row.child("TD")
