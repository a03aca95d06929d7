"""The lists in a game's folder that settings and casts are drawn from."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from kitgen.problems import InvalidValueError, Report, Source, read_once, refusal
from kitgen.sources.config.specs import Spec, Whole, validate
from kitgen.sources.config.yaml_text import read_yaml
from kitgen.sources.files import display_path
from kitgen.sources.game_folder import GameFolder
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
            raise InvalidValueError(f'the {kind} "{word}" is listed twice', "Keep one.")


class _WordFile(Spec):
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


class PlaceWords(Spec):
    name: _Words
    description: _Words


class SideWords(Spec):
    advantages: _Some
    hindrances: _Some


class SettingWords(_WordFile):
    places: Annotated[list[PlaceWords], Field(min_length=1)]
    aspects: Annotated[list[_Words], Field(min_length=ASPECTS)]
    bugs: SideWords
    cyber: SideWords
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


class TraitWords(_WordFile):
    """Groups of traits. Those of one group clash, so a person takes one at most."""

    tempers: Annotated[list[_Some], Field(min_length=TRAITS - 1)]
    habits: Annotated[list[_Some], Field(min_length=1)]

    @model_validator(mode="after")
    def _nothing_repeats(self) -> Self:
        _refuse_repeats("trait", (trait for group in self.tempers + self.habits for trait in group))
        return self


_FileT = TypeVar("_FileT", bound=_WordFile)


class WordLists:
    """One generator's lists. A file is read when it is first needed."""

    def __init__(self, folder: GameFolder, generator: int) -> None:
        self._folder, self._lists = folder, f"tables/generator-{generator}"
        settings = folder.file(f"{self._lists}/settings")
        self._settings = read_once(partial(_read, SettingWords))
        self._traits = read_once(partial(_read, TraitWords))
        files = settings.glob("*.yaml")
        self.setting_names = sorted(path.stem for path in files if path.name[0] != ".")
        if not self.setting_names:
            place = Source(display_path(settings))
            raise refusal("there are no settings here", "Copy one from a built-in game.", place)

    def setting(self, name: str, report: Report) -> SettingWords:
        return self._settings(self._folder.file(f"{self._lists}/settings/{name}.yaml"), report)

    def traits(self, report: Report) -> TraitWords:
        return self._traits(self._folder.file(f"{self._lists}/traits.yaml"), report)


def _read(model: type[_FileT], path: Path, report: Report) -> _FileT:
    return validate(model, read_yaml(path, report), Source(display_path(path), 1))
