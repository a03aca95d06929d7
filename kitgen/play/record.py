"""What a state file remembers of its moves: how to undo them, and how each was announced."""

import re
from typing import Any, NamedTuple

from kitgen.systems.system import Json, is_count

MAX_UNDOS = 100


class Said(NamedTuple):
    """Moves are numbered from 1. Taking one back is a move too."""

    number: int
    sentence: str
    seat: str | None = None  # the only one that hears it, or EVERYONE; None if the file is silent
    by: str = ""  # the title of whoever moved

    @property
    def news(self) -> str:
        """It says who acted, once."""
        is_plain = not self.by or re.match(rf"{re.escape(self.by)}\b", self.sentence)
        return self.sentence if is_plain else f"{self.by}: {self.sentence}"


def history(state: Json) -> list[Any]:
    steps = state.get("play", {}).get("history")
    return steps if isinstance(steps, list) else []


def log(state: Json) -> list[Said]:
    """The latest moves, oldest first. A file that keeps no log gives them as they were typed."""
    entries = state.get("play", {}).get("log")
    if not isinstance(entries, list):
        steps = (step for step in history(state) if isinstance(step, dict))
        return [Said(number, f"{step.get('move')}.") for number, step in enumerate(steps, 1)]
    valid = (e for e in entries if isinstance(e, list) and 2 <= len(e) <= 4 and is_count(e[0]))
    return [Said(number, *map(str, rest)) for number, *rest in valid]


def first_number(state: Json) -> int:
    return next((said.number for said in log(state)), 1)


def last_number(entries: list[Said]) -> int:
    return max((said.number for said in entries), default=0)


def log_with(state: Json, sentence: str, seat: str | None, by: str) -> list[list[object]]:
    entries = log(state)
    entries.append(Said(last_number(entries) + 1, sentence, seat, by))
    return [list(said[:2] if said.seat is None else said) for said in entries[-MAX_UNDOS:]]


def may_undo(state: Json, seat: str | None) -> bool:
    """A seat takes back only its own move, until someone else moves, and never a roll."""
    steps = history(state)
    if not steps or not isinstance(steps[-1], dict):
        return False
    return seat is None or (seat == steps[-1].get("seat") and not steps[-1].get("reveals"))


def in_words(step: Json) -> str:
    return str(step.get("said", step.get("move")))
