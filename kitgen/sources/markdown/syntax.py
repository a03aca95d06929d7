"""Parses CommonMark, with pipe tables, footnotes, strikethrough and `:::` containers."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.footnote import footnote_plugin

from kitgen.sources.markdown.dialects import dialects_plugin
from kitgen.sources.markdown.elements import Element, TreeBuilder
from kitgen.sources.markdown.rescues import rescues_plugin

_MAX_DEPTH = 60
MAX_LIST_DEPTH = (_MAX_DEPTH - 1) // 2  # a list and its item are a level each
_TAGS = {"footnote_reference_open": "footnote", "container_box_open": "container"}


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_DEPTH}).enable(["table", "strikethrough"])
    container_plugin(parser, "box", validate=lambda *_: True)
    footnote_plugin(parser, inline=False, move_to_end=False)
    parser.use(rescues_plugin).use(dialects_plugin)
    # Every address is read as one, and judged later, when it is known where links may lead.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


@lru_cache(maxsize=256)
def parse_elements(text: str) -> Element:
    """Cached, since every card of a deck and every table repeats most of its zones."""
    builder = TreeBuilder(closed=set(map(str.lower, re.findall(r"</(\w+)", text))))
    _build(_parser().parse(text), builder)
    return builder.root


def _build(tokens: Sequence[Token], builder: TreeBuilder) -> None:
    for token in tokens:
        if token.map:
            builder.line = token.map[0]
        if token.type in ("text", "text_special"):
            builder.handle_data(token.content)
        elif token.type == "inline":
            _build(token.children or (), builder)
        elif token.nesting > 0:
            attributes = {name: str(value) for name, value in token.attrs.items()}
            if token.type in _TAGS:
                attributes["name"] = token.meta.get("label") or token.info.strip()
            if token.block and token.level >= _MAX_DEPTH - 1:
                builder.add("too-deep")
            builder.open(_TAGS.get(token.type, token.tag), attributes)
        elif token.nesting < 0:
            builder.shut()
        else:
            _add_leaf(token, builder)


def _add_leaf(token: Token, builder: TreeBuilder) -> None:
    match token.type:
        case "softbreak" | "hardbreak":
            builder.handle_data("\n") if token.type == "softbreak" else builder.add("br")
            builder.line += 1
        case "html_block":
            builder.add_html(token.content)
        case "html_inline":
            builder.add_tag(token.content)
        case "wiki":
            attributes = {name: str(value) for name, value in token.attrs.items()}
            builder.add(token.tag, attributes).children.append(token.content)
        case "drawn_table":
            builder.add("pre", {"table": ""}).children.append(token.content)
        case "code_inline":
            builder.add("code").children.append(token.content)
        case "fence" | "code_block":
            builder.add("pre").children.append(token.content)
        case "footnote_ref":
            builder.add("footnote-link", {"name": token.meta["label"]})
        case "image":
            attributes = {name: str(value) for name, value in token.attrs.items()}
            builder.add("img", attributes | {"alt": _words(token.children or ())})
        case "hr":
            builder.add("hr")


def _words(tokens: Sequence[Token]) -> str:
    return "".join(
        _words(t.children)
        if t.children
        else " "
        if t.type == "html_inline"
        else t.content or " " * ("break" in t.type)
        for t in tokens
    )
