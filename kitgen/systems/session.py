"""A game in play: the commands that it takes, and the events that they give."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kitgen.problems import KitError, Problem

if TYPE_CHECKING:
    from kitgen.systems.view import SeatPanel

Json = Mapping[str, Any]
# What each seat hears of a move, if they do not all hear the same. One with no entry hears what
# stands under OTHERS, or else nothing.
Told = Mapping[str, str] | None
OTHERS = ""


@dataclass(frozen=True)
class Seat:
    """A player's place. `colour` is a name in the game's theme."""

    name: str
    title: str
    colour: str = "accent"


class NotYoursError(KitError):
    """A move that another seat could make."""

    def __init__(self, what: str, hint: str = "") -> None:
        super().__init__(Problem(what, hint))


@dataclass(frozen=True)
class Event:
    """What one command did, or the answer to a question."""

    lines: Sequence[str]  # for whoever gave the command
    summary: str = ""  # for everyone else, unless the first line will do
    told: Told = None
    reveals: bool = False  # such as a roll, which only the referee may take back

    @property
    def brief(self) -> str:
        return self.summary or self.lines[0]


@dataclass(frozen=True)
class Command:
    """Something to type, named by its example's first word. `run` is given the other words."""

    example: str
    purpose: str
    run: Callable[[list[str]], Event]

    @property
    def name(self) -> str:
        return self.example.split()[0]


class Session(ABC):
    """It is made afresh from the saved state for each command, for one seat or for the GM."""

    @abstractmethod
    def commands(self) -> list[Command]: ...

    @abstractmethod
    def state(self) -> tuple[Json, Json]:
        """The setup's keys as they now stand, and whatever else play must remember."""

    @abstractmethod
    def view(self) -> "list[SeatPanel]":
        """What this seat sees, and may do. The first panel leads the turn."""

    def snapshot(self) -> Json:
        """The state under "setup" and "play", as plain JSON that no later command changes."""
        setup, play = self.state()
        whole: Json = json.loads(json.dumps({"setup": setup, "play": play}))
        return whole

    def addressed(self, line: str) -> str:
        """Takes note of whom a line is for, and gives the rest of it."""
        return line

    def cue(self) -> str:
        """What the game waits for this seat to do. It is announced whenever it changes."""
        return ""

    def remarks(self) -> list[str]:
        """What is worth knowing on sitting down."""
        return []
