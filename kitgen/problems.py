"""What is wrong, where, and what to do about it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

_MOST_NAMES_LISTED = 16


@dataclass(frozen=True, slots=True)
class Source:
    """A place in what someone wrote: a file and line, or a command-line option."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def below(self, lines: int) -> "Source":
        """The place this many lines further down."""
        return self if self.line is None else Source(self.file, self.line + lines)


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault in the input. A warning stops nothing unless the run is strict."""

    what: str
    cure: str = ""
    source: Source | None = None
    warning: bool = False
    # For a kit's accessibility report: kitgen has mended it, or a person should look at it.
    topic: Literal["", "repair", "review"] = ""

    def __str__(self) -> str:
        place = f"{self.source}: " if self.source else ""
        kind = "warning: " if self.warning else ""
        return f"{place}{kind}{self.what}. {self.cure}".rstrip()


class KitError(Exception):
    """The input cannot be used. `problems` holds every reason that was found."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(map(str, self.problems)))


def refusal(what: str, cure: str, source: Source | None = None) -> KitError:
    """An error that holds a single problem."""
    return KitError(Problem(what, cure, source))


class Report:
    """Gathers the problems of independent steps, so that one run tells of them all."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}

    def add(self, *problems: Problem) -> None:
        self._problems.update(dict.fromkeys(problems))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Note the problems of a step that fails, and carry on after it."""
        try:
            yield
        except KitError as error:
            self.add(*error.problems)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self._problems)

    @property
    def failed(self) -> bool:
        return any(not problem.warning for problem in self._problems)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self._problems if problem.warning)

    def stop_if_failed(self, *, strict: bool = False) -> None:
        if self.failed or (strict and self._problems):
            raise KitError(*self._problems)


def suggest(wrong: object, names: Iterable[str]) -> str:
    """A cure for an unknown name: the nearest valid one, and the others if they are few."""
    choices = list(names)
    by_folded = {name.casefold(): name for name in choices}
    nearest = get_close_matches(str(wrong).casefold(), by_folded, n=1, cutoff=0.5)
    guess = f'Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""
    if not choices:
        return "Remove it."
    if guess and not 1 < len(choices) <= _MOST_NAMES_LISTED:
        return guess
    return f"{guess} Choose from: {', '.join(choices)}.".lstrip()


def series(items: Iterable[object], conjunction: str = "and") -> str:
    """Items as a sentence lists them: "A, B and C"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(number: int, singular: str, plural: str = "") -> str:
    """A number with its noun: "1 token", "3 tokens"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
