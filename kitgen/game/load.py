"""Reads a game's folder into a `Game`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, TypeVar, cast

from pydantic import Field, StringConstraints, field_validator

from kitgen.document.geometry.contrast import HEX_COLOUR
from kitgen.document.geometry.shapes import Picture
from kitgen.document.icons import ICON_EMS, Icons, IconSet
from kitgen.document.medium import Look
from kitgen.document.theme import Theme
from kitgen.document.tree import Drawing
from kitgen.document.words.labels import labels_for
from kitgen.game.fonts import FontSpec, fallback_fonts, theme_fonts
from kitgen.game.language import language_of
from kitgen.game.ruleset import (
    FILE_NAME,
    FILE_NAME_HINT,
    GameChoice,
    Ruleset,
    RulesSpec,
    read_game_file,
    read_system,
)
from kitgen.game.translations import Translation, Translations, read_translation
from kitgen.pieces.drawings.art import ArtSpec, draw_art
from kitgen.pieces.kinds import KINDS
from kitgen.pieces.piece import PieceSpec
from kitgen.problems import InvalidValueError, Report, refusal, suggest
from kitgen.sources.config.on_demand import OnDemand
from kitgen.sources.config.specs import Length, Spec, Template, validate
from kitgen.sources.config.yaml_text import WrittenMap, read_yaml
from kitgen.sources.files import Written
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.icons.emoji_set import EmojiSet
from kitgen.sources.icons.lookup import icon_for
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.themes import theme_named
from kitgen.systems.tabletop.spec import PlaySpec

KIT = "kit"
_TAKEN_NAMES = (KIT, "index", "accessibility")
_Item = TypeVar("_Item")


class ThemeSpec(Spec):
    preset: str | None = None
    colours: dict[str, str] = Field(default_factory=dict)
    corner: Length = 0
    ornament: str | None = None
    fonts: dict[str, FontSpec] = Field(default_factory=dict)
    hyphenate: bool = False

    @field_validator("colours")
    @classmethod
    def _are_hexadecimal(cls, colours: dict[str, str]) -> dict[str, str]:
        for name, colour in colours.items():
            if not HEX_COLOUR.fullmatch(colour):
                raise InvalidValueError(
                    f'{name} is "{colour}"', 'Write a colour as "#rrggbb", in quotes.'
                )
        return colours


class IconSpec(Spec):
    picture: str
    spoken: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    colour: Literal["ink"] | None = None


class GameSpec(RulesSpec):
    play: PlaySpec | None = None
    theme: ThemeSpec = Field(default_factory=ThemeSpec)
    art: dict[str, ArtSpec] = Field(default_factory=dict)
    icons: dict[str, IconSpec] = Field(default_factory=dict)
    icon_sets: list[Template] = Field(default_factory=list)
    languages: Annotated[Translations, OnDemand] = Field(default_factory=dict)

    @field_validator("theme", mode="before")
    @classmethod
    def _has_keys(cls, theme: object) -> object:
        if isinstance(theme, str):
            raise InvalidValueError("a name needs its key", f"Write theme: {{preset: {theme}}}.")
        return theme


@dataclass(frozen=True, eq=False)
class Game(Ruleset):
    """A game, with its options in force."""

    summary: str
    spec: GameSpec
    look: Look
    art: Mapping[str, Picture]
    pieces: Mapping[str, PieceSpec]
    translation: Translation | None = None


def as_sequence(given: Sequence[_Item]) -> Sequence[_Item]:
    """One name where a list is due would be read a letter at a time."""
    return cast(Sequence[_Item], [given]) if isinstance(given, str | Path) else given


def load_game(
    game: str | Path, overrides: Sequence[str] = (), *, language: str | None = None
) -> Game:
    """Read a built-in game, a folder or a `game.yaml`. Each override is `KEY=VALUE`, as `--set`."""
    return read_game(GameChoice(game, as_sequence(overrides), language=language))


def read_game(choice: GameChoice) -> Game:
    report, spec = Report(), None
    original, data = read_game_file(choice, report)
    translation = read_translation(data, choice, original)
    folder = translation.folder if translation else original
    _splice_files(data, folder, report)
    data = translation.over(data) if translation else data
    with report.attempt():
        spec = validate(GameSpec, data, data.source)
    pieces = _pieces(data.get("pieces"), report)
    with report.attempt():
        system = read_system(data, choice.overrides, original, report)
    if spec:
        with report.attempt():
            theme, art = _theme_and_art(spec, folder)
            sets = _icon_sets(spec, folder)
            icons = _icons(spec, art, sets, folder, report)
        with report.attempt():
            fonts = fallback_fonts(spec.fonts, folder)
        with report.attempt():
            typefaces = theme_fonts(spec.theme.fonts, folder)
    report.stop_if_failed()
    assert spec and system  # each has a problem to its name if it is missing
    if "language" not in data and not choice.language:
        spec = spec.model_copy(update={"language": language_of(data, folder, report)})
        icons = _icons(spec, art, sets, folder, report)  # which are heard in that language
    words = translation.words if translation else spec.words
    labels = labels_for(spec.language, words, data.source_of("language"), report)
    return Game(
        name=spec.name,
        title=spec.title,
        summary=spec.summary,
        files=folder,
        spec=spec,
        system=system,
        look=Look(replace(theme, fonts={**theme.fonts, **typefaces}), labels, fonts, icons, sets),
        art=art,
        pieces=pieces,
        translation=translation,
        reading=report,
        overrides=tuple(choice.overrides),
    )


def _splice_files(data: WrittenMap, folder: GameFolder, report: Report) -> None:
    """The art, and any piece, may be given as the name of a YAML file that holds it."""
    pieces = data.get("pieces")
    places: list[tuple[dict[str, object], str]] = [(data, "art")]
    if isinstance(pieces, dict):
        places += [(pieces, name) for name in pieces]
    for holder, key in places:
        if isinstance(name := holder.get(key), Written):
            with report.attempt():
                holder[key] = read_yaml(folder.file(name, name.source), report, name.source)
    report.stop_if_failed()


def _pieces(data: object, report: Report) -> dict[str, PieceSpec]:
    pieces: dict[str, PieceSpec] = {}
    if not isinstance(data, WrittenMap):
        return pieces
    for name, piece in data.items():
        place = data.source_of(name)
        with report.attempt():
            if not FILE_NAME.fullmatch(name) or name in _TAKEN_NAMES:
                hint = (
                    "Every kit has a file of that name." if name in _TAKEN_NAMES else FILE_NAME_HINT
                )
                raise refusal(f'"{name}" cannot name a piece', hint, place)
            if not isinstance(piece, WrittenMap) or "kind" not in piece:
                raise refusal(f'"{name}" has no kind', f"Add one of {', '.join(KINDS)}.", place)
            kind = str(piece["kind"])
            if kind not in KINDS:
                what = f'"{kind}" is not a kind of piece'
                raise refusal(what, suggest(kind, KINDS), piece.source_of("kind"))
            pieces[str(name)] = validate(KINDS[kind], piece, place)
    return pieces


def _theme_and_art(spec: GameSpec, folder: GameFolder) -> tuple[Theme, dict[str, Picture]]:
    """The game's own keys are laid over its preset."""
    own = spec.theme
    preset = theme_named(own.preset, own.source("preset"), folder) if own.preset else Theme()
    art = draw_art(spec.art, colours := {**preset.colours, **own.colours})
    if own.ornament and own.ornament not in art:
        what = f'the game has no art named "{own.ornament}"'
        raise refusal(what, suggest(own.ornament, art), own.source("ornament"))
    theme = replace(
        preset,
        colours=colours,
        corner=own.corner if "corner" in own.model_fields_set else preset.corner,
        ornament=art[own.ornament] if own.ornament else preset.ornament,
        hyphenate=own.hyphenate,
    )
    return theme, art


