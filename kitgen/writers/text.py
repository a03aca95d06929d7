"""Plain text, for a screen reader or a braille display.

Lines are not wrapped: each of those does its own wrapping, and would stumble over ours.
"""

from collections.abc import Iterable
from functools import cache

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Part
from kitgen.problems import Report
from kitgen.writers.linear.document import LinearPart, read
from kitgen.writers.linear.passages import (
    HeadingText,
    ListLine,
    Passage,
    Prose,
    Rule,
    Verbatim,
    listed,
)

_MAX_HEADING_LEVEL = 6
_MAX_INDENT = 6


class Memo:
    """Each part's reading and its text, for every document that holds the part."""

    def __init__(self, medium: Medium) -> None:
        self.readings: dict[Part, LinearPart] = {}
        self.text_of = cache(lambda reading: _text(reading.passages))


def write(document: Document, medium: Medium, report: Report, memo: Memo | None = None) -> bytes:
    """The document in UTF-8. Any text can be written so, and nothing is added to `report`."""
    memo = memo or Memo(medium)
    texts = (
        text
        for titles, reading in read(document, medium.labels, memo.readings)
        for text in (_text(titles), memo.text_of(reading))
    )
    return "\n".join(filter(None, texts)).encode()


def _text(passages: Iterable[Passage]) -> str:
    lines: list[str] = []
    apart = after_title = False
    for passage in listed(passages):
        line = _line(passage)
        if line is None:
            apart = True
            continue
        stands_alone = isinstance(passage, Prose | Rule)
        if lines and (
            isinstance(passage, HeadingText) or ((apart or stands_alone) and not after_title)
        ):
            lines.append("\n")
        lines.append(f"{line}\n")
        apart, after_title = stands_alone, isinstance(passage, HeadingText)
    return "".join(lines)


def _line(passage: Passage) -> str | None:
    match passage:
        case ListLine():
            indent = "  " * min(passage.depth, _MAX_INDENT)
            return indent + f"{passage.marker} {passage.text}".strip()
        case HeadingText():
            return f"{'#' * min(passage.level, _MAX_HEADING_LEVEL)} {passage.text}"
        case Prose() | Verbatim():
            return passage.text
        case Rule():
            return "* * *"
    return None
