"""A bounded search for fillings too rare to meet by luck. Stored seeds depend on all of it."""

from dataclasses import replace
from functools import lru_cache

from kitgen.systems.chance import Chance
from kitgen.systems.draws.solver.first_guesses import careful_guess, patterned_guess
from kitgen.systems.draws.solver.layouts import Constraints, Filling, even_filling
from kitgen.systems.draws.solver.swaps import Swapper

_MAX_STEPS = 15_000
_STEPS_FOR_A_CELL = 30
_MIN_STEPS = 600
_STEPS_FOR_AN_EXAMPLE = 20_000


def is_satisfiable(constraints: Constraints) -> bool:
    """The answer depends on no seed, and if it is yes then every seed gets a filling."""
    is_free = not constraints.apart and constraints.max_spread is None
    return is_free or _example(_one_lot(constraints)) is not None


def draw_boards(chance: Chance, constraints: Constraints) -> list[Filling]:
    """Boards under constraints that can be met."""
    lot = _one_lot(constraints)
    fillings = [_filling(chance.branch(n), lot) for n in range(constraints.boards // lot.boards)]
    return [board for filling in fillings for board in lot.split(filling)]


def _one_lot(constraints: Constraints) -> Constraints:
    """Boards that do not bear on each other are drawn one by one, which needs less luck."""
    is_whole = constraints.shared or constraints.max_spread is not None or constraints.boards == 1
    return constraints if is_whole else replace(constraints, boards=1)


def _filling(chance: Chance, constraints: Constraints) -> Filling:
    if filling := even_filling(chance, constraints):
        return filling
    found = _search(chance, constraints) or _example(constraints)
    assert found  # since the constraints can be met
    swapper = Swapper(chance, constraints, found)
    swapper.stir(_steps(constraints))
    boards = chance.shuffled(constraints.split(swapper.filling))
    if constraints.touching:
        return [kind for board in boards for kind in board]
    return [kind for board in boards for kind in _mirrored(chance, board, constraints.columns)]


@lru_cache(maxsize=128)
def _example(constraints: Constraints) -> Filling | None:
    chance = Chance("an example")
    tries = _STEPS_FOR_AN_EXAMPLE // _steps(constraints)
    searches = (_search(chance, constraints) for _ in range(tries))
    return next(filter(None, searches), None) or even_filling(chance, constraints)


def _steps(constraints: Constraints) -> int:
    return min(_MIN_STEPS + _STEPS_FOR_A_CELL * constraints.all_cells, _MAX_STEPS)


def _search(chance: Chance, constraints: Constraints) -> Filling | None:
    for guess in careful_guess, patterned_guess:
        swapper = Swapper(chance, constraints, guess(chance, constraints))
        if swapper.separate(_steps(constraints)) and swapper.balance(_steps(constraints)):
            return swapper.filling
    return None


def _mirrored(chance: Chance, board: Filling, columns: int) -> Filling:
    """Flipped or not, each way. No swap can turn a chequerboard into its opposite."""
    down, across = chance.pick((1, -1)), chance.pick((1, -1))
    rows = [board[first : first + columns] for first in range(0, len(board), columns)]
    return [kind for row in rows[::down] for kind in row[::across]]
