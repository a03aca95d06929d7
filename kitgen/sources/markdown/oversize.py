"""What would take long to parse is found first, by counting."""

import re
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from kitgen.sources.elements.tables import MAX_CELLS

_PIPE_TABLE = re.compile(r"^(?=.*-)[-|: \t>]*\|[-|: \t]*\n(?:.*\|.*(?:\n|\Z))++", re.MULTILINE)
_HTML_TABLE = re.compile(r"<table\b(?:[^<]++|<(?!/?table\b))*+", re.IGNORECASE)
_NESTING_TAG = re.compile(r"(?i)<(/?)(?!(?:a|[bht]r|d[dt]|img|input|li|p|t[dh])\b)[a-z]")
_MANY_BRACKETS = 200
_MAX_BRACKET_DEPTH = 4
_MAX_OPEN = 20_000


def line_of_oversize_table(text: str) -> int | None:
    if len(text) < MAX_CELLS:
        return None
    for table in _PIPE_TABLE.finditer(text):
        rule, *rows = table[0].splitlines()
        if len(re.findall("-+", rule)) * (len(rows) + 1) > MAX_CELLS:
            return max(text.count("\n", 0, table.start()) - 1, 0)
    for table in _HTML_TABLE.finditer(text):
        if sum(map(table[0].lower().count, ("<td", "<th>", "<th "))) > MAX_CELLS:
            return text.count("\n", 0, table.start())
    return None


def is_too_deep(html: str) -> bool:
    """At each tag, an HTML parser looks through all that are open."""
    steps = (-1 if slash else 1 for slash in _NESTING_TAG.findall(html))
    return max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0) > _MAX_OPEN


def brackets_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "idle_brackets", _escape_idle_brackets)


def _escape_idle_brackets(state: StateCore) -> None:
    """From each "[" the parser seeks a link's end. It need not where none can be."""
    for token in state.tokens:
        if token.type != "inline" or token.content.count("[") < _MANY_BRACKETS:
            continue
        characters = list(token.content)
        waiting: list[tuple[int, int]] = []  # each open bracket, and the depth of those within it
        for found in re.finditer(r"\\.|[\[\]]", token.content):
            if found[0] == "[":
                waiting.append((found.start(), 0))
            elif found[0] == "]" and waiting:
                start, depth = waiting.pop()
                if depth > _MAX_BRACKET_DEPTH:
                    characters[start] = "\\["
                if waiting:
                    waiting[-1] = waiting[-1][0], max(waiting[-1][1], depth + 1)
        for start, _ in waiting:
            characters[start] = "\\["
        token.content = "".join(characters)
