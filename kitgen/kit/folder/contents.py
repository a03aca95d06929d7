"""A kit's folder: replaced whole or not at all, and never at the cost of someone's own work."""

import json
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import Struct

from kitgen.game.setup import SETUP_FILE
from kitgen.kit.folder.accessibility import REPORT
from kitgen.kit.folder.file_names import as_name, edition_of, numbered
from kitgen.kit.folder.manifest import FileEntry, Manifest, read_manifest
from kitgen.kit.folder.swap import edited_name, swap
from kitgen.problems import KitError, Problem, Source
from kitgen.sources.files import display_path
from kitgen.sources.inputs import inputs_among, refuse_inputs
from kitgen.writers.output_file import OutputFile, sha256

INDEX = "index.html"
_OF_EVERY_BUILD = INDEX, SETUP_FILE, f"{REPORT}.txt", f"{REPORT}.html"


@dataclass(frozen=True)
class Changes:
    """What became of the previous kit's files, beyond being replaced."""

    set_aside: dict[str, str]
    removed: list[str]
    kept_setup: str | None


class Earlier(Struct, frozen=True):
    """The files of a kit that a partial build adds to, and the titles of its documents."""

    files: Sequence[str]
    titles: Mapping[str, str]


class Remade(Struct, frozen=True):
    """Which editions of which documents a build makes."""

    game: str
    stems: Mapping[str, str]  # of the files of each of the game's documents
    only: Sequence[str]
    formats: Collection[str]
    is_partial: bool

    def rest(self, folder: Path, kit: Manifest) -> list[str]:
        """The files of a kit that this build would leave."""
        if not self.is_partial:
            return []
        documents = {*kit.documents, *self.stems.values()}
        names = (file.name for file in kit.files if file.name not in _OF_EVERY_BUILD)
        left = (name for name in names if not self._outdates(name, documents, kit))
        return [name for name in left if (folder / name).is_file()]

    def earlier(self, folder: Path, kit: Manifest | None) -> Earlier:
        """`kit` is the one that is joined, if any."""
        if kit is None:
            return Earlier((), {})
        files = self.rest(folder, kit)
        return Earlier(files, {n: t for n, t in kit.documents.items() if self._is_in_game(n)})

    def _outdates(self, name: str, documents: Collection[str], kit: Manifest) -> bool:
        if not (edition := edition_of(name, documents)):
            return False
        if not edition.document:
            return edition.format in self.formats
        if kit.game == self.game and not self._is_in_game(edition.document):
            return True
        wanted = {*self.only, *(self.stems.get(each) for each in self.only)}
        return edition.format in self.formats and (not self.only or edition.document in wanted)

    def _is_in_game(self, document: str) -> bool:
        return document in self.stems or document in self.stems.values()


def has_setup(folder: Path, kit: Manifest, setups: bytes) -> bool:
    """Whether these setups say all that the kit's did. A later release may add keys."""
    if kit.setup_hash == sha256(setups):
        return True
    with suppress(OSError, ValueError):
        if sha256(saved := (folder / SETUP_FILE).read_bytes()) == kit.setup_hash:
            new, old = (list(map(json.loads, each.splitlines())) for each in (setups, saved))
            return holds(new, old)
    return False


def holds(new: object, old: object) -> bool:
    """Whether some JSON is the old, but for keys that have been added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def edited_inputs(folder: Path, kit: Manifest) -> list[str]:
    """Such as a filled-in form that the game reads. It stays, so that it can be read again."""
    entries = {folder / each.name: each for each in kit.files if each.name not in _OF_EVERY_BUILD}
    return [path.name for path in inputs_among(entries) if _is_edited(path, entries[path])]


def write_kit(
    folder: Path, new_files: list[OutputFile], manifest: Manifest, keep: Collection[str] = ()
) -> Changes:
    """Write files in a folder that is held. Of the previous kit's others, only `keep` stay."""
    old, keep = read_manifest(folder), set(keep)
    present = {e.name: e for e in old.files if (folder / e.name).is_file()} if old else {}
    entries = {file.name: FileEntry.of(file) for file in new_files}
    _refuse_strangers(folder, [name for name in entries if name not in present])
    carried = {n: e for n, e in present.items() if n in keep and n not in entries}
    going = [name for name in present if name not in carried]
    # A setup that is read is saved again, or else kept.
    refuse_inputs(folder / name for name in going if name != SETUP_FILE)
    edited = [name for name in going if _is_edited(folder / name, present[name])]
    set_aside = {name: edited_name(folder, name) for name in edited}
    kept_setup, copies = None, {}
    setup = next((file.content for file in new_files if file.name == SETUP_FILE), b"")
    is_replaced = SETUP_FILE in going and SETUP_FILE not in edited
    # In a seat's folder, an earlier setup is a copy, and may hold what the seat must not know.
    if old and is_replaced and not manifest.seat and not has_setup(folder, old, setup):
        kept_setup = _name_to_keep(folder, old.seed)
        copies = {} if (folder / kept_setup).exists() else {SETUP_FILE: kept_setup}
    files = tuple(entry for _, entry in sorted((carried | entries).items()))
    swap(folder, new_files, replace(manifest, files=files).to_file(), going, set_aside, copies)
    removed = [name for name in going if name not in entries and name not in set_aside]
    return Changes(set_aside, removed, kept_setup)


def _is_edited(path: Path, entry: FileEntry) -> bool:
    """No build makes a link."""
    return path.is_symlink() or sha256(path.read_bytes()) != entry.sha256


def _name_to_keep(folder: Path, seed: str) -> str:
    """One that is free, or that holds this very setup already."""
    setup = (folder / SETUP_FILE).read_bytes()
    paths = (folder / name for name in numbered(f"setup.{as_name(seed)}", ".json"))
    return next(
        path.name
        for path in paths
        if not os.path.lexists(path)
        or (path.is_file() and not path.is_symlink() and path.read_bytes() == setup)
    )


def _refuse_strangers(folder: Path, unlisted: list[str]) -> None:
    what = "this is in the way, and no earlier build made it"
    hint = "Move it, or choose another folder with --out."
    strangers = [folder / name for name in unlisted if os.path.lexists(folder / name)]
    if strangers:
        raise KitError(*(Problem(what, hint, Source(display_path(path))) for path in strangers))
