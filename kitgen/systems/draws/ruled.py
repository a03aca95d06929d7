"""Draws with rules beyond `apart` and `max_spread`. Stored seeds depend on every line here.

Where luck will do, all is drawn again until it is legal, which makes each legal start as likely as
it would be by hand. Elsewhere a search mends a blind try.
"""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from functools import partial
from typing import Any

from kitgen.problems import KitError, counted, refusal
from kitgen.systems.chance import Chance
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.pilot import how_often, persist, pilot
from kitgen.systems.draws.puzzles import Part, puzzle_of
from kitgen.systems.draws.solver.layouts import Filling
from kitgen.systems.draws.solver.puzzle import Puzzle
from kitgen.systems.draws.solver.rules import Fractions

Boards = dict[str, list[list[Any]]]  # the items of each draw, board by board
Taken = Mapping[str, Set[Hashable]]  # by a distinct draw, what earlier tables have
RuleName = tuple[str, str]  # a draw and a key
_LUCK, _SEARCH, _CENSUS = 400_000, 900_000, 100_000  # of work
_TRIES_FOR_EACH_TAKEN = 30
_CURES = {
    "apart": "Keep fewer pairs apart, or add values that may go anywhere.",
    "beside": "Add more of what must be touched, or ask it of fewer cells.",
    "joined": "Join fewer values, or move what is fixed.",
    "unique": "Draw fewer, or add items of other kinds.",
    "max_spread": "Allow a wider spread, or use closer numbers.",
    "distinct": "Add items, or draw more for each seat.",
    "over": "Add items to its bag, and fix nothing on a cell that may be left out.",
}


def identity(draw: Draw, items: Sequence[Any]) -> Hashable:
    """Of one board or hand. The order of a hand does not count."""
    each = [
        json.dumps(item, sort_keys=True) if isinstance(item, dict) else repr(item) for item in items
    ]
    return "\0".join(each if draw.lengths else sorted(each))


