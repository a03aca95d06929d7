"""Saves what was made as a kit, with the files that speak of the whole folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kitgen.game.load import Game
from kitgen.game.setup import SETUP_FILE, Setup, setups_text
from kitgen.kit.accessibility import REPORT, accessibility_report
from kitgen.kit.files import Made
from kitgen.kit.folder import Earlier, same_kit, write_kit
from kitgen.kit.index import INDEX, report_and_index
from kitgen.kit.manifest import MANIFEST_FORMAT, KitOptions, Manifest
from kitgen.kit.options import Job
from kitgen.kit.swap import held
from kitgen.problems import KitError, Problem, Report
from kitgen.version import VERSION
from kitgen.writers.output_file import OutputFile


@dataclass(frozen=True)
class Kit:
    """What a build wrote. `pages` gives each file's name and, for a PDF, its length."""

    folder: Path
    seed: str
    tables: tuple[int, ...]
    paper: str
    pages: dict[str, int | None]
    double_sided: dict[str, str]
    verified: bool
    warnings: tuple[Problem, ...]
    remarks: tuple[str, ...]
    set_aside: dict[str, str]
    removed: list[str]
    kept: list[str]
    copies: dict[str, int] = field(default_factory=dict)  # of each file that is printed again


def _manifest(game: Game, setups: Sequence[Setup], job: Job) -> Manifest:
    medium, printing = job.medium, dict(job.options.printing)
    tables = [each.table for each in setups]
    translation = game.spec.language if game.translation else None
    options = KitOptions(
        medium.paper.name, medium.large_print, printing, tables, game.rules, translation
    )
    return Manifest(MANIFEST_FORMAT, VERSION, game.name, setups[0].seed, options)


def kit_to_join(folder: Path, game: Game, setups: Sequence[Setup], job: Job) -> Earlier:
    """What a partial build would keep, so that its pages can link to that."""
    saved = OutputFile(SETUP_FILE, setups_text(setups))
    return same_kit(folder, _manifest(game, setups, job), saved)


def save_kit(
    folder: Path,
    game: Game,
    setups: Sequence[Setup],
    job: Job,
    made: Made,
    report: Report,
    *,
    is_partial: bool,
) -> Kit:
    """A partial build keeps the other files of the same kit."""
    medium, seed, tables = job.medium, setups[0].seed, [each.table for each in setups]
    manifest = _manifest(game, setups, job)
    saved = OutputFile(SETUP_FILE, setups_text(setups))
    with held(folder):
        earlier = same_kit(folder, manifest, saved) if is_partial else Earlier()

        titles = {**earlier.titles, **{name: each.title for name, each in made.documents.items()}}
        remade = {INDEX, SETUP_FILE, *(file.name for file in made.files)}
        kept = [name for name in earlier.files if name not in remade and Path(name).stem != REPORT]
        formats = [each.name for each in job.formats]
        audit = accessibility_report(game.title, report.warnings, formats, made.verdict, kept)
        names = {*earlier.files, *(file.name for file in made.files)}
        files = [*made.files, *report_and_index(game, audit, titles, names, medium), saved]

        changes = write_kit(folder, files, replace(manifest, documents=titles), earlier.files)
    if made.verdict and made.verdict.problems:
        raise KitError(*made.verdict.problems)
    return Kit(
        folder=folder,
        seed=seed,
        tables=tuple(tables),
        paper=medium.paper.name,
        pages={file.name: file.pages for file in files},
        double_sided={file.name: file.flip for file in files if file.flip},
        verified=bool(made.verdict),
        warnings=report.warnings,
        remarks=report.remarks,
        set_aside=changes.set_aside,
        removed=changes.removed,
        kept=kept,
        copies={file.name: file.copies for file in files if file.copies > 1},
    )
