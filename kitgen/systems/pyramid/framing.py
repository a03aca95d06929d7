"""The commands that set a scene up: its aim, who is in it, and each side's dice."""

import re

from msgspec.structs import replace

from kitgen.problems import KitError, counted, refusal, series, suggest
from kitgen.systems.pyramid import scene_dice
from kitgen.systems.pyramid.events import ending_line
from kitgen.systems.pyramid.model import PARTY_NAMES, SIDES, Person, Rider, Side, opponent_of
from kitgen.systems.pyramid.position import PyramidPosition, check_neighbours, seat_name, two_names
from kitgen.systems.pyramid.scene import (
    AIM_NAMES,
    AIMS,
    FACTORS,
    MAX_BANKED,
    STAT_NAMES,
    Aim,
    Presence,
    Scene,
)
from kitgen.systems.session import Command, Event, NotYoursError


def check_framer(now: PyramidPosition, seat: str | None) -> None:
    """The next scene is its framer's, and the Human Host's."""
    if now.ending:
        raise refusal(ending_line(now.ending).removesuffix("."), "")
    if now.yet_to_open:
        raise refusal("scenes begin once every player has opened", "")
    if seat not in (seat_name(now.framer), None):
        raise NotYoursError(f"this scene belongs to {now.framer}")


class Framing:
    def __init__(self, now: PyramidPosition, seat: str | None) -> None:
        self._now, self._seat = now, seat

    def commands(self) -> list[Command]:
        aims = "frame a scene. The other aims are prepare, sabotage NAME, and swap NAME and NAME"
        dice = "say what fits: physical or mental, and any of trait, advantage and hindrance"
        return [
            Command("scene jump NAME by NAME", aims, self._scene),
            Command("dice mental trait", dice, self._dice),
            Command(
                "join NAME", "enter the other side's scene with a host, or: join none", self._join
            ),
            Command(
                "spend 2", "add so many of a side's banked dice, or: spend bugs 2", self._spend
            ),
        ]

    def _scene(self, words: list[str]) -> Event:
        now = self._now
        if not words:
            return self._tell()
        check_framer(now, self._seat)
        if (typed := words[0].lower()) == "none":
            now.scene = None
            return Event([f"{now.framer} thinks again."])
        if not (aim := next((each for each in AIMS if each == typed), None)):
            raise refusal(f'"{words[0]}" is not an aim', suggest(typed, [*AIMS, "none"]))
        if len(words) == 1:
            now.scene = Scene(aim)
            line = f"{now.framer} chooses an aim: {AIM_NAMES[aim]}."
            return Event([f"{line} Now say who is at stake."], line)
        whom, *by = re.split(r"(?i)(?:^| )by ", " ".join(words[1:]), maxsplit=1)
        rider = self._framers_rider(by[0] if by else whom if aim == "prepare" else "")
        people = self._people(aim, whom, rider)
        present = {rider.side: Presence(now.riders.index(rider))}
        for other in filter(None, map(now.rider_in, people)):  # whose host is at stake is there
            present.setdefault(other.side, Presence(now.riders.index(other)))
        now.scene = scene = Scene(aim, tuple(map(now.number_of, people)), present)
        return Event([self._aim_and_need(scene)])

    def _tell(self) -> Event:
        if not (scene := scene_dice.staged(self._now)):
            return Event(["No scene is framed. Begin one as in: scene jump NAME by NAME"])
        return Event([self._aim_and_need(scene), *scene_dice.dice_lines(self._now, scene)])

    def _aim_and_need(self, scene: Scene) -> str:
        now = self._now
        return f"{scene_dice.aim_line(now, scene)} {scene_dice.need_line(now, scene)}"

    def _framers_rider(self, typed: str) -> Rider:
        seat = seat_name(self._now.framer)
        own = self._now.riders_of(seat)
        if not typed and len(own) > 1:
            names = series((rider.host or seat for rider in own), "or")
            raise refusal("say which rider acts", f"End with by, and {names}.")
        if (rider := self._now.rider(typed or seat)) not in own:
            raise refusal(
                f"that rider is {rider.owner}'s, and this scene is {self._now.framer}'s", ""
            )
        return rider

    def _people(self, aim: Aim, whom: str, rider: Rider) -> list[Person]:
        now = self._now
        if aim == "prepare":
            if not (host := now.host_of(rider)):
                raise refusal(
                    "a rider with no host cannot prepare", "Jump to a free host of Rank 1."
                )
            return [host]
        if aim == "swap":
            names = two_names(whom.split(), "and|with", "scene swap NAME and NAME by NAME")
            check_neighbours(*(pair := list(map(now.person, names))))
            return pair
        if not whom:
            raise refusal(f"say it as: scene {aim} NAME by NAME", "")
        person = now.person(re.sub(r"(?i)^to ", "", whom))
        if aim == "jump" and (bar := now.bar_to_jump(rider, person)):
            raise KitError(bar)
        target, opponents = now.rider_in(person), opponent_of(rider.side)
        if aim == "sabotage" and (target is None or target.side != opponents):
            raise refusal(f"{person.name} is no host of the {PARTY_NAMES[opponents]}", "")
        return [person]

    def _staged(self) -> Scene:
        check_framer(self._now, None)
        if not (scene := scene_dice.staged(self._now)):
            raise refusal(f"{self._now.framer} has yet to say who is at stake", "")
        return scene

    def _side(self, words: list[str]) -> tuple[Side, list[str]]:
        """A seat's own, or for the Human Host the framer's, unless the first word names one."""
        now, words = self._now, [word.lower().strip(",") for word in words]
        own = now.invaders[self._seat].side if self._seat else None
        named = next((side for side in SIDES if words and words[0] in (side, side[:3])), None)
        if own and named not in (own, None):
            raise NotYoursError(f"those dice are the {PARTY_NAMES[opponent_of(own)]}'")
        return named or own or now.framer.side, words[1:] if named else words

    def _claim(self, rider: Rider) -> None:
        if self._seat not in (seat_name(rider), None):
            raise NotYoursError(f"the rider in this scene is {rider.owner}'s")

    def _dice(self, words: list[str]) -> Event:
        if not words:
            return self._tell()
        scene, (side, words) = self._staged(), self._side(words)
        if not (rider := scene_dice.rider_of(self._now, scene, side)):
            raise refusal(f"the {PARTY_NAMES[side]} are not in this scene", "Say: join NAME.")
        self._claim(rider)
        known = [*STAT_NAMES, *FACTORS]
        if unknown := [word for word in words if word not in (*known, "none")]:
            raise refusal(f'"{unknown[0]}" does not bear on the dice', suggest(unknown[0], known))
        if len(stats := [stat for stat in STAT_NAMES if stat in words]) > 1:
            raise refusal("only one of Physical and Mental fits", "")
        old, factors = scene.present[side], tuple(each for each in FACTORS if each in words)
        new = replace(old, stat=stats[0] if stats else old.stat, factors=factors)
        return self._changed(replace(scene, present=scene.present | {side: new}), side)

    def _join(self, words: list[str]) -> Event:
        now, scene = self._now, self._staged()
        side = opponent_of(now.framer.side)
        if self._seat and now.invaders[self._seat].side != side:
            raise NotYoursError("your side is in this scene already")
        if there := scene_dice.rider_of(now, scene, side):
            self._claim(there)
            if self._seat and scene_dice.is_at_stake(now, scene, there):
                raise refusal(f"{there.host} is at stake, and so stays in the scene", "")
        if not words:
            raise refusal("say it as: join NAME, or: join none", "")
        present = {now.framer.side: scene.present[now.framer.side]}
        if words != ["none"]:
            if (rider := now.rider(" ".join(words))).side != side:
                raise refusal(f"that rider is not of the {PARTY_NAMES[side]}", "")
            if self._seat not in (seat_name(rider), None):
                raise NotYoursError(f"that rider is {rider.owner}'s")
            present[side] = Presence(now.riders.index(rider))
        return self._changed(replace(scene, present=present), side)

    def _spend(self, words: list[str]) -> Event:
        scene, (side, words) = self._staged(), self._side(words)
        if len(words) != 1 or not re.fullmatch(r"[0-9]{1,3}", words[0]):
            raise refusal("say how many banked dice in all, as in: spend 2", "")
        if (count := int(words[0])) > (have := self._now.banked[side]):
            only = counted(have, "banked die", "banked dice")
            raise refusal(f"the {PARTY_NAMES[side]} have only {only}", "")
        if count > MAX_BANKED:
            raise refusal(f"a side adds {MAX_BANKED} banked dice at most", "")
        return self._changed(replace(scene, banked=scene.banked | {side: count}), side)

    def _changed(self, scene: Scene, side: Side) -> Event:
        """It tells of the other side's dice too, if they follow."""
        now, before, other = self._now, self._staged(), opponent_of(side)
        now.scene = scene
        lines = [scene_dice.dice_line(now, scene, side)]
        theirs = scene_dice.dice_line(now, scene, other)
        if theirs != scene_dice.dice_line(now, before, other):
            lines += [theirs, "They use the same stat, unless they choose the other."]
        return Event([" ".join(lines)])
