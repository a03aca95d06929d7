"""Diagrams of a board, and of the whole table."""

from collections.abc import Callable, Iterator, Mapping

from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Lettering,
    Pen,
    Picture,
    Point,
    Shape,
    arrowhead,
    circle,
    line,
)
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.words.numerals import column_name
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile.model import SandpileStart
from kitgen.systems.sandpile.toppling import TOWER, Counts, Topple, landing_cell

_THIN = Pen("rule", width=0.5)
_INSIDE = Pen("accent", width=2.4)
_LOSING = Pen(width=0.9, dash=(3, 2))

# The way from the centre to each seat, and the way that its owner's columns run.
_BEARINGS: Mapping[str, tuple[Point, Point]] = {
    "north": ((0, -1), (-1, 0)),
    "east": ((1, 0), (0, -1)),
    "south": ((0, 1), (1, 0)),
    "west": ((-1, 0), (0, 1)),
}
_PLAN_SIDE = 94 * MM
_CENTRE_LABEL_END = 21.5 * MM  # from the middle of the centre
_EMBLEM = 9 * MM
_MIN_COUNTED_CELL = 3.9 * MM


def board_diagram(counts: Counts, centre: int | None, topple: Topple | None = None) -> Picture:
    """A board under the centre, at rulebook size. With no count for that, cells show their names.

    Towers are ringed, and arrowheads show a topple.
    """
    cell, left, top = 9.5 * MM, 7 * MM, 14 * MM
    rows, columns = len(counts), len(counts[0])
    right, bottom = left + columns * cell, top + rows * cell
    middles = [left + (column + 0.5) * cell for column in range(columns)]
    shapes: list[Shape] = []
    for row, stacks in enumerate(counts):
        shapes.append(Lettering(str(row + 1), (1.8 * MM, top + (row + 0.5) * cell), 12, "muted"))
        for column, stack in enumerate(stacks):
            rect = Rect(left + column * cell, top + row * cell, cell, cell)
            middle = rect.x + cell / 2, rect.y + cell / 2
            toppled = topple is not None and topple.cell == (row, column)
            changed = toppled or (topple is not None and (row, column) in topple.reached)
            shapes.append(Box(rect, Pen("rule", "tint" if changed else None, width=0.5)))
            if centre is None:
                shapes.append(Lettering(cell_name((row, column)), middle, 12))
                continue
            if stack >= TOWER:
                shapes.append(circle(middle, cell * 0.33, Pen("accent", "paper", width=1.5)))
            shapes.append(Lettering(str(stack), middle, 12, bold=changed or stack >= TOWER))
    shapes += [
        Lettering(column_name(column), (x, bottom + 4 * MM), 12, "muted")
        for column, x in enumerate(middles)
    ]
    fed_from = topple.cell.column if topple and topple.to_centre else None
    shapes += _centre(centre, [(x, top) for x in middles], fed_from)
    shapes += _losing_edges((left, top), (left, bottom), (right, bottom), (right, top))
    shapes.append(line((left, top), (right, top), pen=_INSIDE))
    if topple:
        x, y = left + (topple.cell.column + 0.5) * cell, top + (topple.cell.row + 0.5) * cell
        reach = cell / 2 + 1.3 * MM
        for (dx, dy), _ in _BEARINGS.values():
            shapes.append(arrowhead((x + dx * reach, y + dy * reach), (dx, dy), 2.1 * MM, "ink"))
    width = max(right + 2 * MM, (left + right) / 2 + _CENTRE_LABEL_END)
    return Picture(Size(width, bottom + 6.5 * MM), tuple(shapes))


def _centre(count: int | None, inside: list[Point], fed_from: int | None) -> Iterator[Shape]:
    """A line joins it to each cell of the inside edge, and is heavy where a token has come."""
    x, y = middle = (inside[0][0] + inside[-1][0]) / 2, 4.8 * MM
    for column, start in enumerate(inside):
        pen = Pen(width=1.4) if column == fed_from else _THIN
        yield line(start, (start[0], start[1] - 2.6 * MM), (x, y + 4.4 * MM), pen=pen)
    square = Rect(x - 4.4 * MM, y - 4.4 * MM, 8.8 * MM, 8.8 * MM)
    yield Box(square, Pen("accent", "paper" if fed_from is None else "tint", width=1.5))
    yield Lettering("Centre", (x + 6.5 * MM, y), 12, "muted", align="left")
    if count is not None:
        yield Lettering(str(count), middle, 12, bold=fed_from is not None)


