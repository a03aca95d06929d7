"""Checks the draws of a setup. It shares no code with the generator."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from kitgen.problems import JsonPath, Problem, counted, series, suggest
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.cells import cell_name
from kitgen.systems.draws.draw import Draw
from kitgen.systems.system import Json, is_whole, lopsided, quoted

_MAX_PROBLEMS = 20  # for a draw
_MAX_CHOICES_SEARCHED = 200


@dataclass(frozen=True)
class _Spot:
    """Part of a draw: what it holds, what players call it, and the way to it in the JSON."""

    value: Any
    name: str
    path: JsonPath

    def within(self, step: str | int, name: str) -> "_Spot":
        return _Spot(self.value[step], f"{self.name}, {name}", (*self.path, step))

    def problem(self, what: str, hint: str, *, warning: bool = False) -> Problem:
        return Problem(f"{self.name}: {what}", hint, warning=warning, path=self.path)


def check_draws(setup: Json, draws: Sequence[Draw]) -> Iterator[Problem]:
    results, names = setup.get("draws", {}), [draw.name for draw in draws]
    if not isinstance(results, dict):
        yield Problem("the draws are not a mapping", "Give each draw by its name.", path=("draws",))
        return
    for name in results:
        if name not in names:
            what = f"{quoted(name)} is not a draw of this game"
            yield Problem(what, suggest(name, names), path=("draws", name))
    valid: dict[str, _Spot] = {}
    for draw in sorted(draws, key=lambda draw: draw.spec.over is not None):
        if draw.name not in results:
            yield Problem(f"{draw.name} is missing", 'Add it under "draws".', path=("draws",))
            continue
        whole = _Spot(results[draw.name], draw.name, ("draws", draw.name))
        if draw.spec.over is not None and draw.spec.over not in valid:
            continue  # what it must cover is not known until the draw under it is fixed
        problems = _check_draw(whole, draw, valid.get(draw.spec.over or ""))
        yield from (found := list(islice(problems, _MAX_PROBLEMS)))
        if next(problems, None):
            yield whole.problem("there are more faults", "Fix these, and check again.")
        if all(problem.warning for problem in found):
            valid[draw.name] = whole
    for deck in dict.fromkeys(draw.shared_deck for draw in draws if draw.shared_deck):
        dealt = [draw for draw in draws if draw.shared_deck == deck and draw.name in valid]
        cards = [spot for draw in dealt for spot in _all_spots(valid[draw.name], draw)]
        if len(dealt) > 1:
            yield from islice(_check_stock(cards, dealt[0]), _MAX_PROBLEMS)


def _shares(whole: _Spot, draw: Draw) -> list[_Spot]:
    return [whole.within(seat, seat) for seat in draw.seats] or [whole]


def _all_spots(whole: _Spot, draw: Draw) -> list[_Spot]:
    return [spot for share in _shares(whole, draw) for spot in _spots(share, draw)]


def _check_draw(whole: _Spot, draw: Draw, base: _Spot | None) -> Iterator[Problem]:
    """A stage is checked only if those before it are valid."""
    if draw.seats and (problems := list(_check_seats(whole, draw.seats))):
        yield from problems
        return
    shares = _shares(whole, draw)
    if problems := [problem for share in shares for problem in _check_shape(share, draw)]:
        yield from problems
        return
    hands = [_spots(share, draw) for share in shares]
    if base:
        pairs = zip(_all_spots(whole, draw), _all_spots(base, draw), strict=True)
        problems += (p for over, under in pairs for p in _check_cover(over, under, draw))
        hands = [[spot for spot in hand if spot.value is not None] for hand in hands]
    lots = hands if draw.spec.repeat else [[spot for hand in hands for spot in hand]]
    for lot in lots:
        found = _check_range(lot, *draw.spec.range) if draw.spec.range else _check_stock(lot, draw)
        problems += islice(found, _MAX_PROBLEMS + 1)
    yield from problems
    for share in shares:
        yield from _check_neighbours(share, draw)
    if not problems and draw.spec.max_spread is not None:
        yield from _check_spread(whole, hands, draw)


def _check_cover(over: _Spot, under: _Spot, draw: Draw) -> Iterator[Problem]:
    is_left_out = _identity(under.value) in map(_identity, draw.spec.except_)
    if is_left_out and over.value is not None:
        what = f"{quoted(over.value)} lies on {quoted(under.value)}, which takes none"
        yield over.problem(what, "Write null here.")
    elif not is_left_out and over.value is None:
        yield over.problem(f"nothing lies on {quoted(under.value)}", "Give it a value.")


def _check_seats(whole: _Spot, seats: Sequence[str]) -> Iterator[Problem]:
    hint = f"Give an entry for {series(seats)}."
    if not isinstance(whole.value, dict):
        yield whole.problem("this is not given seat by seat", hint)
        return
    for seat in seats:
        if seat not in whole.value:
            yield whole.problem(f"{seat} has nothing", hint)
    for seat in whole.value:
        if seat not in seats:
            yield whole.within(seat, seat).problem("this is not a seat at this table", hint)


def _check_shape(share: _Spot, draw: Draw) -> Iterator[Problem]:
    if draw.lengths:
        yield from _check_length(share, len(draw.lengths), "row")
        rows = share.value if isinstance(share.value, list) else []
        for row, length in enumerate(draw.lengths[: len(rows)]):
            yield from _check_length(share.within(row, f"row {row + 1}"), length, "cell")
    elif draw.spec.count:
        yield from _check_length(share, draw.spec.count, "item")


def _check_length(spot: _Spot, length: int, noun: str) -> Iterator[Problem]:
    if not isinstance(spot.value, list):
        hint = f"Give {counted(length, noun)}, in square brackets."
        yield spot.problem(f"{quoted(spot.value)} is not a list of {noun}s", hint)
    elif len(spot.value) != length:
        what = f"{counted(len(spot.value), noun)}; there should be {length}"
        yield spot.problem(what, f"Add or remove {noun}s.")


def _spots(share: _Spot, draw: Draw) -> list[_Spot]:
    if draw.lengths:
        return [_cell(share, r, c) for r, length in enumerate(draw.lengths) for c in range(length)]
    return [share.within(n, f"item {n + 1}") for n in range(draw.spec.count or 0)] or [share]


def _cell(grid: _Spot, row: int, column: int) -> _Spot:
    name = f"{grid.name}, {cell_name((row, column))}"
    return _Spot(grid.value[row][column], name, (*grid.path, row, column))


def _check_range(spots: list[_Spot], least: int, most: int) -> Iterator[Problem]:
    for spot in spots:
        if not is_whole(spot.value) or not least <= spot.value <= most:
            hint = f"Write a whole number from {least} to {most}, without quotes."
            yield spot.problem(f"{quoted(spot.value)} is not in the range", hint)


def _identity(value: object) -> Hashable:
    """Tells true from 1, and 1 from "1", but takes a row's columns in any order."""
    if isinstance(value, dict):
        return frozenset((key, repr(cell)) for key, cell in value.items())
    return repr(value)


