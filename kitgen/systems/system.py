"""What every rule system does. Nothing outside this package asks which one it has."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeGuard, TypeVar

from pydantic import field_validator

from kitgen.engine.chance import Chance
from kitgen.problems import Report
from kitgen.sources.specs import Spec, Whole

NEWEST_GENERATOR = 1

Json = Mapping[str, Any]
JsonPath = tuple[str | int, ...]


class Options(Spec):
    """The keys under `rules:`."""

    generator: Whole = NEWEST_GENERATOR

    @field_validator("generator")
    @classmethod
    def _is_known(cls, generator: int) -> int:
        if not 1 <= generator <= NEWEST_GENERATOR:
            raise ValueError(
                f"this kitgen has no generator {generator}. "
                f"Use {NEWEST_GENERATOR}, or upgrade kitgen."
            )
        return generator


@dataclass(frozen=True)
class Finding:
    """A way in which a setup breaks the rules. `path` leads to it in the setup's JSON."""

    path: JsonPath
    what: str
    cure: str
    warning: bool = False


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def quoted(value: object) -> str:
    """A value from a setup, as its file spells it."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else f"{text[:57]}..."


OptionsT = TypeVar("OptionsT", bound=Options)
StartT = TypeVar("StartT")


class RuleSystem(ABC, Generic[OptionsT, StartT]):
    """The rules of one game under its options. `StartT` is a dataclass that mirrors the JSON."""

    options_type: ClassVar[type[Options]]

    def __init__(self, options: OptionsT, folder: Path, report: Report) -> None:
        self.options = options

    @abstractmethod
    def roll(self, chance: Chance) -> StartT: ...

    @abstractmethod
    def check(self, setup: Json) -> Iterator[Finding]:
        """Judge a setup's JSON, trusting nothing about where it came from."""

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
