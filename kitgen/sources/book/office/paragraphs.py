"""What a paragraph is, by its style or else by its looks."""

import re
from collections import Counter
from dataclasses import dataclass, field

from kitgen.sources.book.office.markup import Content, Line, Type
from kitgen.sources.markdown.elements import HEADINGS, Element

_BY_STYLE = {
    "title": "title",
    "subtitle": "subtitle",
    "author": "author",
    "quote": "blockquote",
    "intense quote": "blockquote",
    "quotations": "blockquote",
    "block text": "blockquote",
    "source code": "pre",
    "preformatted text": "pre",
}
_CONTENTS_STYLE = re.compile(r"(toc|contents) (\d+|heading)")
_MAX_HEADING_LENGTH = 80
_BIG = 1.15  # times the size of the text
_DRESS = "strong", "em", "u"


@dataclass(frozen=True)
class Style:
    """`names` are its own and then those that it is based on, in small letters."""

    names: tuple[str, ...] = ()
    type: Type = field(default_factory=Type)
    heading_level: int = 0
    starts_page: bool = False


@dataclass
class Paragraphs:
    """Makes elements of one document's paragraphs, and remembers how its words are set."""

    count: int = 0
    letters: Counter[Type] = field(default_factory=Counter)
    _looks: dict[Element, tuple[float, bool, Content]] = field(default_factory=dict)

    def new_line(self) -> Line:
        self.count += 1
        return Line(self.count - 1)

    def blocks(self, line: Line, style: Style, item: tuple[int, str] | None) -> Content:
        """`item` is the depth and the marker of one that is in a list."""
        if any(map(_CONTENTS_STYLE.fullmatch, style.names)):
            return [line.element("contents")]
        for kind, words in line.runs:
            if isinstance(words, str):
                self.letters[kind] += len(words)
        before: Content = [line.element("page-break")] if style.starts_page else []
        own = [self._block(line, style, item)] if line.runs else []
        return [*before, *own, *line.after]

    def _block(self, line: Line, style: Style, item: tuple[int, str] | None) -> Element:
        tag = next((_BY_STYLE[name] for name in style.names if name in _BY_STYLE), "p")
        types = line.types
        if tag in ("title", "subtitle") and types:
            return line.element(tag, line.content(plain=_DRESS))
        if style.heading_level and types:
            number = [f"{item[1]} "] if item and item[1] else []
            tag = f"h{min(style.heading_level, 6)}"
            return line.element(tag, [*number, *line.content(plain=_DRESS)])
        if item:
            return line.element("li", line.content(), depth=str(item[0]), marker=item[1])
        block = line.element(tag if types else "p", line.content())
        if tag == "p" and types and len(line.runs) < _MAX_HEADING_LENGTH:
            size, is_bold = min(t.size for t in types), all("strong" in t.tags for t in types)
            if is_bold or size > style.type.size or len(style.names) > 1:
                self._looks[block] = size, is_bold, line.content(plain=_DRESS)
        return block

    def guess_headings(self, root: Element) -> list[Element]:
        """Makes headings of short lines that are big or, if no style marks any, bold."""
        sizes = Counter[float]()
        for kind, letters in self.letters.items():
            sizes[kind.size] += letters
        body = max(sizes, key=sizes.__getitem__, default=0)
        blocks = [block for block in root.children if isinstance(block, Element)]
        styled = [int(block.tag[1]) for block in blocks if block.tag in HEADINGS]
        found = {}
        for block in blocks[:-1]:
            size, is_bold, _ = self._looks.get(block, (0, False, []))
            text = block.text.strip() if size else ""
            stands_out = size >= body * _BIG or (is_bold and size >= body and not styled)
            if stands_out and 0 < len(text) <= _MAX_HEADING_LENGTH and text[-1] not in ".,;。":
                found[block] = size, is_bold
        ranks = sorted(set(found.values()), reverse=True)
        for block, looks in found.items():
            block.tag = f"h{min(ranks.index(looks) + 1 + max(styled, default=0), 6)}"
            block.children = self._looks[block][2]
        if styled and blocks[0] in found:
            blocks[0].tag = "title"
        return list(found)
