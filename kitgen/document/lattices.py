"""Where the cells of a square or hexagonal board lie, and which touch which."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from kitgen.document.board import Board, Contents, Direction, Neighbour, Site, Space
from kitgen.document.numerals import column_name
from kitgen.document.units import Size

HEX_HEIGHT = 2 / 3**0.5  # from point to point, of a hex that is 1 across its flats

_SQUARE_STEPS: dict[Direction, tuple[int, int]] = {
    "north": (-1, 0),
    "east": (0, 1),
    "south": (1, 0),
    "west": (0, -1),
}
_SQUARE_CORNERS = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
# In rows, and in halves of a hex's width.
_HEX_STEPS: dict[Direction, tuple[int, int]] = {
    "north_east": (-1, 1),
    "east": (0, 2),
    "south_east": (1, 1),
    "south_west": (1, -1),
    "west": (0, -2),
    "north_west": (-1, -1),
}
_HEX_CORNERS = (0, -0.5), (0.5, -0.25), (0.5, 0.25), (0, 0.5), (-0.5, 0.25), (-0.5, -0.25)
# What lies beyond each side of a cell, in the order of its outline.
SIDES = {"square": tuple(_SQUARE_STEPS), "hex": tuple(_HEX_STEPS)}


def cell_name(column: str, row: str) -> str:
    """Names that run together well give "B2", and others "Gold, Spring"."""
    is_like_b2 = column.isupper() and column.isalpha() and row.isdecimal()
    return column + row if is_like_b2 else ", ".join(filter(None, (column, row)))


@lru_cache(maxsize=16)  # a thousand tables have the same few boards
def square_sites(rows: int, columns: int, cell: float) -> tuple[Site, ...]:
    return tuple(
        Site(
            (x := (column + 0.5) * cell, y := (row + 0.5) * cell),
            _outline(x, y, _SQUARE_CORNERS, cell, cell),
            tuple(
                Neighbour((row + down) * columns + column + across, direction)
                for direction, (down, across) in _SQUARE_STEPS.items()
                if 0 <= row + down < rows and 0 <= column + across < columns
            ),
            row,
            column,
        )
        for row in range(rows)
        for column in range(columns)
    )


def square_board(
    rows: Sequence[Sequence[Contents]],
    cell: float,
    column_names: Sequence[str],
    row_names: Sequence[str],
) -> Board:
    """The rows may go unnamed."""
    names = (cell_name(c, r) for r in row_names or [""] * len(rows) for c in column_names)
    sites = square_sites(len(rows), len(column_names), cell)
    return Board(
        "square",
        Size(len(column_names) * cell, len(rows) * cell),
        cell,
        tuple(map(Space, names, sites, (contents for row in rows for contents in row))),
        column_names=tuple(column_names),
        row_names=tuple(row_names),
    )


def hexagon_rows(radius: int) -> tuple[int, ...]:
    """The lengths of the rows of a large hexagon: 3, 4, 5, 4 and 3 for a radius of 2."""
    return tuple(2 * radius + 1 - abs(row) for row in range(-radius, radius + 1))


def hexes_interlock(lengths: Sequence[int]) -> bool:
    """Rows of one length do, with every second moved right. So do some that are centred."""
    return len(set(lengths)) == 1 or all((a - b) % 2 for a, b in pairwise(lengths))


@lru_cache(maxsize=16)
def hex_sites(lengths: tuple[int, ...], cell: float) -> tuple[Site, ...]:
    """Hexes with their points up, in rows that interlock. `cell` is the width across the flats."""
    is_even = len(set(lengths)) == 1
    indents = [row % 2 if is_even else max(lengths) - n for row, n in enumerate(lengths)]
    starts = [0, *accumulate(lengths)]
    index_at = {
        (row, indents[row] + 2 * column): starts[row] + column
        for row, length in enumerate(lengths)
        for column in range(length)
    }
    height = cell * HEX_HEIGHT
    return tuple(
        Site(
            (x := (halves + 1) * cell / 2, y := (0.75 * row + 0.5) * height),
            _outline(x, y, _HEX_CORNERS, cell, height),
            tuple(
                Neighbour(index_at[row + down, halves + across], direction)
                for direction, (down, across) in _HEX_STEPS.items()
                if (row + down, halves + across) in index_at
            ),
            row,
            index - starts[row],
        )
        for (row, halves), index in index_at.items()
    )


def hex_board(rows: Sequence[Sequence[Contents]], cell: float) -> Board:
    """A hex is named by its place in its row, and by that row: C2 is the third in the second."""
    lengths = tuple(map(len, rows))
    sites = hex_sites(lengths, cell)
    names = (f"{column_name(n)}{row}" for row, k in enumerate(lengths, 1) for n in range(k))
    width = max(site.centre[0] for site in sites) + cell / 2
    size = Size(width, (0.75 * len(rows) + 0.25) * cell * HEX_HEIGHT)
    contents = (each for row in rows for each in row)
    return Board("hex", size, cell, tuple(map(Space, names, sites, contents)))


def _outline(
    x: float, y: float, corners: Sequence[tuple[float, float]], width: float, height: float
) -> tuple[tuple[float, float], ...]:
    return tuple((x + across * width, y + down * height) for across, down in corners)
