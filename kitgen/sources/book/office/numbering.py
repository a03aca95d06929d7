"""The numbers that a word processor gives to items and headings, and the lists that they make."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kitgen.document.numerals import numeral
from kitgen.sources.book.office.markup import Content
from kitgen.sources.markdown.elements import Element


@dataclass(frozen=True)
class Level:
    """In `pattern`, %1 is the number at the first level. A level with no numerals has bullets."""

    numerals: str = ""
    pattern: str = ""
    start: int = 1


@dataclass
class Count:
    """How far one list has come, at each level."""

    numbers: dict[int, int] = field(default_factory=dict)

    def next_marker(self, depth: int, levels: Mapping[int, Level]) -> str:
        level = levels.get(depth, Level())
        self.numbers = {above: number for above, number in self.numbers.items() if above <= depth}
        self.numbers[depth] = self.numbers.get(depth, level.start - 1) + 1

        def spelt(mark: re.Match[str]) -> str:
            named = levels.get(at := int(mark[1]) - 1, Level())
            return numeral(self.numbers.get(at, named.start), named.numerals or "1")

        return re.sub(r"%([1-9])", spelt, level.pattern[:80]).strip() if level.numerals else ""


def with_lists(blocks: Content) -> Content:
    """Items, which come one by one with their depth, go into lists within lists."""
    nested: Content = []
    lists: list[tuple[int, Element]] = []
    for block in blocks:
        if isinstance(block, str) or block.tag != "li":
            nested.append(block)
            lists.clear()
            continue
        depth, tag = int(block.attributes["depth"]), "ol" if block.attributes["marker"] else "ul"
        while lists and lists[-1][0] >= depth and (lists[-1][0], lists[-1][1].tag) != (depth, tag):
            lists.pop()
        if not lists or lists[-1][0] < depth:
            above = lists[-1][1].children[-1] if lists else None
            lists.append((depth, Element(tag, block.line)))
            (above.children if isinstance(above, Element) else nested).append(lists[-1][1])
        lists[-1][1].children.append(block)
    return nested