def _losing_edges(*corners: Point) -> list[Shape]:
    """Dashes, with the cells' own lines rubbed out from between them."""
    return [line(*corners, pen=Pen("paper", width=1)), line(*corners, pen=_LOSING)]


def table_plan(
    start: SandpileStart,
    names: Mapping[str, str],
    emblem_of: Callable[[str], Picture] | None = None,
) -> Picture:
    """The table from above. Cells too small for legible counts are left empty."""
    first = next(iter(start.boards.values()))
    rows, columns = len(first), len(first[0])
    gap = max(columns, 5) / 2 + 0.25  # from the middle of the table to an inside edge, in cells
    cell = min(_PLAN_SIDE / (2 * (gap + rows)), 9 * MM)
    half = (gap + rows) * cell + 1
    shapes: list[Shape] = []
    for seat, counts in start.boards.items():
        shapes += _seat(counts, names[seat], _BEARINGS[seat], gap, cell, half)
        if emblem_of:
            shapes.append(_emblem(emblem_of(seat), _BEARINGS[seat], gap * cell, half))
    radius = max(cell * 0.75, 3 * MM)
    shapes.append(circle((half, half), radius, Pen("accent", "tint", width=1.5)))
    shapes.append(Lettering(str(start.centre), (half, half), 13, bold=True))
    return Picture(Size(2 * half, 2 * half), tuple(shapes))


def _emblem(picture: Picture, bearing: tuple[Point, Point], gap: float, half: float) -> Shape:
    """Between a board and the centre, beside the arrow that joins them."""
    (out_x, out_y), (along_x, along_y) = bearing
    side = min(_EMBLEM, gap * 0.32)
    out, along = gap - side * 0.75, -side * 0.85
    x, y = half + out * out_x + along * along_x, half + out * out_y + along * along_y
    return Group(picture.shapes, (x - side / 2, y - side / 2), side / max(picture.size))


def _seat(
    counts: Counts, name: str, bearing: tuple[Point, Point], gap: float, cell: float, half: float
) -> Iterator[Shape]:
    (out_x, out_y), (along_x, along_y) = bearing
    rows, columns = len(counts), len(counts[0])

    def at(row: float, column: float) -> Point:
        out, along = (gap + row) * cell, (column - columns / 2) * cell
        return half + out * out_x + along * along_x, half + out * out_y + along * along_y

    for row, stacks in enumerate(counts):
        for column, stack in enumerate(stacks):
            x, y = at(row + 0.5, column + 0.5)
            yield Box(Rect(x - cell / 2, y - cell / 2, cell, cell), _THIN)
            if cell >= _MIN_COUNTED_CELL:
                yield Lettering(str(stack), (x, y), 11 if cell > 6 * MM else 9, bold=True)
    yield from _losing_edges(at(0, 0), at(rows, 0), at(rows, columns), at(0, columns))
    yield line(at(0, 0), at(0, columns), pen=_INSIDE)
    landing = landing_cell(columns).column + 0.5
    tip = at(-0.2, landing)
    yield line((half, half), at(-0.4, landing), pen=Pen("rule", width=0.8))
    yield arrowhead(tip, (out_x, out_y), 2 * MM, "muted")
    # Each name stands in the corner to its owner's left, by the outer edge.
    x, y = at(rows, 0)
    if out_y:
        place = x - along_x * 2 * MM, y - out_y * 2 * MM
        yield Lettering(name, place, 12, "accent", True, "left" if along_x < 0 else "right")
    else:
        place = x, y - along_y * 3.5 * MM
        yield Lettering(name, place, 12, "accent", True, "right" if out_x > 0 else "left")
