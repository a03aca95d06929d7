"""What is wrong, where, and what to do about it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from difflib import get_close_matches
from enum import Enum
from typing import Literal, TypeVar

_MAX_NAMES_LISTED = 16
_MAX_PLACES_LISTED = 5
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

JsonPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Source:
    """A place in what someone wrote: a file and line, or a command-line option."""

    file: str
    line: int | None = None
    page: str = ""  # in a PDF, which has no lines

    def __str__(self) -> str:
        if self.page:
            return f"{self.file}, page {self.page}"
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def seen_from(self, file: str | None) -> str:
        within = f"page {self.page}" if self.page else f"line {self.line}" if self.line else ""
        return within if within and file == self.file else str(self)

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
    _: KW_ONLY
    path: JsonPath = field(default=(), compare=False)  # in data whose lines only its reader knows
    recurs: bool = False  # all that differ only in place and example are told as one
    example: str = ""
    # By these, the preview finds each problem's card, and tells once what has one cause.
    shifts_row: bool = False  # so whatever else is wrong in that row may come of it
    on_card: "Problem | None" = field(default=None, compare=False)  # itself, at its card's row
    stands_for: "tuple[Problem, ...]" = field(default=(), compare=False)  # those that recur

    def at(self, source: Source | None, example: str = "") -> "Problem":
        return replace(self, source=source, example=example or self.example)

    def __str__(self) -> str:
        place = f"{self.source}: " if self.source else ""
        kind = "warning: " if self.warning else ""
        return f"{place}{kind}{self.what}. {self.cure}".rstrip()


class KitError(Exception):
    """The input cannot be used. `problems` holds every reason that was found."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(map(str, self.problems)))


class InvalidValueError(KitError, ValueError):
    """From a parser that does not know where its value was written. pydantic needs a ValueError."""

    def __init__(self, what: str, hint: str) -> None:
        super().__init__(Problem(what, hint))


class NothingToDoError(KitError):
    """Nothing is wrong, and nothing was written."""


def refusal(what: str, hint: str, source: Source | None = None) -> KitError:
    """An error that holds a single problem."""
    return KitError(Problem(what, hint, source))


@contextmanager
def blaming(source: Source | None) -> Iterator[None]:
    """Gives this place to each problem that is raised with none."""
    try:
        yield
    except KitError as error:
        raise KitError(*(each.at(each.source or source) for each in error.problems)) from None


class Private(Enum):
    """What an author keeps from readers, in the words that count it."""

    COMMENT = "{} comment", "{} comments"
    PASSAGE = "{} hidden passage", "{} hidden passages"
    DELETION = "{} tracked deletion", "{} tracked deletions"
    PAGE = "{} unpublished page", "{} unpublished pages"
    COLUMN = "{} hidden column", "{} hidden columns"
    ROW = "{} hidden row", "{} hidden rows"
    CROP = "the cropped part of {} picture", "the cropped parts of {} pictures"
    METADATA = "the metadata of {} picture", "the metadata of {} pictures"


class Report:
    """Gathers the problems of independent steps, so that one run tells of them all.

    It also holds remarks: what the run chose or left out, which is nobody's fault.
    """

    def __init__(self, *problems: Problem) -> None:
        self._problems = dict.fromkeys(problems)
        self._remarks: dict[str, None] = {}
        self._private: set[tuple[Private, Hashable]] = set()

    def add(self, *problems: Problem) -> None:
        self._problems.update(dict.fromkeys(problems))

    def remark(self, *sentences: str) -> None:
        self._remarks.update(dict.fromkeys(sentences))

    def leave_out(self, kind: Private, which: Hashable) -> None:
        """`which` tells it from its like, so that one which is read twice counts once."""
        self._private.add((kind, which))

    def merge(self, other: "Report") -> None:
        self._problems |= other._problems
        self._remarks |= other._remarks
        self._private |= other._private

    @property
    def remarks(self) -> tuple[str, ...]:
        counts = Counter(kind for kind, _ in self._private)
        amounts = [
            kind.value[counts[kind] > 1].format(f"{counts[kind]:,}")
            for kind in Private
            if counts[kind]
        ]
        private = [f"Left out as private: {series(amounts)}."] if amounts else []
        return (*self._remarks, *private)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Note the problems of a step that fails, and carry on after it."""
        try:
            yield
        except KitError as error:
            self.add(*error.problems)

    @property
    def problems(self) -> tuple[Problem, ...]:
        alike: dict[Problem, list[Problem]] = {}
        for each in self._problems:
            kind = replace(each, source=None, example="") if each.recurs else each
            alike.setdefault(kind, []).append(each)
        return tuple(_as_one(*some) if kind.recurs else kind for kind, some in alike.items())

    @property
    def failed(self) -> bool:
        return any(not problem.warning for problem in self._problems)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.warning)

    def stop_if_failed(self, *, strict: bool = False) -> None:
        if self.failed or (strict and self._problems):
            raise KitError(*self.problems)


def _as_one(first: Problem, *others: Problem) -> Problem:
    what = f"{first.what} ({first.example})" if first.example else first.what
    if others:
        places = (other.source for other in others[:_MAX_PLACES_LISTED] if other.source)
        file = first.source.file if first.source else None
        listed = dict.fromkeys(place.seen_from(file) for place in places)
        some = "such as " if len(others) > _MAX_PLACES_LISTED else ""
        what += f", and {len(others):,} more, {some}at {series(listed)}"
    return replace(first, what=what, recurs=False, example="", stands_for=(first, *others))


def read_once(read: Callable[[_Key, Report], _Value]) -> Callable[[_Key, Report], _Value]:
    """Caches what a reader gives. Every report that asks is still told of its warnings."""
    done: dict[_Key, tuple[_Value, Report]] = {}

    def cached(key: _Key, report: Report) -> _Value:
        if key not in done:
            done[key] = read(key, own := Report()), own
        report.merge(done[key][1])
        return done[key][0]

    return cached


def to_install(*packages: str) -> str:
    """For a missing extra. pip does not reach a program that is installed as a tool."""
    again = "With uv tool or pipx, install kitgen again with that extra."
    return f"{again} Otherwise, run: pip install {' '.join(packages)}"


def suggest(wrong: object, names: Iterable[str]) -> str:
    """A hint for an unknown name: the nearest valid one, and the others if they are few."""
    choices = list(names)
    by_folded = {name.casefold(): name for name in choices}
    nearest = get_close_matches(str(wrong).casefold(), by_folded, n=1, cutoff=0.5)
    guess = f'Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""
    if not choices:
        return "Remove it."
    if guess and not 1 < len(choices) <= _MAX_NAMES_LISTED:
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
