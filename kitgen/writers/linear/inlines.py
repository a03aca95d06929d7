"""Inlines as words alone."""

import re
from typing import NamedTuple

from kitgen.document.page_lists import without_repeats
from kitgen.document.page_marks import page_name
from kitgen.document.tree import (
    Blank,
    Drawing,
    Inline,
    Inlines,
    LineBreak,
    Link,
    PageMark,
    Span,
    Target,
    plain_text,
)
from kitgen.document.words.labels import Labels, filled
from kitgen.writers.linear.languages import OPEN, marked

# Controls would drive a terminal or an embosser, and a lone surrogate cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\ud800-\udfff]")
# A thin space in a number groups its digits.
_SPACES = re.compile(r"(?!(?<=\d)[\u2009\u202f]\d)\s+")
_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)(.+)", re.IGNORECASE)
# Both are controls, so neither can come from a user's text.
_BREAK, _APART = "\x00", "\x01"
_TOUCHING = re.compile(rf"(?<=[^\s(\[“/{_APART}]){_APART}+(?=[\w(\[“{OPEN}])")
# Unassigned neighbours of the language tags, round the name of a page that braille is to mark.
PAGE_TURN = re.compile("\U000e0002([^\U000e0002\U000e0003]*)\U000e0003")


class _Voice(NamedTuple):
    labels: Labels
    marking: bool
    language: str = ""


def page_turn(name: str) -> str:
    return f"\U000e0002{name}\U000e0003"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", printable(text)).strip()


def lines_of(inlines: Inlines, labels: Labels, *, marking: bool = False) -> list[str]:
    """The words of some inlines: one line, and one more for each line break.

    When `marking`, those in another language stand between language tags, and pages turn.
    """
    said = _TOUCHING.sub(" ", _said(inlines, _Voice(labels, marking)))
    return [line for line in map(one_line, said.split(_BREAK)) if line]


def _said(inlines: Inlines, voice: _Voice) -> str:
    said = without_repeats(inlines, lambda link: link.inlines)
    return "".join(_inline(inline, voice) for inline in said)


def _inline(inline: Inline, voice: _Voice) -> str:
    match inline:
        case str():
            return marked(printable(inline), voice.language)
        case Span(role="language") if voice.marking:
            return _said(inline.inlines, voice._replace(language=inline.language))
        case Span():
            return _span(inline, voice)
        case Link():
            return _link(inline, voice)
        case LineBreak():
            return _BREAK
        case Drawing(description=str(description)):
            return f"{_APART}{printable(description)}{_APART}"
        case Blank(fields):
            word = voice.labels.checkbox if fields[0].style == "checkbox" else voice.labels.blank
            return f"{_APART}({f'{len(fields)} × ' if fields[1:] else ''}{word}){_APART}"
        case PageMark() if voice.marking:
            return f" {page_turn(printable(inline.name))} "
        case PageMark():
            return f" [{printable(page_name(inline, voice.labels))}]{_APART}"
        case Drawing() | Target():
            return ""


def _span(span: Span, voice: _Voice) -> str:
    """Only a role that changes the meaning is told: ten squared is not 102."""
    text = _said(span.inlines, voice)
    if not text.strip():
        return text
    if span.role == "strike":
        return f"{_APART}({voice.labels.struck_out}: {text}){_APART}"
    is_reference = any(isinstance(inner, Link) and inner.to_footnote for inner in span.inlines)
    if span.role in ("superscript", "subscript") and not is_reference:
        sign = "^" if span.role == "superscript" else "_"
        return f"{sign}{text}" if text.isalnum() else f"{sign}({text})"
    return text


def _link(link: Link, voice: _Voice) -> str:
    if link.to_footnote:
        label = printable(plain_text(link.inlines)).strip("[]")
        return f"{_APART}({filled(voice.labels.footnote_number, number=label)}){_APART}"
    text, target = _said(link.inlines, voice), printable(link.target)
    address = _WEB_ADDRESS.fullmatch(target)
    shown = plain_text(link.inlines).rstrip("/")
    if not address or shown in (target.rstrip("/"), address[1].rstrip("/")):
        return text
    return f"{text} ({address[1] if target.lower().startswith('mailto:') else target}){_APART}"
