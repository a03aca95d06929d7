"""What a draw takes its items from: a range, a bag, a list or a spreadsheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kitgen.problems import Report, counted, refusal, series, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.images.folder import IMAGE_FILE
from kitgen.sources.spreadsheet.column_names import column_key, columns_for
from kitgen.sources.spreadsheet.copies import copies_column, copies_of
from kitgen.sources.spreadsheet.read import Spreadsheet, read_spreadsheet
from kitgen.sources.spreadsheet.rows import row_id
from kitgen.systems.draws.model import REST, DrawSpec
from kitgen.systems.draws.values import Item, Scalar, scalar

HIDDEN = "hidden"  # in place of what a seat may not see

_Row = tuple[tuple[str, Scalar], ...]


@dataclass(frozen=True)
class Stock:
    key: str  # in the draw
    name: str  # in a sentence
    items: Sequence[Item]  # all different
    copies: tuple[int, ...] | None  # of each item, or None if there is no end to them
    # For a spreadsheet: the column that names a row, the others that are read aloud, and row_ids.
    title: str = ""
    told: Sequence[str] = ()
    ids: Mapping[_Row, str] = field(default_factory=dict)
    private: frozenset[str] = frozenset()  # the columns that are the designer's own

    def id_of(self, item: object) -> str:
        return self.ids.get(tuple(item.items()), "") if isinstance(item, dict) else ""

    def label(self, item: object) -> object:
        """What rules call an item. A row goes by its name."""
        return item.get(self.title) if isinstance(item, dict) else item

    def kinds_named(self, label: Scalar) -> list[int]:
        if isinstance(self.items, range):
            return (
                [self.items.index(label)] if isinstance(label, int) and label in self.items else []
            )
        return self._kinds.get(label, [])

    @cached_property
    def _kinds(self) -> dict[object, list[int]]:
        kinds: dict[object, list[int]] = {}
        for kind, item in enumerate(self.items):
            kinds.setdefault(self.label(item), []).append(kind)
        return kinds


def _bag(spec: DrawSpec, players: int, needed: int) -> Stock:
    """`needed` is how many the draw takes from it."""
    amounts = dict(sorted((spec.bag or {}).items()))  # --set reorders, which must change no roll
    rests, place = [name for name in amounts if amounts[name] == REST], spec.source("bag")
    for name, amount in amounts.items():
        if isinstance(amount, dict):
            if not players:
                raise refusal(
                    f'"{name}" follows the players, and the game has none',
                    "Add players: 5 under rules.",
                    place,
                )
            amounts[name] = amount.get(
                str(max((n for n in map(int, amount) if n <= players), default=0)), 0
            )
    if rests[1:]:
        raise refusal(
            f"{series(rests)} cannot each be the rest", "Give all but one a number.", place
        )
    for name in rests:
        if (others := sum(n for n in amounts.values() if n != REST)) > needed:
            whose = f" for {counted(players, 'player')}" if spec.per else ""
            has = f'the bag has {counted(others, "item")} besides "{name}"'
            what = f"{has}, and{whose} the draw takes only {needed:,}"
            raise refusal(
                what,
                "Give fewer of them, or add players." if spec.per else "Give fewer of them.",
                place,
            )
        amounts[name] = needed - others
    return Stock("bag", "the bag", list(map(scalar, amounts)), tuple(amounts.values()))


def read_stock(
    spec: DrawSpec, folder: GameFolder, report: Report, players: int, needed: int
) -> Stock:
    if spec.range is not None:
        return Stock("range", "the range", range(spec.range[0], spec.range[1] + 1), None)
    if spec.bag is not None:
        return _bag(spec, players, needed)
    if spec.pick is not None:
        listed = Counter(spec.pick)
        return Stock("pick", "the list", list(listed), tuple(listed.values()))
    key, file = ("deck", spec.deck) if spec.deck is not None else ("table", str(spec.table))
    place = spec.source(key)
    sheet = read_spreadsheet(folder.file(file, place), report, place, folder.encoding)
    # How many there are is no fact about a card, and may change after a setup is saved.
    skipped = copies_column(sheet) if key == "deck" else None
    counts = copies_of(sheet, report) if key == "deck" else [1] * len(sheet.rows)
    rows, ids = Counter[_Row](), dict[_Row, str]()
    for number, (row, count) in enumerate(zip(_rows(spec, sheet, file), counts, strict=True), 1):
        rows[cells := tuple(cell for n, cell in enumerate(row) if n != skipped)] += count
        ids.setdefault(cells, row_id(file, number))
    title, *told = _spoken_columns(sheet, skipped)
    notes = {*sheet.hidden, *columns_for("notes", sheet.columns)}
    private = frozenset(sheet.keys[n] for n in notes if n < len(sheet.keys)) - {title}
    if private:
        ids |= _ids_as_seen(ids, private)
    items = [dict(row) for row in rows]
    return Stock(key, file, items, tuple(rows.values()), title, told, ids, private)


def _ids_as_seen(ids: Mapping[_Row, str], private: frozenset[str]) -> dict[_Row, str]:
    """Rows that differ only in private columns cannot be told apart by a seat."""
    seen = [tuple((k, HIDDEN if k in private else cell) for k, cell in row) for row in ids]
    times = Counter(seen)
    return {row: found for row, found in zip(seen, ids.values(), strict=True) if times[row] == 1}


def _spoken_columns(sheet: Spreadsheet, skipped: int | None) -> list[str]:
    """The name comes first. Files of pictures, and what a workbook hides, are not for players."""
    columns = [n for n in range(len(sheet.keys)) if n != skipped]
    spoken = [
        n
        for n in columns
        if n not in sheet.hidden and not any(IMAGE_FILE.fullmatch(r.cells[n]) for r in sheet.rows)
    ]
    named = [n for n in columns_for("title", sheet.columns) if n in spoken]
    return [sheet.keys[n] for n in dict.fromkeys(named[:1] + spoken or columns[:1] or [0])]


def _rows(spec: DrawSpec, sheet: Spreadsheet, file: str) -> list[_Row]:
    keys = sheet.keys
    for key, times in Counter(filter(None, map(column_key, sheet.columns))).items():
        if times > 1:
            raise refusal(f'{times} columns are named "{key}"', "Rename one.", sheet.source)
    if spec.total is not None:
        if (total := column_key(spec.total)) not in keys:
            what = f'{file} has no column "{spec.total}"'
            raise refusal(what, suggest(total, keys), spec.source("total"))
        for row in sheet.rows:
            if not isinstance(scalar(cell := row.cells[keys.index(total)]), int):
                what = f'{total} is "{cell}", which cannot be added to a seat\'s total'
                raise refusal(what, "Write a whole number.", row.source)
    return [tuple(zip(keys, map(scalar, row.cells), strict=True)) for row in sheet.rows]
