"""CSV and TSV, with whichever separator a spreadsheet or a person chose."""

import csv
import io
import re
from collections import Counter
from typing import Any

from kitgen.problems import Source, refusal
from kitgen.sources.text import LARGEST_FILE, Written

Lines = list[tuple[Source, list[str]]]

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE = 200_000


def split_delimited(text: Written, *, tabbed: bool = False) -> Lines:
    """Each row's cells, with the line that the row starts on."""
    csv.field_size_limit(LARGEST_FILE)
    if "\0" in text:
        cure = "Save the sheet as CSV or XLSX."
        raise refusal("this is not a text file", cure, text.source.below(0))
    if declared := _DECLARED.match(text):
        return _split(Written(text[declared.end() :], text.source.below(1)), declared[1])
    return _split(text, _separator(text[:_SAMPLE], "\t" + _SEPARATORS if tabbed else _SEPARATORS))


def _reader(text: str, separator: str, *, strict: bool, quoted: bool = True) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _separator(sample: str, candidates: str) -> str:
    """The one that cuts the most rows to the same width as an early row, the header."""

    def score(separator: str) -> tuple[float, int]:
        rows = [row for row in _reader(sample, separator, strict=False) if "".join(row).strip()]
        widths = Counter(map(len, rows))
        early = {len(row) for row in rows[:10] if len(row) > 1}
        if not early:
            return 0, 0
        width = max(early, key=lambda width: (widths[width], width))
        # Separators in some rows of a list of one column are only punctuation.
        if len(rows[0]) == 1 and widths[width] * 2 <= len(rows):
            return 0, 0
        in_header = len(next(row for row in rows if len(row) > 1)) == width == len(rows[0])
        return widths[width] / len(rows) + in_header, width

    best = max(candidates, key=score)
    return best if score(best)[0] else _NO_SEPARATOR


def _split(text: Written, separator: str) -> Lines:
    # A space after a closing quote is a slip that changes nothing.
    gap = " " if separator == "\t" else " \t"
    tidy = re.sub(f'(?<=[^"{re.escape(separator)}\n]")[{gap}]+(?=\n|\\Z)', "", text)
    reader, lines = _reader(tidy, separator, strict=True), []
    start = 0
    try:
        for row in reader:
            lines.append((text.source.below(start), row))
            start = reader.line_num
    except csv.Error:
        return _split_despite_quotes(text, separator, text.source.below(start))
    return lines


def _split_despite_quotes(text: Written, separator: str, place: Source) -> Lines:
    """Quotes that are part of the text, or padded with spaces, if every row then agrees."""
    padded = re.sub(f'" +(?={re.escape(separator)})', '"', text)
    for source, quoted in (padded, True), (text, False):
        reader, lines, start = _reader(source, separator, strict=True, quoted=quoted), [], 0
        try:
            for row in reader:
                lines.append((text.source.below(start), row))
                start = reader.line_num
        except csv.Error:
            continue
        cells = [cell for _, row in lines for cell in row]
        unclosed = not quoted and any(c.startswith('"') and c.count('"') % 2 for c in cells)
        if quoted or (not unclosed and len({len(row) for _, row in lines if row}) == 1):
            return lines
    cure = 'Close it, and write a quote inside a quoted cell as "".'
    raise refusal("a quote in this row is not closed where its cell ends", cure, place)
