"""The shared roll of three sides: who each face counts for, who wins, and the exact odds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Literal, NamedTuple

from kitgen.systems.chance import Chance

Party = Literal["bugs", "humans", "cyber"]
PARTIES: tuple[Party, ...] = ("bugs", "humans", "cyber")
DIE_OF: Mapping[Party, int] = {"bugs": 4, "humans": 6, "cyber": 8}
MAX_DICE = 120


class Die(NamedTuple):
    sides: int
    face: int

    @property
    def counts_for(self) -> Party:
        if self.face <= 2:
            return "bugs"
        return "cyber" if self.face >= 5 or self == (4, 4) else "humans"


def faces_for(party: Party, sides: int) -> list[int]:
    return [face for face in range(1, sides + 1) if Die(sides, face).counts_for == party]


def roll(chance: Chance, pool: Mapping[int, int]) -> list[Die]:
    """Roll a pool, which gives how many dice there are of each size."""
    return [Die(sides, chance.between(1, sides)) for sides in pool for _ in range(pool[sides])]


def successes(dice: Iterable[Die]) -> dict[Party, int]:
    tally = Counter(die.counts_for for die in dice)
    return {party: tally[party] for party in PARTIES}


def winner(tally: Mapping[Party, int], *, host_takes_ties: bool = False) -> Party | None:
    most = max(tally.values())
    leaders = [party for party in PARTIES if tally[party] == most]
    if len(leaders) == 1:
        return leaders[0]
    return "humans" if host_takes_ties else None


@dataclass(frozen=True)
class Odds:
    wins: Mapping[Party, Fraction]
    tie: Fraction
    expected: Mapping[Party, Fraction]


def odds(pool: Mapping[int, int]) -> Odds:
    """Exact chances, found by counting the rolls that give each split of successes."""
    dice = [sides for sides in pool for _ in range(pool[sides])]
    splits = Counter({(0, 0): 1})
    for sides in dice:
        for_bugs, for_humans, for_cyber = (len(faces_for(party, sides)) for party in PARTIES)
        before, splits = splits, Counter()
        for (bugs, humans), rolls in before.items():
            splits[bugs + 1, humans] += rolls * for_bugs
            splits[bugs, humans + 1] += rolls * for_humans
            splits[bugs, humans] += rolls * for_cyber
    won: Counter[Party | None] = Counter()
    for (bugs, humans), rolls in splits.items():
        won[winner({"bugs": bugs, "humans": humans, "cyber": len(dice) - bugs - humans})] += rolls
    return Odds(
        wins={party: Fraction(won[party], prod(dice)) for party in PARTIES},
        tie=Fraction(won[None], prod(dice)),
        expected={
            party: sum((Fraction(len(faces_for(party, d)), d) for d in dice), Fraction())
            for party in PARTIES
        },
    )
