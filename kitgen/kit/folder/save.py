"""Saves what was made as a kit, with the files that speak of the whole folder."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.game.load import KIT
from kitgen.game.setup import SETUP_FILE
from kitgen.kit.folder.accessibility import accessibility_report
from kitgen.kit.folder.contents import Changes, Earlier, edited_inputs, has_setup, write_kit
from kitgen.kit.folder.file_names import edition_of
from kitgen.kit.folder.index import report_and_index
from kitgen.kit.folder.manifest import Manifest, read_manifest
from kitgen.kit.folder.placement import Plan
from kitgen.kit.folder.swap import held
from kitgen.kit.job.files import Made
from kitgen.problems import KitError, Problem, Report, Source, refusal, series
from kitgen.sources.files import display_path
from kitgen.writers.output_file import OutputFile, sha256

_WHOLE_TABLE = f"{KIT}.vtt"


@dataclass(frozen=True)
class Kit(Changes):
    """What a build wrote. `pages` gives each file's name and, for a PDF, its length."""

    folder: Path
    seed: str
    tables: tuple[int, ...]
    paper: str
    pages: dict[str, int | None]
    double_sided: dict[str, str]
    folded: dict[str, str]
    verified: bool
    warnings: tuple[Problem, ...]
    remarks: tuple[str, ...]
    kept: list[str]
    outdated: list[str]  # those that are kept, but hold an older state of what was built
    copies: dict[str, int]  # of each file that is printed again


def save_kit(plan: Plan, made: Made, report: Report) -> Kit:
    """A partial build keeps the other files of the same kit."""
    folder, game, setup = plan.folder, plan.game, OutputFile(SETUP_FILE, plan.setup_file)
    with held(folder):
        old = read_manifest(folder)
        earlier = plan.remade.earlier(folder, old if old and _joins(plan, old, setup) else None)
        titles = {**earlier.titles, **{name: each.title for name, each in made.documents.items()}}
        read = edited_inputs(folder, old) if old else []
        files = [file for file in _sparing_the_whole_table(made, earlier) if file.name not in read]
        remade = {file.name for file in files}
        kept = [name for name in dict.fromkeys((*earlier.files, *read)) if name not in remade]
        formats = [each.name for each in plan.job.formats]
        audit = accessibility_report(game.title, report.warnings, formats, made.verdict, kept)
        files += report_and_index(plan, audit, titles, {*kept, *remade})
        # The setup stays with the rest, if it has been edited or is now a game in play.
        is_same = old is not None and old.setup_hash == sha256(setup.content)
        path = folder / SETUP_FILE
        if not (kept and is_same and path.is_file() and path.read_bytes() != setup.content):
            files.append(setup)
        manifest = replace(plan.saved_manifest, documents=titles)
        changes = write_kit(folder, files, manifest, [*kept, SETUP_FILE])
    if size := manifest.options.large_print:
        report.remark(f"This is in large print, of {size:g} points or more.")
    if plan.has_secret and plan.manifest.seat is None:
        first = plan.setups[0]
        report.remark(
            "This folder is the GM's, and holds every secret. Make a player's with --seat.",
            f"Players' pieces at table {first.table} show {first.code} in place of the seed.",
        )
    if made.verdict and made.verdict.problems:
        moved = [*changes.set_aside.values(), *filter(None, [changes.kept_setup])]
        hint = f"What it replaced is kept as {series(moved)}." if moved else ""
        saved = Problem("the kit is saved", hint, Source(display_path(folder)), warning=True)
        raise KitError(*made.verdict.problems, saved)
    return Kit(
        **vars(changes),
        folder=folder,
        seed=plan.manifest.seed,
        tables=tuple(manifest.options.tables),
        paper=manifest.options.paper,
        pages={file.name: file.pages for file in files},
        double_sided={file.name: file.flip for file in files if file.flip},
        folded={file.name: file.fold for file in files if file.fold},
        verified=bool(made.verdict),
        warnings=report.warnings,
        remarks=report.remarks,
        kept=kept,
        outdated=kept if plan.outdates_all else _outdated(kept, titles, made.documents),
        copies={file.name: file.copies for file in files if file.copies > 1},
    )


def _joins(plan: Plan, old: Manifest, setup: OutputFile) -> bool:
    """Another build may have saved its kit while this one was being made."""
    if old == plan.found:
        return plan.joins
    if old.is_printed_like(plan.manifest) and has_setup(plan.folder, old, setup.content):
        return True
    if plan.remade.rest(plan.folder, old):
        what = "another build has just put a different kit here, so nothing was written"
        raise refusal(what, "Run this again.", Source(display_path(plan.folder)))
    return False


def _sparing_the_whole_table(made: Made, earlier: Earlier) -> list[OutputFile]:
    """A virtual table of some pieces does not replace that of them all."""
    if _WHOLE_TABLE not in earlier.files or earlier.titles.keys() <= made.documents.keys():
        return list(made.files)
    name = f"{next(iter(made.documents))}.vtt"
    return [replace(file, name=name) if file.name == _WHOLE_TABLE else file for file in made.files]


def _outdated(kept: list[str], documents: Collection[str], built: Collection[str]) -> list[str]:
    """The other editions of what was built, and those of the collated kit, which repeats it."""
    editions = {name: edition_of(name, {*documents, KIT}) for name in kept}
    return [name for name, each in editions.items() if each and each.document in (*built, KIT)]
