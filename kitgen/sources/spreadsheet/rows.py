"""The filled cells of a sheet, row by row, before anything is known of what they mean."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PureWindowsPath

from kitgen.problems import Source
from kitgen.sources.files import past_limit
from kitgen.sources.spreadsheet.rich_text import RichText

MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_MARGIN_ROWS = 10  # of titles above a table, or of notes under it
MAX_LINES = MAX_ROWS + 2 * MAX_MARGIN_ROWS + 1
MAX_CHARACTERS = 20_000_000  # a workbook can repeat a long text for a few bytes
ALL_SHEETS = "all"

_EDGES = " \t\n\xa0\u202f\u3000\ufeff\u200b"
_NUMBER = re.compile(r"[-+\u2212]?[$£€]?\d+([.,/:\xa0-]\d+){0,6} ?[%€]?")


@dataclass(frozen=True, slots=True)
class RawRow:
    """`cells` are by column, from 0. `width` counts empty ones too, where separators show them."""

    source: Source
    cells: dict[int, str]
    after_gap: bool = False
    width: int | None = None

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells.values()))

    @property
    def overruns(self) -> bool:
        return len(self.cells) > MAX_COLUMNS


def row_id(file: str, number: int) -> str:
    """What a card and a draw both know a row by. Rows count from 1, under the header."""
    return f"{PureWindowsPath(file.strip()).as_posix()}#{number}"


def is_number(cell: str) -> bool:
    """Also true of a price, a fraction and a date in figures."""
    return bool(_NUMBER.fullmatch(cell))


def filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    trimmed = ((n, c if isinstance(c, RichText) else _trimmed(c)) for n, c in cells)
    return {column: cell for column, cell in trimmed if cell}


def _trimmed(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.strip(_EDGES))


def within_limits(lines: Iterable[RawRow]) -> list[RawRow]:
    """Stops reading at the first line that is past a limit. One that overruns is cut later."""
    kept: list[RawRow] = []
    columns: set[int] = set()
    cells = characters = 0
    for line in lines:
        kept.append(line)
        if not line.overruns:
            columns.update(line.cells)
        cells += len(line.cells)
        characters += sum(map(len, line.cells.values()))
        if characters > MAX_CHARACTERS:
            raise past_limit(MAX_CHARACTERS, "characters in the cells", line.source)
        if len(kept) > MAX_LINES:
            raise past_limit(MAX_ROWS, "rows", Source(line.source.file))
        if len(columns) > MAX_COLUMNS:
            raise past_limit(MAX_COLUMNS, "filled columns", line.source)
        if cells > MAX_CELLS:
            raise past_limit(MAX_CELLS, "filled cells", line.source)
    return kept
