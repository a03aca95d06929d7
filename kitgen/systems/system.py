"""What every rule system does. Nothing outside this package asks which one it has."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeGuard, TypeVar

from msgspec import Struct
from pydantic import field_validator, model_validator

from kitgen.problems import InvalidValueError, Problem, Report, Source, refusal
from kitgen.sources.config.specs import Expression, Spec, Whole
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.chance import Chance
from kitgen.systems.session import Seat, Session

NEWEST_GENERATOR = 1

Json = Mapping[str, Any]
Place = tuple[str | int, ...]  # of a value in a start: its draw, then any seat, indexes and column
Sees = Callable[[Place], bool]


class Options(Spec):
    """The keys under `rules:`."""

    generator: Whole = NEWEST_GENERATOR

    @field_validator("generator")
    @classmethod
    def _is_known(cls, generator: int) -> int:
        if not 1 <= generator <= NEWEST_GENERATOR:
            raise InvalidValueError(
                f"this kitgen has no generator {generator}",
                f"Use {NEWEST_GENERATOR}, or upgrade kitgen.",
            )
        return generator


class RequireSpec(Spec):
    """An entry under `require:`."""

    that: Expression
    say: str = ""

    @model_validator(mode="before")
    @classmethod
    def _may_be_bare(cls, value: object) -> object:
        return {"that": value} if isinstance(value, str) else value


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def quoted(value: object) -> str:
    """A value from a setup, as its file spells it."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else f"{text[:57]}..."


def is_count(value: object) -> TypeGuard[int]:
    return is_whole(value) and value >= 0


def damaged_keys(is_valid: Mapping[str, bool]) -> list[Problem]:
    """A problem for each key under "play" that is not valid."""
    keys, hint = [key for key in is_valid if not is_valid[key]], "Fix or remove it."
    return [Problem(f'"{key}" under "play" is damaged', hint, path=("play", key)) for key in keys]


def lopsided(
    totals: Mapping[str, int], max_spread: int | None, amount: Callable[[int], str] = str
) -> Iterator[tuple[str, str]]:
    """A warning and its hint, if the seats' totals lie too far apart."""
    richest, poorest = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    if max_spread is not None and (spread := totals[richest] - totals[poorest]) > max_spread:
        ends = f"{richest} has {amount(totals[richest])} and {poorest} has {totals[poorest]}"
        hint = f"It is legal, but a fair start has a spread of {max_spread} at most."
        yield f"the start is lopsided: {ends}, a spread of {spread}", hint


class Figures(Struct, frozen=True):
    """A small table of results. Each row is a label, and a number for each series."""

    title: str
    label: str
    series: Sequence[str]
    rows: Sequence[tuple[str, Sequence[float]]]
    unit: str = ""


class Simulation(Struct, frozen=True):
    """`data` is the results for a program, and `figures` the same for a person."""

    method: Sequence[str]
    figures: Sequence[Figures]
    data: Json
    has_bots: bool = True  # or else only starts were rolled


class Invention(Struct, frozen=True):
    """Whether a group invents its own start, and the files that hold what it has so far."""

    is_blank: bool = False
    files: Sequence[Path] = ()


class Sharing(Struct, frozen=True):
    """Who sees a draw, besides the referee. With no `seen_by`, the pieces that print it decide."""

    seen_by: tuple[str, ...] | None
    is_per_seat: bool


class DrawnRow(Struct, frozen=True):
    """`words` are its cells, for when no piece prints it as a card."""

    id: str
    name: str
    words: str


class Share(Struct, frozen=True):
    """The rows of a spreadsheet that a draw gave to one seat, or to none."""

    draw: str
    seat: str
    rows: Sequence[tuple[DrawnRow, Place]]  # each with the place of its name
    file: str
    pack: Mapping[DrawnRow, int]  # every card of the deck that they are from, if it is a deck
    has_own_pack: bool


OptionsT = TypeVar("OptionsT", bound=Options)
StartT = TypeVar("StartT")


