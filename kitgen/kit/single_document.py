"""One document from files that are no game: a rulebook, a deck, a calibration sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.document.medium import Look, Theme
from kitgen.document.tree import Document, Part, Printing
from kitgen.document.units import MM
from kitgen.kit.make import make_files
from kitgen.kit.options import Job, OutputOptions, prepare_job
from kitgen.pieces.cards.auto_layout import plain_cards
from kitgen.pieces.cards.deck import dealt, parse_card_size
from kitgen.pieces.drawings import calibration
from kitgen.pieces.prose.book import read_book, title_from
from kitgen.problems import KitError, Problem, Report, Source, blaming, refusal
from kitgen.sources.config.specs import language_tag
from kitgen.sources.files import Written, read_text
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.spreadsheet.read import read_spreadsheet
from kitgen.writers.formats import format_of
from kitgen.writers.output_file import OutputFile, write_file

_LOOK = Look(Theme(corner=2.5 * MM))


@dataclass(frozen=True, kw_only=True)
class CardOptions:
    size: str
    back: str
    sheet: str | None
    encoding: str | None
    header: bool | None


@dataclass(frozen=True)
class Result:
    files: dict[Path, OutputFile]
    paper: str | None  # none, if each page is one card
    warnings: tuple[Problem, ...]
    verified: bool


def make_rulebook(
    paths: Sequence[Path], out: Path | None, language: str | None, options: OutputOptions
) -> Result:
    report, target = Report(), _target(out, paths)
    job, texts = job_for(target, options), []
    for path in paths:
        with report.attempt():
            texts.append((read_text(path, report), ImageFolder(path.parent, report)))
    report.stop_if_failed()
    first = Source(texts[0][0].source.file)
    if not any(text.strip() for text, _ in texts):
        raise refusal("this file is empty", "Write the rules in it, and save it.", first)
    book = read_book(texts, title_from(paths[0]), job.medium.labels, report)
    part = Part(book.title, "", book.blocks, "book", source=first)
    return save_document(
        part.alone(_language(language, book.language, report)), target, job, report
    )


def make_cards(
    path: Path, out: Path | None, language: str | None, cards: CardOptions, options: OutputOptions
) -> Result:
    report, target = Report(), _target(out, [path])
    job = job_for(target, options)
    printing = job.printing.over(Printing())
    with blaming(Source("--size")):
        size = parse_card_size(cards.size)
    with report.attempt():
        sheet = read_spreadsheet(
            path, report, sheet=cards.sheet, encoding=cards.encoding, header=cards.header
        )
        panels = plain_cards(
            sheet, size, ImageFolder(path.parent, report), job.medium, report, cards.back
        )
        deck = dealt(panels, printing, Source("--size"))
        if not deck.panels and not report.failed:
            hint = "Add a row with 1 copy or more. If the only row is a card, use --no-header."
            raise refusal("there are no cards to print", hint, sheet.source)
    report.stop_if_failed()
    part = Part(sheet.title or title_from(path), "", (deck,), "sheets", source=sheet.source)
    result = save_document(part.alone(_language(language, None, report)), target, job, report)
    return replace(result, paper=None) if printing.layout == "single" else result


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
    for target, file in placed.items():
        write_file(target, file.content)
    return Result(placed, job.medium.paper.name, report.warnings, bool(made.verdict))


def _language(option: str | None, in_file: Written | None, report: Report) -> str:
    if written := Written(option, Source("--lang")) if option else in_file:
        with report.attempt(), blaming(written.source):
            return language_tag(written)
    return "en"


def _target(out: Path | None, sources: Sequence[Path]) -> Path:
    target = out or Path("output", f"{sources[0].stem}.pdf")
    if any(target.resolve() == source.resolve() for source in sources):
        what = "that would overwrite what is being read"
        raise refusal(what, "Name another file.", Source("--out"))
    return target
