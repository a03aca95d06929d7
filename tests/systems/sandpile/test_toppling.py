import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.systems.chance import Chance
from kitgen.systems.sandpile.toppling import Cell, PlayerBoard, fed_centre, landing_cell, reward

CASCADES = json.loads((Path(__file__).parents[2] / "vectors/cascades.json").read_text())


def boards(most):
    return st.integers(1, 6).flatmap(
        lambda columns: st.lists(
            st.lists(st.integers(0, most), min_size=columns, max_size=columns),
            min_size=1,
            max_size=5,
        )
    )


def settled(counts):
    board = PlayerBoard(counts)
    list(board.cascade())
    return board.counts


@pytest.mark.parametrize("case", CASCADES)
def test_cascades_match_the_vectors(case):
    board = PlayerBoard(case["before"])
    topples = list(board.cascade())
    assert [list(row) for row in board.counts] == case["after"]
    assert len(topples) == case["topples"]
    assert sum(topple.to_centre for topple in topples) == case["to_centre"]
    assert sum(topple.lost for topple in topples) == case["lost"]


def test_a_two_by_two_grid_has_192_recurrent_states():
    """OEIS A300006. A state recurs if it can be reached from the fullest one."""
    seen, waiting = {((3, 3), (3, 3))}, [((3, 3), (3, 3))]
    for state in waiting:
        for row, column in product(range(2), repeat=2):
            counts = [list(stacks) for stacks in state]
            counts[row][column] += 1
            if (after := settled(counts)) not in seen:
                seen.add(after)
                waiting.append(after)
    assert len(seen) == 192


@pytest.mark.parametrize(("n", "tokens"), [(2, 8), (3, 12), (4, 40), (5, 52), (6, 72), (7, 88)])
def test_the_identity_of_the_sandpile_group(n, tokens):
    """OEIS A307652."""
    identity = settled([[6 - stack for stack in row] for row in settled([[6] * n] * n)])
    assert sum(map(sum, identity)) == tokens


@given(boards(9), st.booleans())
def test_tokens_are_conserved_but_for_those_lost(counts, keep):
    board = PlayerBoard(counts, keep_overflow=keep)
    gone = sum(topple.to_centre + topple.lost for topple in board.cascade())
    assert board.total + gone == sum(map(sum, counts))
    assert not board.towers()


@given(boards(7), st.integers())
def test_order_does_not_matter_when_overflow_is_kept(counts, seed):
    board, chance = PlayerBoard(counts), Chance(seed)
    while towers := board.towers():
        board.topple(chance.pick(towers))
    assert board.counts == settled(counts)


def test_overflow_is_lost_only_when_the_option_says_so():
    keeping, losing = PlayerBoard([[4, 4]]), PlayerBoard([[4, 4]], keep_overflow=False)
    assert keeping.topple(Cell(0, 0)).lost == 2
    assert losing.topple(Cell(0, 0)).overflowed == (Cell(0, 1),)
    assert (keeping.counts, losing.counts) == (((0, 5),), ((0, 4),))


def test_only_a_tower_topples():
    with pytest.raises(ValueError, match="no tower"):
        PlayerBoard([[3]]).topple(Cell(0, 0))


def test_the_centre_and_the_reward_keep_to_their_limits():
    assert (fed_centre(3, 7, 4), fed_centre(3, 7, None)) == (4, 10)
    assert [reward(n, None) for n in (1, 2, 9)] == [0, 1, 8]
    assert (reward(9, 3), reward(9, 0)) == (3, 0)
    assert (landing_cell(7), landing_cell(6), landing_cell(1)) == ((0, 3), (0, 2), (0, 0))


@given(boards(9), st.booleans())
def test_settling_counts_the_same_cascade_that_is_played(counts, keep):
    if not keep:
        counts = [[min(stack, 4) for stack in row] for row in counts]
    played, counted = (
        PlayerBoard(counts, keep_overflow=keep),
        PlayerBoard(counts, keep_overflow=keep),
    )
    topples = list(played.cascade())
    assert counted.settle() == (len(topples), sum(topple.to_centre for topple in topples))
    assert counted.counts == played.counts
