"""Where the spaces of a path lie: in rows that run to and fro, joined at alternate ends."""

from functools import lru_cache
from math import atan2, ceil, tau
from typing import get_args

from kitgen.document.board import Direction, Neighbour, Site
from kitgen.document.geometry.plane import corners_of
from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import Rect, Size

_ROW_GAP = 0.24  # of a cell, so that a row is seen to join the next only at its end


def eighths(start: Point, end: Point) -> float:
    """The bearing of one point from another: clockwise, from where north begins."""
    return (atan2(end[0] - start[0], start[1] - end[1]) / tau * 8 + 0.5) % 8


def direction(start: Point, end: Point) -> Direction:
    found: Direction = get_args(Direction)[int(eighths(start, end)) % 8]
    return found


def path_size(count: int, columns: int, cell: float) -> Size:
    rows = ceil(count / columns)
    return Size(min(columns, count) * cell, (rows + (rows - 1) * _ROW_GAP) * cell)


@lru_cache(maxsize=16)  # a thousand tables have the same few boards
def path_sites(count: int, columns: int, cell: float, *, climbs: bool) -> tuple[Site, ...]:
    """From the top left or, if it `climbs`, the bottom left. A space's next comes first."""
    rows, places = ceil(count / columns), []
    for index in range(count):
        row, along = divmod(index, columns)
        places.append(
            (rows - 1 - row if climbs else row, columns - 1 - along if row % 2 else along)
        )
    centres = [((x + 0.5) * cell, (y * (1 + _ROW_GAP) + 0.5) * cell) for y, x in places]
    return tuple(
        Site(
            (x, y),
            corners_of(Rect(x - cell / 2, y - cell / 2, cell, cell)),
            tuple(
                Neighbour(other, direction((x, y), centres[other]))
                for other in (index + 1, index - 1)
                if 0 <= other < count
            ),
            *places[index],
        )
        for index, (x, y) in enumerate(centres)
    )
