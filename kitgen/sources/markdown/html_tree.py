"""HTML as a tree of elements. `data-tag` gives an element a name that HTML lacks."""

import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from kitgen.sources.elements.element import COMMENT, HIDING_STYLE, Element
from kitgen.sources.elements.hidden import is_hidden
from kitgen.sources.elements.placeholders import restored

_MAX_DEPTH = 80
# What holds only at some widths, or on a screen, hides nothing for good.
_NOT_ALWAYS = re.compile(r"(?s)/\*.*?\*/|@media(?! *print *\{)[^{}]*+\{(?:[^{}]*+\{[^{}]*+\})*+")
# HTML reopens unclosed emphasis in every later block, and limits only the tags that are alike.
_START_TAG = re.compile(
    r"(?is)<(?!(?:[bisu]|big|code|em|font|small|strike|strong|tt)\b)([a-z][^\s/>]*+)"
    r"""((?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+>)|\n"""
)


def with_lines(html: str, line: int) -> str:
    """Puts each tag's line in an attribute, since the parser keeps none."""

    def numbered(found: re.Match[str]) -> str:
        nonlocal line
        start, line = line, line + found[0].count("\n")
        return f'<{found[1]} data-line="{start}"{found[2]}' if found[1] else found[0]

    return _START_TAG.sub(numbered, html)


def parse_html(html: str) -> Element:
    document = LexborHTMLParser(f"<!doctype html><body>{html}")
    _mark_what_styles_hide(document)
    root, comments = Element("body", 0), 0
    waiting = [(document.body and document.body.first_child, root, 0)]
    while waiting:
        node, parent, depth = waiting.pop()
        if node is None:
            continue
        waiting.append((node.next, parent, depth))
        if node.is_text_node:
            parent.children.append(node.text_content or "")
        elif node.is_comment_node:
            comments += bool(node.comment_content)
        else:
            given = {name: restored(value or "") for name, value in node.attributes.items()}
            line = given.pop("data-line", "")
            tag = given.pop("data-tag", node.tag or "")
            element = Element(tag, int(line[:9]) if line.isdecimal() else parent.line, given)
            # So deep, each was left open.
            is_open = node.tag in ("div", "section") and depth > _MAX_DEPTH // 2
            if (is_open or depth > _MAX_DEPTH) and not is_hidden(given):
                waiting.append((node.first_child, parent, depth))
            else:
                parent.children.append(element)
                waiting.append((node.first_child, element, depth + 1))
    root.children += [Element(COMMENT, 0) for _ in range(comments)]
    return root


def _mark_what_styles_hide(document: LexborHTMLParser) -> None:
    for sheet in document.tags("style"):
        for rule in _NOT_ALWAYS.sub("", restored(sheet.text())).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if HIDING_STYLE.search(declarations):
                for selector in re.split("[{;]", selectors)[-1].split(","):
                    with suppress(SelectolaxError):  # such as ::after, which is no element
                        for element in document.css(selector):
                            element.attrs["hidden"] = ""
