"""What GitHub, Obsidian, Notion, MkDocs and Pandoc add to Markdown, as parser rules."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon.index import admonition
from mdit_py_plugins.attrs import attrs_plugin

from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.markdown.rescues import line_at

_CALLOUT = re.compile(r"\[!(\w+)\](?!\()[+-]?[ \t]*(?:(?![a-z])([^\n*_`\[<]*)(?:\n|\Z))?")
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) +([a-z-]+)(?: +"(.*)")? *')
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\](?![(\[])")
_HOLDS_MARKDOWN = re.compile(r"<aside>\s*|<\w+ [^<>]*\bmarkdown=[^<>]*>\s*")
_NAMED_BOX = re.compile(r"\{\.callout-(\w+)[^{}]*\}|(\w+)\[(.*)\]")


def dialects_plugin(parser: MarkdownIt) -> None:
    attrs_plugin(parser, spans=True, after=("image", "span_close"), allowed=("width", "height"))
    parser.block.ruler.before("html_block", "markdown_in_html", _wrapper_tag)
    parser.block.ruler.before("fence", "admonition", _admonition)
    parser.core.ruler.after("block", "callouts", _callouts)
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)


def _wrapper_tag(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Notion's and Kramdown's tags hold Markdown, with no blank line to say so."""
    if not _HOLDS_MARKDOWN.fullmatch(text := line_at(state, line)) or state.is_code_block(line + 1):
        return False
    token = state.push("html_block", "", 0)
    token.content, token.map, state.line = text, [line, line + 1], line + 1
    return True


def _admonition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! tip "Title"`. A sentence that opens with those marks is not one."""
    first, opening = len(state.tokens), _ADMONITION.fullmatch(line_at(state, line))
    if not (opening and admonition(state, line, end, silent)):
        return False
    box = state.tokens[first]
    if box.content:
        del state.tokens[first + 1 : first + 4]  # the title, as a paragraph
    box.type, box.info = "container_box_open", _note(opening[1], opening[2])
    return True


def _callouts(state: StateCore) -> None:
    """Each tool's way to label a box becomes `::: note Label`."""
    for index, token in enumerate(state.tokens):
        if token.type == "blockquote_open" and state.tokens[index + 1].type == "paragraph_open":
            text = state.tokens[index + 2]
            if callout := _CALLOUT.match(text.content):
                token.type, token.info = "container_box_open", _note(callout[1], callout[2])
                text.content = text.content[callout.end() :]
        elif token.type == "container_box_open" and (
            box := _NAMED_BOX.fullmatch(token.info.strip())
        ):
            title = re.search(r'title="([^"]*)"', token.info)
            token.info = _note(box[1] or box[2], title[1] if title else box[3])


def _note(kind: str, title: str | None) -> str:
    return f"note {kind.capitalize()}: {title}" if title else f"note {kind.capitalize()}"


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """Obsidian's `[[Page#Heading|words]]` and `![[image.png|width]]`."""
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or silent or found[2].upper() in state.env.get("references", ()):
        return False
    embeds, target, words = found[1], found[2].rstrip("\\"), found[3] or ""
    if embeds and IMAGE_FILE.fullmatch(target):
        width = re.fullmatch(r"(\d+)(x\d+)?", words)
        token = state.push("wiki", "img", 0)
        token.attrs = {"src": target, **({"width": width[1]} if width else {"alt": words})}
    else:
        token = state.push("wiki", "a", 0)
        # Brackets also mark dice and keywords, so one that leads nowhere stays as it is typed.
        token.attrs = {"href": target if "#" in target else f"{target}#", "typed": found[0]}
        token.content = words or target.strip("#").replace("#", ", ")
    state.pos = found.end()
    return True
