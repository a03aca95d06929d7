"""First attempts at a tight filling, for the search to mend. Stored seeds depend on them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from kitgen.systems.chance import Chance
from kitgen.systems.draws.layouts import Demand, Filling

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


def careful_guess(chance: Chance, demand: Demand) -> Filling:
    """Fill cell after cell, putting back a few times what clashes."""
    filling: Filling = []
    bag = demand.bag()
    for cell in range(demand.boards * demand.cells):
        if cell % demand.cells == 0 and not demand.shared:
            bag = demand.bag()
        for _ in range(_TRIES_FOR_A_CELL):
            place = chance.below(len(bag) or len(demand.worth))
            kind = bag[place] if bag else place
            if not demand.clashes(filling, cell, kind):
                break
        filling.append(kind)
        if bag:
            bag[place] = bag[-1]
            bag.pop()
    return filling


def patterned_guess(chance: Chance, demand: Demand) -> Filling:
    """The best of some chequers and bands, which are how the tightest demands are met."""
    if demand.supply is None:
        return _tiled(chance, demand)
    hands = _hands(chance, demand)
    patterns = min(_MAX_PATTERNS, _MAX_CELLS_PATTERNED // (demand.boards * demand.cells))
    guesses = []
    for number in range(max(patterns, 2)):
        order = _chequered if number % 2 == 0 else _banded
        filling = []
        for hand in hands:
            cells, kinds = order(chance, demand, hand, number // 2)
            laid = dict(zip(cells, (k for k in kinds for _ in range(hand[k])), strict=True))
            filling += [laid[cell] for cell in range(demand.cells)]
        if not (clashes := _clashes(demand, filling)):
            return filling
        guesses.append((clashes, filling))
    return min(guesses)[1]


def _clashes(demand: Demand, filling: Filling) -> int:
    return sum(demand.clashes(filling, cell, kind) for cell, kind in enumerate(filling))


def _tiled(chance: Chance, demand: Demand) -> Filling:
    """One tile of two by two, repeated over every board."""
    corner = replace(demand, boards=1, rows=min(demand.rows, 2), columns=min(demand.columns, 2))
    for _ in range(_MAX_TILES):
        if not _clashes(corner, tile := careful_guess(chance, corner)):
            break
    rows, columns = range(demand.rows), range(demand.columns)
    return [tile[r % 2 * corner.columns + c % 2] for r in rows for c in columns] * demand.boards


def _hands(chance: Chance, demand: Demand) -> list[Counter[int]]:
    """Like shares of the bag for the boards, with no more of a kind than can be kept apart."""
    sharers = demand.boards if demand.shared else 1
    seen: Counter[int] = Counter()
    wanted: list[int] = []
    surplus: list[int] = []
    for kind in chance.shuffled(demand.bag()):
        seen[kind] += 1
        too_many = (kind, kind) in demand.apart and seen[kind] > demand.most_apart * sharers
        (surplus if too_many else wanted).append(kind)
    taken = sorted((wanted + surplus)[: demand.cells * sharers])
    return [Counter(taken[board % sharers :: sharers]) for board in range(demand.boards)]


def _chequered(
    chance: Chance, demand: Demand, hand: Counter[int], attempt: int
) -> tuple[list[int], list[int]]:
    """Cells by their colour on a chequerboard, and first the kinds that shun their own."""

    def colour(cell: int) -> int:
        row, column = divmod(cell, demand.columns)
        return row % 2 * 2 + column % 2 if demand.diagonals else (row + column) % 2

    kinds = chance.shuffled(sorted(hand))
    if attempt % 2 == 0:
        kinds.sort(key=lambda kind: -hand[kind] if (kind, kind) in demand.apart else 0)
    return sorted(range(demand.cells), key=colour), kinds


def _banded(
    chance: Chance, demand: Demand, hand: Counter[int], attempt: int
) -> tuple[list[int], list[int]]:
    """Cells in bands, and the kinds that may go anywhere between those that may not."""
    band = _BANDS[(attempt + (demand.columns > demand.rows)) % len(_BANDS)]
    fussy = {kind for kind, _ in demand.apart}
    ends = chance.shuffled(sorted(hand.keys() & fussy))
    middle = len(ends) // 2
    kinds = ends[:middle] + sorted(hand.keys() - fussy) + ends[middle:]
    return sorted(range(demand.cells), key=lambda cell: band(*divmod(cell, demand.columns))), kinds
