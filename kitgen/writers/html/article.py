"""One part as markup, written once and then copied wherever the part recurs."""

import json

from msgspec import Struct
from msgspec.structs import asdict, replace

from kitgen.document.tree import Heading, Origin, Part, Section, Sheets, chapters
from kitgen.document.words.names import slug
from kitgen.writers.html.blocks import write_blocks
from kitgen.writers.html.context import Context, OutlineItem, PartIds, Shared
from kitgen.writers.html.headings import link_list, write_heading
from kitgen.writers.html.markup import CHAPTERS, COPY, OPENING, ORIGIN, element, escape, spoken_text
from kitgen.writers.html.panels import write_panel, write_panels
from kitgen.writers.html.search import search_form
from kitgen.writers.html.templates import render_template

_MIN_JUMPS, _MIN_LONG_PAGE = 3, 4000  # headings, and characters of markup
_TRUE_TO_SIZE = 'class="board', 'class="spaces', 'class="track'


class WrittenPart(Struct, frozen=True):
    markup: str
    outline: tuple[OutlineItem, ...]
    pages: tuple[tuple[str, str], ...]  # the original's, and their ids

    def copy(self, prefix: str = "", origin: Origin | None = None) -> str:
        """The markup, with ids and links that are this copy's own."""
        whose = escape(json.dumps(asdict(origin))) if origin else ""
        return self.markup.replace(COPY, prefix).replace(ORIGIN, whose)


def write_part(
    part: Part, shared: Shared, levels_above: int = 0, *, is_alone: bool = False
) -> WrittenPart:
    context = Context(shared, PartIds(), write_blocks, levels_above)
    content = _body(part, context)
    # Only now is it known which links lead nowhere. They are rare enough to start again for.
    if missing := context.anchors.sought - context.anchors.claimed:
        context = replace(context, anchors=PartIds(frozenset(missing)))
        content = _body(part, context)
    kind = "sheets" if any(isinstance(node, Sheets) for node in part.body) else "text"
    opening = "" if shared.is_epub else _opening(part, content, context)
    if is_alone and part.kind == "book":
        opening = search_form(part, context.anchors.outline, shared.medium.labels) + opening
    content = content.replace(OPENING, opening) if OPENING in content else opening + content
    origin = ORIGIN if context.anchors.fields else None
    markup = element(
        "article", f"\n{content}", id=f"{COPY}part.top", class_=kind, data_origin=origin
    )
    return WrittenPart(markup, tuple(context.anchors.outline), tuple(context.anchors.pages))


def _opening(part: Part, content: str, context: Context) -> str:
    """What a web page adds under the title: a jump list, and the means to keep what is typed."""
    labels, outline = context.shared.medium.labels, context.anchors.outline
    opening = ""
    if part.kind == "sheets" or any(mark in content for mark in _TRUE_TO_SIZE):
        advice = context.shared.kit_links.how_to_print(labels)
        opening += element("p", advice, class_="note on-paper") + "\n"
    has_one_title = sum(item.depth == 1 for item in outline) == 1
    jumps = [(item.title, item.id) for item in outline if item.depth == 1 + has_one_title]
    is_long = len(jumps) >= _MIN_JUMPS and len(content) >= _MIN_LONG_PAGE
    if is_long and 'class="contents"' not in content:
        summary = element("summary", escape(labels.contents))
        opening += element("details", summary + link_list(jumps), class_="jumps") + "\n"
    if context.anchors.pages:
        name = escape(labels.original_pages)
        links = element("summary", name) + link_list(context.anchors.pages)
        folded = element("details", links, class_="jumps page-list")
        opening += element("nav", folded, role="doc-pagelist", aria_label=name) + "\n"
    if context.anchors.fields:
        opening += render_template(
            "saving/bar.html", labels=labels, piece=slug(part.name), title=part.title
        )
    return opening


def _body(part: Part, context: Context) -> str:
    runs = [node for node in part.body if isinstance(node, Sheets)]
    blocks = tuple(node for node in part.body if not isinstance(node, Sheets))
    imprint = element("p", escape(part.imprint), class_="imprint") + "\n" if part.imprint else ""
    if any(isinstance(block, Section) and spoken_text(block.heading.inlines) for block in blocks):
        content = write_blocks(blocks, context) + imprint
    else:
        title = Heading((part.title,))
        context = context.under(title)
        content = write_heading(title, context) + imprint + write_blocks(blocks, context)
        content += "".join(_sheets(sheets, context) for sheets in runs)
    if CHAPTERS not in content:
        return content
    listed = set(map(id, chapters(blocks)))
    links = link_list((h.title, h.id) for h in context.anchors.outline if id(h.section) in listed)
    if links and not context.levels_above:  # among many parts, a landmark for each is only noise
        name = escape(context.shared.medium.labels.contents)
        content = content.replace(CHAPTERS, element("nav", links, aria_label=name), 1)
    return content.replace(CHAPTERS, links)


def _sheets(sheets: Sheets, context: Context) -> str:
    if sheets.printing:
        return write_panels(sheets.panels, context) + "\n"
    return "".join(f"{write_panel(panel, context)}\n" for panel in sheets.panels)
