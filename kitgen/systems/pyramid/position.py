"""The pyramid during play: who rides whom, whose scene it is, and whether the game has ended."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Literal

from kitgen.problems import refusal, series, suggest
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.model import (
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
        }

    @property
    def invaders(self) -> dict[str, Invader]:
        return {seat_name(invader): invader for invader in self.options.invaders}

    @property
    def round(self) -> int:
        return self.scenes // len(self.invaders) + 1

    @property
    def framer(self) -> Invader:
        """Of the next scene. The Cyber Minds start each round, as the Bugs started the opening."""
        order = sorted(self.options.invaders, key=lambda i: (i.player, i.side == "bugs"))
        return order[self.scenes % len(order)]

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
        return self.cast.index(person) + 1

    def person(self, typed: str) -> Person:
        """By a name, a part of one, or a card's number."""
        wanted = typed.casefold().strip("\"' ")
        people = {person.name: person for person in self.cast}
        if (number := CARD_NUMBER.fullmatch(wanted)) and typed not in people:
            if not 1 <= int(number[1]) <= len(self.cast):
                raise refusal(f"the cards run from 1 to {len(self.cast)}", "")
            return self.cast[int(number[1]) - 1]
        found = names_like(wanted, people) or [
            name for name in people if f" {wanted}" in f" {name.casefold()}"
        ]
        if len(found) > 1:
            raise refusal(f"that could be {series(found, 'or')}", "")
        if not found:
            raise refusal(f'nobody is called "{typed}"', suggest(typed, people))
        return people[found[0]]

    def rewrite(self, old: Person, new: Person) -> None:
        """Replace a card. Its rider and those who name it follow a change of name."""

        def renamed(name: str | None) -> str | None:
            return new.name if name == old.name else name

        self.cast[self.cast.index(old)] = new
        self.cast = [
            replace(person, superior=renamed(person.superior), rival=renamed(person.rival))
            for person in self.cast
        ]
        self.riders = [replace(rider, host=renamed(rider.host)) for rider in self.riders]
