"""Catches slips in the names that a designer is free to choose, which no model can."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from kitgen.problems import Problem, Report, Source, suggest
from kitgen.sources.config.yaml_text import WrittenMap, read_yaml
from kitgen.sources.game_folder import GameFolder
from kitgen.systems.draws.model import (
    DrawGridSpec,
    DrawHexesSpec,
    DrawsOptions,
    DrawSpec,
)
from kitgen.systems.draws.values import own_value
from kitgen.systems.system import quoted

TEMPLATE_NAMES = (
    *("game", "words", "rules", "paper", "table", "tables", "seed", "short_seed", "seats", "grids"),
    *("field", "checkbox", "art", "icon", "image", "contents", "page_break"),
    *("ruler", "die", "dice"),
)
_JINJA_NAMES = (
    *("range", "dict", "namespace", "cycler", "joiner", "loop", "self", "true", "false", "none"),
    *("and", "or", "not", "in", "is", "if", "else", "True", "False", "None"),
)
_WORDS_THAT_ARE_NO_SLIP = ("stats", "seals", "plays", "prayers", "generation", "generations")
_ONLY_IN_A_DRAW = ("apart", "diagonals", "max_spread")


def name_problems(rules: WrittenMap, folder: GameFolder) -> Iterator[Problem]:
    in_file = _rules_in_file(rules.source, folder)
    if in_file is not None and (problems := list(_set_problems(rules, in_file, ()))):
        yield from problems
        return
    for key, value in rules.items():
        if key not in DrawsOptions.model_fields and (fault := _own_key_fault(key, value)):
            yield Problem(*fault, rules.source_of(key))
    if "require" in rules and in_file is not None:
        what = '"require" under "rules" is only a value of your own, and checks nothing'
        hint = 'Move it to the top of the file, beside "rules", or rename it.'
        yield Problem(what, hint, rules.source_of("require"), warning=True)
    if isinstance(draws := rules.get("draws"), WrittenMap):
        for name, draw in draws.items():
            if fault := _draw_name_fault(name, draw):
                yield Problem(*fault, draws.source_of(name))


def _own_key_fault(key: str, value: object) -> tuple[str, str] | None:
    for real in DrawsOptions.model_fields:
        if _is_slip(key.casefold(), real) and (real != "draws" or isinstance(value, dict)):
            hint = f'Did you mean "{real}"? If it is a value of your own, give it a longer name.'
            return f'"{key}" is not a known key', hint
    if key in _ONLY_IN_A_DRAW:
        return f'"{key}" does nothing here', "Indent it under the draw that it belongs to."
    if isinstance(value, dict) and (value.keys() & {"grid", "bag", "pick"} or "per" in value):
        return f'"{key}" looks like a draw', 'Indent it under "draws:".'
    if hasattr(dict, key):
        return f"a template could not read rules.{key}", f"Rename it, say to my_{key}."
    return None


def _is_slip(key: str, real: str) -> bool:
    is_near = SequenceMatcher(None, key, real).ratio() >= 0.8 or sorted(key) == sorted(real)
    return is_near and key[0] == real[0] and key not in _WORDS_THAT_ARE_NO_SLIP


def _draw_name_fault(name: str, draw: object) -> tuple[str, str] | None:
    if not name.isidentifier():
        hint = "Use letters, digits and underscores, and start with a letter."
        return f'"{name}" cannot name a draw, since a template could not spell it', hint
    is_grid = isinstance(draw, dict) and any(map(draw.get, ("grid", "hexes", "over")))
    if name in TEMPLATE_NAMES + _JINJA_NAMES or (is_grid and hasattr(dict, name)):
        what = f'"{name}" cannot name a draw, since templates already use that name'
        return what, f"Rename it, say to start_{name}."
    return None


def _rules_in_file(place: Source, folder: GameFolder) -> object:
    """The rules before `--set`. None for a saved setup's, as the game's were checked first."""
    path = Path(place.file)
    if (
        path.suffix.lower() not in (".yaml", ".yml")
        or path.parent.resolve() != folder.path.resolve()
    ):
        return None
    game = read_yaml(path, Report())
    return (game.get("rules") or {}) if isinstance(game, dict) else None


def _set_problems(rules: WrittenMap, in_file: object, path: tuple[str, ...]) -> Iterator[Problem]:
    """`--set` may change the designer's own names, but neither add one nor change its type."""
    old, built_in = in_file if isinstance(in_file, dict) else {}, _built_in_keys(path)
    for key, value in rules.items():
        place = rules.source_of(key)
        if key not in old and key not in built_in:
            hint = suggest(key, dict.fromkeys([*old, *built_in]))
            yield Problem(f'"{key}" is not a known key', hint, place)
        elif isinstance(value, WrittenMap):
            yield from _set_problems(value, old.get(key), (*path, key))
        elif key not in built_in and (kind := _kind(old[key])) not in (None, _kind(value)):
            yield Problem(f"{key} cannot be {quoted(value)}", f"Give {kind}.", place)


def _built_in_keys(path: tuple[str, ...]) -> list[str]:
    match path:
        case ():
            return list(DrawsOptions.model_fields)
        case ("draws", _):
            return [field.alias or name for name, field in DrawSpec.model_fields.items()]
        case ("draws", _, "hexes"):
            return list(DrawHexesSpec.model_fields)
        case ("draws", _, "grid"):
            return list(DrawGridSpec.model_fields)
    return []


def _kind(written: object) -> str | None:
    match own_value(written):
        case bool():
            return "true or false"
        case int() | float():
            return "a number, such as 6 or 1.5"
        case list():
            return "a list, such as [a, b]"
    return None
