"""Reads a game's folder into a `Game`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints, field_validator

from kitgen.document.medium import BASE_COLOURS, FontFile, Theme
from kitgen.document.shapes import Picture
from kitgen.document.tree import Drawing
from kitgen.document.words import Words
from kitgen.output import read_font
from kitgen.pieces import KINDS
from kitgen.pieces.art import ArtSpec, draw_art
from kitgen.pieces.colours import HEX_COLOUR
from kitgen.pieces.piece import PieceSpec
from kitgen.problems import Report, Source, refusal, suggest
from kitgen.sources.gallery import Gallery
from kitgen.sources.overrides import merged, overridden
from kitgen.sources.specs import Length, Spec, Template, Whole, language_tag, validate
from kitgen.sources.text import Written, display_path, inside
from kitgen.sources.yaml_text import WrittenMap, as_written, read_yaml
from kitgen.systems import SYSTEMS
from kitgen.systems.system import RuleSystem

GAME_FORMAT = 1
GAME_FILE = "game.yaml"
KIT = "kit"
_TAKEN_NAMES = (KIT, "index", "accessibility")
_DEFAULT_SYSTEM = "tables"
_ICON_EMS = 1.05
_FILE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_FILE_NAME_CURE = "Use small letters, digits and hyphens."


class ThemeSpec(Spec):
    colours: dict[str, str] = Field(default_factory=dict)
    corner: Length = 0
    ornament: str | None = None

    @field_validator("colours")
    @classmethod
    def _are_hexadecimal(cls, colours: dict[str, str]) -> dict[str, str]:
        for name, colour in colours.items():
            if not HEX_COLOUR.fullmatch(colour):
                raise ValueError(f'{name} is "{colour}". Write a colour as "#rrggbb", in quotes.')
        return colours


class IconSpec(Spec):
    picture: str
    spoken: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class GameSpec(Spec):
    format: Whole
    name: str
    title: Annotated[str, Field(min_length=1)]
    summary: str = ""
    language: Annotated[str, AfterValidator(language_tag)] = "en"
    system: str = _DEFAULT_SYSTEM
    rules: dict[str, Any] | None = None
    theme: ThemeSpec = Field(default_factory=ThemeSpec)
    art: dict[str, ArtSpec] = Field(default_factory=dict)
    icons: dict[str, IconSpec] = Field(default_factory=dict)
    fonts: list[Template] = Field(default_factory=list)
    words: dict[str, str] = Field(default_factory=dict)
    imprint: Template | None = None
    pieces: Annotated[dict[str, Any], Field(min_length=1)]
    kit: list[Template] = Field(default_factory=list)
    kit_title: Template | None = None

    @field_validator("name")
    @classmethod
    def _can_name_a_folder(cls, name: str) -> str:
        if not _FILE_NAME.fullmatch(name):
            raise ValueError(f'"{name}" cannot name a folder. {_FILE_NAME_CURE}')
        return name

    @field_validator("system")
    @classmethod
    def _is_a_system(cls, system: str) -> str:
        if system not in SYSTEMS:
            raise ValueError(f'"{system}" is not a rule system. {suggest(system, SYSTEMS)}')
        return system


@dataclass(frozen=True, eq=False)
class Game:
    """A game, with its options in force."""

    name: str
    title: str
    summary: str
    folder: Path
    spec: GameSpec
    system: RuleSystem[Any, Any]
    theme: Theme
    words: Words
    fonts: tuple[FontFile, ...]
    art: Mapping[str, Picture]
    icons: Mapping[str, Drawing]
    pieces: Mapping[str, PieceSpec]
    report: Report  # the warnings of all that has been read, and some files are read late
    overrides: tuple[str, ...]

    @property
    def rules(self) -> dict[str, Any]:
        """Every option in force, as JSON."""
        options: dict[str, Any] = self.system.options.model_dump(mode="json")
        return options

    def under_rules(self, stored: WrittenMap) -> "Game":
        """The game under a saved setup's rules, over which `--set` still has the last word."""
        rules = overridden(merged(as_written(self.rules, stored.source), stored), self.overrides)
        kind = type(self.system)
        options = validate(kind.options_type, rules, stored.source)
        return replace(self, system=kind(options, self.folder, self.report))


def built_in_games() -> dict[str, Path]:
    """The folder of each game that comes with kitgen."""
    folders = sorted((Path(str(files("kitgen.data"))) / "games").iterdir())
    return {folder.name: folder for folder in folders if (folder / GAME_FILE).is_file()}


