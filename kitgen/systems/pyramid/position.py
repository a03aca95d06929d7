"""The pyramid during play: who rides whom, whose scene it is, and whether the game has ended."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Literal

import msgspec

from kitgen.problems import KitError, Problem, refusal, series, suggest
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.model import (
    PLAYER_NAMES,
    SIDES,
    Invader,
    Person,
    PyramidOptions,
    PyramidStart,
    Rider,
    Side,
    names_like,
)
from kitgen.systems.pyramid.openings import TOP_RANK
from kitgen.systems.pyramid.scene import Scene
from kitgen.systems.session import Json

CARD_NUMBER = re.compile(r"(?:card )?([0-9]{1,2})", re.IGNORECASE)
PLAYER = re.compile(r"(?:brain )?(bug|cyber)s?(?: minds?)?[ -]?([0-9])", re.IGNORECASE)


def seat_name(player: Invader | Rider) -> str:
    """As for `--seat`."""
    return f"{player.side}-{player.player}"


@dataclass(frozen=True)
class Ending:
    """`ranks` holds the Ranks of each side's hosts, highest first."""

    cause: Literal["countdown", "top", "time"]
    holder: Side | None
    ranks: dict[Side, list[int]]

    @property
    def winner(self) -> Side | None:
        bugs, cyber = ((sum(self.ranks[side]), self.ranks[side][:1]) for side in SIDES)
        if self.cause == "countdown" or bugs == cyber:
            return None
        return "bugs" if bugs > cyber else "cyber"


