"""What both formats are read with."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive, local
from kitgen.sources.markdown.elements import Element

Content = list[Element | str]
_MAX_ICON_HEIGHT = 22
_local = lru_cache(maxsize=1024)(local)


def parts_of(archive: Archive, part: str | None, wanted: Collection[str]) -> Iterator[Xml]:
    """The outermost elements that are wanted, with no namespaces. A part may be missing."""
    if part and part in archive.sizes:
        for _, whole in archive.elements(archive.read(part), wanted):
            for each in whole.iter():
                each.tag = _local(each.tag)
                if each.attrib:
                    each.attrib = {_local(key): value for key, value in each.attrib.items()}
            yield whole


def whole_number(text: str | None, otherwise: int) -> int:
    return (
        int(text) if text and text.isascii() and text.isdecimal() and len(text) < 9 else otherwise
    )


@dataclass(frozen=True)
class Type:
    """How some words are set. `tags` are those of HTML."""

    tags: frozenset[str] = frozenset()
    size: float = 11
    is_hidden: bool = False
    language: str = ""

    def switched(self, tag: str, *, on: bool) -> frozenset[str]:
        return self.tags | {tag} if on else self.tags - {tag}


@dataclass
class Line:
    """A paragraph's content as it is gathered, and the type of its words."""

    number: int
    runs: list[tuple[Type, Element | str]] = field(default_factory=list)
    after: Content = field(default_factory=list)  # what is anchored in it, such as a text box

    @property
    def types(self) -> set[Type]:
        return {kind for kind, item in self.runs if isinstance(item, str) and item.strip()}

    def element(self, tag: str, content: Iterable[Element | str] = (), **given: str) -> Element:
        return Element(tag, self.number, given, list(content))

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

    def link(self, start: int, address: str) -> None:
        """Makes a link of the runs from `start`."""
        self.runs[start:] = [(Type(), self.element("a", self.content(start, ("u",)), href=address))]

    def image(self, name: str, description: str | None, size: tuple[float, float]) -> None:
        """An empty description means decoration. One as low as the text stands within it."""
        given = {"src": name} if description is None else {"src": name, "alt": description}
        width, height = size
        if 0 < height < _MAX_ICON_HEIGHT:
            given["height"] = "1em"
        elif width:
            given["width"] = f"{width:.1f}pt"
        self.runs.append((Type(), self.element("img", **given)))
