"""What a paragraph is, by its style or else by its looks."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kitgen.sources.elements.element import HEADINGS, Element
from kitgen.sources.looks.headings import MAX_HEADING_LENGTH, Looks, guessed_levels
from kitgen.sources.office.markup import Content, Line, Type
from kitgen.sources.office.numbering import Item, list_item
from kitgen.sources.office.omissions import Omissions

_BY_STYLE = {
    **{name: name for name in ("title", "subtitle", "author")},
    **dict.fromkeys(("quote", "intense quote", "quotations", "block text"), "blockquote"),
    **dict.fromkeys(("source code", "preformatted text"), "pre"),
}
_CONTENTS_STYLE = re.compile(r"(toc|contents) (\d+|heading)")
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
        if tag == "p" and types and len(line.runs) < MAX_HEADING_LENGTH:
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
        blocks = root.within()
        seen = list(map(self._as_seen, blocks))
        levels, major = guessed_levels(seen, self.commonest("size") or 0)
        for index, level in levels.items():
            blocks[index].tag, blocks[index].children = (
                f"h{min(level, 6)}",
                self._looks[blocks[index]].plain,
            )
        if 0 in major and any(each.level for each in seen):
            blocks[0].tag = "title"
        return [blocks[index] for index in levels]

    def _as_seen(self, block: Element) -> Looks:
        size, is_bold, is_marked, _ = self._looks.get(block) or (0, False, False, None)
        level = int(block.tag[1]) if block.tag in HEADINGS else 0
        return Looks(
            block.text, size, is_bold, is_marked, block.tag in ("p", "ul", "ol", "table"), level
        )


def _is_in_contents(line: Line, style: Style) -> bool:
    """Text that only borrows the style of the contents has no page number, and is kept."""
    name = next(filter(_CONTENTS_STYLE.fullmatch, style.names), None)
    if name and name.endswith("heading"):
        return name == style.names[0]
    return bool(name and re.search(r"\t\s*\d+\s*$", line.text()))
