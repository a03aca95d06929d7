"""One draw, made ready to roll. A draw that makes no sense, or cannot be met, is refused here."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise, product
from os.path import normpath
from typing import Any

from kitgen.document.geometry.lattices import sites_of
from kitgen.problems import KitError, Problem, Report
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.chance import Chance
from kitgen.systems.draws.draw_faults import (
    SHAPE_KEYS,
    base_faults,
    item_faults,
    place_faults,
    place_names,
    rule_faults,
    seat_faults,
    shape_faults,
    unknown_items,
)
from kitgen.systems.draws.feasibility import at_key, obstacle, size_fault
from kitgen.systems.draws.model import MAX_CELLS, MAX_ITEMS, RULE_KEYS, DrawSpec
from kitgen.systems.draws.solver.layouts import Constraints, Filling
from kitgen.systems.draws.solver.search import draw_boards
from kitgen.systems.draws.stock import Stock, read_stock
from kitgen.systems.draws.values import Scalar, scalar


@dataclass(frozen=True)
class Draw:
    name: str
    spec: DrawSpec
    seats: Sequence[str]  # none unless it is drawn for each seat
    stock: Stock
    constraints: Constraints
    lengths: tuple[int, ...] = ()  # of its rows, if it has any
    is_hexes: bool = False
    fixed: Mapping[int, Scalar] = field(default_factory=dict)  # by the number of the cell

    @property
    def has_rules(self) -> bool:
        """Whether it needs more than keeping values apart and totals close."""
        fills_with_rows = self.lengths and self.stock.key in ("pick", "table", "deck")
        return bool(fills_with_rows) or any(getattr(self.spec, key) for key in RULE_KEYS)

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
        return {column: saved[column] for column in first} if isinstance(saved, dict) else saved

    def flattened(self, share: Any) -> list[Any]:
        """One seat's items, or the whole table's."""
        if self.lengths:
            return [item for row in share for item in row]
        return list(share) if self.spec.count else [share]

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
    """Whether its rules can be met with those of other draws is found later, with its lot."""

    def refuse(*faults: Problem) -> None:
        if faults:
            raise KitError(
                *(Problem(f"{name}: {f.what}", f.cure, spec.source(str(f.path[0]))) for f in faults)
            )

    spec, players = specs[name], len(seats)
    refuse(*base_faults(name, specs))
    base = specs[spec.over] if spec.over is not None else spec
    refuse(*shape_faults(spec, base), *seat_faults(spec, base, seats))
    lengths = (base.grid.columns,) * base.grid.rows if base.grid else ()
    lengths, seats = base.hexes.lengths if base.hexes else lengths, seats if base.per else ()
    places = place_names(lengths, spec.count)
    refuse(*place_faults(spec, places))
    under = read_stock(base, folder, report, players, _needed(base, len(places), seats))
    stock = under
    if spec is not base:
        needed = min(_needed(spec, len(places), seats), _coverable(spec, base, under, seats))
        stock = read_stock(spec, folder, report, players, needed)
    refuse(*item_faults(spec, stock), *rule_faults(spec, stock, lengths))
    refuse(*unknown_items("except", spec.except_, under, base))
    constraints = _constraints(spec, stock, len(seats) or 1, () if base.hexes else lengths)
    if base.hexes:
        touching = tuple(tuple(n.index for n in s.neighbours) for s in sites_of("hex", lengths, 1))
        constraints = replace(constraints, columns=len(touching), touching=touching)
    fixed = {places[cell.upper()]: value for cell, value in spec.fixed.items()}
    draw = Draw(name, spec, seats, stock, constraints, lengths, base.hexes is not None, fixed)
    size_key = next((key for key in SHAPE_KEYS if getattr(spec, key)), "count")
    if spec.over is None:
        # A value that is fixed, and is not in the bag, takes nothing from it.
        extra = sum(not stock.kinds_named(value) for value in fixed.values())
        fault = size_fault(constraints, stock, size_key, extra)
        refuse(*filter(None, [fault or (None if draw.has_rules else obstacle(constraints, stock))]))
    elif sum(stock.copies or ()) > MAX_ITEMS:
        refuse(at_key("bag", f"the bag has more than {MAX_ITEMS:,} items", "Use fewer."))
    return draw


def _needed(spec: DrawSpec, cells: int, seats: Sequence[str]) -> int:
    """How many one bag must give."""
    in_the_bag = set(map(scalar, spec.bag or ()))
    cells -= sum(value not in in_the_bag for value in spec.fixed.values())
    return cells * (1 if spec.repeat else len(seats) or 1)


def _coverable(layer: DrawSpec, base: DrawSpec, under: Stock, seats: Sequence[str]) -> int:
    """The most cells that a layer's bag can have to cover, as far as the bag under it tells."""
    if under.copies is None:
        return MAX_CELLS
    copies = zip(under.items, under.copies, strict=True)
    held = sum(n for item, n in copies if under.label(item) not in layer.except_)
    extra = sum(not under.kinds_named(v) and v not in layer.except_ for v in base.fixed.values())
    boards = 1 if layer.repeat else len(seats) or 1
    return held * (boards if base.repeat else 1) + extra * boards


def _constraints(
    spec: DrawSpec, stock: Stock, boards: int, lengths: tuple[int, ...]
) -> Constraints:
    rows, columns = (len(lengths), lengths[0]) if lengths else (1, spec.count or 1)
    named = stock.kinds_named
    pairs = [pair for one, other in spec.apart for pair in product(named(one), named(other))]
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
