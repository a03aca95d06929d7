"""`{original page 9}` marks where a page of the source began. Links find it as `#page-9`."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll

from kitgen.document.words.names import slug
from kitgen.sources.markdown.dialects.rules import span_rule

_MARK = r"\{original\s+page\s+((?:\\.|[^\\{}#\s])(?:\\.|[^\\{}#\n]){0,40})(?:#([^\s{}]+))?\}"


def page_marks_plugin(parser: MarkdownIt) -> None:
    span_rule(parser, _MARK, _mark)


def _mark(found: re.Match[str]) -> tuple[str, str, str]:
    name = unescapeAll(found[1].strip())
    anchor = found[2] or slug(f"page-{name}")
    return f'<span data-tag=page-mark id="{escape(anchor)}" name="{escape(name)}"></span>', "", ""
