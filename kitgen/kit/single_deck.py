"""A deck from a file that is no game."""

from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.document.tree import Part, Printing
from kitgen.kit.language import in_language
from kitgen.kit.options import OutputOptions
from kitgen.kit.single_document import Result, job_for, save_document, target_for
from kitgen.pieces.cards.auto_layout import plain_cards
from kitgen.pieces.cards.deck import dealt, parse_card_size
from kitgen.pieces.prose.book import title_from
from kitgen.problems import Report, Source, blaming, refusal
from kitgen.sources.files import Written
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.spreadsheet.read import read_spreadsheet


@dataclass(frozen=True, kw_only=True)
class CardOptions:
    size: str
    back: str
    sheet: str | None
    encoding: str | None
    header: bool | None


def make_cards(
    path: Path, out: Path | None, language: str | None, cards: CardOptions, options: OutputOptions
) -> Result:
    report, target = Report(), target_for(out, [path])
    job = job_for(target, options)
    printing = job.printing.over(Printing())
    with blaming(Source("--size")):
        size = parse_card_size(cards.size)
    with report.attempt():
        sheet = read_spreadsheet(
            path, report, sheet=cards.sheet, encoding=cards.encoding, header=cards.header
        )
        words = Written(" ".join(cell for row in sheet.rows for cell in row.cells), sheet.source)
        job = in_language(job, language, None, words, report)
        panels = plain_cards(
            sheet, size, ImageFolder(path.parent, report), job.medium, report, cards.back
        )
        deck = dealt(panels, printing, Source("--size"))
        if not deck.panels and not report.failed:
            hint = "Add a row with 1 copy or more. If the only row is a card, use --no-header."
            raise refusal("there are no cards to print", hint, sheet.source)
    report.stop_if_failed()
    part = Part(sheet.title or title_from(path), "", (deck,), "sheets", source=sheet.source)
    result = save_document(part.alone(job.medium.labels.language), target, job, report)
    return replace(result, paper=None) if printing.layout == "single" else result
