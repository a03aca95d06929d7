"""Gathers loose inlines into paragraphs, and what follows each heading under it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.tree import Block, Blocks, Inline, Inlines
from kitgen.problems import Report, Source
from kitgen.sources.elements import repairs

_SPACES = re.compile(r"[ \t\n]{2,}|[\t\n]")
# A line end between Chinese or Japanese characters is no space.
_WRAPPED_IDEOGRAPHS = r"\n(?<=[\u2e80-\u9fff\uff01-\uff60]\n)(?=[\u2e80-\u9fff\uff01-\uff60])"


class Title(Struct, frozen=True):
    """A heading, before the blocks that follow are gathered under it."""

    level: int
    heading: tree.Heading
    anchor: str


class Settled(Struct, frozen=True):
    """A block that is complete. A bare drawing, by contrast, may still be part of a line."""

    block: Block | Title | None


Item = Inline | Settled


def single_spaced(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text
    return _SPACES.sub(" ", text if text.isascii() else re.sub(_WRAPPED_IDEOGRAPHS, "", text))


def trimmed(inlines: Iterable[Inline]) -> Inlines:
    """Without the spaces and line breaks at either end."""
    items = list(inlines)
    for end, strip in (0, str.lstrip), (-1, str.rstrip):
        while items and isinstance(item := items[end], str | tree.LineBreak):
            if isinstance(item, str) and strip(item, " "):
                items[end] = strip(item, " ")
                break
            del items[end]
    return tuple(items)


def settled(items: Iterable[Item], source: Source) -> Iterator[Settled]:
    """Make a paragraph of each run of inlines. A drawing that is alone is a block."""
    for is_settled, run in groupby(items, lambda item: isinstance(item, Settled)):
        if is_settled:
            yield from cast(Iterator[Settled], run)
        elif inlines := trimmed(cast(Iterator[Inline], run)):
            shown = [each for each in inlines if each != " "]
            rest = [each for each in shown if not isinstance(each, tree.PageMark)]
            if rest[1:] or not all(isinstance(e, tree.Drawing) and not e.ems for e in rest):
                yield Settled(tree.Paragraph(inlines, source=source))
                continue
            for each in shown:
                is_block = isinstance(each, tree.Drawing)
                yield Settled(cast(Block, each) if is_block else tree.Paragraph((each,)))


def nested(items: Iterable[Settled], report: Report) -> Blocks:
    levels: list[tuple[Title | None, list[Block]]] = [(None, [])]

    def close(level: int) -> None:
        while (title := levels[-1][0]) and title.level >= level:
            blocks, source = tuple(levels.pop()[1]), title.heading.source
            section = tree.Section(title.heading, blocks, title.anchor, title.level, source=source)
            levels[-1][1].append(section)

    for block in _with_targets_attached(item.block for item in items if item.block):
        if not isinstance(block, Title):
            levels[-1][1].append(block)
            continue
        close(block.level)
        if (parent := levels[-1][0]) and block.level > parent.level + 1 and block.heading.source:
            report.add(repairs.SKIPPED_LEVEL.at(block.heading.source))
        levels.append((block, []))
    close(0)
    return tuple(levels[0][1])


def _with_targets_attached(blocks: Iterable[Block | Title]) -> Iterator[Block | Title]:
    """An anchor on a line of its own joins what follows, and leaves no empty line."""
    waiting: Inlines = ()
    for block in blocks:
        if isinstance(block, tree.Paragraph):
            waiting += block.inlines
            if all(isinstance(inline, tree.Target) for inline in block.inlines):
                continue
            yield block if waiting == block.inlines else replace(block, inlines=waiting)
        elif isinstance(block, Title) and waiting:
            heading = replace(block.heading, inlines=waiting + block.heading.inlines)
            yield replace(block, heading=heading)
        else:
            yield from (tree.Paragraph(waiting), block) if waiting else (block,)
        waiting = ()
    if waiting:
        yield tree.Paragraph(waiting)
