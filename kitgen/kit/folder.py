"""A kit's folder: replaced whole or not at all, and never at the cost of someone's own work."""

import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from kitgen.kit.manifest import MANIFEST, FileEntry, Manifest, read_manifest
from kitgen.problems import KitError, Problem, Source, refusal
from kitgen.sources.files import display_path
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
    with explained(folder):
        old = read_manifest(folder)
        if not (old and old.is_of_same_kit(manifest) and FileEntry.of(setup) in old.files):
            return Earlier()
        present = [file.name for file in old.files if (folder / file.name).is_file()]
        return Earlier(present, old.documents)


def write_kit(
    folder: Path, new_files: list[OutputFile], manifest: Manifest, keep: Collection[str] = ()
) -> Changes:
    """Write files, and list them in the manifest. Of the previous kit's others, `keep` stay."""
    with explained(folder):
        old = read_manifest(folder)
        present = {e.name: e for e in (old.files if old else ()) if (folder / e.name).is_file()}
        entries = {file.name: FileEntry.of(file) for file in new_files}
        _refuse_strangers(folder, [name for name in entries if name not in present])
        carried = {n: e for n, e in present.items() if n in keep and n not in entries}
        going = [name for name in present if name not in carried]
        edited = [n for n in going if sha256((folder / n).read_bytes()) != present[n].sha256]
        set_aside = {name: _free_name(folder, name) for name in edited}
        files = tuple(entry for _, entry in sorted((carried | entries).items()))
        _swap(folder, [*new_files, replace(manifest, files=files).to_file()], going, set_aside)
    return Changes(set_aside, [n for n in going if n not in entries and n not in set_aside])


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(
            f"the kit cannot be written here ({error.strerror or error})",
            "Close any of its files that are open, or choose another folder with --out.",
            Source(display_path(folder)),
        ) from None


def _refuse_strangers(folder: Path, unlisted: list[str]) -> None:
    what = "this is in the way, and no earlier build made it"
    hint = "Move it, or choose another folder with --out."
    paths = [folder / name for name in unlisted]
    strangers = [path for path in paths if path.exists() or path.is_symlink()]
    if strangers:
        raise KitError(*(Problem(what, hint, Source(display_path(path))) for path in strangers))


def _free_name(folder: Path, name: str) -> str:
    stem, suffix = Path(name).stem, Path(name).suffix
    names = (f"{stem}.edited{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(name for name in names if not (folder / name).exists())


def _swap(
    folder: Path, files: list[OutputFile], going: list[str], set_aside: dict[str, str]
) -> None:
    """Write everything aside, then rename it into place. Any failure undoes the renames."""
    folder.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=".building-", dir=folder))
    moves = [
        (folder / name, folder / set_aside[name] if name in set_aside else staging / f"old-{name}")
        for name in (*going, MANIFEST)
        if (folder / name).exists()
    ]
    moves += [(staging / f"new-{file.name}", folder / file.name) for file in files]
    begun: list[tuple[Path, Path]] = []
    try:
        for file in files:
            (staging / f"new-{file.name}").write_bytes(file.content)
        for origin, target in moves:
            begun.append((origin, target))
            origin.replace(target)
    except BaseException:
        for origin, target in reversed(begun):
            if not origin.exists():
                target.replace(origin)
        # Reached only if all was undone. Otherwise the old files are still wanted.
        shutil.rmtree(staging, ignore_errors=True)
        raise
    shutil.rmtree(staging, ignore_errors=True)
