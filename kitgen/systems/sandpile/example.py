"""The cascade that a rulebook walks through, played by the engine under the options in force."""

from dataclasses import dataclass

from kitgen.document.geometry.shapes import Picture
from kitgen.systems.cells import cell_name
from kitgen.systems.sandpile.drawings import board_diagram
from kitgen.systems.sandpile.model import SandpileOptions
from kitgen.systems.sandpile.toppling import (
    TOWER,
    Cell,
    Counts,
    PlayerBoard,
    Topple,
    fed_centre,
    reward,
)

_MAX_ROWS, _MAX_COLUMNS = 7, 7
_CENTRE = 1


@dataclass(frozen=True)
class Moment:
    """The board at one point of the example. All but the first follow a topple."""

    counts: Counts
    centre: int
    towers: list[str]
    picture: Picture
    cell: str = ""
    reached: tuple[str, ...] = ()
    to_centre: int = 0
    off_edge: int = 0


@dataclass(frozen=True)
class Example:
    cell_names: Picture
    before: Moment
    steps: list[Moment]
    reward: int
    is_corner: bool  # of a board too large to draw whole


def worked_cascade(options: SandpileOptions) -> Example:
    """A tower at B2 that sets off B1 and then A1, so that every kind of edge is met."""
    rows, columns = min(options.rows, _MAX_ROWS), min(options.columns, _MAX_COLUMNS)
    counts = [[1 + (r * 2 + c * c) % 3 // 2 for c in range(columns)] for r in range(rows)]
    first = Cell(min(rows - 1, 1), min(columns - 1, 1))
    counts[0][0] = counts[0][first.column] = TOWER - 1
    if rows > 1 and columns > 1:
        counts[1][0] = 1
    counts[first.row][first.column] = TOWER
    board, centre = options.board(counts), _CENTRE
    before, steps = _moment(board, centre, None), []
    for topple in board.cascade(first):
        centre = fed_centre(centre, topple.to_centre, options.centre_limit)
        steps.append(_moment(board, centre, topple))
    is_corner = (rows, columns) != (options.rows, options.columns)
    names = board_diagram(board.counts, centre=None)
    return Example(names, before, steps, reward(len(steps), options.reward_limit), is_corner)


def _moment(board: PlayerBoard, centre: int, topple: Topple | None) -> Moment:
    towers = list(map(cell_name, board.towers()))
    picture = board_diagram(board.counts, centre, topple)
    if topple is None:
        return Moment(board.counts, centre, towers, picture)
    reached = tuple(map(cell_name, topple.reached))
    cell = cell_name(topple.cell)
    return Moment(
        board.counts, centre, towers, picture, cell, reached, topple.to_centre, topple.off_edge
    )
