"""Obsidian: wiki links, highlights and the names of blocks."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from kitgen.sources.elements.placeholders import restored
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.markdown.dialects.rules import rewrite_rule, span_rule

_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\](?![(\[])")
_SIZED = re.compile(r"(?:(.*?)\\?\||^) *(\d+)(?:x\d+)?")


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    highlight = r"(?<!=)==(?![\s=])((?:[^=]|=(?!=)){1,2000}+)(?<!\s)==(?!=)"
    span_rule(parser, highlight, lambda found: ("<mark>", found[1], "</mark>"))
    rewrite_rule(
        parser,
        r"(?:^| )\^(?P<name>[A-Za-z\d][A-Za-z\d-]{2,})[ \t]*$",
        r'<a id="^\g<name>"></a>',
        "^",
    )
    rewrite_rule(
        parser,
        r"!\[(?P<alt>[^\[\]|\n]*)\| ?(?P<width>\d+)(?:x\d+)?\](?P<address>\([^()\n]*\))",
        r"![\g<alt>]\g<address>{width=\g<width>}",
    )


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """`[[Page#Heading|words]]` and `![[image.png|words|width]]`."""
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or silent or found[2].upper() in state.env.get("references", ()):
        return False
    embeds, target, words = found[1], found[2].rstrip("\\"), found[3] or ""
    if embeds and IMAGE_FILE.fullmatch(restored(target)):
        size = _SIZED.fullmatch(words)
        token = state.push("wiki", "img", 0)
        token.attrs = {"src": target, "alt": words, "wiki": ""}
        if size:
            token.attrs |= {"alt": size[1] or "", "width": size[2]}
    else:
        token = state.push("wiki", "a", 0)
        # Brackets also mark dice and keywords, so one that leads nowhere stays as it is typed.
        token.attrs = {"href": target if "#" in target else f"{target}#", "typed": found[0]}
        token.content = words or re.sub(r"(?<=.)#\^.*", "", target).strip("#").replace("#", ", ")
    state.pos = found.end()
    return True
