"""The pyramid's options and its start."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from kitgen.problems import InvalidValueError
from kitgen.sources.config.specs import AnyCase, Spec, Whole
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.openings import PLACES
from kitgen.systems.system import Json, Options

Side = Literal["bugs", "cyber"]
SIDES: tuple[Side, Side] = ("bugs", "cyber")
PARTY_NAMES = {"bugs": "Brain Bugs", "humans": "humans", "cyber": "Cyber Minds"}
PLAYER_NAMES = {"bugs": "Brain Bug", "cyber": "Cyber Mind"}

TRAITS = 3
STAT_POINTS = 6
STATS = range(1, 6)
_POOL_OF_FIVE_PLAYERS = (1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5)
_POOL_OF_THREE_PLAYERS = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
_RiderCount = Annotated[Whole, Field(ge=1, le=2)]


def opponent_of(side: Side) -> Side:
    return "cyber" if side == "bugs" else "bugs"


class Invader(NamedTuple):
    side: Side
    player: int
    riders: int

    def __str__(self) -> str:
        return f"{PLAYER_NAMES[self.side]} {self.player}"


@dataclass(frozen=True)
class Outcome:
    """What one roll does."""

    successes: Mapping[dice.Party, int]
    winner: dice.Party | None
    banked: Mapping[Side, int]
    countdown_falls: int


class RiderCounts(Spec):
    bugs: _RiderCount = 2
    cyber: _RiderCount = 2


class PyramidOptions(Options):
    players: Whole = 5
    cast: Annotated[str, Field(min_length=1)] = "blank"
    setting: str = "random"
    stats: Annotated[Literal["split", "by-side", "pool"], AnyCase] = "split"
    riders: RiderCounts = Field(default_factory=RiderCounts)
    starting_dice: Annotated[Whole, Field(ge=0, le=20)] = 3
    ties: Annotated[Literal["stalemate", "host"], AnyCase] = "stalemate"
    awareness_loss: Annotated[Literal["one", "per-success"], AnyCase] = "one"
    countdown: Annotated[Whole, Field(ge=1, le=99)] = 20

    @field_validator("players")
    @classmethod
    def _makes_even_sides(cls, players: int) -> int:
        if players not in (3, 5):
            raise InvalidValueError(
                f"{players} cannot make two even sides and a Host", "Give 5 or 3."
            )
        return players

    @field_validator("cast")
    @classmethod
    def _cast_in_any_case(cls, cast: str) -> str:
        word = cast.strip().lower()
        return word if word in ("blank", "random") else cast

    @field_validator("setting")
    @classmethod
    def _setting_as_a_file_is_named(cls, setting: str) -> str:
        return "-".join(setting.lower().replace("_", " ").split())

    @field_validator("riders", mode="before")
    @classmethod
    def _one_number_for_both_sides(cls, riders: object) -> object:
        return dict.fromkeys(SIDES, riders) if isinstance(riders, str | int) else riders

    def judge(self, rolled: Iterable[Sequence[int]]) -> Outcome:
        tally = dice.successes(dice.Die(*die) for die in rolled)
        won = dice.winner(tally, host_takes_ties=self.ties == "host")
        banked = {side: tally[side] for side in SIDES if side != won}
        loss = 1 if self.awareness_loss == "one" else tally["humans"]
        return Outcome(tally, won, banked, 0 if won == "humans" else loss)

    @property
    def per_side(self) -> int:
        return self.players // 2

    @property
    def invaders(self) -> list[Invader]:
        """In order of play, with the sides alternating."""
        players = range(1, self.per_side + 1)
        return [Invader(s, player, getattr(self.riders, s)) for player in players for s in SIDES]

    @property
    def cards_each(self) -> int:
        return len(PLACES) // self.players

    @property
    def stat_pool(self) -> tuple[int, ...]:
        return _POOL_OF_FIVE_PLAYERS if self.players == 5 else _POOL_OF_THREE_PLAYERS


@dataclass(frozen=True)
class Prospects:
    advantage: str = ""
    hindrance: str = ""


@dataclass(frozen=True)
class Setting:
    name: str = ""
    description: str = ""
    aspects: tuple[str, ...] = ()
    bugs: Prospects = Prospects()
    cyber: Prospects = Prospects()


@dataclass(frozen=True)
class Person:
    name: str
    phrase: str
    traits: tuple[str, ...]
    rank: int
    physical: int
    mental: int
    superior: str | None
    rival: str | None


@dataclass(frozen=True)
class Rider:
    side: Side
    player: int
    host: str | None

    @property
    def owner(self) -> str:
        return f"{PLAYER_NAMES[self.side]} {self.player}"


@dataclass(frozen=True)
class PyramidStart:
    setting: Setting
    cast: tuple[Person, ...]
    riders: tuple[Rider, ...]


def read_setting(setting: Json) -> Setting:
    bugs, cyber = (Prospects(setting[s]["advantage"], setting[s]["hindrance"]) for s in SIDES)
    return Setting(setting["name"], setting["description"], tuple(setting["aspects"]), bugs, cyber)


def read_person(card: Json) -> Person:
    name, phrase, traits, rank = card["name"], card["phrase"], tuple(card["traits"]), card["rank"]
    stats = card["physical"], card["mental"]
    return Person(name, phrase, traits, rank, *stats, card.get("superior"), card.get("rival"))


def names_like(typed: str, names: Collection[str]) -> list[str]:
    """The name that was typed, in any case, or else those that have it among their words."""
    exact = [name for name in names if name.casefold() == typed.casefold()]
    return exact or [name for name in names if f" {typed.casefold()} " in f" {name.casefold()} "]
