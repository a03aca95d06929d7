"""Cells, the bags that fill them, and their rules. Stored seeds depend on every line here."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kitgen.systems.chance import Chance
from kitgen.systems.draws.solver.layouts import Filling
from kitgen.systems.draws.solver.rules import Fractions, Rule, one_of

_WORK_OF_A_TRY, _WORK_OF_A_STEP = 12, 30
_MIN_SEARCH, _SEARCH_FOR_A_CELL, _MAX_SEARCH = 60_000, 600, 1_500_000
_CHANCE_OF_A_SETBACK = 0.02  # a few changes for the worse get a search out of a dead end
_CHANCE_OF_AIMING = 0.8


@dataclass(frozen=True, eq=False)
class Pool:
    """Cells that are filled from one bag of kinds."""

    cells: Sequence[int]
    bag: Sequence[int]
    is_endless: bool = False


@dataclass(frozen=True, eq=False)
class Puzzle:
    """`start` holds the cells that are in no pool."""

    start: Filling
    pools: Sequence[Pool]
    rules: Sequence[Rule]

    def blind(self, chance: Chance, random: Fractions) -> Filling:
        """Any filling, with no regard for the rules."""
        filling = self.start.copy()
        chance.spend(_WORK_OF_A_TRY + len(filling))
        for pool in self.pools:
            bag, left, moved = pool.bag, len(pool.bag), dict[int, int]()
            for cell in pool.cells:
                place = int(random() * left)
                filling[cell] = bag[moved.get(place, place)]
                if not pool.is_endless:  # the last of the bag takes its place
                    left -= 1
                    moved[place] = moved.get(left, left)
        return filling

    def is_met_by(self, filling: Filling) -> bool:
        return all(rule.holds(filling) for rule in self.rules)

    def searched(self, chance: Chance, random: Fractions) -> Filling | None:
        """A blind filling, mended a swap at a time."""
        work = min(_MIN_SEARCH + _SEARCH_FOR_A_CELL * len(self.start), _MAX_SEARCH)
        search, limit = _Search(self, self.blind(chance, random), random), chance.spent + work
        while chance.spent < limit:
            chance.spend(_WORK_OF_A_TRY + 2 * len(self.start))
            if (steps := search.go_round((limit - chance.spent) // _WORK_OF_A_STEP)) is None:
                return search.filling
            chance.spend(steps * _WORK_OF_A_STEP)
        return None

    @cached_property
    def pool_at(self) -> dict[int, Pool]:
        return {cell: pool for pool in self.pools for cell in pool.cells}

    @cached_property
    def rules_at(self) -> list[list[Rule]]:
        rules: list[list[Rule]] = [[] for _ in self.start]
        for rule in self.rules:
            for cell in rule.cells:
                rules[cell].append(rule)
        return rules


class _Search:
    def __init__(self, puzzle: Puzzle, filling: Filling, random: Fractions) -> None:
        self._puzzle, self.filling, self._random = puzzle, filling, random
        self._used = {pool: Counter(filling[c] for c in pool.cells) for pool in puzzle.pools}
        for rule in puzzle.rules:
            rule.begin(filling)

    def go_round(self, most: int) -> int | None:
        """Tries once to move each cell at fault. Gives the steps taken, or None if all is well."""
        rules = self._puzzle.rules
        moves = [move for rule in rules for move in rule.moves(self.filling, self._random)]
        for cell, targets in moves[: max(most, 0)]:
            self._move(cell, targets)
        return len(moves) or None

    def _move(self, cell: int, targets: Sequence[int]) -> None:
        random, pools, filling = self._random, self._puzzle.pool_at, self.filling
        if not (pool := pools.get(cell)):
            return
        if targets and random() < _CHANCE_OF_AIMING:
            other = one_of(targets, random)
        elif pool.is_endless or random() * len(pool.bag) >= len(pool.cells):
            self._exchange(cell, pool)
            return
        else:
            other = one_of(pool.cells, random)
        own, theirs = filling[cell], filling[other]
        if pools.get(other) is not pool or own == theirs:
            return
        if not self._keeps(self._put(cell, theirs) + self._put(other, own)):
            self._put(other, theirs)
            self._put(cell, own)

    def _exchange(self, cell: int, pool: Pool) -> None:
        """For one that is still in the bag."""
        old, new = self.filling[cell], one_of(pool.bag, self._random)
        used = self._used[pool]
        if not pool.is_endless and used[new] >= _copies(pool.bag, new):
            return
        if self._keeps(self._put(cell, new)):
            used.update({old: -1})
            used.update({new: 1})
        else:
            self._put(cell, old)

    def _keeps(self, gained: int) -> bool:
        return gained <= 0 or (gained == 1 and self._random() < _CHANCE_OF_A_SETBACK)

    def _put(self, cell: int, new: int) -> int:
        gained = sum([rule.put(self.filling, cell, new) for rule in self._puzzle.rules_at[cell]])
        self.filling[cell] = new
        return gained


def _copies(bag: Sequence[int], kind: int) -> int:
    """A bag is in order."""
    return bisect_right(bag, kind) - bisect_left(bag, kind)
