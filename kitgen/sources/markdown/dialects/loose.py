"""Markdown as older and more forgiving programs read it."""

import re
from collections.abc import Iterator
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from kitgen.sources.elements.element import BLOCKS
from kitgen.sources.markdown.dialects.rules import (
    line_at,
    outside_code,
    parsed_blocks,
    rewritten,
    token_rule,
)

_TIGHT = r"^(?P<marks>#{2,6})(?=[\w*\[\"'“¿])"
_TIGHT_TITLE = r"^#(?=[^\W\d_a-z][^#\n]*#*$)"  # not #hashtag, #5 or #Two #tags
_TAG = re.compile(
    r"(<!--.*?(?:-->|\Z)|<(?:pre|script|style|textarea|svg)\b.*?(?:</(?:pre|script|style|textarea|svg)>|\Z)"
    rf"|</?(?:{'|'.join(sorted(BLOCKS))})(?=[\s/>])[^<>]*>)",
    re.IGNORECASE | re.DOTALL,
)
_MARKDOWN = re.compile(
    r"\*\*|(?<![\w*])\*\w|(?<![\w\"/=])_[^\W_][^_\n]*_(?!\w)|\]\(|\[\[|\[\^|`|~~|\{%"
    r"|^[ \t]*+(?:#{1,6} |[-*+>] |\d+\. |\||:::|\{:|\{\{|\}\}|\\[a-z]+)",
    re.MULTILINE,
)
_HOLDS_MARKDOWN = re.compile(r"<aside>\s*|<\w+ [^<>]*\bmarkdown=[^<>]*>\s*")
_INDENTED_HTML = re.compile(
    rf"(?im)\A\s*<(?:a|img|span|b|i|em|strong)\b[^<>]*>|^\s*</?(?:{'|'.join(sorted(BLOCKS))})[\s>]"
)
_FIRST_ITEM = re.compile(r"1[.)] +\S")
_STARS = re.compile(r"(?<!\*)\*\*(?!\*)")


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("html_block", "wrapper_tag", _wrapper_tag)
    parser.block.ruler.before("paragraph", "next_list", _next_list, {"alt": ["paragraph"]})
    token_rule(parser, _markdown_in_html)
    parser.core.ruler.after("inline", "spaced_bold", _spaced_bold)


def indented_html(parser: MarkdownIt) -> None:
    token_rule(parser, _indented_html)


def _indented_html(token: Token, state: StateCore) -> Iterator[Token]:
    """HTML is indented to show its nesting, which after a blank line CommonMark takes for code."""
    if token.type == "code_block" and token.map and _INDENTED_HTML.search(token.content):
        text = (
            token.content if "<pre" in token.content else re.sub(r"(?m)^[ \t]+", "", token.content)
        )
        yield from parsed_blocks(dedent(text), token.map[0], state)


def _next_list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line that introduces a new list ends the last item of the one before."""
    if not silent or state.sCount[line] >= state.blkIndent or line + 1 >= state.lineMax:
        return False
    text, is_level = line_at(state, line), state.sCount[line + 1] == state.sCount[line]
    introduces = text.rstrip("*_ ").endswith(":") and not text[0].islower()
    return introduces and is_level and bool(_FIRST_ITEM.match(line_at(state, line + 1)))


def _wrapper_tag(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Notion's and Kramdown's tags hold Markdown, with no blank line to say so."""
    if not _HOLDS_MARKDOWN.fullmatch(text := line_at(state, line)) or state.is_code_block(line + 1):
        return False
    token = state.push("html_block", "", 0)
    token.content, token.map, state.line = text, [line, line + 1], line + 1
    return True


def with_spaced_headings(text: str) -> str:
    """`##Setup`. With one # it may be a tag, unless the file writes no heading in the usual way.

    Only a whole file can tell, so this is no rule of the parser, which reads cards too.
    """
    if any(outside_code(_TIGHT, text)) or not any(outside_code(r"^# ", text)):
        text = rewritten(_TIGHT_TITLE, "# ", text)
    return rewritten(_TIGHT, r"\g<marks> ", text)


def _markdown_in_html(token: Token, state: StateCore) -> Iterator[Token]:
    """CommonMark reads none until the next blank line, and prints its stars."""
    if not (token.type == "html_block" and token.map and _MARKDOWN.search(token.content)):
        return
    line = token.map[0]
    for index, piece in enumerate(_TAG.split(token.content)):
        first, newline, rest = piece.partition("\n")
        if index % 2 or not _MARKDOWN.search(piece):
            yield Token("html_block", "", 0, content=piece, map=[line, line + 1])
        elif not rest.strip():
            yield Token("inline", "", 0, content=piece, map=[line, line + 1], children=[])
        else:
            if first.strip().startswith("<"):  # or it would open another block of HTML
                yield Token("inline", "", 0, content=first, map=[line, line + 1], children=[])
                first = ""
            yield from parsed_blocks(first.strip() + newline + dedent(rest), line, state)
        line += piece.count("\n")


def _spaced_bold(state: StateCore) -> None:
    """`**Cost: **2` and `**Cost:**2`, as exporters write them, are bold."""
    for token in state.tokens:
        if token.children and "**" in token.content:
            texts = [child for child in token.children if child.type == "text"]
            pieces = _STARS.split("".join(text.content for text in texts))
            pairs = range(1, len(pieces), 2)
            if len(pieces) % 2 and all(_is_bold(*pieces[n - 1 : n + 2]) for n in pairs):
                token.children = list(_emboldened(token.children))


def _is_bold(before: str, inner: str, after: str) -> bool:
    """Not `2 ** 3 ** 4`."""
    return bool(inner.strip()) and not (inner[0] == inner[-1] == " " and before and after)


def _emboldened(children: list[Token]) -> Iterator[Token]:
    is_open = False
    for child in children:
        if child.type != "text" or "**" not in child.content:
            yield child
            continue
        for index, text in enumerate(_STARS.split(child.content)):
            if index:
                is_open = not is_open
                yield Token("markup", "", 0, content="<strong>" if is_open else "</strong>")
            yield Token("text", "", 0, content=text)
    if is_open:
        yield Token("markup", "", 0, content="</strong>")
