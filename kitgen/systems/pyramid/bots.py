"""Rolls scene after scene, to show how long the countdown lasts."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle
from math import ceil
from statistics import mean, median

from kitgen.systems.chance import Chance
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.model import Invader, PyramidOptions, PyramidStart
from kitgen.systems.system import Figures, Simulation

_MAX_BANDS = 8
_METHOD = (
    "Each game is rolled until the countdown reaches 0. The invaders frame scenes in turn, from "
    "their opening hosts, with a random person at stake.",
    "A side uses its host's Physical or Mental at random, and has a fitting trait half the time. "
    "The other side joins half the scenes. Nobody jumps, or spends banked dice.",
)


def simulate(starts: Iterable[PyramidStart], options: PyramidOptions, chance: Chance) -> Simulation:
    lengths = [_rolls(start, options, chance) for start in starts]
    summary = {
        "min": min(lengths),
        "median": median(lengths),
        "mean": mean(lengths),
        "max": max(lengths),
    }
    width = ceil((max(lengths) - min(lengths) + 1) / _MAX_BANDS)
    spread = []
    for first in range(min(lengths), max(lengths) + 1, width):
        band = range(first, first + width)
        label = f"{first} to {band[-1]}" if width > 1 else str(first)
        spread.append((label, [100 * sum(length in band for length in lengths) / len(lengths)]))
    names = ("Shortest", "Median", "Mean", "Longest")
    rows = [(name, [value]) for name, value in zip(names, summary.values(), strict=True)]
    figures = [
        Figures("How long the countdown lasts", "Game", ["Rolls"], rows),
        Figures("Games by length", "Rolls", ["Games"], spread, "%"),
    ]
    counts = {str(length): games for length, games in sorted(Counter(lengths).items())}
    return Simulation(_METHOD, figures, {"rolls": {**summary, "games": counts}})


def _rolls(start: PyramidStart, options: PyramidOptions, chance: Chance) -> int:
    people = {person.name: person for person in start.cast}

    def pool_of(invader: Invader) -> int:
        own = [r.host for r in start.riders if (r.side, r.player) == invader[:2] and r.host]
        host = people[chance.pick(own)]
        return chance.pick((host.physical, host.mental)) + chance.below(2)

    invaders, countdown, rolls = options.invaders, options.countdown, 0
    framers = cycle(invaders)
    while countdown > 0:
        framer = next(framers)
        pool = {dice.DIE_OF[framer.side]: pool_of(framer), 6: chance.pick(start.cast).rank}
        if chance.below(2):
            rival = chance.pick([other for other in invaders if other.side != framer.side])
            pool[dice.DIE_OF[rival.side]] = pool_of(rival)
        countdown -= options.judge(dice.roll(chance, pool)).countdown_falls
        rolls += 1
    return rolls
