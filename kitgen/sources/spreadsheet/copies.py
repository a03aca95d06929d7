"""How many copies each row of a card list asks for."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kitgen.problems import Problem, Report, refusal
from kitgen.sources.spreadsheet.column_names import columns_for
from kitgen.sources.spreadsheet.read import Row, Spreadsheet

MAX_CARDS = 20_000
MAX_LIKELY_COPIES = 20
_COUNT = re.compile(r"['+x×]?\s*(\d{1,15})(?:[.,]0{0,2})?\s*[x×]?")


def copies_column(sheet: Spreadsheet) -> int | None:
    """By its name, unless it holds no number at all, as `In deck` over yes and no."""
    for column in columns_for("copies", sheet.columns):
        cells = [row.cells[column] for row in sheet.rows if row.cells[column]]
        if len(cells) < 2 or any(re.search(r"\d", cell) for cell in cells):
            return column
    return None


def copies_of(sheet: Spreadsheet, report: Report) -> list[int]:
    """For each row. A blank is 1, and 0 is none."""
    column = copies_column(sheet)
    copies = copies_in(column, sheet, report)
    if column is not None:
        for doubt in _doubts(sheet, column, copies):
            what = f'copies are taken from "{sheet.columns[column]}", {doubt}'
            report.add(Problem(what, "If that is wrong, rename it.", sheet.source, warning=True))
    return copies


def copies_in(column: int | None, sheet: Spreadsheet, report: Report) -> list[int]:
    if column is None:
        return [1] * len(sheet.rows)
    copies = [_copies(row, column, sheet.columns[column], report) for row in sheet.rows]
    if sum(copies) > MAX_CARDS:
        raise refusal(
            f'the "{sheet.columns[column]}" column asks for {sum(copies):,} cards, '
            f"and the limit is {MAX_CARDS:,}",
            "If it is not a number of copies, rename it. Otherwise split the deck.",
            sheet.source,
        )
    return copies


def counts_up(numbers: list[int]) -> bool:
    return len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))


def _doubts(sheet: Spreadsheet, column: int, copies: list[int]) -> Iterator[str]:
    for other in columns_for("copies", sheet.columns):
        if other != column:
            yield f'and not from "{sheet.columns[other]}"'
    if counts_up(copies) and copies[-1] > MAX_LIKELY_COPIES:
        yield f"which counts up like an ID and makes {sum(copies):,} cards"


def _copies(row: Row, column: int, name: str, report: Report) -> int:
    written = row.cells[column]
    if match := _COUNT.fullmatch(written or "1"):
        return int(match[1])
    hint = "Give a whole number. A blank is 1, and 0 leaves the card out."
    report.add(Problem(f'{name} is "{written}", which is no number of copies', hint, row.source))
    return 0
