"""Keeps the marks of a source's pages out of names, such as a heading's or a column's."""

import re

from msgspec.structs import replace

from kitgen.document.inlines import Inline, Inlines, Link, PageMark, Span
from kitgen.document.words.labels import Labels, filled

TYPED_PAGE = re.compile(
    r"(?i)(?<![\w.])(?:pages?|pp?\.|pgs?\.?|seiten?|p[aá]ginas?|pagine|p[aá]gs?\.|blz\.|sid(?:an|\.)"
    r"|str\.|стр\.)[ \xa0]?\d+|\d+ ?(?:ページ|頁|页)"
)


def marks_apart(inlines: Inlines) -> tuple[tuple[PageMark, ...], Inlines]:
    """The marks at any depth, and what is left without them."""
    marks: list[PageMark] = []
    rest: list[Inline] = []
    for inline in inlines:
        if isinstance(inline, PageMark):
            marks.append(inline)
        elif isinstance(inline, Span | Link) and (inner := marks_apart(inline.inlines))[0]:
            marks += inner[0]
            rest += [replace(inline, inlines=inner[1])] if inner[1] else []
        else:
            rest.append(inline)
    return tuple(marks), tuple(rest)


def only_marks(inlines: Inlines) -> bool:
    return bool(inlines) and all(isinstance(inline, PageMark) for inline in inlines)


def page_name(mark: PageMark, labels: Labels) -> str:
    """Never the bare word for a page, which is for the edition's own."""
    return filled(labels.original_page, number=mark.name)
