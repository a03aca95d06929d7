"""One sheet of a workbook, whatever format it was saved in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from kitgen.document.words.numerals import column_name
from kitgen.problems import Private, Problem, Report, Source, series
from kitgen.sources.spreadsheet.rows import MAX_MARGIN_ROWS, RawRow, within_limits
from kitgen.sources.spreadsheet.side_tables import without_overruns

_MAX_CELLS_NAMED = 12


@dataclass
class Findings:
    """What a sheet says of its cells, besides their text. Rows count from 1, columns from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    has_view: bool = False  # a filter or a folded outline, which hides rows only for the moment
    hidden_columns: list[range] = field(default_factory=list)
    merges: dict[int, dict[int, int]] = field(default_factory=dict)  # row, column: the last row
    doubts: dict[str, tuple[Problem, list[str]]] = field(default_factory=dict)  # with their cells

    def doubt(
        self, kind: str, column: int, place: Source, what: str, hint: str, *, fatal: bool = False
    ) -> None:
        first = Problem(what, hint, place, warning=not fatal)
        self.doubts.setdefault(kind, (first, []))[1].append(f"{column_name(column)}{place.line}")

    def error(self, column: int, place: Source, text: str) -> None:
        hint = "Fix its formula, and any others like it."
        self.doubt("error", column, place, f"holds the error {text}", hint)


@dataclass
class Tab(ABC):
    name: str
    is_visible: bool

    @abstractmethod
    def lines(self, shown: str, findings: Findings) -> Iterator[RawRow]: ...

    def top(self, shown: str) -> list[RawRow]:
        return list(islice(self.lines(shown, Findings()), MAX_MARGIN_ROWS + 2))

    def read(
        self, shown: str, report: Report, *, hidden_rows: bool
    ) -> tuple[list[RawRow], set[int]]:
        """Its rows, and which of its filled columns are hidden."""
        findings = Findings()
        lines = without_overruns(within_limits(self.lines(shown, findings)), report)
        lines = within_limits(_with_merges(lines, findings))
        if not (hidden_rows or findings.has_view):
            for row in findings.hidden_rows:
                report.leave_out(Private.ROW, Source(shown, row))
            lines = [line for line in lines if line.source.line not in findings.hidden_rows]
        report.add(*_doubts(findings, shown), *_hidden_rows(lines, findings, Source(shown)))
        used = set[int]().union(*(line.cells for line in lines))
        spans = set(findings.hidden_columns)
        return lines, {column for column in used if any(column in span for span in spans)}


def _doubts(findings: Findings, shown: str) -> Iterator[Problem]:
    for problem, (first, *others) in findings.doubts.values():
        more = len(others) - _MAX_CELLS_NAMED
        named = series([*others[:_MAX_CELLS_NAMED], f"{more:,} more"] if more > 0 else others)
        what = f"{first} {problem.what}" + (f", and likewise {named}" if others else "")
        line = problem.source.line if problem.source else None
        yield replace(problem, what=what, source=Source(shown, line))


def _hidden_rows(lines: list[RawRow], findings: Findings, place: Source) -> Iterator[Problem]:
    if rows := [n for line in lines if (n := line.source.line) in findings.hidden_rows]:
        others = f", as were {len(rows) - 1:,} more" if rows[1:] else ""
        what = f"row {rows[0]} is hidden, but was read{others}"
        yield Problem(what, "To leave a row out, delete it.", place, warning=True)


def _with_merges(lines: list[RawRow], findings: Findings) -> Iterator[RawRow]:
    """A cell that is merged down belongs to each row beside it."""
    running: dict[int, tuple[str, int]] = {}
    for line in lines:
        number = line.source.line or 0
        running = {n: (text, end) for n, (text, end) in running.items() if end >= number}
        cells = {n: text for n, (text, _) in running.items()} | line.cells
        yield replace(line, cells=dict(sorted(cells.items()))) if running else line
        for column, end in findings.merges.get(number, {}).items():
            if text := line.cells.get(column):
                running[column] = text, end
