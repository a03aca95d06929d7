"""The sheets of an OpenDocument spreadsheet, which saves each cell's text as it is shown.

odfpy and its kin build the whole document first, and python-calamine gives values unformatted.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from kitgen.problems import Source
from kitgen.sources.archive import Archive, local
from kitgen.sources.spreadsheet.rich_text import Role, Run, from_runs
from kitgen.sources.spreadsheet.rows import MAX_COLUMNS, RawRow, filled, within_limits
from kitgen.sources.spreadsheet.tab import Findings, Tab

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"
_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_PARTS = ("style", "table-column", "table-row", "shapes")
_OPENED = ("table", "table-row-group")
_WHITE_SPACE = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_STRIKES = ("text-line-through-style", "text-line-through-type")
_NONE = frozenset[Role]()


@dataclass
class _Sheet(Tab):
    rows: list[RawRow]
    findings: Findings

    def lines(self, shown: str, findings: Findings) -> Iterator[RawRow]:
        vars(findings).update(vars(self.findings))
        return (replace(row, source=Source(shown, row.source.line)) for row in self.rows)


def tabs_of(archive: Archive) -> list[Tab]:
    """All the sheets are in one part, so they share the limits."""
    reader = _Reader(archive.source.file)
    within_limits(reader.read(archive.elements(archive.read("content.xml"), _PARTS, _OPENED)))
    return list(reader.sheets)


def _repeats(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", 1)), 1)


class _Reader:
    def __init__(self, shown: str) -> None:
        self.sheets: list[_Sheet] = []
        self._shown, self._row, self._column = shown, 1, 0
        self._roles: dict[str | None, frozenset[Role]] = {}
        self._hidden_styles: set[str] = set()

    def read(self, parts: Iterator[tuple[str, Element]]) -> Iterator[RawRow]:
        for tag, element in parts:
            is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            if tag == "style":
                self._note_style(element)
            elif tag == "table":
                is_visible = element.get(f"{_TABLE}style-name") not in self._hidden_styles
                name = element.get(f"{_TABLE}name", "")
                self.sheets.append(_Sheet(name, is_visible, [], Findings()))
                self._row, self._column = 1, 0
            elif tag == "table-column":
                span = range(self._column, self._column + _repeats(element, "columns-repeated"))
                self._column = span.stop
                if is_hidden:
                    self.sheets[-1].findings.hidden_columns.append(span)
            elif tag == "table-row-group":
                self.sheets[-1].findings.has_view |= element.get(f"{_TABLE}display") == "false"
            elif tag == "table-row":
                self.sheets[-1].findings.has_view |= element.get(f"{_TABLE}visibility") == "filter"
                yield from self._lines(element, self.sheets[-1], is_hidden=is_hidden)

    def _note_style(self, style: Element) -> None:
        given = {local(key): value for part in (style, *style) for key, value in part.items()}
        height = given.get("text-position", "0")
        found: dict[Role, bool] = {
            "strong": given.get("font-weight") == "bold",
            "emphasis": given.get("font-style") == "italic",
            "strike": any(given.get(key, "none") != "none" for key in _STRIKES),
            "subscript": height.startswith(("sub", "-")),
            "superscript": not height.startswith(("sub", "-", "0")),
        }
        self._roles[given["name"]] = frozenset(role for role in found if found[role])
        if given.get("display") == "false":
            self._hidden_styles.add(given["name"])

    def _lines(self, row: Element, sheet: _Sheet, *, is_hidden: bool) -> Iterator[RawRow]:
        numbers = range(self._row, self._row + _repeats(row, "rows-repeated"))
        cells = filled(self._cells(row, Source(self._shown, self._row), sheet.findings))
        self._row = numbers.stop
        if not cells:
            return
        for number in numbers:
            above = sheet.rows[-1].source.line if sheet.rows else 0
            sheet.rows.append(RawRow(Source(self._shown, number), cells, above != number - 1))
            if is_hidden:
                sheet.findings.hidden_rows.add(number)
            yield sheet.rows[-1]

    def _cells(self, row: Element, place: Source, findings: Findings) -> Iterator[tuple[int, str]]:
        end = count = 0
        for cell in row:
            start, end = end, end + _repeats(cell, "columns-repeated")
            if cell.tag != f"{_TABLE}table-cell" or not (text := self._text(cell)).strip():
                continue
            if count > MAX_COLUMNS:  # enough to know that the row overruns
                return
            columns = range(start, end)[: MAX_COLUMNS + 1]
            count += len(columns)
            if cell.get(_KIND) == "error":
                findings.error(start, place, text)
            if (rows := _repeats(cell, "rows-spanned")) > 1:
                findings.merges.setdefault(self._row, {})[start] = self._row + rows - 1
            yield from ((column, text) for column in columns)

    def _text(self, cell: Element) -> str:
        roles = self._roles.get(cell.get(f"{_TABLE}style-name"), _NONE) & {"strike"}
        runs: list[Run] = []
        for paragraph in cell.findall(f"{_TEXT}p"):  # not those of a comment, which lie deeper
            runs += ("\n", _NONE), *self._runs(paragraph, frozenset(roles))
        return from_runs(runs[1:]) if runs else cell.get(_VALUE, "")

    def _runs(self, element: Element, roles: frozenset[Role]) -> Iterator[Run]:
        roles |= self._roles.get(element.get(f"{_TEXT}style-name"), _NONE)
        yield _WHITE_SPACE.get(element.tag) or element.text or "", roles
        for child in element:
            yield from self._runs(child, roles)
            yield child.tail or "", roles