def _check_stock(spots: list[_Spot], draw: Draw) -> Iterator[Problem]:
    stock = draw.stock
    held = dict(zip(map(_identity, stock.items), stock.copies or (), strict=True))
    used = Counter(_identity(spot.value) for spot in spots)
    seen: Counter[Hashable] = Counter()
    for spot in spots:
        seen[item := _identity(spot.value)] += 1
        if item not in held:
            yield spot.problem(
                f"{quoted(spot.value)} is not in {stock.name}", _hint_for(spot, draw)
            )
        elif seen[item] == held[item] + 1:
            what = f"{quoted(spot.value)} is drawn {counted(used[item], 'time')}"
            hint = f"Change {used[item] - held[item]} of them."
            yield spot.problem(f"{what}, and {stock.name} has {held[item]}", hint)


def _hint_for(unknown: _Spot, draw: Draw) -> str:
    if draw.spec.table or draw.spec.deck:
        return "Copy one of its rows, with every column. If the file has changed, roll again."
    for item in draw.stock.items:
        if str(item) == str(unknown.value):
            return f"Write it as {quoted(item)}."
    return suggest(unknown.value, map(str, draw.stock.items[:_MAX_CHOICES_SEARCHED]))


def _earlier_neighbours(row: int, column: int, draw: Draw) -> list[tuple[int, int]]:
    """To the left and above. Some may lie off the board."""
    above = [column]
    if draw.spec.diagonals:
        above = [column, column - 1, column + 1]
    elif draw.is_hexes and row:
        growth = draw.lengths[row] - draw.lengths[row - 1]
        starts_further_left = growth > 0 if growth else row % 2 == 0
        above = [column - 1, column] if starts_further_left else [column, column + 1]
    return [(row, column - 1), *((row - 1, each) for each in above)]


def _check_neighbours(share: _Spot, draw: Draw) -> Iterator[Problem]:
    rows = share.value
    banned = {frozenset(map(_identity, pair)) for pair in draw.spec.apart}
    if not banned:
        return
    for row, column in ((r, c) for r, length in enumerate(draw.lengths) for c in range(length)):
        for r, c in _earlier_neighbours(row, column, draw):
            if r < 0 or not 0 <= c < draw.lengths[r]:
                continue
            if {_identity(rows[row][column]), _identity(rows[r][c])} in banned:
                what = f"{quoted(rows[row][column])} is next to {quoted(rows[r][c])}"
                hint = "They may not be neighbours, so move one."
                yield _cell(share, row, column).problem(f"{what} at {cell_name((r, c))}", hint)


def _check_spread(whole: _Spot, hands: list[list[_Spot]], draw: Draw) -> Iterator[Problem]:
    column = column_key(draw.spec.total or "")
    totals = {
        seat: sum(spot.value[column] if draw.spec.total else spot.value for spot in hand)
        for seat, hand in zip(draw.seats, hands, strict=True)
    }
    for what, hint in lopsided(totals, draw.spec.max_spread):
        yield whole.problem(what, hint, warning=True)
