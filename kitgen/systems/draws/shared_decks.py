"""Draws that are dealt from one deck, such as hands and a market, never take the same card."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.problems import counted, refusal, series
from kitgen.systems.chance import Chance
from kitgen.systems.draws.draw import Draw
from kitgen.systems.draws.solver.search import draw_boards


def refuse_a_short_deck(draws: Sequence[Draw]) -> None:
    names, deck = series(draw.name for draw in draws), draws[0].stock
    needed = sum(draw.constraints.all_cells for draw in draws)
    needed -= sum(
        d.constraints.boards for d in draws for v in d.fixed.values() if not deck.kinds_named(v)
    )
    if needed > (held := sum(deck.copies or ())):
        what = f"{deck.name} has {counted(held, 'card')}, and {names} need {needed:,}"
        hint = f"Add {needed - held:,} more, or deal fewer."
        raise refusal(what, hint, draws[-1].spec.source("deck"))


class SharedDeck:
    def __init__(self, draws: Sequence[Draw]) -> None:
        # A fair deal needs the whole deck to choose from. Order in the file must not change a roll.
        self._draws = sorted(draws, key=lambda d: (d.constraints.max_spread is None, d.name))
        names = series(draw.name for draw in draws)
        for second in [draw for draw in draws if draw.constraints.max_spread is not None][1:]:
            what = f"{names} share {second.stock.name}, so only one of them can have a max_spread"
            raise refusal(what, "Remove it here.", second.spec.source("max_spread"))
        refuse_a_short_deck(draws)

    def roll(self, chance: Chance) -> dict[str, object]:
        left = list(self._draws[0].stock.copies or ())
        results = {}
        for draw in self._draws:
            constraints = replace(draw.constraints, supply=tuple(left))
            hands = draw_boards(chance.branch(draw.name), constraints)
            for kind in (kind for hand in hands for kind in hand):
                left[kind] -= 1
            results[draw.name] = draw.result(hands)
        return results
