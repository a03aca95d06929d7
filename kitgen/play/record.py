"""What a state file remembers of its moves: how to undo them, and how each was announced."""

from typing import Any, NamedTuple

from kitgen.systems.system import Json, is_count

MAX_UNDOS = 100


class Said(NamedTuple):
    """Moves are numbered from 1. Taking one back is a move too."""

    number: int
    sentence: str


def history(state: Json) -> list[Any]:
    steps = state.get("play", {}).get("history")
    return steps if isinstance(steps, list) else []


def log(state: Json) -> list[Said]:
    """The latest moves, oldest first. A file that keeps no log gives them as they were typed."""
    entries = state.get("play", {}).get("log")
    if not isinstance(entries, list):
        steps = (step for step in history(state) if isinstance(step, dict))
        return [Said(number, f"{step.get('move')}.") for number, step in enumerate(steps, 1)]
    pairs = (entry for entry in entries if isinstance(entry, list) and len(entry) == 2)
    return [Said(number, str(sentence)) for number, sentence in pairs if is_count(number)]


def last_number(state: Json) -> int:
    return max((said.number for said in log(state)), default=0)


def log_with(state: Json, sentence: str) -> list[list[object]]:
    entries = [*log(state), Said(last_number(state) + 1, sentence)]
    return [list(entry) for entry in entries[-MAX_UNDOS:]]
