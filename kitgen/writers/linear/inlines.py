"""Inlines as words alone."""

import re

from kitgen.document.labels import Labels
from kitgen.document.tree import Drawing, Inline, Inlines, LineBreak, Link, Span, Target, plain_text

# Controls would drive a terminal or an embosser, and a lone surrogate cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\ud800-\udfff]")
_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)(.+)", re.IGNORECASE)
# Both are controls, so neither can come from a user's text.
_BREAK, _APART = "\x00", "\x01"
_TOUCHING = re.compile(rf"(?<=[^\s(\[“/{_APART}]){_APART}+(?=[\w(\[“])")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def lines_of(inlines: Inlines, labels: Labels) -> list[str]:
    """The words of some inlines: one line, and one more for each line break."""
    said = _TOUCHING.sub(" ", _said(inlines, labels))
    return [line for line in map(one_line, said.split(_BREAK)) if line]


def line_of(inlines: Inlines, labels: Labels) -> str:
    return " ".join(lines_of(inlines, labels))


def _said(inlines: Inlines, labels: Labels) -> str:
    return "".join(_inline(inline, labels) for inline in inlines)


def _inline(inline: Inline, labels: Labels) -> str:
    match inline:
        case str():
            return printable(inline)
        case Span():
            return _span(inline, labels)
        case Link():
            return _link(inline, labels)
        case LineBreak():
            return _BREAK
        case Drawing(description=str(description)):
            return f"{_APART}{printable(description)}{_APART}"
        case Drawing() | Target():
            return ""


def _span(span: Span, labels: Labels) -> str:
    """Only a role that changes the meaning is told: ten squared is not 102."""
    text = _said(span.inlines, labels)
    if not text.strip():
        return text
    if span.role == "strike":
        return f"{_APART}({labels.struck_out}: {text}){_APART}"
    is_reference = any(isinstance(inner, Link) and inner.to_footnote for inner in span.inlines)
    if span.role in ("superscript", "subscript") and not is_reference:
        sign = "^" if span.role == "superscript" else "_"
        return f"{sign}{text}" if text.isalnum() else f"{sign}({text})"
    return text


def _link(link: Link, labels: Labels) -> str:
    if link.to_footnote:
        label = printable(plain_text(link.inlines)).strip("[]")
        return f"{_APART}({labels.footnote} {label}){_APART}"
    text, target = _said(link.inlines, labels), printable(link.target)
    address = _WEB_ADDRESS.fullmatch(target)
    if not address or text.strip().rstrip("/") in (target.rstrip("/"), address[1].rstrip("/")):
        return text
    return f"{text} ({address[1] if target.lower().startswith('mailto:') else target}){_APART}"
