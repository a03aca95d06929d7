"""What each column of a card list is for: as it was chosen, or by its header, or by its cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kitgen.pieces.cards.colour_names import colour_of
from kitgen.pieces.cards.column_labels import label_of
from kitgen.pieces.cards.machine_cells import FORMULA_ERROR, are_ids, are_truths, are_web_addresses
from kitgen.problems import Problem, Report, refusal, series, suggest
from kitgen.sources.files import Written
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.spreadsheet.column_names import column_key, columns_called, columns_for, role_of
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
_OTHER_MARKUP = re.compile(r"(?<![\w*])(\*|__|~~)[^\W_][^*\n]{0,80}?[^\s*]\1(?![\w*])")
_NAME = re.compile(r".{0,39}[^.!?:\u2026\u3002\uff01\uff1f]")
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
    show: Sequence[Written] = ()  # though they look like ids or web addresses
    markdown: bool | None = None  # None sets only the markup that cannot be meant as typed

    def among(self, sheet: Spreadsheet, sheets: Sequence[Spreadsheet]) -> "ColumnChoices":
        """For one of several sheets, which need not have a column that another has."""

        def kept(name: Written | None) -> Written | None:
            key = column_key(name or "")
            is_elsewhere = key not in sheet.keys and any(key in each.keys for each in sheets)
            return None if is_elsewhere else name

        own = {role: kept(getattr(self, role)) for role in _CHOSEN}
        hide, show = list(filter(kept, self.hide)), list(filter(kept, self.show))
        return ColumnChoices(**own, hide=hide, show=show, markdown=self.markdown)

    def for_lone_list(self, sheet: Spreadsheet) -> "ColumnChoices":
        """It knows more names for copies than a game, whose seeds must keep their setups."""
        if self.copies is None and copies_column(sheet) is None:
            hidden = {_find(sheet, name) for name in self.hide}
            for column in set(columns_called("lone_copies", sheet.columns)) - hidden:
                if all(re.fullmatch("[0-9]{0,2}", row.cells[column]) for row in sheet.rows):
                    return replace(self, copies=Written(sheet.columns[column], sheet.source))
        return self


@dataclass(frozen=True)
class Roles:
    """Indexes of columns. `values` are all that have no other use, and `numbers` some of those.

    `icon` is among the values too. So is `colour`, or it is the type, if its cells are names.
    """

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
    icon: int | None = None
    flags: tuple[int, ...] = ()  # the values that are TRUE or FALSE
    left_off: tuple[int, ...] = ()  # ids and web addresses
    web_pictures: tuple[int, ...] = ()  # those of them that were meant as the art

    @property
    def printed(self) -> list[int]:
        """Those whose words are on the front, other than its name."""
        own = self.cost, self.type, *self.values, self.body, self.flavour
        return [column for column in own if column is not None]


def roles_of(sheet: Spreadsheet, chosen: ColumnChoices, wanted: Sequence[str] = ()) -> Roles:
    """`wanted` are the names of the deck's values, which are printed whatever they look like."""
    hidden = [n for name in chosen.hide if (n := _find(sheet, name)) is not None]
    given = {
        role: _find(sheet, name) for role in _CHOSEN if (name := getattr(chosen, role)) is not None
    }
    shown = {_find(sheet, name) for name in chosen.show}
    # Copies are not printed, so a column of them counts though the workbook hides it.
    counted = None if "copies" in given else copies_column(sheet)
    hidden = sorted({*hidden, *(set(sheet.hidden) - {*given.values(), counted, *shown})})
    shown |= {_column_named(sheet, name) for name in wanted}
    free = [n for n in range(len(sheet.columns)) if n not in (*hidden, *given.values())]
    cells = {n: _filled_cells(sheet, n) for n in free}

    def named(role: str) -> list[int]:
        return [n for n in columns_for(role, sheet.columns) if n in free]

    def take(columns: Sequence[int | None], role: str = "") -> int | None:
        if role in given:
            return given[role]
        column = next((n for n in columns if n is not None and n in free), None)
        if column is not None:
            free.remove(column)
        return column

    def holding(pattern: re.Pattern[str], among: Sequence[int]) -> list[int]:
        return [n for n in among if cells[n] and all(map(pattern.fullmatch, cells[n]))]

    copies, back = take([copies_column(sheet)], "copies"), take(named("back"))
    links = [n for n in free if are_web_addresses(cells[n])]
    files = [n for n in free if 2 * sum(map(_is_image, cells[n])) > len(cells[n])]
    web_pictures = [n for n in links if n in (*files, *named("image")) and n not in shown]
    image = take([n for n in named("image") + files if n in files and n not in links], "image")
    turned_off = {n for n in files if image is None and n not in (*links, *shown)}
    hidden = sorted({*hidden, *turned_off})  # their names are no values
    description = take(named("description")) if image is not None or web_pictures else None
    ids = [n for n in free if n not in files and are_ids(sheet.columns[n], cells[n])]
    left_off = sorted({*links, *ids} - shown)
    has_more = web_pictures or {image, *given.values()} - {None, copies}
    if len(left_off) == len(free) and not has_more:
        left_off = []  # they are all that the cards have
    free[:] = [n for n in free if n not in (*left_off, *turned_off)]
    icons = [n for n in columns_called("icon", sheet.columns) if n in free and n not in files]
    icon = next((n for n in icons if cells[n]), None)
    colour = next((n for n in named("colour") if _are_colours(cells[n])), None)
    if colour is not None and cells[colour][0].startswith("#"):
        take([colour])  # a name is printed too, for those who cannot see the colour
    flavour = take(named("flavour"))

    differ = partial(_cells_differ, sheet, [*free, *given.values(), image])
    title = take(sorted(named("title"), key=lambda n: not differ(n)), "title")
    body = take(named("text"), "text")
    if title is None and "title" not in given:
        names = _possible_titles(sheet, {n: cells[n] for n in free if n != icon})
        title = take(list(filter(differ, names)))
        if title is None and body in cells and differ(body) and holding(_NAME, [body]):
            title, body = body, None
        elif title is None and body is None:
            title = take(sorted(names or icons, key=lambda n: -len(set(cells[n]))))
    if body is None:
        lengths = {n: _mean_length(cells[n]) for n in free if n not in (icon, *named("notes"))}
        longest = sorted(lengths, key=lengths.__getitem__, reverse=True)
        body = take(
            [n for n in longest if lengths[n] >= _MIN_BODY_LENGTH and not _is_numbered(sheet, n)],
            "text",
        )

    kind = take([n for n in named("type") + named("colour") if _are_types(cells[n])])
    cost = take(holding(_SHORT_NUMBER, named("cost")))
    labelled = [n for n in free if label_of(sheet.columns[n])]
    numbers = [n for n in holding(_SHORT_NUMBER, labelled) if n not in named("id")]
    # The "Answer" of a quiz is true or false, and not yes or no.
    flags = [n for n in labelled if are_truths(cells[n]) and n not in named("value")]
    return Roles(
        *(title, body, flavour, copies, image, description, back, kind, colour, cost),
        values=tuple(free),
        numbers=tuple(numbers),
        hidden=tuple(hidden),
        icon=icon if icon in free else None,
        flags=tuple(flags),
        left_off=tuple(left_off),
        web_pictures=tuple(web_pictures) if image is None else (),
    )


