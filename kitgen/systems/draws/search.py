"""A bounded search for fillings too rare to meet by luck. Stored seeds depend on all of it."""

from dataclasses import replace
from functools import lru_cache

from kitgen.systems.chance import Chance
from kitgen.systems.draws.first_guesses import careful_guess, patterned_guess
from kitgen.systems.draws.layouts import Demand, Filling, even_filling
from kitgen.systems.draws.swaps import Swapper

_MAX_STEPS = 15_000
_STEPS_FOR_A_CELL = 30
_MIN_STEPS = 600
_STEPS_FOR_AN_EXAMPLE = 20_000


def can_be_met(demand: Demand) -> bool:
    """The answer depends on no seed, and if it is yes then every seed gets a filling."""
    is_free = not demand.apart and demand.max_spread is None
    return is_free or _example(_one_lot(demand)) is not None


def draw_boards(chance: Chance, demand: Demand) -> list[Filling]:
    """The boards of a demand that can be met."""
    lot = _one_lot(demand)
    fillings = [_filling(chance.branch(n), lot) for n in range(demand.boards // lot.boards)]
    return [board for filling in fillings for board in lot.split(filling)]


def _one_lot(demand: Demand) -> Demand:
    """Boards that do not bear on each other are drawn one by one, which needs less luck."""
    is_whole = demand.shared or demand.max_spread is not None or demand.boards == 1
    return demand if is_whole else replace(demand, boards=1)


def _filling(chance: Chance, demand: Demand) -> Filling:
    if filling := even_filling(chance, demand):
        return filling
    found = _search(chance, demand) or _example(demand)
    assert found  # since the demand can be met
    swapper = Swapper(chance, demand, found)
    swapper.stir(_steps(demand))
    boards = chance.shuffled(demand.split(swapper.filling))
    if demand.touching:
        return [kind for board in boards for kind in board]
    return [kind for board in boards for kind in _mirrored(chance, board, demand.columns)]


@lru_cache(maxsize=128)
def _example(demand: Demand) -> Filling | None:
    chance = Chance("an example")
    searches = (_search(chance, demand) for _ in range(_STEPS_FOR_AN_EXAMPLE // _steps(demand)))
    return next(filter(None, searches), None) or even_filling(chance, demand)


def _steps(demand: Demand) -> int:
    return min(_MIN_STEPS + _STEPS_FOR_A_CELL * demand.boards * demand.cells, _MAX_STEPS)


def _search(chance: Chance, demand: Demand) -> Filling | None:
    for guess in careful_guess, patterned_guess:
        swapper = Swapper(chance, demand, guess(chance, demand))
        if swapper.separate(_steps(demand)) and swapper.balance(_steps(demand)):
            return swapper.filling
    return None


def _mirrored(chance: Chance, board: Filling, columns: int) -> Filling:
    """Flipped or not, each way. No swap can turn a chequerboard into its opposite."""
    down, across = chance.pick((1, -1)), chance.pick((1, -1))
    rows = [board[first : first + columns] for first in range(0, len(board), columns)]
    return [kind for row in rows[::down] for kind in row[::across]]
