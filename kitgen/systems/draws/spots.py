"""The parts of a saved draw, as its check names them."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from kitgen.problems import JsonPath, Problem
from kitgen.systems.cells import cell_name
from kitgen.systems.draws.draw import Draw


@dataclass(frozen=True)
class Spot:
    """Part of a draw: what it holds, what players call it, and the way to it in the JSON."""

    value: Any
    name: str
    path: JsonPath

    def within(self, step: str | int, name: str) -> "Spot":
        return Spot(self.value[step], f"{self.name}, {name}", (*self.path, step))

    def problem(self, what: str, hint: str, *, warning: bool = False) -> Problem:
        return Problem(f"{self.name}: {what}", hint, warning=warning, path=self.path)


def shares_of(whole: Spot, draw: Draw) -> list[Spot]:
    return [whole.within(seat, seat) for seat in draw.seats] or [whole]


def spots_of(share: Spot, draw: Draw) -> list[Spot]:
    if draw.lengths:
        return [
            cell_of(share, r, c) for r, length in enumerate(draw.lengths) for c in range(length)
        ]
    return [share.within(n, f"item {n + 1}") for n in range(draw.spec.count or 0)] or [share]


def cell_of(grid: Spot, row: int, column: int) -> Spot:
    name = f"{grid.name}, {cell_name((row, column))}"
    return Spot(grid.value[row][column], name, (*grid.path, row, column))


def identity(value: object) -> Hashable:
    """Tells true from 1, and 1 from "1", but takes a row's columns in any order."""
    if isinstance(value, dict):
        return frozenset((key, repr(cell)) for key, cell in value.items())
    return repr(value)


def label_of(item: object, draw: Draw) -> Any:
    """A row goes by its name."""
    return item.get(draw.stock.title) if isinstance(item, dict) else item