def _filled_cells(sheet: Spreadsheet, column: int) -> list[str]:
    cells = (row.cells[column] for row in sheet.rows)
    return [cell for cell in cells if cell and not FORMULA_ERROR.fullmatch(cell)]


def _mean_length(cells: list[str]) -> float:
    return sum(map(len, cells)) / max(len(cells), 1)


def _cells_differ(sheet: Spreadsheet, among: Sequence[int | None], column: int) -> bool:
    """On most cards. Rows that are the same in all the columns `among` are copies of one card."""
    cards = {tuple(row.cells[n] for n in among if n is not None) for row in sheet.rows}
    return 2 * len(set(_filled_cells(sheet, column))) > len(cards)


def _is_numbered(sheet: Spreadsheet, column: int) -> bool:
    """As "Option 1" is. It is one of a set, and would make no sense without its label."""
    return bool(re.search(r"\w \d$", label_of(sheet.columns[column])))


def _possible_titles(sheet: Spreadsheet, cells: dict[int, list[str]]) -> list[int]:
    """Short columns, of words if there are any."""
    likely = [
        n
        for n in cells
        if role_of(sheet.columns[n]) not in _NO_TITLES
        and not _is_numbered(sheet, n)
        and not are_truths(cells[n])
    ]
    wordy = [n for n in likely if any(re.search(r"[^\W\d]", cell) for cell in cells[n])]
    columns = wordy or likely or (list(cells) if len(cells) == len(sheet.columns) else [])
    return [n for n in columns if cells[n] and _mean_length(cells[n]) <= _MAX_TITLE_LENGTH]


def _are_colours(cells: list[str]) -> bool:
    return 2 * sum(1 for cell in cells if colour_of(cell)) > len(cells)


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


def roles_told(sheet: Spreadsheet, roles: Roles, *, markdown: bool | None) -> Iterator[str]:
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
        "Icon": names(roles.icon),
        "Printed as values": names(
            roles.cost, roles.type, *(n for n in roles.values if n != roles.icon)
        ),
        "Hidden": names(*roles.hidden),
    }
    told = " ".join(f"{use}: {columns}." for use, columns in uses.items() if columns)
    sheets = series(f'"{name}"' for name in (sheet.name, *sheet.further))
    yield f"From the sheet{'s' if sheet.further else ''} {sheets}. {told}" if sheet.name else told
    if roles.left_off:
        left_off = names(*roles.left_off)
        yield f"Left off, as ids or web addresses: {left_off}. To print one, name it with --show."
    private = [sheet.columns[n] for n in roles.values]
    if private := [name for name in private if role_of(name) in ("id", "notes")]:
        options = " ".join(f'--hide "{name}"' for name in private)
        yield f"If some of those are not for players, add: {options}"
    cells = (row.cells[n] for row in sheet.rows for n in roles.printed)
    if markdown is None and any(map(_OTHER_MARKUP.search, cells)):
        yield "Some cells hold markup such as *italic*. To set it, add --markdown."


def _column_named(sheet: Spreadsheet, name: str) -> int | None:
    """By its header, its label or its number."""
    typed, key = name.strip(), column_key(name)
    labels = [column_key(label_of(header)) for header in sheet.columns]
    numbers = [str(n) for n, _ in enumerate(sheet.columns, 1)]
    for names, wanted in (sheet.columns, typed), (sheet.keys, key), (labels, key), (numbers, typed):
        if wanted and wanted in names:
            return names.index(wanted)
    return None


def _find(sheet: Spreadsheet, name: Written) -> int | None:
    typed = name.strip()
    if (found := _column_named(sheet, typed)) is not None:
        return found
    if typed.lower() == _NONE:
        return None
    known = [column or str(n) for n, column in enumerate(sheet.columns, 1)]
    raise refusal(f'there is no column "{typed}"', suggest(typed, known), name.source)


def _is_image(cell: str) -> bool:
    return bool(IMAGE_FILE.fullmatch(cell))


def _are_types(cells: list[str]) -> bool:
    are_short = all(len(cell) <= _MAX_TYPE_LENGTH and "\n" not in cell for cell in cells)
    return are_short and 0 < len(set(cells)) <= _MAX_TYPES