class PyramidPosition:
    def __init__(self, start: PyramidStart, play: Json, options: PyramidOptions) -> None:
        self.options = options
        self.setting, self.cast, self.riders = start.setting, list(start.cast), list(start.riders)
        at_first = dict.fromkeys(SIDES, options.starting_dice * options.per_side)
        self.banked: dict[Side, int] = dict(play.get("banked", at_first))
        self.countdown: int = play.get("countdown", options.countdown)
        self.rolls: int = play.get("rolls", 0)
        self.scenes: int = play.get("scenes", self.rolls)
        self.top_since: int = play.get("top_since", self.scenes)
        self.last_roll = [dice.Die(*die) for die in play.get("last_roll", [])]
        self.move_won: bool = play.get("move_won", False)  # by the last scene, and not yet made
        self.time_called: bool = play.get("time_called", False)
        self.is_blank: bool = play.get("blank", False)
        self.yet_to_open: list[str] = list(play.get("yet_to_open", []))
        self.scene: Scene | None = msgspec.convert(play.get("scene"), Scene | None)
        self.last_result: str = play.get("last_result", "")
        # A card keeps its number when it changes places, as a printed one does.
        self._numbers: list[int] = list(play.get("numbers", range(1, len(self.cast) + 1)))

    def to_json(self) -> tuple[Json, Json]:
        start = PyramidStart(self.setting, tuple(self.cast), tuple(self.riders))
        return asdict(start), {
            "banked": self.banked,
            "countdown": self.countdown,
            "rolls": self.rolls,
            "scenes": self.scenes,
            "top_since": self.top_since,
            "last_roll": self.last_roll,
            "move_won": self.move_won,
            "time_called": self.time_called,
            "blank": self.is_blank,
            "yet_to_open": self.yet_to_open,
            "scene": msgspec.to_builtins(self.scene),
            "last_result": self.last_result,
            "numbers": self._numbers,
        }

    @property
    def invaders(self) -> dict[str, Invader]:
        return {seat_name(invader): invader for invader in self.options.invaders}

    @property
    def round(self) -> int:
        return self.scenes // len(self.invaders) + 1

    @property
    def framer(self) -> Invader:
        """Of the next scene."""
        return self.framer_of(self.scenes)

    def framer_of(self, scene: int) -> Invader:
        """The Cyber Minds start each round, as the Bugs started the opening."""
        order = sorted(self.options.invaders, key=lambda i: (i.player, i.side == "bugs"))
        return order[scene % len(order)]

    @property
    def holder(self) -> Side | None:
        """The side that rides the top card."""
        rider = self.rider_in(next(person for person in self.cast if person.rank == TOP_RANK))
        return rider.side if rider else None

    @property
    def scenes_to_hold(self) -> int:
        return self.top_since + len(self.invaders) - self.scenes

    @property
    def ending(self) -> Ending | None:
        ranks = {side: self.ranks_held(side) for side in SIDES}
        if not self.countdown:
            return Ending("countdown", self.holder, ranks)
        if self.holder and self.scenes_to_hold <= 0:
            return Ending("top", self.holder, ranks)
        return Ending("time", self.holder, ranks) if self.time_called else None

    def ranks_held(self, side: Side) -> list[int]:
        hosts = {rider.host for rider in self.riders if rider.side == side}
        return sorted((person.rank for person in self.cast if person.name in hosts), reverse=True)

    def rider_in(self, person: Person) -> Rider | None:
        return next((rider for rider in self.riders if rider.host == person.name), None)

    def number_of(self, person: Person) -> int:
        return self._numbers[self.cast.index(person)]

    def card(self, number: int) -> Person:
        return self.cast[self._numbers.index(number)]

    def host_of(self, rider: Rider) -> Person | None:
        return next((person for person in self.cast if person.name == rider.host), None)

    def riders_of(self, seat: str) -> list[Rider]:
        return [rider for rider in self.riders if seat_name(rider) == seat]

    def name_of(self, rider: Rider) -> str:
        """By which a command finds it."""
        host = self.host_of(rider)
        return str(self.number_of(host)) if host else seat_name(rider)

    def person(self, typed: str) -> Person:
        """By a name, a part of one, or a card's number."""
        wanted = typed.casefold().strip("\"' ")
        people = {person.name: person for person in self.cast}
        if (number := CARD_NUMBER.fullmatch(wanted)) and typed not in people:
            if not 1 <= int(number[1]) <= len(self.cast):
                raise refusal(f"the cards run from 1 to {len(self.cast)}", "")
            return self.card(int(number[1]))
        found = names_like(wanted, people) or [
            name for name in people if f" {wanted}" in f" {name.casefold()}"
        ]
        if len(found) > 1:
            raise refusal(f"that could be {series(found, 'or')}", "")
        if not found:
            raise refusal(f'nobody is called "{typed}"', suggest(typed, people))
        return people[found[0]]

    def player(self, match: re.Match[str]) -> str:
        """The seat that `PLAYER` found."""
        side = "bugs" if match[1].lower() == "bug" else "cyber"
        if (seat := f"{side}-{match[2]}") not in self.invaders:
            raise refusal(f"nobody plays {PLAYER_NAMES[side]} {match[2]}", "")
        return seat

    def rider(self, typed: str) -> Rider:
        """By its host or, if that leaves no doubt, by its player."""
        if not (match := PLAYER.fullmatch(typed)):
            host = self.person(re.sub(r"(?i)^(.* )?from ", "", typed))
            if not (rider := self.rider_in(host)):
                raise refusal(f"nobody rides {host.name}", "")
            return rider
        own = self.riders_of(self.player(match))
        hostless = [rider for rider in own if rider.host is None]
        if len(own) > 1 and not hostless:
            hosts_held = series((rider.host for rider in own), "or")
            raise refusal(f"say which rider, by naming its host: {hosts_held}", "")
        return (hostless or own)[0]

    def bar_to_jump(self, rider: Rider, target: Person) -> Problem | None:
        host = self.host_of(rider)
        if host == target:
            return Problem(f"that rider is in {target.name} already", "")
        if host is None and (target.rank > 1 or self.rider_in(target)):
            return Problem("a rider with no host can only take a free one of Rank 1", "")
        if host and target.rank > host.rank + 1:
            hint = f"From Rank {host.rank}, a rider reaches Rank {host.rank + 1} at most."
            return Problem(f"{target.name} is Rank {target.rank}", hint)
        return None

    def jump(self, rider: Rider, target: Person) -> Rider | None:
        """Gives the rider that is ousted."""
        if bar := self.bar_to_jump(rider, target):
            raise KitError(bar)
        index, ousted = self.riders.index(rider), self.rider_in(target)
        if ousted:
            self.riders[self.riders.index(ousted)] = replace(ousted, host=None)
        self.riders[index] = replace(rider, host=target.name)
        return ousted

    def swap(self, one: Person, other: Person) -> None:
        """Ties belong to the place, so the two swap those as well as their Ranks."""
        check_neighbours(one, other)
        first, second = self.cast.index(one), self.cast.index(other)
        for index, old, new in (first, one, other), (second, other, one):
            self.cast[index] = replace(new, rank=old.rank, superior=old.superior, rival=old.rival)
        self._numbers[first], self._numbers[second] = self._numbers[second], self._numbers[first]
        self._retie({one.name: other.name, other.name: one.name})

    def rewrite(self, old: Person, new: Person) -> None:
        """Replace a card. Its rider and those who name it follow a change of name."""
        self.cast[self.cast.index(old)] = new
        self._retie({old.name: new.name})
        self.riders = [replace(r, host=new.name) if r.host == old.name else r for r in self.riders]

    def _retie(self, names: Mapping[str | None, str]) -> None:
        self.cast = [
            replace(
                p, superior=names.get(p.superior, p.superior), rival=names.get(p.rival, p.rival)
            )
            for p in self.cast
        ]


def check_neighbours(one: Person, other: Person) -> None:
    if abs(one.rank - other.rank) != 1:
        what = f"{one.name} is Rank {one.rank} and {other.name} is Rank {other.rank}"
        raise refusal(what, "Only people in neighbouring rows swap.")


def two_names(words: list[str], joiner: str, example: str) -> list[str]:
    sides = re.split(f" (?:{joiner}) ", " ".join(words), maxsplit=1, flags=re.IGNORECASE)
    sides = words if len(words) == 2 else sides
    if len(sides) != 2:
        raise refusal(f"say it as: {example}", "")
    return sides
