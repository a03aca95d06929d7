"""A theme's folder. Its keys are checked by msgspec, since pydantic would slow a lone deck."""

import re
from collections.abc import Iterator
from os.path import isfile
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import msgspec

from kitgen.document.fonts import HEADING
from kitgen.document.geometry import shapes
from kitgen.document.geometry.contrast import HEX_COLOUR
from kitgen.document.geometry.plane import Matrix
from kitgen.document.geometry.units import Size, parse_length
from kitgen.document.theme import BASE_COLOURS, PLAIN, PLAIN_THEME, Manner, Theme
from kitgen.problems import Report, Source, blaming, refusal, series, suggest
from kitgen.sources.config.yaml_text import WrittenMap, read_yaml
from kitgen.sources.files import DATA_FOLDER
from kitgen.sources.fonts import NamedFont, read_family
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.images.path_data import path_steps

THEME_FILE = "theme.yaml"
BUNDLED = DATA_FOLDER / "themes"
_SIDE, _MAX_SHAPES = 100, 100


class _Shape(msgspec.Struct, forbid_unknown_fields=True):
    path: str
    stroke: str | None = None
    fill: str | None = None
    width: Annotated[float, msgspec.Meta(ge=0, le=50)] = 1
    turns: Annotated[int, msgspec.Meta(ge=1, le=72)] = 1


_Drawing = Annotated[list[_Shape], msgspec.Meta(max_length=_MAX_SHAPES)]


class ThemeFile(Manner, frozen=True, forbid_unknown_fields=True):
    summary: str = ""
    heading_font: str = ""
    colours: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    type_colours: tuple[str, ...] = ()
    corner: str = "0"
    ornament: _Drawing | None = None
    emblem: _Drawing | None = None
    pattern: _Drawing | None = None


def bundled_themes() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{THEME_FILE}"))


def bundled_name(name: str) -> str | None:
    word = name.strip().lower()
    return word if word in (PLAIN, *bundled_themes()) else None


def theme_named(name: str, named_at: Source | None, game: GameFolder | None = None) -> Theme:
    """One of kitgen's, or else a folder. A game's own must be inside it."""
    if word := bundled_name(name):
        return PLAIN_THEME if word == PLAIN else _read(BUNDLED / word)
    folder = game.file(name, named_at) if game else Path(name)
    folder = folder.parent if folder.name == THEME_FILE else folder
    if isfile(folder / THEME_FILE):  # noqa: PTH113 (it takes any name)
        return _read(folder)
    hint = f"{suggest(name, [PLAIN, *bundled_themes()])} Or name a folder with a {THEME_FILE}."
    raise refusal(f'"{name}" is not a theme', hint, named_at)


def read_theme_file(folder: Path) -> tuple[ThemeFile, WrittenMap]:
    data = read_yaml(path := GameFolder(folder).file(THEME_FILE), Report())
    if not isinstance(data, WrittenMap):
        hint = "Start from a copy: kitgen themes fantasy --out my-theme"
        raise refusal("this is not a theme's keys and values", hint, Source(str(path)))
    for key, kind in get_type_hints(Manner).items():
        if get_origin(kind) is Literal and key in data and data[key] not in get_args(kind):
            hint = suggest(data[key], get_args(kind))
            raise refusal(f'{key} cannot be "{data[key]}"', hint, data.source_of(key))
    try:
        return msgspec.convert(_plain(data), ThemeFile, strict=False), data
    except msgspec.ValidationError as error:
        what, _, where = str(error).partition(" - at ")
        steps = re.findall(r"\w+", where) + re.findall(r"unknown field `(.*)`", what)
        keys = (_Shape if "[" in where else ThemeFile).__struct_fields__
        what = f"{what[0].lower()}{what[1:]}".replace("`", '"')
        raise refusal(what, f"The keys are {series(keys)}.", _place(data, steps)) from None


def _plain(data: object) -> object:
    if isinstance(data, dict):
        return {"".join(key): _plain(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_plain, data))
    return "".join(data) if isinstance(data, str) else data


def _place(data: WrittenMap, steps: list[str]) -> Source:
    place: Source = data.source
    holder: object = data
    for step in steps:
        if isinstance(holder, WrittenMap) and step in holder:
            place, holder = holder.source_of(step), holder[step]
        elif isinstance(holder, list) and step.isdecimal():
            place = getattr(holder := holder[int(step)], "source", place)
    return place


def _read(folder: Path) -> Theme:
    spec, data = read_theme_file(folder)
    for key, named in (
        ("colours", spec.colours.items()),
        ("type_colours", enumerate(spec.type_colours)),
    ):
        for name, colour in named:
            if not (HEX_COLOUR.fullmatch(colour) or (key != "colours" and colour == "accent")):
                hint = 'Write it as "#rrggbb", in quotes.'
                raise refusal(f'"{colour}" is no colour', hint, _place(data, [key, str(name)]))
    colours, fonts = BASE_COLOURS | spec.colours, {}
    if spec.heading_font:
        own, place = GameFolder(folder), data.source_of("heading_font")
        file = NamedFont(own.file(spec.heading_font, place), place, own)
        fonts[HEADING] = read_family(HEADING, {"regular": file})

    def drawn(key: str) -> shapes.Picture | None:
        some: list[shapes.Shape] = []
        for index, shape in enumerate(getattr(spec, key) or ()):
            with blaming(_place(data, [key, str(index)])):
                some += _turned(shape, colours)
        return shapes.Picture(Size(_SIDE, _SIDE), tuple(some)) if some else None

    with blaming(data.source_of("corner")):
        corner = parse_length(spec.corner)
    manner = Manner(*(getattr(spec, key) for key in Manner.__struct_fields__))
    ornament, emblem, pattern = map(drawn, ("ornament", "emblem", "pattern"))
    return Theme(
        colours, corner, ornament, fonts, False, manner, emblem, pattern, spec.type_colours
    )


def _turned(shape: _Shape, colours: dict[str, str]) -> Iterator[shapes.Shape]:
    for colour in filter(None, (shape.stroke, shape.fill)):
        if colour not in colours and not HEX_COLOUR.fullmatch(colour):
            raise refusal(f'"{colour}" is not a colour of the theme', suggest(colour, colours))
    pen = shapes.Pen(shape.stroke or (None if shape.fill else "ink"), shape.fill, shape.width)
    steps = path_steps(shape.path)
    for n in range(shape.turns):
        turn = Matrix.turning(360 * n / shape.turns, (_SIDE / 2, _SIDE / 2))
        moved = (shapes.Step(s.verb, tuple(turn.move(*p) for p in s.points)) for s in steps)
        yield shapes.Path(tuple(moved), pen)
