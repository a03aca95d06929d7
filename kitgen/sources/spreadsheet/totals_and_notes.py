"""Rows that stand in a table without being entries: units, repeated headers, totals and notes."""

import math
import re

from kitgen.problems import Problem, Report
from kitgen.sources.spreadsheet.header import is_sentence
from kitgen.sources.spreadsheet.rows import MAX_MARGIN_ROWS, RawRow, is_number

_TOTAL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totaal|totale|somme|suma|итого|合計|合计)"
    r"( cards| copies)? ?:?",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"(notes?|nb|source|key|legend|todo) ?:|(exported|generated|last updated)\b|[#*©]|//",
    re.IGNORECASE,
)
_UNIT = re.compile(r"[(\[].{1,12}[)\]]|\D{1,3}")


def without_margins(head: RawRow | None, body: list[RawRow], report: Report) -> list[RawRow]:
    """Nothing is left out without a warning, except the header again, where files were joined."""

    def warn(line: RawRow, what: str, hint: str) -> None:
        report.add(Problem(what, hint, line.source, warning=True))

    if head and len(head.cells) > 1:
        body = [line for line in body if line.cells != head.cells]
    end = _start_of_notes(body)
    body, under = body[:end], body[end:]
    if under and _are_notes(under, body) and not (head and len(head.cells) < 2):
        what = "from here on the text was read as notes under the table, and left out"
        warn(under[0], what, "To keep it, remove the blank row above.")
        under = []
    elif under:
        what = "this row stands apart and is nearly empty, but was read as part of the table"
        warn(under[0], what, "If it is a note, delete it. If not, remove the blank row above.")
    body += under
    if len(body) > 2 and _adds_up(body[-1], body[:-1]):
        warn(body.pop(), "this row adds up the others, so it was left out", "Delete it.")
    elif len(body) > 1 and _is_called_total(body[-1]):
        what = "this row looks like a total but does not add up, so it was read like the others"
        warn(body[-1], what, "If it is a total, delete it.")
    if head and len(body) > 2 and _gives_units(body[0], body[1:]):
        what = "this row was read as the units of the columns, and left out"
        warn(body.pop(0), what, "To keep it, fill in its first cell.")
    return body


def _start_of_notes(body: list[RawRow]) -> int:
    """Where rows of one cell start, after a gap, under a table that has no such row."""
    start = next((n for n, line in enumerate(body) if len(line.cells) == 1), 0)
    under = body[start:]
    if start and under[0].after_gap and len(under) <= MAX_MARGIN_ROWS:
        return start if all(len(line.cells) == 1 for line in under) else len(body)
    return len(body)


def _are_notes(under: list[RawRow], table: list[RawRow]) -> bool:
    ((column, text),) = under[0].cells.items()
    prose_above = any(is_sentence(line.cells.get(column, "")) for line in table)
    return bool(_NOTE.match(text)) or (is_sentence(text) and not prose_above)


def _is_called_total(line: RawRow) -> bool:
    words = [cell for cell in line.cells.values() if not is_number(cell)]
    return line.has_number and len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


def _adds_up(last: RawRow, above: list[RawRow]) -> bool:
    first = min(above[0].cells)
    unlabelled = first not in last.cells and all(map(is_number, last.cells.values()))
    if not (_is_called_total(last) or (unlabelled and all(first in a.cells for a in above))):
        return False
    return any(
        math.isclose(_amount(cell), sum(_amount(line.cells.get(n, "")) for line in above))
        for n, cell in last.cells.items()
        if _amount(cell)
    )


def _amount(cell: str) -> float:
    try:
        return float(cell.replace(",", ".")) if is_number(cell) else 0
    except ValueError:
        return 0


def _gives_units(line: RawRow, below: list[RawRow]) -> bool:
    first = min(below[0].cells)
    if first in line.cells or not all(first in other.cells for other in below):
        return False
    return all(
        _UNIT.fullmatch(cell) and all(is_number(other.cells.get(n, "")) for other in below)
        for n, cell in line.cells.items()
    )