def load_game(game: str | Path, overrides: Sequence[str] = ()) -> Game:
    """Read a built-in game, a folder or a `game.yaml`. Each override is `KEY=VALUE`, as `--set`."""
    path, report = find_game(game), Report()
    start = Source(display_path(path), 1)
    data = read_yaml(path, report)
    if isinstance(data, WrittenMap):
        _refuse_other_formats(data)
        _splice_files(data, path.parent, report)
    spec = system = None
    with report.attempt():
        spec = validate(GameSpec, data, start)
    pieces = {}
    if isinstance(data, WrittenMap):
        pieces = _pieces(data.get("pieces"), report)
        with report.attempt():
            system = _system(data, overrides, path.parent, report)
    if spec:
        with report.attempt():
            theme, art = _looks(spec)
            icons = _icons(spec, art, path.parent, report)
        with report.attempt():
            fonts = tuple(read_font(inside(path.parent, n, n.source), n.source) for n in spec.fonts)
    report.stop_if_failed()
    assert spec and system  # each has a problem to its name if it is missing
    return Game(
        name=spec.name,
        title=spec.title,
        summary=spec.summary,
        folder=path.parent,
        spec=spec,
        system=system,
        theme=theme,
        words=Words.chosen_from(spec.words),
        fonts=fonts,
        art=art,
        icons=icons,
        pieces=pieces,
        report=report,
        overrides=tuple(overrides),
    )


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
        cure = f"{suggest(game, built_in)} Or give the path of a game's folder."
        raise refusal(f'there is no game named "{game}"', cure)
    return path / GAME_FILE if is_folder else path


def _refuse_other_formats(data: WrittenMap) -> None:
    written = str(data.get("format", GAME_FORMAT))
    if written.isdecimal() and written.lstrip("0") != str(GAME_FORMAT):
        what = f"this game is in format {written}, and this kitgen reads format {GAME_FORMAT}"
        raise refusal(what, "Upgrade kitgen.", data.source_of("format"))


def _splice_files(data: WrittenMap, folder: Path, report: Report) -> None:
    """The art, and any piece, may be given as the name of a YAML file that holds it."""
    pieces = data.get("pieces")
    places: list[tuple[dict[str, object], str]] = [(data, "art")]
    if isinstance(pieces, dict):
        places += [(pieces, name) for name in pieces]
    for holder, key in places:
        if isinstance(name := holder.get(key), Written):
            with report.attempt():
                holder[key] = read_yaml(inside(folder, name, name.source), report, name.source)
    report.stop_if_failed()


def _pieces(data: object, report: Report) -> dict[str, PieceSpec]:
    pieces: dict[str, PieceSpec] = {}
    if not isinstance(data, WrittenMap):
        return pieces
    for name, piece in data.items():
        place = data.source_of(name)
        with report.attempt():
            if not _FILE_NAME.fullmatch(name) or name in _TAKEN_NAMES:
                cure = (
                    "Every kit has a file of that name."
                    if name in _TAKEN_NAMES
                    else _FILE_NAME_CURE
                )
                raise refusal(f'"{name}" cannot name a piece', cure, place)
            if not isinstance(piece, WrittenMap) or "kind" not in piece:
                raise refusal(f'"{name}" has no kind', f"Add one of {', '.join(KINDS)}.", place)
            kind = str(piece["kind"])
            if kind not in KINDS:
                what = f'"{kind}" is not a kind of piece'
                raise refusal(what, suggest(kind, KINDS), piece.source_of("kind"))
            pieces[str(name)] = validate(KINDS[kind], piece, place)
    return pieces


def _system(
    data: WrittenMap, overrides: Sequence[str], folder: Path, report: Report
) -> RuleSystem[Any, Any] | None:
    system, rules = SYSTEMS.get(str(data.get("system", _DEFAULT_SYSTEM))), data.get("rules")
    place = data.source_of("rules")
    if system is None or not isinstance(rules, WrittenMap | None):
        return None
    rules = overridden(rules or WrittenMap(place), overrides)
    return system(validate(system.options_type, rules, place), folder, report)


def _looks(spec: GameSpec) -> tuple[Theme, dict[str, Picture]]:
    colours = BASE_COLOURS | spec.theme.colours
    art, ornament = draw_art(spec.art, colours), spec.theme.ornament
    if ornament and ornament not in art:
        what = f'the game has no art named "{ornament}"'
        raise refusal(what, suggest(ornament, art), spec.theme.source("ornament"))
    return Theme(colours, spec.theme.corner, art[ornament] if ornament else None), art


def _icons(
    spec: GameSpec, art: Mapping[str, Picture], folder: Path, report: Report
) -> dict[str, Drawing]:
    gallery, icons = Gallery(folder, report, confined_to=folder), {}
    for name, icon in spec.icons.items():
        picture = art.get(icon.picture) or gallery.picture(icon.picture, icon.source("picture"))
        icons[name] = Drawing(picture, icon.spoken, ems=_ICON_EMS)
    return icons
