"""What stands within a line. Emphasis has stars where CommonMark will read them, or else tags."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import assert_never
from urllib.parse import quote

from msgspec import structs

from kitgen.document import tree
from kitgen.document.tree import Inline, Inlines
from kitgen.document.words.labels import Labels
from kitgen.document.words.names import slug
from kitgen.sources.elements.outline import trimmed
from kitgen.writers.html.inlines import ELEMENTS
from kitgen.writers.html.markup import escape, xml_safe
from kitgen.writers.linear.inlines import lines_of
from kitgen.writers.markdown.escaping import as_line, escaped, fence_for, with_edges_kept
from kitgen.writers.markdown.pictures import PictureFolder
from kitgen.writers.markdown.places import Places, typed_text

_DELIMITERS = {"strong": ("**", "__"), "emphasis": ("*", "_"), "strike": ("~~",)}
_SAFE_IN_ADDRESS = "/?:@!$&'*+,;=%#"
_BARE_ADDRESS = re.compile(r"https?://[\w./?#=&+-]+")


@dataclass(frozen=True)
class LineWriter:
    labels: Labels
    pictures: PictureFolder
    places: Places
    among_words: bool = False
    roles: frozenset[str] = frozenset()  # of the spans that are open

    def paragraph(self, inlines: Inlines) -> str:
        *above, last = self._whole(inlines).split("\n")
        return "\\\n".join(map(as_line, (*above, last))) if last else self.one_line(inlines)

    def one_line(self, inlines: Inlines) -> str:
        return with_edges_kept(self._whole(inlines).replace("\n", "<br>"))

    def _whole(self, inlines: Inlines) -> str:
        is_one_line = not any(isinstance(inline, tree.LineBreak) for inline in inlines)
        has_words = is_one_line and bool(re.match(r"[^{]*\w", typed_text(inlines)))
        return replace(self, among_words=has_words)._run(trimmed(tidied(inlines)), " ")

    def _run(self, inlines: Inlines, edge: str) -> str:
        """`edge` is the character on each side of them."""
        written = ""
        for inline, following in zip(inlines, (*inlines[1:], edge), strict=False):
            after = following[0] if isinstance(following, str) else "<"
            markup = self._inline(inline, written[-1:] or edge, after)
            if not isinstance(inline, str) and markup[:1] == "[" and written[-1:] == "!":
                written = f"{written[:-1]}\\!"
            elif isinstance(inline, str) and markup[:1] in "(:" and written[-1:] == "]":
                written += "\\"
            written += markup
        return written

    def _inline(self, inline: Inline, before: str, after: str) -> str:
        match inline:
            case str():
                return escaped(inline)
            case tree.Span():
                return self._span(inline, before, after)
            case tree.Link():
                return self._link(inline)
            case tree.PageMark(anchor, name):
                own = "" if anchor == slug(f"page-{name}") else f" #{anchor}"
                shown = re.sub(r"[\\{}#|%]", r"\\\g<0>", xml_safe(name))
                return f"{{original page {shown}{own}}}"
            case tree.Target():
                return f'<a id="{escape(inline.anchor)}"></a>'
            case tree.LineBreak():
                return "\n"
            case tree.Drawing():
                return self.pictures.show(inline, among_words=self.among_words)
            case tree.Blank():
                return escaped(" ".join(lines_of((inline,), self.labels)))
            case _:
                assert_never(inline)

    def _span(self, span: tree.Span, before: str, after: str) -> str:
        within = replace(self, roles=self.roles | {span.role})
        match span:
            case tree.Span("language"):
                return f"[{within._run(span.inlines, '[')}]{{lang={span.language}}}"
            case tree.Span("code", (str(code),)) if before != "`" and not re.search(r"\||%%", code):
                fence, gap = fence_for(code, 1), " " * ("`" in code)
                return f"{fence}{gap}{xml_safe(code)}{gap}{fence}"
        for mark in () if span.role in self.roles else _DELIMITERS.get(span.role, ()):
            inner = within._run(span.inlines, mark[0])
            if inner and _flanks(mark, before, inner[0]) and _flanks(mark, after, inner[-1]):
                return f"{mark}{inner}{mark}"
        return f"<{ELEMENTS[span.role]}>{within._run(span.inlines, '>')}</{ELEMENTS[span.role]}>"

    def _link(self, link: tree.Link) -> str:
        if link.to_footnote:
            return f"[^{tree.plain_text(link.inlines)}]"
        if link.target.startswith("#"):
            address = f"#{self.places.names.get(link.target[1:], link.target[1:])}"
        else:
            address = quote(link.target, _SAFE_IN_ADDRESS + "()")
        if link.inlines == (address,) and _BARE_ADDRESS.fullmatch(address):
            return f"<{address}>"
        words = self._run(link.inlines, "[")
        if link.to_page:
            return f'<a href="{escape(address)}" data-page>{words}</a>'
        return "[{}]({})".format(words, re.sub(r"[()]|&(?=#?\w+;)", r"\\\g<0>", address))


def tidied(inlines: Inlines) -> Inlines:
    """With like neighbours joined, and with the spaces at the ends of emphasis outside it."""

    def kind(inline: Inline) -> object:
        if isinstance(inline, tree.Span):
            return inline.role, inline.language
        return isinstance(inline, str)

    spread: list[Inline] = []
    for _, run in groupby(filter(None, inlines), kind):
        first, *_ = alike = list(run)
        if isinstance(first, tree.Span):
            inner = (each for span in alike if isinstance(span, tree.Span) for each in span.inlines)
            spread += _unpadded(first, tidied(tuple(inner)))
        else:
            spread += (
                structs.replace(e, inlines=tidied(e.inlines)) if isinstance(e, tree.Link) else e
                for e in alike
            )
    joined: list[Inline] = []
    for inline in spread:
        if isinstance(inline, str):
            before = joined.pop() if joined and isinstance(joined[-1], str) else ""
            joined.append(re.sub("  +", " ", f"{before}{inline}"))
        else:
            joined.append(inline)
    return tuple(joined)


def _unpadded(span: tree.Span, inlines: Inlines) -> Iterator[Inline]:
    def padding(inline: Inline, end: int) -> Inlines:
        if isinstance(inline, str):
            return (" ",) if inline[end] == " " else ()
        return (inline,) if isinstance(inline, tree.LineBreak) else ()

    if not (core := trimmed(inlines)):
        yield from inlines
        return
    yield from padding(inlines[0], 0)
    yield structs.replace(span, inlines=core)
    yield from padding(inlines[-1], -1)


def _flanks(mark: str, outer: str, inner: str) -> bool:
    """CommonMark 6.2, and no run of like marks, whose pairing is hard to foresee."""
    if inner.isspace() or mark[0] in (outer, inner):
        return False
    is_apart = outer.isspace() or _is_punctuation(outer)
    return is_apart or not (mark[0] == "_" or _is_punctuation(inner))


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"
