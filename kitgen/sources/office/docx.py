"""The text of a Word document, as it reads with every tracked change accepted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element as Xml

from kitgen.problems import Private
from kitgen.sources.archive import Archive
from kitgen.sources.elements.element import Element
from kitgen.sources.elements.hidden import citations
from kitgen.sources.office.docx_drawings import Drawings, chosen
from kitgen.sources.office.docx_fields import Fields, add_symbol
from kitgen.sources.office.docx_numbering import Numbering
from kitgen.sources.office.docx_styles import Styles, is_on, value
from kitgen.sources.office.docx_tables import read_table
from kitgen.sources.office.markup import Content, Line, Type, parts_of
from kitgen.sources.office.numbering import with_lists
from kitgen.sources.office.omml import read_omml
from kitgen.sources.office.paragraphs import Paragraphs
from kitgen.sources.office.pictures import Pictures

_DELETIONS = "del", "moveFrom"
_BLOCKS = "p", "tbl", "altChunk", "bookmarkStart", "AlternateContent", *_DELETIONS
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "\u2011", "softHyphen": "\xad"}


@dataclass(frozen=True)
class _Paragraph:
    """Those that a deletion joins take the properties of the first that still has words."""

    line: Line
    properties: Xml | None
    omitted_before: int


def read_docx(archive: Archive, paragraphs: Paragraphs, pictures: Pictures) -> Content:
    main = next(part for kind, part in archive.related("").values() if kind == "officeDocument")
    parts = dict(archive.related(main).values())
    reader = _Reader(archive, parts, paragraphs, pictures)
    content = reader.blocks(reader.open(main, _BLOCKS))
    cited = citations(Element("", 0, {}, content))
    for kind in "footnote", "endnote":
        for note in reader.open(parts.get(f"{kind}s", ""), (kind,)):
            if (name := f"{kind}-{note.get('id')}") in cited:
                content.append(Element("footnote", 0, {"name": name}, reader.blocks(note)))
    return content


class _Reader:
    def __init__(
        self, archive: Archive, parts: dict[str, str], paragraphs: Paragraphs, pictures: Pictures
    ) -> None:
        self._archive, self._pictures = archive, pictures
        self._styles = Styles(archive, parts.get("styles"))
        self._numbering = Numbering(archive, parts.get("numbering"), self._styles)
        self._paragraphs, self._omissions = paragraphs, paragraphs.omissions

    def open(self, part: str, wanted: tuple[str, ...]) -> Iterator[Xml]:
        """Each part has links, fields and bookmarks of its own."""
        self._targets = {name: target for name, (_, target) in self._archive.related(part).items()}
        self._drawings = Drawings(self._archive, self._targets, self._pictures, self.blocks)
        self._fields = Fields()
        self._bookmarks: list[str] = []  # those between paragraphs, which the next one takes
        return parts_of(self._archive, part, wanted)

    def blocks(self, elements: Iterable[Xml], hidden_by_table: bool = False) -> Content:
        content: Content = []
        unended: _Paragraph | None = None
        for xml in self._flattened(elements):
            if xml.tag == "p":
                unended, runs_on = self._paragraph(xml, unended, hidden_by_table)
                if not runs_on:
                    content += self._ended(unended)
                    unended = None
                continue
            if unended and unended.line.has_content:
                content += self._ended(unended)
            unended = None
            if xml.tag == "tbl":
                content += read_table(xml, self._styles, self._paragraphs, self.blocks)
            else:
                about = {"title": "an embedded file"}
                content.append(Element("left-out", self._paragraphs.count, about))
        if unended and unended.line.has_content:
            content += self._ended(unended)
        return with_lists(content)

    def _flattened(self, elements: Iterable[Xml]) -> Iterator[Xml]:
        for xml in elements:
            if xml.tag in ("p", "tbl", "altChunk"):
                yield xml
            elif xml.tag == "bookmarkStart":
                self._bookmarks.append(xml.get("name", ""))
            elif xml.tag in _DELETIONS:
                self._omissions.leave_out(Private.DELETION)
            elif not xml.tag.endswith("Pr"):
                yield from self._flattened(chosen(xml) if xml.tag == "AlternateContent" else xml)

    def _paragraph(
        self, xml: Xml, before: _Paragraph | None, hidden_by_table: bool
    ) -> tuple[_Paragraph, bool]:
        """Reads one on from `before`, and tells whether it runs on into the next."""
        properties, line = xml.find("pPr"), self._paragraphs.new_line()
        paragraph = _Paragraph(line, properties, self._omissions.count)
        if before:
            keeps_own = before.line.has_content and not _is_drop_cap(before.properties)
            paragraph = before if keeps_own else replace(before, properties=properties)
        while self._bookmarks:
            paragraph.line.mark("a", id=self._bookmarks.pop())
        style = self._styles.paragraph(properties)
        kind = style.type.hidden(when=hidden_by_table)
        self._inlines(xml, kind, paragraph.line)
        mark = None if properties is None else properties.find("rPr")
        if any(value(mark, change) for change in _DELETIONS):
            self._omissions.leave_out(Private.DELETION)
            return paragraph, True
        is_mark_hidden = self._styles.type(kind, mark).is_hidden and not style.heading_level
        has_no_end = is_mark_hidden or _is_drop_cap(properties)
        return paragraph, has_no_end and paragraph.line.has_content

    def _ended(self, paragraph: _Paragraph) -> Content:
        line, properties = paragraph.line, paragraph.properties
        ends_section = not line.has_content and value(properties, "sectPr")
        item = None if ends_section else self._numbering.item(properties)
        if not line.has_content and self._omissions.count > paragraph.omitted_before:
            return []
        blocks = self._paragraphs.blocks(line, self._styles.paragraph(properties), item)
        self._fields.note_paragraph(line, blocks)
        return blocks

    def _inlines(self, parent: Iterable[Xml], kind: Type, line: Line) -> None:
        for xml in parent:
            tag = xml.tag
            if tag == "t":
                line.add(kind, xml.text or "")
            elif tag == "r":  # in a formula it has two sets of properties, and Word's own come last
                *_, properties = None, *xml.findall("rPr"), *xml.findall("ins/rPr")
                self._inlines(xml, self._styles.type(kind, properties), line)
            elif tag in _DELETIONS:
                self._omissions.leave_out(Private.DELETION)
            elif tag in ("drawing", "pict", "object"):
                self._drawings.read(xml, kind, line)
            elif not tag.endswith("Pr"):
                self._inline(xml, kind, line)

    def _container(self, xml: Xml, kind: Type, line: Line) -> None:
        start = len(line.runs)
        match xml.tag:
            case "AlternateContent":
                self._inlines(chosen(xml), kind, line)
            case "oMathPara":
                for index, formula in enumerate(xml.findall("oMath")):
                    if index or line.has_content:
                        line.add(kind, line.element("br"))
                    self._container(formula, kind, line)
                line.add(kind, line.element("br"))
            case "oMath":
                term = read_omml(xml, lambda run: self._words(run, kind))
                line.add_formula(replace(kind, is_hidden=False), term.text)
            case "ruby":
                for base in xml.findall("rubyBase"):
                    self._inlines(base, kind, line)
                readings = (run for each in xml.findall("rt") for run in each)
                if reading := "".join(self._words(run, kind) for run in readings):
                    line.add(kind, line.element("rt", [reading]))
            case "fldSimple":
                self._fields.begin(line, xml.get("instr", ""))
                self._inlines(xml, kind, line)
                self._fields.end(kind, line)
            case "hyperlink":
                self._inlines(xml, kind, line)
                address = self._targets.get(xml.get("id", ""), "")
                if place := xml.get("anchor"):
                    address = f"{address.partition('#')[0]}#{place}"
                line.wrap(start, "a", href=address)
            case _:
                self._inlines(xml, kind, line)

    def _words(self, run: Xml, kind: Type) -> str:
        line = Line(0, self._omissions)
        self._inlines([run], kind, line)
        return line.text()

    def _inline(self, xml: Xml, kind: Type, line: Line) -> None:
        match xml.tag:
            case tag if tag in _CHARACTERS:
                line.add(replace(kind, font=""), _CHARACTERS[tag])
            case "br" | "cr":
                line.add(kind, line.element("page-break" if xml.get("type") == "page" else "br"))
            case "bookmarkStart":
                line.mark("a", id=xml.get("name", ""))
            case "footnoteReference" | "endnoteReference":
                name = f"{xml.tag.removesuffix('Reference')}-{xml.get('id')}"
                line.add(kind, line.element("footnote-link", name=name))
            case "commentReference":
                self._omissions.leave_out_each(Private.COMMENT)
            case "sym" | "symEx":
                add_symbol(xml.get("char", ""), 16, xml.get("font", ""), kind, line)
            case "fldChar" | "instrText":
                self._fields.read(xml, kind, line)
            case _:
                self._container(xml, kind, line)


def _is_drop_cap(properties: Xml | None) -> bool:
    """Word gives a dropped capital a paragraph of its own."""
    frame = None if properties is None else properties.find("framePr")
    return frame is not None and is_on(frame.get("dropCap"))
