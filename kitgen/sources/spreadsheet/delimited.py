"""CSV and TSV, with whichever separator a spreadsheet or a person chose."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, islice, pairwise

from kitgen.problems import KitError, Source, refusal
from kitgen.sources.files import MAX_FILE_BYTES, Written, past_limit, unfenced
from kitgen.sources.spreadsheet.rows import MAX_MARGIN_ROWS, RawRow, filled, is_number

_SEPARATORS = "\t;,|"  # a tie goes to the earlier, which is rarer in prose
_NO_SEPARATOR = "\0"
_DECLARED = re.compile(r'\s*+"?sep=(\\t|[^"\n ])"?[,;\t ]*+(\n|\Z)', re.IGNORECASE)
_RULE = re.compile(r"[ :]*+---[-: ]*+")  # under the header of a Markdown table
_MAX_ROW_CELLS = 20_000
_MAX_RECORDS = 1_100_000  # a spreadsheet may save every one of its empty rows
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 200_000

csv.field_size_limit(MAX_FILE_BYTES)


def split_delimited(text: Written) -> Iterator[RawRow]:
    if "\0" in text:
        place = text.source.below(text.count("\n", 0, text.index("\0")))
        hint = "Save the sheet as CSV or XLSX."
        raise refusal("this holds a NUL character, so it is not a text file", hint, place)
    if not text.strip(_SEPARATORS + " \n"):
        return
    text = unfenced(text)
    declared = _DECLARED.match(text)
    separator = declared[1].replace("\\t", "\t") if declared else _separator(text)
    skipped = declared[0] if declared else ""
    place, after_gap = text.source.below(skipped.count("\n")), False
    for line, row in _rows(text.removeprefix(skipped), separator, place):
        if separator == "|" and _RULE.fullmatch("".join(row)):
            continue
        if cells := filled(compress(enumerate(row), row)):
            yield RawRow(place.below(line), cells, after_gap, len(row))
        after_gap = not cells


def _rows(text: str, separator: str, place: Source) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of lines above it."""
    reader = csv.reader(io.StringIO(_requoted(text, separator)), delimiter=separator, strict=True)
    line = 0
    try:
        for row in reader:
            if line >= _MAX_RECORDS:
                raise past_limit(_MAX_RECORDS, "lines, with the empty ones", place.below(line))
            if len(row) > _MAX_ROW_CELLS:
                raise past_limit(_MAX_ROW_CELLS, "cells in this row", place.below(line))
            yield line, row
            line = reader.line_num
    except csv.Error:
        what = "a quote in this row is not closed where its cell ends"
        hint = 'Close it, and write a quote inside a quoted cell as "".'
        raise refusal(what, hint, place.below(line)) from None


def _requoted(text: str, separator: str) -> str:
    """Repairs what people type and `csv` refuses: spaces round quotes, and `"Run!" she said`."""

    def repair(cell: re.Match[str]) -> str:
        if not cell[2]:
            return cell[1]
        unclosed = "\n" in cell[0] or cell[0].count('"') % 2
        return cell[0] if unclosed else '"' + cell[0].replace('"', '""') + '"'

    inside = f"[^{re.escape(separator)}\n]"
    return re.sub(rf'(?<!{inside}) *+("(?:[^"]++|"")*+") *+({inside}*+)', repair, text)


def _separator(text: str) -> str:
    """`csv.Sniffer` cuts a column of sentences at its commas, and fails on a title row."""
    sample = text[:_SAMPLE_CHARACTERS]
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS if separator in sample}
    best = max(fits, key=fits.__getitem__, default=_NO_SEPARATOR)
    return best if any(fits.get(best, ())) else _NO_SEPARATOR


def _fit(sample: str, separator: str) -> tuple[float, ...]:
    """The share of rows that it cuts, the share where it is not prose, and how evenly it cuts."""
    rows: list[list[str]] = []
    with suppress(KitError):  # the rows above a fault are enough to go by
        found = (row for _, row in _rows(sample, separator, Source("")) if "".join(row).strip())
        rows += islice(found, _SAMPLE_ROWS)
    cut = [row for row in rows if len(row) > 1]
    if not cut or (above := rows.index(cut[0])) > MAX_MARGIN_ROWS:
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
