"""Headings, and the table of contents that links to them."""

from collections.abc import Iterable

from kitgen.document.page_marks import marks_apart
from kitgen.document.tree import Heading, Section
from kitgen.writers.html import markup
from kitgen.writers.html.context import Context, OutlineItem
from kitgen.writers.html.inlines import own_language, write_inlines
from kitgen.writers.html.markup import element, escape, in_language, spoken_text

_RANKS = {1: "title", 2: "chapter", 3: "topic"}


def write_heading(heading: Heading, context: Context, section: Section | None = None) -> str:
    """Its level follows its depth in the file, and its look follows its depth in the part."""
    marks, words = marks_apart(heading.inlines)
    if marks:
        above = element("p", write_inlines(marks, context), class_="page-turn")
        return above + write_heading(Heading(words), context, section)
    name = context.anchors.claim(section.anchor if section else "")
    tag, inlines = own_language(heading.inlines)
    content, title = write_inlines(inlines, context), spoken_text(inlines)
    if not title:
        return element("div", content, id=name)
    depth = max(context.depth, 1)
    context.anchors.outline.append(OutlineItem(depth, title, name, section))
    rank = "name" if context.panel else _RANKS.get(depth, "minor")
    if rank == "chapter" and (ornament := context.shared.pictures.ornament()):
        content = element("span", ornament, class_="ornament") + content
    level = context.levels_above + depth
    opening = markup.OPENING if len(context.anchors.outline) == 1 and not context.panel else ""
    return markup.heading(level, content, id=name, class_=rank, **in_language(tag)) + opening


def link_list(links: Iterable[tuple[str, str]]) -> str:
    """A list of contents, from each entry's title and id."""
    items = "".join(
        element("li", element("a", escape(title), href=f"#{name}")) + "\n" for title, name in links
    )
    return element("ul", items, class_="contents") if items else ""
