"""The tables of an OpenDocument text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element as Xml

from kitgen.problems import Private, Source
from kitgen.sources.elements.element import Element
from kitgen.sources.files import past_limit
from kitgen.sources.office.markup import Content, whole_number
from kitgen.sources.office.paragraphs import Paragraphs

MAX_REPEATS = 10_000  # rows and cells that a document's tables ask to have repeated
_COLUMNS, _ROWS = "number-columns-repeated", "number-rows-repeated"


@dataclass
class Tables:
    source: Source
    paragraphs: Paragraphs
    blocks: Callable[[Iterable[Xml]], Content]
    _repeats: int = 0

    def read(self, xml: Xml) -> Content:
        omissions, body = self.paragraphs.omissions, Element("tbody", self.paragraphs.count)
        shows_column: list[bool] = []
        for column, _, is_shown in _within(xml, "table-column"):
            times = min(whole_number(column.get(_COLUMNS), 1), MAX_REPEATS - len(shows_column))
            shows_column += [is_shown] * times
        if not all(shows_column):
            omissions.leave_out_each(Private.COLUMN)
        rows = list(_within(xml, "table-row"))
        shows_row = [is_shown for _, _, is_shown in rows]
        for index, (row, tag, is_shown) in enumerate(rows):
            made, counts = Element("tr", self.paragraphs.count), (omissions.count, omissions.shown)
            with omissions.hiding(when=not is_shown):
                made.children = self._cells(row, tag, shows_column, shows_row, index)
            if omissions.count == counts[0] or omissions.shown > counts[1]:
                body.children += [made] * self._times(row, _ROWS, made)
        anchor = {"id": f"{xml.get('name')}|table"}
        return [Element("table", body.line, anchor, [body])] if body.children else []

    def _cells(
        self, row: Xml, tag: str, shows_column: list[bool], shows_row: list[bool], top: int
    ) -> Content:
        cells: Content = []
        column = 0
        for xml in row:
            if xml.tag == "covered-table-cell":
                column += whole_number(xml.get(_COLUMNS), 1)
            if xml.tag != "table-cell":
                continue
            wide = whole_number(xml.get("number-columns-spanned"), 1)
            tall = whole_number(xml.get("number-rows-spanned"), 1)
            wide -= shows_column[column : column + wide].count(False)
            tall -= shows_row[top : top + tall].count(False)
            spans = {"colspan": str(max(wide, 1)), "rowspan": str(max(tall, 1))}
            made = Element(tag, self.paragraphs.count, spans, self.blocks(xml))
            times = self._times(xml, _COLUMNS, made)
            cells += [made] * (times - shows_column[column : column + times].count(False))
            column += times
        return cells

    def _times(self, xml: Xml, key: str, repeated: Element) -> int:
        if xml.get(key, "1") == "1":
            return 1
        times = whole_number(xml.get(key), MAX_REPEATS + 2)
        self._repeats += (times - 1) * (len([*repeated.walk()]) + len(repeated.text) // 100)
        if self._repeats > MAX_REPEATS:
            raise past_limit(MAX_REPEATS, "repeated cells", self.source)
        return times


def _within(parent: Xml, tag: str, is_shown: bool = True) -> Iterator[tuple[Xml, str, bool]]:
    """Each row or column, the tag of its cells, and whether it is shown. Groups may hold them."""
    for xml in parent:
        if xml.tag == tag:
            is_visible = xml.get("visibility", "visible") == "visible"
            yield xml, "th" if parent.tag == "table-header-rows" else "td", is_shown and is_visible
        elif xml.tag not in ("table-row", "table-column"):
            yield from _within(xml, tag, is_shown and xml.get("display") != "false")
