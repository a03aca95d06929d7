"""The tree of elements that Markdown, and the HTML within it, are read from."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import turbohtml

PRIVATE, COMMENT = "private", "private-comment"  # empty tags, one for each thing left out

_MAX_DEPTH = 80
HIDING_STYLE = re.compile(
    r"""(?i)(?<![\w-])(?:display\s*:\s*["']?none|visibility\s*:\s*["']?(?:hidden|collapse))"""
)
# What holds only at some widths, or on a screen, hides nothing for good.
_NOT_ALWAYS = re.compile(r"(?s)/\*.*?\*/|@media(?! *print *\{)[^{}]*+\{(?:[^{}]*+\{[^{}]*+\})*+")


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6")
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
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def walk(self) -> Iterator["Element"]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += [child for child in reversed(element.children) if not isinstance(child, str)]

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


def parse_html(html: str) -> Element:
    """`data-tag` gives an element a name that HTML lacks."""
    fragment = turbohtml.parse_fragment(html, "div")
    if "<style" in html.lower():
        _mark_what_styles_hide(fragment)
    root = Element("body", 0, {}, list(_children(fragment, 0)))
    if "<!--" in html:
        nodes = (node for node in fragment.descendants if isinstance(node, turbohtml.Comment))
        root.children += [Element(COMMENT, 0) for node in nodes if node.data.strip()]
    return root


def _mark_what_styles_hide(fragment: turbohtml.Element) -> None:
    for sheet in fragment.select("style"):
        for rule in _NOT_ALWAYS.sub("", sheet.text).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if HIDING_STYLE.search(declarations):
                for selector in re.split("[{;]", selectors)[-1].split(","):
                    with suppress(ValueError):  # such as ::after, which is no element
                        for element in fragment.select(selector):
                            element.attrs["hidden"] = ""


def _children(parent: turbohtml.Element, depth: int) -> Iterator[Element | str]:
    for node in parent.children:
        if isinstance(node, turbohtml.Text):
            yield node.data
        elif isinstance(node, turbohtml.Element):
            attributes = {name: node.attr(name) or "" for name in node.attrs}
            tag, line = attributes.pop("data-tag", node.tag), (node.source_line or 1) - 1
            if node.tag in ("div", "section") and depth > _MAX_DEPTH // 2:  # each was left open
                yield from _children(node, depth)
            else:
                inner = _children(node, depth + 1) if depth < _MAX_DEPTH else [node.text]
                yield Element(tag, line, attributes, list(inner))
