"""One document from files that are no game: a rulebook, a deck, a calibration sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from kitgen.document.medium import Look
from kitgen.document.theme import PLAIN_THEME
from kitgen.document.tree import Document, Part, Printing
from kitgen.kit.folder.file_names import portable
from kitgen.kit.job.files import make_files
from kitgen.kit.job.options import Job, OutputOptions, prepare_job
from kitgen.kit.standalone.own_files import save_files
from kitgen.pieces.drawings import calibration
from kitgen.problems import KitError, Problem, Report, Source, refusal
from kitgen.writers.formats import format_of
from kitgen.writers.output_file import OutputFile

_LOOK = Look(PLAIN_THEME)


@dataclass(frozen=True)
class Result:
    files: dict[Path, OutputFile]
    paper: str | None  # none, if each page is one card
    warnings: tuple[Problem, ...]
    verified: bool
    remarks: Sequence[str]


def make_calibration(out: Path | None, options: OutputOptions) -> Result:
    target = out or Path("output", "calibration.pdf")
    job = job_for(target, options)
    printing = structs.replace(job.printing(Printing()), marks=False)
    if printing.backs not in ("long-edge", "short-edge"):
        hint = "Give long-edge or short-edge."
        raise refusal("only double-sided printing needs calibrating", hint, Source("--backs"))
    part = Part(calibration.TITLE, "", (calibration.calibration_sheets(printing),), "sheets")
    return save_document(part.alone("en"), target, job, Report(), is_named=bool(out))


def job_for(path: Path, options: OutputOptions, look: Look = _LOOK) -> Job:
    """For the format that the file's extension names, unless others are asked for."""
    formats = options.formats or [format_of(path)]
    return prepare_job(replace(options, formats=formats), look, path.parent)


def save_document(
    document: Document, path: Path, job: Job, report: Report, *, is_named: bool = True
) -> Result:
    """Whole or not at all. A format with several files has them beside `path`.

    If the user named it, that one file is replaced, and anyone's work in it is kept beside it.
    """
    made = make_files({stem_of(path): document}, job, report)
    if not made.files:
        raise KitError(*(replace(each, warning=False) for each in report.warnings))
    if made.verdict and made.verdict.problems:
        raise KitError(*made.verdict.problems)
    placed = {
        path if file.name.lower() == path.name.lower() else path.parent / file.name: file
        for file in made.files
    }
    contents = {target: file.content for target, file in placed.items()}
    formats = [each.name for each in job.formats]
    save_files(contents, stem_of(path), formats, path if is_named else None, report)
    paper = job.medium.paper.name
    return Result(placed, paper, report.warnings, bool(made.verdict), report.remarks)


def stem_of(path: Path) -> str:
    return Path(path.stem).stem if path.name.lower().endswith(".tts.json") else path.stem


def target_for(out: Path | None, sources: Sequence[Path]) -> Path:
    return out or Path("output", portable(f"{sources[0].stem or 'rulebook'}.pdf"))
