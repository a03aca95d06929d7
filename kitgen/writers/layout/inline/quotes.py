"""Curls typewriter quotes as a book is printed.

The tree keeps what was typed, so search, braille, anchors and Markdown never meet these.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from kitgen.document.tree import Inline, Inlines, LineBreak, Link, Span, Target, plain_text

# What opens and closes a double quote, and then a single one.
_STYLES = {
    ("\u201c", "\u201d", "\u2018", "\u2019"): "en nl pt tr id ga cy af eo",
    ("\u201e", "\u201c", "\u201a", "\u2018"): "de cs sk sl is",
    ("\u201e", "\u201d", "\u201a", "\u2019"): "pl hu ro hr",
    ("\u201d", "\u201d", "\u2019", "\u2019"): "sv fi",
    ("«\xa0", "\xa0»", "\u2018", "\u2019"): "fr",
    ("«", "»", "\u2018", "\u2019"): "es it ca el no nb nn ru uk",
    ("»", "«", "\u203a", "\u2039"): "da",
}
_MARKS = {language: marks for marks, names in _STYLES.items() for language in names.split()}
_APOSTROPHE = "\u2019"
_QUOTE = re.compile("[\"']")
_BEFORE_OPENING = "([{/-\u2013\u2014\u201c\u2018\"'¿¡"
_AFTER_CLOSING = ")]},;:!?"
_CLOSING_SINGLE = re.compile(r"'(?<=\S')(?!\w)")
_ELISION = re.compile(r"(?i)(\d0s|em|tis|twas|til|n)\b")
_WORD = "x"  # stands for code, a picture, or anything else that keeps its own quotes


def curled(inlines: Inlines, language: str) -> Inlines:
    text = inlines[0] if len(inlines) == 1 else None
    if not isinstance(text, str):
        text = "".join(_texts(inlines))
    if '"' not in text and "'" not in text:
        return inlines
    return _rewritten(inlines, _marks_for(text, language))


def curled_text(text: str, language: str) -> str:
    return _with_marks(text, _marks_for(text, language))


def _holds_prose(inline: Span | Link) -> bool:
    if isinstance(inline, Link):
        return not re.match(r"\w+://|www\.|\S+@", plain_text(inline.inlines))
    return inline.role not in ("code", "language")


def _texts(inlines: Inlines) -> Iterator[str]:
    for inline in inlines:
        if isinstance(inline, str):
            yield inline
        elif isinstance(inline, Span | Link) and _holds_prose(inline):
            yield from _texts(inline.inlines)
        elif not isinstance(inline, Target):
            yield " " if isinstance(inline, LineBreak) else _WORD


def _rewritten(inlines: Inlines, marks: Iterator[str]) -> Inlines:
    def one(inline: Inline) -> Inline:
        if isinstance(inline, str):
            return _with_marks(inline, marks)
        if isinstance(inline, Span | Link) and _holds_prose(inline):
            return replace(inline, inlines=_rewritten(inline.inlines, marks))
        return inline

    return tuple(map(one, inlines))


def _with_marks(text: str, marks: Iterator[str]) -> str:
    return _QUOTE.sub(lambda _: next(marks), text) if '"' in text or "'" in text else text


def _marks_for(text: str, language: str) -> Iterator[str]:
    """What to print for each straight quote in turn. One that is in doubt stays straight."""
    marks = _MARKS.get(language.partition("-")[0].lower())
    text, is_open = f" {text} ", {'"': False, "'": False}
    last_closing = max((found.end() for found in _CLOSING_SINGLE.finditer(text)), default=0)
    for found in _QUOTE.finditer(text):
        at, quote = found.start(), found[0]
        before, after = text[at - 1], text[at + 1]
        if not marks:
            yield quote
            continue
        opening, closing = marks[:2] if quote == '"' else marks[2:]
        starts_word = not (after.isspace() or after in _AFTER_CLOSING)
        if starts_word and (before.isspace() or (before in _BEFORE_OPENING and not is_open[quote])):
            is_elision = quote == "'" and (last_closing <= at + 1 or _ELISION.match(text, at + 1))
            is_open[quote] |= not is_elision
            yield _APOSTROPHE if is_elision else opening
        elif quote == "'" and before.isalnum() and after.isalpha() and not _is_size(text, at):
            yield _APOSTROPHE
        elif before.isspace() or after.isalnum():
            yield quote
        elif is_open[quote]:
            is_open[quote] = False
            yield closing
        elif before.isnumeric() or before in "\"'":  # feet and inches
            yield quote
        else:
            yield closing if quote == '"' else _APOSTROPHE


def _is_size(text: str, at: int) -> bool:
    """As in 10'x10', and not in d6's."""
    return text[at - 1].isdigit() and text[at + 1] != "s"
