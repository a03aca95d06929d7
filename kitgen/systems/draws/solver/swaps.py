"""A filling that is changed a swap at a time. Stored seeds depend on every line here."""

from collections import Counter

from kitgen.systems.chance import Chance
from kitgen.systems.draws.solver.layouts import Constraints, Filling

_ODDS_AGAINST_A_SETBACK = 60  # taking a few changes for the worse gets a search out of a dead end

# A cell or a spare piece that was changed: the list that holds it, its place, and its old kind.
_Change = tuple[list[int], int, int]


class Swapper:
    def __init__(self, chance: Chance, constraints: Constraints, filling: Filling) -> None:
        self.filling = list(filling)
        self._chance, self._constraints = chance, constraints
        self._totals = constraints.totals(filling)
        bag = Counter(dict(enumerate(constraints.supply or ())))
        self._reach = constraints.cells * constraints.sharers  # the cells that a bag fills
        self._spares = [
            list((bag - Counter(filling[first : first + self._reach])).elements())
            for first in range(0, len(filling), self._reach)
        ]

    def separate(self, steps: int) -> bool:
        """Try to leave no neighbours that clash."""
        suspects = [cell for cell in range(len(self.filling)) if self._clashes(cell)]
        while suspects and steps:
            place = self._chance.below(len(suspects))
            if not self._clashes(cell := suspects[place]):
                suspects[place] = suspects[-1]
                suspects.pop()
                continue
            steps -= 1
            changes, more_clashes = self._swap(cell)
            if more_clashes > 0 and not (more_clashes <= 2 and self._takes_a_setback()):
                self._undo(changes)
            else:
                suspects += [at for holder, at, _ in changes[1:] if holder is self.filling]
        return not any(map(self._clashes, suspects))

    def balance(self, steps: int) -> bool:
        """Try to bring the totals within the spread, and keep the neighbours legal."""
        totals, cells = self._totals, self._constraints.cells
        for step in range(steps):
            if self._constraints.is_fair(totals):
                break
            before, gap = self._unevenness(), max(totals) - min(totals)
            board = totals.index(min(totals) if step % 2 else max(totals))
            changes, clashes = self._swap(board * cells + self._chance.below(cells), gap)
            if clashes or (self._unevenness() > before and not self._takes_a_setback()):
                self._undo(changes)
        return self._constraints.is_fair(totals)

    def stir(self, steps: int) -> None:
        """Make random changes that keep a legal filling legal."""
        for _ in range(steps):
            changes, clashes = self._swap(self._chance.below(len(self.filling)))
            if clashes or not self._constraints.is_fair(self._totals):
                self._undo(changes)

    def _takes_a_setback(self) -> bool:
        return self._chance.below(_ODDS_AGAINST_A_SETBACK) == 0

    def _clashes(self, cell: int) -> int:
        return self._constraints.clashes(self.filling, cell, self.filling[cell])

    def _unevenness(self) -> int:
        return len(self._totals) * sum(t * t for t in self._totals) - sum(self._totals) ** 2

    def _swap(self, cell: int, within: int | None = None) -> tuple[list[_Change], int]:
        """Change a cell at random, and count the clashes gained. `within` narrows a range."""
        filling, old = self.filling, self.filling[cell]
        if self._constraints.supply is None:
            last = len(self._constraints.worth) - 1
            near = within or last
            kind = self._chance.between(max(old - near, 0), min(old + near, last))
            return [(filling, cell, old)], self._put(filling, cell, kind)
        spares = self._spares[cell // self._reach]
        place = self._chance.below(len(spares) + self._reach)
        holder = spares if place < len(spares) else filling
        if holder is filling:
            place += cell - cell % self._reach - len(spares)
        new = holder[place]
        gained = self._put(filling, cell, new) + self._put(holder, place, old)
        return [(filling, cell, old), (holder, place, new)], gained

    def _put(self, holder: list[int], place: int, kind: int) -> int:
        """Gives the clashes gained."""
        old, constraints = holder[place], self._constraints
        self._set(holder, place, kind)
        if holder is not self.filling or old == kind:
            return 0
        return constraints.clashes(holder, place, kind) - constraints.clashes(holder, place, old)

    def _set(self, holder: list[int], place: int, kind: int) -> None:
        if holder is self.filling:
            worth = self._constraints.worth
            self._totals[place // self._constraints.cells] += worth[kind] - worth[holder[place]]
        holder[place] = kind

    def _undo(self, changes: list[_Change]) -> None:
        for change in changes:
            self._set(*change)
