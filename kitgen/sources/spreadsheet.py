"""A table from CSV, TSV or XLSX: finds its header, and drops what is only padding."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.delimited import Lines, split_delimited
from kitgen.sources.text import decoded, display_path, read_bytes

MOST_ROWS = 20_000
_MOST_COLUMNS = 500
_ROWS_ABOVE_A_HEADER = 10
_NUMBER = re.compile(r"[-+]?\d+([.,/]\d+)?%?")
_EDGES = " \t\n\xa0\u202f\u3000\ufeff\u200b"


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
        return [column_key(name) or f"column_{n}" for n, name in enumerate(self.columns, 1)]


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
    data, shown = read_bytes(path, named_at), display_path(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from kitgen.sources.workbook import split_workbook

        lines = split_workbook(data, shown, sheet, report)
    else:
        text = decoded(data, shown, report, encoding, "name its encoding with --encoding")
        lines = split_delimited(text, tabbed=path.suffix.lower() in (".tsv", ".tab"))
    lines = [(place, _trimmed(cells)) for place, cells in lines]
    lines = [(place, cells) for place, cells in lines if cells]
    if not lines:
        raise refusal("there is nothing in this file", "Add a header and some rows.", Source(shown))
    if len(lines) > MOST_ROWS + _ROWS_ABOVE_A_HEADER:
        what = f"there are {len(lines):,} rows, and the limit is {MOST_ROWS:,}"
        raise refusal(what, "Split the file.", Source(shown))
    return _table(lines, header, report)


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip(_EDGES):
        end -= 1
    return [unicodedata.normalize("NFC", cell.strip(_EDGES)) for cell in cells[:end]]


def _table(lines: Lines, header: bool | None, report: Report) -> Spreadsheet:
    start = 0 if header is False else _header_index(lines)
    title = " ".join(cell for _, cells in lines[:start] for cell in cells if cell)
    place, names = lines[start]
    body = lines[start + 1 :]
    if start:
        what = "this row was read as the header, and the text above it as a title"
        cure = "If there is no header, use --no-header."
        report.add(Problem(what, cure, place, warning=True))
    if header is None and _looks_like_data(names, body):
        what = "the first row looks like the others, so it was read as data and not as a header"
        report.add(Problem(what, "If it is a header, use --header.", place, warning=True))
        header = False
    if header is False:
        names, body = [], lines[start:]
    body = [
        (at, cells) for at, cells in body if cells != names
    ]  # repeated, where files were joined
    _refuse_overlong_rows(names, body)
    used = sorted({n for _, cells in [(place, names), *body] for n, c in enumerate(cells) if c})
    if len(used) > _MOST_COLUMNS:
        what = f"there are {len(used):,} columns, and the limit is {_MOST_COLUMNS}"
        raise refusal(what, "Delete those that are not needed.", place)

    def padded(cells: list[str]) -> tuple[str, ...]:
        return tuple(cells[n] if n < len(cells) else "" for n in used)

    rows = tuple(Row(padded(cells), at) for at, cells in body)
    return Spreadsheet(tuple(" ".join(name.split()) for name in padded(names)), rows, title, place)


def _header_index(lines: Lines) -> int:
    """Rows that are much emptier than the table, and stand above it, are a title."""
    filled = [sum(map(bool, cells)) for _, cells in lines[:200]]
    enough = min(max(filled), max(2, (max(filled) + 1) // 2))
    early = filled[:_ROWS_ABOVE_A_HEADER]
    return next((index for index, count in enumerate(early) if count >= enough), 0)


def _looks_like_data(names: list[str], body: Lines) -> bool:
    """A number at the top of a column of numbers, where no column of numbers has a word."""
    numeric = [
        n
        for n in range(len(names))
        if (values := [cells[n] for _, cells in body[:200] if n < len(cells) and cells[n]])
        and all(map(_NUMBER.fullmatch, values))
    ]
    return bool(numeric) and all(_NUMBER.fullmatch(names[n]) for n in numeric)


def _refuse_overlong_rows(names: list[str], body: Lines) -> None:
    """A few rows wider than the header mean a stray separator, which shifts every cell after it."""
    long = [(place, cells) for place, cells in body if names and len(cells) > len(names)]
    if long and (len(long) * 2 <= len(body) or len(body) == 1):
        place, cells = long[0]
        what = f"this row has {len(cells)} cells, and the header has {len(names)}"
        cure = "Put quotes round any text that holds the separator, or give the column a header."
        raise refusal(what, cure, place)
