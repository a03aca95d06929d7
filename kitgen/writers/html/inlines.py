"""What stands within a line of text."""

import re
from dataclasses import replace
from typing import assert_never
from urllib.parse import quote

from kitgen.document import tree
from kitgen.document.tree import Inline, Inlines, plain_text
from kitgen.problems import Problem
from kitgen.writers.html.context import Place
from kitgen.writers.html.markup import element, escape, legal

_ELEMENTS = {
    "strong": "strong",
    "emphasis": "em",
    "code": "code",
    "strike": "s",
    "subscript": "sub",
    "superscript": "sup",
}
_ADDRESS = re.compile(r"(https?://[^\s/?#\\]+|mailto:(?=\S))(.*)", re.IGNORECASE | re.DOTALL)
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_LEGAL_IN_ADDRESS = "/?:@!$&'()*+,;=%"


def write_inlines(inlines: Inlines, place: Place) -> str:
    return "".join(_inline(inline, place) for inline in inlines)


def words_of(inlines: Inlines) -> str:
    """What a listener would hear, which may be nothing."""
    return legal(plain_text(inlines)).strip()


def _inline(inline: Inline, place: Place) -> str:
    match inline:
        case str():
            return escape(inline)
        case tree.Span():
            return element(_ELEMENTS[inline.role], write_inlines(inline.inlines, place))
        case tree.Link():
            return _link(inline, place)
        case tree.Target():
            return element("span", id=place.anchors.claim(inline.anchor))
        case tree.LineBreak():
            return "<br/>\n"
        case tree.Drawing():
            return place.edition.pictures.show(inline)
        case _:
            assert_never(inline)


def _link(link: tree.Link, place: Place) -> str:
    if place.in_link or not words_of(link.inlines):
        return write_inlines(link.inlines, place)
    anchor = link.target[1:]
    address = place.anchors.seek(anchor) if link.target.startswith("#") else _address(link.target)
    if address is None:
        what = f'the link to "{legal(link.target)}" cannot be followed, so it is shown as text'
        hint = "Link to a heading, or to an http, https or mailto address."
        place.edition.report.add(Problem(what, hint, link.source, warning=True))
        return write_inlines(link.inlines, place)
    content = write_inlines(link.inlines, replace(place, in_link=True))
    if not link.to_footnote:
        return element("a", content, href=address)
    name = place.anchors.claim()
    place.anchors.citations.setdefault(anchor, name)
    return element("a", content, href=address, id=name, role="doc-noteref")


def _address(target: str) -> str | None:
    match = _ADDRESS.fullmatch(_STRAY_PERCENT.sub("%25", legal(target).strip()))
    if not match:
        return None
    rest = "#".join(quote(piece, _LEGAL_IN_ADDRESS) for piece in match[2].split("#", 1))
    return escape(quote(match[1], _LEGAL_IN_ADDRESS + "[]") + rest)
