"""The numbers that a word processor gives to items and headings, and the lists that they make."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kitgen.sources.elements.element import Element, has_tag
from kitgen.sources.office.markup import Content
from kitgen.sources.office.numerals import format_number

MAX_DEPTH = 9  # counted from 0
_MAX_PATTERN = 80


@dataclass(frozen=True)
class Level:
    """In `pattern`, %1 is the number at the first level. With none, the level has bullets."""

    numerals: str = ""
    pattern: str | None = None
    start: int = 1
    is_legal: bool = False  # every number in its pattern is in digits
    restarts_after: int = MAX_DEPTH  # how many of the top levels start it anew


@dataclass(frozen=True)
class Item:
    """A paragraph's place in a list. With no marker it has a bullet, and with "" nothing."""

    depth: int
    marker: str | None = None
    is_first: bool = False


@dataclass
class Count:
    """How far one list has come, at each level."""

    numbers: dict[int, int] = field(default_factory=dict)

    def next_item(self, depth: int, levels: Mapping[int, Level], start: int | None = None) -> Item:
        def level_at(at: int) -> Level:
            return levels.get(at, Level())

        def written(mark: re.Match[str]) -> str:
            named = level_at(at := int(mark[1]) - 1)
            in_digits = level.is_legal and not named.numerals.startswith("0")
            kind = "1" if in_digits else named.numerals
            return format_number(self.numbers.get(at, named.start), kind) if kind else ""

        level, is_first = level_at(depth), start is not None or depth not in self.numbers
        skipped = {above: level_at(above).start for above in range(depth)}
        self.numbers = skipped | {
            at: number
            for at, number in self.numbers.items()
            if at <= depth or level_at(at).restarts_after <= depth
        }
        following = self.numbers.get(depth, level.start - 1) + 1
        self.numbers[depth] = following if start is None else start
        if level.pattern is None:
            return Item(depth)
        marker = re.sub(r"%(10|[1-9])", written, level.pattern[:_MAX_PATTERN])
        return Item(depth, marker.strip(), is_first)


def list_item(item: Item, line: int, content: Content) -> Element:
    given = {"depth": str(item.depth), "marker": item.marker or ""}
    return Element("li", line, given | ({"first": ""} if item.is_first else {}), content)


def with_lists(blocks: Content) -> Content:
    """Items, which come one by one with their depth, go into lists within lists."""
    nested: Content = []
    lists: list[tuple[int, Element]] = []
    for block in blocks:
        if not has_tag(block, "li"):
            nested.append(block)
            lists.clear()
            continue
        depth, tag = int(block.get("depth")), "ol" if block.get("marker") else "ul"
        goes_on = None if "first" in block.attributes else (depth, tag)
        while lists and lists[-1][0] >= depth and (lists[-1][0], lists[-1][1].tag) != goes_on:
            lists.pop()
        if not lists or lists[-1][0] < depth:
            above = lists[-1][1].children[-1] if lists else None
            lists.append((depth, Element(tag, block.line)))
            (above.children if isinstance(above, Element) else nested).append(lists[-1][1])
        lists[-1][1].children.append(block)
    return nested
