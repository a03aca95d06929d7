"""Tables from CSV, XLSX, ODS, JSON or YAML, without the padding, titles and totals round them."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path

from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.files import Written, decoded, display_path, past_limit, read_bytes, unfenced
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.sources.spreadsheet.delimited import split_delimited
from kitgen.sources.spreadsheet.header import find_header
from kitgen.sources.spreadsheet.other_kinds import refuse_other_file
from kitgen.sources.spreadsheet.rows import MAX_ROWS, RawRow, within_limits
from kitgen.sources.spreadsheet.side_tables import without_overruns, without_side_tables
from kitgen.sources.spreadsheet.stacked_tables import first_header, unstacked
from kitgen.sources.spreadsheet.totals_and_notes import without_margins

_ZIP = b"PK\x03\x04"
_JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_STRAY_SEPARATOR = (
    'If a cell holds a comma or other separator, put it in double quotes: "Small, red". '
    "If this is another column, give it a header."
)
_STRAY_TEXT = Problem(
    "this row has more cells than the header, so its end was left out",
    _STRAY_SEPARATOR,
    warning=True,
    recurs=True,
    shifts_row=True,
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
    name: str = ""  # of the sheet, in a workbook
    hidden: tuple[int, ...] = ()  # the columns that the workbook hides
    further: tuple[str, ...] = ()  # the names of the sheets that were joined to it

    @cached_property
    def keys(self) -> list[str]:
        """No two are the same: a second `Cost` is `cost_2`."""
        plain = [column_key(name) or f"column_{n}" for n, name in enumerate(self.columns, 1)]
        taken, uses, keys = set(plain), Counter[str](), []
        for key in plain:
            uses[key] += 1
            while uses[key] > 1 and f"{key}_{uses[key]}" in taken:
                uses[key] += 1
            keys.append(f"{key}_{uses[key]}" if uses[key] > 1 else key)
            taken.add(keys[-1])
        return keys


def read_spreadsheet(
    path: Path, report: Report, named_at: Source | None, encoding: str | None
) -> Spreadsheet:
    """A game's list: one sheet, under a header."""
    return read_spreadsheets(path, report, named_at, encoding=encoding, header=True)[0]


def joined(sheets: Sequence[Spreadsheet]) -> Spreadsheet:
    """Several sheets as one table, in which columns of the same name are one."""
    first, *others = sheets
    if not others:
        return first
    names = {
        key: name for each in sheets for key, name in zip(each.keys, each.columns, strict=True)
    }
    rows = []
    for each in sheets:
        for row in each.rows:
            cells = dict(zip(each.keys, row.cells, strict=True))
            rows.append(Row(tuple(cells.get(key, "") for key in names), row.source))
    hidden = {each.keys[n] for each in sheets for n in each.hidden}
    return replace(
        first,
        columns=tuple(names.values()),
        rows=tuple(rows),
        hidden=tuple(n for n, key in enumerate(names) if key in hidden),
        further=tuple(each.name for each in others),
    )


def alike_joined(sheets: Sequence[Spreadsheet]) -> list[Spreadsheet]:
    """Neighbours with the same header as one, so that their cards are laid out as one deck."""
    return [joined(list(alike)) for _, alike in groupby(sheets, lambda each: set(each.keys))]


def read_spreadsheets(
    path: Path,
    report: Report,
    named_at: Source | None = None,
    *,
    sheet: str | Sequence[str] | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    is_lone: bool = False,
) -> list[Spreadsheet]:
    """With `header` left as None, the rows themselves say whether there is one.

    A lone list, which no game names, gains the sheets that are like its first, and loses its hidden
    rows, side tables and further headers. A game's never does: its seeds must keep their setups.
    """
    data, place = read_bytes(path, named_at), Source(display_path(path))
    wanted = [sheet] if isinstance(sheet, str) else sheet or ()
    if data.startswith(_ZIP):
        from kitgen.sources.spreadsheet.workbook import split_workbook

        tabs = split_workbook(data, place.file, wanted, report, is_lone=is_lone)
        tables: Iterator[Spreadsheet] = (
            replace(_found_in(lines, header, report, hidden, is_lone=is_lone), name=name)
            for name, lines, hidden in tabs
            if lines
        )
    else:
        refuse_other_file(data, path, place)
        hint = "save it as UTF-8, or name its encoding with --encoding"
        text = decoded(data, place.file, report, encoding, hint)
        tables = _from_text(text, path.suffix.lower(), wanted, header, report, is_lone=is_lone)
    sheets: list[Spreadsheet] = []
    for table in tables:
        sheets.append(table)
        if sum(len(each.rows) for each in sheets) > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows", place)
    if not sheets:
        raise refusal("there is nothing in this file", "Add a header and some rows.", place)
    return sheets


