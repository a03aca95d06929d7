"""Reads a tree of elements as document nodes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeGuard, cast
from urllib.parse import quote

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.labels import Labels
from kitgen.document.numerals import NUMERALS
from kitgen.document.shapes import Picture
from kitgen.document.tree import Block, Blocks, Inline, Inlines, Node, plain_text
from kitgen.problems import KitError, Private, Problem, Report, Source, suggest
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown import repairs
from kitgen.sources.markdown.anchors import CLASS_MARK, Anchors
from kitgen.sources.markdown.comments import without_comments
from kitgen.sources.markdown.elements import BLOCKS, COMMENT, HEADINGS, PRIVATE, Element
from kitgen.sources.markdown.images import NamedImage, named_image, task_box
from kitgen.sources.markdown.languages import marked
from kitgen.sources.markdown.markers import counted
from kitgen.sources.markdown.outline import (
    Item,
    Settled,
    Title,
    nested,
    settled,
    single_spaced,
    trimmed,
)
from kitgen.sources.markdown.syntax import MAX_LIST_DEPTH, parse_elements
from kitgen.sources.markdown.tables import TOO_LARGE, read_table

_Role = Literal["strong", "emphasis", "code", "strike", "subscript", "superscript"]
_ROLES: Mapping[str, _Role] = {
    **dict.fromkeys(("strong", "b", "summary", "dt", "mark"), "strong"),
    **dict.fromkeys(("em", "i", "cite", "dfn", "var", "u", "ins"), "emphasis"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    "sub": "subscript",
    "sup": "superscript",
}
_LEFT_OUT = {PRIVATE: Private.PASSAGE, COMMENT: Private.COMMENT}
_CONTAINERS = ("note", "lead", "small", "columns")
_WEB_ADDRESS = re.compile(r"(https?://|mailto:)\S", re.IGNORECASE)
_BOUNDARY = Settled(None)  # ends a paragraph
_TASK = re.compile(r"\[([ xX])\](?= |$)")

Embedded = Node | Picture | NamedImage


@dataclass(frozen=True)
class Markdown:
    """Text with the source of each line.

    Text that a template made has `embedded`: there, an image at `kitgen:N` stands for item N.
    """

    text: str
    sources: Sequence[Source]
    embedded: Sequence[Embedded] | None = None
    images: ImageFolder | None = None


@dataclass(frozen=True)
class Parsed:
    """A file of any format as a tree of elements, with the source of each line."""

    root: Element
    sources: Sequence[Source]
    embedded: Sequence[Embedded] | None = None
    images: ImageFolder | None = None


def parse_markdown(files: Sequence[Markdown], report: Report, labels: Labels) -> Blocks:
    """Some files as one text."""
    parsed = []
    for file in files:
        text, sources = file.text, file.sources
        if "%%" in text or "<!--" in text:
            lines = without_comments(list(zip(text.split("\n"), sources, strict=True)), report)
            text, sources = "\n".join(line for line, _ in lines), [source for _, source in lines]
        parsed.append(Parsed(parse_elements(text), sources, file.embedded, file.images))
    return read_elements(parsed, report, labels)


def read_elements(files: Sequence[Parsed], report: Report, labels: Labels) -> Blocks:
    anchors = Anchors([(file.sources, file.root) for file in files])
    items: list[Settled] = []
    numbers: dict[str, int] = {}
    for index, file in enumerate(files):
        items += _Reader(file, index, anchors, numbers, labels, report).read(file.root)
    return nested(items, report)


@dataclass
class _Reader:
    file: Parsed
    index: int
    anchors: Anchors
    footnote_numbers: dict[str, int]
    labels: Labels
    report: Report

    def __post_init__(self) -> None:
        self._footnotes: list[tree.Footnote] = []
        self._in_link = False

    def read(self, root: Element) -> list[Settled]:
        for number, hidden in enumerate(each for each in root.walk() if each.tag in _LEFT_OUT):
            self.report.leave_out(_LEFT_OUT[hidden.tag], (self._source(hidden), number))
        items = list(self._settled(root))
        notes = sorted(self._footnotes, key=lambda note: self._number(note.anchor))
        numbered = [Settled(replace(n, label=str(self._number(n.anchor)))) for n in notes]
        return [*items, Settled(tree.Divider()), *numbered] if notes else items

    def _number(self, footnote: str) -> int:
        return self.footnote_numbers.setdefault(footnote, len(self.footnote_numbers) + 1)

    def _source(self, element: Element) -> Source:
        return self.file.sources[min(element.line, len(self.file.sources) - 1)]

    def _blocks(self, children: Iterable[Element | str], parent: Element) -> Blocks:
        return nested(settled(self._items(children), self._source(parent)), self.report)

    def _settled(self, element: Element) -> Iterator[Settled]:
        return settled(self._items(element.children), self._source(element))

    def _items(self, children: Iterable[Element | str]) -> Iterator[Item]:
        for child in children:
            if isinstance(child, str):
                unmarked = "{" in child and self.file.embedded is None
                if text := single_spaced(CLASS_MARK.sub("", child) if unmarked else child):
                    yield text
                continue
            anchor = self.anchors.of.get((self.index, child))
            if anchor and anchor in self.anchors.linked and child.tag not in HEADINGS:
                yield tree.Target(anchor)
            items = _READERS.get(child.tag, _Reader._other)(self, child)
            if language := child.attributes.get("lang"):
                items = marked(items, language, self._source(child), self.report)
            yield from items

    def _other(self, element: Element) -> Iterator[Item]:
        """Emphasis, or else an element of which only the text is kept."""
        role = _ROLES.get(element.tag)
        items = self._items(element.children)
        if role == "code" and all(isinstance(child, str) for child in element.children):
            items = iter([single_spaced(element.text)])
        if role:
            items = _wrapped(items, lambda inlines: [tree.Span(role, inlines)])
        if element.tag not in BLOCKS:
            yield from items
            return
        yield _BOUNDARY
        yield from settled(items, self._source(element))

    def _heading(self, element: Element) -> Iterator[Item]:
        source, items = self._source(element), list(self._items(element.children))
        inlines = trimmed(item for item in items if not isinstance(item, Settled))
        anchor = self.anchors.of[self.index, element]
        if plain_text(inlines).strip("\u200b\ufeff\ufffc\xa0 "):
            yield Settled(Title(int(element.tag[1]), tree.Heading(inlines, source=source), anchor))
        else:
            self.report.add(repairs.EMPTY_HEADING.at(source))
            yield from settled(inlines, source)
        yield from (item for item in items if isinstance(item, Settled))

    def _list(self, element: Element) -> Iterator[Item]:
        items: list[Blocks] = []
        for is_item, run in groupby(element.children, lambda child: _is(child, "li")):
            if is_item:
                items += [self._task(self._blocks([item], cast(Element, item))) for item in run]
            elif strays := self._blocks(run, element):
                items.append((items.pop() if items else ()) + strays)
        start = element.attributes.get("start", "1")
        number = int(start[:9]) if start.isdecimal() else 1
        if items:
            first = number if element.tag == "ol" else None
            kind = element.attributes.get("type", "")
            numerals = kind if kind in NUMERALS else "1"
            listed = tree.List(tuple(items), first, numerals, source=self._source(element))
            markers = [c.attributes.get("marker", "") for c in element.children if _is(c, "li")]
            if len(markers) == len(items) and all(markers):
                first, numerals, own = counted(markers)
                listed = replace(listed, start=first, numerals=numerals, markers=own)
            yield Settled(listed)

    def _task(self, blocks: Blocks) -> Blocks:
        first = blocks[0] if blocks else None
        if not (isinstance(first, tree.Paragraph) and isinstance(text := first.inlines[0], str)):
            return blocks
        if not (task := _TASK.match(text)):
            return blocks
        box = task_box(checked=task[1] != " ", labels=self.labels)
        return replace(first, inlines=(box, text[task.end() :], *first.inlines[1:])), *blocks[1:]

    def _table(self, element: Element) -> Iterator[Item]:
        yield _BOUNDARY
        yield from map(
            Settled, read_table(element, self._blocks, self._source(element), self.report)
        )

    def _quotation(self, element: Element) -> Iterator[Item]:
        blocks = self._blocks(element.children, element)
        yield Settled(tree.Note("", blocks, source=self._source(element)) if blocks else None)

    def _preformatted(self, element: Element) -> Iterator[Item]:
        text = element.text.strip("\n")
        if "table" in element.attributes:
            self.report.add(repairs.DRAWN_TABLE.at(self._source(element)))
        yield Settled(
            tree.Preformatted(text, source=self._source(element)) if text.strip() else None
        )

    def _container(self, element: Element) -> Iterator[Item]:
        name, _, label = element.attributes["name"].partition(" ")
        source, label = self._source(element), re.sub(r"\\(\W)", r"\1", label.strip())
        if name == "columns":
            runs = groupby(element.children, lambda child: _is(child, "hr"))
            columns = (self._blocks(run, element) for is_rule, run in runs if not is_rule)
            if filled := tuple(filter(None, columns)):
                yield Settled(tree.Columns(filled, source=source))
            return
        blocks = self._blocks(element.children, element)
        if name == "column" and self.file.embedded is None:  # Pandoc's, within `columns`
            yield from map(Settled, blocks)
        elif name in ("lead", "small") and not label:
            role = cast(Literal["lead", "small"], name)
            restyled = (
                replace(b, role=role) if isinstance(b, tree.Paragraph) else b for b in blocks
            )
            yield from map(Settled, restyled)
        elif name in _CONTAINERS or self.file.embedded is None:
            # Other tools write ":::tip Title", and its first word is part of the text.
            title = label if name == "note" and label else f"{name[:1].upper()}{name[1:]} {label}"
            yield Settled(tree.Note(title.strip(), blocks, source=source))
        else:
            self.report.add(
                Problem(f'"::: {name}" is not known', suggest(name, _CONTAINERS), source)
            )

    def _footnote(self, element: Element) -> Iterator[Item]:
        anchor, blocks = (
            self.anchors.of[self.index, element],
            self._blocks(element.children, element),
        )
        self._footnotes.append(tree.Footnote("", anchor, blocks, source=self._source(element)))
        yield from ()

    def _footnote_link(self, element: Element) -> Iterator[Item]:
        name = element.attributes["name"]
        anchor = self.anchors.footnotes[self.index].get(name)
        if anchor is None or self._in_link:
            yield f"[{self._number(anchor) if anchor else name}]"
        else:
            yield tree.Link(f"#{anchor}", (str(self._number(anchor)),), to_footnote=True)

    def _link(self, element: Element) -> Iterator[Item]:
        address, source = element.attributes.get("href"), self._source(element)
        within_another, self._in_link = self._in_link, self._in_link or address is not None
        items = list(self._items(element.children))
        self._in_link = within_another
        if address is None or within_another:
            yield from items
            return
        address = address.strip()
        anchor = self.anchors.resolve(self.index, address)
        typed = element.attributes.get("typed", "")
        if typed and not anchor and "|" not in typed:
            yield typed
            return
        target = f"#{anchor}" if anchor else _WEB_ADDRESS.match(address) and _escaped(address)

        def linked(inlines: Inlines) -> Iterable[Inline]:
            if target and plain_text(inlines):
                to_page = "data-page" in element.attributes
                return [tree.Link(target, inlines, to_page=to_page, source=source)]
            if address and plain_text(inlines):
                self.report.add(repairs.DEAD_LINK.at(source, f'"{(typed or address)[:60]}"'))
            else:
                self.report.add(repairs.EMPTY_LINK.at(source))
            return inlines

        yield from _wrapped(items, linked) if items else linked(())

    def _image(self, element: Element) -> Iterator[Item]:
        source, embedded = self._source(element), self.file.embedded or ()
        match = re.fullmatch(r"kitgen:([0-9]{1,9})", element.attributes.get("src", ""))
        images = self.file.images or ImageFolder(None, self.report)
        if not match or int(match[1]) >= len(embedded):
            yield from named_image(element).read(images, source, self.report, self.labels)
        elif isinstance(item := embedded[int(match[1])], NamedImage):
            yield from item.read(images, source, self.report, self.labels)
        elif isinstance(item, Picture):
            description = " ".join(element.attributes.get("alt", "").split())
            yield tree.Drawing(item, description or tree.DECORATION, source=source)
        else:
            node = item if item.source else replace(item, source=source)
            yield (
                node if isinstance(node, tree.Drawing | tree.Blank) else Settled(cast(Block, node))
            )

    def _simple(self, element: Element) -> Iterator[Item]:
        source = self._source(element)
        match element.tag:
            case "br":
                yield tree.LineBreak()
            case "hr":
                yield Settled(tree.Divider(source=source))
            case "input" if element.attributes.get("type") == "checkbox":
                yield task_box(checked="checked" in element.attributes, labels=self.labels)
            case "rt":
                yield f" ({single_spaced(element.text)})"
            case "script" | "style":
                self.report.add(repairs.SCRIPT.at(source))
            case "page-break":
                yield Settled(tree.PageBreak(source=source))
            case "left-out":
                self.report.add(repairs.LEFT_OUT.at(source, element.attributes["title"]))
            case "too-large":
                raise KitError(TOO_LARGE.at(source))
            case "too-deep":
                self.report.add(
                    Problem(f"this is nested over {MAX_LIST_DEPTH} deep", "Flatten it.", source)
                )


_READERS: Mapping[str, Callable[[_Reader, Element], Iterator[Item]]] = {
    **dict.fromkeys(HEADINGS, _Reader._heading),
    **dict.fromkeys(("br", "hr", "input", "rp", "rt", "script", "style"), _Reader._simple),
    **dict.fromkeys(("page-break", "left-out", "too-large", "too-deep"), _Reader._simple),
    "ul": _Reader._list,
    "ol": _Reader._list,
    "table": _Reader._table,
    "blockquote": _Reader._quotation,
    "pre": _Reader._preformatted,
    "container": _Reader._container,
    "footnote": _Reader._footnote,
    "footnote-link": _Reader._footnote_link,
    "a": _Reader._link,
    "img": _Reader._image,
}


def _is(node: Element | str, tag: str) -> TypeGuard[Element]:
    return isinstance(node, Element) and node.tag == tag


def _wrapped(items: Iterable[Item], wrap: Callable[[Inlines], Iterable[Inline]]) -> Iterator[Item]:
    """Wrap each run of inlines. HTML lets blocks stand inside emphasis and links."""
    for is_settled, run in groupby(items, lambda item: isinstance(item, Settled)):
        some = cast(Inlines, tuple(run))
        yield from some if is_settled or not trimmed(some) else wrap(some)


def _escaped(address: str) -> str:
    return quote(address, safe="%/:?#[]@!$&'()*+,;=~")
