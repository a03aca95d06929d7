"""Checks the rules between a draw's cells. It shares no code with the generator."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from kitgen.problems import Problem, counted, series
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.systems.cells import cell_name
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.spots import Spot, cell_of, identity, label_of, spots_of
from kitgen.systems.system import quoted

_Cell = tuple[int, int]
_Labels = dict[_Cell, Any]
_Pairs = Sequence[tuple[_Cell, _Cell]]  # of neighbours, each once


def check_share(share: Spot, draw: Draw) -> Iterator[Problem]:
    spec, spots = draw.spec, spots_of(share, draw)
    for number, value in draw.fixed.items():
        if identity(label_of(spots[number].value, draw)) != identity(value):
            what = (
                f"{quoted(label_of(spots[number].value, draw))} is where {quoted(value)} is fixed"
            )
            yield spots[number].problem(what, "Put that back.")
    if spec.apart or spec.beside or spec.joined:
        rows = enumerate(share.value)
        labels = {(r, c): label_of(item, draw) for r, row in rows for c, item in enumerate(row)}
        pairs = [
            (cell, other) for cell in labels for other in _earlier(*cell, draw) if other in labels
        ]
        yield from _check_apart(share, draw, labels, pairs)
        yield from _check_beside(share, draw, labels, pairs)
        yield from _check_joined(share, draw, labels, pairs)
    for column in (
        spec.unique if isinstance(spec.unique, list) else [""] * (spec.unique or spec.banded)
    ):
        yield from _check_unique(spots, column, draw)
    if spec.banded and spec.range and spec.grid:
        yield from _check_bands(spots, draw, *spec.range, spec.grid.columns)


def _earlier(row: int, column: int, draw: Draw) -> list[_Cell]:
    """The neighbours to the left and above. Some may lie off the board."""
    above = [column]
    if draw.spec.diagonals:
        above = [column, column - 1, column + 1]
    elif draw.is_hexes and row:
        growth = draw.lengths[row] - draw.lengths[row - 1]
        starts_further_left = growth > 0 if growth else row % 2 == 0
        above = [column - 1, column] if starts_further_left else [column, column + 1]
    return [(row, column - 1), *((row - 1, each) for each in above)]


def _check_apart(share: Spot, draw: Draw, labels: _Labels, pairs: _Pairs) -> Iterator[Problem]:
    banned = {(repr(a), repr(b)) for pair in draw.spec.apart for a, b in (pair, pair[::-1])}
    for cell, other in pairs if banned else ():
        if (repr(labels[cell]), repr(labels[other])) in banned:
            what = (
                f"{quoted(labels[cell])} is next to {quoted(labels[other])} at {cell_name(other)}"
            )
            yield cell_of(share, *cell).problem(what, "They may not be neighbours, so move one.")


def _check_beside(share: Spot, draw: Draw, labels: _Labels, pairs: _Pairs) -> Iterator[Problem]:
    for needy, wanted in draw.spec.beside:
        content = {a for pair in pairs for a, b in (pair, pair[::-1]) if labels[b] in wanted}
        for cell, label in labels.items():
            if label == needy and cell not in content:
                what = f"{quoted(needy)} has no {series(map(quoted, wanted), 'or')} beside it"
                yield cell_of(share, *cell).problem(what, "Move one next to the other.")


def _check_joined(share: Spot, draw: Draw, labels: _Labels, pairs: _Pairs) -> Iterator[Problem]:
    for group in draw.spec.joined:
        regions = {cell: [cell] for cell, label in labels.items() if label in group}
        for one, other in pairs:
            if one in regions and other in regions and regions[one] is not regions[other]:
                smaller, larger = sorted((regions[one], regions[other]), key=len)
                larger += smaller
                regions.update(dict.fromkeys(smaller, larger))
        if (
            len(
                firsts := sorted(
                    {id(each): min(each) for c, each in regions.items() if c == each[0]}.values()
                )
            )
            > 1
        ):
            what = f"{series(map(quoted, group))} lies in {counted(len(firsts), 'region')}"
            hint = f"Join the one at {cell_name(firsts[1])} to that at {cell_name(firsts[0])}."
            yield share.problem(what, hint)


def _check_unique(spots: Sequence[Spot], column: str, draw: Draw) -> Iterator[Problem]:
    seen: set[Hashable] = set()
    for number, spot in enumerate(spots):
        mark = spot.value
        if column:
            mark = (
                str(mark.get(column_key(column), "")).casefold() or None
                if isinstance(mark, dict)
                else None
            )
        elif number in draw.fixed and not draw.stock.kinds_named(draw.fixed[number]):
            mark = None
        if mark is not None and identity(mark) in seen:
            shown = spot.value[column_key(column)] if column else label_of(mark, draw)
            what = f"{column or 'the value'} {quoted(shown)} is here twice"
            yield spot.problem(what, "Change one of them.")
        seen.add(identity(mark))


def _check_bands(
    spots: Sequence[Spot], draw: Draw, least: int, most: int, columns: int
) -> Iterator[Problem]:
    width = (most - least + 1) // columns
    for number, spot in enumerate(spots):
        low = least + number % columns * width
        if number not in draw.fixed and spot.value not in range(low, low + width):
            hint = f"Write a number from {low} to {low + width - 1}."
            yield spot.problem(f"{quoted(spot.value)} is not in this column's band", hint)


def share_identity(share: Spot, draw: Draw) -> Hashable:
    items = [identity(spot.value) for spot in spots_of(share, draw)]
    return tuple(items) if draw.lengths else frozenset(Counter(items).items())