class Stack:
    """Draws that share a deck, and all that lies over them. Seats that share nothing go singly."""

    def __init__(self, draws: Sequence[Draw]) -> None:
        self.draws = sorted(draws, key=lambda draw: draw.name)
        is_apart = all(
            d.seats and not d.constraints.shared and d.spec.max_spread is None for d in draws
        )
        self.times = len(draws[0].seats) if is_apart else 1
        self.bases, self.layers = list[Part](), list[Part]()
        for draw in self.draws:
            parts = self.bases if draw.spec.over is None else self.layers
            first = parts[-1].cells.stop if parts and parts is self.bases else 0
            parts.append(Part(draw, draw.constraints.boards // self.times, first))
        self.base = puzzle_of(self.bases)
        self._laid: dict[tuple[Part, tuple[int, ...]], Puzzle | None] = {}

    def over(self, layer: Part, filling: Filling) -> Puzzle | None:
        under = next(part for part in self.bases if part.draw.name == layer.draw.spec.over)
        skipped, first = under.kinds(*layer.draw.spec.except_), under.cells.start
        gaps = tuple(cell - first for cell in under.cells if filling[cell] in skipped)
        if (key := (layer, gaps)) not in self._laid:
            if len(self._laid) * len(filling) > _CENSUS:
                self._laid.clear()
            self._laid[key] = puzzle_of([layer], set(gaps))
        return self._laid[key]

    def broken_by_luck(self, chance: Chance, random: Fractions) -> Iterator[RuleName]:
        """The rules that one blind try breaks."""
        assert self.base
        tried = [(self.base, under := self.base.blind(chance, random), self.bases)]
        for layer in self.layers:
            if puzzle := self.over(layer, under):
                tried.append((puzzle, puzzle.blind(chance, random), [layer]))
            else:
                yield layer.draw.name, "over"
        for puzzle, filling, parts in tried:
            yield from {rule.name: None for rule in puzzle.rules if not rule.holds(filling)}
            yield from (
                (p.draw.name, "distinct") for p in parts if _repeats(p.draw, p.items(filling))
            )


def _repeats(draw: Draw, boards: Sequence[Sequence[Any]], *taken: Set[Hashable]) -> bool:
    if not draw.spec.distinct:
        return False
    own = {identity(draw, items) for items in boards}
    return len(own) < len(boards) or not all(each.isdisjoint(own) for each in taken)


class Ruled:
    """A stack whose rules cannot be met, or are met too seldom, is refused here."""

    def __init__(self, draws: Sequence[Draw]) -> None:
        self._stack = stack = Stack(draws)
        if not (base := stack.base):
            raise _too_small(stack.draws)
        chance = Chance("a pilot")
        self._random = random = chance.fractions()
        self._is_lucky: dict[Part | None, bool] = {None: _passes_by_luck(chance, random, base)}
        self._is_together = False
        if not pilot(chance, partial(self._solved, chance, random, None, base), _SEARCH)[0]:
            raise self._refusal()
        for layer in stack.layers:
            under = persist(chance, partial(self._solved, chance, random, None, base), _SEARCH)
            puzzle = under and stack.over(layer, under)
            self._is_lucky[layer] = not puzzle or _passes_by_luck(chance, random, puzzle)
        attempt = partial(self._attempt, chance, random)
        # Some bases can be covered in more ways than others, so they are drawn again with a layer.
        self._is_together = bool(stack.layers) and all(self._is_lucky.values())
        self._is_together = self._is_together and bool(pilot(chance, attempt, _LUCK)[0])
        if stack.layers and not pilot(chance, attempt, _SEARCH)[0]:
            raise self._refusal()
        if any(draw.spec.distinct for draw in draws):
            self.roll(Chance("a pilot"), {})

    def roll(self, chance: Chance, taken: Taken) -> dict[str, object]:
        stack = self._stack
        random = chance.branch(stack.draws[0].name).fractions()
        boards: Boards = {draw.name: [] for draw in stack.draws}
        here: dict[str, set[Hashable]] = {d.name: set() for d in stack.draws if d.spec.distinct}
        for _ in range(stack.times):
            for name, own in self._new(chance, random, taken, here).items():
                boards[name] += own
        return {draw.name: draw.arranged(boards[draw.name]) for draw in stack.draws}

    def _new(
        self, chance: Chance, random: Fractions, taken: Taken, here: dict[str, set[Hashable]]
    ) -> Boards:
        """One that differs from all that are taken, where it must."""
        distinct = [draw for draw in self._stack.draws if draw.spec.distinct]
        used = max((len(taken.get(name, ())) + len(here[name]) for name in here), default=0)
        limit, repeated = chance.spent + 4 * _SEARCH, []
        for _ in range(_TRIES_FOR_EACH_TAKEN * (used + 10)):
            found = persist(chance, partial(self._attempt, chance, random), _SEARCH)
            if found is None:
                raise self._refusal()
            repeated = [
                d
                for d in distinct
                if _repeats(d, found[d.name], here[d.name], taken.get(d.name, set()))
            ]
            if not repeated:
                for draw in distinct:
                    here[draw.name].update(identity(draw, items) for items in found[draw.name])
                return found
            if chance.spent > limit:
                break
        what = f"{repeated[0].name}: after {counted(used, 'different one')}, no other was found"
        hint = "Give it more items or cells, print fewer tables, or remove distinct."
        raise refusal(what, hint, repeated[0].spec.source("distinct"))

    def _attempt(self, chance: Chance, random: Fractions) -> Boards | None:
        stack = self._stack
        if not (stack.base and (under := self._solved(chance, random, None, stack.base))):
            return None
        fillings = dict.fromkeys(stack.bases, under)
        for layer in stack.layers:
            puzzle = stack.over(layer, under)
            if not (puzzle and (filling := self._solved(chance, random, layer, puzzle))):
                return None
            fillings[layer] = filling
        found = {part.draw.name: part.items(filling) for part, filling in fillings.items()}
        return None if any(_repeats(draw, found[draw.name]) for draw in stack.draws) else found

    def _solved(
        self, chance: Chance, random: Fractions, layer: Part | None, puzzle: Puzzle
    ) -> Filling | None:
        if not self._is_lucky[layer]:
            return puzzle.searched(chance, random)
        is_once = layer and layer.draw.spec.except_ and self._is_together
        limit = chance.spent + (0 if is_once else _LUCK // 2)
        while not puzzle.is_met_by(filling := puzzle.blind(chance, random)):
            if chance.spent >= limit:
                return None
        return filling

    def _refusal(self) -> KitError:
        chance, refused, tries = Chance("a census"), Counter[RuleName](), 0
        random = chance.fractions()
        while chance.spent < _CENSUS:
            refused.update(self._stack.broken_by_luck(chance, random))
            tries += 1
        ((name, key), times), *_ = refused.most_common()
        spec = next(draw.spec for draw in self._stack.draws if draw.name == name)
        most = f"The one that refuses most is {key}, in {how_often(times, tries)}"
        what = f"{name}: too few starts meet its rules, if any. {most}"
        return refusal(what, _CURES[key], spec.source(key))


def _passes_by_luck(chance: Chance, random: Fractions, puzzle: Puzzle) -> bool:
    return bool(
        pilot(chance, lambda: puzzle.is_met_by(puzzle.blind(chance, random)) or None, _LUCK)[0]
    )


def _too_small(draws: Sequence[Draw]) -> KitError:
    last = draws[-1]
    what = f"{last.name}: {last.stock.name} has too few items for all that is drawn from it"
    return refusal(what, "Add more, or draw fewer.", last.spec.source(last.stock.key))
