"""One document from files that are no game: a rulebook, a deck, a calibration sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.document.labels import Labels
from kitgen.document.medium import Medium, Theme
from kitgen.document.tree import Bundle, Document, Part, Printing
from kitgen.document.units import MM
from kitgen.kit.options import Output
from kitgen.kit.verapdf import find_verapdf, verdict_on
from kitgen.pieces.cards.auto_layout import plain_cards
from kitgen.pieces.cards.deck import dealt, parse_card_size
from kitgen.pieces.drawings import calibration
from kitgen.pieces.prose.book import read_book, title_from
from kitgen.problems import KitError, Problem, Report, Source, refusal
from kitgen.sources.config.specs import language_tag
from kitgen.sources.files import Written, read_text
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.spreadsheet.read import read_spreadsheet
from kitgen.writers import formats as editions
from kitgen.writers.output_file import KitFile, write_file

_THEME = Theme(corner=2.5 * MM)


@dataclass(frozen=True)
class Result:
    files: dict[Path, KitFile]
    paper: str | None  # none, if each page is one card
    warnings: tuple[Problem, ...]
    verified: bool


def make_rulebook(
    paths: Sequence[Path], out: Path | None, language: str | None, output: Output
) -> Result:
    report, medium = Report(), output.medium(_THEME, Labels())
    texts = []
    for path in paths:
        with report.attempt():
            texts.append((read_text(path, report), ImageFolder(path.parent, report)))
    report.stop_if_failed()
    if not any(text.strip() for text, _ in texts):
        cure = "Write the rules in it, and save it."
        raise refusal("this file is empty", cure, Source(texts[0][0].source.file))
    book = read_book(texts, title_from(paths[0]), medium.words, report)
    tag = _language(Written(language, Source("--lang")) if language else book.language, report)
    part = Part(book.title, "", book.blocks, "book", source=Source(texts[0][0].source.file))
    return write_document(_document(part, tag), _target(out, paths), medium, output, report)


def make_cards(
    path: Path,
    out: Path | None,
    language: str | None,
    output: Output,
    *,
    size: str,
    back: str,
    sheet: str | None,
    encoding: str | None,
    header: bool | None,
) -> Result:
    report, medium = Report(), output.medium(_THEME, Labels())
    try:
        card_size = parse_card_size(size)
    except ValueError as error:
        what, _, cure = str(error).partition(". ")
        raise refusal(what, cure, Source("--size")) from None
    printing = output.printing_spec().over(Printing())
    with report.attempt():
        table = read_spreadsheet(path, report, sheet=sheet, encoding=encoding, header=header)
        cards = plain_cards(
            table, card_size, ImageFolder(path.parent, report), medium, report, back
        )
        deck = dealt(cards, printing, Source("--size"))
        if not deck.panels and not report.failed:
            cure = "Add a row with 1 copy or more. If the only row is a card, use --no-header."
            raise refusal("there are no cards to print", cure, table.source)
    report.stop_if_failed()
    tag = _language(Written(language, Source("--lang")) if language else None, report)
    part = Part(table.title or title_from(path), "", (deck,), "sheets", source=table.source)
    result = write_document(_document(part, tag), _target(out, [path]), medium, output, report)
    return replace(result, paper=None) if printing.layout == "single" else result


def make_calibration(out: Path | None, output: Output) -> Result:
    printing = replace(output.printing_spec().over(Printing()), marks=False)
    if printing.backs not in ("long-edge", "short-edge"):
        cure = "Give long-edge or short-edge."
        raise refusal("only double-sided printing needs calibrating", cure, Source("--backs"))
    part = Part(calibration.TITLE, "", (calibration.calibration_sheets(printing),), "sheets")
    target = out or Path("output", "calibration.pdf")
    return write_document(
        _document(part, "en"), target, output.medium(_THEME, Labels()), output, Report()
    )


def write_document(
    document: Document, path: Path, medium: Medium, output: Output, report: Report
) -> Result:
    """Write the edition that the file's extension names, whole or not at all."""
    report.stop_if_failed()
    formats = [editions.format_of(path)]
    editions.ensure_available(formats, medium)
    program = find_verapdf(formats) if output.verify else None
    files = editions.render({path.stem: document}, formats, medium, report)
    report.stop_if_failed(strict=output.strict)
    if program and (failures := verdict_on(program, files).problems):
        raise KitError(*failures)
    placed = {path.with_name(file.name) if formats == ["png"] else path: file for file in files}
    for target, file in placed.items():
        write_file(target, file.content)
    return Result(placed, medium.paper.name, report.warnings, bool(program))


def _document(part: Part, language: str) -> Document:
    return Document(part.title, language, (Bundle((part,)),))


def _language(written: Written | None, report: Report) -> str:
    try:
        return language_tag(written) if written else "en"
    except ValueError as error:
        what, _, cure = str(error).partition(". ")
        report.add(Problem(what, cure, written.source if written else None))
        return "en"


def _target(out: Path | None, sources: Sequence[Path]) -> Path:
    target = out or Path("output", f"{sources[0].stem}.pdf")
    if any(target.resolve() == source.resolve() for source in sources):
        raise refusal(
            "that would overwrite what is being read", "Name another file.", Source("--out")
        )
    return target
