"""Reads a tree of elements as document nodes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby
from typing import Literal, cast

from markdown_it.common.normalize_url import normalizeLink
from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Picture
from kitgen.document.page_marks import marks_apart
from kitgen.document.tree import Block, Blocks, Inline, Inlines, Node, plain_text
from kitgen.document.words.labels import Labels, filled, numbers_in
from kitgen.document.words.numerals import NUMERALS
from kitgen.problems import KitError, Private, Problem, Report, Source, refusal, suggest
from kitgen.sources.elements import repairs
from kitgen.sources.elements.anchors import Anchors
from kitgen.sources.elements.element import (
    BLOCKS,
    COMMENT,
    HEADINGS,
    MAX_LIST_DEPTH,
    PRIVATE,
    Element,
    has_tag,
)
from kitgen.sources.elements.images import NamedImage, named_image, task_box
from kitgen.sources.elements.languages import marked
from kitgen.sources.elements.markers import counted
from kitgen.sources.elements.outline import (
    Item,
    Settled,
    Title,
    nested,
    settled,
    single_spaced,
    trimmed,
)
from kitgen.sources.elements.placeholders import EMBEDDED, restored
from kitgen.sources.elements.tables import TOO_LARGE, read_table
from kitgen.sources.images.folder import ImageFolder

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
_OWN_TARGETS = HEADINGS | {"page-mark"}
_CONTAINERS = ("note", "lead", "small", "columns")
_WEB_ADDRESS = re.compile(r"(https?://|mailto:)\S", re.IGNORECASE)
OF_A_READER = "picture_on_page", "labels_in_picture", "icon_number", "read_from_a_picture"
_BOUNDARY = Settled(None)  # ends a paragraph
_TASK = re.compile(r"\[([ xX])\](?= |$)")

Embedded = Node | Picture | NamedImage


@dataclass(frozen=True)
class Parsed:
    """A file of any format as a tree of elements, with the source of each line."""

    root: Element
    sources: Sequence[Source]
    embedded: Sequence[Embedded] | None = None
    images: ImageFolder | None = None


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
        for number, hidden in enumerate(root.find(*_LEFT_OUT)):
            self.report.leave_out(_LEFT_OUT[hidden.tag], (self._source(hidden), number))
        items = list(settled(self._items(root.children), self._source(root)))
        notes = sorted(self._footnotes, key=lambda note: self._number(note.anchor))
        numbered = [Settled(replace(n, label=str(self._number(n.anchor)))) for n in notes]
        return [*items, Settled(tree.Divider()), *numbered] if notes else items

    def _number(self, footnote: str) -> int:
        return self.footnote_numbers.setdefault(footnote, len(self.footnote_numbers) + 1)

    def _source(self, element: Element) -> Source:
        return self.file.sources[element.line]

    def _blocks(self, parent: Element, some: Iterable[Element | str] | None = None) -> Blocks:
        items = self._items(parent.children if some is None else some)
        return nested(settled(items, self._source(parent)), self.report)

    def _items(self, children: Iterable[Element | str]) -> Iterator[Item]:
        for child in children:
            if isinstance(child, str):
                yield from _lines(child)
                continue
            anchor = self.anchors.of.get((self.index, child))
            if anchor and anchor in self.anchors.linked and child.tag not in _OWN_TARGETS:
                yield tree.Target(anchor)
            items = _READERS.get(child.tag, _Reader._other)(self, child)
            if language := child.get("lang"):
                items = marked(items, language, self._source(child), self.report)
            yield from items

    def _other(self, element: Element) -> Iterator[Item]:
        """Emphasis, or else an element of which only the text is kept."""
        role = _ROLES.get(element.tag)
        items = self._items(element.children)
        if role == "code" and not element.within():
            items = iter([single_spaced(restored(element.text))])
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
        if (apart := marks_apart(inlines))[0]:  # every edition has them before the heading
            inlines = apart[0] + trimmed(apart[1])
        anchor = self.anchors.of[self.index, element]
        if plain_text(inlines).strip("\u200b\ufeff\ufffc\xa0 "):
            yield Settled(Title(int(element.tag[1]), tree.Heading(inlines, source=source), anchor))
        else:
            self.report.add(repairs.EMPTY_HEADING.at(source))
            yield from settled(inlines, source)
        yield from (item for item in items if isinstance(item, Settled))

    def _list(self, element: Element) -> Iterator[Item]:
        items: list[Blocks] = []
        for is_item, run in groupby(element.children, lambda child: has_tag(child, "li")):
            if is_item:
                items += [self._item(cast(Element, item)) for item in run]
            elif strays := self._blocks(element, run):
                items.append((items.pop() if items else ()) + strays)
        start = element.get("start")
        number = int(start[:9]) if start.isdecimal() else 1
        if items:
            first = number if element.tag == "ol" else None
            numerals = element.get("type") if element.get("type") in NUMERALS else "1"
            listed = tree.List(tuple(items), first, numerals, source=self._source(element))
            markers = [item.get("marker") for item in element.within("li")]
            if len(markers) == len(items) and all(markers):
                first, numerals, own = counted(markers)
                listed = replace(listed, start=first, numerals=numerals, markers=own)
            yield Settled(listed)

    def _item(self, item: Element) -> Blocks:
        blocks = self._blocks(item, [item])
        first = blocks[0] if blocks else None
        if not (isinstance(first, tree.Paragraph) and isinstance(text := first.inlines[0], str)):
            return blocks
        if not (task := _TASK.match(text)) or not item.text.lstrip().startswith("["):  # a value's
            return blocks
        box = task_box(checked=task[1] != " ", labels=self.labels)
        return replace(first, inlines=(box, text[task.end() :], *first.inlines[1:])), *blocks[1:]

    def _table(self, element: Element) -> Iterator[Item]:
        yield _BOUNDARY
        blocks = read_table(element, self._blocks, self._source(element), self.report)
        yield from map(Settled, blocks)

    def _quotation(self, element: Element) -> Iterator[Item]:
        blocks = self._blocks(element)
        yield Settled(tree.Note("", blocks, source=self._source(element)) if blocks else None)

    def _preformatted(self, element: Element) -> Iterator[Item]:
        text, source = restored(element.text).strip("\n"), self._source(element)
        if "table" in element.attributes:
            self.report.add(repairs.DRAWN_TABLE.at(source))
        yield Settled(tree.Preformatted(text, source=source) if text.strip() else None)

    def _container(self, element: Element) -> Iterator[Item]:
        name, _, label = element.get("name").partition(" ")
        source, label = self._source(element), single_spaced(label.strip())
        if name == "columns":
            runs = groupby(element.children, lambda child: has_tag(child, "hr"))
            columns = (self._blocks(element, run) for is_rule, run in runs if not is_rule)
            if filled := tuple(filter(None, columns)):
                yield Settled(tree.Columns(filled, source=source))
            return
        blocks = self._blocks(element)
        is_near = name not in _CONTAINERS and get_close_matches(name, _CONTAINERS, 1, 0.75)
        if name == "column":  # Pandoc's, within `columns`
            yield from map(Settled, blocks)
        elif name in ("lead", "small") and not label:
            role = cast(Literal["lead", "small"], name)
            for b in blocks:
                yield Settled(replace(b, role=role) if isinstance(b, tree.Paragraph) else b)
        elif self.file.embedded is not None and is_near:
            what = f'"::: {name}" is not known'
            self.report.add(Problem(what, suggest(name, _CONTAINERS), source))
        else:
            # Other tools write ":::tip Title", and its first word is part of the text.
            title = label if name == "note" and label else f"{name[:1].upper()}{name[1:]} {label}"
            yield Settled(tree.Note(title.strip(), blocks, source=source))

    def _footnote(self, element: Element) -> Iterator[Item]:
        anchor, blocks = self.anchors.of[self.index, element], self._blocks(element)
        self._footnotes.append(tree.Footnote("", anchor, blocks, source=self._source(element)))
        yield from ()

    def _footnote_link(self, element: Element) -> Iterator[Item]:
        name = element.get("name")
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
        typed = element.get("typed")
        if typed and not anchor and "|" not in typed:
            yield typed
            return
        target = f"#{anchor}" if anchor else _WEB_ADDRESS.match(address) and normalizeLink(address)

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
        if element.get("key") in OF_A_READER:
            element.attributes["alt"] = next(self._words(element))
        elif numbers_in(self.labels.picture_on_page, element.get("alt")):
            self.report.add(repairs.WEAK_DESCRIPTION.at(source, f'"{element.get("alt")}"'))
        match = re.fullmatch(EMBEDDED + "([0-9]{1,9})", element.get("src"))
        index = int(match[1]) if match else len(embedded)
        item = embedded[index] if index < len(embedded) else named_image(element)
        if isinstance(item, NamedImage):
            images = self.file.images or ImageFolder(None, self.report)
            yield from item.read(images, source, self.report, self.labels)
        elif isinstance(item, Picture):
            description = " ".join(element.get("alt").split())
            yield tree.Drawing(item, description or tree.DECORATION, source=source)
        else:
            node = item if item.source else replace(item, source=source)
            is_inline = isinstance(node, tree.Drawing | tree.Blank)
            yield cast(Inline, node) if is_inline else Settled(cast(Block, node))

    def _words(self, element: Element) -> Iterator[str]:
        """A reader does not yet know the language of its book."""
        if (key := element.get("key")) in OF_A_READER:
            yield filled(getattr(self.labels, key), number=element.get("number"))

    def _page_mark(self, element: Element) -> Iterator[Item]:
        anchor = self.anchors.of[self.index, element]
        yield tree.PageMark(anchor, element.get("name"), source=self._source(element))

    def _diagram(self, element: Element) -> Iterator[Item]:
        self.report.add(repairs.DIAGRAM.at(self._source(element)))
        yield from (f"[{self.labels.picture}: ", *self._items(element.children), "]")

    def _simple(self, element: Element) -> Iterator[Item]:
        source = self._source(element)
        match element.tag:
            case "br":
                yield tree.LineBreak()
            case "hr":
                yield Settled(tree.Divider(source=source))
            case "input" if element.get("type") == "checkbox":
                yield task_box(checked="checked" in element.attributes, labels=self.labels)
            case "rt":
                yield f" ({single_spaced(restored(element.text))})"
            case "script" | "style":
                self.report.add(repairs.SCRIPT.at(source))
            case "page-break":
                yield Settled(tree.PageBreak(source=source))
            case "contents":
                yield Settled(tree.TableOfContents(source=source))
            case "left-out":
                self.report.add(repairs.LEFT_OUT.at(source, single_spaced(element.get("title"))))
            case "too-large":
                raise KitError(TOO_LARGE.at(source))
            case "too-deep":
                raise refusal(f"this is nested over {MAX_LIST_DEPTH} deep", "Flatten it.", source)


_READERS: Mapping[str, Callable[[_Reader, Element], Iterator[Item]]] = {
    **dict.fromkeys(HEADINGS, _Reader._heading),
    **dict.fromkeys(("br", "hr", "input", "rp", "rt", "script", "style"), _Reader._simple),
    **dict.fromkeys(("page-break", "contents", "left-out"), _Reader._simple),
    **dict.fromkeys(("too-large", "too-deep"), _Reader._simple),
    "ul": _Reader._list,
    "ol": _Reader._list,
    "table": _Reader._table,
    "blockquote": _Reader._quotation,
    "pre": _Reader._preformatted,
    "container": _Reader._container,
    "footnote": _Reader._footnote,
    "footnote-link": _Reader._footnote_link,
    "page-mark": _Reader._page_mark,
    "a": _Reader._link,
    "img": _Reader._image,
    "words": _Reader._words,
    "diagram": _Reader._diagram,
}


def _lines(text: str) -> Iterator[Inline]:
    """A value's line ends are kept, and the author's are spaces."""
    for index, line in enumerate(restored(single_spaced(text)).split("\n")):
        if index:
            yield tree.LineBreak()
        if line:
            yield line


def _wrapped(items: Iterable[Item], wrap: Callable[[Inlines], Iterable[Inline]]) -> Iterator[Item]:
    """Wrap each run of inlines. HTML lets blocks stand inside emphasis and links."""
    for is_settled, run in groupby(items, lambda item: isinstance(item, Settled)):
        some = cast(Inlines, tuple(run))
        yield from some if is_settled or not trimmed(some) else wrap(some)
