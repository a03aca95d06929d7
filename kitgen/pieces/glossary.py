"""What each text and row of a translation stands for in the original."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from kitgen.sources.spreadsheet.read import Spreadsheet
from kitgen.sources.templates.printed import unwatched


class _Row(NamedTuple):
    columns: Mapping[str, int]  # by the keys of either language
    original: tuple[str, ...]
    translated: tuple[str, ...]

    def holds(self, cells: Mapping[str, str]) -> bool:
        columns = self.columns
        return all(k in columns and self.translated[columns[k]] == v for k, v in cells.items())


class Glossary:
    def __init__(self) -> None:
        self._meanings = defaultdict[str, dict[str, None]](dict)
        self._originals: set[str] = set()
        self._rows = defaultdict[str, list[_Row]](list)  # by each of their translated cells

    def learn(self, original: object, translated: object) -> None:
        """Two texts, or the texts of two lists that are in step."""
        if isinstance(original, str) and isinstance(translated, str):
            self._meanings[translated.casefold()][original] = None
            self._originals.add(original.casefold())
        elif isinstance(original, list) and isinstance(translated, list):
            if len(original) == len(translated):
                for pair in zip(original, translated, strict=True):
                    self.learn(*pair)
        elif isinstance(original, dict) and isinstance(translated, dict):
            for key, value in translated.items():
                self.learn(original.get(key), value)

    def learn_rows(self, original: Spreadsheet, translated: Spreadsheet) -> None:
        columns = {key: n for each in (original, translated) for n, key in enumerate(each.keys)}
        for old, new in zip(original.rows, translated.rows, strict=True):
            self.learn(list(old.cells), list(new.cells))
            row = _Row(columns, old.cells, new.cells)
            for cell in dict.fromkeys(new.cells):
                self._rows[cell].append(row)

    def has_original(self, text: str) -> bool:
        return text.casefold() in self._originals

    def is_new_word(self, text: str) -> bool:
        return text.casefold() in self._meanings and not self.has_original(text)

    def meanings(self, text: str) -> list[str]:
        return list(self._meanings.get(text.casefold(), ()))

    def restored(self, value: object) -> object:
        """A copy of a template's value, with the original of each translated row in it."""
        if type(value) is list or type(value) is tuple:
            return type(value)(map(self.restored, value))
        if not isinstance(value, dict):
            return unwatched(value)
        plain = {key: self.restored(each) for key, each in value.items()}
        if any(isinstance(each, list | dict) for each in plain.values()):
            return plain
        cells = {key: str(each) for key, each in plain.items()}
        fewest = min((self._rows.get(cell, []) for cell in cells.values()), key=len, default=[])
        if (row := next((row for row in fewest if row.holds(cells)), None)) is None:
            return plain
        originals = {key: row.original[n] for key, n in row.columns.items()}
        # A number that was drawn stays a number.
        return originals | {k: each for k, each in plain.items() if cells[k] == originals[k]}
