"""Draws as puzzles, and their fillings as items. Stored seeds depend on every line here."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from kitgen.document.geometry.lattices import sites_of
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.solver.layouts import Filling
from kitgen.systems.draws.solver.puzzle import Pool, Puzzle
from kitgen.systems.draws.solver.rules import (
    Apart,
    Around,
    Beside,
    Joined,
    Kinds,
    Rule,
    Spread,
    Unique,
)
from kitgen.systems.draws.values import Scalar

_GAP = -1  # a cell that a layer leaves out. Fixed values that are in no bag are numbered below it.


def neighbours_in(draw: Draw) -> Around:
    if draw.is_hexes:
        return [[n.index for n in site.neighbours] for site in sites_of("hex", draw.lengths, 1)]
    rows, columns = len(draw.lengths), max(draw.lengths, default=0)
    steps = [
        (d, a)
        for d in (-1, 0, 1)
        for a in (-1, 0, 1)
        if (d or a) and (draw.spec.diagonals or not (d and a))
    ]
    return [
        [(r + d) * columns + c + a for d, a in steps if 0 <= r + d < rows and 0 <= c + a < columns]
        for r in range(rows)
        for c in range(columns)
    ]


class Part:
    """One draw's cells in a puzzle, for so many boards."""

    def __init__(self, draw: Draw, boards: int, first: int) -> None:
        self.draw, self.size, stock = draw, draw.constraints.cells, draw.stock
        self.cells = range(first, first + boards * self.size)
        self.boards = [self.cells[n : n + self.size] for n in range(0, len(self.cells), self.size)]
        self._extras = [v for v in dict.fromkeys(draw.fixed.values()) if not stock.kinds_named(v)]

    def kinds(self, *labels: Scalar) -> Kinds:
        extras = (_GAP - 1 - n for n, extra in enumerate(self._extras) if extra in labels)
        return frozenset([*extras, *(k for v in labels for k in self.draw.stock.kinds_named(v))])

    def item(self, kind: int) -> Any:
        if kind > _GAP:
            return copy(item) if isinstance(item := self.draw.stock.items[kind], dict) else item
        return None if kind == _GAP else self._extras[_GAP - 1 - kind]

    def items(self, filling: Filling) -> list[list[Any]]:
        return [[self.item(filling[cell]) for cell in board] for board in self.boards]

    @cached_property
    def fixed(self) -> dict[int, int]:
        kinds = {n: min(self.kinds(value)) for n, value in self.draw.fixed.items()}
        return {board[n]: kind for board in self.boards for n, kind in kinds.items()}

    @cached_property
    def rules(self) -> list[Rule]:
        draw, spec, rules = self.draw, self.draw.spec, list[Rule]()
        around = neighbours_in(draw) if spec.apart or spec.beside or spec.joined else ()
        shunned: dict[int, set[int]] = {}
        for one, other in (pair[::way] for pair in spec.apart for way in (1, -1)):
            for kind in self.kinds(one):
                shunned.setdefault(kind, set()).update(self.kinds(other))
        for board in self.boards:
            rules += [Apart((draw.name, "apart"), board, around, shunned)] if shunned else []
            for one, others in spec.beside:
                rules.append(
                    Beside(
                        (draw.name, "beside"), board, around, self.kinds(one), self.kinds(*others)
                    )
                )
            rules += (
                Joined((draw.name, "joined"), board, around, self.kinds(*g)) for g in spec.joined
            )
            rules += (Unique((draw.name, "unique"), board, mark) for mark in self._marks)
        if spec.max_spread is not None and self.boards[1:]:
            rules.append(
                Spread(
                    (draw.name, "max_spread"), self.cells, self.size, self._worth, spec.max_spread
                )
            )
        return rules

    @cached_property
    def _marks(self) -> list[Any]:
        """What `unique` compares. An empty cell of a spreadsheet is like no other."""
        spec, items = self.draw.spec, self.draw.stock.items
        if spec.unique is True and not spec.range:
            return [{kind: kind for kind in range(len(items))}.get]
        columns = map(column_key, spec.unique if isinstance(spec.unique, list) else ())
        return [{k: _mark(row, c) for k, row in enumerate(items)}.get for c in columns]

    def _worth(self, kind: int) -> int:
        if kind > _GAP:
            return self.draw.constraints.worth[kind]
        return extra if isinstance(extra := self.item(kind), int) else 0

    def lots(self) -> Iterator[tuple[Hashable, Sequence[int], Sequence[int] | None]]:
        """Runs of cells, each with a name for its bag, and its kinds if they are a range's."""
        draw, spec = self.draw, self.draw.spec
        kinds = range(len(draw.stock.items))
        for n, board in enumerate(self.boards):
            if spec.banded and spec.grid:
                band = len(kinds) // spec.grid.columns
                for column in range(spec.grid.columns):
                    own = kinds[column * band : (column + 1) * band]
                    yield (draw.name, n, column), board[column :: spec.grid.columns], own
            elif spec.range:
                yield (draw.name, n), board, kinds
            else:
                yield draw.shared_deck or (draw.name, n if spec.repeat else 0), board, None


def _mark(row: Any, column: str) -> str | None:
    return str(row[column]).casefold() or None


def puzzle_of(parts: Sequence[Part], gaps: Container[int] = ()) -> Puzzle | None:
    """None if a bag is too small for its cells, or a value is fixed on a gap."""
    start = [_GAP] * parts[-1].cells.stop
    lots: dict[Hashable, tuple[Part, list[int], Sequence[int] | None]] = {}
    for part in parts:
        for cell, kind in part.fixed.items():
            start[cell] = kind
        for name, cells, kinds in part.lots():
            lots.setdefault(name, (part, [], kinds))[1].extend(cells)
    if any(cell in gaps for part in parts for cell in part.fixed):
        return None
    pools = []
    for part, cells, kinds in lots.values():
        free, spec = [c for c in cells if start[c] == _GAP and c not in gaps], part.draw.spec
        taken = Counter(start[cell] for cell in cells if start[cell] > _GAP)
        is_endless = bool(spec.range) and not (spec.banded or spec.unique)
        bag = kinds if kinds is not None and (is_endless or not taken) else _bag(part, kinds, taken)
        if len(bag) < len(free) and not is_endless:
            return None
        pools.append(Pool(free, bag, is_endless))
    return Puzzle(start, pools, [rule for part in parts for rule in part.rules])


def _bag(part: Part, kinds: Sequence[int] | None, taken: Counter[int]) -> list[int]:
    if kinds is not None:
        return [kind for kind in kinds if kind not in taken]
    copies = enumerate(part.draw.stock.copies or ())
    return [kind for kind, n in copies for _ in range(n - taken[kind])]
