"""A table from CSV, TSV or XLSX, without the padding, titles and totals round it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.files import decoded, display_path, read_bytes
from kitgen.sources.spreadsheet.delimited import split_delimited
from kitgen.sources.spreadsheet.header import find_header
from kitgen.sources.spreadsheet.rows import MAX_ROWS, Line, past_limit, within_limits
from kitgen.sources.spreadsheet.totals_and_notes import without_margins

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STRAY_SEPARATOR = (
    "Put quotes round any text that holds the separator, or give the column a header."
)


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    source: Source


@dataclass(frozen=True)
class Spreadsheet:
    """A column's name is empty if it has no header. `title` is what stood above the header."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    title: str
    source: Source

    @property
    def keys(self) -> list[str]:
        """No two are the same: a second `Cost` is `cost_2`."""
        plain = [column_key(name) or f"column_{n}" for n, name in enumerate(self.columns, 1)]
        keys: list[str] = []
        for key in plain:
            spare = (f"{key}_{n}" for n in count(2) if f"{key}_{n}" not in plain + keys)
            keys.append(next(spare) if key in keys else key)
        return keys


def column_key(name: str) -> str:
    """A header as a template names it: `Card Text` is `card_text`."""
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


def read_spreadsheet(
    path: Path,
    report: Report,
    named_at: Source | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Spreadsheet:
    """With `header` left as None, the rows themselves say whether there is one."""
    lines, shown = _lines(path, report, named_at, sheet, encoding), display_path(path)
    if not lines:
        raise refusal("there is nothing in this file", "Add a header and some rows.", Source(shown))
    titles, head, body = find_header(lines, header, report)
    place = (head or body[0]).source
    body = without_margins(head, body, report)
    if len(body) > MAX_ROWS:
        raise past_limit(MAX_ROWS, "rows", Source(shown))
    if head:
        _check_widths(head, body, report)
    names = head.cells if head else {}
    used = sorted(set(names).union(*(line.cells for line in body)))
    return Spreadsheet(
        tuple(" ".join(names.get(n, "").split()) for n in used),
        tuple(Row(tuple(line.cells.get(n, "") for n in used), line.source) for line in body),
        " ".join(cell for line in titles for cell in line.cells.values()),
        place,
    )


def _lines(
    path: Path, report: Report, named_at: Source | None, sheet: str | None, encoding: str | None
) -> list[Line]:
    data, shown = read_bytes(path, named_at), display_path(path)
    if data.startswith(_WORKBOOK_MARKS):
        from kitgen.sources.spreadsheet.workbook import split_workbook

        return split_workbook(data, shown, sheet, report)
    if sheet is not None:
        what = f'this is not a workbook, so "{sheet}" was not looked for'
        report.add(Problem(what, "Leave out --sheet.", Source(shown), warning=True))
    hint = "save it as UTF-8, or name its encoding with --encoding"
    return within_limits(split_delimited(decoded(data, shown, report, encoding, hint)))


def _check_widths(head: Line, body: list[Line], report: Report) -> None:
    """A row wider than the header means a stray separator, which shifts every cell after it."""
    if head.width is None:
        return
    wide = [line for line in body if (line.width or 0) > head.width]
    spilt = [line for line in wide if max(line.cells) >= head.width]
    all_alike = len(wide) == len(body) and len({line.width for line in wide}) == 1
    suspects = spilt or ([] if all_alike else [w for w in wide if head.width - 1 in w.cells])
    if suspects:
        line, doubtful = suspects[0], not spilt or (all_alike and len(body) > 1)
        what = f"this row has {line.width} cells, and the header has {head.width}"
        if not doubtful:
            raise refusal(what, _STRAY_SEPARATOR, line.source)
        report.add(Problem(what, _STRAY_SEPARATOR, line.source, warning=True))
