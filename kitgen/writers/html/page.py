"""A document as one web page."""

from functools import cache

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Part
from kitgen.problems import Report
from kitgen.writers.html.article import WrittenPart, write_part
from kitgen.writers.html.context import Memo, Shared
from kitgen.writers.html.headings import link_list
from kitgen.writers.html.kit_links import KitLinks
from kitgen.writers.html.markup import element, escape, heading, xml_safe
from kitgen.writers.html.templates import web_page


def write(document: Document, medium: Medium, report: Report, memo: Memo | None = None) -> bytes:
    """A lone part is the page. Several stand under the document's title and a list of them."""
    shared = Shared(medium, report, kit_links=KitLinks(document.beside), memo=memo)
    bundles = document.bundles
    if len(bundles) == 1 and len(bundles[0].parts) == 1 and not bundles[0].title:
        written = write_part(bundles[0].parts[0], shared, is_alone=True)
        main, contents = written.copy(origin=bundles[0].origin), ""
    else:
        main, contents = _collated(document, shared)
    return web_page(shared, document.title, document.language, main, contents)


def _collated(document: Document, shared: Shared) -> tuple[str, str]:
    """Every part, and the list that leads to them or to their bundles."""

    @cache
    def written(part: Part, levels_above: int) -> WrittenPart:
        return write_part(part, shared, levels_above)

    pieces: list[str] = []
    links: list[tuple[str, str]] = []
    for number, bundle in enumerate(document.bundles, 1):
        title = xml_safe(bundle.title).strip()
        parts = {f"b{number}p{n}.": part for n, part in enumerate(bundle.parts, 1)}
        copies = "\n".join(
            written(p, 2 if title else 1).copy(key, bundle.origin) for key, p in parts.items()
        )
        own = [(p.title or shared.medium.labels.page, f"{key}part.top") for key, p in parts.items()]
        if title:
            name = f"bundle.{number}"
            opening = heading(2, escape(title), id=name) + (link_list(own) if own[1:] else "")
            copies = element("section", element("div", opening, class_="bundle") + copies)
            own = [(title, name)]
        pieces.append(copies)
        links += own
    if not links:
        return heading(1, escape(document.title), class_="title"), ""
    return "\n".join(pieces), link_list(links)
