"""Boards filled at random under constraints, every legal filling equally likely.

Stored seeds depend on every line here, the budgets included.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kitgen.systems.chance import Chance
from kitgen.systems.fair_starts import fair_boards

Filling = list[int]  # the kind in each cell, board after board and row after row

_MAX_TRIES = 2_000
_MAX_CELLS_TRIED = 30_000
_MAX_TOTALS_COUNTED = 1_500
_MAX_TOTALS_COUNTED_IN_ALL = 6_000
_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True)
class Constraints:
    """What a filling must meet. Kinds are numbered from 0."""

    boards: int
    rows: int
    columns: int
    worth: Sequence[int]  # of each kind, towards its board's total
    supply: tuple[int, ...] | None = None  # of each kind in the bag, or None for a range
    shared: bool = False  # one bag fills every board
    apart: frozenset[tuple[int, int]] = frozenset()  # each pair both ways round
    diagonals: bool = False
    max_spread: int | None = None
    # Of each cell of a board that is no grid of squares. Its cells are then counted as one row.
    touching: tuple[tuple[int, ...], ...] | None = None

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def all_cells(self) -> int:
        return self.boards * self.cells

    @property
    def sharers(self) -> int:
        """The boards that one bag fills."""
        return self.boards if self.shared else 1

    @property
    def most_apart(self) -> int:
        """No more cells of a board than this can be taken with no two of them neighbours."""
        if self.touching:
            return _cliques(self.touching)
        if self.diagonals:
            return ((self.rows + 1) // 2) * ((self.columns + 1) // 2)
        return (self.cells + 1) // 2

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """Of each cell of a filling."""
        if self.touching:
            firsts = range(0, self.all_cells, self.cells)
            return [[first + n for n in cells] for first in firsts for cells in self.touching]
        touching = _SIDES + _CORNERS if self.diagonals else _SIDES
        steps = touching if self.apart else ()
        rows, columns = self.rows, self.columns
        return [
            [
                (board * rows + row + down) * columns + column + across
                for down, across in steps
                if 0 <= row + down < rows and 0 <= column + across < columns
            ]
            for board in range(self.boards)
            for row in range(rows)
            for column in range(columns)
        ]

    def bag(self) -> list[int]:
        return [kind for kind, copies in enumerate(self.supply or ()) for _ in range(copies)]

    def split(self, filling: Filling) -> list[Filling]:
        return [filling[first : first + self.cells] for first in range(0, len(filling), self.cells)]

    def totals(self, filling: Filling) -> list[int]:
        return [sum(self.worth[kind] for kind in board) for board in self.split(filling)]

    def is_fair(self, totals: Sequence[int]) -> bool:
        return self.max_spread is None or max(totals) - min(totals) <= self.max_spread

    def clashes(self, filling: Filling, cell: int, kind: int) -> int:
        """The neighbours, of those filled so far, that a kind may not have at a cell."""
        apart, filled = self.apart, len(filling)
        return len([n for n in self.neighbours[cell] if n < filled and (kind, filling[n]) in apart])


def even_filling(chance: Chance, constraints: Constraints) -> Filling | None:
    """None if legal fillings are too rare to meet by luck."""
    if _can_be_counted(constraints):
        most, spread = len(constraints.worth) - 1, constraints.max_spread
        boards = fair_boards(chance, constraints.boards, constraints.cells, 0, most, spread)
        return [kind for board in boards for kind in board]
    bag, cells_tried = constraints.bag(), 0
    for _ in range(_MAX_TRIES):
        filling = blind_try(chance, constraints, bag)
        is_full = len(filling) == constraints.all_cells
        if is_full and constraints.is_fair(constraints.totals(filling)):
            return filling
        cells_tried += len(filling) + 1
        if cells_tried > _MAX_CELLS_TRIED:
            break
    return None


def blind_try(chance: Chance, constraints: Constraints, bag: list[int]) -> Filling:
    """The cells that were filled before the first clash."""
    filling: Filling = []
    for cell, kind in enumerate(_blind_draws(chance, constraints, bag)):
        if constraints.apart and constraints.clashes(filling, cell, kind):
            break
        filling.append(kind)
    return filling


def _cliques(touching: Sequence[Sequence[int]]) -> int:
    """The cells are split into groups in which all touch, so each has room for one of a kind."""
    left, count = set(range(len(touching))), 0
    for cell, around in enumerate(touching):
        if cell in left:
            clique = [cell]
            for other in sorted(left.intersection(around)):
                if all(other in touching[member] for member in clique):
                    clique.append(other)
            left.difference_update(clique)
            count += 1
    return count


def _can_be_counted(constraints: Constraints) -> bool:
    totals = constraints.cells * max(len(constraints.worth) - 1, 1)
    return (
        constraints.supply is None
        and not constraints.apart
        and constraints.max_spread is not None
        and totals <= min(_MAX_TOTALS_COUNTED, _MAX_TOTALS_COUNTED_IN_ALL // constraints.boards)
    )


def _blind_draws(chance: Chance, constraints: Constraints, bag: list[int]) -> Iterator[int]:
    """What is drawn from the bag is moved to its front, so the bag serves again as it is."""
    for cell in range(constraints.all_cells):
        if constraints.supply is None:
            yield chance.below(len(constraints.worth))
        else:
            taken = cell if constraints.shared else cell % constraints.cells
            place = chance.between(taken, len(bag) - 1)
            bag[taken], bag[place] = bag[place], bag[taken]
            yield bag[taken]
