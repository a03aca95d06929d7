"""The functions that an expression under `require:` can call."""

from collections.abc import Callable, Iterator, Mapping, Sequence, ValuesView
from math import inf
from typing import Any

from kitgen.problems import refusal, suggest
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.draw_faults import place_names
from kitgen.systems.draws.puzzles import neighbours_in
from kitgen.systems.draws.values import scalar

Cells = str | Sequence[str]


class Shape:
    def __init__(self, draw: Draw) -> None:
        self.numbers, self.around = place_names(draw.lengths, None), neighbours_in(draw)
        self.names, self.label = list(self.numbers), draw.stock.label
        self.whole = 6 if draw.is_hexes else 8 if draw.spec.diagonals else 4


class Grid(list[list[Any]]):
    """Rows, as templates have them, that know which of their cells touch."""

    def __init__(self, rows: list[list[Any]], shape: Shape) -> None:
        super().__init__(rows)
        self._shape, self._items = shape, [item for row in rows for item in row]


class Names(list[str]):
    """Of cells, which are easily mistaken for what the cells hold."""


class RequireFunctions:
    """`work` counts the cells that they have looked at."""

    def __init__(self, draws: Sequence[Draw]) -> None:
        self._draws, self.work, self._columns = draws, 0, dict[str, dict[str, None]]()

    def by_name(self) -> dict[str, Callable[..., object]]:
        names = "cells at edge neighbours distance regions count counts total totals spread"
        functions = {name: getattr(self, name) for name in names.split()}
        return functions | {n: _giving_names(functions[n]) for n in ("cells", "edge", "neighbours")}

    def cells(self, board: object, *values: object, **columns: object) -> list[str]:
        grid, is_wanted = self._grid(board), self._test(values, columns)
        return [
            n for n, item in zip(grid._shape.names, grid._items, strict=True) if is_wanted(item)
        ]

    def at(self, board: object, cells: Cells) -> object:
        grid = self._grid(board)
        items = [grid._items[n] for n in _numbers(grid, cells)]
        return items[0] if isinstance(cells, str) else items

    def edge(self, board: object) -> list[str]:
        shape = self._grid(board)._shape
        return [
            name
            for name, near in zip(shape.names, shape.around, strict=True)
            if len(near) < shape.whole
        ]

    def neighbours(self, board: object, cells: Cells) -> list[str]:
        shape = (grid := self._grid(board))._shape
        return [
            shape.names[n]
            for n in sorted({n for c in _numbers(grid, cells) for n in shape.around[c]})
        ]

    def distance(self, board: object, starts: Cells, ends: Cells | None = None) -> float:
        """The fewest steps from any start to any end, or else between two of the starts."""
        around = (grid := self._grid(board))._shape.around
        reached = {cell: (0, cell) for cell in _numbers(grid, starts)}  # steps, and from where
        queue, least = list(reached), inf
        for cell in queue:
            steps, origin = reached[cell]
            for other in around[cell]:
                if other not in reached:
                    reached[other] = steps + 1, origin
                    queue.append(other)
                elif reached[other][1] != origin:
                    least = min(least, steps + 1 + reached[other][0])
        if ends is None:
            return least
        return min((reached[n][0] for n in _numbers(grid, ends) if n in reached), default=inf)

    def regions(self, board: object, *values: object, **columns: object) -> list[list[str]]:
        """Largest first."""
        shape = (grid := self._grid(board))._shape
        left, regions = dict.fromkeys(_numbers(grid, self.cells(board, *values, **columns))), []
        while left:
            region = [left.popitem()[0]]
            for cell in region:
                region += (n for n in shape.around[cell] if left.pop(n, False) is None)
            regions.append([shape.names[n] for n in sorted(region)])
        return sorted(regions, key=len, reverse=True)

    def count(self, things: object, *values: object, **columns: object) -> int:
        if isinstance(things, Names) and (values or columns):
            what = "these are the names of cells, and not what they hold"
            raise refusal(what, "Put at() round them, as in: at(land, edge(land)).")
        return sum(map(self._test(values, columns), self._each(things)))

    def counts(self, shares: object, *values: object, **columns: object) -> list[int]:
        return [self.count(share, *values, **columns) for share in _shares(shares)]

    def total(self, things: object, column: str = "") -> float:
        cells = (_cell(each, column) if column else each for each in self._each(things))
        numbers = [cell for cell in cells if cell != ""]
        for word in (each for each in numbers if not isinstance(each, int | float)):
            hint = (
                "Name its column: total(hand, 'cost')."
                if isinstance(word, dict)
                else "Give numbers."
            )
            raise refusal(
                f"{'a row' if isinstance(word, dict) else repr(word)} cannot be added up", hint
            )
        return float(whole) if (whole := sum(numbers)) % 1 else int(whole)

    def totals(self, shares: object, column: str = "") -> list[float]:
        return [self.total(share, column) for share in _shares(shares)]

    def spread(self, numbers: Sequence[float]) -> float:
        return max(own := list(numbers), default=0) - min(own, default=0)

    def _grid(self, board: object) -> Grid:
        if not isinstance(board, Grid):
            hint = "Give a draw that has a grid or hexes. For one seat's, write land.north."
            raise refusal("this needs a board first", hint)
        self.work += len(board._items)
        return board

    def _each(self, things: object) -> Iterator[Any]:
        """Every item, through seats, rows and hands."""
        self.work += 1
        if isinstance(things, Shares | list | tuple | Iterator | ValuesView):
            for inner in things.values() if isinstance(things, Shares) else things:
                yield from self._each(inner)
        elif things is not None:
            yield things

    def _column(self, key: str) -> dict[str, None]:
        if key not in self._columns:
            rows = (row for draw in self._draws if draw.stock.ids for row in draw.stock.items)
            self._columns[key] = {
                _folded(r[key]): None for r in rows if isinstance(r, dict) and key in r
            }
        return self._columns[key]

    def _test(
        self, values: Sequence[object], columns: Mapping[str, object]
    ) -> Callable[[Any], bool]:
        """A value that no draw has is a slip, which would otherwise pass or fail in silence."""
        wanted = [
            scalar(v) for value in values for v in (value if isinstance(value, list) else [value])
        ]
        for value in wanted:
            if isinstance(value, str) and not any(
                d.stock.kinds_named(value) or value in d.fixed.values() for d in self._draws
            ):
                known = {
                    str(d.stock.label(item)): None
                    for d in self._draws
                    if d.stock.copies
                    for item in d.stock.items
                }
                raise refusal(f'no draw has "{value}"', suggest(value, known))
        for column, cell in columns.items():
            if (
                (own := self._column(column_key(column)))
                and _folded(cell) not in own
                and isinstance(scalar(cell), str)
            ):
                raise refusal(f'no row has "{cell}" under {column}', suggest(cell, own))
        titles = dict.fromkeys(draw.stock.title for draw in self._draws)

        def is_wanted(item: Any) -> bool:
            if not isinstance(item, dict):
                return item is not None and not columns and (not values or item in wanted)
            is_named = not values or any(item.get(title) in wanted for title in titles)
            return is_named and all(
                _folded(_cell(item, key)) == _folded(v) for key, v in columns.items()
            )

        return is_wanted


class Shares(dict[str, Any]):
    """A draw for each seat, which is thus told from a row."""


def _giving_names(function: Callable[..., list[str]]) -> Callable[..., Names]:
    return lambda *arguments, **named: Names(function(*arguments, **named))


def _shares(shares: object) -> Sequence[object]:
    if isinstance(shares, Shares):
        return list(shares.values())
    if not isinstance(shares, list):
        raise refusal("this needs a draw for each seat, or a list", "Give one that has per: seat.")
    return shares


def _folded(value: object) -> str:
    return str(value).casefold()


def _cell(row: object, column: str) -> Any:
    if not isinstance(row, dict):
        return ""
    if (key := column_key(column)) not in row:
        raise refusal(f'there is no column "{column}"', suggest(key, row))
    return row[key]


def _numbers(grid: Grid, cells: Cells) -> list[int]:
    numbers = grid._shape.numbers
    for name in (own := [cells] if isinstance(cells, str) else list(cells)):
        if not isinstance(name, str) or name not in numbers:
            hint = f"Give a name from A1 to {grid._shape.names[-1]}, or cells(board, {name!r})."
            raise refusal(f'"{name}" is not a cell', hint)
    return [numbers[name] for name in own]
