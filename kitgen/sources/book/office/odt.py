"""The text of an OpenDocument file, without its comments and deletions."""

from collections.abc import Iterable
from dataclasses import replace
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.book.office.markup import Content, Line, Type, parts_of, whole_number
from kitgen.sources.book.office.numbering import Count, with_lists
from kitgen.sources.book.office.odt_styles import OUTLINE, Styles, length
from kitgen.sources.book.office.paragraphs import Paragraphs, Style
from kitgen.sources.files import past_limit
from kitgen.sources.markdown.elements import Element

MAX_REPEATS = 10_000  # rows and cells that a document's tables ask to have repeated
_NOT_SHOWN = frozenset({"annotation", "tracked-changes", "note-citation", "number"})
_SHAPES = frozenset({"frame", "custom-shape", "rect", "ellipse", "g", "polygon", "path"})
_BLOCKS = "p", "h", "list", "table", "table-of-content", "tracked-changes", *_SHAPES


def read_odt(archive: Archive, paragraphs: Paragraphs) -> Content:
    return _Reader(archive, paragraphs).blocks(parts_of(archive, "content.xml", _BLOCKS))


class _Reader:
    def __init__(self, archive: Archive, paragraphs: Paragraphs) -> None:
        self._archive, self._styles, self._paragraphs = archive, Styles(archive), paragraphs
        self._counts: dict[str | None, Count] = {}  # by a list's id, and by its style
        self._repeats = self._notes = 0

    def blocks(self, elements: Iterable[Xml]) -> Content:
        return with_lists([block for each in elements for block in self._block(each)])

    def _block(self, xml: Xml, item: tuple[int, str] | None = None) -> Content:
        match xml.tag:
            case "p" | "h":
                return self._paragraph(xml, item)
            case "list":
                style = xml.get("style-name")
                goes_on = style if xml.get("continue-numbering") == "true" else None
                count = self._counts.get(xml.get("continue-list") or goes_on or "") or Count()
                self._counts[style] = self._counts[xml.get("id")] = count
                return self._list(xml, style, count, 0)
            case "table":
                rows = Element("tbody", self._paragraphs.count)
                rows.children += self._rows(xml, "td")
                return [Element("table", rows.line, {}, [rows])]
            case "table-of-content":
                return [Element("contents", self._paragraphs.count)]
            case tag if tag in _SHAPES:
                self._shape(xml, line := self._paragraphs.new_line())
                return self._paragraphs.blocks(line, Style(), None)
        return [] if xml.tag in _NOT_SHOWN else [b for child in xml for b in self._block(child)]

    def _paragraph(self, xml: Xml, item: tuple[int, str] | None) -> Content:
        line, style = self._paragraphs.new_line(), self._styles.paragraph(xml.get("style-name"))
        if xml.tag == "h":
            style = replace(style, heading_level=whole_number(xml.get("outline-level"), 1))
            if not item and xml.get("is-list-header") != "true":
                count, depth = self._counts.setdefault(OUTLINE, Count()), style.heading_level - 1
                item = depth, count.next_marker(depth, self._styles.lists.get(OUTLINE, {}))
        self._inlines(xml, style.type, line)
        return self._paragraphs.blocks(line, style, item)

    def _list(self, xml: Xml, style: str | None, count: Count, depth: int) -> Content:
        content: Content = []
        for item in xml:
            if item.get("start-value"):
                count.numbers[depth] = whole_number(item.get("start-value"), 1) - 1
            for index, child in enumerate(item):
                last = content[-1] if content else None
                if child.tag == "list":
                    content += self._list(child, child.get("style-name", style), count, depth + 1)
                elif child.tag in ("p", "h") and item.tag == "list-item" and _opens(item, index):
                    marker = count.next_marker(depth, self._styles.lists.get(style, {}))
                    content += self._block(child, (depth, marker))
                elif isinstance(last, Element) and last.tag == "li":
                    last.children += self._block(child)
                else:
                    content += self._block(child)
        return content

    def _inlines(self, parent: Xml, kind: Type, line: Line) -> None:
        if kind.is_hidden:
            return
        if parent.text:
            line.runs.append((kind, parent.text))
        for xml in parent:
            self._inline(xml, kind, line)
            if xml.tail:
                line.runs.append((kind, xml.tail))

    def _inline(self, xml: Xml, kind: Type, line: Line) -> None:
        start = len(line.runs)
        match xml.tag:
            case "s" | "tab":
                line.runs.append((kind, " "))
            case "line-break":
                line.runs.append((kind, line.element("br")))
            case "bookmark" | "bookmark-start" | "reference-mark" | "reference-mark-start":
                line.runs.append((kind, line.element("a", id=xml.get("name", ""))))
            case "note":
                self._notes += 1
                name = str(self._notes)
                line.runs.append((kind, line.element("footnote-link", name=name)))
                line.runs.append((kind, line.element("footnote", self.blocks(xml), name=name)))
            case tag if tag in _SHAPES:
                self._shape(xml, line)
            case tag if tag not in _NOT_SHOWN:
                self._inlines(xml, self._styles.type(kind, xml.get("style-name", "")), line)
        if xml.tag == "a" and xml.get("href"):
            line.link(start, xml.attrib["href"].removesuffix("|outline"))
        elif xml.tag in ("bookmark-ref", "reference-ref"):
            line.link(start, f"#{xml.get('ref-name')}")

    def _shape(self, xml: Xml, line: Line) -> None:
        words = xml.findtext("desc") or xml.findtext("title") or None
        if (image := xml.find("image")) is not None:
            size = length(xml.get("width")), length(xml.get("height"))
            line.image(image.get("href", ""), words, size)
        elif held := self.blocks(xml):
            is_figure = next(xml.iter("image"), None) is not None  # with its caption
            line.after.append(line.element("div" if is_figure else "blockquote", held))
        else:
            line.after.append(line.element("left-out", title=words or "a shape or a chart"))

    def _rows(self, parent: Xml, tag: str) -> Content:
        rows: Content = []
        for xml in parent:
            if xml.tag != "table-row":
                rows += self._rows(xml, "th" if xml.tag == "table-header-rows" else tag)
                continue
            row = Element("tr", self._paragraphs.count)
            for cell in xml.findall("table-cell"):
                spans = {
                    "colspan": cell.get("number-columns-spanned", "1"),
                    "rowspan": cell.get("number-rows-spanned", "1"),
                }
                made = Element(tag, row.line, spans, self.blocks(cell))
                row.children += [made] * self._times(cell, "number-columns-repeated", made)
            rows += [row] * self._times(xml, "number-rows-repeated", row)
        return rows

    def _times(self, xml: Xml, key: str, repeated: Element) -> int:
        if xml.get(key, "1") == "1":
            return 1
        times = whole_number(xml.get(key), MAX_REPEATS + 2)
        self._repeats += (times - 1) * (sum(1 for _ in repeated.walk()) + len(repeated.text) // 100)
        if self._repeats > MAX_REPEATS:
            raise past_limit(MAX_REPEATS, "repeated cells", self._archive.source)
        return times


def _opens(item: Xml, index: int) -> bool:
    return index == 0 or (index == 1 and item[0].tag in ("soft-page-break", "number"))
