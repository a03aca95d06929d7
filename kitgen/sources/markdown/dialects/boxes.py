"""Boxes, as Pandoc, Quarto, Docusaurus, GitHub and Obsidian write them."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from kitgen.sources.elements.hidden import attributes_in, is_hidden
from kitgen.sources.markdown.dialects.rules import CLOSE, box, container, line_rule

_CALLOUT = re.compile(r"\[!([\w-]+)\](?!\()[+-]?[ \t]*(?:(?![a-z])([^\n*_`\[<]*)(?:\n|\Z))?")
_TITLED = re.compile(r"(\w+)\[(.*)\](?:\{.*\})?")
_KIND = re.compile(r"\.(?:callout-(\w+)|(note|tip|warning|caution|important|example|sidebar)\b)")


def plugin(parser: MarkdownIt) -> None:
    line_rule(parser, r":::++(?P<info>.*)", _fence)
    parser.core.ruler.after("block", "callouts", _callouts)


def _fence(line: re.Match[str]) -> str:
    info = line["info"].rstrip(": \t").strip()
    if not info:
        return CLOSE
    name, _, mark = info.partition("{")
    if is_hidden(attributes_in(mark)) or (" " not in name.strip() and is_hidden({"class": name})):
        return "<section hidden>"
    if titled := _TITLED.fullmatch(info):
        return box(titled[1], titled[2])
    if not info.startswith("{"):
        return container(info)
    given = attributes_in(info)
    if kind := _KIND.search(info):
        return box(kind[1] or kind[2], given.get("title"))
    kept = (f' {key}="{escape(given[key])}"' for key in ("id", "lang") if key in given)
    return f"<section{''.join(kept)}>"


def _callouts(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type == "blockquote_open" and state.tokens[index + 1].type == "paragraph_open":
            text = state.tokens[index + 2]
            if callout := _CALLOUT.match(text.content):
                token.type = "markup"
                token.content = "<blockquote data-tag=div>" + box(callout[1], callout[2])
                text.content = text.content[callout.end() :]
