"""CSV and TSV, with whichever separator a spreadsheet or a person chose.

The csv module either refuses a cell such as `"Run!" she said` or drops its quotes, so cells are
cut here: quotes are syntax if they enclose a whole cell, and otherwise text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import compress, islice, pairwise, takewhile

from kitgen.problems import refusal
from kitgen.sources.files import Written, unfenced
from kitgen.sources.spreadsheet.rows import MAX_MARGIN_ROWS, Line, filled, is_number, past_limit

_SEPARATORS = "\t;,|"  # a tie goes to the earlier, which is rarer in prose
_NO_SEPARATOR = "\0"
_DECLARED = re.compile(r'\s*+"?sep=(\\t|[^"\n])"?[,;\t ]*+(\n|\Z)', re.IGNORECASE)
_MAX_ROW_CELLS = 20_000
_MAX_RECORDS = 200_000  # counts rows of empty quoted cells, which cannot be skipped in a run
_MAX_QUOTES = 100_000
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 1_000_000


@dataclass(frozen=True, slots=True)
class _Record:
    line: int
    cells: list[str]
    after_gap: bool
    open_quote: bool


def split_delimited(text: Written) -> Iterator[Line]:
    if "\0" in text:
        place = text.source.below(text.count("\n", 0, text.index("\0")))
        hint = "Save the sheet as CSV or XLSX."
        raise refusal("this holds a NUL character, so it is not a text file", hint, place)
    if not text.strip(_SEPARATORS + " \n"):
        return
    text = unfenced(text)
    if declared := _DECLARED.match(text):
        separator = declared[1].replace("\\t", "\t")
        text = Written(text[declared.end() :], text.source.below(declared[0].count("\n")))
    else:
        separator = _separator(text[:_SAMPLE_CHARACTERS])
    for number, record in enumerate(_records(text, separator)):
        place, row = text.source.below(record.line), record.cells
        if number >= _MAX_RECORDS:
            raise past_limit(_MAX_RECORDS, "rows, with the empty ones", place)
        if len(row) > _MAX_ROW_CELLS:
            raise past_limit(_MAX_ROW_CELLS, "cells in this row", place)
        if record.open_quote:
            hint = 'Close it, and write a quote inside a quoted cell as "".'
            raise refusal("a quote in this row is not closed where its cell ends", hint, place)
        if cells := filled(compress(enumerate(row), row)):
            yield Line(place, cells, record.after_gap, len(row))


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a run of blank rows, and for a run of separators with the cell after it."""
    mark, gap = re.escape(separator), "[" + " \t".replace(separator, "") + "]*+"
    blanks = rf"(?:[\s{mark}]*(?:\n|\Z))?"
    quoted = rf'{gap}"([^"]*+(?:""[^"]*+){{0,{_MAX_QUOTES}}})"{gap}(?=[{mark}\n]|\Z)'
    return re.compile(blanks), re.compile(rf"({mark}*+)(?:{quoted}|([^{mark}\n]*+))")


def _records(text: str, separator: str) -> Iterator[_Record]:
    blanks, cell = _patterns(separator)
    at = line = 0
    while blank := blanks.match(text, at):
        start = blank.end()
        after_gap = start > at
        if start >= len(text):
            return
        line += text.count("\n", at, start)
        cells, open_quote, at = _cut(text, start, cell)
        yield _Record(line, cells, after_gap, open_quote)
        line += text.count("\n", start, at)


def _cut(text: str, at: int, cell: re.Pattern[str]) -> tuple[list[str], bool, int]:
    """One row's cells, whether a quote in it stays open, and where the next row starts."""
    cells, open_quote = [""], False
    for match in cell.finditer(text, at):
        separators, quoted, bare = match.groups()
        cells += [""] * min(len(separators), _MAX_ROW_CELLS)
        cells[-1] = bare if quoted is None else quoted.replace('""', '"')
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            open_quote = True
        at = match.end()
        if text[at : at + 1] in ("\n", "") or len(cells) > _MAX_ROW_CELLS:
            break
    return cells, open_quote, at + 1


def _separator(sample: str) -> str:
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS if separator in sample}
    best = max(fits, key=fits.__getitem__, default=_NO_SEPARATOR)
    return best if any(fits.get(best, ())) else _NO_SEPARATOR


def _fit(sample: str, separator: str) -> tuple[float, ...]:
    """The share of rows that it cuts, the share where it is not prose, and how evenly it cuts."""
    rows = list(islice(_records(sample, separator), _SAMPLE_ROWS))
    above = len(list(takewhile(lambda row: len(row.cells) == 1, rows)))
    cut = [row.cells for row in rows if len(row.cells) > 1 and not row.open_quote]
    if not cut or above > MAX_MARGIN_ROWS:
        return ()
    prose = sum(_is_prose(cells, separator) for cells in cut)
    even = sum(len(cells) == len(cut[0]) for cells in cut)
    if above and (even < 2 or len(cut) * 2 <= len(rows) - above) and separator != "\t":
        return ()
    if prose == len(cut) and not _is_spaced_table(cut, len(rows) - above, titled=above > 0):
        return ()
    return len(cut) / len(rows), (len(cut) - prose) / len(rows), even / len(rows)


def _is_prose(cells: list[str], separator: str) -> bool:
    """Whether each separator has a space after it, or could be a decimal comma."""
    return separator in ",;" and all(
        after.startswith(" ")
        or (separator == "," and before[-1:].isdigit() and after[:1].isdigit())
        for before, after in pairwise(cells)
    )


def _is_spaced_table(cut: list[list[str]], rows: int, *, titled: bool) -> bool:
    """Tells `Name, Cost` over `Elf, 2` from one column of sentences or decimal commas."""
    names = [name.strip() for name in cut[0]]
    if titled:
        labels = not any(is_number(name) or name.endswith((".", "?", "!")) for name in names)
        return labels and sum(len(cells) == len(names) for cells in cut) == rows
    return len(cut) * 2 > rows or all(len(name.split()) < 3 for name in names)
