"""What was built beside a kit, such as a seat's pieces, which building the kit does not renew."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kitgen.game.setup import SETUP_FILE, Setup
from kitgen.kit.folder.contents import holds
from kitgen.kit.folder.manifest import MANIFEST, Manifest, read_manifest
from kitgen.problems import KitError, Problem, Report, Source, series
from kitgen.sources.files import display_path


def tell_of_subfolders(
    folder: Path, setups: Sequence[Setup], report: Report, *, has_secret: bool
) -> None:
    """Names each, and warns of a seat or table that is no longer in the same game."""
    older = []
    for path, kit in _subfolders(folder, setups[0].game):
        is_set_apart = "-seed-" in path.name or "-other-setup" in path.name
        is_for_its_players = path.name.startswith("table-") and not is_set_apart
        is_table = path.name.removeprefix("table-").isdecimal()
        if has_secret and is_for_its_players and not (is_table or kit.seat):
            what = "an earlier kitgen made this seat's folder, which holds every secret"
            hint = "Delete it, or build it again with --seat."
            report.add(Problem(what, hint, Source(display_path(path)), warning=True))
        elif is_for_its_players and not _matches(path, kit, setups):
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
    own = (each for each in setups if each.table in kit.options.tables)
    if kit.seat and not kit.options.rules:  # it knows its setup only by a code
        code = replace(setups[0], table=kit.options.tables[0]).code
        return kit.seed.startswith(next((s.known_as(hiding_seed=True) for s in own), code))
    if kit.seed != setups[0].seed or not holds(setups[0].rules, kit.options.rules):
        return False
    same_table = [json.loads(each.to_json()) for each in own]
    with suppress(OSError, ValueError):
        return not same_table or holds(same_table, [json.loads((path / SETUP_FILE).read_bytes())])
    return False
