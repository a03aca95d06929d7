"""One part as markup, written once and then copied wherever the part recurs."""

from dataclasses import dataclass, replace

from kitgen.document.tree import Heading, Part, Section, Sheets
from kitgen.writers.html.blocks import write_blocks
from kitgen.writers.html.context import Anchors, Edition, Entry, Place
from kitgen.writers.html.headings import chapter_links, write_heading
from kitgen.writers.html.inlines import words_of
from kitgen.writers.html.markup import CHAPTERS, COPY, element, escape
from kitgen.writers.html.panels import write_panel, write_panels


@dataclass(frozen=True)
class WrittenPart:
    markup: str
    outline: tuple[Entry, ...]

    def copy(self, prefix: str = "") -> str:
        """The markup, with ids and links that are this copy's own."""
        return self.markup.replace(COPY, prefix)


def write_part(part: Part, edition: Edition, levels_above: int = 0) -> WrittenPart:
    place = Place(edition, Anchors(), write_blocks, levels_above)
    content = _body(part, place)
    # Only now is it known which links lead nowhere. They are rare enough to start again for.
    if missing := place.anchors.sought - place.anchors.claimed:
        place = replace(place, anchors=Anchors(frozenset(missing)))
        content = _body(part, place)
    kind = "sheets" if any(isinstance(node, Sheets) for node in part.body) else "text"
    markup = element("article", f"\n{content}", id=f"{COPY}part.top", class_=kind)
    return WrittenPart(markup, tuple(place.anchors.outline))


def _body(part: Part, place: Place) -> str:
    runs = [node for node in part.body if isinstance(node, Sheets)]
    blocks = tuple(node for node in part.body if not isinstance(node, Sheets))
    imprint = element("p", escape(part.imprint), class_="imprint") + "\n" if part.imprint else ""
    if any(isinstance(block, Section) and words_of(block.heading.inlines) for block in blocks):
        content = write_blocks(blocks, place) + imprint
    else:
        title = Heading((part.title,))
        place = replace(place, depth=int(bool(words_of(title.inlines))))
        content = write_heading(title, place) + imprint + write_blocks(blocks, place)
        content += "".join(_sheets(sheets, place) for sheets in runs)
    if CHAPTERS not in content:
        return content
    links = chapter_links(blocks, place.anchors.outline)
    if links and not place.levels_above:  # among many parts, a landmark for each is only noise
        name = escape(place.edition.medium.labels.contents)
        content = content.replace(CHAPTERS, element("nav", links, aria_label=name), 1)
    return content.replace(CHAPTERS, links)


def _sheets(sheets: Sheets, place: Place) -> str:
    if sheets.printing:
        return write_panels(sheets.panels, place) + "\n"
    return "".join(f"{write_panel(panel, place)}\n" for panel in sheets.panels)
