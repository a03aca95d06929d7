"""A group's own cast, typed into a spreadsheet, a YAML file or the kit's blank cards."""

import re
from collections.abc import Iterable
from pathlib import Path

from pydantic import Field

from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.sources.config.specs import Spec, validate
from kitgen.sources.config.yaml_text import WrittenMap, read_yaml
from kitgen.sources.files import display_path
from kitgen.sources.filled_forms import read_filled_form
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.spreadsheet.column_names import column_key
from kitgen.sources.spreadsheet.read import read_spreadsheet
from kitgen.systems.pyramid.check_cast import check_cast
from kitgen.systems.pyramid.filled_forms import filled_cards, filled_setting
from kitgen.systems.pyramid.model import (
    Person,
    PyramidOptions,
    Setting,
    names_like,
    read_person,
    read_setting,
)

_CAST_FORMAT = "1"
_KEYS = {
    **{key: key for key in ("name", "phrase", "traits", "rank", "physical", "mental", "rival")},
    **{f"trait{gap}{n}": "traits" for gap in ("", "_") for n in range(1, 10)},
    "trait": "traits",
    "starting_rank": "rank",
    "physical_capability": "physical",
    "mental_capability": "mental",
    "superior": "superior",
    "answers_to": "superior",
    "rival_of": "rival",
}
_COLUMNS = ("name", "phrase", "traits", "rank", "physical", "mental", "answers to", "rival")
_NOBODY = {"", "-", "\u2013", "\u2014", "none", "nobody", "no one", "n/a"}
_WHOLE = re.compile(r"(?:rank )?'?\+?(\d{1,9})(?:[.,]0*)?(?:e\+?0+)?", re.IGNORECASE)

_WrittenCard = tuple[Source, list[tuple[str, object]]]


class _ProspectsSpec(Spec):
    advantage: str = ""
    hindrance: str = ""


class _SettingSpec(Spec):
    name: str
    description: str = ""
    aspects: list[str] = Field(default_factory=list)
    bugs: _ProspectsSpec = Field(default_factory=_ProspectsSpec)
    cyber: _ProspectsSpec = Field(default_factory=_ProspectsSpec)


def read_own_cast(
    options: PyramidOptions, folder: GameFolder, report: Report
) -> tuple[Setting | None, tuple[Person, ...]]:
    """The setting, if the file gives one, and the cast from the top Rank down."""
    path = find_cast(options, folder)
    setting, cards, places = read_cards(path, folder, report, options.source("cast"))
    if not cards and path.suffix.lower() in (".pdf", ".json"):
        hint = "Type the cast into cast.pdf and save it, or into cast.html and export it."
        raise refusal("no card is filled in", hint, Source(display_path(path)))
    report_on_cards(check_cast(cards, options), places, path, report)
    return setting, tuple(sorted(map(read_person, cards), key=lambda person: -person.rank))


def read_cards(
    path: Path, folder: GameFolder, report: Report, named_at: Source | None
) -> tuple[Setting | None, list[dict[str, object]], list[Source]]:
    """A file's setting and its cards, unchecked, with the place of each card."""
    setting, file = None, Source(display_path(path))
    if (fields := read_filled_form(path, report, named_at)) is not None:
        setting = filled_setting(fields)
        entries = [(file, pairs) for pairs in filled_cards(fields, file)]
    elif path.suffix.lower() in (".yaml", ".yml", ".json"):
        setting, entries = _from_yaml(read_yaml(path, report, named_at), Source(file.file, 1))
    else:
        entries = _from_spreadsheet(path, folder.encoding, report, named_at)
    cards = [_card(pairs, place, report) for place, pairs in entries]
    report.stop_if_failed()
    _spell_out_names(cards)
    return setting, cards, [place for place, _ in entries]


def report_on_cards(
    problems: Iterable[Problem], places: list[Source], path: Path, report: Report
) -> None:
    for problem in problems:
        index = problem.path[1] if len(problem.path) > 1 else None
        place = places[index] if isinstance(index, int) else Source(display_path(path))
        report.add(problem.at(place))
    report.stop_if_failed()


