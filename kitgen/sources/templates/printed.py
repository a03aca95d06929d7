"""Values that tell when a template prints them, which is not when it only compares them.

`{% if spy == item %}` decides what a sheet says, and does not say who the spy is.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

Place = tuple[str | int, ...]  # the keys and indexes that lead to a value


class Use(IntEnum):
    COMPARED = 0
    IN_PART = 1  # something that was made of it, such as its first letter
    WHOLE = 2


class Printed(NamedTuple):
    place: Place
    text: str
    use: Use


class _Watched:
    plain: Any
    tell: Callable[[Use], None]

    def __format__(self, spec: str) -> str:
        self.tell(Use.WHOLE)
        return format(self.plain, spec)

    def __str__(self) -> str:
        return format(self)

    def __eq__(self, other: object) -> bool:
        self.tell(Use.COMPARED)
        return bool(self.plain == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.plain)

    def __repr__(self) -> str:
        self.tell(Use.WHOLE)
        return repr(self.plain)


class Typed(str):
    """Text that a template's author typed, which may be meant as Markdown."""


_KINDS = {kind: type(kind.__name__, (_Watched, kind), {}) for kind in (str, Typed, int, float)}


def watched(value: Any, on_print: Callable[[Printed], None], place: Place = ()) -> Any:
    """A copy of some JSON, whose texts and numbers call back as they are printed."""
    if isinstance(value, dict):
        return {key: watched(each, on_print, (*place, key)) for key, each in value.items()}
    if isinstance(value, list):
        return [watched(each, on_print, (*place, n)) for n, each in enumerate(value)]
    return _watching(value, lambda use: on_print(Printed(place, str(value), use)))


def unwatched(value: Any) -> Any:
    return value.plain if isinstance(value, _Watched) else value


def made_of(result: Any, *inputs: object) -> Any:
    """What a filter, a method or an operator gives is watched in the place of what it took."""
    for each in inputs:
        if isinstance(each, _Watched):
            holds_it = isinstance(result, str) and str(each.plain).casefold() in result.casefold()
            most = Use.WHOLE if holds_it else Use.IN_PART
            if hasattr(result, "__html__"):  # which is on its way to the page
                each.tell(most)
            elif type(result) not in _KINDS:  # a truth or a list, which cannot be watched
                each.tell(Use.COMPARED)
            return _watching(result, partial(_tell_through, each, most))
    return result


def _tell_through(source: _Watched, most: Use, use: Use) -> None:
    source.tell(min(most, use))


def _watching(value: Any, tell: Callable[[Use], None]) -> Any:
    if type(value) not in _KINDS:
        return value
    copy = _KINDS[type(value)](value)
    copy.plain, copy.tell = value, tell
    return copy
