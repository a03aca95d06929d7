"""`manifest.json`: what a kit was built from, and the hash of each file that kitgen wrote."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from pydantic import TypeAdapter

from kitgen.game.setup import SETUP_FILE
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path
from kitgen.writers.output_file import OutputFile, sha256

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1


@dataclass(frozen=True)
class FileEntry:
    name: str
    sha256: str
    pages: int | None = None

    @classmethod
    def of(cls, file: OutputFile) -> Self:
        return cls(file.name, sha256(file.content), file.pages)


@dataclass(frozen=True)
class KitOptions:
    paper: str
    large_print: float | None
    printing: dict[str, str]
    tables: list[int]
    rules: dict[str, Any]
    translation: str | None = None
    draft: bool = False
    theme: str | None = None  # if --theme named one of kitgen's


@dataclass(frozen=True)
class Manifest:
    format: int
    kitgen: str
    game: str
    seed: str
    options: KitOptions
    written_rules: dict[str, str] | None = None  # a mark for each key under `rules:` in game.yaml
    setup_was_given: bool = False  # as a file, so its seed may not give it
    seat: str | None = None  # if the folder is one seat's
    documents: dict[str, str] = field(default_factory=dict)  # each one's title
    files: tuple[FileEntry, ...] = ()

    @property
    def setup_hash(self) -> str | None:
        return next((file.sha256 for file in self.files if file.name == SETUP_FILE), None)

    def is_printed_like(self, other: Self) -> bool:
        """Whether their documents can share a folder, if their setups are the same too."""
        look = attrgetter("paper", "large_print", "translation")
        return look(self.options) == look(other.options)

    def to_file(self) -> OutputFile:
        data = asdict(self)
        data["files"] = [{k: v for k, v in each.items() if v is not None} for each in data["files"]]
        text = json.dumps(data, indent=2, ensure_ascii=False)
        return OutputFile(MANIFEST, f"{text}\n".encode())


def read_manifest(folder: Path) -> Manifest | None:
    path = folder / MANIFEST
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        return None
    with suppress(OSError, ValueError, RecursionError):
        manifest = TypeAdapter(Manifest).validate_python(json.loads(path.read_bytes()))
        # A name that leads out of the folder would let a manifest delete anything.
        is_safe = all(Path(file.name).name == file.name != MANIFEST for file in manifest.files)
        if is_safe and manifest.format == MANIFEST_FORMAT and manifest.options.tables:
            return manifest
    raise refusal(
        "this is not a manifest that this kitgen can read, so nothing here was touched",
        "Move the folder's files away, or choose another folder with --out.",
        Source(display_path(path)),
    )
