"""First attempts at a tight filling, for the search to fix. Stored seeds depend on them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from kitgen.systems.chance import Chance
from kitgen.systems.draws.solver.layouts import Constraints, Filling

_TRIES_FOR_A_CELL = 8
_MAX_PATTERNS = 24
_MAX_CELLS_PATTERNED = 40_000
_MAX_TILES = 300

# Each ranks a cell by its row and column.
_BANDS: tuple[Callable[[int, int], int], ...] = (
    lambda row, column: row,
    lambda row, column: column,
    lambda row, column: row + column,
)


def careful_guess(chance: Chance, constraints: Constraints) -> Filling:
    """Fill cell after cell, putting back a few times what clashes."""
    filling: Filling = []
    bag = constraints.bag()
    for cell in range(constraints.all_cells):
        if cell % constraints.cells == 0 and not constraints.shared:
            bag = constraints.bag()
        for _ in range(_TRIES_FOR_A_CELL):
            place = chance.below(len(bag) or len(constraints.worth))
            kind = bag[place] if bag else place
            if not constraints.clashes(filling, cell, kind):
                break
        filling.append(kind)
        if bag:
            bag[place] = bag[-1]
            bag.pop()
    return filling


def patterned_guess(chance: Chance, constraints: Constraints) -> Filling:
    """The best of some chequers and bands, which are how the tightest constraints are met."""
    if constraints.supply is None:
        return _tiled(chance, constraints)
    hands = _hands(chance, constraints)
    patterns = min(_MAX_PATTERNS, _MAX_CELLS_PATTERNED // constraints.all_cells)
    guesses = []
    for number in range(max(patterns, 2)):
        order = _chequered if number % 2 == 0 else _banded
        filling = []
        for hand in hands:
            cells, kinds = order(chance, constraints, hand, number // 2)
            laid = dict(zip(cells, (k for k in kinds for _ in range(hand[k])), strict=True))
            filling += [laid[cell] for cell in range(constraints.cells)]
        if not (clashes := _clashes(constraints, filling)):
            return filling
        guesses.append((clashes, filling))
    return min(guesses)[1]


def _clashes(constraints: Constraints, filling: Filling) -> int:
    return sum(constraints.clashes(filling, cell, kind) for cell, kind in enumerate(filling))


def _tiled(chance: Chance, constraints: Constraints) -> Filling:
    """One tile of two by two, repeated over every board."""
    rows, columns = range(constraints.rows), range(constraints.columns)
    corner = replace(constraints, boards=1, rows=len(rows[:2]), columns=len(columns[:2]))
    for _ in range(_MAX_TILES):
        if not _clashes(corner, tile := careful_guess(chance, corner)):
            break
    board = [tile[r % 2 * corner.columns + c % 2] for r in rows for c in columns]
    return board * constraints.boards


def _hands(chance: Chance, constraints: Constraints) -> list[Counter[int]]:
    """Like shares of the bag for the boards, with no more of a kind than can be kept apart."""
    sharers = constraints.sharers
    seen: Counter[int] = Counter()
    wanted: list[int] = []
    surplus: list[int] = []
    for kind in chance.shuffled(constraints.bag()):
        seen[kind] += 1
        is_isolated = (kind, kind) in constraints.apart
        too_many = is_isolated and seen[kind] > constraints.most_apart * sharers
        (surplus if too_many else wanted).append(kind)
    taken = sorted((wanted + surplus)[: constraints.cells * sharers])
    return [Counter(taken[board % sharers :: sharers]) for board in range(constraints.boards)]


def _chequered(
    chance: Chance, constraints: Constraints, hand: Counter[int], attempt: int
) -> tuple[list[int], list[int]]:
    """Cells by their colour on a chequerboard, and first the kinds that shun their own."""

    def colour(cell: int) -> int:
        row, column = divmod(cell, constraints.columns)
        return row % 2 * 2 + column % 2 if constraints.diagonals else (row + column) % 2

    kinds = chance.shuffled(sorted(hand))
    if attempt % 2 == 0:
        kinds.sort(key=lambda kind: -hand[kind] if (kind, kind) in constraints.apart else 0)
    return sorted(range(constraints.cells), key=colour), kinds


def _banded(
    chance: Chance, constraints: Constraints, hand: Counter[int], attempt: int
) -> tuple[list[int], list[int]]:
    """Cells in bands, and the kinds that may go anywhere between those that may not."""
    band = _BANDS[(attempt + (constraints.columns > constraints.rows)) % len(_BANDS)]
    constrained = {kind for kind, _ in constraints.apart}
    ends = chance.shuffled(sorted(hand.keys() & constrained))
    middle = len(ends) // 2
    kinds = ends[:middle] + sorted(hand.keys() - constrained) + ends[middle:]
    cells = range(constraints.cells)
    return sorted(cells, key=lambda cell: band(*divmod(cell, constraints.columns))), kinds
