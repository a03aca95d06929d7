"""Parses CommonMark, with pipe tables, footnotes, strikethrough and the dialects of other tools."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.footnote import footnote_plugin

from kitgen.sources.elements.element import HEADINGS, MAX_NESTING, VERBATIM, Element
from kitgen.sources.elements.hidden import leave_out_hidden
from kitgen.sources.elements.markers import nest_by_marker
from kitgen.sources.elements.placeholders import restored
from kitgen.sources.markdown.dialects import (
    boxes,
    cjk,
    docusaurus,
    homebrewery,
    jekyll,
    loose,
    mdbook,
    mkdocs,
    obsidian,
    pandoc,
    subrules,
)
from kitgen.sources.markdown.html_tree import parse_html, with_lines
from kitgen.sources.markdown.oversize import brackets_plugin, is_too_deep, line_of_oversize_table
from kitgen.sources.markdown.page_marks import page_marks_plugin
from kitgen.sources.markdown.raw_html import contained
from kitgen.sources.markdown.rescues import rescues_plugin

_LINE_BREAK = "<br own-line\n>"
# Kramdown's and Pandoc's marks, such as {: .class} and {#name}.
_CLASS_MARK = re.compile(
    r"\{:(?= *(?:[.#:/}]|[\w-]+ *[=}]))[^{}\n]*\}"
    r"|\{ ?(?:-|(?:[#.][A-Za-z][\w.#= \"-]*)) ?\}(?=\s*$)"
    r"|\{#(?=[^\s{}]*[^\W\d])[^\s{}]+\}(?=\s*$)"
)
# Google Docs keeps a heading's punctuation in its name.
_NAME_IN_MARK = re.compile(r"\{(?:#([^\s{}]+)\}|:?[^{}\n]*?#([\w-]+)[^{}\n]*\})")
_PAGE_BREAK = re.compile(r"(?i)break-(before|after) *: *(?:always|page)|^page-?break$")
_UNSHOWN_CODE = re.compile(r"(?i)\b(?:include|echo) *[:=] *f(?:alse)?\b")  # in Quarto's cells
_ATTRIBUTES = (
    *("width", "height", "lang", "id", "class", "style", "hidden"),
    *(f"{way}-{what}" for way in ("when", "unless") for what in ("format", "profile", "meta")),
)

_PLUGINS = (
    rescues_plugin,
    boxes.plugin,
    cjk.plugin,
    brackets_plugin,
    page_marks_plugin,
    jekyll.liquid,
    jekyll.kramdown,
    docusaurus.plugin,
    mdbook.plugin,
    mkdocs.plugin,
    homebrewery.plugin,
    obsidian.plugin,
    pandoc.plugin,
    loose.plugin,
    subrules.plugin,
    loose.indented_html,
)


@cache
def _parser(*, braces: bool, code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(
        ["table", "strikethrough"]
    )
    footnote_plugin(parser, inline=False, move_to_end=False)
    attrs_plugin(parser, spans=True, after=("image", "span_close"), allowed=_ATTRIBUTES)
    for plugin in _PLUGINS:
        if braces or plugin not in (jekyll.liquid, homebrewery.plugin, loose.indented_html):
            plugin(parser)
    if not code:
        parser.disable("code")
    # Every address is read as one, and is checked and escaped once its placeholders are gone.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def parse_elements(
    text: str, *, braces: bool = False, breaks: bool = False, code: bool = True
) -> Element:
    """`braces` adds the dialects whose {{ and {% would clash with a template's.

    With `breaks`, a line ends where it does in the file. Without `code`, an indent makes none.
    """
    if (oversize := line_of_oversize_table(text)) is not None:
        return Element("body", 0, {}, [Element("too-large", oversize)])
    closed = {name.lower() for name in re.findall(r"</(\w+)", text)}
    html, line = [], 0
    for token in _parser(braces=braces, code=code).parse(text):
        line = token.map[0] if token.map else line
        markup = "".join(_html(token, closed, _LINE_BREAK if breaks else "\n"))
        html.append(with_lines(markup, line))
        line += markup.count("\n")
    if is_too_deep(whole := "".join(html)):
        return Element("body", 0, {}, [Element("too-deep", 0)])
    return finished_elements(whole, text.count("\n"))


def finished_elements(html: str, last_line: int) -> Element:
    """Those of some HTML, without what it hides."""
    leave_out_hidden(root := parse_html(html))
    for element in root.walk():
        element.line = min(element.line, last_line)  # a dialect may have added some
        _apply_marks(element)
    return root


def _apply_marks(element: Element) -> None:
    """What class marks, styles and items' own numbers ask for."""
    if element.tag == "ol" and any(item.get("marker") for item in element.within()):
        nest_by_marker(element)
    if element.tag == "li" and (marker := element.get("data-marker")):  # and stays where it is
        element.attributes["marker"] = marker
    if element.tag in HEADINGS and (names := _NAME_IN_MARK.findall(element.text)):
        element.attributes["data-names"] = restored(" ".join(map("".join, names)))
    children, element.children = element.children, []
    for child in children:
        if isinstance(child, str):
            is_marked = "{" in child and element.tag not in VERBATIM
            element.children.append(_CLASS_MARK.sub("", child) if is_marked else child)
        elif found := _PAGE_BREAK.search(child.get("style") or child.get("class")):
            both = child, Element("page-break", child.line)
            element.children += reversed(both) if found[1] == "before" else both
        else:
            element.children.append(child)


def _html(token: Token, closed: Container[str], line_end: str) -> Iterator[str]:
    match token.type:
        case "text" | "text_special" | "softbreak":
            yield line_end if token.type == "softbreak" else escape(token.content)
        case "inline":
            children = token.children or ()
            yield from (html for child in children for html in _html(child, closed, line_end))
            # Emphasis or a link that is left open would run on to the end of the book.
            raw = "".join(child.content for child in children if child.type == "html_inline")
            yield from map("</{}>".format, re.findall(r"(?i)<(a|b|i|u|s|em|strong|code)\b", raw))
        case "html_block" | "html_inline":
            yield contained(token.content, closed, inline=token.type == "html_inline")
        case "hardbreak":
            yield _LINE_BREAK
        case "markup":
            yield token.content
        case "fence" | "code_block":
            is_hidden = token.info[:1] == "{" and _UNSHOWN_CODE.search(token.info + token.content)
            yield f"<pre{' hidden' if is_hidden else ''}>{escape(token.content)}</pre>"
        case "footnote_ref":
            yield f'<span data-tag=footnote-link name="{escape(token.meta["label"])}"></span>'
        case "footnote_reference_open":
            yield f'<section data-tag=footnote name="{escape(token.meta["label"])}">'
        case "footnote_reference_close":
            yield "</section>"
        case _:
            yield from _tag(token)


def _tag(token: Token) -> Iterator[str]:
    if token.type == "image":
        token.attrs["alt"], token.content = _words(token.children or ()), ""
    if token.nesting > 0 and token.block and token.level >= MAX_NESTING - 1:
        yield "<span data-tag=too-deep></span>"
    if token.nesting >= 0:
        # In HTML an empty alt means decoration. In Markdown it is only missing.
        given = (pair for pair in token.attrs.items() if pair != ("alt", ""))
        attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in given)
        yield f"<{token.tag}{attributes}>{escape(token.content)}"
    if token.nesting <= 0:
        yield f"</{token.tag}>"


def _words(tokens: Sequence[Token]) -> str:
    return "".join(
        " "
        if t.type == "html_inline" or "break" in t.type
        else _words(t.children or ()) or t.content
        for t in tokens
    )
