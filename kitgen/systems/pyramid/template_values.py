"""What a pyramid game's templates are given."""

from collections.abc import Mapping
from functools import cache, partial

from kitgen.problems import InvalidValueError
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.drawings import badge, filled_card, pyramid_diagram
from kitgen.systems.pyramid.model import STAT_POINTS, PyramidOptions, PyramidStart
from kitgen.systems.pyramid.openings import PLACES, RANKS, row_size


def rule_values(options: PyramidOptions) -> Mapping[str, object]:
    return {
        "invaders": options.invaders,
        "per_side": options.per_side,
        "cards_each": options.cards_each,
        "stat_points": STAT_POINTS,
        "stat_pool": options.stat_pool,
        "ranks": [{"rank": rank, "size": row_size(rank)} for rank in RANKS],
        "places": [_place(index) for index in range(len(PLACES))],
        "markers": [
            {"side": invader.side, "player": invader.player, "rider": rider}
            for invader in sorted(options.invaders)
            for rider in range(1, invader.riders + 1)
        ],
        "faces_for": dice.faces_for,
        "judge": options.judge,
        "odds": partial(_percentages, options),
        "pyramid_diagram": pyramid_diagram,
        "filled_card": filled_card,
    }


def start_values(start: PyramidStart, options: PyramidOptions) -> Mapping[str, object]:
    cast = sorted(start.cast, key=lambda person: -person.rank)
    by_name = {person.name: person for person in cast}
    tiers: list[dict[str, object]] = []
    above: list[str | None] = []
    for rank in RANKS:
        row = [person for person in cast if person.rank == rank]
        row.sort(key=lambda person: (*above, person.superior).index(person.superior))
        tiers.append({"rank": rank, "people": row})
        above = [person.name for person in row]
    return {
        "setting": start.setting,
        "cards": [{**_place(index), "person": person} for index, person in enumerate(cast)],
        "tiers": tiers,
        "opening": [
            {
                "side": invader.side,
                "player": invader.player,
                "hosts": [
                    by_name[rider.host]
                    for rider in start.riders
                    if (rider.side, rider.player) == invader[:2] and rider.host
                ],
            }
            for invader in options.invaders
        ],
    }


def _percentages(options: PyramidOptions, d4: int, d6: int, d8: int) -> dict[str, int]:
    """The chance of each result of a pool, to the nearest per cent, under the tie rule."""
    if not 0 < d4 + d6 + d8 <= dice.MAX_DICE:
        raise InvalidValueError(
            "there are no odds for that pool", f"Give 1 to {dice.MAX_DICE} dice."
        )
    odds = _odds(d4, d6, d8)
    chances = {str(party): chance for party, chance in odds.wins.items()} | {"tie": odds.tie}
    if options.ties == "host":
        chances["humans"] += chances.pop("tie")
    return {result: round(100 * chance) for result, chance in chances.items()}


@cache
def _odds(d4: int, d6: int, d8: int) -> dice.Odds:
    return dice.odds({4: d4, 6: d6, 8: d8})


def _place(index: int) -> dict[str, object]:
    return {"number": index + 1, "rank": PLACES[index], "badge": partial(badge, index)}
