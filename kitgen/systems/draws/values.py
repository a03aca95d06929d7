"""The values that a designer writes under `rules:`."""

import re
from collections.abc import Hashable
from typing import Any

from kitgen.problems import InvalidValueError

Scalar = str | int | float
Item = Scalar | dict[str, Scalar]

# Only what prints back as it was typed, so that 007 and 1.10 stay as they are.
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?[0-9]{1,15}\.[0-9]{0,15}[1-9]")


def scalar(value: object) -> Scalar:
    """A value means the same whether it came from YAML, as text, or from JSON."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if _WHOLE.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) and str(float(text)) == text else text


def own_value(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): own_value(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [own_value(inner) for inner in value]
    if value is None:
        return None
    return {"true": True, "false": False}.get(str(value).lower(), scalar(value))


def scalars(value: object, example: str) -> list[Scalar]:
    if not isinstance(value, list):
        raise InvalidValueError("this is not a list", f"Write it as {example}.")
    if any(item is None for item in value):
        raise InvalidValueError("an entry is empty or null", "Remove it, or put it in quotes.")
    if any(isinstance(item, list | dict) for item in value):
        raise InvalidValueError(
            "an entry is itself a list or a mapping",
            f"Write it as {example}, with quotes round text that holds a colon.",
        )
    return [scalar(item) for item in value]


class NumberKeyed(dict[str, Any]):
    """JSON's keys are text, so this answers to a number as it does to the number's digits."""

    def __missing__(self, key: Hashable) -> Any:
        if isinstance(key, str):
            raise KeyError(key)
        return self[str(key)]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(str(key))

    def get(self, key: object, default: Any = None) -> Any:
        return super().get(str(key), default)


def for_templates(value: Any) -> Any:
    if isinstance(value, dict):
        return NumberKeyed({key: for_templates(inner) for key, inner in value.items()})
    return list(map(for_templates, value)) if isinstance(value, list) else value
