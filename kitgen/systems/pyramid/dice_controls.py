"""The switches with which a side says what fits its dice in a scene."""

from collections.abc import Iterator

from kitgen.systems.pyramid import scene_dice
from kitgen.systems.pyramid.dice import DIE_OF
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Person, Side
from kitgen.systems.pyramid.position import PyramidPosition, seat_name
from kitgen.systems.pyramid.scene import FACTORS, MAX_BANKED, STAT_NAMES, Factor, Scene
from kitgen.systems.view import Button, Buttons, SeatPanel, Text, TrackButtons, Widget

_EACH_COUNT = 5  # beyond which the buttons go in fives, so that Roll stays in sight


def dice_controls(now: PyramidPosition, scene: Scene, seat: str | None) -> Iterator[Widget]:
    """A seat has its own side's, and the Human Host has both."""
    for side in SIDES if seat is None else [now.invaders[seat].side]:
        rider = scene_dice.rider_of(now, scene, side)
        is_own = rider is not None and seat in (seat_name(rider), None)
        if side != now.framer.side and (is_own or rider is None):
            yield _joining(now, scene, side, seat)
        if rider and is_own and (host := now.host_of(rider)):
            yield from _fitting(now, scene, side, host)
        yield _banking(now, scene, side)


def _joining(now: PyramidPosition, scene: Scene, side: Side, seat: str | None) -> Widget:
    there = scene_dice.rider_of(now, scene, side)
    if there and scene_dice.is_at_stake(now, scene, there):
        return Text([f"{there.host} is at stake, and so is in the scene."])
    own = (r for r in now.riders if r.side == side and seat in (seat_name(r), None))
    switches = [
        Button(
            rider.host or f"{rider.owner}'s rider with no host",
            f"join {'none' if rider == there else now.name_of(rider)}",
            is_on=rider == there,
        )
        for rider in dict.fromkeys(own)
    ]
    whose = "yours" if seat else f"the {PARTY_NAMES[side]}'"
    return Buttons(f"join-{side}", switches, f"Is a host of {whose} in the scene?")


def _fitting(now: PyramidPosition, scene: Scene, side: Side, host: Person) -> Iterator[Buttons]:
    fitting, chosen = set(scene.present[side].factors), scene_dice.stat_of(now, scene, side)

    def command(stat: str | None, factors: set[Factor]) -> str:
        words = [*filter(None, [stat]), *(each for each in FACTORS if each in factors)]
        return f"dice {side} {' '.join(words) or 'none'}"

    stats = [
        Button(
            f"{stat.title()} {getattr(host, stat)}", command(stat, fitting), is_on=stat == chosen
        )
        for stat in STAT_NAMES
    ]
    question = f"Which fits what {host.name} does?"
    if side != now.framer.side and not scene.present[side].stat:
        question += f" Until one is pressed, it follows {now.framer}'s choice."
    yield Buttons(f"stat-{side}", stats, question)
    prospects = getattr(now.setting, side)
    labels: dict[Factor, tuple[str, str]] = {
        "trait": ("A trait: 1 more die", "; ".join(filter(None, host.traits))),
        "advantage": ("The advantage: 1 more die", prospects.advantage),
        "hindrance": ("The hindrance: 1 die fewer", prospects.hindrance),
    }
    switches = [
        Button(label, command(None, fitting ^ {factor}), note=note, is_on=factor in fitting)
        for factor, (label, note) in labels.items()
    ]
    yield Buttons(f"factors-{side}", switches, "What else applies?")


def _banking(now: PyramidPosition, scene: Scene, side: Side) -> SeatPanel:
    """A press gives the side's whole count, whichever of its players makes it."""
    added, have = scene_dice.banked_in(now, scene, side), now.banked[side]
    most = min(have, MAX_BANKED)
    offered = sorted({*range(min(most, _EACH_COUNT)), *range(0, most, _EACH_COUNT), added, most})
    counts = [
        Button(f"{count}d{DIE_OF[side]}" if count else "None", f"spend {side} {count}")
        for count in offered
    ]
    title = f"Banked dice: the {PARTY_NAMES[side]} spend {added} of {have} in all"
    return SeatPanel(f"bank-{side}", title, [TrackButtons(title, counts, offered.index(added))])
