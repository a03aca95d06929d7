"""Gathers the draws that bear on each other, to be rolled together. Stored seeds depend on it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from kitgen.problems import refusal
from kitgen.systems.chance import Chance
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.layers import Layered
from kitgen.systems.draws.pilot import how_often, persist, pilot
from kitgen.systems.draws.ruled import Ruled, Taken
from kitgen.systems.draws.shared_decks import SharedDeck, refuse_a_short_deck

if TYPE_CHECKING:
    from kitgen.systems.draws.requirements import Requirement

T = TypeVar("T")
Results = dict[str, object]
_PILOT = 2_000_000  # of work
_LEAST_TRIES = 8
_WORK_OF_A_ROLL = 60


@dataclass(frozen=True)
class Lot:
    draws: Sequence[Draw]
    roll: Callable[[Chance, Taken], Results]


def gathered(things: Sequence[T], keys: Callable[[T], Iterable[Hashable]]) -> list[list[T]]:
    """Those that share any key, directly or through others, each in the order given."""
    groups: list[tuple[set[Hashable], list[int]]] = []
    for number, thing in enumerate(things):
        own, members = set(keys(thing)), [number]
        for group in [group for group in groups if group[0] & own]:
            groups.remove(group)
            own, members = own | group[0], group[1] + members
        groups.append((own, members))
    return [[things[number] for number in sorted(members)] for _, members in groups]


def stacks_of(draws: Sequence[Draw]) -> list[list[Draw]]:
    return gathered(
        draws, lambda d: [d.spec.over or d.name, *([(d.shared_deck,)] if d.shared_deck else [])]
    )


def lot_of(draws: Sequence[Draw]) -> Lot:
    bases = [draw for draw in draws if draw.spec.over is None]
    if any(draw.has_rules for draw in draws):
        if bases[1:]:
            refuse_a_short_deck(bases)
        return Lot(draws, Ruled(draws).roll)
    plain: Draw | Layered | SharedDeck = draws[0]
    if layers := [draw for draw in draws if draw.spec.over is not None]:
        plain = Layered(bases[0], layers)
    elif draws[0].shared_deck:
        plain = SharedDeck(draws)
    return Lot(draws, lambda chance, _: plain.roll(chance))


def under_requirements(lots: Sequence[Lot], requirements: Sequence["Requirement"]) -> Iterator[Lot]:
    for each in requirements:
        if not each.draws and not each.is_met_by({}):
            raise refusal(
                f"this does not hold, whatever is drawn: {each.words}",
                "Change the rules.",
                each.source,
            )
    things: list[Lot | Requirement] = [*lots, *(each for each in requirements if each.draws)]
    for group in gathered(things, lambda thing: (draw.name for draw in thing.draws)):
        own = [each for each in group if isinstance(each, Lot)]
        tests = [each for each in group if not isinstance(each, Lot)]
        yield (
            Lot([d for lot in own for d in lot.draws], _Required(own, tests).roll)
            if tests
            else own[0]
        )


class _Required:
    """All is drawn again until it passes. A start that passes at once is as it was without them."""

    def __init__(self, lots: Sequence[Lot], requirements: Sequence["Requirement"]) -> None:
        self._lots, self._requirements = lots, requirements
        chance, refused = Chance("a pilot"), Counter["Requirement"]()
        self._example, tries = pilot(
            chance, self._attempts(chance, {}, refused), _PILOT, _LEAST_TRIES
        )
        if not self._example:
            ((worst, times),) = refused.most_common(1)
            most = f'"{worst.words}", in {how_often(times, tries)}'
            what = f"too few starts pass, if any. The rule that refuses most is {most}"
            raise refusal(what, "Loosen it, or draw so that it holds more often.", worst.source)

    def roll(self, chance: Chance, taken: Taken) -> Results:
        if found := persist(chance, self._attempts(chance, taken), _PILOT):
            return found
        if taken or not self._example:
            hint = "Print fewer tables, loosen it, or remove distinct."
            raise refusal(
                "no more starts were found that pass, and differ from the others",
                hint,
                self._requirements[0].source,
            )
        return deepcopy(self._example)

    def _attempts(
        self, chance: Chance, taken: Taken, refused: "Counter[Requirement] | None" = None
    ) -> Callable[[], Results | None]:
        """With `refused`, each requirement is tested, and counted there."""
        numbers = count()

        def attempt() -> Results | None:
            own = chance.branch(f"again {n}") if (n := next(numbers)) else chance
            results = {
                name: each for lot in self._lots for name, each in lot.roll(own, taken).items()
            }
            chance.spend(_WORK_OF_A_ROLL)
            passes = True
            for each in self._requirements:
                is_met = each.is_met_by(results)
                chance.spend(each.work)
                if not is_met and refused is None:
                    return None
                if not is_met and refused is not None:
                    refused[each], passes = refused[each] + 1, False
            return results if passes else None

        return attempt
