"""A saved web page as a chapter: its main content, without the site around it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urljoin

from selectolax.lexbor import LexborHTMLParser

from kitgen.problems import Source
from kitgen.sources.book.chapter import Chapter, size_icons
from kitgen.sources.book.includes import Includes
from kitgen.sources.book.titles import trusted_title
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import HEADINGS, PRIVATE, VERBATIM, Element, names
from kitgen.sources.elements.outline import single_spaced
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.files import Written, read_text
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.markdown.html_tree import with_lines
from kitgen.sources.markdown.oversize import is_too_deep, line_of_oversize_table
from kitgen.sources.markdown.syntax import finished_elements

_OPENING = re.compile(rb"(?is)(?:\xef\xbb\xbf|\s|<\?xml.*?>|<!--.*?-->)*+<(?:!doctype html|html)\b")
_NOT_TEXT = names("base datalist link meta noscript script select style textarea title")
_EMBEDDED = names("audio canvas embed iframe object video")
# A page may make up tags, and these mean something else to the reader of elements.
_RESERVED = names("container contents diagram footnote footnote-link left-out too-deep too-large")
_SITE_ROLES = names("banner contentinfo")
_NAVIGATION = re.compile(
    r"(?i)(?<![a-z])(nav(bar|box|igation|header|footer)?|menu|sidebar|breadcrumbs?|toc|skip"
    r"|pagination|headerlink|editsection)(?![a-z])"
)
_CONTENT = re.compile(r"(?i)(main|page|post|entry|article)?[-_]?(content|main)")
_MAX_STYLE_SHEETS = 50
_AROUND = repairs.to_review(
    "the site's own text around the page's main content was left out",
    "To print it, move it into the page's <main>.",
)


def is_web_page(path: Path, data: bytes) -> bool:
    """A site generator's page opens with front matter, and has its includes and conditions."""
    if path.suffix.lower() in (".html", ".htm", ".xhtml"):
        return not data.removeprefix(b"\xef\xbb\xbf").startswith((b"---", b"+++"))
    return path.suffix.lower() != ".md" and bool(_OPENING.match(data[:4096]))


def read_web_page(text: Written, path: Path, images: ImageFolder, includes: Includes) -> Chapter:
    sources = [text.source.below(n) for n in range(text.count("\n") + 1)]
    if (oversize := line_of_oversize_table(text)) is not None:
        return Chapter(
            Parsed(Element("body", 0, {}, [Element("too-large", oversize)]), sources), {}
        )
    if is_too_deep(text):
        return Chapter(Parsed(Element("body", 0, {}, [Element("too-deep", 0)]), sources), {})
    document = LexborHTMLParser(str(text))
    html = with_lines(re.sub("(?i)data-tag", "data-own-tag", text), 0)
    styles = "".join(_linked_styles(document, path, includes, text.source))
    page = finished_elements(styles + html, len(sources) - 1)
    _tidy(page)
    root = _main_content(page)
    if left := _words_around(page, root):
        includes.report.add(_AROUND.at(Source(text.source.file), f'"{left[:60]}"'))
    _link_to_site(root, _attribute(document, "base, link[rel=canonical]", "href"), path.parent)
    size_icons(root)
    title = document.css_first("head > title")
    return Chapter(
        Parsed(root, sources, images=images),
        {},
        is_blank=not (root.text.strip() or root.find("img", PRIVATE)),
        marked_language=_attribute(document, "html", "lang"),
        stated_title=trusted_title(title.text().partition(" | ")[0] if title else ""),
    )


def _attribute(document: LexborHTMLParser, selector: str, name: str) -> str:
    node = document.css_first(selector)
    return (node.attributes.get(name) or "").strip() if node else ""


def _linked_styles(
    document: LexborHTMLParser, path: Path, includes: Includes, source: Source
) -> Iterator[str]:
    """Those saved with the page, since they may hide some of it."""
    for link in document.css("link[rel=stylesheet]")[:_MAX_STYLE_SHEETS]:
        name = unquote(re.sub(r"[?#].*", "", link.attributes.get("href") or ""))
        is_always = (link.attributes.get("media") or "all") in ("all", "screen", "print")
        if is_always and (found := includes.project.find(name, path.parent)):
            yield f"<style>{read_text(found, includes.report, source).replace('<', ' ')}</style>"


def _tidy(parent: Element, *, is_verbatim: bool = False) -> None:
    """Drops navigation, controls and what a browser does not show as text."""
    children, parent.children = parent.children, []
    for child in children:
        if isinstance(child, str):
            parent.children.append(child if is_verbatim else single_spaced(child))
        elif not (child.tag in _NOT_TEXT or _is_navigation(child, parent)):
            _adapt(child)
            _tidy(child, is_verbatim=is_verbatim or child.tag in VERBATIM)
            parent.children.append(child)


