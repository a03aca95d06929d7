"""One sheet of a workbook.

openpyxl's public readers either load every sheet whole, or pad each row and say nothing of merged
or hidden cells. The parser under them does neither, so it is used here, and only here.
"""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from kitgen.document.numerals import column_name
from kitgen.problems import Problem, Report, Source
from kitgen.sources.spreadsheet.cell_formats import as_shown
from kitgen.sources.spreadsheet.rows import Line, filled, within_limits

_UNWORKED = "unworked"
_TRUE = ("1", "true")


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        if not len(element) and element.get("r"):  # only formatting, of which there may be much
            return None
        cell: Any = super().parse_cell(element)
        has_value = element.findtext(VALUE_TAG) or element.get("t") == "str"
        if not has_value and element.find(FORMULA_TAG) is not None:
            cell.update(value="", data_type=_UNWORKED)
        return None if cell["value"] is None else cell


class Worksheet:
    def __init__(self, sheet: Any, shown: str) -> None:
        self._sheet, self._shown, book = sheet, shown, sheet.parent
        self._parser: Any = _Parser(
            sheet._get_source(),
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        self._doubts: dict[str, Problem] = {}  # the first of each kind

    def read(self, report: Report) -> list[Line]:
        lines = within_limits(self.lines())
        self._note_hidden(lines)
        report.add(*self._doubts.values())
        return within_limits(self._with_merges(lines))

    def lines(self) -> Iterator[Line]:
        last = 0
        for number, row in self._parser.parse():
            place = Source(self._shown, number)
            if cells := filled((c["column"] - 1, self._text(c, place)) for c in row if c):
                yield Line(place, cells, after_gap=number > last + 1)
                last = number

    def _text(self, cell: dict[str, Any], place: Source) -> str:
        formats = ReadOnlyCell(self._sheet, **cell).number_format or "General"
        text, kind = as_shown(cell["value"], formats), cell["data_type"]
        if kind == _UNWORKED:
            what = "holds a formula that has no value"
            hint = "Open the workbook in a spreadsheet and save it, which works it out."
        elif kind == "e":
            what, hint = f"holds the error {text}", "Mend its formula, and any others like it."
        elif isinstance(cell["value"], datetime.datetime) and "y" not in formats.lower():
            what = f'holds a date, which was read as "{text}"'
            hint = "If a fraction or range was meant, format the column as text and type it again."
        else:
            return text
        what = f"{column_name(cell['column'] - 1)}{place.line} {what}"
        self._doubts.setdefault(kind, Problem(what, hint, place, warning=kind != _UNWORKED))
        return text

    def _note_hidden(self, lines: list[Line]) -> None:
        rows, spans = self._parser.row_dimensions, self._parser.column_dimensions.values()
        used = sorted(set[int]().union(*(line.cells for line in lines)))
        numbers = (str(line.source.line) for line in lines)
        ends = [(int(s["min"]), int(s["max"])) for s in spans if s.get("hidden") in _TRUE]
        hidden = {
            "row": [n for n in numbers if rows.get(n, {}).get("hidden") in _TRUE],
            "column": [column_name(n) for low, high in ends for n in used if low <= n + 1 <= high],
        }
        for kind, names in hidden.items():
            if names:
                others = f", as were {len(names) - 1:,} more" if len(names) > 1 else ""
                what = f"{kind} {names[0]} is hidden, but was read{others}"
                hint = f"To leave a {kind} out, delete it."
                self._doubts[kind] = Problem(what, hint, Source(self._shown), warning=True)

    def _with_merges(self, lines: list[Line]) -> Iterator[Line]:
        """A cell that is merged down belongs to each row beside it."""
        starting: dict[int | None, list[Any]] = {}
        for span in self._parser.merged_cells.mergeCell if self._parser.merged_cells else ():
            starting.setdefault(span.min_row, []).append(span)
        running: dict[int, tuple[str, int]] = {}
        for line in lines:
            number = line.source.line or 0
            running = {n: (text, end) for n, (text, end) in running.items() if end >= number}
            cells = {n: text for n, (text, _) in running.items()} | line.cells
            yield replace(line, cells=dict(sorted(cells.items()))) if running else line
            for span in starting.get(number, ()):
                if text := line.cells.get(span.min_col - 1):
                    running[span.min_col - 1] = text, span.max_row
