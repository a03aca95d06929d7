"""A table with a grid: a board of true size, which is still one table to a listener.

A board is drawn a patch at a time. Usually one patch is all of it, but a board too large for the
paper has a patch on each sheet, with marks to join them by.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import ceil

from kitgen.document.contrast import MIN_CONTRAST, contrast, is_dark
from kitgen.document.shapes import Box, Pen, Point, Shape, arrowhead, circle, line
from kitgen.document.tree import Cell, Grid, Paragraph, Table, Zone
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import Problem, refusal
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Mark, Placed, Slot, Strip, Tag, Text
from kitgen.writers.layout.tables import cell_tag, table_tag
from kitgen.writers.layout.text.fonts import Style
from kitgen.writers.layout.text.scripts import check_script, printable
from kitgen.writers.layout.zones import fit_zone

_COUNT_BOX = 1.52  # ems
_Fill = tuple[Rect, str]
_OUTWARDS: dict[str, Point] = {"top": (0, -1), "left": (-1, 0), "right": (1, 0), "bottom": (0, 1)}


@dataclass(frozen=True)
class Patch:
    """Some rows and columns of a board. `joins` labels each side that another patch continues."""

    rows: range
    columns: range
    joins: tuple[tuple[str, str], ...] = ()


class BoardSetter:
    """Tags a board once, and draws any patch of it. Large print leaves its edges' words out."""

    def __init__(self, table: Table, grid: Grid, frame: Frame) -> None:
        self._table, self._grid, self._frame = table, grid, frame
        self._stub = int(table.has_row_headers)
        self.whole = Patch(range(len(table.rows) - 1), range(table.width - self._stub))
        self._large = bool(frame.medium.large_print)
        self._coordinate = frame.font(12, "bold")
        self._count = frame.font(14, "bold", frame.accent)
        self._band = max(grid.BAND, self._coordinate.size * 1.2)
        self._margins = 2 * grid.BAND, 2 * grid.BAND, 2 * grid.BAND, grid.BAND
        if self._large:
            names = (self._coordinate.width(row[0].text) for row in table.rows if self._stub)
            self._margins = max(names, default=0) + 3 * MM, self._band, MM, MM
        worded = () if self._large else (edge for edge in grid.edges if edge.words)
        self._edge_slots = {edge: frame.parent.child("P").slot() for edge in worded}
        tag = table_tag(table, frame.parent)
        self._tags = [
            [cell_tag(cell, row) for cell in cells]
            for cells in table.rows
            for row in [tag.child("TR")]
        ]

    def size(self, patch: Patch) -> Size:
        left, top, right, bottom = self._margins
        cell = self._grid.cell
        return Size(left + len(patch.columns) * cell + right, top + len(patch.rows) * cell + bottom)

    def patches(self, room: Size) -> list[Patch]:
        """As few patches as fit the room, of even size. None if not even one cell fits."""
        bare, cell = self.size(Patch(range(0), range(0))), self._grid.cell
        across, down = (
            int((side - edge + 0.01) // cell) for side, edge in zip(room, bare, strict=True)
        )
        if min(across, down) < 1:
            return []
        rows, columns = _shared_out(self.whole.rows, down), _shared_out(self.whole.columns, across)
        patches = []
        for number, (row, column) in enumerate(product(range(len(rows)), range(len(columns))), 1):
            joins = tuple(
                (side, "{} ↔ {}".format(*sorted((number, number + int(dx + dy * len(columns))))))
                for side, (dx, dy) in _OUTWARDS.items()
                if 0 <= row + dy < len(rows) and 0 <= column + dx < len(columns)
            )
            patches.append(Patch(rows[row], columns[column], joins))
        return patches

    def draw(self, patch: Patch) -> list[Mark]:
        left, top, right, bottom = self._margins
        size = self.size(patch)
        area = Rect(left, top, size.width - left - right, size.height - top - bottom)
        fills: list[_Fill] = []
        texts = list(self._coordinates(patch, area))
        for (down, row), (across, column) in product(
            enumerate(patch.rows), enumerate(patch.columns)
        ):
            side = self._grid.cell
            square = Rect(area.x + across * side, area.y + down * side, side, side)
            cell = self._table.rows[row + 1][column + self._stub]
            tag = self._tags[row + 1][column + self._stub]
            if cell.fill:
                fills.append((square, cell.fill))
            if cell.blocks:
                texts += self._value(cell, tag, square, fills)
        edges: dict[str, str] = {edge.side: edge.line for edge in self._grid.edges}
        styles = tuple(
            "join" if side in dict(patch.joins) else edges.get(side, "solid") for side in _OUTWARDS
        )
        ruling = _ruling(area, self._grid.cell, self._spot_radius(), styles, self._frame.accent)
        return [Ink(_boxes(tuple(fills))), Ink(ruling), *self._edge_words(patch, area), *texts]

    def _spot_radius(self) -> float:
        """A spot keeps clear of the count in the corner, and goes if that leaves it too small."""
        cell = self._grid.cell
        clear = (cell / 2 - self._count.size * _COUNT_BOX) * 2**0.5 - MM
        radius = min(cell * 0.33, clear) if self._large else cell * 0.33
        return radius if self._grid.spots and radius > cell * 0.2 else 0

    def _centred(self, text: str, at: Point, style: Style, slot: Slot | None) -> Text:
        text = printable(text)
        check_script(text, style.typeface, self._frame.report, self._table.source)
        return Text(at[0] - style.width(text) / 2, style.baseline(at[1]), text, style, slot)

    def _coordinates(self, patch: Patch, area: Rect) -> Iterator[Mark]:
        """Each is heard from the first patch that shows it."""
        cell, style, rows = self._grid.cell, self._coordinate, self._table.rows
        for across, column in enumerate(patch.columns):
            slot = None if patch.rows.start else self._tags[0][column + self._stub].slot()
            at = area.x + (across + 0.5) * cell, area.y - self._band * 0.6
            yield self._fitted(rows[0][column + self._stub].text, at, cell, slot)
        out = self._margins[0] / 2 if self._large else self._band * 0.55
        for down, row in enumerate(patch.rows if self._stub else ()):
            name, y = rows[row + 1][0].text, area.y + (down + 0.5) * cell
            slot = None if patch.columns.start else self._tags[row + 1][0].slot()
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
            self._frame.report.add(Problem(what, hint, self._table.source))
        return self._centred(text, at, style, slot)

    def _value(self, cell: Cell, tag: Tag, square: Rect, fills: list[_Fill]) -> list[Mark]:
        """A count goes in the corner, where tokens do not hide it, and words in the middle."""
        text, height = cell.text, self._count.size * _COUNT_BOX
        width = max(self._count.width(text) + 6, height)
        if self._grid.values == "corner" and width <= square.width and height <= square.height:
            fills.append((Rect(square.x, square.y, width, height), "tint"))
            at = square.x + width / 2, square.y + height / 2 + 0.5
            return [self._centred(text, at, self._count, tag.slot())]
        zone = Zone(
            square.inset(MM),
            (Paragraph((text,)),),
            12,
            "centre",
            "middle",
            ink=self._ink_on(cell.fill or "paper"),
            hint=f'Shorten "{text}", or make the cells larger.',
            source=self._table.source,
        )
        return [fit_zone(zone, replace(self._frame, parent=tag, in_cell=True))]

    def _ink_on(self, fill: str) -> str:
        theme = self._frame.medium.theme.colours
        ink, ground = theme["ink"], theme.get(fill, fill)
        if contrast(ink, ground) >= MIN_CONTRAST:
            return "ink"
        return "#ffffff" if is_dark(ground) else "#000000"

    def _edge_words(self, patch: Patch, area: Rect) -> Iterator[Mark]:
        joins = dict(patch.joins)
        for side, label in joins.items() if not self._large else ():
            yield self._along(side, label, self._frame.font(10, "bold"), area, None)
        for edge, slot in self._edge_slots.items():
            if edge.side not in joins:
                heavy = edge.line == "heavy"
                style = (
                    self._frame.font(10, "bold", self._frame.accent)
                    if heavy
                    else self._frame.font(10)
                )
                is_first = not (
                    patch.rows if edge.side in ("left", "right") else patch.columns
                ).start
                yield self._along(edge.side, edge.words, style, area, slot if is_first else None)

    def _along(self, side: str, words: str, style: Style, area: Rect, slot: Slot | None) -> Text:
        band, (dx, dy) = self._band, _OUTWARDS[side]
        flat = self._centred(words, (0, 0), style, slot)
        if -2 * flat.x > (area.height + 2 * band if dx else max(self._frame.width, area.width)):
            what = f'"{words}" is too long for the {side} edge of the board'
            hint = "Shorten it, or make the cells larger."
            self._frame.report.add(Problem(what, hint, self._table.source))
        out = {"top": 1.58, "bottom": 0.64}.get(side, 1.5 if self._stub else 0.7) * band
        x = area.x + area.width / 2 + dx * (area.width / 2 + out)
        y = area.y + area.height / 2 + dy * (area.height / 2 + out)
        if dy:
            return replace(flat, x=x + flat.x, y=y + flat.y)
        return replace(flat, x=x - dx * flat.y, y=y + dx * flat.x, turns=int(-dx))


def set_board(table: Table, grid: Grid, frame: Frame) -> list[Strip]:
    board = BoardSetter(table, grid, frame)
    size = board.size(board.whole)
    if size.width > frame.width + 0.01:
        raise refusal(
            f"a board of {size} is too wide for its place", "Use smaller cells.", table.source
        )
    return [
        Strip(size.height, [Placed(frame.offset(size.width, "centre"), 0, board.draw(board.whole))])
    ]


def _shared_out(whole: range, most: int) -> list[range]:
    each = ceil(len(whole) / ceil(len(whole) / most))
    return [whole[start : start + each] for start in range(0, len(whole), each)]


@lru_cache(maxsize=16)
def _boxes(fills: tuple[_Fill, ...]) -> tuple[Shape, ...]:
    return tuple(Box(rect, Pen(None, colour)) for rect, colour in fills)


@lru_cache(maxsize=16)
def _ruling(
    area: Rect, cell: float, spot: float, styles: tuple[str, ...], accent: str
) -> tuple[Shape, ...]:
    """The lines of a patch. `styles` are those of its top, left, right and bottom."""
    left, top, right, bottom = area.x, area.y, area.x + area.width, area.y + area.height
    xs = [left + n * cell for n in range(round(area.width / cell))]
    ys = [top + n * cell for n in range(round(area.height / cell))]
    dots, inner = Pen("rule", width=0.8, dash=(0, 4)), Pen("muted", width=0.6)
    shapes: list[Shape] = [
        circle((x + cell / 2, y + cell / 2), spot, dots) for y in ys for x in xs if spot
    ]
    shapes += [line((x, top), (x, bottom), pen=inner) for x in xs[1:]]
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
    # Two of these triangles make a diamond when their sheets are joined truly.
    for (dx, dy), style in zip(_OUTWARDS.values(), styles, strict=True):
        for share in (0.12, 0.88) if style == "join" else ():
            x = (right if dx > 0 else left) if dx else left + share * area.width
            y = (bottom if dy > 0 else top) if dy else top + share * area.height
            shapes.append(arrowhead((x - dx * 2 * MM, y - dy * 2 * MM), (-dx, -dy), 2 * MM, "ink"))
    return tuple(shapes)
