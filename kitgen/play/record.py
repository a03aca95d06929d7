"""What a state file remembers of its moves: how to undo them, and how each was announced."""

from typing import Any, NamedTuple

from kitgen.systems.system import Json, is_count

MAX_UNDOS = 100


class Said(NamedTuple):
    """Moves are numbered from 1. Taking one back is a move too."""

    number: int
    sentence: str
    seat: str | None = None  # the only one that hears it, or EVERYONE; None if the file is silent


def history(state: Json) -> list[Any]:
    steps = state.get("play", {}).get("history")
    return steps if isinstance(steps, list) else []


def log(state: Json) -> list[Said]:
    """The latest moves, oldest first. A file that keeps no log gives them as they were typed."""
    entries = state.get("play", {}).get("log")
    if not isinstance(entries, list):
        steps = (step for step in history(state) if isinstance(step, dict))
        return [Said(number, f"{step.get('move')}.") for number, step in enumerate(steps, 1)]
    valid = (e for e in entries if isinstance(e, list) and len(e) in (2, 3) and is_count(e[0]))
    return [Said(number, *map(str, rest)) for number, *rest in valid]


def last_number(entries: list[Said]) -> int:
    return max((said.number for said in entries), default=0)


def log_with(state: Json, sentence: str, seat: str | None) -> list[list[object]]:
    entries = log(state)
    entries.append(Said(last_number(entries) + 1, sentence, seat))
    return [[part for part in entry if part is not None] for entry in entries[-MAX_UNDOS:]]