def _icon_sets(spec: GameSpec, folder: GameFolder) -> tuple[IconSet, ...]:
    if not spec.icon_sets:
        return ()
    from kitgen.sources.icons.iconify import read_icon_set

    return tuple(read_icon_set(folder.file(n, n.source), n.source, folder) for n in spec.icon_sets)


def _icons(
    spec: GameSpec,
    art: Mapping[str, Picture],
    sets: Sequence[IconSet],
    folder: GameFolder,
    report: Report,
) -> dict[str, Drawing]:
    images, icons = ImageFolder(folder.path, report, folder), {}
    by_name = Icons(sets=(*sets, EmojiSet()), language=spec.language)
    for name, icon in spec.icons.items():
        place = icon.source("picture")
        if named := icon_for(icon.picture, art, folder, by_name, place):
            words, follows_ink = icon.spoken or named.description, named.follows_ink
            icons[name] = Drawing(named.picture, words, ICON_EMS, follows_ink or bool(icon.colour))
        elif icon.spoken:
            picture = art.get(icon.picture) or images.picture(icon.picture, place)
            icons[name] = Drawing(picture, icon.spoken, ICON_EMS, follows_ink=bool(icon.colour))
        else:
            raise refusal(f'the icon "{name}" has no words to be heard by', 'Add "spoken".', place)
    return icons
