"""Emphasis in Chinese, Japanese and Korean, where no space stands between punctuation and words."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

# It is slow to compile, so that waits for a book which needs it.
_CJK = "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]"


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", _emphasis)


def _emphasis(state: StateInline, silent: bool) -> bool:
    start, first = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    around = before + after
    if state.src[start] == "*" and not around.isascii() and re.search(_CJK, around):
        for delimiter in state.delimiters[first:]:
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True
