"""Marks what stands in an element with a `lang` as a passage in that language."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, cast

from msgspec import structs

from kitgen.document import tree
from kitgen.document.tree import Inlines
from kitgen.document.words.languages import language_tag
from kitgen.problems import InvalidValueError, Report, Source
from kitgen.sources.elements.outline import Item, Settled, Title, trimmed

_HOLDERS = (Settled, Title, tree.Section, tree.List, tree.Table, tree.Cell, tree.Note, tree.Columns)


def marked(items: Iterable[Item], tag: str, source: Source, report: Report) -> Iterator[Item]:
    try:
        tag = language_tag(tag)
    except InvalidValueError as error:
        report.add(replace(error.problems[0], source=source, warning=True))
        yield from items
        return
    for is_settled, run in groupby(items, lambda item: isinstance(item, Settled)):
        some = cast(Inlines, tuple(run))
        yield from _within(some, tag) if is_settled else _span(some, tag)


def _span(inlines: Inlines, tag: str) -> Inlines:
    has_words = any(not isinstance(each, tree.Drawing) for each in trimmed(inlines))
    return (tree.Span("language", inlines, tag),) if has_words else inlines


def _within(node: Any, tag: str) -> Any:
    if isinstance(node, tuple):
        return tuple(_within(each, tag) for each in node)
    if isinstance(node, tree.Paragraph | tree.Heading):
        return structs.replace(node, inlines=_span(node.inlines, tag))
    if isinstance(node, _HOLDERS):
        held = {name: _within(getattr(node, name), tag) for name in node.__struct_fields__}
        return structs.replace(node, **held)
    return node