def _is_navigation(element: Element, parent: Element) -> bool:
    if element.tag == "nav" or element.get("role") in ("navigation", "search"):
        return True
    if element.tag == "button":  # but for one that folds a section, and holds its name
        return parent.tag not in HEADINGS and "aria-expanded" not in element.attributes
    if element.tag == "a" and parent.tag in HEADINGS and element.get("href").startswith("#"):
        return element.text.strip() in ("", "#", "¶", "§", "🔗") and not element.get("id")
    if not _NAVIGATION.search(f"{element.get('id')} {element.get('class')}"):
        return False
    # A rulebook has sidebars too, and a whole page may be of the class "has-sidebar".
    is_links = len(_unlinked(element).strip()) * 2 < _size(element) or element.get("id") == "toc"
    return is_links and element.tag not in HEADINGS and not element.find("main", "h1")


def _adapt(element: Element) -> None:
    if element.tag in _RESERVED:
        element.tag = "div"
    elif element.tag == "dialog" and "open" not in element.attributes:
        element.tag, element.children = PRIVATE, []
    elif element.tag in _EMBEDDED:
        element.attributes = {"title": f"<{element.tag}>"}
        element.tag, element.children = "left-out", []
    elif element.tag == "svg":
        words = [element.get("aria-label"), *(e.text for e in element.find("title", "text"))]
        labels = "; ".join(filter(None, map(str.strip, words)))
        is_decoration = element.get("aria-hidden") == "true"
        element.attributes = {"title": "a drawing"}
        element.tag = "span" if is_decoration else "diagram" if labels else "left-out"
        element.children = [labels] if element.tag == "diagram" else []
    elif element.tag == "img" and not element.get("src"):
        element.attributes["src"] = element.get("data-src")  # one that loads as it comes into view
    elif element.tag == "table" and _is_for_layout(element):
        groups = element.within("thead", "tbody", "tfoot")
        rows = [row for group in groups for row in group.within("tr")]
        for part in element, *groups, *rows, *(cell for row in rows for cell in row.within()):
            part.tag = "div" if part.tag != PRIVATE else PRIVATE


def _is_for_layout(table: Element) -> bool:
    rows = (row for group in table.within() for row in group.within("tr"))
    has_header = any(row.within("th") for row in rows)
    holds_page = len(table.find("h1", "h2", "table")) > 1 and not has_header
    return holds_page or table.get("role") in ("presentation", "none")


def _main_content(page: Element) -> Element:
    """What the page marks as such, or else what holds most of its words."""
    found = [each for each in page.walk() if "main" in (each.tag, each.get("role"))][:1]
    if not found:
        named = (each for each in page.walk() if _is_named_content(each))
        most = [each for each in named if _size(each) * 2 > _size(page)][:1]
        # Several articles are the sections of one text.
        found = [each for each in most if each.tag != "article" or len(page.find("article")) == 1]
    root = Element("body", 0, {}, found[0].children if found else list(_without_site(page)))
    titles = page.find("h1")
    if len(titles) == 1 and not root.find("h1"):
        root.children = [titles[0], *root.children]
    return root


def _is_named_content(element: Element) -> bool:
    given = element.get("id"), *element.get("class").split()
    return element.tag == "article" or any(map(_CONTENT.fullmatch, given))


def _without_site(parent: Element) -> Iterator[Element | str]:
    """Without the page's footer, nor its header unless that holds a heading."""
    for child in parent.children:
        if isinstance(child, str):
            yield child
        elif child.tag in ("header", "footer") or child.get("role") in _SITE_ROLES:
            if child.tag != "footer" and child.find(*HEADINGS):
                yield child
        elif child.tag == "div":
            yield Element("div", child.line, child.attributes, list(_without_site(child)))
        else:
            yield child


def _words_around(page: Element, root: Element) -> str:
    """What is left out, other than links."""
    if _size(page) == _size(root):
        return ""
    kept = {id(child) for element in root.walk() for child in element.children}

    def left(parent: Element) -> Iterator[str]:
        for child in parent.children:
            if id(child) not in kept:
                if isinstance(child, str):
                    yield child
                elif "href" not in child.attributes:
                    yield from left(child)

    words = " ".join(" ".join(left(page)).split())
    return words if any(map(str.isalnum, words)) else ""


def _link_to_site(root: Element, address: str, folder: Path) -> None:
    """A link to a page that was not saved leads to the site."""
    if not re.match("https?://", address):
        return
    for link in root.find("a"):
        target = link.get("href")
        with suppress(ValueError, OSError):
            if (name := target.partition("#")[0]) and not (folder / unquote(name)).is_file():
                link.attributes["href"] = urljoin(address, target)


def _size(element: Element) -> int:
    return len("".join(element.text.split()))


def _unlinked(element: Element) -> str:
    if "href" in element.attributes:
        return ""
    return "".join(c.strip() if isinstance(c, str) else _unlinked(c) for c in element.children)
