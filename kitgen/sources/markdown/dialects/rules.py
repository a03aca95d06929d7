"""The few shapes of parser rule that the dialects are made of."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

Replacement = str | Callable[[re.Match[str]], str]
_ReadSpan = Callable[[re.Match[str]], tuple[str, str, str]]
_SPAN_SIGNS = frozenset("$~^={")
_compiled = cache(re.compile)  # when first needed, since most books need few

# Boxes are opened and closed by single lines, and the HTML parser pairs them.
OPEN, CLOSE = "<section>", "</section>"
PAGE_BREAK = "<section data-tag=page-break></section>"
HIDDEN = "<span hidden></span>"
CONTENTS = "<section data-tag=contents></section>"

_CODE = (
    r"^[ \t>]*+(?:[-*+] +|\d+\. +)?(?P<fence>```++(?!.*`)|~~~++)"
    r"(?s:.*?)(?:\n[ \t>]*+(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<![`\\])(?P<ticks>`++).{1,400}?(?<!`)(?P=ticks)(?!`)"
)


def line_at(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def box(kind: str, title: str | None = None) -> str:
    label = f"{kind.capitalize()}: {title}" if kind and title else title or kind.capitalize()
    return container(f"note {label}")


def container(name: str) -> str:
    return f'<section data-tag=container name="{escape(unescapeAll(name))}">'


@cache
def _or_code(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?P<code>{_CODE})|{pattern}", re.MULTILINE)


def outside_code(pattern: str, text: str, *telltales: str) -> Iterator[re.Match[str]]:
    """The pattern's groups must be named, and `^` and `$` match at every line.

    Without any of its `telltales`, the text is not searched, which is slow.
    """
    has_sign = not telltales or any(each in text for each in telltales)
    if has_sign and re.search(pattern, text, re.MULTILINE):
        yield from (found for found in _or_code(pattern).finditer(text) if not found["code"])


def rewritten(pattern: str, replacement: Replacement, text: str, *telltales: str) -> str:
    """Code is left alone, and every line keeps its number."""
    pieces, end = [], 0
    for found in outside_code(pattern, text, *telltales):
        new = found.expand(replacement) if isinstance(replacement, str) else replacement(found)
        pieces += [text[end : found.start()], new, "\n" * (found[0].count("\n") - new.count("\n"))]
        end = found.end()
    return "".join([*pieces, text[end:]])


def rewrite_rule(
    parser: MarkdownIt, pattern: str, replacement: Replacement, *telltales: str
) -> None:
    """Rewrites the text before it is parsed."""

    def rule(state: StateCore) -> None:
        state.src = rewritten(pattern, replacement, state.src, *telltales)

    parser.core.ruler.before("block", pattern, rule)


def line_rule(parser: MarkdownIt, pattern: str, markup: Replacement, when: str = "") -> None:
    """A whole line that opens with a sign, and stands for some HTML.

    `when` names a flag that the file must have set.
    """
    _line_rules(parser).append((f"(?:{pattern})[ \t]*", markup, when))


@cache
def _line_rules(parser: MarkdownIt) -> list[tuple[str, Replacement, str]]:
    """They are one rule to the parser, which tries each of its own on every line."""
    rules: list[tuple[str, Replacement, str]] = []

    def rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        if state.src[start : start + 1].isalnum() or state.is_code_block(line):
            return False
        for pattern, markup, when in rules:
            found = _compiled(pattern).fullmatch(state.src, start, state.eMarks[line])
            if found and (not when or state.env.get(when)):
                if not silent:
                    token = state.push("markup", "", 0)
                    token.content = markup if isinstance(markup, str) else markup(found)
                    token.map, state.line = [line, line + 1], line + 1
                return True
        return False

    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "whole_lines", rule, {"alt": ends})
    return rules


def span_rule(parser: MarkdownIt, pattern: str, read: _ReadSpan) -> None:
    """Text that opens with one of `_SPAN_SIGNS`. `read` turns it into HTML, Markdown and HTML."""
    _span_rules(parser).insert(0, (pattern, read))


@cache
def _span_rules(parser: MarkdownIt) -> list[tuple[str, _ReadSpan]]:
    rules: list[tuple[str, _ReadSpan]] = []

    def rule(state: StateInline, silent: bool) -> bool:
        for pattern, read in rules if state.src[state.pos] in _SPAN_SIGNS else ():
            if found := _compiled(pattern).match(state.src, state.pos, state.posMax):
                if not silent:
                    opening, inner, closing = read(found)
                    state.push("markup", "", 0).content = opening
                    within = state.push("inline", "", 0)
                    within.children = state.md.inline.parse(inner, state.md, state.env, [])
                    state.push("markup", "", 0).content = closing
                state.pos = found.end()
                return True
        return False

    parser.inline.ruler.after("text", "spans", rule)
    return rules


def token_rule(parser: MarkdownIt, read: Callable[[Token, StateCore], Iterable[Token]]) -> None:
    """Puts what `read` gives in the place of each block's token, if it gives any."""

    def rule(state: StateCore) -> None:
        state.tokens = [new for old in state.tokens for new in list(read(old, state)) or [old]]

    parser.core.ruler.after("block", read.__name__, rule)


def parsed_blocks(text: str, line: int, state: StateCore) -> list[Token]:
    """The tokens of some Markdown that starts at this line of the file."""
    tokens: list[Token] = []
    state.md.block.parse(text, state.md, state.env, tokens)
    for token in tokens:
        token.map = token.map and [each + line for each in token.map]
    return tokens
