"""mdBook: its directives, and the admonitions that it writes as fenced code."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from kitgen.sources.markdown.dialects.rules import (
    CLOSE,
    CONTENTS,
    box,
    line_rule,
    parsed_blocks,
    rewrite_rule,
    token_rule,
)

# Obsidian's plugin for admonitions uses fences too.
_ADMONITION = re.compile(r'(?:admonish *|ad-)(\w*)(?![\w=])(?:.*?title="([^"]*)")?')


def plugin(parser: MarkdownIt) -> None:
    rewrite_rule(parser, r"\{\{ *#title [^{}\n]*\}\}", "")  # for a browser's tab
    line_rule(parser, r"<!-- ?toc ?-->", CONTENTS)
    token_rule(parser, _admonition)


def _admonition(token: Token, state: StateCore) -> Iterator[Token]:
    if token.type == "fence" and token.map and (kind := _ADMONITION.match(token.info.strip())):
        title = re.match(r"title: *(.*)", token.content)
        opening = box(kind[1] or "note", title[1] if title else kind[2])
        yield Token("markup", "", 0, content=opening, map=token.map)
        body = token.content[title.end() if title else 0 :]
        yield from parsed_blocks(body, token.map[0] + 1, state)
        yield Token("markup", "", 0, content=CLOSE)
