"""What stands within a line of text."""

import re
from typing import assert_never
from urllib.parse import quote

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.icon_numbers import is_an_icon, pairs
from kitgen.document.page_marks import page_name
from kitgen.document.tree import Inline, Inlines
from kitgen.problems import Problem
from kitgen.writers.html.context import Context
from kitgen.writers.html.fields import write_control
from kitgen.writers.html.markup import element, escape, in_language, number, spoken_text, xml_safe
from kitgen.writers.html.pictures import rems

ELEMENTS = {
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


def write_inlines(inlines: Inlines, context: Context) -> str:
    if not any(map(is_an_icon, inlines)):
        return "".join(_inline(inline, context) for inline in inlines)
    return "".join(
        _pair(each, context) if isinstance(each, tuple) else _inline(each, context)
        for each in pairs(inlines)
    )


def _pair(inlines: Inlines, context: Context) -> str:
    """Browsers break beside a picture even at a no-break space."""
    content = "".join(_inline(inline, context) for inline in inlines)
    return element("span", content, style="white-space:nowrap")


def own_language(inlines: Inlines) -> tuple[str, Inlines]:
    """The language of a block that is wholly in one of its own, and what the block then holds."""
    match inlines:
        case (tree.Span("language", inner, tag),):
            return tag, inner
    return "", inlines


def _inline(inline: Inline, context: Context) -> str:
    medium, kit_links = context.shared.medium, context.shared.kit_links
    match inline:
        case str():
            return escape(inline) if context.in_link else kit_links.with_links(inline)
        case tree.Span(role="language"):
            content = write_inlines(inline.inlines, context)
            return element("span", content, **in_language(inline.language))
        case tree.Span():
            return element(ELEMENTS[inline.role], write_inlines(inline.inlines, context))
        case tree.Link():
            return _link(inline, context)
        case tree.PageMark():
            return _page_mark(inline, context)
        case tree.Target():
            return element("span", id=context.anchors.claim(inline.anchor))
        case tree.Blank():
            controls = "".join(write_control(field, context) for field in inline.fields)
            width = inline.width and f"--width:{number(rems(inline.width, medium))}rem"
            return element("span", controls, class_="blank", style=width or None)
        case tree.LineBreak():
            return "<br/>\n"
        case tree.Drawing() if inline.picture.true_size:  # a ruler, which would measure wrongly
            return element("strong", kit_links.how_to_print(medium.labels, whole_kit=True))
        case tree.Drawing():
            return context.shared.pictures.show(inline, context.colours)
        case _:
            assert_never(inline)


def _page_mark(mark: tree.PageMark, context: Context) -> str:
    name = context.anchors.claim(mark.anchor)
    words = escape(page_name(mark, context.shared.medium.labels))
    context.anchors.pages.append((mark.name, name))
    kind = {"epub:type": "pagebreak"} if context.shared.is_epub else {}
    role = {"role": "doc-pagebreak", "aria_label": words, **kind}
    return f" {element('span', f'[{words}]', id=name, class_='page-mark', **role)} "


def _link(link: tree.Link, context: Context) -> str:
    if context.in_link or not spoken_text(link.inlines):
        return write_inlines(link.inlines, context)
    anchor = link.target[1:]
    address = context.anchors.seek(anchor) if link.target.startswith("#") else _address(link.target)
    if address is None:
        what = f'the link to "{xml_safe(link.target)}" cannot be followed, so it is shown as text'
        hint = "Link to a heading, or to an http, https or mailto address."
        context.shared.report.add(Problem(what, hint, link.source, warning=True))
        return write_inlines(link.inlines, context)
    content = write_inlines(link.inlines, replace(context, in_link=True))
    if not link.to_footnote:
        return element("a", content, href=address)
    name = context.anchors.claim()
    context.anchors.citations.setdefault(anchor, name)
    return element("a", content, href=address, id=name, role="doc-noteref")


def _address(target: str) -> str | None:
    match = _ADDRESS.fullmatch(_STRAY_PERCENT.sub("%25", xml_safe(target).strip()))
    if not match:
        return None
    rest = "#".join(quote(piece, _LEGAL_IN_ADDRESS) for piece in match[2].split("#", 1))
    return escape(quote(match[1], _LEGAL_IN_ADDRESS + "[]") + rest)
