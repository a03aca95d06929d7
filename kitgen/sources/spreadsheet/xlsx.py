"""The sheets of an XLSX workbook.

openpyxl's loader refuses Strict OOXML and some of LibreOffice's filters, forgets which formats
follow the reader's country, and parses a whole sheet before its size can be checked. So the cells
are streamed here, and openpyxl supplies the format's tables and conversions.
"""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import cell as references
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel
from openpyxl.utils.escape import unescape

from kitgen.problems import Report, Source
from kitgen.sources.archive import Archive, local
from kitgen.sources.files import past_limit
from kitgen.sources.spreadsheet import cell_formats
from kitgen.sources.spreadsheet.rich_text import RichText, Role, from_runs
from kitgen.sources.spreadsheet.rows import MAX_LINES, MAX_ROWS, RawRow, filled
from kitgen.sources.spreadsheet.tab import Findings, Tab

_TRUE = ("1", "true")
_SWITCHES: dict[str, Role] = {"b": "strong", "i": "emphasis", "strike": "strike"}
_HEIGHTS: tuple[Role, ...] = "superscript", "subscript"
_FILLED_ROW = re.compile(rb"<[vt](?: [^<>]*+)?>[^<]++(?:<(?!/row>)[^<]*+)*+")
# ECMA-376 part 1, 18.8.30: these follow the country of whoever opens the file.
_BUILT_IN = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "[$-F800]yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "[$-F400]h:mm:ss"),
    22: "[$-F800]yyyy-mm-dd hh:mm",
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}


def tabs_of(archive: Archive) -> list[Tab]:
    main = next(path for kind, path in archive.related("").values() if kind == "officeDocument")
    parts = archive.related(main)
    found = list(archive.elements(archive.read(main), ("sheet", "workbookPr")))
    is_mac = any(element.get("date1904") in _TRUE for _, element in found)
    book = _Book(archive, dict(parts.values()), MAC_EPOCH if is_mac else WINDOWS_EPOCH)
    tabs: list[Tab] = []
    for sheet in (element for tag, element in found if tag == "sheet"):
        given = {local(name): value for name, value in sheet.items()}
        kind, path = parts.get(given.get("id", ""), ("", ""))
        if kind == "worksheet":
            is_visible = given.get("state", "visible") == "visible"
            tabs.append(_Sheet(given["name"], is_visible, book, path))
    return tabs


def _roles(font: Element | None) -> frozenset[Role]:
    given = {local(each.tag): each.get("val", "1") for each in (() if font is None else font)}
    roles = frozenset(role for tag, role in _SWITCHES.items() if given.get(tag) in _TRUE)
    return roles.union(role for role in _HEIGHTS if given.get("vertAlign") == role)


def _unescaped(text: str | None) -> str:
    if text and "_x" in text:
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


def _string(item: Element) -> str:
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return _unescaped(item[0].text)
    return from_runs(
        (_unescaped(run.findtext("{*}t")), _roles(run.find("{*}rPr")))
        for run in (item, *item.iterfind("{*}r"))
    )


class _Book:
    """What the sheets share. Strings are read only as far as they are asked for."""

    def __init__(self, archive: Archive, parts: dict[str, str], epoch: datetime.datetime) -> None:
        def elements(kind: str, *tags: str) -> Iterator[tuple[str, Element]]:
            if parts.get(kind) in archive.sizes:
                yield from archive.elements(archive.read(parts[kind]), tags, ("cellXfs",))

        self.archive, self.epoch = archive, epoch
        self._unread = (_string(item) for _, item in elements("sharedStrings", "si"))
        self._strings: list[str] = []
        self.styles: list[tuple[str | None, bool]] = []  # the format, and whether it is struck out
        codes: dict[int, str] = {}
        struck: list[bool] = []
        for tag, element in elements("styles", "numFmt", "font", "xf", "dxf"):
            number, font = int(element.get("numFmtId", 0)), int(element.get("fontId", 0))
            if tag == "numFmt":
                codes[number] = element.get("formatCode", "General")
            elif tag == "font":
                struck.append("strike" in _roles(element))
            elif tag == "cellXfs":  # those above it are named styles, which cells do not count
                self.styles.clear()
            elif tag == "xf":
                code = codes.get(number, _BUILT_IN.get(number))
                self.styles.append((code, any(struck[font : font + 1])))

    def string(self, index: int) -> str:
        self._strings += islice(self._unread, max(index + 1 - len(self._strings), 0))
        return self._strings[index]


