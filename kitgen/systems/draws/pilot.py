"""Finds out, as a game is read, whether its rules pass often enough. Stored seeds depend on it.

Budgets are in the work that `Chance` counts, so that every machine gives the same answer.
"""

from collections.abc import Callable
from typing import TypeVar

from kitgen.systems.chance import Chance

T = TypeVar("T")
_PASSES = 5
_MARGIN = 8  # so that a seed that finds nothing is about one in e to the 40th
_MIN_TRIES = 150


def pilot(
    chance: Chance, attempt: Callable[[], T | None], work: int, least_tries: int = 0
) -> tuple[T | None, int]:
    """An example if it passes often enough, and the tries."""
    found, tries, limit = list[T](), 0, chance.spent + work
    while len(found) < _PASSES and chance.spent < limit + (2 * work if tries < least_tries else 0):
        tries += 1
        if (result := attempt()) is not None:
            found.append(result)
    # Where one try is much work there are few, and a fair share of them must pass.
    is_enough = len(found) == _PASSES or (found and 8 * len(found) >= tries)
    return found[0] if is_enough else None, tries


def persist(chance: Chance, attempt: Callable[[], T | None], work: int) -> T | None:
    """With what has passed a pilot of so much work."""
    tries, limit = 0, chance.spent + _MARGIN * work
    while tries < _MIN_TRIES or chance.spent < limit:
        tries += 1
        if (result := attempt()) is not None:
            return result
    return None


def how_often(refused: int, tries: int) -> str:
    if refused == tries:
        return f"all {tries:,} tries (100%)"
    return f"{refused:,} of {tries:,} tries ({min(100 * refused / tries, 99.99):.4g}%)"
