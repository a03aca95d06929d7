"""Finds a game and reads its rules, which is all that rolling a setup needs.

This is apart from `game.py` so that `kitgen setup` imports nothing that prints.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator

from kitgen.problems import Report, Source, refusal, suggest
from kitgen.sources.config.overrides import merged, overridden
from kitgen.sources.config.specs import Spec, Template, Whole, language_tag, validate
from kitgen.sources.config.yaml_text import WrittenMap, as_written, read_yaml
from kitgen.sources.files import display_path
from kitgen.systems import SYSTEMS, system_named
from kitgen.systems.system import RuleSystem

GAME_FORMAT = 1
GAME_FILE = "game.yaml"
FILE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
FILE_NAME_CURE = "Use small letters, digits and hyphens."
_DEFAULT_SYSTEM = "tables"


class RulesSpec(Spec):
    """The keys of `game.yaml`. Those that only printing needs are left unjudged."""

    format: Whole
    name: str
    title: Annotated[str, Field(min_length=1)]
    summary: str = ""
    language: Annotated[str, AfterValidator(language_tag)] = "en"
    system: str = _DEFAULT_SYSTEM
    rules: dict[str, Any] | None = None
    theme: Any = None
    art: Any = None
    icons: Any = None
    fonts: list[Template] = Field(default_factory=list)
    words: dict[str, str] = Field(default_factory=dict)
    imprint: Template | None = None
    pieces: Annotated[dict[str, Any], Field(min_length=1)]
    kit: list[Template] = Field(default_factory=list)
    kit_title: Template | None = None

    @field_validator("name")
    @classmethod
    def _can_name_a_folder(cls, name: str) -> str:
        if not FILE_NAME.fullmatch(name):
            raise ValueError(f'"{name}" cannot name a folder. {FILE_NAME_CURE}')
        return name

    @field_validator("system")
    @classmethod
    def _is_a_system(cls, system: str) -> str:
        if system not in SYSTEMS:
            raise ValueError(f'"{system}" is not a rule system. {suggest(system, SYSTEMS)}')
        return system


@dataclass(frozen=True, eq=False)
class Ruleset:
    """A game's rule system, with its options in force."""

    name: str
    title: str
    folder: Path
    system: RuleSystem[Any, Any]
    report: Report  # the warnings of all that has been read, and some files are read late
    overrides: tuple[str, ...]

    @property
    def rules(self) -> dict[str, Any]:
        """Every option in force, as JSON."""
        options: dict[str, Any] = self.system.options.model_dump(mode="json")
        return options

    def under_rules(self, stored: WrittenMap) -> Self:
        """The game under a saved setup's rules, over which `--set` still has the last word."""
        rules = overridden(merged(as_written(self.rules, stored.source), stored), self.overrides)
        kind = type(self.system)
        options = validate(kind.options_type, rules, stored.source)
        return replace(self, system=kind(options, self.folder, self.report))


def load_rules(game: str | Path, overrides: Sequence[str] = ()) -> Ruleset:
    path, report = find_game(game), Report()
    data, spec, system = read_game_file(path, report), None, None
    with report.attempt():
        spec = validate(RulesSpec, data, Source(display_path(path), 1))
    with report.attempt():
        system = read_system(data, overrides, path.parent, report)
    report.stop_if_failed()
    assert spec and system  # each has a problem to its name if it is missing
    return Ruleset(spec.name, spec.title, path.parent, system, report, tuple(overrides))


def built_in_games() -> dict[str, Path]:
    """The folder of each game that comes with kitgen."""
    folders = sorted((Path(str(files("kitgen.data"))) / "games").iterdir())
    return {folder.name: folder for folder in folders if (folder / GAME_FILE).is_file()}


def find_game(game: str | Path) -> Path:
    """The `game.yaml` of a built-in name or a path."""
    built_in, path = built_in_games(), Path(game)
    if isinstance(game, str) and game.lower() in built_in:
        return built_in[game.lower()] / GAME_FILE
    try:
        is_folder, exists = path.is_dir(), path.exists()
    except OSError:
        is_folder = exists = False
    if is_folder and not (path / GAME_FILE).exists():
        cure = "Name the folder that holds it, or the file itself."
        raise refusal(f'the folder "{game}" has no {GAME_FILE}', cure)
    if not exists:
        if isinstance(game, Path):
            raise refusal(f'there is no folder "{game}"', "Name a built-in game with a str.")
        cure = f"{suggest(game, built_in)} Or give the path of a game's folder."
        raise refusal(f'there is no game named "{game}"', cure)
    return path / GAME_FILE if is_folder else path


def read_game_file(path: Path, report: Report) -> object:
    data = read_yaml(path, report)
    if isinstance(data, WrittenMap):
        _refuse_other_formats(data)
    return data


def _refuse_other_formats(data: WrittenMap) -> None:
    written = str(data.get("format", GAME_FORMAT))
    if written.isdecimal() and written.lstrip("0") != str(GAME_FORMAT):
        what = f"this game is in format {written}, and this kitgen reads format {GAME_FORMAT}"
        raise refusal(what, "Upgrade kitgen.", data.source_of("format"))


def read_system(
    data: object, overrides: Sequence[str], folder: Path, report: Report
) -> RuleSystem[Any, Any] | None:
    """None, if the fault is one that `RulesSpec` reports."""
    if not isinstance(data, WrittenMap):
        return None
    name, rules = str(data.get("system", _DEFAULT_SYSTEM)), data.get("rules")
    place = data.source_of("rules")
    if name not in SYSTEMS or not isinstance(rules, WrittenMap | None):
        return None
    system, rules = system_named(name), overridden(rules or WrittenMap(place), overrides)
    return system(validate(system.options_type, rules, place), folder, report)