def find_cast(options: PyramidOptions, folder: GameFolder) -> Path:
    """A file named with `--set` is found from the current folder, and else from the game's."""
    name, named_at = options.cast, options.source("cast")
    if not Path(name).suffix and not Path(name).is_file():
        hint = f"{suggest(name, ('blank', 'random'))} Or name a CSV, XLSX, YAML, PDF or JSON file."
        raise refusal(f'cast cannot be "{name}"', hint, named_at)
    if named_at and named_at.line:
        return folder.file(name, named_at)
    is_the_games = not Path(name).exists() and (folder.path / name).exists()
    return folder.file(name, named_at) if is_the_games else Path(name)


def _from_spreadsheet(
    path: Path, encoding: str | None, report: Report, named_at: Source | None
) -> list[_WrittenCard]:
    sheet = read_spreadsheet(path, report, named_at, encoding)
    known = [_KEYS.get(column_key(name)) for name in sheet.columns]
    for name, key in zip(sheet.columns, known, strict=True):
        if key is None:
            what = f'the column "{name}" is not part of a card, so it was left out'
            report.add(Problem(what, suggest(name, _COLUMNS), sheet.source, warning=True))
    for key in _COLUMNS[:6]:
        if key not in known:
            hint = f"The first row names the columns: {', '.join(_COLUMNS)}."
            report.add(Problem(f'there is no "{key}" column', hint, sheet.source))
    return [
        (row.source, [(key, cell) for key, cell in zip(known, row.cells, strict=True) if key])
        for row in sheet.rows
    ]


def _from_yaml(data: object, start: Source) -> tuple[Setting | None, list[_WrittenCard]]:
    setting = None
    if isinstance(data, WrittenMap):
        for key in data:
            if key not in (keys := ("format", "setting", "cast")):
                raise refusal(
                    f'"{key}" is not a known key', suggest(key, keys), data.source_of(key)
                )
        if data.get("format", _CAST_FORMAT) != _CAST_FORMAT:
            what = f"this kitgen reads casts in format {_CAST_FORMAT}"
            raise refusal(what, "Upgrade kitgen.", data.source_of("format"))
        if data.get("setting"):
            spec = validate(_SettingSpec, data["setting"], data.source_of("setting"))
            setting = read_setting(spec.model_dump())
        data = data.get("cast")
    if not isinstance(data, list) or not all(isinstance(card, WrittenMap) for card in data):
        raise refusal("this is not a list of cards", 'Start each card with "- name:".', start)
    return setting, [(card.source, list(card.items())) for card in data]


def _card(pairs: Iterable[tuple[str, object]], place: Source, report: Report) -> dict[str, object]:
    card: dict[str, object] = {}
    traits: list[object] = []
    for name, value in pairs:
        key = _KEYS.get(column_key(name))
        text = " ".join(value.split()) if isinstance(value, str) else value
        if key is None:
            report.add(Problem(f'"{name}" is not part of a card', suggest(name, _COLUMNS), place))
        elif key == "traits":
            traits += value if isinstance(value, list) else [value] if text else []
        elif key in card:
            report.add(Problem(f"the {key} is given twice", "Keep one.", place))
        elif key in ("rank", "physical", "mental"):
            number = _WHOLE.fullmatch(str(text))
            card[key] = int(number[1]) if number else text or None
        else:
            card[key] = text
    if len(traits) == 1 and isinstance(listed := traits[0], str):
        separator = next((mark for mark in "\n;|,/" if mark in listed), ",")
        traits = [trait for trait in listed.split(separator) if trait.strip()]
    card["traits"] = [" ".join(t.split()) if isinstance(t, str) else t for t in traits]
    return card


def _spell_out_names(cards: list[dict[str, object]]) -> None:
    """A superior or rival may be typed in any case, or by the part of a name that is unique."""
    names = [name for card in cards if isinstance(name := card.get("name"), str)]
    for card in cards:
        for key in "superior", "rival":
            typed = str(card.get(key) or "").casefold()
            found = names_like(typed, names)
            if typed in _NOBODY and typed not in map(str.casefold, found):
                card[key] = None
            elif len(found) == 1:
                card[key] = found[0]
