"""What each column of a card spreadsheet is for, and how many copies each row asks for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kitgen.problems import Problem, Report, refusal
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.spreadsheet.read import Row, Spreadsheet

MAX_CARDS = 20_000

# By their keys: "@count" is "count", and "# of copies" is "of_copies".
_COPIES = (
    *("qty", "quantity", "copies", "count", "duplication", "of_copies", "number_of_copies"),
    *("anzahl", "quantité", "cantidad"),
)
_TITLES = ("title", "name", "card_name", "card_title", "cardname", "card", "titre", "nom", "titel")
_BODIES = (
    *("text", "body", "description", "rules", "rules_text", "card_text", "effect", "ability"),
    *("texte", "texto", "testo", "beschreibung", "desc"),
)
_IMAGES = ("image", "img", "art", "artwork", "picture", "illustration", "bild")
_DESCRIPTIONS = ("alt", "alt_text", "image_alt", "image_description", "art_description")
_MAX_LIKELY_COPIES = 20
_MAX_TITLE_LENGTH, _MIN_BODY_LENGTH = 60, 24


@dataclass(frozen=True)
class Roles:
    """Indexes of columns. `values` are all those with no other use."""

    title: int | None
    body: int | None
    image: int | None
    description: int | None
    back: int | None
    values: tuple[int, ...]


def copies_column(sheet: Spreadsheet) -> int | None:
    return _named(sheet.keys, _COPIES, range(len(sheet.columns)))


def copies_of(sheet: Spreadsheet, report: Report) -> list[int]:
    """For each row. A blank is 1, and 0 is none."""
    column = copies_column(sheet)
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
    for doubt in _doubts(sheet, column, copies):
        what = f'copies are taken from "{sheet.columns[column]}", {doubt}'
        report.add(Problem(what, "If that is wrong, rename it.", sheet.source, warning=True))
    return copies


def _doubts(sheet: Spreadsheet, column: int, copies: list[int]) -> Iterator[str]:
    for other, key in enumerate(sheet.keys):
        if key in _COPIES and other != column:
            yield f'and not from "{sheet.columns[other]}"'
    counts_up = all(after == before + 1 for before, after in pairwise(copies))
    if counts_up and len(copies) > 1 and copies[-1] > _MAX_LIKELY_COPIES:
        yield f"which counts up like an ID and makes {sum(copies):,} cards"


def _copies(row: Row, column: int, name: str, report: Report) -> int:
    written = row.cells[column]
    if match := re.fullmatch(r"['+x×]?\s*(\d{1,15})(?:[.,]0{0,2})?\s*[x×]?", written or "1"):
        return int(match[1])
    hint = "Give a whole number. A blank is 1, and 0 leaves the card out."
    report.add(Problem(f'{name} is "{written}", which is no number of copies', hint, row.source))
    return 0


def guess_roles(sheet: Spreadsheet) -> Roles:
    """By each column's name, or else by what it holds."""
    free = [n for n in range(len(sheet.columns)) if n != copies_column(sheet)]
    cells = {n: [row.cells[n] for row in sheet.rows if row.cells[n]] for n in free}

    def take(column: int | None) -> int | None:
        if column is not None:
            free.remove(column)
        return column

    def mean_length(column: int) -> float:
        return sum(map(len, cells[column])) / max(len(cells[column]), 1)

    files = [
        n for n in free if 2 * sum(bool(IMAGE_FILE.fullmatch(c)) for c in cells[n]) > len(cells[n])
    ]
    back = take(_named(sheet.keys, ("back", "card_back"), free))
    files = [n for n in files if n in free]
    image = _named(sheet.keys, _IMAGES, files)
    image = take(next(iter(files), None) if image is None else image)
    description = None if image is None else take(_named(sheet.keys, _DESCRIPTIONS, free))
    title, body = (take(_named(sheet.keys, names, free)) for names in (_TITLES, _BODIES))
    if title is None:
        wordy = [n for n in free if any(re.search(r"[^\W\d]", cell) for cell in cells[n])]
        short = [n for n in wordy or free if cells[n] and mean_length(n) <= _MAX_TITLE_LENGTH]
        distinct = [n for n in short if 2 * len(set(cells[n])) > len(sheet.rows)]
        title = take(next(iter(distinct or short), None))
    if body is None and (long := [n for n in free if mean_length(n) >= _MIN_BODY_LENGTH]):
        body = take(max(long, key=mean_length))
    return Roles(title, body, image, description, back, tuple(free))


def _named(keys: Sequence[str], names: Sequence[str], among: Sequence[int]) -> int | None:
    return next((n for name in names for n in among if keys[n] == name), None)
