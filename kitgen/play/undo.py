"""The steps that can be taken back. Each holds only what its move changed."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import takewhile
from operator import eq
from typing import Any

from kitgen.play.record import history
from kitgen.systems.system import Json

# Where it is, what was there and what is there now. A key holds one value or none, and an index
# starts a run of a list.
Change = tuple[list[Any], list[Any], list[Any]]
_THING = 3  # the keys that lead to one thing, as play, piles and a name do


def changes(was: Json, now: Json, *path: str) -> Iterator[Change]:
    for key in {**was, **now} if was != now else ():
        old, new = ([side[key]] if key in side else [] for side in (was, now))
        match old, new:
            case _ if old == new:
                continue
            case [dict(before)], [dict(after)]:
                yield from changes(before, after, *path, key)
            case [list(before)], [list(after)]:
                start = sum(takewhile(bool, map(eq, before, after)))
                before, after = before[start:], after[start:]
                while before and after and before[-1] == after[-1]:
                    before.pop(), after.pop()
                yield [*path, key, start], before, after
            case _:
                yield [*path, key], old, new


def reverted(now: Json, made: Any) -> Json | None:
    """None if the changes are damaged, or are not what led to this state."""
    state = deepcopy(dict(now))
    try:
        for (*path, last), old, new in made:
            holder: Any = state
            for key in path:
                holder = holder[key]
            if isinstance(last, int):
                found, holder[last : last + len(new)] = holder[last : last + len(new)], old
            else:
                found = [holder[last]] if last in holder else []
                holder.update({last: old[0]}) if old else holder.pop(last)
            if found != new:
                return None
    except (LookupError, TypeError, ValueError, AttributeError):
        return None
    return state


def last_of(state: Json, seat: str | None) -> int | None:
    """The index of a seat's last step. The referee's is the last of all."""
    steps = history(state)
    own = (n for n, step in enumerate(steps) if seat is None or _is_by(step, seat))
    return max(own, default=None)


def obstacle(state: Json, seat: str | None, *, in_order: bool) -> str:
    """Why a seat cannot take its last move back. It never depends on what a secret is."""
    if seat is None:
        return ""
    if (index := last_of(state, seat)) is None:
        return "The last move was not yours"
    step, *later = history(state)[index:]
    if step.get("reveals"):
        return "Your last move rolled dice or showed a card, so it stands"
    if any(in_order or _rests_on(step, each) for each in later):
        return "The last move was not yours, and the game has moved on"
    return ""


def _is_by(step: Any, seat: str) -> bool:
    return isinstance(step, dict) and step.get("seat") == seat


def _rests_on(step: Json, later: Any) -> bool:
    try:
        ours, theirs = _things(step), _things(later)
    except (LookupError, TypeError, ValueError):  # it holds a whole state, or is damaged
        return True
    overlaps = (a[: len(b)] == b[: len(a)] for a in ours for b in theirs)
    return bool(later.get("reveals")) or any(overlaps)


def _things(step: Json) -> set[tuple[str, ...]]:
    paths = (path[:_THING] for path, _, _ in step["changes"])
    return {tuple(key for key in path if isinstance(key, str)) for path in paths}
