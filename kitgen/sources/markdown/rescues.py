"""Parser rules that keep words which CommonMark would drop, or would run together."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, reference
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from kitgen.sources.markdown.dialects.rules import line_at, parsed_blocks

_ENDLESS = re.compile(r"<!--|<(script|style|pre|textarea)\b", re.IGNORECASE)
_PLAIN_DEFINITION = re.compile(r"(?i)\[(?!comment\]|todo\])([^\]]+)\]:\s+[^\W_][^/.#:<]*\.?")
_DELIMITER_ROW = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")
_GRID_RULE = re.compile(r"\+([-=:]+\+)+\s*")
_COLUMN_RULE = re.compile(r"-{3,}( +-{3,})+\s*")
_LONG_RULE = re.compile(r"-{5,}\s*")
_MAX_DRAWN_TABLE = 500  # lines


def rescues_plugin(parser: MarkdownIt) -> None:
    blocks = parser.block.ruler
    blocks.at("html_block", _closed_html, {"alt": ["paragraph", "reference", "blockquote"]})
    blocks.at("reference", _used_reference)
    blocks.before("code", "drawn_table", _drawn_table)
    parser.core.ruler.after("block", "ragged_rows", _keep_ragged_cells)
    parser.core.ruler.after("block", "uneven_delimiters", _repair_delimiter_rows)


def _closed_html(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A comment or script that never ends would take the rest of the file with it."""
    start = state.bMarks[line] + state.tShift[line]
    if opening := _ENDLESS.match(state.src, start):
        closer = f"</{opening[1].lower()}>" if opening[1] else "-->"
        if closer not in state.env:
            state.env[closer] = state.src.lower().rfind(closer)
        if state.env[closer] < start:
            return False
    return html_block(state, line, end, silent)


def _used_reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`[Attack]: Roll` is a line of the rules, unless something links to it."""
    if plain := _PLAIN_DEFINITION.fullmatch(line_at(state, line)):
        if "labels" not in state.env:
            labels = re.findall(r"\[([^\[\]]*)\]", state.src)
            state.env["labels"] = Counter(" ".join(label.casefold().split()) for label in labels)
        if state.env["labels"][" ".join(plain[1].casefold().split())] == 1:
            return False
    return reference(state, line, end, silent)


def _drawn_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Pandoc's tables, which are drawn with dashes, keep their shape."""
    if state.is_code_block(line) or not (count := _drawn_lines(state, line, end)):
        return False
    token = state.push("drawn_table", "pre", 0)
    token.attrs = {"table": ""}
    token.content = state.getLines(line, line + count, state.blkIndent, False)
    token.map, state.line = [line, line + count], line + count
    return True


def _drawn_lines(state: StateBlock, start: int, end: int) -> int:
    """How many lines the table that starts here has, or 0."""
    first, second = line_at(state, start), line_at(state, start + 1) if start + 1 < end else ""
    lines = range(start + 1, min(end, start + _MAX_DRAWN_TABLE))
    if _GRID_RULE.fullmatch(first) and second.startswith("|"):
        ends = (n for n in lines if line_at(state, n + 1)[:1] not in ("+", "|"))
    elif _COLUMN_RULE.fullmatch(second) and "  " in first and "  " in line_at(state, start + 2):
        ends = (n for n in lines if line_at(state, n + 1)[:1] in ("", "#"))
    elif (
        _LONG_RULE.fullmatch(first) and second and _COLUMN_RULE.fullmatch(line_at(state, start + 2))
    ):
        ends = (n for n in lines if _LONG_RULE.fullmatch(line_at(state, n)))
    else:
        return 0
    return next((n + 1 - start for n in ends), 0)


def _repair_delimiter_rows(state: StateCore) -> None:
    """GitHub reads no table whose dashes do not match its header, or that runs on from a list."""
    if "|" not in state.src:
        return
    tokens: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "paragraph_close" and (table := list(_as_table(tokens[-2], state))):
            tokens[-3:] = table
    state.tokens = tokens


def _as_table(text: Token, state: StateCore) -> Iterator[Token]:
    lines = text.content.split("\n")
    rules = (n for n in range(1, len(lines)) if _DELIMITER_ROW.fullmatch(lines[n]))
    at = next((n for n in rules if "|" in lines[n - 1]), None)
    if at is None or not text.map:
        return
    cells = len(escapedSplit(lines[at - 1].strip().removeprefix("|").removesuffix("|")))
    lines[at] = f"{'|-' * cells}|"
    yield from parsed_blocks("\n".join(map(str.strip, lines)), text.map[0], state)


def _keep_ragged_cells(state: StateCore) -> None:
    """GitHub drops the cells that a row has beyond its header. Here no word may be lost."""
    if "|" not in state.src:
        return
    lines, tokens = state.src.split("\n"), []
    cells, row = 0, None
    for token in state.tokens:
        if token.type == "tr_open":
            cells, row = 0, token.map
        cells += token.type == "td_open"
        if token.type == "tr_close" and cells and row:
            written = escapedSplit(re.sub(r"^[\s>]*\|?", "", lines[row[0]]).rstrip())
            extra = [cell.strip() for cell in written[cells:]]
            for content in extra[: max((n + 1 for n, text in enumerate(extra) if text), default=0)]:
                inline = Token("inline", "", 0, content=content, map=row, children=[])
                tokens += [Token("td_open", "td", 1), inline, Token("td_close", "td", -1)]
        tokens.append(token)
    state.tokens = tokens
