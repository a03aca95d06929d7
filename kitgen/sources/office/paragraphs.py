"""What a paragraph is, by its style or else by its looks."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from kitgen.sources.elements.element import HEADINGS, Element
from kitgen.sources.office.markup import Content, Line, Type
from kitgen.sources.office.numbering import Item, list_item
from kitgen.sources.office.omissions import Omissions

_BY_STYLE = {
    **{name: name for name in ("title", "subtitle", "author")},
    **dict.fromkeys(("quote", "intense quote", "quotations", "block text"), "blockquote"),
    **dict.fromkeys(("source code", "preformatted text"), "pre"),
}
_CONTENTS_STYLE = re.compile(r"(toc|contents) (\d+|heading)")
_MAX_HEADING_LENGTH = 80
_BIG = 1.15  # times the size of the text
_EMPHASIS = "strong", "em", "u"


@dataclass(frozen=True)
class Style:
    """`names` are its own and then those that it is based on, in small letters."""

    names: tuple[str, ...] = ()
    type: Type = field(default_factory=Type)
    heading_level: int = 0
    starts_page: bool = False


class _Looks(NamedTuple):
    size: float
    is_bold: bool
    is_marked: bool  # it is bold or underlined
    plain: Content


@dataclass
class Paragraphs:
    """Makes elements of one document's paragraphs, and remembers how its words are set."""

    omissions: Omissions
    count: int = 0
    letters: Counter[Type] = field(default_factory=Counter)
    _looks: dict[Element, _Looks] = field(default_factory=dict)

    def new_line(self) -> Line:
        self.count += 1
        return Line(self.count - 1, self.omissions)

    def blocks(self, line: Line, style: Style, item: Item | None) -> Content:
        if _is_in_contents(line, style):
            return [line.element("contents")]
        for kind, words in line.runs:
            if isinstance(words, str):
                self.letters[kind] += len(words)
        before: Content = [line.element("page-break")] if style.starts_page else []
        if not line.runs:
            return [*before, *line.before, *line.after]
        block = self._block(line, style, item)
        if block.tag == "p":
            return [*before, *line.before, block, *line.after]
        if block.tag == "li":  # so that the list goes on
            block.children += [*line.before, *line.after]
            return [*before, block]
        return [*before, block, *line.before, *line.after]

    def _block(self, line: Line, style: Style, item: Item | None) -> Element:
        tag = next((_BY_STYLE[name] for name in style.names if name in _BY_STYLE), "p")
        types = line.types
        if tag in ("title", "subtitle") and types:
            return line.element(tag, line.content(plain=_EMPHASIS))
        if style.heading_level and types:
            number = [f"{item.marker} "] if item and item.marker else []
            tag = f"h{min(style.heading_level, 6)}"
            content = [*number, *line.content(plain=_EMPHASIS)]
            return line.element(tag, content, number="".join(number).strip())
        if item and item.marker != "":
            return list_item(item, line.number, line.content())
        if tag == "pre" and types:
            return line.element(tag, [line.text()])
        block = line.element(tag if types else "p", line.content())
        if tag == "p" and types and len(line.runs) < _MAX_HEADING_LENGTH:
            size, is_bold = min(t.size for t in types), all("strong" in t.tags for t in types)
            is_marked = is_bold or all("u" in t.tags for t in types)
            is_link = any(isinstance(e, Element) and "href" in e.attributes for _, e in line.runs)
            if (is_marked or size > style.type.size or len(style.names) > 1) and not is_link:
                self._looks[block] = _Looks(size, is_bold, is_marked, line.content(plain=_EMPHASIS))
        return block

    def commonest(self, setting: str) -> Any:
        counts = Counter[object]()
        for kind, letters in self.letters.items():
            counts[getattr(kind, setting)] += letters
        return max(counts, key=counts.__getitem__, default="")

    def guess_headings(self, root: Element) -> list[Element]:
        """Makes headings of short lines that are big, or are bold or underlined over some text."""
        body = self.commonest("size") or 0
        blocks = root.within()
        styled = [int(block.tag[1]) for block in blocks if block.tag in HEADINGS]
        found, minor = {}, set()
        for block, following in pairwise(blocks):
            looks = self._looks.get(block)
            text = block.text.strip() if looks else ""
            if not (looks and 0 < len(text) <= _MAX_HEADING_LENGTH) or text[-1] in ".,;。":
                continue
            if looks.size >= body * _BIG or (looks.is_bold and looks.size >= body and not styled):
                found[block] = looks.size, looks.is_bold
            elif looks.is_marked and looks.size >= body and self._opens(text, following):
                minor.add(block)
        ranks = sorted(set(found.values()), reverse=True)
        level = 0
        for block in blocks:
            if block in found:
                block.tag = f"h{min(ranks.index(found[block]) + 1 + max(styled, default=0), 6)}"
            if block.tag in HEADINGS:
                level = int(block.tag[1])
            elif block in minor and level:
                block.tag = f"h{min(level + 1, 6)}"
        guessed = [b for b in blocks if b.tag in HEADINGS and (b in found or b in minor)]
        for block in guessed:
            block.children = self._looks[block].plain
        if styled and blocks[0] in found:
            blocks[0].tag = "title"
        return guessed

    def _opens(self, text: str, following: Element) -> bool:
        """Whether a line names the plain text after it, and is no sentence or label."""
        looks = self._looks.get(following)
        is_plain = following.tag in ("p", "ul", "ol", "table") and not (looks and looks.is_marked)
        return is_plain and bool(following.text.strip()) and not re.search(r"[:!?\t=]", text)


def _is_in_contents(line: Line, style: Style) -> bool:
    """Text that only borrows the style of the contents has no page number, and is kept."""
    name = next(filter(_CONTENTS_STYLE.fullmatch, style.names), None)
    if name and name.endswith("heading"):
        return name == style.names[0]
    return bool(name and re.search(r"\t\s*\d+\s*$", line.text()))
