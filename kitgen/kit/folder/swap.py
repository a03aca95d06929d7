"""Replaces a kit's files so that, however a build ends, the folder holds one whole kit.

New files wait in a staging folder, and old ones are moved into it. The manifest goes in last. So a
manifest that is still staged marks a swap that did not finish, and the next build undoes it.
"""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from kitgen.kit.folder.file_names import numbered
from kitgen.kit.folder.manifest import MANIFEST, Manifest, read_manifest
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path
from kitgen.writers.output_file import OutputFile, create_file, sha256

LOCK = ".kitgen.lock"
_STAGING = ".kitgen-staging"
_MAX_WAIT = 60  # seconds


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keeps other builds out of a kit's folder, which is first made whole."""
    place = Source(display_path(folder))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=_MAX_WAIT):
            _settle(folder)
            yield
    except Timeout:
        what = f"another build has been writing here for over {_MAX_WAIT} seconds"
        raise refusal(what, "Stop it, or choose another folder with --out.", place) from None
    except OSError as error:
        what = f"the kit cannot be written here ({error.strerror or error})"
        hint = "Close any of its files that are open, or choose another folder with --out."
        raise refusal(what, hint, place) from None


def kit_in(folder: Path) -> Manifest | None:
    """The manifest of a folder's kit, once that is whole."""
    if os.path.lexists(folder / _STAGING):
        with held(folder):
            return read_manifest(folder)
    return read_manifest(folder)


def edited_name(folder: Path, name: str) -> str:
    """A free name to keep a file under."""
    names = numbered(f"{Path(name).stem}.edited", Path(name).suffix)
    return next(name for name in names if not os.path.lexists(folder / name))


def swap(
    folder: Path,
    files: Sequence[OutputFile],
    manifest: OutputFile,
    going: Sequence[str],
    set_aside: Mapping[str, str],
    copies: Mapping[str, str],
) -> None:
    """In a folder that is held. Of those `going`, some are `set_aside` and some leave `copies`."""
    staging = folder / _STAGING
    new, old = staging / "new", staging / "old"
    try:
        new.mkdir(parents=True)
        old.mkdir()
        for file in (*files, manifest):
            create_file(new / file.name, file.content, like=folder / file.name)
        for name, copy in copies.items():
            create_file(new / copy, (folder / name).read_bytes(), like=folder / name, sync=True)
        (new / MANIFEST).replace(staging / MANIFEST)
        for copy in copies.values():
            (new / copy).replace(folder / copy)
        for name in going:
            (folder / name).replace(folder / set_aside[name] if name in set_aside else old / name)
        for file in files:
            (new / file.name).replace(folder / file.name)
        (staging / MANIFEST).replace(folder / MANIFEST)
    finally:
        is_unfinished = (staging / MANIFEST).exists()
        _settle(folder)
        if is_unfinished:
            for name, kept in set_aside.items():
                if (folder / kept).exists():
                    (folder / kept).replace(folder / name)
            for copy in copies.values():
                (folder / copy).unlink(missing_ok=True)


def _settle(folder: Path) -> None:
    """Undoes a swap that did not finish. It may itself be cut short, and run again."""
    staging = folder / _STAGING
    for link in filter(Path.is_symlink, (staging, staging / "old")):  # no build made these
        link.unlink()
    if unfinished := read_manifest(staging):
        before = read_manifest(folder)
        for entry in set(unfinished.files).difference(before.files if before else ()):
            path = folder / entry.name
            if path.is_file() and sha256(path.read_bytes()) == entry.sha256:
                path.unlink()
        for old in sorted(staging.glob("old/*")):
            path = folder / old.name
            if path.exists() and path.read_bytes() != old.read_bytes():  # it was edited since
                path.replace(folder / edited_name(folder, old.name))
            old.replace(path)
        (staging / MANIFEST).unlink()
    shutil.rmtree(staging, ignore_errors=True)
