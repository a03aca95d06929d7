"""A game's translations. They change its words and its files, and never its setups."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from kitgen.document.words.languages import language_tag
from kitgen.game.ruleset import GameChoice
from kitgen.pieces.glossary import Glossary
from kitgen.problems import Problem, Report, Source, blaming, counted, refusal, suggest
from kitgen.sources.config.specs import Spec, Template, validate
from kitgen.sources.config.yaml_text import WrittenList, WrittenMap
from kitgen.sources.files import Written
from kitgen.sources.game_folder import GameFolder

_SPREADSHEETS = ".csv", ".tsv", ".xlsx", ".ods"
_NAMING_KEYS = "label", "name", "from", "text"  # by which an entry of a list may be picked


class TranslationSpec(Spec):
    """But for `files`, each key is laid over the game's own."""

    files: dict[str, Template] = Field(default_factory=dict)
    title: Annotated[str, Field(min_length=1)] | None = None
    summary: str | None = None
    words: dict[str, str] = Field(default_factory=dict)
    imprint: Template | None = None
    kit_title: Template | None = None
    fonts: list[Template] | None = None
    theme: dict[str, Any] | None = None
    art: dict[str, Any] | None = None
    icons: dict[str, Any] | None = None
    pieces: dict[str, Any] | None = None


Translations = dict[Annotated[str, AfterValidator(language_tag)], TranslationSpec]


@dataclass(frozen=True)
class Translation:
    language: Written
    changes: WrittenMap
    words: Mapping[str, str]
    folder: GameFolder
    rows: Mapping[str, Mapping[str, str]] = field(repr=False)  # by their row_id
    original: GameChoice
    glossary: Glossary = field(repr=False)

    def over(self, game: WrittenMap) -> WrittenMap:
        """The glossary learns each text that is replaced."""
        report = Report()
        translated = self._over_mapping(game, self.changes, report)
        report.stop_if_failed()
        return translated

    def _over(self, old: object, new: object, report: Report) -> object:
        if isinstance(new, WrittenMap) and isinstance(old, WrittenMap):
            return self._over_mapping(old, new, report)
        if isinstance(new, WrittenMap) and isinstance(old, WrittenList):
            entries = WrittenList(old.source, old)
            for key, change in new.items():
                with report.attempt():
                    for index in _picked(old, key, new.source_of(key)):
                        entries[index] = self._over(entries[index], change, report)
            return entries
        self.glossary.learn(old, new)
        return new

    def _over_mapping(self, old: WrittenMap, new: WrittenMap, report: Report) -> WrittenMap:
        result = WrittenMap(old.source, old.items())
        for key, change in new.items():
            before = result.pop(key, None)  # so that the key takes the place of the change
            result[key] = self._over(before, change, report)
        return result


def _picked(entries: WrittenList, key: str, place: Source) -> list[int]:
    """The entry of that number, from 1, or all that go by that name in the original."""
    if key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(entries):
        return [int(key) - 1]
    names = list(map(_names_of, entries))
    if found := [index for index, own in enumerate(names) if key in own]:
        return found
    what = f'the list at {entries.source} has no entry "{key}"'
    hint = f"Give its number, from 1 to {len(entries)}." if entries else "Give the whole list."
    known = dict.fromkeys(own[0] for own in names if own)
    raise refusal(what, f"{hint} Or name it. {suggest(key, known)}" if known else hint, place)


def _names_of(entry: object) -> list[str]:
    names = [entry.get(key) for key in _NAMING_KEYS] if isinstance(entry, dict) else [entry]
    return [name for name in names if isinstance(name, str)]


def read_translation(
    game: WrittenMap, choice: GameChoice, folder: GameFolder
) -> Translation | None:
    """None, for the game's own language."""
    if (wanted := choice.language) is None:
        return None
    option, own = Source("--lang"), str(game.get("language", "en"))
    with blaming(option):
        sought = _folded(language_tag(wanted))
    listed = game.get("languages")
    listed = listed if isinstance(listed, WrittenMap) else WrittenMap(game.source)
    tag = next((tag for tag in listed if _folded(tag) == sought), None)
    if tag is None and sought == _folded(own):
        return None
    if tag is None:
        hint = f'{suggest(wanted, [own, *listed])} Or add it under "languages" in game.yaml.'
        raise refusal(f'this game has no translation into "{wanted}"', hint, option)
    place, written = listed.source_of(tag), listed[tag]
    spec = validate(TranslationSpec, written, place)
    assert isinstance(written, WrittenMap)  # or it would not be valid
    language = Written(tag, place)
    given = ((key, value) for key, value in written.items() if key != "files" and value is not None)
    changes = WrittenMap(place, [*given, (Written("language", place), language)])
    files = _swapped_files(spec, folder)
    in_force = replace(folder, swaps={folder.file(a).resolve(): b for a, b in files.items()})
    rows = _paired_rows(files, folder, glossary := Glossary())
    original = replace(choice, language=None)
    return Translation(language, changes, spec.words, in_force, rows, original, glossary)


def _folded(tag: str) -> str:
    return tag.strip().replace("_", "-").lower()


def _swapped_files(spec: TranslationSpec, folder: GameFolder) -> dict[str, Written]:
    report = Report()
    for original, translated in spec.files.items():
        for name in original, translated:
            with report.attempt():
                if not folder.file(name, translated.source).is_file():
                    hint = "Write the game's own file, and then its translation: a.md: fr/a.md."
                    report.add(Problem(f'there is no file "{name}"', hint, translated.source))
    report.stop_if_failed()
    return spec.files


def _paired_rows(
    files: Mapping[str, Written], folder: GameFolder, glossary: Glossary
) -> dict[str, Mapping[str, str]]:
    from kitgen.sources.spreadsheet.read import read_spreadsheet
    from kitgen.sources.spreadsheet.rows import row_id

    pairs: dict[str, Mapping[str, str]] = {}
    for name, new_name in files.items():
        if Path(name).suffix.lower() not in _SPREADSHEETS:
            continue
        # Whatever uses a spreadsheet tells of its warnings.
        old, new = (
            read_spreadsheet(folder.file(each), Report(), new_name.source, folder.encoding)
            for each in (name, new_name)
        )
        if (len(old.rows), len(old.columns)) != (len(new.rows), len(new.columns)):
            sizes = [
                f"{counted(len(each.rows), 'row')} of {counted(len(each.columns), 'column')}"
                for each in (new, old)
            ]
            what = f"{new_name} has {sizes[0]}, and {name} has {sizes[1]}"
            hint = "Keep the rows and columns of a translation in the same order as the original's."
            raise refusal(what, hint, new_name.source)
        glossary.learn_rows(old, new)
        for number, row in enumerate(new.rows, 1):
            pairs[row_id(name, number)] = dict(zip(old.keys, row.cells, strict=True))
    return pairs
