"""Dice as people type them, and dice with a game's own faces."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from kitgen.problems import refusal, series
from kitgen.systems.tabletop.names import one_of

MAX_DICE, MAX_SIDES = 100, 1_000_000
_SUM = re.compile(r"(?i)[-+]?(?:[0-9]*d(?:[0-9]+|%)|[0-9]+)(?:[-+](?:[0-9]*d(?:[0-9]+|%)|[0-9]+))*")
_MAX_SUM_LENGTH = 200


def terms_of(typed: str) -> list[tuple[int, int, int]] | None:
    """The sign, count and sides of each term of a sum such as 2d6+1. A number has no sides."""
    text = re.sub(
        r"\s+", "+", re.sub(r"\s*([-+])\s*", r"\1", typed.strip().replace("\N{MINUS SIGN}", "-"))
    )
    if len(text) > _MAX_SUM_LENGTH or "d" not in text.lower() or not _SUM.fullmatch(text):
        return None
    found = re.findall(r"(?i)(-?)(?=[0-9d])([0-9]*)(?:d([0-9]+|%))?", text)
    terms = [(-1 if s else 1, int(n or 1), int(d.replace("%", "100") or 0)) for s, n, d in found]
    if any(
        d and not 1 <= sides <= MAX_SIDES for (*_, d), (*_, sides) in zip(found, terms, strict=True)
    ):
        raise refusal(f"a die has from 1 to {MAX_SIDES:,} sides", "")
    _check_count(sum(count for _, count, sides in terms if sides))
    return terms


def roll(typed: str, dice: Mapping[str, str | Sequence[str]], random: Random) -> str:
    """What was rolled and how it fell, as in "2d6+1: 3 and 5, for a total of 9"."""
    if typed not in dice and (terms := terms_of(typed)):
        return f"{typed}: {_summed(terms, random)}"
    counted = None if typed in dice else re.fullmatch(r"([0-9]{1,30})(?: ?x)? (.+)", typed)
    count, wanted = (int(counted[1]), counted[2]) if counted else (1, typed)
    if not dice:
        raise refusal(f'"{typed}" is not some dice', "Write them as, say, 2d6+1.")
    name = one_of(wanted, {name: [name, f"{name} die", f"{name} dice"] for name in dice}, "die")
    faces, rolled = dice[name], f"{count} {name}" if count != 1 else name
    _check_count(count)
    if isinstance(faces, str):
        own = (terms_of(faces) or []) * count
        _check_count(sum(n for _, n, sides in own if sides))
        return f"{rolled}: {_summed(own, random)}"
    shown = [random.choice(faces) for _ in range(count)]
    are_numbers = count > 1 and all(re.fullmatch(r"[-+]?[0-9]{1,9}", face) for face in faces)
    total = f", for a total of {sum(map(int, shown))}" if are_numbers else ""
    return f"{rolled}: {series(shown)}{total}"


def _summed(terms: Sequence[tuple[int, int, int]], random: Random) -> str:
    faces, total = [], 0
    for sign, count, sides in terms:
        own = [random.randint(1, sides) for _ in range(count)] if sides else []
        faces += own
        total += sign * (sum(own) if sides else count)
    return series(faces) + ("" if faces == [total] else f", for a total of {total}")


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_DICE:
        raise refusal(f"that is {count:,} dice", f"Roll from 1 to {MAX_DICE}.")
