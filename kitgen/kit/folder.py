"""A kit's folder: replaced whole or not at all, and never at the cost of someone's own work."""

import json
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from kitgen.problems import KitError, Problem, Source, refusal
from kitgen.sources.files import display_path
from kitgen.writers.output_file import KitFile, sha256

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1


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


def same_kit(folder: Path, facts: Mapping[str, object], setup: KitFile) -> Earlier:
    """Nothing, unless the facts and setup match: a folder never mixes two games' worth."""
    with _explained(folder):
        previous = _read_manifest(folder)
        listed = previous.get("files", [])
        if setup.entry() not in listed or _binding(previous) != _binding(facts):
            return Earlier()
        present = [entry["name"] for entry in listed if (folder / entry["name"]).is_file()]
        return Earlier(present, previous.get("documents", {}))


def _binding(facts: Mapping[str, Any]) -> list[object]:
    """What a kit's documents must share. How its cards go on paper may differ."""
    options = {**facts.get("options", {}), "printing": None}
    return [options, *map(facts.get, ("kitgen", "game", "seed"))]


def seed_and_paper(folder: Path) -> tuple[str | None, str | None]:
    """Those of the kit that is there, if one is."""
    with _explained(folder):
        manifest = _read_manifest(folder)
        return manifest.get("seed"), manifest.get("options", {}).get("paper")


def stale_seats(folder: Path, setups: bytes) -> list[Path]:
    """The folders that `--seat` added to an earlier kit, whose setups this one does not have."""
    with _explained(folder):
        saved = sorted(folder.glob("table-*/setup.json"))
        return [path.parent for path in saved if path.read_bytes() not in setups]


def write_kit(
    folder: Path, new_files: list[KitFile], facts: Mapping[str, object], keep: Collection[str] = ()
) -> Changes:
    """Write files and their manifest. Of the previous kit's other files, only `keep` stay."""
    with _explained(folder):
        listed = {entry["name"]: entry for entry in _read_manifest(folder).get("files", [])}
        entries = {file.name: file.entry() for file in new_files}
        present = {name: entry for name, entry in listed.items() if (folder / name).is_file()}
        _refuse_strangers(folder, [name for name in entries if name not in present])
        carried = {n: e for n, e in present.items() if n in keep and n not in entries}
        going = [name for name in present if name not in carried]
        edited = [n for n in going if sha256((folder / n).read_bytes()) != listed[n].get("sha256")]
        set_aside = {name: _free_name(folder, name) for name in edited}
        files = sorted((carried | entries).values(), key=lambda entry: str(entry["name"]))
        manifest = {"format": MANIFEST_FORMAT, **facts, "files": files}
        text = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
        _swap(folder, [*new_files, KitFile(MANIFEST, text.encode())], going, set_aside)
    return Changes(set_aside, [n for n in going if n not in entries and n not in set_aside])


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(
            f"the kit cannot be written here ({error.strerror or error})",
            "Close any of its files that are open, or choose another folder with --out.",
            Source(display_path(folder)),
        ) from None


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.exists():
        return {}
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        names = [entry["name"] for entry in manifest["files"]]
        # A name that leads out of the folder would let a manifest delete anything.
        sound = all(Path(name).name == name != MANIFEST for name in names)
        words = [*manifest.get("documents", {}).values()]
        words.append(manifest.get("options", {}).get("paper", ""))
        sound &= all(isinstance(word, str) for word in words)
        if sound and manifest["format"] == MANIFEST_FORMAT and "kitgen" in manifest:
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise refusal(
        "this is not a manifest that this kitgen can read, so nothing here was touched",
        "Move the folder's files away, or choose another folder with --out.",
        Source(display_path(path)),
    )


def _refuse_strangers(folder: Path, unlisted: list[str]) -> None:
    what = "this is in the way, and no earlier build made it"
    cure = "Move it, or choose another folder with --out."
    paths = [folder / name for name in unlisted]
    strangers = [path for path in paths if path.exists() or path.is_symlink()]
    if strangers:
        raise KitError(*(Problem(what, cure, Source(display_path(path))) for path in strangers))


def _free_name(folder: Path, name: str) -> str:
    stem, suffix = Path(name).stem, Path(name).suffix
    names = (f"{stem}.edited{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(name for name in names if not (folder / name).exists())


def _swap(folder: Path, files: list[KitFile], going: list[str], set_aside: dict[str, str]) -> None:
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
