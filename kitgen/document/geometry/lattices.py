"""Where the cells of a square or hexagonal board lie, and which touch which."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from kitgen.document.board import Board, Contents, Direction, Neighbour, Site, Space
from kitgen.document.geometry.outlines import HEX_HEIGHT
from kitgen.document.geometry.plane import Ring, corners_of, sides_of
from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import Rect, Size

Tiling = Literal["square", "hex"]


class _CellShape(NamedTuple):
    """Of a width of 1. `steps` follow its sides clockwise, in rows and in halves of that width."""

    height: float
    row_pitch: float  # as a share of the height
    corners: Ring
    steps: dict[Direction, tuple[int, int]]


_CELLS = {
    "square": _CellShape(
        1,
        1,
        corners_of(Rect(-0.5, -0.5, 1, 1)),
        {"north": (-1, 0), "east": (0, 2), "south": (1, 0), "west": (0, -2)},
    ),
    "hex": _CellShape(
        HEX_HEIGHT,
        0.75,
        ((0, -0.5), (0.5, -0.25), (0.5, 0.25), (0, 0.5), (-0.5, 0.25), (-0.5, -0.25)),
        {
            "north_east": (-1, 1),
            "east": (0, 2),
            "south_east": (1, 1),
            "south_west": (1, -1),
            "west": (0, -2),
            "north_west": (-1, -1),
        },
    ),
}


def _cell_name(column: str, row: str) -> str:
    """Names that run together well give "B2", and others "Gold, Spring"."""
    is_like_b2 = column.isupper() and column.isalpha() and row.isdecimal()
    return column + row if is_like_b2 else ", ".join(filter(None, (column, row)))


def hexagon_rows(radius: int) -> tuple[int, ...]:
    """The lengths of the rows of a large hexagon: 3, 4, 5, 4 and 3 for a radius of 2."""
    return tuple(2 * radius + 1 - abs(row) for row in range(-radius, radius + 1))


def hexes_interlock(lengths: Sequence[int]) -> bool:
    """Rows of one length do, with every second moved right. So do some that are centred."""
    return len(set(lengths)) == 1 or all((a - b) % 2 for a, b in pairwise(lengths))


@lru_cache(maxsize=16)  # a thousand tables have the same few boards
def sites_of(shape: Tiling, lengths: tuple[int, ...], cell: float) -> tuple[Site, ...]:
    """Cells of a width, in rows of some lengths. Hexes have their points up."""
    unit, is_staggered = _CELLS[shape], shape == "hex" and len(set(lengths)) == 1
    indents = [row % 2 if is_staggered else max(lengths) - n for row, n in enumerate(lengths)]
    places = ((row, indents[row] + 2 * n) for row, k in enumerate(lengths) for n in range(k))
    index_at, height = {place: n for n, place in enumerate(places)}, cell * unit.height
    return tuple(
        Site(
            (x := (halves + 1) * cell / 2, y := (unit.row_pitch * row + 0.5) * height),
            tuple((x + across * cell, y + down * height) for across, down in unit.corners),
            tuple(
                Neighbour(index_at[row + down, halves + across], direction)
                for direction, (down, across) in unit.steps.items()
                if (row + down, halves + across) in index_at
            ),
            row,
            (halves - indents[row]) // 2,
        )
        for row, halves in index_at
    )


def grid_board(
    shape: Tiling,
    lengths: tuple[int, ...],
    cell: float,
    names: tuple[Sequence[str], Sequence[str]],
    contents: Callable[[str, int, int], Contents],
) -> Board:
    """`names` are of the columns and any rows. `contents` takes a cell's name, row and column."""
    (columns, rows), sites, spaces = names, sites_of(shape, lengths, cell), list[Space]()
    for row, length in enumerate(lengths):
        for column in range(length):
            name = _cell_name(columns[column], rows[row] if rows else "")
            spaces.append(Space(name, sites[len(spaces)], contents(name, row, column)))
    width = max(site.centre[0] for site in sites) + cell / 2
    board = Board(shape, Size(width, max(y for _, y in sites[-1].outline)), cell, tuple(spaces))
    if shape == "hex":  # its columns are not straight, so only its cells have names
        return board
    return replace(board, column_names=tuple(columns), row_names=tuple(rows))


def cell_sides(board: Board) -> Iterator[tuple[Site, Direction, tuple[Point, Point], bool]]:
    """Each side once: its cell, the way that it faces, its ends, and whether two cells share it."""
    for index, space in enumerate(board.spaces):
        beyond = {each.direction: each.index for each in space.site.neighbours}
        sides = sides_of(space.site.outline)
        for direction, ends in zip(_CELLS[board.shape].steps, sides, strict=True):
            if beyond.get(direction, index) >= index:
                yield space.site, direction, ends, direction in beyond
