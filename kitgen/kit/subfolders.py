"""What was built beside a kit, such as a seat's pieces, which building the kit does not renew."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kitgen.game.setup import SETUP_FILE, Setup
from kitgen.kit.folder import holds
from kitgen.kit.manifest import MANIFEST, Manifest, read_manifest
from kitgen.problems import KitError, Problem, Report, Source, series
from kitgen.sources.files import display_path


def tell_of_subfolders(folder: Path, setups: Sequence[Setup], report: Report) -> None:
    """Names each, and warns of a seat or table that is no longer in the same game."""
    older = []
    for path, kit in _subfolders(folder, setups[0].game):
        is_for_its_players = path.name.startswith("table-") and not any(
            words in path.name for words in ("-seed-", "-other-setup")
        )
        if is_for_its_players and not _matches(path, kit, setups):
            is_table = path.name.removeprefix("table-").isdecimal()
            kind = "table" if is_table else "seat"
            what = f"this {kind} has an earlier setup"
            hint = f"Delete it, or build it again with --{kind}."
            report.add(Problem(what, hint, Source(display_path(path)), warning=True))
        else:
            older.append(f"{path.name}/")
    if older:
        report.remark(f"Folders that were not built again: {series(older)}.")


def _subfolders(folder: Path, game: str) -> Iterator[tuple[Path, Manifest]]:
    with suppress(OSError):  # which saving the kit will explain
        for path in sorted(folder.glob(f"[!.]*/{MANIFEST}")):
            with suppress(KitError, OSError):  # it is someone else's
                if (kit := read_manifest(path.parent)) and kit.game == game:
                    yield path.parent, kit


def _matches(path: Path, kit: Manifest, setups: Sequence[Setup]) -> bool:
    if kit.seed != setups[0].seed or not holds(setups[0].rules, kit.options.rules):
        return False
    same_table = [json.loads(s.to_json()) for s in setups if s.table in kit.options.tables]
    with suppress(OSError, ValueError):
        return not same_table or holds(same_table, [json.loads((path / SETUP_FILE).read_bytes())])
    return False
