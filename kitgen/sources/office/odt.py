"""The text of an OpenDocument file, without what is hidden, its comments and its deletions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element as Xml

from kitgen.problems import Private
from kitgen.sources.archive import Archive
from kitgen.sources.elements.element import Element, has_tag, names
from kitgen.sources.office import references
from kitgen.sources.office.markup import Content, Line, Type, parts_of, whole_number
from kitgen.sources.office.numbering import MAX_DEPTH, Count, Item, with_lists
from kitgen.sources.office.odt_conditions import Conditions
from kitgen.sources.office.odt_frames import SHAPES, Frames
from kitgen.sources.office.odt_styles import OUTLINE, Styles
from kitgen.sources.office.odt_tables import Tables
from kitgen.sources.office.paragraphs import Paragraphs, Style
from kitgen.sources.office.pictures import Pictures

_NOT_SHOWN = names("note-citation number script event-listeners forms")
_INDEXES = names("alphabetical-index illustration-index table-index object-index user-index")
_PRINTED = names("p h list numbered-paragraph table table-of-content") | _INDEXES | SHAPES
_BLOCKS = _PRINTED | names("tracked-changes annotation forms user-field-decl")
_ANCHORS = names("bookmark bookmark-start reference-mark reference-mark-start")
_REFERENCES = names("bookmark-ref reference-ref sequence-ref note-ref")
_MAX_SPACES = 80


def read_odt(archive: Archive, paragraphs: Paragraphs, pictures: Pictures) -> Content:
    reader = _Reader(archive, paragraphs, pictures)
    return reader.blocks(parts_of(archive, "content.xml", _BLOCKS, reader.conditions.hides_section))


class _Reader:
    def __init__(self, archive: Archive, paragraphs: Paragraphs, pictures: Pictures) -> None:
        self._styles, self.conditions = Styles(archive), Conditions()
        self._paragraphs, self._omissions = paragraphs, paragraphs.omissions
        self._frames = Frames(archive, self._styles, pictures, self.blocks)
        self._tables = Tables(archive.source, paragraphs, self.blocks)
        self._counts: dict[str | None, Count] = {}  # by a list's id, and by its style
        self._notes = 0
        self._deletions: set[str | None] = set()
        self._is_deleting = False  # some programs leave deleted text in its place, between marks

    def blocks(self, elements: Iterable[Xml]) -> Content:
        return with_lists([block for each in elements for block in self._block(each)])

    def _block(self, xml: Xml, item: Item | None = None) -> Content:
        with self._omissions.hiding(when=(is_hidden := self._is_hidden(xml))):
            content = self._read_block(xml, item)
        return [] if is_hidden else content

    def _is_hidden(self, xml: Xml) -> bool:
        if xml.tag in ("p", "h"):
            return any(self.conditions.hides(each.attrib) for each in _hiding_fields(xml))
        if xml.tag == "table":
            return self._styles.properties("table", xml.get("style-name")).get("display") == "false"
        return self.conditions.hides_section(xml)

    def _read_block(self, xml: Xml, item: Item | None) -> Content:
        match xml.tag:
            case "p" | "h":
                return self._paragraph(xml, item)
            case "list" | "numbered-paragraph":
                return self._outer_list(xml)
            case "table":
                return self._tables.read(xml)
            case "table-of-content":
                return [Element("contents", self._paragraphs.count)]
            case tag if tag in _INDEXES:
                references.mark_index(entries := self.blocks(xml))
                return entries
            case tag if tag in SHAPES:
                self._frames.read(xml, Type(), line := self._paragraphs.new_line())
                return self._paragraphs.blocks(line, Style(), None)
        return [] if self._unprinted(xml) else [b for child in xml for b in self._block(child)]

    def _unprinted(self, xml: Xml) -> bool:
        """Takes note of an element that prints nothing, if it is one."""
        match xml.tag:
            case "annotation":
                self._omissions.leave_out_each(Private.COMMENT)
            case "tracked-changes":
                for region in xml.findall("changed-region[deletion]"):
                    self._deletions.add(region.get("id"))
                    self._omissions.leave_out_each(Private.DELETION)
            case "change-start" | "change-end" if xml.get("change-id") in self._deletions:
                self._is_deleting = xml.tag == "change-start"
            case "user-field-decl":
                self.conditions.note_variable(xml)
            case _:
                return xml.tag in _NOT_SHOWN
        return True

    def _paragraph(self, xml: Xml, item: Item | None) -> Content:
        line, omitted = self._paragraphs.new_line(), self._omissions.count
        style = self._styles.paragraph(xml.get("style-name"), xml.get("class-names", ""))
        if self._styles.paragraph(xml.get("cond-style-name")).type.is_hidden:
            style = replace(style, type=style.type.hidden())
        if xml.tag == "h":
            style = replace(style, heading_level=whole_number(xml.get("outline-level"), 1))
            item = item or self._outline_number(xml, style.heading_level - 1)
        self._inlines(xml, style.type, line)
        if not line.has_content and self._omissions.count > omitted:
            return []
        if xml.tag == "h" and OUTLINE in self._counts:  # as a link names it, even with no numbers
            numbers = sorted(self._counts[OUTLINE].numbers.items())
            line.mark("a", id="".join(f"{number}." for _, number in numbers) + line.text())
        return self._paragraphs.blocks(line, style, item)

    def _outline_number(self, xml: Xml, depth: int) -> Item | None:
        is_unnumbered = self._styles.list_style(xml.get("style-name")) == ""
        if is_unnumbered or xml.get("is-list-header") == "true":
            return None
        restarts = xml.get("restart-numbering") == "true"
        start = whole_number(xml.get("start-value"), 1) if restarts else None
        count = self._counts.setdefault(OUTLINE, Count())
        levels = self._styles.lists.get(OUTLINE, {})
        return count.next_item(min(max(depth, 0), MAX_DEPTH), levels, start)

    def _outer_list(self, xml: Xml) -> Content:
        first = next((each for each in xml.iter() if each.tag in ("p", "h")), xml)
        style = xml.get("style-name") or self._styles.list_style(first.get("style-name"))
        if xml.tag == "numbered-paragraph":
            count = self._counts.setdefault(xml.get("list-id") or style, Count())
            return self._items([xml], style, count, whole_number(xml.get("level"), 1) - 1)
        goes_on = style if xml.get("continue-numbering") == "true" else None
        count = self._counts.get(xml.get("continue-list") or goes_on or "") or Count()
        if self._styles.lists.get(style, {}) is self._styles.lists.get(OUTLINE):
            count = self._counts.setdefault(OUTLINE, count)
        self._counts[style] = self._counts[xml.get("id")] = count
        return self._items(xml, style, count, 0)

    def _items(self, items: Iterable[Xml], style: str | None, count: Count, depth: int) -> Content:
        content: Content = []
        for item in items:
            levels = self._styles.lists.get(item.get("style-override", style), {})
            start = whole_number(item.get("start-value"), 1) if item.get("start-value") else None
            children = [each for each in item if each.tag not in ("soft-page-break", "number")]
            own_from = 0 if item.tag == "list-header" else len(content)
            for index, child in enumerate(children):
                last = content[-1] if len(content) > own_from else None
                if child.tag == "list":
                    content += self._items(child, child.get("style-name", style), count, depth + 1)
                elif child.tag in ("p", "h") and item.tag != "list-header" and not index:
                    content += self._block(child, count.next_item(depth, levels, start))
                elif last and has_tag(last, "li") and child.tag != "h":
                    last.children += self._block(child)
                else:
                    content += self._block(child, Item(depth, ""))
        return content

    def _inlines(self, parent: Xml, kind: Type, line: Line) -> None:
        if parent.text and not self._is_deleting:
            line.add(kind, parent.text)
        for xml in parent:
            if self._unprinted(xml):
                pass
            elif self._is_deleting:  # its end may be within
                self._inlines(xml, kind, line)
            else:
                self._inline(xml, kind, line)
            if xml.tail and not self._is_deleting:
                line.add(kind, xml.tail)

    def _inline(self, xml: Xml, kind: Type, line: Line) -> None:
        match xml.tag:
            case "s":
                line.add(kind, " " * min(whole_number(xml.get("c"), 1), _MAX_SPACES))
            case "tab":
                line.add(kind, "\t")
            case "line-break":
                line.add(kind, line.element("br"))
            case tag if tag in _ANCHORS:
                line.mark("a", id=xml.get("name", ""))
            case "alphabetical-index-mark" | "alphabetical-index-mark-start":
                line.mark(references.INDEXED, term=xml.get("string-value") or xml.tail or "")
            case "note":
                self._note(xml, kind, line)
            case tag if tag in SHAPES:
                self._frames.read(xml, kind, line)
            case _:
                self._container(xml, kind, line)

    def _note(self, xml: Xml, kind: Type, line: Line) -> None:
        if line.admits(kind):
            self._notes += 1
            name = str(self._notes)
            line.mark("a", id=xml.get("id", ""))
            line.add(kind, line.element("footnote-link", name=name))
            line.add(kind, line.element("footnote", self.blocks(xml), name=name))

    def _container(self, xml: Xml, kind: Type, line: Line) -> None:
        start = len(line.runs)
        if xml.tag == "variable-set":
            self.conditions.note_variable(xml)
        if xml.get("display") == "none":
            self._omissions.leave_out()
        elif xml.tag in ("hidden-text", "conditional-text"):
            self._conditional(xml, kind, line)
        else:
            own = self._styles.type(kind, xml.get("style-name", ""), xml.get("class-names", ""))
            self._inlines(xml, own, line)
        _refer(xml, start, line)

    def _conditional(self, xml: Xml, kind: Type, line: Line) -> None:
        if xml.tag == "conditional-text":
            verdict = self.conditions.verdict(xml.get("condition", ""))
            # Writer's current-value says the opposite of what it shows, so that is not read.
            stated = xml.get(f"string-value-if-{'true' if verdict else 'false'}", "")
            line.add(kind, stated if verdict is not None else xml.text or stated)
            self._omissions.leave_out()
        elif self.conditions.hides(xml.attrib):
            self._omissions.leave_out()
        else:
            line.add(kind, xml.text or xml.get("string-value", ""))


def _refer(xml: Xml, start: int, line: Line) -> None:
    """Makes a link or a place to link to of what an element has added, if it is either."""
    name, form = xml.get("ref-name", ""), xml.get("reference-format")
    if xml.tag == "a" and xml.get("href"):
        line.wrap(start, "a", href=xml.attrib["href"].removesuffix("|outline"))
    elif xml.tag == "ruby-text":
        line.wrap(start, "rt")
    elif xml.tag == "page-number":
        references.refer_to_own_page(line, start)
    elif xml.tag == "sequence" and name:
        line.mark("a", id=name)
    elif xml.tag in _REFERENCES and form == "page":
        references.refer_to_page(line, start, name)
    elif xml.tag in _REFERENCES and form and form.startswith("number"):
        line.wrap(start, references.TO_ITEM, name=name)
    elif xml.tag in _REFERENCES:
        is_number = xml.tag == "note-ref" and form in (None, "text")
        line.wrap(start, references.TO_NOTE if is_number else references.TO_PLACE, name=name)


def _hiding_fields(parent: Xml) -> Iterator[Xml]:
    """Those of this paragraph, and not of a note or a frame within it."""
    for xml in parent:
        if xml.tag == "hidden-paragraph":
            yield xml
        elif xml.tag not in ("p", "h"):
            yield from _hiding_fields(xml)