class RuleSystem(ABC, Generic[OptionsT, StartT]):
    """The rules of one game under its options. `StartT` is a dataclass that mirrors the JSON."""

    options_type: ClassVar[type[Options]]
    has_moves: ClassVar[bool] = False
    moves_follow_on: ClassVar[bool] = False  # so that only the very last can be taken back
    referee: ClassVar[Seat] = Seat("gm", "GM")

    def __init__(self, options: OptionsT, folder: GameFolder, report: Report) -> None:
        self.options = options
        self.sharing: Mapping[str, Sharing] = {}  # of each draw that may be a secret

    def under(self, options: OptionsT, folder: GameFolder, report: Report) -> Self:
        """Under a saved setup's options."""
        return type(self)(options, folder, report)

    @abstractmethod
    def roll(self, chance: Chance, report: Report) -> StartT: ...

    def require(self, requirements: Sequence[RequireSpec]) -> None:
        """Take on what the game's `require:` asks of every start."""
        what = 'this game\'s rule system rolls its own starts, so it takes no "require"'
        raise refusal(what, "Remove it.", requirements[0].that.source)

    def roll_table(self, seed: str, table: int, report: Report) -> StartT:
        """One table of a kit, which is the same however many there are."""
        return self.roll(Chance(seed, table), report)

    def check_together(self, setups: Sequence[Json]) -> Iterator[tuple[int, Problem]]:
        """What is wrong between a kit's legal setups, each with the index of the later one."""
        return iter(())

    @abstractmethod
    def check(self, setup: Json) -> Iterator[Problem]:
        """Check a setup's JSON, trusting nothing about where it came from."""

    @abstractmethod
    def read(self, setup: Json) -> StartT:
        """The start in JSON that has passed the check."""

    @abstractmethod
    def describe(self, start: StartT) -> list[str]:
        """Lines that read well aloud."""

    @abstractmethod
    def rule_values(self) -> Mapping[str, object]:
        """What templates may use that follows from the options alone."""

    @abstractmethod
    def start_values(self, start: StartT) -> Mapping[str, object]:
        """What templates may use about one table's start."""

    def read_whole_folder(self, report: Report) -> None:
        """Read every file that a roll might need, so that a check finds the faults of all."""

    @abstractmethod
    def simulate(self, starts: Iterable[StartT], chance: Chance) -> Simulation:
        """Let bots play one game from each start, or tell how the starts fall."""

    def check_play(self, state: Json) -> Iterator[Problem]:
        """Check a game in progress, which may be far from any legal start."""
        return self.check(state)

    def seats(self) -> list[Seat]:
        """The players' places, without the referee's."""
        return []

    def all_seats(self) -> dict[str | None, Seat]:
        """By the `seat` that a session takes. The referee's is last, and named like no other."""
        players: dict[str | None, Seat] = {seat.name: seat for seat in self.seats()}
        referee = self.referee
        while referee.name in players:
            referee = replace(referee, name=f"{referee.name}-referee")
        return players | {None: referee}

    def seen(self, start: StartT, sees: Sees) -> StartT:
        """The start without what a seat may not see."""
        return start

    def hides(self, start: StartT, sees: Sees) -> bool:
        """Whether the seed would tell a seat more than it sees."""
        return False

    def shares(self, start: StartT) -> Iterator[Share]:
        return iter(())

    def translated(self, start: StartT, rows: Mapping[str, Mapping[str, str]]) -> StartT:
        """The start with other words in its rows, which are given by their `row_id`."""
        return start

    def begin(self, state: Json, invention: Invention, report: Report) -> Json:
        """The state that play starts from, given a start on which no move has been made."""
        if invention.is_blank:
            what = "this game has no cast for a group to invent"
            option = "--cast" if invention.files else "--blank"
            raise refusal(what, "Leave the option out.", Source(option))
        return state

    def is_invented(self, state: Json) -> bool:
        """Whether a game in progress was begun blank."""
        return False

    def session(self, state: Json, seat: str | None = None) -> Session:
        """Take up a state that has passed its check, for a seat or else for the referee."""
        raise NotImplementedError  # by a system that has no moves
