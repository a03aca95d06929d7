"""Towers and cascades on one board. Row 0 is the inside edge, with the centre beyond it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

TOWER = 4

Counts = tuple[tuple[int, ...], ...]


class Cell(NamedTuple):
    row: int
    column: int


class Topple(Struct, frozen=True):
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
def _neighbours(rows: int, columns: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, counted along the rows, the cells that it topples onto."""
    return tuple(
        tuple(
            r * columns + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < rows and 0 <= c < columns
        )
        for row in range(rows)
        for column in range(columns)
    )


class PlayerBoard:
    """A player's stacks. With `keep_overflow` off, a topple takes no stack past a tower."""

    def __init__(self, counts: Iterable[Sequence[int]], *, keep_overflow: bool = True) -> None:
        rows = list(counts)
        self.rows, self.columns = len(rows), len(rows[0])
        self.keep_overflow = keep_overflow
        # Flat, because a simulation topples millions of towers.
        self.stacks = [stack for row in rows for stack in row]
        self.neighbours = _neighbours(self.rows, self.columns)

    def __getitem__(self, cell: Cell) -> int:
        return self.stacks[self.index(cell)]

    def index(self, cell: Cell) -> int:
        return cell.row * self.columns + cell.column

    def cell(self, index: int) -> Cell:
        return Cell(*divmod(index, self.columns))

    @property
    def cells(self) -> list[Cell]:
        return [self.cell(index) for index in range(len(self.stacks))]

    @property
    def counts(self) -> Counts:
        starts = range(0, len(self.stacks), self.columns)
        return tuple(tuple(self.stacks[at : at + self.columns]) for at in starts)

    @property
    def total(self) -> int:
        return sum(self.stacks)

    @property
    def is_full(self) -> bool:
        return min(self.stacks) >= TOWER

    def towers(self) -> list[Cell]:
        return [self.cell(index) for index, stack in enumerate(self.stacks) if stack >= TOWER]

    def receive(self, cell: Cell) -> bool:
        """Take in a token from a topple. False if it overflows and is lost."""
        if not self.keep_overflow and self[cell] >= TOWER:
            return False
        self.stacks[self.index(cell)] += 1
        return True

    def topple(self, cell: Cell) -> Topple:
        if self[cell] < TOWER:
            raise ValueError(f"{cell} is no tower")
        self.stacks[self.index(cell)] -= TOWER
        around = [self.cell(index) for index in self.neighbours[self.index(cell)]]
        reached = tuple(target for target in around if self.receive(target))
        overflowed = tuple(target for target in around if target not in reached)
        to_centre = int(cell.row == 0)
        return Topple(cell, reached, to_centre, TOWER - len(around) - to_centre, overflowed)

    def cascade(self, first: Cell | None = None) -> Iterator[Topple]:
        """Topple `first`, then every other tower, oldest first, until none is left."""
        waiting = sorted(self.towers(), key=lambda cell: cell != first)
        for cell in waiting:
            if self[cell] >= TOWER:
                topple = self.topple(cell)
                waiting += [near for near in (cell, *topple.reached) if self[near] >= TOWER]
                yield topple

    def settle(self) -> tuple[int, int]:
        """A cascade that is only counted: its topples, and the tokens that reach the centre."""
        stacks, neighbours, keep = self.stacks, self.neighbours, self.keep_overflow
        waiting = [index for index, stack in enumerate(stacks) if stack >= TOWER]
        topples = to_centre = 0
        for index in waiting:
            if stacks[index] >= TOWER:
                stacks[index] -= TOWER
                topples += 1
                to_centre += index < self.columns
                if stacks[index] >= TOWER:
                    waiting.append(index)
                for near in neighbours[index]:
                    if keep or stacks[near] < TOWER:
                        stacks[near] += 1
                        if stacks[near] == TOWER:
                            waiting.append(near)
        return topples, to_centre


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
