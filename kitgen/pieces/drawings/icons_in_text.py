"""One pass over a finished part: `{name}` becomes its icon, and a number is bound to its icon."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from operator import is_
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.components import Card, CounterSet, Deck, PlayingBoard, Track
from kitgen.document.icon_numbers import with_numbers_bound
from kitgen.document.icons import Icons, in_text
from kitgen.problems import Report, Source, series

BRACED = re.compile(r"(?<![{$\\])\{([^\s{}][^{}\n]{0,120})\}(?!\})")
# Braces also hold mana, dice and placeholders: {R}, {10}, {d6}, {Name} and {key: value}.
_WORDS = re.compile(r"(?=.*[^\W\d_]{3})[^\W_]+(?:[ _'’-][^\W_]+){0,7}|[\u3040-\ud7a3]+")
_OPENS_WITH_A_SYMBOL = re.compile(r"[^\w\0-\x7f]")
_MAX_UNKNOWN_TOLD = 3
_Tree = TypeVar("_Tree")
# The fields that lead to text, of every value that has any.
_HOLDERS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((tree.Paragraph, tree.Heading, tree.Span, tree.Link), ("inlines",)),
    **dict.fromkeys((tree.Cell, tree.Note, tree.Footnote), ("blocks",)),
    **dict.fromkeys((tree.Tiles, tree.Sheets), ("panels",)),
    **dict.fromkeys((Track, CounterSet), ("tiles",)),
    tree.Part: ("title", "body", "components"),
    tree.Section: ("heading", "blocks"),
    tree.List: ("items",),
    tree.Table: ("rows", "caption"),
    tree.Columns: ("columns",),
    tree.Cover: ("credits",),
    tree.Panel: ("zones", "back"),
    tree.Zone: ("blocks", "spoken"),
    Deck: ("cards",),
    Card: ("panel", "title", "values"),
    PlayingBoard: ("panel",),
}
_INLINES = "inlines", "caption"


def icon_in_braces(name: str, icons: Icons, source: Source | None) -> tree.Drawing | None:
    """None, if the braces are only text. A name with its set can mean nothing else."""
    if icons.names_a_set(name):
        return icons.named(name, source)
    if name.partition(": ")[0] in icons.own or _is_a_name(name) or _OPENS_WITH_A_SYMBOL.match(name):
        return icons.find(name)
    return None


def _is_a_name(name: str) -> bool:
    return name == name.lower() and bool(_WORDS.fullmatch(name))


def with_icons_in_text(part: tree.Part, icons: Icons, report: Report) -> tree.Part:
    rewriter = _Rewriter(icons, report)
    part = rewriter.rewritten(part, part.source)
    if unknown := list(rewriter.unknown.items()):
        told = [_with_nearest(name, source, icons) for name, source in unknown[:_MAX_UNKNOWN_TOLD]]
        rest = [f"{len(unknown) - len(told):,} more"] if unknown[len(told) :] else []
        report.remark(f"Printed as typed, since no icon has the name: {series([*told, *rest])}.")
    return part


def _with_nearest(name: str, source: Source | None, icons: Icons) -> str:
    place, nearest = f" at {source}" if source else "", ", ".join(icons.nearest(name))
    return f"{{{name}}}{place} (nearest: {nearest})" if nearest else f"{{{name}}}{place}"


class _Rewriter:
    """What has no icon is not copied, and what a page and a component share stays shared."""

    def __init__(self, icons: Icons, report: Report, *, reads_braces: bool = True) -> None:
        self._icons, self._report, self._reads_braces = icons, report, reads_braces
        self._done: dict[int, Any] = {}
        self.unknown: dict[str, Source | None] = {}

    @cached_property
    def _of_designed_zones(self) -> "_Rewriter":
        """There a cell is only text, unless the layout asks for its icons."""
        return _Rewriter(self._icons, self._report, reads_braces=False)

    def rewritten(self, value: _Tree, source: Source | None) -> _Tree:
        result: Any = value
        if type(value) in _HOLDERS and isinstance(value, Struct):
            if id(value) not in self._done:
                self._done[id(value)] = self._node(value, getattr(value, "source", None) or source)
            result = self._done[id(value)]
        elif isinstance(value, tuple):
            items = tuple([self.rewritten(item, source) for item in value])
            result = value if all(map(is_, items, value)) else items
        elif isinstance(value, str) and "{" in value and self._reads_braces:  # which is only heard
            result = tree.plain_text(tuple(self._split(value, source)))
        return cast(_Tree, result)

    def _node(self, node: Struct, source: Source | None) -> Struct:
        if type(node) is tree.Span and node.role == "code":
            return node
        if type(node) is tree.Zone and node.designed_at and self._reads_braces:
            return self._of_designed_zones.rewritten(node, source)
        changes = {}
        for name in _HOLDERS[type(node)]:
            old = getattr(node, name)
            new = self._inlines(old, source) if name in _INLINES else self.rewritten(old, source)
            if new is not old:
                changes[name] = new
        return replace(node, **changes) if changes else node

    def _inlines(self, inlines: tree.Inlines, source: Source | None) -> tree.Inlines:
        if all(isinstance(each, str) and "{" not in each for each in inlines):
            return inlines
        found: list[tree.Inline] = []
        for is_text, run in groupby(inlines, lambda each: isinstance(each, str)):
            if is_text:
                found += self._split("".join(map(str, run)), source)
            else:
                found += (self.rewritten(each, source) for each in run)
        new = with_numbers_bound(tuple(found))
        return inlines if new == inlines else new

    def _split(self, text: str, source: Source | None) -> Iterator[str | tree.Drawing]:
        if not self._reads_braces:
            yield text
            return
        start = 0
        for match in BRACED.finditer(text):
            with self._report.attempt():
                if icon := icon_in_braces(match[1], self._icons, source):
                    yield from filter(None, (text[start : match.start()], in_text(icon)))
                    start = match.end()
                elif _is_a_name(match[1].replace(":", "-", 1)):
                    self.unknown.setdefault(match[1], source)
        if text[start:]:
            yield text[start:]