def _from_text(
    text: Written,
    suffix: str,
    wanted: Sequence[str],
    header: bool | None,
    report: Report,
    *,
    is_lone: bool,
) -> Iterator[Spreadsheet]:
    is_yaml = suffix in (".yaml", ".yml")
    if is_yaml or suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        from kitgen.sources.config.json_text import parse_json_values
        from kitgen.sources.config.yaml_text import parse_yaml_documents
        from kitgen.sources.spreadsheet.records import split_records

        values = (parse_yaml_documents if is_yaml else parse_json_values)(unfenced(text))
        data = values[0] if len(values) == 1 else values
        head, lines = split_records(data, text.source, wanted, report)
    else:
        if wanted:
            what = f'this is not a workbook, so "{wanted[0]}" was not looked for'
            report.add(Problem(what, "Leave out --sheet.", Source(text.source.file), warning=True))
        head, lines = None, without_overruns(within_limits(split_delimited(text)), report)
    if lines and head:
        yield _table([], head, lines, head.source)
    elif lines:
        yield _found_in(lines, header, report, is_lone=is_lone)


def _found_in(
    lines: list[RawRow],
    header: bool | None,
    report: Report,
    hidden: Container[int] = (),
    *,
    is_lone: bool,
) -> Spreadsheet:
    if is_lone:
        lines = without_side_tables(lines, header, report)
    titles, head, body = (first_header if is_lone else find_header)(lines, header, report)
    place = (head or body[0]).source
    if is_lone and head:
        head, body = unstacked(head, body, report, hidden)
    body = without_margins(head, body, report)
    if head:
        body = _without_strays(head, body, report)
    return _table(titles, head, body, place, hidden)


def _table(
    titles: list[RawRow],
    head: RawRow | None,
    body: list[RawRow],
    place: Source,
    hidden: Container[int] = (),
) -> Spreadsheet:
    names = head.cells if head else {}
    used = sorted(set(names).union(*(line.cells for line in body)))
    return Spreadsheet(
        tuple(" ".join(names.get(n, "").split()) for n in used),
        tuple(Row(tuple(line.cells.get(n, "") for n in used), line.source) for line in body),
        " ".join(cell for line in titles for n, cell in line.cells.items() if n not in hidden),
        place,
        hidden=tuple(index for index, n in enumerate(used) if n in hidden),
    )


def _without_strays(head: RawRow, body: list[RawRow], report: Report) -> list[RawRow]:
    """A row wider than the header may hold a stray separator, which shifts every cell after it."""
    if (width := head.width) is None:
        return body
    wide = [line for line in body if (line.width or 0) > width]
    spilt = [line for line in wide if max(line.cells) >= width]
    all_alike = len(wide) == len(body) and len({line.width for line in wide}) == 1
    if spilt and not (all_alike and len(body) > 1):
        for line in spilt:
            stray = next(cell for n, cell in line.cells.items() if n >= width)
            report.add(_STRAY_TEXT.at(line.source, f'"{" ".join(stray.split())[:40]}"'))
        kept = (replace(b, cells={n: c for n, c in b.cells.items() if n < width}) for b in body)
        return [line for line in kept if line.cells]
    suspects = spilt or ([] if all_alike else [line for line in wide if width - 1 in line.cells])
    if suspects:
        what = f"this row has {suspects[0].width} cells, and the header has {width}"
        report.add(
            Problem(what, _STRAY_SEPARATOR, suspects[0].source, warning=True, shifts_row=True)
        )
    return body
