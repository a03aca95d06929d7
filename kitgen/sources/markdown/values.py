"""Spells a template's value in Markdown so that it stays text, in code as well as in prose.

Code keeps a backslash, and a backtick after one still ends it. So signs are spelt as character
references. These and line breaks are padded as no author pads them, so code gives back just those.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_BREAK = "<br   />"
_SPELT = re.compile(f"&#x0000([2-7][0-9A-F]);|{_BREAK}")


def as_markdown_text(lines: list[str]) -> str:
    return _BREAK.join(_PUNCTUATION.sub(lambda m: f"&#x{ord(m[0]):06X};", line) for line in lines)


def values_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.push("values_in_code", _values_in_code)


def _values_in_code(state: StateCore) -> None:
    for block in state.tokens:
        for token in block.children or [block]:
            if token.type in ("code_inline", "code_block", "fence"):
                end = " " if token.type == "code_inline" else "\n"
                token.content = _unspelt(token.content, end)


def _unspelt(code: str, line_end: str) -> str:
    return _SPELT.sub(lambda m: chr(int(m[1], 16)) if m[1] else line_end, code)
