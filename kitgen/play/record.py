"""What a state file remembers of its moves, and how each was announced."""

import re
from typing import Any, NamedTuple

from kitgen.systems.session import OTHERS, Told
from kitgen.systems.system import Json, is_count

MAX_UNDOS = 100


class Said(NamedTuple):
    """Moves are numbered from 1. Taking one back is a move too."""

    number: int
    sentence: str
    by: str | None = None  # the title of whoever moved. Without it, who may hear is not known.
    told: Told = None

    @property
    def news(self) -> str:
        """It says who acted, once."""
        is_plain = not self.by or re.match(rf"{re.escape(self.by)}\b", self.sentence)
        return self.sentence if is_plain else f"{self.by}: {self.sentence}"

    def heard_by(self, seat: str | None) -> "Said | None":
        """Unasked, the referee hears what everyone does, since others may see that screen."""
        if self.told is None:
            return self
        public = self.told.get(OTHERS)
        own = public or self.sentence if seat is None else self.told.get(seat, public)
        return Said(self.number, own, self.by) if own else None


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
    return [_said(*entry) for entry in valid]


def _said(number: int, sentence: Any, by: Any = None, told: Any = None) -> Said:
    if told is not None:
        told = {seat: str(own) for seat, own in told.items()} if isinstance(told, dict) else {}
    return Said(number, str(sentence), by and str(by), told)


def first_number(entries: list[Said]) -> int:
    return entries[0].number if entries else 1


def last_number(entries: list[Said]) -> int:
    return max((said.number for said in entries), default=0)


def log_with(state: Json, sentence: str, by: str, told: Told) -> list[list[object]]:
    entries = log(state)
    entries.append(Said(last_number(entries) + 1, sentence, by, told))
    return [[part for part in said if part is not None] for said in entries[-MAX_UNDOS:]]


def in_words(step: Json) -> Said:
    """How a step was announced. One that does not say is told to its maker alone, as typed."""
    if "said" in step:
        return _said(0, step["said"], "", step.get("told"))
    return Said(0, str(step.get("move")))