@dataclass
class _Sheet(Tab):
    book: _Book
    path: str

    def read(
        self, shown: str, report: Report, *, hidden_rows: bool
    ) -> tuple[list[RawRow], set[int]]:
        rows = _FILLED_ROW.finditer(self.book.archive.read(self.path))
        if next(islice(rows, MAX_LINES, None), None):  # known without parsing any of them
            raise past_limit(MAX_ROWS, "rows", Source(shown))
        return super().read(shown, report, hidden_rows=hidden_rows)

    def _is_filtered(self) -> bool:
        """A filter is saved with the sheet, or with a table that stands on it."""
        archive = self.book.archive
        tables = (path for kind, path in archive.related(self.path).values() if kind == "table")
        return any(b"filterColumn " in archive.read(part) for part in (self.path, *tables))

    def lines(self, shown: str, findings: Findings) -> Iterator[RawRow]:
        archive, number, last = self.book.archive, 0, 0
        for tag, element in archive.elements(archive.read(self.path), ("row", "col", "mergeCell")):
            given, is_hidden = element.attrib, element.get("hidden") in _TRUE
            if tag == "row":
                number = int(given.get("r", number + 1))
                place = Source(shown, number)
                if cells := filled(self._cells(element, place, findings)):
                    if is_hidden:
                        findings.hidden_rows.add(number)
                        findings.has_view |= given.get("outlineLevel", "0") != "0"
                    yield RawRow(place, cells, after_gap=number > last + 1)
                    last = number
            elif tag == "mergeCell":
                left, top, _, bottom = references.range_boundaries(given["ref"])
                if left and top and bottom:
                    findings.merges.setdefault(top, {})[left - 1] = bottom
            elif is_hidden:
                findings.hidden_columns.append(range(int(given["min"]) - 1, int(given["max"])))
        findings.has_view |= bool(findings.hidden_rows) and self._is_filtered()

    def _cells(self, row: Element, place: Source, findings: Findings) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = references.column_index_from_string(letters) - 1 if letters else column + 1
            if len(cell):
                style = int(cell.get("s", 0))
                code, is_struck = (*self.book.styles[style : style + 1], ("General", False))[0]
                text = self._text(cell, code, column, place, findings)
                if is_struck and not isinstance(text, RichText):
                    text = from_runs([(text, frozenset(["strike"]))])
                yield column, text

    def _text(
        self, cell: Element, code: str | None, column: int, place: Source, findings: Findings
    ) -> str:
        parts = {local(part.tag): part for part in cell}
        kind, value = cell.get("t", "n"), parts["v"].text or "" if "v" in parts else ""
        if "is" in parts:
            return cell_formats.text_as_shown(_string(parts["is"]), code)
        if not value:
            if "f" in parts and kind != "str":
                hint = "Open the workbook in a spreadsheet and save it, which works it out."
                what = "holds a formula that has no value"
                findings.doubt("formula", column, place, what, hint, fatal=True)
            return ""
        if kind in ("s", "str"):
            text = self.book.string(int(value)) if kind == "s" else _unescaped(value)
            return cell_formats.text_as_shown(text, code)
        if kind == "b":
            return "TRUE" if value in _TRUE else "FALSE"
        if kind == "e":
            findings.error(column, place, value)
            return value
        if kind == "d":
            value = to_excel(from_ISO8601(value), self.book.epoch)  # type: ignore[no-untyped-call]
        text, doubt = cell_formats.number_as_shown(float(value), code, self.book.epoch)
        if doubt:
            what = f'{doubt.what}, which was read as "{text}"'
            findings.doubt(doubt.what, column, place, what, doubt.cure)
        return text
