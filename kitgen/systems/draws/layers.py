"""Draws laid over another, such as numbers on land. Stored seeds depend on every line here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from kitgen.problems import counted, refusal
from kitgen.systems.chance import Chance
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.feasibility import obstacle, size_fault
from kitgen.systems.draws.solver.layouts import Constraints, Filling, blind_try
from kitgen.systems.draws.solver.search import draw_boards, is_satisfiable

_MAX_CELLS_TRIED = 60_000
_MAX_TRIES_OF_A_HARD_BASE = 60
_MAX_EXAMPLES = 8
_Cell = tuple[int, int]  # a board, and a cell of it
_Lot = tuple[list[_Cell], Constraints]


class Layered:
    """A base and all that lies over it. A stack that cannot be met is refused here."""

    def __init__(self, base: Draw, layers: Sequence[Draw]) -> None:
        self._base, self._layers = base, layers
        for layer in layers:
            self._refuse_a_short_bag(layer)
        for n in range(_MAX_EXAMPLES):
            self._example = draw_boards(Chance("a base", n), base.constraints)
            if self._can_cover(layers, self._example):
                return
        for layer in layers:
            for _, constraints in self._lots(layer, self._example):
                if fault := size_fault(constraints, layer.stock, "over") or obstacle(
                    constraints, layer.stock
                ):
                    source = layer.spec.source(str(fault.path[0]))
                    raise refusal(f"{layer.name}: {fault.what}", fault.cure, source)

    def roll(self, chance: Chance) -> dict[str, object]:
        """Where a layer leaves gaps, some bases can be covered in more ways than others.

        So the base is drawn again with it, or the layouts on the others would each be likelier.
        """
        base = self._base
        streams = {draw.name: chance.branch(draw.name) for draw in (base, *self._layers)}
        bound = [layer for layer in self._layers if layer.spec.apart and layer.spec.except_]
        is_hard = base.constraints.apart or base.constraints.max_spread is not None
        tries = _MAX_CELLS_TRIED // base.constraints.all_cells
        tries = min(tries, _MAX_TRIES_OF_A_HARD_BASE) if is_hard else tries
        if not bound:
            tries = 0
        boards = draw_boards(streams[base.name], base.constraints)
        laid: dict[str, list[Filling]] = {}
        for attempt in range(tries):
            if (found := self._by_luck(bound, boards, streams)) is not None:
                laid = found
                break
            boards = draw_boards(streams[base.name].branch(f"again {attempt}"), base.constraints)
        rest = [layer for layer in self._layers if layer.name not in laid]
        if not self._can_cover(rest, boards):
            boards, laid, rest = self._example, {}, list(self._layers)
        for layer in rest:
            lots = enumerate(self._lots(layer, boards))
            stream = streams[layer.name]
            laid[layer.name] = [draw_boards(stream.branch(n), lot)[0] for n, (_, lot) in lots]
        results = {layer.name: self._placed(layer, boards, laid) for layer in self._layers}
        return {base.name: base.result(boards), **results}

    def _by_luck(
        self, layers: list[Draw], boards: list[Filling], streams: dict[str, Chance]
    ) -> dict[str, list[Filling]] | None:
        laid: dict[str, list[Filling]] = {layer.name: [] for layer in layers}
        for layer in layers:
            for _, constraints in self._lots(layer, boards):
                filling = blind_try(streams[layer.name], constraints, constraints.bag())
                if len(filling) < constraints.cells:
                    return None
                laid[layer.name].append(filling)
        return laid

    def _can_cover(self, layers: Sequence[Draw], boards: list[Filling]) -> bool:
        return all(is_satisfiable(lot) for layer in layers for _, lot in self._lots(layer, boards))

    def _lots(self, layer: Draw, boards: list[Filling]) -> Iterator[_Lot]:
        """The cells that each bag of the layer covers, and the constraints on them."""
        items, skipped = self._base.stock.items, layer.spec.except_
        covered = [
            [(board, cell) for cell, kind in enumerate(kinds) if items[kind] not in skipped]
            for board, kinds in enumerate(boards)
        ]
        if layer.constraints.shared:
            covered = [[cell for cells in covered for cell in cells]]
        around = layer.constraints.neighbours
        for cells in filter(None, covered):
            index = {cell: n for n, cell in enumerate(cells)}
            touching = tuple(
                tuple(index[board, n] for n in around[cell] if (board, n) in index)
                for board, cell in cells
            )
            one_row = replace(layer.constraints, boards=1, rows=1, columns=len(cells))
            yield cells, replace(one_row, touching=touching)

    def _placed(self, layer: Draw, boards: list[Filling], laid: dict[str, list[Filling]]) -> object:
        items: list[list[Any]] = [[None] * len(board) for board in boards]
        for (cells, _), filling in zip(self._lots(layer, boards), laid[layer.name], strict=True):
            for (board, cell), kind in zip(cells, filling, strict=True):
                items[board][cell] = layer.stock.items[kind]
        return layer.arranged(items)

    def _refuse_a_short_bag(self, layer: Draw) -> None:
        """It must cover the base even when as few cells as can be are left out."""
        if layer.stock.copies is None:
            return
        base, sharers = self._base, layer.constraints.sharers
        needed = base.constraints.cells * sharers
        if base.stock.copies is not None:
            copies = zip(base.stock.items, base.stock.copies, strict=True)
            coverable = sum(n for item, n in copies if item not in layer.spec.except_)
            needed = min(needed, coverable * (1 if base.constraints.shared else sharers))
        if (held := sum(layer.stock.copies)) < needed:
            what = (
                f"{layer.name}: the bag has {counted(held, 'item')}, "
                f"and {base.name} can have {counted(needed, 'cell')} to cover"
            )
            hint = f"Add {needed - held:,} more, or leave some of {base.name} out with except."
            raise refusal(what, hint, layer.spec.source("bag"))
