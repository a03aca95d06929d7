"""A deck from a file that is no game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from os.path import isdir
from pathlib import Path

from kitgen.document.components import Card, Deck
from kitgen.document.geometry.outlines import OutlineName
from kitgen.document.geometry.units import MM
from kitgen.document.tree import Part, Printing
from kitgen.document.words.names import EVERYONE
from kitgen.kit.icons import with_icons
from kitgen.kit.job.options import Job, OutputOptions
from kitgen.kit.job.reprints import REPRINT, printed_cards, reprinted
from kitgen.kit.standalone.document import Result, job_for, save_document, stem_of, target_for
from kitgen.kit.standalone.language import in_language, language_option
from kitgen.pieces.cards.auto_layout import MAX_CROP, AutoCards
from kitgen.pieces.cards.column_roles import ColumnChoices, roles_told
from kitgen.pieces.cards.cut import CARD_SIZES, Cut, parse_card_size
from kitgen.pieces.cards.dealing import dealt
from kitgen.pieces.cards.values import ValueChoice
from kitgen.problems import KitError, Problem, Report, Source, blaming, refusal, suggest
from kitgen.sources.files import Written, display_path, title_from
from kitgen.sources.images.folder import ImageFolder
from kitgen.sources.spreadsheet.image_folder import read_image_folder
from kitgen.sources.spreadsheet.read import Spreadsheet, alike_joined, read_spreadsheets
from kitgen.sources.spreadsheet.rows import row_id

_SHAPES: dict[str, OutlineName] = {"box": "box", "circle": "circle", "hex": "hex"}


@dataclass(frozen=True, kw_only=True)
class CardOptions:
    language: str | None = None
    title: str = ""
    size: str = "poker"
    shape: str = "box"
    back: str = ""
    sheets: Sequence[str] = ()
    encoding: str | None = None
    header: bool | None = None
    columns: ColumnChoices = field(default_factory=ColumnChoices)
    values: Sequence[str] = ()


def make_cards(path: Path, out: Path | None, cards: CardOptions, options: OutputOptions) -> Result:
    report, target = Report(), target_for(out, [path.resolve() if isdir(path) else path])  # noqa: PTH112
    if options.shop and not out:
        target = target.with_suffix(".png")
    part, job = deck_part(path, cards, job_for(target, options), report)
    document = part.alone(job.medium.labels.language)
    whole = target.with_name(f"{stem_of(target)}.pdf")
    if options.is_reprint:
        (document,) = reprinted({"": document}, job, lambda _: whole).values()
        if not out or target.exists() or whole.exists():  # which may be the whole deck
            target = _beside(target, REPRINT)
    elif options.draft and "pdf" in job.options.formats and printed_cards(whole):
        target = _beside(target, "draft")
        report.remark(f"The deck in {display_path(whole)} is kept as it was.")
    result = save_document(document, target, job, report, is_named=target == out)
    return replace(result, paper=None) if job.printing(Printing()).layout == "single" else result


def _beside(path: Path, word: str) -> Path:
    stem = stem_of(path)
    return path.with_name(f"{stem}-{word}{path.name.removeprefix(stem)}")


def read_list(path: Path, cards: CardOptions, report: Report) -> list[Spreadsheet]:
    if isdir(path):  # noqa: PTH112 (it takes any name)
        return [read_image_folder(path, report, has_back=bool(cards.back))]
    return alike_joined(
        read_spreadsheets(
            path,
            report,
            sheet=cards.sheets,
            encoding=cards.encoding,
            header=cards.header,
            is_lone=True,
        )
    )


def images_for(path: Path, report: Report) -> ImageFolder:
    return ImageFolder(path if path.is_dir() else path.parent, report, also=[Path()])


def choices_for(sheets: Sequence[Spreadsheet], cards: CardOptions) -> list[ColumnChoices]:
    return [cards.columns.among(sheet, sheets).for_lone_list(sheet) for sheet in sheets]


def deck_part(path: Path, cards: CardOptions, job: Job, report: Report) -> tuple[Part, Job]:
    """The deck, and the job in the deck's language."""
    printing = job.printing(Printing())
    if cards.shape not in _SHAPES:
        what = f'"{cards.shape}" is not a shape'
        raise refusal(what, suggest(cards.shape, _SHAPES), Source("--shape"))
    with blaming(Source("--size")):
        cut = Cut.of(parse_card_size(cards.size), _SHAPES[cards.shape], printing.bleed)
    with report.attempt():
        sheets = read_list(path, cards, report)
        place = sheets[0].source
        cells = [cell for sheet in sheets for row in sheet.rows for cell in row.cells]
        job = in_language(job, language_option(cards.language), cells, place, report)
        images = images_for(path, report)
        named = [Written(name, Source("--value")) for name in cards.values]
        choice = ValueChoice(named) if named else None
        makers = [
            AutoCards(sheet, columns, cut, images, job.medium, report, choice)
            for sheet, columns in zip(sheets, choices_for(sheets, cards), strict=True)
        ]
        names = [f"{path.name}[{sheet.name}]" for sheet in sheets] if sheets[1:] else [path.name]
        title = " ".join(cards.title.split()) or sheets[0].title or title_from(path)
        has_back = job.medium.theme.emblem and not path.is_dir()
        back = cards.back or (title if has_back else "")
        rows = (
            Card(row_id(name, number), panel.title, EVERYONE, panel, values)
            for name, maker in zip(names, makers, strict=True)
            for number, panel, values in maker.cards(back)
        )
        printed, deck = dealt(choice.checked(rows) if choice else rows, printing, Source("--size"))
        if not deck and not report.failed:
            hint = "Add a row with 1 copy or more. If the only row is a card, use --no-header."
            raise refusal("there are no cards to print", hint, place)
    report.stop_if_failed()
    if path.is_dir():
        report.add(*_misshapen(sheets[0], images, cut))
    else:
        for sheet, maker in zip(sheets, makers, strict=True):
            report.remark(*roles_told(sheet, maker.roles, markdown=cards.columns.markdown))
            if cards.back and (own := maker.roles.back) is not None:
                name = sheet.columns[own]
                report.remark(
                    f'--back is for the rows with no "{name}". For all, add: --hide "{name}"'
                )
    components = (Deck("cards", title, EVERYONE, deck, bool(choice)),)
    part = Part(title, "", (printed,), "sheets", source=place, components=components)
    return with_icons(part, job.medium, report), job


def _misshapen(folder: Spreadsheet, images: ImageFolder, cut: Cut) -> Iterator[Problem]:
    """An image of a whole card is meant to fill one."""
    for row in folder.rows:
        try:
            width, height = images.picture(row.cells[0], row.source).size
        except KitError:  # which its card has told of
            continue
        stretch = width / height * cut.size.height / cut.size.width
        if not 1 / MAX_CROP < stretch < MAX_CROP:
            long = max(CARD_SIZES["poker"]) / MM / max(width, height)
            what = "this image is not the shape of the card, so it does not fill it"
            size = f"{width * long:.0f}x{height * long:.0f}mm"
            hint = f"Give a size of its shape, such as --size {size}."
            yield Problem(what, hint, row.source, warning=True, recurs=True)
