"""The Homebrewery and GM Binder: curly blocks, stat lines, and breaks."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from kitgen.sources.elements.element import HIDING_STYLE
from kitgen.sources.markdown.dialects.rules import (
    CLOSE,
    HIDDEN,
    OPEN,
    PAGE_BREAK,
    box,
    line_rule,
    outside_code,
    rewritten,
)

_STYLES = r'(?:"[^"\n{}]*"|[^\s"{}])*+'
# Braces and colons mean other things elsewhere, so they count only in a file with one of these.
_SIGNS = (
    r"^[ \t]*+(?:\{\{(?:[\w#]" + _STYLES + r")?|\\(?:page|column)(?:break(?:Num)?)?(?: ?\{.*\})?"
    r"|\{\{pageNumber.*)[ \t]*$|\*\* *+::"
)
_FURNITURE = r"\{\{(?:pageNumber|footnote|watermark)\b[^{}\n]*\}\}"
_OLD_FURNITURE = r"""<div class=["'](?:pageNumber|footnote)\b[^<>]*>[^<>]*</div>"""
_SPAN = r"\{\{(?P<styles>" + _STYLES + r") *(?P<words>[^{}\n]*)\}\}"
_INJECTED = r"(?<=[\n)*_\]}])(?P<gap> ?)\{(?P<styles>[\w#.-]" + _STYLES + r")\}(?!\})"
_SETTINGS = re.compile(r"^```(?:css|metadata)\n(?s:.*?)(?:^```|\Z)", re.MULTILINE)
_STAT = re.compile(r"(.*?)(?<![\s:]) *+::(?!:) *(.*)")
_BOXES = {"monster": "Stat block", "note": "Note"}
_MAX_NESTING = 8


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "brew", _unstyled)
    parser.core.ruler.before("inline", "stat_lines", _stat_lines)
    parser.core.ruler.before("inline", "spanned_cells", _spanned_cells)
    line_rule(parser, r"\{\{(?P<styles>[^{}]*)", _block, when="brew")
    line_rule(parser, r"\}\}", CLOSE, when="brew")
    line_rule(parser, r"::?|\\column(?:break)?", "", when="brew")  # the text flows anew
    new_page = CLOSE * _MAX_NESTING + PAGE_BREAK  # a page closes whatever was left open on it
    line_rule(parser, r"\\page(?:breakNum)?(?: ?\{.*\})?", new_page, when="brew")


def _unstyled(state: StateCore) -> None:
    if not any(outside_code(_SIGNS, state.src, "{{", "\\", "::")):
        return
    state.env["brew"] = True
    text = _SETTINGS.sub(lambda found: "\n" * found[0].count("\n"), state.src)
    text = rewritten(r"^:::+[ \t]*$", ":", text)
    text = rewritten(f"{_FURNITURE}|{_OLD_FURNITURE}", "", text)
    for _ in range(_MAX_NESTING):
        text = rewritten(_SPAN, _words_only, text)
    text = rewritten(_INJECTED, _size_only, text)
    text = rewritten(r"^(?P<words>[^{}\n]*[^\s{}]) *\}\}[ \t]*\n\n", "\\g<words>\n}}\n", text)
    # The heading that opens a note is its label.
    state.src = rewritten(
        r"^\{\{note\b.*\n+#{4,6} +(?P<title>.*)", lambda m: f"{{{{note {m['title']}", text
    )


def _words_only(span: re.Match[str]) -> str:
    return HIDDEN if HIDING_STYLE.search(span["styles"]) else span["words"]


def _size_only(injected: re.Match[str]) -> str:
    if HIDING_STYLE.search(injected["styles"]):
        return "{.hidden}"
    if size := re.search(r"(?:^|,)(width|height):([\d.]+[a-z%]*)", injected["styles"]):
        is_image = injected.string[injected.start() - 1] == ")"
        return f'{{{size[1]}="{size[2]}"}}' if is_image else ""
    return ""


def _block(line: re.Match[str]) -> str:
    styles, _, title = line["styles"].strip().partition(" ")
    classes = styles.split(",")
    if HIDING_STYLE.search(line["styles"]):
        return "<section hidden>"
    if "toc" in classes:  # its page numbers are those of another layout
        return "<section data-tag=contents>"
    if "note" in classes and title and '"' not in styles:
        return box("", title.strip("*# "))
    if "descriptive" in classes or "quote" in classes:
        return "<section data-tag=blockquote>"
    return next((box(_BOXES[name]) for name in classes if name in _BOXES), OPEN)


def _spanned_cells(state: StateCore) -> None:
    """`||` widens the cell before it, and a cell that ends in `^|` joins the one above."""
    if not state.env.get("brew"):
        return
    lines, tokens = state.src.split("\n"), state.tokens
    above: dict[int, int] = {}  # for each column, the token that opens its last cell
    typed, column, left, joined = list[str](), 0, None, set[int]()
    for at, token in enumerate(tokens):
        if token.type in ("thead_open", "tbody_open"):
            above = {}
        elif token.type == "tr_open" and token.map:
            row = lines[min(token.map[0], len(lines) - 1)].strip("> \t")
            typed, column, left = escapedSplit(row.removeprefix("|").removesuffix("|")), 0, None
        elif token.type in ("th_open", "td_open"):
            cell = typed[column] if column < len(typed) else " "
            if not cell and left is not None:
                _add_span(tokens[left], "colspan")
                above.pop(column, None)
                joined.add(at)
            elif cell.endswith("^") and not cell.endswith("\\^") and column in above:
                _add_span(tokens[above[column]], "rowspan")
                tokens[above[column] + 1].content += f" {tokens[at + 1].content[:-1]}".rstrip()
                joined.add(left := at)
            else:
                above[column] = left = at
            column += 1
    gone = {at + step for at in joined for step in range(3)}  # its opening, its words and its end
    state.tokens = [token for at, token in enumerate(tokens) if at not in gone]


def _add_span(cell: Token, way: str) -> None:
    cell.attrs[way] = int(cell.attrs.get(way, 1)) + 1


def _stat_lines(state: StateCore) -> None:
    """`Armour :: 12` is a line of its own."""
    if not state.env.get("brew"):
        return
    for token in state.tokens:
        if token.type == "inline" and "::" in token.content:
            lines = token.content.split("\n")
            for index, line in enumerate(lines):
                if "`" not in line and (stat := _STAT.fullmatch(line)):
                    lines[index] = f"{stat[1]} {stat[2]}  "
                    lines[max(index - 1, 0)] += "  "
            token.content = "\n".join(lines).rstrip()
