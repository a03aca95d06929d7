"""Docusaurus: the parts of MDX that a rulebook uses."""

import re
from textwrap import dedent

from markdown_it import MarkdownIt

from kitgen.sources.elements.element import HIDING_STYLE
from kitgen.sources.markdown.dialects.rules import (
    CLOSE,
    CONTENTS,
    box,
    line_rule,
    rewrite_rule,
)

IMPORT = r"^import (?:(?P<name>\w+|\{[^{}]{1,400}\}|\* as \w+) from )?"
IMPORT += r"""["'](?P<path>[^"'\n]+)["'];? *$"""


def plugin(parser: MarkdownIt) -> None:
    rewrite_rule(parser, IMPORT, "", "import ")
    rewrite_rule(parser, r"(?:\{/\* ?|\\\{)#(?P<name>[\w-]+)(?: ?\*/|\\)?\}", r"{#\g<name>}", "{")
    rewrite_rule(parser, r"\{/\*(?s:(?!\{/\*).)*?\*/\}", "")
    rewrite_rule(
        parser,
        r"""src=(?<=\bsrc=)\{(?:require|useBaseUrl)\(["'](?P<path>[^"'\n]+)["']\)(?:\.default)?\}""",
        r'src="\g<path>"',
    )
    rewrite_rule(
        parser,
        r" style=\{\{[^{}]{0,400}\}\}",
        lambda style: " hidden" if HIDING_STYLE.search(style[0]) else "",
    )
    rewrite_rule(
        parser,
        r"^[ \t]*+<(?P<tag>TabItem|Admonition)\b(?P<attributes>[^<>]*)>"
        r"(?P<body>(?s:(?!</?(?P=tag)\b).)*+)</(?P=tag)>",
        _box,
        "<TabItem",
        "<Admonition",
    )
    line_rule(parser, r"</?Tabs\b[^<>]*>", "")
    line_rule(parser, r"<TOCInline\b[^<>]*/>", CONTENTS)
    line_rule(parser, r"<Box (?P<kind>\w*)\|(?P<title>.*)>", lambda m: box(m["kind"], m["title"]))
    line_rule(parser, r"</Box>", CLOSE)


def _box(item: re.Match[str]) -> str:
    """MDX has no indented code, so what a tag holds may be indented or share its line."""
    given = dict(re.findall(r"""\b(\w+)=["']([^"'\n]*)""", item["attributes"]))
    title = given.get("label") or given.get("title") or given.get("value", "")
    first, newline, rest = item["body"].partition("\n")
    body = first.strip() + newline + dedent(rest)
    return f"<Box {given.get('type', '')}|{title}>\n{body.strip()}\n</Box>"
