"""The tree of elements that Markdown, and the HTML within it, are read from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeGuard

MAX_NESTING = 60
MAX_LIST_DEPTH = (MAX_NESTING - 1) // 2  # a list and its item are a level each
PRIVATE, COMMENT = "private", "private-comment"  # empty tags, one for each thing left out
GUESSED = "data-guessed"  # the attribute of a heading that its author wrote as a bold line

HIDING_STYLE = re.compile(
    r"""(?i)(?<![\w-])(?:display\s*:\s*["']?none|visibility\s*:\s*["']?(?:hidden|collapse))"""
)


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6")
VERBATIM = names("code pre kbd samp tt script style contents")
BLOCKS = HEADINGS | names(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form head header hr html legend li main menu nav ol p pre section
    summary table tbody td tfoot th thead title tr ul"""
)


@dataclass(eq=False, slots=True)
class Element:
    """`line` counts from 0."""

    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def walk(self) -> Iterator["Element"]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += [child for child in reversed(element.children) if not isinstance(child, str)]

    def find(self, *tags: str) -> list["Element"]:
        return [element for element in self.walk() if element.tag in tags]

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def within(self, *tags: str) -> list["Element"]:
        """Its children with these tags, or with any."""
        return [c for c in self.children if isinstance(c, Element) and (not tags or c.tag in tags)]

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


def has_tag(node: Element | str, *tags: str) -> TypeGuard[Element]:
    return isinstance(node, Element) and node.tag in tags
