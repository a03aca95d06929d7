"""One draw, made ready to roll. A draw that makes no sense, or cannot be met, is refused here."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from kitgen.problems import KitError, Problem, Report, series, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.spreadsheet.read import column_key
from kitgen.systems.chance import Chance
from kitgen.systems.draws.feasibility import at_key, obstacle
from kitgen.systems.draws.layouts import Demand, Filling
from kitgen.systems.draws.model import DrawSpec
from kitgen.systems.draws.search import draw_boards
from kitgen.systems.draws.stock import Stock, read_stock

_STOCK_KEYS = ("range", "bag", "pick", "table")


@dataclass(frozen=True)
class Draw:
    name: str
    spec: DrawSpec
    seats: Sequence[str]  # none unless it is drawn for each seat
    stock: Stock
    demand: Demand

    def roll(self, chance: Chance) -> object:
        results = [self._shaped(board) for board in draw_boards(chance, self.demand)]
        return dict(zip(self.seats, results, strict=True)) if self.seats else results[0]

    def in_order(self, saved: Any) -> object:
        """A result with its seats and columns in the game's order, since tools sort JSON keys."""
        if self.seats:
            return {seat: self._columns_in_order(saved[seat]) for seat in self.seats}
        return self._columns_in_order(saved)

    def _columns_in_order(self, saved: Any) -> object:
        if not isinstance(first := self.stock.items[0], dict):
            return saved
        if isinstance(saved, list):
            return [self._columns_in_order(row) for row in saved]
        return {column: saved[column] for column in first}

    def _shaped(self, board: Filling) -> object:
        items = [copy(self.stock.items[kind]) for kind in board]
        if grid := self.spec.grid:
            return [items[at : at + grid.columns] for at in range(0, len(items), grid.columns)]
        return items if self.spec.count else items[0]


def prepare_draw(
    name: str, spec: DrawSpec, seats: Sequence[str], folder: GameFolder, report: Report
) -> Draw:
    def refuse(*faults: Problem) -> None:
        if faults:
            raise KitError(
                *(Problem(f"{name}: {f.what}", f.cure, spec.source(str(f.path[0]))) for f in faults)
            )

    refuse(*_shape_faults(spec), *_seat_faults(spec, seats))
    stock, seats = read_stock(spec, folder, report), seats if spec.per else ()
    refuse(*_item_faults(spec, stock))
    demand = _demand(spec, stock, len(seats) or 1)
    if fault := obstacle(demand, stock, "grid" if spec.grid else "count"):
        refuse(fault)
    return Draw(name, spec, seats, stock, demand)


def _shape_faults(spec: DrawSpec) -> Iterator[Problem]:
    given = [key for key in _STOCK_KEYS if getattr(spec, key) is not None]
    if not given:
        yield at_key("", "there is nothing to draw from", f"Add {series(_STOCK_KEYS, 'or')}.")
    if len(given) > 1:
        yield at_key(given[1], f"this draw has {series(given)}", "Keep one.")
    elif spec.grid and given in (["pick"], ["table"]):
        yield at_key(given[0], f"{given[0]} cannot fill a grid", "Use a bag or a range.")
    if spec.grid and spec.count:
        yield at_key("count", "this draw has both a grid and a count", "Keep one.")
    if not spec.grid and (spec.apart or spec.diagonals):
        key = "apart" if spec.apart else "diagonals"
        yield at_key(key, "only the cells of a grid have neighbours", f"Add grid, or remove {key}.")
    if spec.total is not None and spec.table is None:
        yield at_key("total", "total names a column, and this draw has no table", "Remove it.")


def _seat_faults(spec: DrawSpec, seats: Sequence[str]) -> Iterator[Problem]:
    if spec.per and not seats:
        yield at_key("per", "the game has no seats", "Add seats: [north, south] under rules.")
    for key, is_given in ("max_spread", spec.max_spread is not None), ("repeat", spec.repeat):
        if is_given and not spec.per:
            yield at_key(key, f"{key} compares seats", f"Add per: seat, or remove {key}.")
    if spec.range and spec.repeat is False:
        hint = "For numbers that all differ, list them under pick."
        yield at_key("repeat", "numbers from a range can always repeat", hint)
    if spec.table and spec.max_spread is not None and spec.total is None:
        hint = "Name the column to add up, as in total: strength."
        yield at_key("max_spread", "a row is not a number", hint)


def _item_faults(spec: DrawSpec, stock: Stock) -> Iterator[Problem]:
    for item in dict.fromkeys(item for pair in spec.apart for item in pair):
        if spec.range and not (isinstance(item, int) and item in stock.items):
            hint = f"Give numbers from {spec.range[0]} to {spec.range[1]}."
            yield at_key("apart", f'"{item}" is not in the range', hint)
        elif not spec.range and item not in stock.items:
            hint = suggest(item, map(str, stock.items))
            yield at_key("apart", f'"{item}" is not in {stock.name}', hint)
    if spec.max_spread is not None and (spec.bag or spec.pick):
        for word in [item for item in stock.items if not isinstance(item, int)][:1]:
            what = f'"{word}" cannot be added to a seat\'s total'
            yield at_key("max_spread", what, "Use whole numbers, or remove max_spread.")
    must_differ = (spec.count or 1) > 1 or (spec.per and not spec.repeat)
    if spec.pick and must_differ and len(stock.items) < len(spec.pick):
        twice = next(i for i, n in zip(stock.items, stock.copies or (), strict=True) if n > 1)
        what = f'"{twice}" is listed more than once, and the picks must differ'
        yield at_key("pick", what, "List it once, or write bag for pick to allow copies.")


def _demand(spec: DrawSpec, stock: Stock, boards: int) -> Demand:
    rows, columns = (spec.grid.rows, spec.grid.columns) if spec.grid else (1, spec.count or 1)
    pairs = [(stock.items.index(one), stock.items.index(other)) for one, other in spec.apart]
    return Demand(
        boards,
        rows,
        columns,
        worth=_worth(spec, stock),
        supply=stock.copies,
        shared=stock.copies is not None and not spec.repeat,
        apart=frozenset(pairs + [(other, one) for one, other in pairs]),
        diagonals=spec.diagonals,
        max_spread=spec.max_spread if boards > 1 else None,
    )


def _worth(spec: DrawSpec, stock: Stock) -> Sequence[int]:
    if isinstance(stock.items, range):
        return stock.items
    column = column_key(spec.total or "")
    values = (item.get(column) if isinstance(item, dict) else item for item in stock.items)
    return tuple(value if isinstance(value, int) else 0 for value in values)
