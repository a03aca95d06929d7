"""The rules that a filling can break. Stored seeds depend on every line here.

Each says quickly whether it holds. For a search it also says which cells to move, and how much
worse one change makes things.
"""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from kitgen.systems.draws.solver.layouts import Filling

Kinds = frozenset[int]
Around = Sequence[Sequence[int]]  # the neighbours of each cell of a board


Fractions = Callable[[], float]
Moves = list[tuple[int, Sequence[int]]]  # cells to move, each with any places where it may do good


def one_of(cells: Sequence[int], random: Fractions) -> int:
    return cells[int(random() * len(cells))]


@dataclass(eq=False)
class Rule(ABC):
    """It bears on one run of a filling's cells. `name` is its draw and its key."""

    name: tuple[str, str]
    cells: range

    @abstractmethod
    def holds(self, filling: Filling) -> bool: ...

    def begin(self, filling: Filling) -> None:  # noqa: B027 (most rules keep nothing)
        """Before a search."""

    @abstractmethod
    def moves(self, filling: Filling, random: Fractions) -> Moves:
        """None, if it holds."""

    @abstractmethod
    def put(self, filling: Filling, cell: int, new: int) -> int:
        """The faults that a change gains. The filling still holds the old kind."""


@dataclass(eq=False)
class _OnABoard(Rule):
    around: Around

    def _near(self, cell: int) -> Iterable[int]:
        first = self.cells.start
        return [first + n for n in self.around[cell - first]] if first else self.around[cell]

    def _holding(self, filling: Filling, kinds: Kinds) -> list[int]:
        return [cell for cell in self.cells if filling[cell] in kinds]

    def _bordering(self, filling: Filling, cells: Iterable[int], but: Kinds) -> list[int]:
        return [n for cell in cells for n in self._near(cell) if filling[n] not in but]


@dataclass(eq=False)
class Apart(_OnABoard):
    shunned: dict[int, set[int]]  # by each kind

    def _clashes(self, filling: Filling, cell: int, kind: int) -> int:
        others = self.shunned.get(kind)
        return len([n for n in self._near(cell) if filling[n] in others]) if others else 0

    def holds(self, filling: Filling) -> bool:
        shunned = self.shunned
        for cell in self.cells:
            if filling[cell] in shunned and self._clashes(filling, cell, filling[cell]):
                return False
        return True

    def moves(self, filling: Filling, random: Fractions) -> Moves:
        return [(cell, ()) for cell in self.cells if self._clashes(filling, cell, filling[cell])]

    def put(self, filling: Filling, cell: int, new: int) -> int:
        return self._clashes(filling, cell, new) - self._clashes(filling, cell, filling[cell])


@dataclass(eq=False)
class Beside(_OnABoard):
    needy: Kinds
    wanted: Kinds

    def _is_alone(self, filling: Filling, cell: int) -> bool:
        if filling[cell] not in self.needy:
            return False
        return self.wanted.isdisjoint([filling[n] for n in self._near(cell)])

    def holds(self, filling: Filling) -> bool:
        return not any(self._is_alone(filling, cell) for cell in self._holding(filling, self.needy))

    def moves(self, filling: Filling, random: Fractions) -> Moves:
        alone = [c for c in self._holding(filling, self.needy) if self._is_alone(filling, c)]
        wanted = self._holding(filling, self.wanted) if alone else []
        taken = self.needy | self.wanted
        shore, moves = self._bordering(filling, wanted, taken), Moves()
        for cell in alone:
            # It goes to what it wants, or that comes to it, or that wanders and so makes room.
            near = self._bordering(filling, [cell], taken) or [cell]
            moves += (cell, shore), (one_of(near, random), wanted)
            moves += [(one_of(wanted, random), shore)] if wanted else []
        return moves

    def put(self, filling: Filling, cell: int, new: int) -> int:
        old, wanted = filling[cell], self.wanted
        touched = [cell, *self._near(cell)] if (old in wanted) != (new in wanted) else [cell]
        before = sum([self._is_alone(filling, each) for each in touched])
        filling[cell] = new
        after = sum([self._is_alone(filling, each) for each in touched])
        filling[cell] = old
        return after - before


