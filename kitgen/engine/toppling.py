"""Towers and cascades on one board. Row 0 is the inside edge, with the centre beyond it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

TOWER = 4

Counts = tuple[tuple[int, ...], ...]


class Cell(NamedTuple):
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class Topple:
    """Where the tokens of one tower went."""

    cell: Cell
    reached: tuple[Cell, ...]
    to_centre: int
    off_edge: int
    overflowed: tuple[Cell, ...] = ()

    @property
    def lost(self) -> int:
        return self.off_edge + len(self.overflowed)


@cache
def _spills(rows: int, columns: int) -> dict[Cell, Topple]:
    """What toppling each cell does when nothing overflows."""
    spills = {}
    for row in range(rows):
        for column in range(columns):
            around = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
            reached = tuple(Cell(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns)
            to_centre = int(row == 0)
            cell = Cell(row, column)
            spills[cell] = Topple(cell, reached, to_centre, TOWER - len(reached) - to_centre)
    return spills


class Board:
    """A player's stacks. With `keep_overflow` off, a topple takes no stack past a tower."""

    def __init__(self, counts: Iterable[Sequence[int]], *, keep_overflow: bool = True) -> None:
        rows = list(counts)
        self.rows, self.columns = len(rows), len(rows[0])
        self.keep_overflow = keep_overflow
        self._spills = _spills(self.rows, self.columns)
        self.stacks = {cell: rows[cell.row][cell.column] for cell in self._spills}

    @property
    def counts(self) -> Counts:
        stacks = tuple(self.stacks.values())
        return tuple(stacks[at : at + self.columns] for at in range(0, len(stacks), self.columns))

    @property
    def total(self) -> int:
        return sum(self.stacks.values())

    def towers(self) -> list[Cell]:
        return [cell for cell, stack in self.stacks.items() if stack >= TOWER]

    def open_cells(self) -> list[Cell]:
        """Where a token may be placed."""
        return [cell for cell, stack in self.stacks.items() if stack < TOWER]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self._spills[cell].reached

    def receive(self, cell: Cell) -> bool:
        """Take in a token from a topple. False if it overflows and is lost."""
        if not self.keep_overflow and self.stacks[cell] >= TOWER:
            return False
        self.stacks[cell] += 1
        return True

    def topple(self, cell: Cell) -> Topple:
        if self.stacks[cell] < TOWER:
            raise ValueError(f"{cell} is no tower")
        self.stacks[cell] -= TOWER
        spill = self._spills[cell]
        overflowed = tuple([target for target in spill.reached if not self.receive(target)])
        if not overflowed:
            return spill
        reached = tuple(target for target in spill.reached if target not in overflowed)
        return Topple(cell, reached, spill.to_centre, spill.off_edge, overflowed)

    def cascade(self, first: Cell | None = None) -> Iterator[Topple]:
        """Topple `first`, then every other tower, oldest first, until none is left."""
        waiting = sorted(self.towers(), key=lambda cell: cell != first)
        for cell in waiting:
            if self.stacks[cell] >= TOWER:
                topple = self.topple(cell)
                waiting += [near for near in (cell, *topple.reached) if self.stacks[near] >= TOWER]
                yield topple


def landing_cell(columns: int) -> Cell:
    """Where the centre's token arrives: mid-way along the inside edge, or just left of that."""
    return Cell(0, (columns - 1) // 2)


def fed_centre(centre: int, tokens: int, limit: int | None) -> int:
    """The centre's stack after more tokens reach it."""
    return centre + tokens if limit is None else min(centre + tokens, max(limit, centre))


def reward(topples: int, limit: int | None) -> int:
    """The tokens that a player must place after a turn of this many topples."""
    earned = max(topples - 1, 0)
    return earned if limit is None else min(earned, limit)
