"""The language of a game that names none, from the text that its `game.yaml` holds or names."""

import re
from collections.abc import Iterator
from contextlib import suppress

from kitgen.problems import KitError, Report
from kitgen.sources.files import read_bytes, read_text
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.language_detection import chosen_language

_TEXT_FILE = re.compile(r"(?i)[^\n{]+\.(md|markdown|txt|csv|tsv)")
_OFFICE_FILE = re.compile(r"(?i)[^\n{]+\.(docx|odt)")
_BETWEEN_PASSAGES = re.compile(r"[\n\t;|]")


def language_of(data: dict[str, object], folder: GameFolder, report: Report) -> str:
    texts = dict.fromkeys(_strings([data.get("summary"), data.get("pieces")]))
    passages = [passage for text in texts for passage in _passages(text, folder)]
    return chosen_language(passages, "", 'set "language" in game.yaml', report)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner)


def _passages(text: str, folder: GameFolder) -> list[str]:
    with suppress(KitError):  # the piece that names the file says what is wrong with it
        if _OFFICE_FILE.fullmatch(text):
            from kitgen.sources.office.read import read_document

            return read_document(read_bytes(folder.file(text)), text, Report()).passages
        if _TEXT_FILE.fullmatch(text):
            text = read_text(folder.file(text), Report())
    return _BETWEEN_PASSAGES.split(text)
