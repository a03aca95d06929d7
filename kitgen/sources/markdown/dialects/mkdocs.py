"""MkDocs: admonitions, tabs, blocks, abbreviations, keys and its mark for the contents."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.admon.index import admonition

from kitgen.sources.markdown.dialects.rules import (
    CLOSE,
    CONTENTS,
    HIDDEN,
    box,
    line_at,
    line_rule,
    rewrite_rule,
)

_ADMONITION = re.compile(
    r'(?:!!!|\?\?\?\+?) +([a-z-]+|[A-Z][a-z]+)(?: inline(?: end)?)?(?: +"(.*)")? *'
)
_INDENT = r"^(?P<indent>[ \t]*+)"


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "admonition", _admonition, {"alt": ["paragraph"]})
    rewrite_rule(parser, r"\{>>(?s:(?!\{>>).)*?<<\}", HIDDEN)  # an editor's remark
    rewrite_rule(parser, _INDENT + r'===[!+]{0,2} +(?=".*"[ \t]*$)', r"\g<indent>!!! tab ", "===")
    # A title with no quotes is told from a sentence by the indented text under it.
    rewrite_rule(
        parser,
        _INDENT + r'(?:!!!|\?\?\?\+?) *(?P<kind>[A-Za-z-]++)(?: ++(?!inline)(?P<title>[^"\n]+))?'
        r"(?=\n\n?(?P=indent)(?: {4}|\t))",
        lambda m: (
            f"{m['indent']}!!! {m['kind'].lower()}" + (f' "{m["title"]}"' if m["title"] else "")
        ),
        "!!!",
        "???",
    )
    rewrite_rule(  # Retype closes the box, and does not indent it
        parser,
        r"^!!! ?(?P<kind>\w*+)(?P<title>.*\n)(?P<body>(?:(?!!!!).*\n){1,60}+)!!![ \t]*$",
        lambda m: f"::: {m['kind'] or 'note'}{m['title']}{m['body']}:::",
        "!!!",
    )
    rewrite_rule(
        parser,
        r"^\*\[(?P<short>[^\[\]\n]+)\]: +(?P<long>.+)",
        r"**\g<short>**: \g<long>  ",
        "*[",  # paper has nothing to hover over
    )
    rewrite_rule(parser, r":(?<![\w:]:)(?:material|octicons|fontawesome|simple)-[\w-]+:", "")
    line_rule(parser, r"///+ *(?P<kind>\w+)(?: *\| *(?P<title>.*))?", lambda m: _box(*m.groups()))
    line_rule(parser, r"///+", CLOSE)
    line_rule(parser, r"(?i:\[TOC\]|\[\[_?TOC_?\]\]|\{\{TOC\}\}|\$\{toc\})", CONTENTS)


def _box(kind: str, title: str | None) -> str:
    return box("" if kind in ("tab", "details") and title else kind, title)


def _admonition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`!!! tip "Title"`. A sentence that opens with those marks is not one."""
    first, opening = len(state.tokens), _ADMONITION.fullmatch(line_at(state, line))
    if not (opening and admonition(state, line, end, silent)):
        return False
    if not silent:
        token = state.tokens[first]
        if token.content:
            del state.tokens[first + 1 : first + 4]  # the title, as a paragraph
        token.type, token.content = "markup", "<div>" + _box(opening[1], opening[2])
    return True
