"""Running text, with a paragraph to a line so that any editor can wrap it."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import assert_never

from msgspec import structs

from kitgen.document import tree
from kitgen.document.page_marks import marks_apart
from kitgen.document.tree import Block, Blocks
from kitgen.sources.elements.images import task_box
from kitgen.sources.elements.markers import MARKER, readings
from kitgen.writers.html.markup import escape
from kitgen.writers.linear.inlines import printable
from kitgen.writers.linear.passages import HeadingText, ListLine, Prose, Verbatim, listed
from kitgen.writers.linear.reading import Reader
from kitgen.writers.markdown.escaping import fence_for, label
from kitgen.writers.markdown.inlines import LineWriter
from kitgen.writers.markdown.places import holds_contents
from kitgen.writers.markdown.tables import write_table

_MAX_LEVEL = 6
_OWN_MARKER = re.compile(rf"(?!\d+\)$)(?:{MARKER})")  # to CommonMark, "1)" is only "1."
_CONTENTS = "[TOC]"
_BETWEEN_LISTS = "<!---->"  # or they would be one


@dataclass(frozen=True)
class BlockWriter:
    lines: LineWriter
    level: int = 0

    def blocks(self, blocks: Blocks) -> str:
        written = []
        for block, following in zip(blocks, (*blocks[1:], None), strict=False):
            if not (isinstance(block, tree.Divider) and isinstance(following, tree.Footnote)):
                written.append(self._block(block))
            if isinstance(block, tree.List) and isinstance(following, tree.List):
                is_alike = (block.start is None) == (following.start is None)
                written += [_BETWEEN_LISTS] * is_alike
        return "\n\n".join(filter(None, written))

    def _block(self, block: Block) -> str:  # noqa: C901 (one case a node)
        match block:
            case tree.Section():
                return _CONTENTS if holds_contents(block) else self._section(block)
            case tree.Heading():
                return self._section(tree.Section(block, ()))
            case tree.Paragraph(inlines, role):
                text = self.lines.paragraph(inlines)
                return _box(role, text) if role in ("lead", "small") else text
            case tree.List():
                return self._list(block)
            case tree.Table():
                return write_table(block, self.lines, self.blocks)
            case tree.Drawing():
                return self.lines.pictures.show(block)
            case tree.Note("", blocks):
                return "\n".join(f"> {line}".rstrip() for line in self.blocks(blocks).split("\n"))
            case tree.Note():
                return _box(f"note {label(block.label)}", self.blocks(block.blocks))
            case tree.Preformatted(text):
                return f"{fence_for(text, 3)}\n{printable(text)}\n{fence_for(text, 3)}"
            case tree.Divider():
                return "***"
            case tree.Footnote():
                return _hanging(f"[^{block.label}]: ", self.blocks(block.blocks), 4)
            case tree.Columns():
                return _box("columns", "\n\n***\n\n".join(map(self.blocks, block.columns)))
            case tree.Cover():
                return self.blocks(block.blocks)
            case tree.TableOfContents():
                return _CONTENTS
            case tree.PageBreak():
                return "\\newpage"
            case tree.Board() | tree.Field() | tree.Panel() | tree.Tiles():
                return self._in_words(block)
            case _:
                assert_never(block)

    def _section(self, section: tree.Section) -> str:
        places, inner = self.lines.places, replace(self, level=self.level + 1)
        pages, name = marks_apart(section.heading.inlines)
        words = self.lines.one_line(name)
        words = f"{words[:-1]}\\#" if words.endswith("#") else words
        mark = f" {{#{places.names[section.anchor]}}}" if section.anchor in places.marked else ""
        heading = f"{'#' * min(inner.level, _MAX_LEVEL)} {words}{mark}"
        return "\n\n".join(
            filter(None, (self.lines.one_line(pages), heading, inner.blocks(section.blocks)))
        )

    def _list(self, node: tree.List) -> str:
        items = list(map(self._item, node.items))
        markers = ["-" if node.start is None else node.marker(n) for n in range(len(items))]
        if not (_is_plain(node) or (all(items) and _count_on(markers))):
            marked = zip(map(escape, markers), items, strict=True)
            return "<ol>\n{}</ol>".format(
                "".join(
                    f'<li data-marker="{marker}">\n\n{item}\n\n</li>\n' for marker, item in marked
                )
            )
        between = "\n\n" if any("\n\n" in item for item in items) else "\n"
        pairs = zip(markers, items, strict=True)
        return between.join(_hanging(f"{m} ", item, len(m) + 1) for m, item in pairs)

    def _item(self, blocks: Blocks) -> str:
        match blocks:
            case (tree.Paragraph((tree.Drawing() as box, *words)) as first, *rest):
                for checked, typed in (True, "[x] "), (False, "[ ] "):
                    if box == task_box(checked=checked, labels=self.lines.labels):
                        unboxed = structs.replace(first, inlines=tuple(words))
                        return typed + self._item((unboxed, *rest))
        match blocks:
            case (tree.Paragraph(role="body") as first, tree.List(items, None | 1) as inner):
                if _is_plain(inner) and items[0]:  # no other list can interrupt a paragraph
                    return f"{self._block(first)}\n{self._block(inner)}"
        return self.blocks(blocks)

    def _in_words(self, block: Block) -> str:
        """What only a game has is written as it is heard."""
        said: list[Block] = []
        for passage in listed(Reader(self.lines.labels).blocks((block,))):
            match passage:
                case HeadingText(text):
                    said.append(tree.Heading((text,)))
                case ListLine(text) | Prose(text) | Verbatim(text):
                    said.append(tree.Paragraph((text,)))
        return self.blocks(tuple(said))


def _is_plain(node: tree.List) -> bool:
    return node.start is None or (node.numerals == "1" and not node.markers)


def _count_on(markers: list[str]) -> bool:
    """A marker such as "b)" is read as one only beside its neighbour."""
    is_read = _OWN_MARKER.fullmatch(markers[0])
    return bool(is_read and markers[1:]) and all(
        any(each.moved(1) in readings(below) for each in readings(above))
        for above, below in pairwise(markers)
    )


def _box(name: str, content: str) -> str:
    gap = "\n\n" if "\n" in content or not content[:1].isalnum() else "\n"
    return f"::: {name}{gap}{content}{gap}:::"


def _hanging(marker: str, content: str, indent: int) -> str:
    first, *rest = content.split("\n")
    return "\n".join(
        [f"{marker}{first}".rstrip(), *(line and " " * indent + line for line in rest)]
    )