@dataclass(eq=False)
class Joined(_OnABoard):
    kinds: Kinds

    def _region(self, left: set[int], start: int) -> list[int]:
        """It is taken out of `left`."""
        region = [start]
        left.discard(start)
        for cell in region:
            region += (found := [n for n in self._near(cell) if n in left])
            left.difference_update(found)
        return region

    def holds(self, filling: Filling) -> bool:
        cells = self._holding(filling, self.kinds)
        return not cells or len(self._region(set(cells), cells[0])) == len(cells)

    def moves(self, filling: Filling, random: Fractions) -> Moves:
        left = set(cells := self._holding(filling, self.kinds))
        regions = [self._region(left, cell) for cell in cells if cell in left]
        main = max(regions, key=len, default=[])
        if not (strays := [c for region in regions if region is not main for c in region[::-1]]):
            return []
        reached = dict.fromkeys(queue := list(strays))
        for cell in queue:
            queue += (found := [n for n in self._near(cell) if n not in reached])
            reached.update(dict.fromkeys(found))
        # Strays go to the main region, whose far end also creeps towards any that cannot move.
        inside, border = set(main), set(self._bordering(filling, main, self.kinds))
        nearest = [cell for cell in queue if cell in border]
        farthest = [cell for cell in reversed(queue) if cell in inside][: 2 * len(regions)]
        creeping = nearest[: len(regions)]
        return [*((cell, nearest) for cell in strays), *((cell, creeping) for cell in farthest)]

    def put(self, filling: Filling, cell: int, new: int) -> int:
        if (filling[cell] in self.kinds) == (new in self.kinds):
            return 0
        parts = self._parts_around(filling, cell)
        return 1 - parts if new in self.kinds else parts - 1

    def _parts_around(self, filling: Filling, cell: int) -> int:
        """The regions that touch a cell, were it empty. They grow in turn, to end soon."""
        starts = [n for n in self._near(cell) if filling[n] in self.kinds]
        owner, fronts, parts = {n: n for n in starts}, {n: deque([n]) for n in starts}, len(starts)
        merged: dict[int, int] = {}
        while len(fronts) > 1:
            front = fronts.pop(own := next(iter(fronts)))
            for n in self._near(front.popleft()):
                if n == cell or filling[n] not in self.kinds:
                    continue
                if n not in owner:
                    owner[n] = own
                    front.append(n)
                other = owner[n]
                while other in merged:
                    other = merged[other]
                if other != own:
                    front += fronts.pop(other)
                    merged[other], parts = own, parts - 1
            if front:
                fronts[own] = front
        return parts


@dataclass(eq=False)
class Unique(Rule):
    mark: Callable[[int], Hashable]  # which no two may share, unless it is None
    _counts: Counter[Hashable] = field(default_factory=Counter)

    def _marks(self, filling: Filling) -> list[Hashable]:
        marks = map(self.mark, filling[self.cells.start : self.cells.stop])
        return [mark for mark in marks if mark is not None]

    def holds(self, filling: Filling) -> bool:
        return len(set(marks := self._marks(filling))) == len(marks)

    def begin(self, filling: Filling) -> None:
        self._counts = Counter(self._marks(filling))

    def moves(self, filling: Filling, random: Fractions) -> Moves:
        return [(cell, ()) for cell in self.cells if self._counts[self.mark(filling[cell])] > 1]

    def put(self, filling: Filling, cell: int, new: int) -> int:
        counts, gained = self._counts, 0
        if (mark := self.mark(filling[cell])) is not None:
            counts[mark] -= 1
            gained -= counts[mark] > 0
        if (mark := self.mark(new)) is not None:
            gained += counts[mark] > 0
            counts[mark] += 1
        return gained


@dataclass(eq=False)
class Spread(Rule):
    """A search aims each total at a window round the mean."""

    size: int  # of a seat's share
    worth: Callable[[int], int]
    most: int
    _totals: list[int] = field(default_factory=list)
    _least: int = 0

    def _totals_of(self, filling: Filling) -> list[int]:
        return [sum(map(self.worth, filling[n : n + self.size])) for n in self.cells[:: self.size]]

    def _outside(self, total: int) -> int:
        return max(self._least - total, total - self._least - self.most, 0)

    def holds(self, filling: Filling) -> bool:
        return max(totals := self._totals_of(filling)) - min(totals) <= self.most

    def begin(self, filling: Filling) -> None:
        self._totals = self._totals_of(filling)
        self._least = sum(self._totals) // len(self._totals) - max(self.most - 1, 0) // 2

    def moves(self, filling: Filling, random: Fractions) -> Moves:
        shares = zip(self.cells[:: self.size], self._totals, strict=True)
        firsts = [] if self.holds(filling) else [n for n, total in shares if self._outside(total)]
        return [(cell, ()) for first in firsts for cell in range(first, first + self.size)]

    def put(self, filling: Filling, cell: int, new: int) -> int:
        seat = (cell - self.cells.start) // self.size
        before = self._outside(self._totals[seat])
        self._totals[seat] += self.worth(new) - self.worth(filling[cell])
        return self._outside(self._totals[seat]) - before
