"""The sandpile's options, its seats and its start."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase
from typing import Annotated, Literal

from pydantic import Field, field_validator

from kitgen.problems import InvalidValueError
from kitgen.sources.config.specs import AnyCase, Limit, Whole
from kitgen.systems.sandpile.toppling import TOWER, Counts, PlayerBoard
from kitgen.systems.system import Options

CLOCKWISE = ("north", "east", "south", "west")
_FILLING_ORDER = ("north", "south", "east", "west")
_Side = Annotated[Whole, Field(ge=1, le=len(ascii_uppercase))]


class SandpileOptions(Options):
    players: Annotated[Whole, Field(ge=1, le=len(CLOCKWISE))] = 4
    rows: _Side = 3
    columns: _Side = 7
    start: Annotated[Literal["random", "blank"], AnyCase] = "random"
    start_tokens: tuple[int, int] = (1, 2)
    max_spread: Limit = 2
    centre_lands: Annotated[Literal["middle", "choice"], AnyCase] = "middle"
    centre_limit: Limit = TOWER
    overflow: Annotated[Literal["keep", "lose"], AnyCase] = "keep"
    reward_limit: Limit = None

    @field_validator("start_tokens", mode="before")
    @classmethod
    def _least_and_most(cls, value: object) -> tuple[int, int]:
        items = value if isinstance(value, list | tuple) else str(value).split(",")
        words = [str(item).strip() for item in items]
        hint = "Give the least and the most, such as [1, 2]."
        if not words or not all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words):
            raise InvalidValueError(f"[{', '.join(words)}] is not a pair of whole numbers", hint)
        counts = sorted(map(int, words))
        if counts[0] < 0:
            raise InvalidValueError(
                f"a cell cannot hold {counts[0]} tokens", f"Use 0 to {TOWER - 1}."
            )
        if counts[-1] >= TOWER:
            raise InvalidValueError(
                f"a cell cannot start with {counts[-1]} tokens, since {TOWER} already make a tower",
                f"Use counts from 0 to {TOWER - 1}.",
            )
        if len(counts) > 2 and any(b - a != 1 for a, b in pairwise(counts)):
            raise InvalidValueError(f"{counts} is not an unbroken range", hint)
        return counts[0], counts[-1]

    @field_validator("centre_limit")
    @classmethod
    def _lets_the_centre_topple(cls, limit: int | None) -> int | None:
        if limit is not None and limit < TOWER:
            raise InvalidValueError(
                f"a centre that holds {limit} could never topple", f"Give {TOWER} or more, or none."
            )
        return limit

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats in use, clockwise."""
        return tuple(seat for seat in CLOCKWISE if seat in _FILLING_ORDER[: self.players])

    @property
    def start_counts(self) -> range:
        return range(self.start_tokens[0], self.start_tokens[1] + 1)

    def board(self, counts: Iterable[Sequence[int]]) -> PlayerBoard:
        return PlayerBoard(counts, keep_overflow=self.overflow == "keep")


@dataclass(frozen=True)
class SandpileStart:
    centre: int
    boards: dict[str, Counts]
