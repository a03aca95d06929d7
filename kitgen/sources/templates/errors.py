"""What went wrong in a template, in its author's terms and not in Python's."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import jinja2
from jinja2.utils import missing

from kitgen.problems import KitError, Source, refusal, suggest

_FIX = "Mend the {{ }} or {% %} here."
_AS_A_NUMBER = (
    "If a cell may be blank or hold words, write (card.cost | int), which takes those as 0. "
    "To join text and a number, use ~."
)
# Python gives no code for these faults, so its wording is all that tells them apart.
_FAULTS = {
    r"not supported between": ("it compares a number with something else", _AS_A_NUMBER),
    r"operand|concatenate|multiply|as an integer|number is required|__round__|string formatting"
    r"|format code|Cannot specify|invalid literal|could not convert|must be real": (
        "it calculates with something that is not a number, or not a whole one",
        _AS_A_NUMBER,
    ),
    r"not iterable|has no len|not subscriptable|not reversible|to unpack|cannot unpack": (
        "it takes a single value for a list",
        "Give a list. To count up to a number, write range(number).",
    ),
    r"not callable": ("it calls something that is not a function", "Remove the ( ) after it."),
    r"positional argument|keyword argument|multiple values|takes no|takes at|expected \w+ argum": (
        "a function or filter is given the wrong arguments",
        "Check their number and names in docs/templates.md.",
    ),
    r"by zero": ("division by zero", "Test first: {% if divisor != 0 %}."),
    r"recursion": ("it includes or calls itself without end", _FIX),
}
_TYPES = {
    **dict.fromkeys(("str", "Numeral", "Typed", "Written", "Markup", "RichText"), "text"),
    **{"int": "a number", "float": "a number", "bool": "true or false"},
    **{"list": "a list", "tuple": "a list", "dict": "a mapping", "NoneType": "nothing"},
}
_TYPE_NAME = re.compile(rf"'?\b(?:[\w.]+\.)?({'|'.join(_TYPES)})(?:' object| object'?|')")


class _UnknownNameError(jinja2.UndefinedError):
    def __init__(self, name: str, owner: object, message: str) -> None:
        super().__init__(message)
        self.name, self.owner = name, owner


class Unknown(jinja2.StrictUndefined):
    """Fails with the name that was asked for, and the object that lacks it."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        if not self._undefined_hint and isinstance(name := self._undefined_name, str):
            error: Any = partial(_UnknownNameError, name, self._undefined_obj)
            self._undefined_exception = error


def template_error(error: Exception, values: Mapping[str, object], place: Source) -> KitError:
    if isinstance(error, KitError):
        return KitError(*(problem.at(problem.source or place) for problem in error.problems))
    if isinstance(error, _UnknownNameError):
        owner = values if error.owner is missing else error.owner
        names = owner if isinstance(owner, Mapping) else (n for n in dir(owner) if n[0] != "_")
        what = f'"{error.name}" is not a known name'
        return refusal(what, suggest(error.name, filter(str.isidentifier, map(str, names))), place)
    message = getattr(error, "message", None) or str(error)
    what, hint = _TYPE_NAME.sub(lambda name: _TYPES[name[1]], message).rstrip("."), _FIX
    if not isinstance(error, jinja2.TemplateError):
        known = (fault for sign, fault in _FAULTS.items() if re.search(sign, message))
        what, hint = next(known, (what, hint))
    return refusal(f"this template fails: {what}", hint, place)
