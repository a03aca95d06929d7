"""What each column of a card list is for: as it was chosen, or by its header, or by its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kitgen.document.geometry.contrast import HEX_COLOUR
from kitgen.problems import Problem, Report, refusal, series, suggest
from kitgen.sources.files import Written
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.spreadsheet.column_names import column_key, columns_for, role_of
from kitgen.sources.spreadsheet.copies import (
    MAX_LIKELY_COPIES,
    copies_column,
    copies_in,
    copies_of,
    counts_up,
)
from kitgen.sources.spreadsheet.read import Spreadsheet

_MAX_TITLE_LENGTH, _MIN_BODY_LENGTH = 60, 24
_MAX_TYPES, _MAX_TYPE_LENGTH = 40, 22
_SHORT_NUMBER = re.compile(r"[-+\u2212]?\d{1,3}[+%*]?|[X*\u2013-]|\d/\d")
_MARKUP = re.compile(r"\\n|<(?:br|b|i|em|strong) ?/?>|(\*\*?|__)\w[^*\n]{0,80}?\S\1", re.IGNORECASE)
_NONE = "none"
_NO_TITLES = "id", "notes", "image"
_CHOSEN = "title", "text", "copies", "image"


@dataclass(frozen=True, kw_only=True)
class ColumnChoices:
    """Each names a column by its header or its number, or is "none"."""

    title: Written | None = None
    text: Written | None = None
    copies: Written | None = None
    image: Written | None = None
    hide: Sequence[Written] = ()
    markdown: bool = False

    def among(self, sheet: Spreadsheet, sheets: Sequence[Spreadsheet]) -> "ColumnChoices":
        """For one of several sheets, which need not have a column that another has."""

        def kept(name: Written | None) -> Written | None:
            key = column_key(name or "")
            is_elsewhere = key not in sheet.keys and any(key in each.keys for each in sheets)
            return None if is_elsewhere else name

        own = {role: kept(getattr(self, role)) for role in _CHOSEN}
        return ColumnChoices(**own, hide=list(filter(kept, self.hide)), markdown=self.markdown)


@dataclass(frozen=True)
class Roles:
    """Indexes of columns. `values` are all that have no other use, and `numbers` some of those."""

    title: int | None
    body: int | None
    flavour: int | None
    copies: int | None
    image: int | None
    description: int | None
    back: int | None
    type: int | None
    colour: int | None
    cost: int | None
    values: tuple[int, ...]
    numbers: tuple[int, ...]
    hidden: tuple[int, ...]

    @property
    def printed(self) -> list[int]:
        """Those whose words are on the front, other than its name."""
        own = self.cost, self.type, *self.values, self.body, self.flavour
        return [column for column in own if column is not None]


def roles_of(sheet: Spreadsheet, chosen: ColumnChoices) -> Roles:
    hidden = [n for name in chosen.hide if (n := _find(sheet, name)) is not None]
    given = {
        role: _find(sheet, name) for role in _CHOSEN if (name := getattr(chosen, role)) is not None
    }
    # Copies are not printed, so a column of them counts though the workbook hides it.
    counted = None if "copies" in given else copies_column(sheet)
    hidden = sorted({*hidden, *(set(sheet.hidden) - {*given.values(), counted})})
    free = [n for n in range(len(sheet.columns)) if n not in (*hidden, *given.values())]
    cells = {n: [row.cells[n] for row in sheet.rows if row.cells[n]] for n in free}

    def named(role: str) -> list[int]:
        return [n for n in columns_for(role, sheet.columns) if n in free]

    def take(columns: Sequence[int | None], role: str = "") -> int | None:
        if role in given:
            return given[role]
        column = next((n for n in columns if n is not None and n in free), None)
        if column is not None:
            free.remove(column)
        return column

    def mean_length(column: int) -> float:
        return sum(map(len, cells[column])) / max(len(cells[column]), 1)

    def holding(pattern: re.Pattern[str], among: Sequence[int]) -> list[int]:
        return [n for n in among if cells[n] and all(map(pattern.fullmatch, cells[n]))]

    copies, back = take([copies_column(sheet)], "copies"), take(named("back"))
    files = [n for n in free if 2 * sum(map(_is_image, cells[n])) > len(cells[n])]
    image = take([n for n in named("image") if n in files] + files, "image")
    description = None if image is None else take(named("description"))
    title, body = take(named("title"), "title"), take(named("text"), "text")
    flavour = take(named("flavour"))
    if title is None:
        likely = [n for n in free if role_of(sheet.columns[n]) not in _NO_TITLES] or free
        wordy = [n for n in likely if any(re.search(r"[^\W\d]", cell) for cell in cells[n])]
        short = [n for n in wordy or likely if cells[n] and mean_length(n) <= _MAX_TITLE_LENGTH]
        distinct = [n for n in short if 2 * len(set(cells[n])) > len(sheet.rows)]
        title = take(distinct or (short if body is None or wordy else []), "title")
    if body is None:
        long = (n for n in free if mean_length(n) >= _MIN_BODY_LENGTH and n not in named("notes"))
        body = take(sorted(long, key=mean_length, reverse=True), "text")
    colour = take(holding(HEX_COLOUR, named("colour")))
    kind = take([n for n in named("type") + named("colour") if _are_types(cells[n])])
    cost = take(holding(_SHORT_NUMBER, named("cost")))
    numbers = [n for n in holding(_SHORT_NUMBER, free) if sheet.columns[n] and n not in named("id")]
    return Roles(
        *(title, body, flavour, copies, image, description, back, kind, colour, cost),
        values=tuple(free),
        numbers=tuple(numbers),
        hidden=tuple(hidden),
    )


def chosen_copies(sheet: Spreadsheet, chosen: ColumnChoices, report: Report) -> list[int]:
    """For each row. A column that only might be of copies is asked about."""
    if chosen.copies is not None:
        return copies_in(_find(sheet, chosen.copies), sheet, report)
    hidden = {_find(sheet, name) for name in chosen.hide}
    if (column := copies_column(sheet)) is not None:
        return copies_in(None, sheet, report) if column in hidden else copies_of(sheet, report)
    for column in set(columns_for("maybe_copies", sheet.columns)) - hidden:
        cells, name = [row.cells[column] or "1" for row in sheet.rows], sheet.columns[column]
        if all(re.fullmatch("[0-9]{1,2}", cell) for cell in cells):
            numbers = list(map(int, cells))
            if 1 < max(numbers, default=0) <= MAX_LIKELY_COPIES and not counts_up(numbers):
                what = f'"{name}" may be the number of copies, but one of each card is printed'
                hint = f'Add --copies-column "{name}" or none. In game.yaml, it is copies_column.'
                report.add(Problem(what, hint, sheet.source, warning=True))
    return copies_in(None, sheet, report)


def roles_told(sheet: Spreadsheet, roles: Roles, *, markdown: bool) -> Iterator[str]:
    """Lines for the designer: what became of each column, and what else might be wanted."""

    def names(*columns: int | None) -> str:
        known = (sheet.columns[n] or f"column {n + 1}" for n in columns if n is not None)
        return series(f'"{name}"' for name in dict.fromkeys(known))

    uses = {
        "Title": names(roles.title) or _NONE,
        "Text": names(roles.body, roles.flavour) or _NONE,
        "Copies": names(roles.copies) or _NONE,
        "Image": names(roles.image) or _NONE,
        "Its description": names(roles.description),
        "Back": names(roles.back),
        "Colour": names(roles.colour if roles.colour is not None else roles.type),
        "Printed as values": names(roles.cost, roles.type, *roles.values),
        "Hidden": names(*roles.hidden),
    }
    told = " ".join(f"{use}: {columns}." for use, columns in uses.items() if columns)
    yield f'From the sheet "{sheet.name}". {told}' if sheet.name else told
    private = [sheet.columns[n] for n in roles.values]
    if private := [name for name in private if role_of(name) in ("id", "notes")]:
        options = " ".join(f'--hide "{name}"' for name in private)
        yield f"If some of those are not for players, add: {options}"
    if not markdown and any(_MARKUP.search(cell) for row in sheet.rows for cell in row.cells):
        yield "Some cells hold markup such as **, <br> or \\n. To set it, add --markdown."


def _find(sheet: Spreadsheet, name: Written) -> int | None:
    typed = name.strip()
    for names, wanted in (sheet.columns, typed), (sheet.keys, column_key(typed)):
        if wanted and wanted in names:
            return names.index(wanted)
    if typed in map(str, range(1, len(sheet.columns) + 1)):
        return int(typed) - 1
    if typed.lower() == _NONE:
        return None
    known = [column or str(n) for n, column in enumerate(sheet.columns, 1)]
    raise refusal(f'there is no column "{typed}"', suggest(typed, known), name.source)


def _is_image(cell: str) -> bool:
    return bool(IMAGE_FILE.fullmatch(cell))


def _are_types(cells: list[str]) -> bool:
    are_short = all(len(cell) <= _MAX_TYPE_LENGTH and "\n" not in cell for cell in cells)
    return are_short and 0 < len(set(cells)) <= _MAX_TYPES
