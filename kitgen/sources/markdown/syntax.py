"""Parses CommonMark, with pipe tables, footnotes, strikethrough and the dialects of other tools."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.footnote import footnote_plugin

from kitgen.sources.markdown.dialects.boxes import boxes_plugin
from kitgen.sources.markdown.dialects.cjk import cjk_plugin
from kitgen.sources.markdown.dialects.docusaurus import docusaurus_plugin
from kitgen.sources.markdown.dialects.homebrewery import homebrewery_plugin
from kitgen.sources.markdown.dialects.jekyll import jekyll_plugin
from kitgen.sources.markdown.dialects.loose import loose_plugin, wrappers_plugin
from kitgen.sources.markdown.dialects.mdbook import mdbook_plugin
from kitgen.sources.markdown.dialects.mkdocs import admonitions_plugin, mkdocs_plugin
from kitgen.sources.markdown.dialects.obsidian import obsidian_plugin, wiki_links_plugin
from kitgen.sources.markdown.dialects.pandoc import pandoc_plugin
from kitgen.sources.markdown.dialects.subrules import subrules_plugin
from kitgen.sources.markdown.elements import Element, parse_html
from kitgen.sources.markdown.hidden import leave_out_hidden
from kitgen.sources.markdown.markers import nest_by_marker
from kitgen.sources.markdown.oversize import brackets_plugin, line_of_oversize_table
from kitgen.sources.markdown.raw_html import contained
from kitgen.sources.markdown.rescues import rescues_plugin
from kitgen.sources.markdown.values import values_plugin

_MAX_DEPTH = 60
MAX_LIST_DEPTH = (_MAX_DEPTH - 1) // 2  # a list and its item are a level each
_LINE_BREAK = "<br own-line\n>"
_UNSHOWN_CODE = re.compile(r"(?i)\b(?:include|echo) *[:=] *f(?:alse)?\b")  # in Quarto's cells
_ATTRIBUTES = (
    *("width", "height", "lang", "id", "class", "style", "hidden"),
    *(f"{way}-{what}" for way in ("when", "unless") for what in ("format", "profile", "meta")),
)

_PLUGINS = (
    rescues_plugin,
    boxes_plugin,
    admonitions_plugin,
    wiki_links_plugin,
    wrappers_plugin,
    cjk_plugin,
    brackets_plugin,
)
# A game's templates were written for kitgen, and use braces and signs in their own way.
_BOOK_PLUGINS = (
    jekyll_plugin,
    docusaurus_plugin,
    mdbook_plugin,
    mkdocs_plugin,
    homebrewery_plugin,
    obsidian_plugin,
    pandoc_plugin,
    loose_plugin,
    subrules_plugin,
)


@cache
def _parser(*, for_books: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_DEPTH}).enable(["table", "strikethrough"])
    footnote_plugin(parser, inline=False, move_to_end=False)
    attrs_plugin(parser, spans=True, after=("image", "span_close"), allowed=_ATTRIBUTES)
    for plugin in _PLUGINS + (_BOOK_PLUGINS if for_books else (values_plugin,)):
        plugin(parser)
    # Every address is read as one, and judged later, when it is known where links may lead.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


@lru_cache(maxsize=256)
def parse_elements(text: str) -> Element:
    """Cached, since every card of a deck and every table repeats most of its zones."""
    return _parse(text, _parser(for_books=False), "\n")


def parse_book(text: str, *, breaks: bool) -> Element:
    """In every dialect. With `breaks`, a line ends where it does in the file."""
    root = _parse(text, _parser(for_books=True), _LINE_BREAK if breaks else "\n")
    for element in [each for each in root.walk() if each.tag == "ol"]:
        if any(
            isinstance(item, Element) and "marker" in item.attributes for item in element.children
        ):
            nest_by_marker(element)
    return root


def _parse(text: str, parser: MarkdownIt, line_end: str) -> Element:
    if (oversize := line_of_oversize_table(text)) is not None:
        return Element("body", 0, {}, [Element("too-large", oversize)])
    closed = {name.lower() for name in re.findall(r"</(\w+)", text)}
    html, line = [], 0
    for token in parser.parse(text):
        # Comments keep the HTML's lines level with the Markdown's, so the parser numbers both.
        if token.map and token.map[0] > line:
            html.append("<!--" + "\n" * (token.map[0] - line) + "-->")
            line = token.map[0]
        html.append("".join(_html(token, closed, line_end)))
        line += html[-1].count("\n")
    leave_out_hidden(root := parse_html("".join(html)))
    return root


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
    if token.nesting > 0 and token.block and token.level >= _MAX_DEPTH - 1:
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
