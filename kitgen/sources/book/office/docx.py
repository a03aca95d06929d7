"""The text of a Word document, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element as Xml

from kitgen.sources.archive import Archive
from kitgen.sources.book.office.docx_styles import Styles, is_on, value
from kitgen.sources.book.office.markup import Content, Line, Type, parts_of, whole_number
from kitgen.sources.book.office.numbering import with_lists
from kitgen.sources.book.office.paragraphs import Paragraphs
from kitgen.sources.markdown.elements import Element

_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "tcPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "\u2011", "softHyphen": "\xad"}
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+(\\l\s+)?"([^"]*)"')
_SIDES, _EMUS_PER_POINT = ("cx", "cy"), 12_700


def read_docx(archive: Archive, paragraphs: Paragraphs) -> Content:
    main = next(part for kind, part in archive.related("").values() if kind == "officeDocument")
    parts = dict(archive.related(main).values())
    styles = Styles(archive, parts)
    body = parts_of(archive, main, ("p", "tbl", "altChunk"))
    reader = _Reader(archive, main, styles, paragraphs)
    content = reader.blocks(body)
    for kind in "footnote", "endnote":
        notes = _Reader(archive, parts.get(f"{kind}s", ""), styles, paragraphs)
        for note in parts_of(archive, parts.get(f"{kind}s"), (kind,)):
            if (name := f"{kind}-{note.get('id')}") in reader.cited:
                content.append(Element("footnote", 0, {"name": name}, notes.blocks(note)))
    return content


class _Reader:
    def __init__(self, archive: Archive, part: str, styles: Styles, paragraphs: Paragraphs) -> None:
        self._targets = {name: target for name, (_, target) in archive.related(part).items()}
        self._styles, self._paragraphs = styles, paragraphs
        self._fields: list[tuple[int, list[str]]] = []  # where each open one starts, and its code
        self.cited: set[str] = set()

    def blocks(self, elements: Iterable[Xml]) -> Content:
        return with_lists([block for each in elements for block in self._block(each)])

    def _block(self, xml: Xml) -> Content:
        if xml.tag == "tbl":
            return [self._table(xml)]
        if xml.tag == "altChunk":
            return [Element("left-out", self._paragraphs.count, {"title": "an embedded file"})]
        if xml.tag != "p":
            return [] if xml.tag in _NOT_SHOWN else [b for c in xml for b in self._block(c)]
        line, properties = self._paragraphs.new_line(), xml.find("pPr")
        style, self._fields = self._styles.paragraph(properties), []
        self._inlines(xml, style.type, line)
        return self._paragraphs.blocks(line, style, self._styles.item(properties))

    def _inlines(self, parent: Xml, kind: Type, line: Line) -> None:
        for xml in parent:
            tag, start = xml.tag, len(line.runs)
            if tag == "t":
                line.runs.append((kind, xml.text or ""))
            elif tag == "r":
                if not (own := self._styles.type(kind, xml.find("rPr"))).is_hidden:
                    self._inlines(xml, own, line)
            elif tag in _NOT_SHOWN or self._mark(xml, kind, line):
                continue
            elif tag in ("drawing", "pict", "object"):
                self._drawing(xml, line)
            else:
                self._inlines(xml, kind, line)
                if tag == "hyperlink":
                    anchor = f"#{xml.get('anchor')}" if xml.get("anchor") else ""
                    line.link(start, self._targets.get(xml.get("id", ""), "") + anchor)

    def _mark(self, xml: Xml, kind: Type, line: Line) -> bool:
        """Reads an element that holds no others, if it is one."""
        item: Element | str | None = _CHARACTERS.get(xml.tag)
        match xml.tag:
            case "br" if xml.get("type") == "page":
                item = line.element("page-break")
            case "br" | "cr":
                item = line.element("br")
            case "bookmarkStart":
                item = line.element("a", id=xml.get("name", ""))
            case "footnoteReference" | "endnoteReference":
                self.cited.add(name := f"{xml.tag.removesuffix('Reference')}-{xml.get('id')}")
                item = line.element("footnote-link", name=name)
            case "sym":
                item = line.element("left-out", title=f"a symbol of {xml.get('font')}")
            case "f" | "rad" | "nary" | "sSup":  # whose words follow, without their layout
                line.runs.append((kind, line.element("left-out", title="the layout of a formula")))
            case "fldChar" | "instrText":
                self._field(xml, line)
        if item is not None:
            line.runs.append((kind, item))
        return item is not None

    def _field(self, xml: Xml, line: Line) -> None:
        if xml.get("fldCharType") == "begin":
            self._fields.append((len(line.runs), []))
        elif self._fields and xml.tag == "instrText":
            self._fields[-1][1].append(xml.text or "")
        elif self._fields and xml.get("fldCharType") == "end":
            start, code = self._fields.pop()
            if link := _LINK_FIELD.match("".join(code)):
                line.link(start, f"#{link[2]}" if link[1] else link[2])

    def _drawing(self, xml: Xml, line: Line) -> None:
        about = next((e for tag in ("docPr", "shape") for e in xml.iter(tag)), xml)
        words = about.get("descr") or about.get("alt") or about.get("title")
        if any(is_on(each.get("val")) for each in about.iter("decorative")):
            words = ""
        extent = next(xml.iter("extent"), xml)
        width, height = (whole_number(extent.get(side), 0) / _EMUS_PER_POINT for side in _SIDES)
        boxes = list(xml.iter("txbxContent"))
        within = {inner for box in boxes for inner in box.iter() if inner is not box}
        images = [e for e in xml.iter() if e.tag in ("blip", "imagedata") and e not in within]
        for image in images:
            link = image.get("embed") or image.get("link") or image.get("id", "")
            line.image(self._targets.get(link, ""), words, (width, height))
        for box in (box for box in boxes if box not in within):
            line.after.append(line.element("blockquote", self.blocks(box)))
        if not (images or boxes or words == "" or any(r.get("hr") for r in xml.iter("rect"))):
            line.after.append(line.element("left-out", title=words or "a shape or a chart"))

    def _table(self, xml: Xml) -> Element:
        number, rows = self._paragraphs.count, list[Element]()
        above: dict[int, Element] = {}
        look = next(xml.iter("tblLook"), xml)
        for row in _within(xml, "tr"):
            if row.find("trPr/del") is not None:
                continue
            is_header = is_on(value(row, "trPr/tblHeader"))
            is_header |= not rows and is_on(look.get("firstRow"))
            rows.append(Element("tr", self._paragraphs.count))
            column = 0
            for cell in _within(row, "tc"):
                span = whole_number(value(cell, "tcPr/gridSpan"), 1)
                if value(cell, "tcPr/vMerge") not in (None, "restart") and column in above:
                    given = above[column].attributes
                    above[column].attributes = {**given, "rowspan": str(int(given["rowspan"]) + 1)}
                else:
                    given, tag = {"colspan": str(span), "rowspan": "1"}, "th" if is_header else "td"
                    above[column] = Element(tag, rows[-1].line, given, self.blocks(cell))
                    rows[-1].children.append(above[column])
                column += span
        return Element("table", number, {}, [Element("tbody", number, {}, [*rows])])


def _within(parent: Xml, tag: str) -> list[Xml]:
    """A content control may stand round a row or a cell."""
    return [e for c in parent for e in ([c] if c.tag == tag else c.findall(f"sdtContent/{tag}"))]
