"""A kit's folder: replaced whole or not at all, and never at the cost of someone's own work."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kitgen.kit.manifest import FileEntry, Manifest, read_manifest
from kitgen.kit.swap import edited_name, swap
from kitgen.problems import KitError, Problem, Source
from kitgen.sources.files import display_path
from kitgen.sources.inputs import refuse_inputs
from kitgen.writers.output_file import OutputFile, sha256


@dataclass(frozen=True)
class Changes:
    """What became of the previous kit's files, beyond being replaced."""

    set_aside: dict[str, str]
    removed: list[str]


@dataclass(frozen=True)
class Earlier:
    """The files of a kit that a partial build adds to, and the titles of its documents."""

    files: Sequence[str] = ()
    titles: Mapping[str, str] = field(default_factory=dict)


def same_kit(folder: Path, manifest: Manifest, setup: OutputFile) -> Earlier:
    """Nothing, unless the manifest and setup match: a folder never mixes two games' worth."""
    old = read_manifest(folder)
    if not (old and old.is_of_same_kit(manifest) and FileEntry.of(setup) in old.files):
        return Earlier()
    present = [file.name for file in old.files if (folder / file.name).is_file()]
    return Earlier(present, old.documents)


def write_kit(
    folder: Path, new_files: list[OutputFile], manifest: Manifest, keep: Collection[str] = ()
) -> Changes:
    """Write files in a folder that is held. Of the previous kit's others, only `keep` stay."""
    old = read_manifest(folder)
    present = {e.name: e for e in old.files if (folder / e.name).is_file()} if old else {}
    entries = {file.name: FileEntry.of(file) for file in new_files}
    _refuse_strangers(folder, [name for name in entries if name not in present])
    carried = {n: e for n, e in present.items() if n in keep and n not in entries}
    going = [name for name in present if name not in carried]
    # A setup that is read is saved again, and a form that was filled in is set aside.
    refuse_inputs(folder / name for name in going if name.endswith(".png"))
    edited = [n for n in going if sha256((folder / n).read_bytes()) != present[n].sha256]
    set_aside = {name: edited_name(folder, name) for name in edited}
    files = tuple(entry for _, entry in sorted((carried | entries).items()))
    swap(folder, new_files, replace(manifest, files=files).to_file(), going, set_aside)
    return Changes(set_aside, [n for n in going if n not in entries and n not in set_aside])


def _refuse_strangers(folder: Path, unlisted: list[str]) -> None:
    what = "this is in the way, and no earlier build made it"
    hint = "Move it, or choose another folder with --out."
    paths = [folder / name for name in unlisted]
    strangers = [path for path in paths if path.exists() or path.is_symlink()]
    if strangers:
        raise KitError(*(Problem(what, hint, Source(display_path(path))) for path in strangers))
