import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from kitgen.systems.chance import Chance
from kitgen.systems.fair_starts import fair_boards

SPREADS = json.loads((Path(__file__).parents[1] / "vectors/spread.json").read_text())


def spread(boards):
    return max(map(sum, boards)) - min(map(sum, boards))


@pytest.mark.parametrize(("boards", "cells", "most", "limit"), [(3, 2, 1, 1), (2, 2, 2, 0)])
def test_every_fair_start_is_equally_likely(boards, cells, most, limit):
    every = product(product(range(most + 1), repeat=cells), repeat=boards)
    fair = {start for start in every if spread(start) <= limit}
    chance, each = Chance("fair"), 150
    draws = (fair_boards(chance, boards, cells, 0, most, limit) for _ in range(each * len(fair)))
    seen = Counter(tuple(map(tuple, start)) for start in draws)
    assert set(seen) == fair
    chi_squared = sum((count - each) ** 2 / each for count in seen.values())
    assert chi_squared < len(fair) + 4 * (2 * len(fair)) ** 0.5


def test_with_no_limit_the_spread_is_that_of_a_plain_draw():
    chance, draws = Chance("plain"), 3000
    spreads = [spread(fair_boards(chance, 4, 21, 1, 2, None)) for _ in range(draws)]
    for row in SPREADS:
        share = sum(found <= row["spread_at_most"] for found in spreads) / draws
        error = (row["chance"] * (1 - row["chance"]) / draws) ** 0.5
        assert share == pytest.approx(row["chance"], abs=4 * error)


def test_level_boards_need_no_luck():
    assert spread(fair_boards(Chance("level"), 4, 26 * 26, 0, 3, 0)) == 0
