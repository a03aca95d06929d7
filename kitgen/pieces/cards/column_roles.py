"""What each column of a card spreadsheet is for, and how many copies each row asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.spreadsheet.copies import copies_column
from kitgen.sources.spreadsheet.read import Spreadsheet

_TITLES = ("title", "name", "card_name", "card_title", "cardname", "card", "titre", "nom", "titel")
_BODIES = (
    *("text", "body", "description", "rules", "rules_text", "card_text", "effect", "ability"),
    *("texte", "texto", "testo", "beschreibung", "desc"),
)
_IMAGES = ("image", "img", "art", "artwork", "picture", "illustration", "bild")
_DESCRIPTIONS = ("alt", "alt_text", "image_alt", "image_description", "art_description")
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
