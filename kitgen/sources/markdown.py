"""Markdown to document nodes: CommonMark, pipe tables, and `:::` containers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, cast
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.container import container_plugin

from kitgen.document import tree
from kitgen.document.shapes import Align, Picture
from kitgen.document.tree import Block, Blocks, Inline, Inlines, Node, plain_text
from kitgen.problems import Problem, Report, Source, suggest

_CONTAINERS = ("note", "lead", "small", "columns")
_ALIGNS: dict[object, Align] = {"text-align:center": "centre", "text-align:right": "right"}
_SPANS: dict[str, Literal["strong", "emphasis"]] = {"strong": "strong", "em": "emphasis"}
_WEB_ADDRESS = re.compile(r"(https?|mailto):", re.IGNORECASE)
_UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")
_WORDS = ("text", "code_inline")
_DEEPEST = 60


@dataclass(frozen=True)
class Markdown:
    """Text with the source of each line. An image at `kitgen:N` stands for `embedded[N]`."""

    text: str
    sources: Sequence[Source]
    embedded: Sequence[Node | Picture] = ()


@dataclass(frozen=True)
class _Title:
    """A heading, before the blocks that follow are gathered under it."""

    level: int
    heading: tree.Heading
    anchor: str


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True, "maxNesting": _DEEPEST})
    container_plugin(parser, "box", validate=lambda *_: True)
    return parser.enable(["table", "smartquotes"])


@lru_cache(maxsize=256)
def _syntax_tree(text: str) -> SyntaxTreeNode:
    """Cached, since every card of a deck and every table repeats most of its zones."""
    return SyntaxTreeNode(_parser().parse(text))


def slug(text: str) -> str:
    """A heading's anchor, spelt as GitHub spells it."""
    return re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")


def parse_markdown(markdown: Markdown, report: Report) -> Blocks:
    root = _syntax_tree(markdown.text)
    return _Reader(markdown, root, report).blocks(root.children)


