"""Markdown to document nodes.

Markdown and the raw HTML within it first become one tree of elements, since either may open
inside the other. That tree is then read as nodes, and whatever PDF/UA forbids is repaired.
"""

from kitgen.sources.markdown.anchors import slug
from kitgen.sources.markdown.reader import Markdown, parse_markdown

__all__ = ["Markdown", "parse_markdown", "slug"]
