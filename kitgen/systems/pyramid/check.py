"""Checks a pyramid setup: its setting, its cast and the riders' opening."""

from collections.abc import Iterator, Sequence

import msgspec

from kitgen.problems import Problem, counted, series, suggest
from kitgen.systems.pyramid.check_cast import cast_ranks, check_cast
from kitgen.systems.pyramid.dice import DIE_OF
from kitgen.systems.pyramid.model import SIDES, Invader, PyramidOptions
from kitgen.systems.pyramid.openings import PLACES
from kitgen.systems.pyramid.position import seat_name
from kitgen.systems.pyramid.scene import Scene
from kitgen.systems.system import Json, damaged_keys, is_count, is_whole, quoted

OPENING_RANKS = {1: [[2]], 2: [[3, 1], [2, 2]]}
OPENING_RULES = {
    1: "A lone rider starts at Rank 2.",
    2: "A player's hosts are of Ranks 3 and 1, or both of Rank 2.",
}


def check_start(
    setup: Json, options: PyramidOptions, *, in_play: bool = False
) -> Iterator[Problem]:
    yield from check_setting(setup.get("setting"))
    cast, riders = setup.get("cast"), setup.get("riders")
    is_draft = in_play and setup["play"].get("blank") is True
    yield from check_cast(cast, options, in_play=in_play, is_draft=is_draft)
    if not isinstance(riders, list) or not all(isinstance(rider, dict) for rider in riders):
        hint = "Give each a side, a player and a host."
        yield Problem("the riders are not a list", hint, path=("riders",))
    elif isinstance(cast, list):
        ranks = cast_ranks([card for card in cast if isinstance(card, dict)])
        yield from _check_hosts(riders, ranks, in_play=in_play)
        yield from _check_players(riders, ranks, options, in_play=in_play)


def check_play(state: Json, options: PyramidOptions) -> Iterator[Problem]:
    yield from check_start(state, options, in_play=True)
    play = state["play"]
    banked = play.get("banked", dict.fromkeys(SIDES, 0))
    rolled, waiting = play.get("last_roll", []), play.get("yet_to_open", [])
    seats = list(map(seat_name, options.invaders))
    numbers = play.get("numbers", in_order := list(range(1, len(PLACES) + 1)))
    is_valid = {
        "banked": isinstance(banked, dict)
        and set(banked) == set(SIDES)
        and all(is_whole(dice) and dice >= 0 for dice in banked.values()),
        **{k: is_count(play.get(k, 0)) for k in ("countdown", "rolls", "scenes", "top_since")},
        **{k: isinstance(play.get(k, False), bool) for k in ("blank", "move_won", "time_called")},
        "last_roll": isinstance(rolled, list) and all(map(_is_a_die, rolled)),
        "yet_to_open": isinstance(waiting, list) and all(seat in seats for seat in waiting),
        "last_result": isinstance(play.get("last_result", ""), str),
        "numbers": isinstance(numbers, list)
        and all(map(is_whole, numbers))
        and sorted(numbers) == in_order,
        "scene": play.get("scene") is None or _is_a_scene(play["scene"], options),
    }
    yield from damaged_keys(is_valid)


def _is_a_scene(written: object, options: PyramidOptions) -> bool:
    try:
        scene = msgspec.convert(written, Scene)
    except msgspec.ValidationError:
        return False
    riders = sum(invader.riders for invader in options.invaders)
    has_cards = len(scene.cards) in (0, 2 if scene.aim == "swap" else 1)
    return has_cards and all(each.rider < riders for each in scene.present.values())


def _is_a_die(die: object) -> bool:
    if not isinstance(die, list) or len(die) != 2 or not all(map(is_whole, die)):
        return False
    return die[0] in DIE_OF.values() and 1 <= die[1] <= int(die[0])


def check_setting(setting: object) -> Iterator[Problem]:
    if not isinstance(setting, dict):
        yield Problem("there is no setting", "Give one. Its texts may be empty.", path=("setting",))
        return
    for key in "name", "description":
        if not isinstance(setting.get(key), str):
            yield Problem(f"the setting's {key} is not text", "Write one.", path=("setting", key))
    aspects = setting.get("aspects")
    if not isinstance(aspects, list) or not all(isinstance(aspect, str) for aspect in aspects):
        what = "the setting's aspects are not a list of texts"
        yield Problem(what, 'Write ["one", "another"].', path=("setting", "aspects"))
    for side in SIDES:
        for key in "advantage", "hindrance":
            prospects = setting.get(side)
            if not isinstance(prospects, dict) or not isinstance(prospects.get(key), str):
                yield Problem(
                    f"the setting gives {side} no {key}", "Write one.", path=("setting", side)
                )


def _check_hosts(
    riders: Sequence[Json], ranks: dict[str, object], *, in_play: bool
) -> Iterator[Problem]:
    taken = set()
    for index, rider in enumerate(riders):
        host, path = rider.get("host"), ("riders", index, "host")
        if host is None and in_play:
            continue
        if not isinstance(host, str) or host not in ranks:
            what = f"rider {index + 1}: its host, {quoted(host)}, is not in the cast"
            yield Problem(what, suggest(host, ranks), path=path)
        elif host in taken:
            yield Problem(
                f"{host} carries two riders; a host has one", "Move one of them.", path=path
            )
        else:
            taken.add(host)


def _check_players(
    riders: Sequence[Json], ranks: dict[str, object], options: PyramidOptions, *, in_play: bool
) -> Iterator[Problem]:
    def belongs(rider: Json, invader: Invader) -> bool:
        player = rider.get("player")
        return rider.get("side") == invader.side and is_whole(player) and player == invader.player

    for index, rider in enumerate(riders):
        if not any(belongs(rider, invader) for invader in options.invaders):
            whose = f"side {quoted(rider.get('side'))}, player {quoted(rider.get('player'))}"
            players = series(range(1, options.per_side + 1), "or")
            hint = f'The side is "bugs" or "cyber", and the player is {players}.'
            yield Problem(f"rider {index + 1}: nobody is {whose}", hint, path=("riders", index))
    for invader in options.invaders:
        own = [index for index, rider in enumerate(riders) if belongs(rider, invader)]
        if len(own) != invader.riders:
            what = f"{invader} has {counted(len(own), 'rider')}; the rules give {invader.riders}"
            yield Problem(what, "Add or remove riders.", path=("riders",))
            continue
        held = [ranks.get(str(riders[index].get("host"))) for index in own]
        known = sorted((rank for rank in held if is_whole(rank)), reverse=True)
        if not in_play and len(known) == len(own) and known not in OPENING_RANKS[invader.riders]:
            what = f"{invader} opens at {'Ranks' if len(known) > 1 else 'Rank'} {series(known)}"
            yield Problem(what, OPENING_RULES[invader.riders], path=("riders", own[0]))