class _Reader:
    def __init__(self, markdown: Markdown, root: SyntaxTreeNode, report: Report) -> None:
        self._markdown, self._report = markdown, report
        self._lines = markdown.text.split("\n")
        self._anchors: dict[int, str] = {}
        seen: Counter[str] = Counter()
        for node in root.walk():
            if node.type == "heading":
                name = slug("".join(n.content for n in node.walk() if n.type in _WORDS))
                self._anchors[id(node)] = f"{name}-{seen[name]}" if seen[name] else name
                seen[name] += 1
            elif not node.is_root and node.level >= _DEEPEST - 1:
                self._fault("this is nested too deeply", "Flatten it.", self._source(node))

    def blocks(self, nodes: Iterable[SyntaxTreeNode]) -> Blocks:
        return _nested([block for node in nodes for block in self._block(node)])

    def _source(self, node: SyntaxTreeNode) -> Source:
        while not node.map and node.parent and not node.parent.is_root:
            node = node.parent
        return self._markdown.sources[node.map[0] if node.map else 0]

    def _fault(self, what: str, cure: str, source: Source, *, warning: bool = False) -> None:
        self._report.add(Problem(what, cure, source, warning))

    def _block(self, node: SyntaxTreeNode) -> Iterator[Block | _Title]:
        source = self._source(node)
        match node.type:
            case "heading":
                heading = tree.Heading(self._line(node), source=source)
                if plain_text(heading.inlines):
                    yield _Title(int(node.tag[1]), heading, self._anchors[id(node)])
            case "paragraph":
                yield from _paragraphs(list(self._inlines(node.children[0])), source)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                items = tuple(self.blocks(item.children) for item in node.children)
                yield tree.List(items, start, source=source)
            case "table":
                yield self._table(node, source)
            case "blockquote":
                yield tree.Note("", self.blocks(node.children), source=source)
            case "fence" | "code_block":
                lines = node.content.rstrip("\n").split("\n")
                code = tuple(part for line in lines for part in (tree.LineBreak(), line))[1:]
                yield tree.Paragraph((tree.Span("code", code),), source=source)
            case "container_box":
                yield from self._container(node, source)

    def _container(self, node: SyntaxTreeNode, source: Source) -> Iterator[Block]:
        name, _, label = node.info.strip().partition(" ")
        if name == "columns":
            runs = groupby(node.children, lambda child: child.type == "hr")
            columns = tuple(self.blocks(run) for is_rule, run in runs if not is_rule)
            if any(columns):
                yield tree.Columns(tuple(filter(None, columns)), source=source)
        elif name == "note":
            label = re.sub(r"\\(\W)", r"\1", label.strip())
            yield tree.Note(label, self.blocks(node.children), source=source)
        elif name in ("lead", "small"):
            role = cast(Literal["lead", "small"], name)
            for block in self.blocks(node.children):
                yield replace(block, role=role) if isinstance(block, tree.Paragraph) else block
        else:
            self._fault(f'"::: {name}" is not known', suggest(name, _CONTAINERS), source)

    def _table(self, node: SyntaxTreeNode, source: Source) -> tree.Table:
        head, *body = [row for group in node.children for row in group.children]
        for row in body:
            cells = _UNESCAPED_PIPE.split(self._lines[row.map[0] if row.map else 0].strip(" >|"))
            if len(cells) > len(head.children):
                what = f"this row has {len(cells)} cells, and its header {len(head.children)}"
                cure = 'Add a column to the header, or write a "|" in the text as "\\|".'
                self._fault(what, cure, self._source(row))

        def cell(item: SyntaxTreeNode, heads: Literal["column", "row"] | None) -> tree.Cell:
            inlines, align = self._line(item), _ALIGNS.get(item.attrs.get("style"), "left")
            blocks = (tree.Paragraph(inlines, source=source),) if inlines else ()
            return tree.Cell(blocks, heads if inlines else None, align)

        named = len(head.children) > 1
        rows = [tuple(cell(item, "column") for item in head.children)]
        rows += [
            tuple(
                cell(item, "row" if named and not n else None)
                for n, item in enumerate(row.children)
            )
            for row in body
        ]
        return tree.Table(tuple(rows), source=source)

    def _line(self, parent: SyntaxTreeNode) -> Inlines:
        """The inlines of a heading, cell or span, where no block can stand."""
        inlines = []
        for item in self._inlines(parent):
            if isinstance(item, Inline):
                inlines.append(item)
            else:
                what = f"a {type(item).__name__.lower()} cannot stand inside this text"
                self._fault(what, "Give it a line of its own.", self._source(parent))
        return tuple(inlines)

    def _inlines(self, parent: SyntaxTreeNode) -> Iterator[Inline | Block]:
        for node in parent.children:
            match node.type:
                case "inline":
                    yield from self._inlines(node)
                case "text" | "text_special" if node.content:
                    self._check_no_loose_picture(node)
                    yield node.content
                case "softbreak":
                    yield " "
                case "hardbreak":
                    yield tree.LineBreak()
                case "code_inline":
                    yield tree.Span("code", (node.content,))
                case "strong" | "em":
                    yield tree.Span(_SPANS[node.type], self._line(node))
                case "link":
                    yield from self._link(node)
                case "image":
                    yield from self._image(node)

    def _check_no_loose_picture(self, node: SyntaxTreeNode) -> None:
        if self._markdown.embedded and re.search(r"kitgen:\d", node.content):
            lines = node.parent.content if node.parent and node.parent.type == "inline" else ""
            if re.search(r"(?<!\()kitgen:\d", lines):
                cure = "Write ![what it shows]({{ it }}), or ![]({{ it }}) for decoration."
                self._fault("a drawing has no description", cure, self._source(node))

    def _link(self, node: SyntaxTreeNode) -> Iterator[Inline]:
        address, inlines = str(node.attrs["href"]), self._line(node)
        anchors = [f"#{anchor}" for anchor in self._anchors.values()]
        if plain_text(inlines) and unquote(address) in anchors:
            yield tree.Link(unquote(address), inlines)
        elif plain_text(inlines) and _WEB_ADDRESS.match(address):
            yield tree.Link(address, inlines)
        else:
            what = f'the link to "{address}" leads nowhere, so it is printed as text'
            self._fault(what, suggest(address, anchors), self._source(node), warning=True)
            yield from inlines

    def _image(self, node: SyntaxTreeNode) -> Iterator[Inline | Block]:
        address, source = str(node.attrs["src"]), self._source(node)
        embedded = self._markdown.embedded
        match = re.fullmatch(r"kitgen:([0-9]{1,9})", address)
        if not match or int(match[1]) >= len(embedded):
            cure = 'Draw it in the game\'s art, and write ![what it shows]({{ art("name") }}).'
            self._fault(f'the image "{address}" cannot be printed', cure, source)
        elif isinstance(item := embedded[int(match[1])], Picture):
            description = " ".join(plain_text(self._line(node)).split())
            yield tree.Drawing(item, description or tree.DECORATION, source=source)
        else:
            yield cast(Block, item if item.source else replace(item, source=source))


def _paragraphs(items: list[Inline | Block], source: Source) -> Iterator[Block]:
    """A paragraph, split round any blocks that a template put into it."""
    for is_inline, run in groupby(items, lambda item: isinstance(item, Inline)):
        if not is_inline:
            yield from cast(Iterator[Block], run)
            continue
        inlines = cast(Inlines, tuple(run))
        visible = [item for item in inlines if not isinstance(item, str) or item.strip()]
        if len(visible) == 1 and isinstance(visible[0], tree.Drawing):
            yield visible[0]
        elif visible:
            yield tree.Paragraph(inlines[inlines[0] == " " :], source=source)


def _nested(items: list[Block | _Title]) -> Blocks:
    """Gather what follows each heading under it. A skipped level closes up."""
    blocks: list[Block] = []
    index = 0
    while index < len(items):
        item = items[index]
        end = index + 1
        if isinstance(item, _Title):
            while end < len(items) and getattr(items[end], "level", 7) > item.level:
                end += 1
            inner = _nested(items[index + 1 : end])
            blocks.append(
                tree.Section(item.heading, inner, item.anchor, source=item.heading.source)
            )
        else:
            blocks.append(item)
        index = end
    return tuple(blocks)
