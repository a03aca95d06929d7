"""One file of a book, and the last touches that make a web page or a note into a chapter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kitgen.document.words.names import slug
from kitgen.sources.elements.element import BLOCKS, HEADINGS, Element, has_tag
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.files import Written

SAVE_AGAIN = "Save the rules as DOCX, ODT or Markdown, with no password."
_TEXT_BLOCKS = HEADINGS | {"p", "li", "td", "th", "dt", "dd", "summary"}
_CONTENTS_HEADING = re.compile(
    r"(?i)\W*(table of contents|contents|toc|index|on this page|sommaire|table des matières"
    r"|inhalt\w*|índice|indice|contenidos?|sumário)\W*(\{.*\})?\s*"
)


@dataclass(frozen=True)
class Chapter:
    parsed: Parsed
    matter: Mapping[str, Written]  # its title, author, language and the like
    is_blank: bool = False  # as its author sees it: a file of comments prints nothing, but is not
    marked_language: str = ""  # by its editor, whose author may never have chosen it
    stated_title: str = ""  # in its properties, which gives way to a title in its text

    @property
    def passages(self) -> list[str]:
        """Its paragraphs, items and cells."""
        return [each.text for each in self.parsed.root.find(*_TEXT_BLOCKS)]


def shift_headings(root: Element, levels: int) -> None:
    for heading in root.find(*HEADINGS):
        heading.tag = f"h{min(max(int(heading.tag[1]) + levels, 1), 9)}"


def take_contents_marks(root: Element) -> bool:
    """Whether the author asks for contents. The mark goes, and whatever only introduced it."""
    parents = [parent for parent in root.walk() if parent.within("contents")]
    for parent in parents:
        kept: list[Element | str] = []
        for child in parent.children:
            if not has_tag(child, "contents"):
                kept.append(child)
                continue
            gone = []
            while kept and introduces_contents(kept[-1]):
                gone.append(kept.pop())
            for each in gone:  # so that "back to the index" still leads here
                if isinstance(each, Element) and (each.tag in HEADINGS or each.get("id")):
                    name = each.get("id") or slug(each.text)
                    kept.append(Element("p", each.line, {"id": name}))
        parent.children = kept
    return bool(parents)


def introduces_contents(node: Element | str) -> bool:
    if isinstance(node, str):
        return not node.strip()
    was_a_class_mark = node.tag == "p" and node.children == [""]
    return bool(was_a_class_mark or _CONTENTS_HEADING.fullmatch(node.text))


def size_icons(root: Element) -> None:
    """An image that shares a line with words is as tall as they are, unless it has a size."""
    if not root.find("img"):
        return
    icons = set[Element]()
    for line in (line for block in root.find(*_TEXT_BLOCKS) for line in _lines(block)):
        if any(isinstance(item, str) and re.match(r"[^{]*[\w+=]", item) for item in line):
            icons.update(image for image in line if isinstance(image, Element))
    # A key to the icons shows each alone in a cell.
    addresses = {icon.get("src") for icon in icons}
    for cell in root.find("td", "th"):
        images = (item for line in _lines(cell) for item in line if isinstance(item, Element))
        icons.update(image for image in images if image.get("src") in addresses)
    for icon in icons:
        if not {"width", "height", "align"} & icon.attributes.keys():
            icon.attributes["height"] = "1em"


def _lines(block: Element) -> Iterator[list[Element | str]]:
    """The words and images of each line, as it was typed."""
    line: list[Element | str] = []
    waiting = block.children[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            first, *others = node.split("\n")
            line.append(first)
            for other in others:
                yield line
                line = [other]
        elif node.tag == "img":
            line.append(node)
        elif node.tag == "br" or node.tag in BLOCKS:
            yield line
            line = []
        else:
            waiting += node.children[::-1]
    yield line
