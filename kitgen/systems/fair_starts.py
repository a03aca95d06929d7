"""Random boards whose totals lie close together, every such set equally likely.

Drawing until the boards happen to be fair is slow when the spread is tight. Counting is exact and
takes the same time for any spread: draw the totals, each set weighted by how many starts have it,
and then fill each board evenly among the ways to reach its total.
"""

from functools import lru_cache

from kitgen.systems.chance import Chance


def fair_boards(
    chance: Chance, boards: int, cells: int, least: int, most: int, max_spread: int | None
) -> list[list[int]]:
    """The cells of each board, holding from `least` to `most` tokens."""
    ways = _ways(cells, most - least)
    spread = len(ways[cells]) if max_spread is None else max_spread
    totals = _totals(chance, ways[cells], boards, spread)
    return [
        [least + extra for extra in _fill(chance, ways, total, most - least)] for total in totals
    ]


@lru_cache(maxsize=4)
def _ways(cells: int, span: int) -> list[list[int]]:
    """`[n][total]`: the ways for n cells, each holding 0 to `span`, to reach a total."""
    ways = [[1]]
    for _ in range(cells):
        fewer = ways[-1]
        totals = range(len(fewer) + span)
        ways.append([sum(fewer[max(total - span, 0) : total + 1]) for total in totals])
    return ways


def _totals(chance: Chance, ways: list[int], boards: int, spread: int) -> list[int]:
    def endings(lowest: int, remaining: int, lowest_is_taken: bool) -> int:
        """The ways to fill the remaining boards so that the poorest of all holds `lowest`."""
        within = sum(ways[lowest : lowest + spread + 1])
        without_lowest = 0 if lowest_is_taken else (within - ways[lowest]) ** remaining
        return int(within**remaining - without_lowest)

    lowest = chance.weighted([endings(total, boards, False) for total in range(len(ways))])
    window = range(lowest, min(lowest + spread + 1, len(ways)))
    totals: list[int] = []
    for remaining in reversed(range(boards)):
        taken = lowest in totals
        weights = [ways[t] * endings(lowest, remaining, taken or t == lowest) for t in window]
        totals.append(window[chance.weighted(weights)])
    return totals


def _fill(chance: Chance, ways: list[list[int]], total: int, span: int) -> list[int]:
    cells = []
    for rest in reversed(ways[:-1]):
        weights = [rest[total - n] if 0 <= total - n < len(rest) else 0 for n in range(span + 1)]
        cells.append(chance.weighted(weights))
        total -= cells[-1]
    return cells
