"""One document from files that are no game: a rulebook, a deck, a calibration sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.document.medium import Look, Theme
from kitgen.document.tree import Document, Part, Printing
from kitgen.document.units import MM
from kitgen.kit.make import make_files
from kitgen.kit.options import Job, OutputOptions, prepare_job
from kitgen.pieces.drawings import calibration
from kitgen.problems import KitError, Problem, Report, Source, blaming, refusal
from kitgen.sources.config.specs import language_tag
from kitgen.sources.files import Written
from kitgen.sources.inputs import refuse_inputs
from kitgen.writers.formats import format_of
from kitgen.writers.output_file import OutputFile, write_file

_LOOK = Look(Theme(corner=2.5 * MM))


@dataclass(frozen=True)
class Result:
    files: dict[Path, OutputFile]
    paper: str | None  # none, if each page is one card
    warnings: tuple[Problem, ...]
    verified: bool


def make_calibration(out: Path | None, options: OutputOptions) -> Result:
    target = out or Path("output", "calibration.pdf")
    job = job_for(target, options)
    printing = replace(job.printing.over(Printing()), marks=False)
    if printing.backs not in ("long-edge", "short-edge"):
        hint = "Give long-edge or short-edge."
        raise refusal("only double-sided printing needs calibrating", hint, Source("--backs"))
    part = Part(calibration.TITLE, "", (calibration.calibration_sheets(printing),), "sheets")
    return save_document(part.alone("en"), target, job, Report())


def job_for(path: Path, options: OutputOptions, look: Look = _LOOK) -> Job:
    """For the format that the file's extension names."""
    return prepare_job(replace(options, formats=[format_of(path)]), look)


def save_document(document: Document, path: Path, job: Job, report: Report) -> Result:
    """Whole or not at all. A format with several files has them beside the one named."""
    made = make_files({path.stem: document}, job, report)
    if made.verdict and made.verdict.problems:
        raise KitError(*made.verdict.problems)
    placed = {
        path if Path(file.name).stem == path.stem else path.with_name(file.name): file
        for file in made.files
    }
    refuse_inputs(placed)
    for target, file in placed.items():
        write_file(target, file.content)
    return Result(placed, job.medium.paper.name, report.warnings, bool(made.verdict))


def chosen_language(option: str | None, in_file: Written | None, report: Report) -> str:
    if written := Written(option, Source("--lang")) if option else in_file:
        with report.attempt(), blaming(written.source):
            return language_tag(written)
    return "en"


def target_for(out: Path | None, sources: Sequence[Path]) -> Path:
    return out or Path("output", f"{sources[0].stem}.pdf")
