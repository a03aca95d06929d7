"""The tables in a game's folder that settings and casts are drawn from."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from kitgen.problems import Report, Source, refusal
from kitgen.sources.config.specs import Spec, Whole, validate
from kitgen.sources.config.yaml_text import read_yaml
from kitgen.sources.files import display_path
from kitgen.systems.pyramid.model import TRAITS
from kitgen.systems.pyramid.openings import PLACES

ASPECTS = 3
BRANCHES = 2

_Words = Annotated[str, Field(min_length=1)]
_Some = Annotated[list[_Words], Field(min_length=1)]
_Names = Annotated[list[_Words], Field(min_length=len(PLACES))]


def _refuse_repeats(kind: str, words: Iterable[str]) -> None:
    for word, count in Counter(word.casefold() for word in words).items():
        if count > 1:
            raise ValueError(f'the {kind} "{word}" is listed twice. Keep one.')


class _TableFile(Spec):
    format: Annotated[Whole, Field(ge=1, le=1)]


class Role(Spec):
    role: _Words
    leans: Literal["body", "mind"] | None = None
    twists: _Some


class Branch(Spec):
    """A chain of command. Any two branches together can fill every row."""

    name: _Words
    rank_4: Annotated[list[Role], Field(min_length=1)]
    rank_3: Annotated[list[Role], Field(min_length=2)]
    rank_2: Annotated[list[Role], Field(min_length=2)]
    rank_1: Annotated[list[Role], Field(min_length=3)]

    def roles(self, rank: int) -> list[Role]:
        return [self.rank_1, self.rank_2, self.rank_3, self.rank_4][rank - 1]


class Place(Spec):
    name: _Words
    description: _Words


class SideTable(Spec):
    advantages: _Some
    hindrances: _Some


class SettingTable(_TableFile):
    places: Annotated[list[Place], Field(min_length=1)]
    aspects: Annotated[list[_Words], Field(min_length=ASPECTS)]
    bugs: SideTable
    cyber: SideTable
    given_names: _Names
    family_names: _Names
    leaders: Annotated[list[Role], Field(min_length=1)]
    branches: Annotated[list[Branch], Field(min_length=BRANCHES)]

    @model_validator(mode="after")
    def _nothing_repeats(self) -> Self:
        below = (role for b in self.branches for rank in range(1, 5) for role in b.roles(rank))
        _refuse_repeats("role", (role.role for role in (*self.leaders, *below)))
        _refuse_repeats("given name", self.given_names)
        _refuse_repeats("family name", self.family_names)
        return self


class TraitTable(_TableFile):
    """Groups of traits. Those of one group clash, so a person takes one at most."""

    tempers: Annotated[list[_Some], Field(min_length=TRAITS - 1)]
    habits: Annotated[list[_Some], Field(min_length=1)]

    @model_validator(mode="after")
    def _nothing_repeats(self) -> Self:
        _refuse_repeats("trait", (trait for group in self.tempers + self.habits for trait in group))
        return self


_FileT = TypeVar("_FileT", bound=_TableFile)


class WordLists:
    """One generator's tables. A file is read when it is first needed."""

    def __init__(self, folder: Path, generator: int, report: Report) -> None:
        self._folder = folder / "tables" / f"generator-{generator}"
        self._report = report
        self._read_already: dict[str, _TableFile] = {}
        files = (self._folder / "settings").glob("*.yaml")
        self.setting_names = sorted(path.stem for path in files if path.name[0] != ".")
        if not self.setting_names:
            place = Source(display_path(self._folder / "settings"))
            raise refusal("there are no settings here", "Copy one from a built-in game.", place)

    def setting(self, name: str) -> SettingTable:
        return self._read(SettingTable, f"settings/{name}.yaml")

    def traits(self) -> TraitTable:
        return self._read(TraitTable, "traits.yaml")

    def _read(self, model: type[_FileT], name: str) -> _FileT:
        table = self._read_already.get(name)
        if not isinstance(table, model):
            path = self._folder / name
            data = read_yaml(path, self._report)
            table = self._read_already[name] = validate(model, data, Source(display_path(path), 1))
        return table
