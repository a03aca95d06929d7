"""The pyramid's shape, and the ways that riders may first take hosts in it."""

from functools import cache
from itertools import combinations, product

TOP_RANK = 5
RANKS = tuple(range(TOP_RANK, 0, -1))


def row_size(rank: int) -> int:
    return TOP_RANK + 1 - rank


# The Rank of each place in the pyramid, from the top down.
PLACES = tuple(rank for rank in RANKS for _ in range(row_size(rank)))

Hosts = tuple[int, ...]


@cache
def legal_openings(
    riders: tuple[int, ...], taken: frozenset[int] = frozenset()
) -> tuple[tuple[Hosts, ...], ...]:
    """Each way to give every player as many hosts as they have riders, as indexes of `PLACES`."""
    if not riders:
        return ((),)

    def free(rank: int) -> list[int]:
        return [place for place, at in enumerate(PLACES) if at == rank and place not in taken]

    choices: list[Hosts] = list(combinations(free(2), riders[0]))
    if riders[0] == 2:
        choices += product(free(3), free(1))
    return tuple(
        (hosts, *others)
        for hosts in choices
        for others in legal_openings(riders[1:], taken.union(hosts))
    )
