"""Keeps a number on the line of its icon: "2 (fire)" and "(fire) 2"."""

import re

from kitgen.document.icons import ICON_EMS
from kitgen.document.inlines import Drawing, Inline, Inlines, Span, plain_text

NO_BREAK = "\N{NO-BREAK SPACE}"
NUMBER = r"[-+\u2212×x]?(?:\d{1,9}(?:[.,/d]\d{1,9})?|X)[+×x%]?"
_NUMBER = re.compile(NUMBER)
_BEFORE = re.compile(rf"(?<![^\s(\[:/]){NUMBER}([ {NO_BREAK}]?)\Z")
_AFTER = re.compile(rf"([ {NO_BREAK}]?){NUMBER}(?!\w)")
_REACH = 24  # characters


def is_an_icon(inline: Inline) -> bool:
    """One with a name. Text round an author's own image must read back as it was written."""
    return isinstance(inline, Drawing) and inline.ems == ICON_EMS


def pairs(inlines: Inlines) -> list[Inline | Inlines]:
    """The inlines, with each icon and its number as one tuple.

    An icon takes the number before it, or else the one after, so a row of them can still break.
    """
    done: list[Inline | Inlines] = []
    waiting = list(reversed(inlines))
    while waiting:
        inline = waiting.pop()
        if not is_an_icon(inline):
            done.append(inline)
        elif number := _take_before(done):
            done.append((*number, inline))
        elif number := _take_after(waiting):
            done.append((inline, *number))
        else:
            done.append(inline)
    return [each for each in done if each != ""]


def with_numbers_bound(inlines: Inlines) -> Inlines:
    """By a space that does not break."""
    if not any(map(is_an_icon, inlines)):
        return inlines
    bound: list[Inline] = []
    for each in pairs(inlines):
        for inline in map(_unbroken, each) if isinstance(each, tuple) else (each,):
            if isinstance(inline, str) and bound and isinstance(bound[-1], str):
                bound[-1] += inline
            else:
                bound.append(inline)
    return tuple(bound)


def _unbroken(inline: Inline) -> Inline:
    return inline.replace(" ", NO_BREAK) if isinstance(inline, str) else inline


def _is_a_styled_number(inline: object) -> bool:
    return isinstance(inline, Span) and bool(_NUMBER.fullmatch(plain_text(inline.inlines)))


def _take_before(done: list[Inline | Inlines]) -> Inlines:
    match done[-2:]:
        case [Span() as span, " " | "\xa0" as space] if _is_a_styled_number(span):
            del done[-2:]
            return span, space
        case [*_, str(text)] if found := _BEFORE.search(text, max(len(text) - _REACH, 0)):
            done[-1] = text[: found.start()]
            return (found[0],)
    return ()


def _take_after(waiting: list[Inline]) -> Inlines:
    match waiting[-2:]:
        case [Span() as span, " " | "\xa0" as space] if _is_a_styled_number(span):
            del waiting[-2:]
            return space, span
        case [*_, str(text)] if found := _AFTER.match(text):
            waiting[-1] = text[found.end() :]
            return (found[0],)
    return ()
