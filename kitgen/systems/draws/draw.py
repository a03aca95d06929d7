"""One draw, made ready to roll. A draw that makes no sense, or cannot be met, is refused here."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from os.path import normpath
from typing import Any

from kitgen.document.geometry.lattices import sites_of
from kitgen.problems import KitError, Problem, Report, series, suggest
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.chance import Chance
from kitgen.systems.draws.feasibility import at_key, obstacle
from kitgen.systems.draws.model import MAX_ITEMS, DrawSpec, Scalar
from kitgen.systems.draws.solver.layouts import Constraints, Filling
from kitgen.systems.draws.solver.search import draw_boards
from kitgen.systems.draws.stock import Stock, read_stock

_STOCK_KEYS = ("range", "bag", "pick", "table", "deck")
_SHAPE_KEYS = ("grid", "hexes", "over", "count")


@dataclass(frozen=True)
class Draw:
    name: str
    spec: DrawSpec
    seats: Sequence[str]  # none unless it is drawn for each seat
    stock: Stock
    constraints: Constraints
    lengths: tuple[int, ...] = ()  # of its rows, if it has any
    is_hexes: bool = False

    @property
    def shared_deck(self) -> str | None:
        """The file that it is dealt from, unless each seat has all of that to itself."""
        return normpath(self.spec.deck) if self.spec.deck and not self.spec.repeat else None

    def roll(self, chance: Chance) -> dict[str, object]:
        return {self.name: self.result(draw_boards(chance.branch(self.name), self.constraints))}

    def result(self, boards: list[Filling]) -> object:
        return self.arranged([[copy(self.stock.items[kind]) for kind in b] for b in boards])

    def arranged(self, boards: list[list[Any]]) -> object:
        """Each board's items, as a setup holds them."""
        results = [self._shaped(items) for items in boards]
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

    def _shaped(self, items: list[Any]) -> object:
        if self.lengths:
            return [items[start:end] for start, end in pairwise((0, *accumulate(self.lengths)))]
        return items if self.spec.count else items[0]


def prepare_draw(
    name: str,
    specs: Mapping[str, DrawSpec],
    seats: Sequence[str],
    folder: GameFolder,
    report: Report,
) -> Draw:
    """One that lies over another is checked further with it, by `Layered`."""

    def refuse(*faults: Problem) -> None:
        if faults:
            raise KitError(
                *(Problem(f"{name}: {f.what}", f.cure, spec.source(str(f.path[0]))) for f in faults)
            )

    spec = specs[name]
    refuse(*_base_faults(name, specs))
    base = specs[spec.over] if spec.over is not None else spec
    refuse(*_shape_faults(spec, base), *_seat_faults(spec, base, seats))
    stock, seats = read_stock(spec, folder, report), seats if base.per else ()
    refuse(*_item_faults(spec, stock))
    if spec.except_:
        refuse(*_unknown_items("except", spec.except_, read_stock(base, folder, report)))
    lengths = (base.grid.columns,) * base.grid.rows if base.grid else ()
    constraints = _constraints(spec, stock, len(seats) or 1, lengths)
    if base.hexes:
        lengths = base.hexes.lengths
        touching = tuple(tuple(n.index for n in s.neighbours) for s in sites_of("hex", lengths, 1))
        constraints = replace(constraints, columns=len(touching), touching=touching)
    size_key = next((key for key in _SHAPE_KEYS if getattr(spec, key)), "count")
    if spec.over is None and (fault := obstacle(constraints, stock, size_key)):
        refuse(fault)
    if spec.over is not None and sum(stock.copies or ()) > MAX_ITEMS:
        refuse(at_key("bag", f"the bag has more than {MAX_ITEMS:,} items", "Use fewer."))
    return Draw(name, spec, seats, stock, constraints, lengths, base.hexes is not None)


def _base_faults(name: str, specs: Mapping[str, DrawSpec]) -> Iterator[Problem]:
    spec = specs[name]
    if spec.over is None:
        if spec.except_:
            yield at_key("except", "except does nothing without over", "Add over, or remove it.")
        return
    bases = [other for other, each in specs.items() if (each.grid or each.hexes) and other != name]
    if spec.over not in bases:
        hint = suggest(spec.over, bases) if bases else "Add one, or remove over."
        yield at_key("over", f'"{spec.over}" is not another draw with a grid or hexes', hint)
    elif spec.per and not specs[spec.over].per:
        yield at_key(
            "per", f"{spec.over} is not drawn for each seat", "Give per to both or neither."
        )
    if spec.max_spread is not None:
        yield at_key("max_spread", "a draw over another cannot have a max_spread", "Remove it.")


