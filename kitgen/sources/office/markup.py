"""What both formats are read with."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from xml.etree.ElementTree import Element as Xml

from kitgen.document.geometry.units import parse_length
from kitgen.problems import InvalidValueError
from kitgen.sources.archive import Archive, local
from kitgen.sources.elements.element import Element
from kitgen.sources.office.omissions import Omissions
from kitgen.sources.office.symbols import in_unicode

Content = list[Element | str]
_MAX_ANCESTORS = 1000  # of a style
_local = lru_cache(maxsize=1024)(local)


def parts_of(
    archive: Archive,
    part: str | None,
    wanted: Collection[str],
    also: Callable[[Xml], bool] | None = None,
) -> Iterator[Xml]:
    """The outermost elements that are wanted, with no namespaces. A part may be missing."""
    if part and part in archive.sizes:
        for _, whole in archive.elements(archive.read(part), wanted, also=also):
            for each in whole.iter():
                each.tag = _local(each.tag)
                if each.attrib:
                    each.attrib = attributes_of(each)
            yield whole


def attributes_of(xml: Xml) -> dict[str, str]:
    return {_local(key): value for key, value in xml.attrib.items()}


def lineage(
    styles: Mapping[str | None, Xml], name: str | None, parent_of: Callable[[Xml], str | None]
) -> list[Xml]:
    """A style, and then those that it is based on."""
    found: dict[str | None, Xml] = {}
    while name in styles and name not in found and len(found) < _MAX_ANCESTORS:
        found[name] = styles[name]
        name = parent_of(styles[name])
    return list(found.values())


def whole_number(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,8}", text) else otherwise


def real_number(text: str | None, otherwise: float = 0) -> float:
    try:
        number = float(text or "")
    except ValueError:
        return otherwise
    return number if abs(number) < 1e12 else otherwise


def length(text: str | None) -> float:
    """In points. It is 0 if it has no unit, or is negative."""
    try:
        return parse_length(text) if text and text[-1].isalpha() else 0
    except InvalidValueError:
        return 0


@dataclass(frozen=True)
class Type:
    """How some words are set. `tags` are those of HTML."""

    tags: frozenset[str] = frozenset()
    size: float = 11
    is_hidden: bool = False
    language: str = ""
    font: str = ""

    def switched(self, tag: str, *, on: bool) -> "Type":
        return replace(self, tags=self.tags | {tag} if on else self.tags - {tag})

    def hidden(self, *, when: bool = True) -> "Type":
        return replace(self, is_hidden=True) if when else self


@dataclass
class Line:
    """A paragraph's content as it is gathered, and the type of its words."""

    number: int
    omissions: Omissions
    runs: list[tuple[Type, Element | str]] = field(default_factory=list)
    before: Content = field(default_factory=list)  # pictures that float at its start
    after: Content = field(default_factory=list)  # what else is anchored in it, such as a text box
    has_content: bool = False

    @property
    def types(self) -> set[Type]:
        return {kind for kind, item in self.runs if _words(item).strip()}

    def text(self, start: int = 0, end: int | None = None) -> str:
        return "".join(_words(item) for _, item in self.runs[start:end])

    def element(self, tag: str, content: Iterable[Element | str] = (), /, **given: str) -> Element:
        return Element(tag, self.number, given, list(content))

    def admits(self, kind: Type) -> bool:
        """Whether something in this type is shown. Either way, it is counted."""
        if kind.is_hidden or self.omissions.is_hiding:
            self.omissions.leave_out()
            return False
        self.omissions.shown += 1
        self.has_content = True
        return True

    def add(self, kind: Type, item: Element | str) -> None:
        if isinstance(item, str):
            item = in_unicode(item, kind.font)
        is_space = not item.strip() if isinstance(item, str) else item.tag in ("br", "page-break")
        if not kind.is_hidden if is_space else self.admits(kind):
            self.runs.append((kind, item))

    def add_formula(self, kind: Type, formula: str) -> None:
        """2 and then a half is not 21/2."""
        touches = formula[:1].isdigit() and self.text(-1)[-1:].isdigit()
        self.add(Type(kind.tags, kind.size, kind.is_hidden), f" {formula}" if touches else formula)

    def mark(self, tag: str, /, **given: str) -> None:
        """Adds what takes no room, such as an anchor."""
        self.runs.append((Type(), self.element(tag, **given)))

    def content(self, start: int = 0, plain: Collection[str] = ()) -> Content:
        """The runs from `start`, with none of the `plain` tags. Editors cut runs at random."""
        joined: list[tuple[frozenset[str], Content]] = []
        for kind, item in self.runs[start:]:
            tags = kind.tags.difference(plain) if isinstance(item, str) else frozenset()
            if not joined or joined[-1][0] != tags:
                joined.append((tags, []))
            joined[-1][1].append(item)
        content: Content = []
        for tags, items in joined:
            if all(isinstance(item, str) for item in items):
                items = ["".join(map(str, items))]
            for tag in sorted(tags):
                items = [self.element(tag, items)]
            content += items
        return content

    def wrap(self, start: int, tag: str, /, **given: str) -> None:
        """Puts the runs from `start` in one element, such as a link, if any of them is shown."""
        if held := self.runs[start:]:
            kind = next((kind for kind, item in held if _words(item).strip()), Type())
            self.runs[start:] = [(kind, self.element(tag, self.content(start, ("u",)), **given))]


def _words(item: Element | str) -> str:
    if isinstance(item, str):
        return item
    return {"br": "\n", "footnote": "", "rt": ""}.get(item.tag, item.text)
