"""Headings, and the table of contents that links to them."""

from collections.abc import Iterable

from kitgen.document.tree import DECORATION, Blocks, Drawing, Heading, Section, chapters
from kitgen.writers.html import markup
from kitgen.writers.html.context import Entry, Place
from kitgen.writers.html.inlines import words_of, write_inlines
from kitgen.writers.html.markup import element, escape

_RANKS = {1: "title", 2: "chapter", 3: "topic"}
_ORNAMENT_EMS = 0.92


def write_heading(heading: Heading, place: Place, section: Section | None = None) -> str:
    """Its level follows its place in the file, and its look follows its place in the part."""
    name = place.anchors.claim(section.anchor if section else "")
    content, title = write_inlines(heading.inlines, place), words_of(heading.inlines)
    if not title:
        return element("div", content, id=name)
    depth = max(place.depth, 1)
    place.anchors.outline.append(Entry(depth, title, name, section))
    rank = "name" if place.in_panel else _RANKS.get(depth, "minor")
    if rank == "chapter" and (ornament := place.edition.medium.theme.ornament):
        drawn = place.edition.pictures.show(Drawing(ornament, DECORATION, _ORNAMENT_EMS))
        content = element("span", drawn, class_="ornament") + content
    return markup.heading(place.levels_above + depth, content, id=name, class_=rank)


def chapter_links(blocks: Blocks, outline: Iterable[Entry]) -> str:
    listed = set(map(id, chapters(blocks)))
    return link_list((entry.title, entry.id) for entry in outline if id(entry.section) in listed)


def link_list(links: Iterable[tuple[str, str]]) -> str:
    """A list of contents, from each entry's title and id."""
    items = "".join(
        element("li", element("a", escape(title), href=f"#{name}")) + "\n" for title, name in links
    )
    return element("ul", items, class_="contents") if items else ""
