"""The conditions under which Writer hides a section, a paragraph or a field."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import local
from kitgen.sources.office.markup import attributes_of, real_number

_COMPARISONS: dict[str, Callable[[Any, Any], object]] = {
    **dict.fromkeys(("==", "eq"), operator.eq),
    **dict.fromkeys(("!=", "<>", "neq"), operator.ne),
    **dict.fromkeys(("<", "l"), operator.lt),
    **dict.fromkeys(("<=", "leq"), operator.le),
    **dict.fromkeys((">", "g"), operator.gt),
    **dict.fromkeys((">=", "geq"), operator.ge),
}
_WORD = re.compile(r'"[^"]*"|[\w.]+|[=!<>]+|\S')


class Conditions:
    """Writer stores each verdict. Other programs may not, so simple conditions are worked out."""

    def __init__(self) -> None:
        self._values: dict[str, float | str] = {"true": 1, "false": 0}

    def note_variable(self, xml: Xml) -> None:
        stated = xml.get("value") or {"true": "1", "false": "0"}.get(xml.get("boolean-value", ""))
        value = real_number(stated) if stated else xml.get("string-value") or xml.text or ""
        self._values[xml.get("name", "").lower()] = value

    def hides(self, given: Mapping[str, str]) -> bool:
        if "is-hidden" in given:
            return given["is-hidden"] == "true"
        return bool(self.verdict(given.get("condition", "")))

    def hides_section(self, xml: Xml) -> bool:
        given = attributes_of(xml) if local(xml.tag) == "section" else {}
        display = given.get("display")
        return display == "none" or (display == "condition" and self.hides(given))

    def verdict(self, condition: str) -> bool | None:
        """Of one value, or of two that are compared. None for any other."""
        match [self._value(word) for word in _WORD.findall(re.sub(r"^\w+:", "", condition))]:
            case [(_, float() | int() as number)]:
                return bool(number)
            case [("not" | "!", _), (_, float() | int() as number)]:
                return not number
            case [(_, left), (sign, _), (_, right)] if sign in _COMPARISONS:
                if None not in (left, right) and isinstance(left, str) == isinstance(right, str):
                    return bool(_COMPARISONS[sign](left, right))
        return None

    def _value(self, word: str) -> tuple[str, float | str | None]:
        if word.startswith('"'):
            return word, word[1:-1]
        name = word.lower()
        return name, real_number(word) if word[0].isdigit() else self._values.get(name)
