"""Markdown to document nodes.

Markdown and the raw HTML within it first become one tree of elements, since either may open
inside the other. That tree is then read as nodes, and whatever PDF/UA forbids is repaired.
"""

from kitgen.sources.markdown.anchors import slug
from kitgen.sources.markdown.reader import Embedded, Markdown, parse_markdown

__all__ = ["Embedded", "Markdown", "parse_markdown", "slug"]