def _shape_faults(spec: DrawSpec, base: DrawSpec) -> Iterator[Problem]:
    given = [key for key in _STOCK_KEYS if getattr(spec, key) is not None]
    shapes = [key for key in _SHAPE_KEYS if getattr(spec, key) is not None]
    has_cells = base.grid or base.hexes
    if not given:
        yield at_key("", "there is nothing to draw from", f"Add {series(_STOCK_KEYS, 'or')}.")
    if len(given) > 1:
        yield at_key(given[1], f"this draw has {series(given)}", "Keep one.")
    elif has_cells and given in (["pick"], ["table"], ["deck"]):
        yield at_key(given[0], f"{given[0]} cannot fill a grid", "Use a bag or a range.")
    if len(shapes) > 1:
        yield at_key(shapes[1], f"this draw has {series(shapes)}", "Keep one.")
    if not has_cells and (spec.apart or spec.diagonals):
        key = "apart" if spec.apart else "diagonals"
        yield at_key(key, "only the cells of a grid have neighbours", f"Add grid, or remove {key}.")
    if base.hexes and spec.diagonals:
        yield at_key("diagonals", "hexes touch only at their sides", "Remove it.")
    if spec.total is not None and spec.table is None and spec.deck is None:
        yield at_key("total", "total names a column, and this draw has no table", "Remove it.")


def _seat_faults(spec: DrawSpec, base: DrawSpec, seats: Sequence[str]) -> Iterator[Problem]:
    if spec.per and not seats:
        yield at_key("per", "the game has no seats", "Add seats: [north, south] under rules.")
    for key, is_given in ("max_spread", spec.max_spread is not None), ("repeat", spec.repeat):
        if is_given and not base.per:
            yield at_key(key, f"{key} compares seats", f"Add per: seat, or remove {key}.")
    if spec.range and spec.repeat is False:
        hint = "For numbers that all differ, list them under pick."
        yield at_key("repeat", "numbers from a range can always repeat", hint)
    if (spec.table or spec.deck) and spec.max_spread is not None and spec.total is None:
        hint = "Name the column to add up, as in total: strength."
        yield at_key("max_spread", "a row is not a number", hint)


def _unknown_items(key: str, items: Sequence[Scalar], stock: Stock) -> Iterator[Problem]:
    for item in dict.fromkeys(items):
        if isinstance(stock.items, range):
            if not (isinstance(item, int) and item in stock.items):
                hint = f"Give numbers from {stock.items[0]} to {stock.items[-1]}."
                yield at_key(key, f'"{item}" is not in the range', hint)
        elif item not in stock.items:
            where = "the draw under it" if key == "except" else stock.name
            yield at_key(key, f'"{item}" is not in {where}', suggest(item, map(str, stock.items)))


def _item_faults(spec: DrawSpec, stock: Stock) -> Iterator[Problem]:
    yield from _unknown_items("apart", [item for pair in spec.apart for item in pair], stock)
    if spec.max_spread is not None and (spec.bag or spec.pick):
        for word in [item for item in stock.items if not isinstance(item, int)][:1]:
            what = f'"{word}" cannot be added to a seat\'s total'
            yield at_key("max_spread", what, "Use whole numbers, or remove max_spread.")
    must_differ = (spec.count or 1) > 1 or (spec.per and not spec.repeat)
    if spec.pick and must_differ and len(stock.items) < len(spec.pick):
        twice = next(i for i, n in zip(stock.items, stock.copies or (), strict=True) if n > 1)
        what = f'"{twice}" is listed more than once, and the picks must differ'
        yield at_key("pick", what, "List it once, or write bag for pick to allow copies.")


def _constraints(
    spec: DrawSpec, stock: Stock, boards: int, lengths: tuple[int, ...]
) -> Constraints:
    rows, columns = (len(lengths), lengths[0]) if lengths else (1, spec.count or 1)
    pairs = [(stock.items.index(one), stock.items.index(other)) for one, other in spec.apart]
    return Constraints(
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
