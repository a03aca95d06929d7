"""Dice as people type them, and their odds in words."""

import re
from collections.abc import Sequence
from fractions import Fraction

from kitgen.problems import refusal, series
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Side

_SIZES = tuple(dice.DIE_OF.values())


def parse_pool(words: Sequence[str]) -> dict[int, int]:
    """How many dice of each size are in, say, `3d4 2d6 + d8`."""
    pool = dict.fromkeys(_SIZES, 0)
    for term in re.split(r"[\s,+]+", " ".join(words).lower()):
        match = re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})s?", term)
        if term and not match:
            raise refusal(f'"{term}" is not some dice', "Write a pool as, say, 3d4 2d6 1d8.")
        if match and int(match[2]) not in pool:
            raise refusal(f"the game has no d{match[2]}", "Use d4, d6 and d8.")
        if match:
            pool[int(match[2])] += int(match[1] or 1)
    if not 0 < sum(pool.values()) <= dice.MAX_DICE:
        what = f"the pool has {sum(pool.values()):,} dice"
        raise refusal(what, f"Give from 1 to {dice.MAX_DICE}, as in 3d4 2d6 1d8.")
    return pool


def split_banked(words: Sequence[str]) -> tuple[list[str], dict[Side, int]]:
    """The words of a roll, and how many of its dice each side banked: `3d4 2d6 bank 1d4`."""
    roll, *rest = re.split(r"(?i)\bbank(?:ed)?\b:?", " ".join(words), maxsplit=1)
    banked = dict.fromkeys(SIDES, 0)
    if not rest:
        return roll.split(), banked
    side_of = {str(dice.DIE_OF[side]): side for side in SIDES}
    for term in re.findall(r"[^\s,+]+", rest[0].lower()) or [""]:
        if not (match := re.fullmatch(r"([0-9]{0,3})d([48])s?", term)):
            hint = "Name them after the pool, as in: roll 3d4 2d6 1d8 bank 1d4 1d8."
            raise refusal("banked dice are d4s or d8s", hint)
        banked[side_of[match[2]]] += int(match[1] or 1)
    return roll.split(), banked


def parse_faces(words: Sequence[str]) -> list[dice.Die]:
    """The dice in, say, `d4 1 2 d6 3 d8 7`."""
    rolled, sides = [], 0
    how = "Give each kind of die and then its faces, as in: d4 1 2 d6 3 d8 7."
    for term in re.findall(r"[^\s,:=;]+", " ".join(words).lower()):
        if term in {f"d{size}" for size in _SIZES}:
            sides = int(term[1:])
        elif not sides or not re.fullmatch(r"[0-9]{1,3}", term):
            raise refusal(f'"{term}" is out of place', how)
        elif not 1 <= int(term) <= sides:
            raise refusal(f"a d{sides} has no {term}", how)
        else:
            rolled.append(dice.Die(sides, int(term)))
    if not rolled:
        raise refusal("there are no faces", how)
    return rolled


def odds_json(pool: dict[int, int]) -> dict[str, object]:
    odds = dice.odds(pool)
    return {
        **{f"d{sides}": count for sides, count in pool.items()},
        **{party: str(chance) for party, chance in odds.wins.items()},
        "tie": str(odds.tie),
        "expected": {party: str(mean) for party, mean in odds.expected.items()},
    }


def odds_lines(pool: dict[int, int]) -> list[str]:
    def chance(exact: Fraction) -> str:
        return f"{float(exact):.1%}, exactly {exact}"

    odds, names = dice.odds(pool), {p: n[0].upper() + n[1:] for p, n in PARTY_NAMES.items()}
    expected = (f"{PARTY_NAMES[p]} {float(mean):.2f}" for p, mean in odds.expected.items())
    return [
        f"Rolling {series(f'{count}d{sides}' for sides, count in pool.items() if count)}:",
        *(f"  {names[party]} win: {chance(win)}." for party, win in odds.wins.items()),
        f"  Tied: {chance(odds.tie)}.",
        f"Expected successes: {', '.join(expected)}.",
    ]
