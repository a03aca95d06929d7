"""Finds a game and reads its rules, which is all that rolling a setup needs.

This is apart from `load.py` so that `kitgen setup` imports nothing that prints.
"""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os.path import isfile
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from kitgen.document.words.languages import language_tag
from kitgen.problems import InvalidValueError, Report, Source, refusal, suggest
from kitgen.sources.config.overrides import merged, overridden
from kitgen.sources.config.specs import Spec, Template, Whole, validate
from kitgen.sources.config.yaml_text import WrittenMap, as_written, read_yaml
from kitgen.sources.files import DATA_FOLDER, display_path
from kitgen.sources.game_folder import GameFolder
from kitgen.systems import SYSTEMS, system_named
from kitgen.systems.system import RequireSpec, RuleSystem

GAME_FORMAT = 1
GAME_FILE = "game.yaml"
FILE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
FILE_NAME_HINT = "Use small letters, digits and hyphens."
_DEFAULT_SYSTEM = "tables"
_MAX_REQUIREMENTS = 100
_OTHER_COMMANDS = {
    "rulebook": (".pdf", ".docx", ".odt", ".md", ".markdown", ".html", ".htm"),
    "cards": (".csv", ".tsv", ".xlsx", ".ods"),
}


Requirements = Annotated[
    list[RequireSpec],
    Field(max_length=_MAX_REQUIREMENTS),
    BeforeValidator(lambda value: value if isinstance(value, list) else [value] if value else []),
]


class _Required(Spec, extra="ignore"):
    require: Requirements = Field(default_factory=list)


class RulesSpec(Spec):
    """The keys of `game.yaml`. Those that only printing needs are left unchecked."""

    format: Whole
    name: str
    title: Annotated[str, Field(min_length=1)]
    summary: str = ""
    language: Annotated[str, AfterValidator(language_tag)] = "en"
    languages: Any = None
    system: str = _DEFAULT_SYSTEM
    rules: dict[str, Any] | None = None
    require: Requirements = Field(default_factory=list)
    play: Any = None
    theme: Any = None
    art: Any = None
    icons: Any = None
    icon_sets: Any = None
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
            raise InvalidValueError(f'"{name}" cannot name a folder', FILE_NAME_HINT)
        return name

    @field_validator("system")
    @classmethod
    def _is_a_system(cls, system: str) -> str:
        if system not in SYSTEMS:
            raise InvalidValueError(f'"{system}" is not a rule system', suggest(system, SYSTEMS))
        return system


@dataclass(frozen=True, eq=False)
class Ruleset:
    """A game's rule system, with its options in force."""

    name: str
    title: str
    files: GameFolder
    system: RuleSystem[Any, Any]
    reading: Report  # what was found as it was read
    overrides: tuple[str, ...]

    def new_report(self) -> Report:
        """One that starts with what was found as the game was read."""
        report = Report()
        report.merge(self.reading)
        return report

    @property
    def folder(self) -> Path:
        return self.files.path

    @property
    def rules(self) -> dict[str, Any]:
        """Every option in force, as JSON."""
        options: dict[str, Any] = self.system.options.model_dump(mode="json")
        return options

    def under_rules(self, stored: WrittenMap, report: Report) -> Self:
        """The game under a saved setup's rules, over which `--set` still has the last word."""
        rules = overridden(merged(as_written(self.rules, stored.source), stored), self.overrides)
        options = validate(self.system.options_type, rules, stored.source)
        return replace(
            self, system=self.system.under(options, replace(self.files, swaps={}), report)
        )


@dataclass(frozen=True)
class GameChoice:
    """A game as someone names it. Each override is `KEY=VALUE`."""

    game: str | Path
    overrides: Sequence[str] = ()
    encoding: str | None = None
    language: str | None = None  # that of a translation


def load_rules(choice: GameChoice) -> Ruleset:
    report = Report()
    folder, data = read_game_file(choice, report)
    with report.attempt():
        spec = validate(RulesSpec, data, data.source)
    with report.attempt():
        system = read_system(data, choice.overrides, folder, report)
    report.stop_if_failed()
    assert system  # it has a problem to its name if it is missing
    return Ruleset(spec.name, spec.title, folder, system, report, tuple(choice.overrides))


def built_in_games() -> dict[str, Path]:
    """The folder of each game that comes with kitgen."""
    folders = sorted((DATA_FOLDER / "games").iterdir())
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
        hint = "Name the folder that holds it, or the file itself."
        raise refusal(f'the folder "{game}" has no {GAME_FILE}', hint)
    if not exists:
        if isinstance(game, Path):
            raise refusal(f'there is no folder "{game}"', "Name a built-in game with a str.")
        hint = f"{suggest(game, built_in)} Or give the path of a game's folder."
        raise refusal(f'there is no game named "{game}"', hint)
    if is_folder:
        return path / GAME_FILE
    for command, suffixes in _OTHER_COMMANDS.items():
        if path.suffix.lower() in suffixes:
            hint = f"To print it, run: kitgen {command} {shlex.quote(str(game))}"
            raise refusal(f'"{game}" is not a game, which is a folder with a {GAME_FILE}', hint)
    return path


def names_a_game(named: str | Path) -> bool:
    """And not a file of cards or of rules. What does not exist is taken for a game."""
    path = Path(named)
    is_known = str(named).lower() in built_in_games() or path.name == GAME_FILE
    if is_known or not isfile(path):  # noqa: PTH113 (it takes any name)
        return True
    data = read_yaml(path, Report()) if path.suffix.lower() in (".yaml", ".yml") else None
    return isinstance(data, dict) and "pieces" in data


def read_game_file(choice: GameChoice, report: Report) -> tuple[GameFolder, WrittenMap]:
    path = find_game(choice.game)
    folder, start = GameFolder(path.parent, choice.encoding), Source(display_path(path), 1)
    data = read_yaml(folder.file(path.name), report)
    if not isinstance(data, WrittenMap):
        what = "this file is empty" if data is None else "this file does not hold keys and values"
        raise refusal(what, "Give keys and values, one key: value to a line.", start)
    written = str(data.get("format", GAME_FORMAT))
    if written.isdecimal() and written.lstrip("0") != str(GAME_FORMAT):
        what = f"this game is in format {written}, and this kitgen reads format {GAME_FORMAT}"
        raise refusal(what, "Upgrade kitgen.", data.source_of("format"))
    return folder, data


def read_system(
    data: WrittenMap, overrides: Sequence[str], folder: GameFolder, report: Report
) -> RuleSystem[Any, Any] | None:
    """None, if the fault is one that `RulesSpec` reports."""
    name, rules = str(data.get("system", _DEFAULT_SYSTEM)), data.get("rules")
    place = data.source_of("rules")
    if name not in SYSTEMS or not isinstance(rules, WrittenMap | None):
        return None
    system, rules = system_named(name), overridden(rules or WrittenMap(place), overrides)
    made = system(validate(system.options_type, rules, place), folder, report)
    if requirements := validate(_Required, data, data.source).require:
        made.require(requirements)
    return made
