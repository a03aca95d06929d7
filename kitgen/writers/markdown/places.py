"""The names by which links will find their places when the Markdown is read."""

from collections import Counter
from collections.abc import Iterator

from kitgen.document import tree
from kitgen.document.tree import Blocks, Inline, Inlines
from kitgen.document.words.names import slug


def inlines_in(blocks: Blocks) -> Iterator[Inline]:
    """At any depth, with the drawings that stand as blocks."""
    for block, _ in tree.walk(blocks):
        match block:
            case tree.Paragraph(inlines) | tree.Heading(inlines) | tree.Table(caption=inlines):
                yield from _flattened(inlines)
            case tree.Drawing():
                yield block


def _flattened(inlines: Inlines) -> Iterator[Inline]:
    for inline in inlines:
        yield inline
        if isinstance(inline, tree.Span) or (
            isinstance(inline, tree.Link) and not inline.to_footnote
        ):
            yield from _flattened(inline.inlines)


def typed_text(inlines: Inlines) -> str:
    return "".join(inline for inline in _flattened(inlines) if isinstance(inline, str))


def holds_contents(section: tree.Section) -> bool:
    return [type(block) for block in section.blocks] == [tree.TableOfContents]


class Places:
    """A heading is found by its words. Only one whose words name another place needs a mark."""

    def __init__(self, blocks: Blocks) -> None:
        self.names: dict[str, str] = {}  # by anchor
        self.marked: set[str] = set()
        taken = {each.anchor for each in inlines_in(blocks) if isinstance(each, tree.Target)}
        repeats = Counter[str]()
        for section, _ in tree.walk(blocks):
            if not isinstance(section, tree.Section) or holds_contents(section):
                continue
            words = slug(typed_text(section.heading.inlines)) or "section"
            name = f"{words}-{repeats[words]}" if repeats[words] else words
            if name in taken:
                name = f"heading-{len(taken)}"
                self.marked.add(section.anchor)
            else:
                repeats[words] += 1
            taken.add(name)
            self.names.setdefault(section.anchor, name)
