import json
from fractions import Fraction
from pathlib import Path

import pytest

from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.openings import legal_openings

ODDS = json.loads((Path(__file__).parents[2] / "vectors/odds.json").read_text())


@pytest.mark.parametrize("case", ODDS)
def test_odds_match_the_vectors(case):
    odds = dice.odds({4: case["d4"], 6: case["d6"], 8: case["d8"]})
    assert {**odds.wins, "tie": odds.tie} == {k: Fraction(case[k]) for k in (*dice.PARTIES, "tie")}
    assert sum(odds.expected.values()) == case["d4"] + case["d6"] + case["d8"]


def test_each_face_counts_for_one_party():
    assert [dice.faces_for(party, 4) for party in dice.PARTIES] == [[1, 2], [3], [4]]
    assert [dice.faces_for(party, 8) for party in dice.PARTIES] == [[1, 2], [3, 4], [5, 6, 7, 8]]


def test_a_tie_goes_to_nobody_or_to_the_host():
    tally = {"bugs": 2, "humans": 0, "cyber": 2}
    assert dice.winner(tally) is None
    assert dice.winner(tally, host_takes_ties=True) == "humans"


def test_the_pyramid_allows_the_known_number_of_openings():
    assert len(set(legal_openings((2, 2, 2, 2)))) == 12_960
    assert len(set(legal_openings((2, 2)))) == 306
    assert len(legal_openings((1, 1, 1, 1))) == 24
