"""What each move in the pyramid did, and how that is said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kitgen.problems import counted, series
from kitgen.systems.pyramid import dice
from kitgen.systems.pyramid.describe import person_line, sentence, setting_lines
from kitgen.systems.pyramid.model import (
    PARTY_NAMES,
    SIDES,
    Invader,
    Outcome,
    Person,
    Rider,
    Setting,
    Side,
)
from kitgen.systems.pyramid.openings import TOP_RANK
from kitgen.systems.pyramid.position import Ending, Position
from kitgen.systems.session import Event


def bank_line(banked: Mapping[Side, int]) -> str:
    return f"Banked dice: {', '.join(f'{PARTY_NAMES[s]} {banked[s]}' for s in SIDES)}."


def faces_line(rolled: Sequence[dice.Die]) -> str:
    faces = {die.sides: [d.face for d in rolled if d.sides == die.sides] for die in rolled}
    return " ".join(f"d{sides}: {' '.join(map(str, row))}." for sides, row in faces.items())


def verdict(ending: Ending) -> str:
    if ending.cause == "countdown":
        return "the humans win"
    bugs, cyber = (sum(ending.ranks[side]) for side in SIDES)
    if ending.winner is None:
        return f"it is a draw, at {bugs} each"
    margin = f"{max(bugs, cyber)} to {min(bugs, cyber)}"
    how = f"level at {bugs}, by the highest host" if bugs == cyber else f"with Ranks of {margin}"
    return f"the {PARTY_NAMES[ending.winner]} win, {how}"


def ending_line(ending: Ending) -> str:
    cause = "Time is called."
    if ending.cause == "countdown":
        cause = "The cast sees the truth, and both invaders must leave."
    elif ending.cause == "top" and ending.holder:
        cause = f"The {PARTY_NAMES[ending.holder]} have held Rank {TOP_RANK} for a whole round."
    return f"{cause} The game is over: {verdict(ending)}."


def round_line(now: Position) -> str:
    if now.ending:
        return ending_line(now.ending)
    if now.yet_to_open:
        return f"The opening: {now.invaders[now.yet_to_open[0]]} takes hosts next."
    line = f"Round {now.round}: {now.framer} frames the next scene."
    if now.holder:
        left = counted(now.scenes_to_hold, "more scene")
        line += f" The game ends if the {PARTY_NAMES[now.holder]} hold Rank {TOP_RANK} for {left}."
    return line


@dataclass(frozen=True)
class Ended(Event):
    """A move after which the game is over. `may_move` if its last scene has yet to pay out."""

    move: Event
    ending: Ending
    may_move: bool

    def lines(self) -> list[str]:
        *earlier, last = self.move.lines()
        grace = " A jump or a change of Rank that this scene won still counts: make it now."
        return [*earlier, f"{last} {ending_line(self.ending)}{grace if self.may_move else ''}"]

    def brief(self) -> str:
        return f"{self.move.brief().removesuffix('.')}; the game is over: {verdict(self.ending)}."


@dataclass(frozen=True)
class TimeCalled(Event):
    scenes: int

    def lines(self) -> list[str]:
        return [f"Play stops after {counted(self.scenes, 'scene')}."]


@dataclass(frozen=True)
class Jumped(Event):
    """`rider` is as it was before."""

    rider: Rider
    host: Person
    ousted: Rider | None

    def lines(self) -> list[str]:
        leaves = f"leaves {self.rider.host} and " if self.rider.host else ""
        line = f"{self.rider.owner} {leaves}takes {self.host.name}, Rank {self.host.rank}."
        if self.ousted:
            line += f" The rider of {self.ousted.owner} is ousted, and has no host."
        if self.host.rank == TOP_RANK:
            line += " Holding the top card for a whole round ends the game."
        return [line]

    def brief(self) -> str:
        ousts = f", and ousts {self.ousted.owner}" if self.ousted else ""
        return f"{self.rider.owner} takes {self.host.name}, Rank {self.host.rank}{ousts}."


@dataclass(frozen=True)
class Opened(Event):
    player: Invader
    hosts: Sequence[Person]
    next_up: str

    def lines(self) -> list[str]:
        return [f"{self.brief()} {self.next_up}"]

    def brief(self) -> str:
        return f"{self.player} opens in {series(f'{p.name} (Rank {p.rank})' for p in self.hosts)}."


@dataclass(frozen=True)
class Swapped(Event):
    """Both are as they were before."""

    one: Person
    other: Person

    def lines(self) -> list[str]:
        one, other = self.one, self.other
        return [f"{one.name} is now Rank {other.rank}, and {other.name} is Rank {one.rank}."]


@dataclass(frozen=True)
class Rolled(Event):
    """`shown` is empty for dice that the players rolled themselves."""

    shown: Sequence[dice.Die]
    outcome: Outcome
    spent: Mapping[Side, int]
    banked: Mapping[Side, int]
    countdown: int
    next_up: str

    def lines(self) -> list[str]:
        tally = ", ".join(f"{PARTY_NAMES[p]} {n}" for p, n in self.outcome.successes.items())
        won = self.outcome.winner
        result = f"The {PARTY_NAMES[won]} win." if won else "A tie: nobody wins."
        spent = "".join(
            f"The {PARTY_NAMES[side]} spent {counted(n, 'banked die', 'banked dice')}. "
            for side, n in self.spent.items()
            if n
        )
        lines = [
            f"Successes: {tally}. {result} {self.next_up}".rstrip(),
            f"{spent}{bank_line(self.banked)} The countdown is at {self.countdown}.",
        ]
        return [faces_line(self.shown), *lines] if self.shown else lines

    def brief(self) -> str:
        result = "The roll is a tie"
        if won := self.outcome.winner:
            successes = counted(self.outcome.successes[won], "success", "successes")
            result = f"The {PARTY_NAMES[won]} win the roll with {successes}"
        return f"{result}, and the countdown is at {self.countdown}."


@dataclass(frozen=True)
class Passed(Event):
    framer: Invader
    next_up: str

    def lines(self) -> list[str]:
        return [f"{self.brief()} {self.next_up}".rstrip()]

    def brief(self) -> str:
        return f"The scene of {self.framer} ends with no roll."


@dataclass(frozen=True)
class Banked(Event):
    banked: Mapping[Side, int]

    def lines(self) -> list[str]:
        return [bank_line(self.banked)]


@dataclass(frozen=True)
class Counted(Event):
    countdown: int

    def lines(self) -> list[str]:
        return [f"The countdown is at {self.countdown}."]


@dataclass(frozen=True)
class CardWritten(Event):
    number: int
    person: Person
    unfinished: int

    def lines(self) -> list[str]:
        left = f"{counted(self.unfinished, 'card is', 'cards are')} unfinished."
        card = f"Card {self.number}, Rank {self.person.rank}. {person_line(self.person)}"
        return [f"{card} {left if self.unfinished else 'The cast is complete.'}"]

    def brief(self) -> str:
        return sentence(f"Card {self.number} is written: {self.person.name}")


@dataclass(frozen=True)
class SettingWritten(Event):
    setting: Setting
    changed: Sequence[str]

    def lines(self) -> list[str]:
        return setting_lines(self.setting) or ["The setting is blank."]

    def brief(self) -> str:
        return f"The setting changes: {series(self.changed)}."
