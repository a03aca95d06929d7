"""Braille labels for a deck's sleeves, their key, and a print sheet with a QR code a card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO

from kitgen.document import tree
from kitgen.document.components import Card, Deck
from kitgen.document.geometry import shapes
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import Medium
from kitgen.document.tree import Bundle, Document, Panel, Paragraph, Part
from kitgen.document.words.labels import Labels, filled
from kitgen.problems import Problem, Report
from kitgen.writers.braille import writer as braille_writer
from kitgen.writers.braille.languages import table_for
from kitgen.writers.braille.translation import lacks_most_letters
from kitgen.writers.braille.writer import ensure_available as ensure_available
from kitgen.writers.formats import Advance, Documents, pieces_of
from kitgen.writers.linear.panel_text import panel_text
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf import writer as pdf
from kitgen.writers.tactile.dots import CLEAR, DOT, Dots, Translator, cells_in
from kitgen.writers.tactile.label_lines import NUMBER_CODE, deck_labels, numbers_alone, value_codes

_MODULE, _PIXELS_A_MODULE = 0.4 * MM, 4
_QUIET = 4  # modules of blank paper round a code, by ISO/IEC 18004
_MAX_STICKER = 0.75  # of a card's shorter side


@dataclass(frozen=True)
class _LabelledCard:
    panel: Panel
    title: str
    label: Dots


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    labels = medium.labels
    for name, document in pieces_of(documents).items():
        if decks := _decks(document):
            braille = Translator(document.language, medium, report)
            has_words = _can_braille(document, decks[0][1], medium, report)
            embossed, printed = [], []
            for table, part, deck in decks:
                whole = deck.reprinted_from or deck.cards
                chosen = whole if has_words and deck.values_are_chosen else ()
                codes = value_codes((label for c in chosen for label, _ in c.values), braille)
                if has_words:
                    dots = deck_labels(whole, codes, braille, report)
                else:
                    dots = numbers_alone(whole, braille)
                cards, legend = list(_labelled(whole, dots, labels, report)), _legend(codes, labels)
                if has_words:
                    embossed.append(Bundle(_to_emboss(part, cards, legend, labels), table))
                else:
                    embossed.append(Bundle((Part("", "", _strips(cards), "handout"),)))
                printed.append(Bundle((_to_print(part, cards, legend, labels, report),), table))
            title = filled(labels.labels_for, title=document.title)
            to_emboss = Document(title if has_words else "", document.language, tuple(embossed))
            yield OutputFile(f"{name}-labels.brf", braille_writer.write(to_emboss, medium, report))
            sheets = {f"{name}-labels": Document(title, document.language, tuple(printed))}
            yield from pdf.write_files(sheets, medium, report)
        advance(1 / len(documents))


def _decks(document: Document) -> list[tuple[str, Part, Deck]]:
    """Each with its table's title."""
    return [
        (bundle.title, part, each)
        for bundle in document.bundles
        for part in bundle.parts
        for each in part.components
        if isinstance(each, Deck) and each.cards
    ]


def _legend(codes: Mapping[str, str], labels: Labels) -> tree.List:
    meanings = [(labels.number_on_label, NUMBER_CODE), *codes.items()]
    return tree.List(tuple((Paragraph((f"{code}: {what}",)),) for what, code in meanings))


def _can_braille(document: Document, deck: Part, medium: Medium, report: Report) -> bool:
    table = medium.braille.table or table_for(document.language, report)
    if not lacks_most_letters({table: (panel_text(card, medium.labels) for card in deck.cards)}):
        return True
    what = (
        f'the braille table "{table}" lacks most of the letters of these cards, '
        "so their labels are numbers, with no key"
    )
    hint = "Use the QR stickers, or name a six-dot table for the language with --braille-table."
    report.add(Problem(what, hint, deck.source, warning=True))
    return False


def _labelled(
    cards: Sequence[Card], dots: Sequence[Dots], labels: Labels, report: Report
) -> Iterator[_LabelledCard]:
    for number, (card, label) in enumerate(zip(cards, dots, strict=True), 1):
        if not (panel := card.panel).copies:
            continue
        if len(label.lines[0]) > cells_in(panel.size.width - 2 * CLEAR):
            what = f'the braille label "{NUMBER_CODE}{number}" is wider than a card of {panel.size}'
            hint = f"Use sleeves {(label.rect.width + 2 * CLEAR) // MM + 1:g} mm wide."
            report.add(Problem(what, hint, panel.source, warning=True))
        yield _LabelledCard(panel, card.title or filled(labels.card_number, number=number), label)


def _strips(cards: Sequence[_LabelledCard]) -> tree.Blocks:
    """Labels have an empty line between them, to cut along."""
    texts = (card.label.text for card in cards for _ in range(card.panel.copies))
    return tuple(tree.Preformatted(text) for text in texts)


def _to_emboss(
    deck: Part, cards: Sequence[_LabelledCard], legend: tree.List, labels: Labels
) -> tuple[Part, Part]:
    key: tree.Blocks = tuple(
        tree.Section(tree.Heading((card.label.text.replace("\n", ", "),)), (card.panel,))
        for card in cards
    )
    title = filled(labels.labels_for, title=deck.title)
    return (
        Part(title, deck.imprint, _strips(cards), "handout"),
        Part(f"{deck.title}: {labels.key}", deck.imprint, (legend, *key), "handout"),
    )


def _to_print(
    deck: Part, cards: Sequence[_LabelledCard], legend: tree.List, labels: Labels, report: Report
) -> Part:
    def row(card: _LabelledCard) -> Iterator[tuple[tree.Cell, ...]]:
        name = tree.Cell((Paragraph((card.title,)),), "row")
        lines = (Paragraph((line,)) for line in card.label.text.split("\n"))
        label = tree.Cell((*lines, _inked(card.label)))
        for _ in range(card.panel.copies):
            yield name, label, tree.Cell(_sticker(card, labels, report))

    names = labels.card, labels.braille_label, labels.sticker
    header = tuple(tree.Cell((Paragraph((name,)),), "column") for name in names)
    table = tree.Table((header, *(each for card in cards for each in row(card))))
    title = filled(labels.labels_for, title=deck.title)
    blocks = Paragraph((labels.how_to_label,)), legend, table
    section = tree.Section(tree.Heading((title,)), blocks)
    return Part(title, deck.imprint, (section,), "handout", source=deck.source)


def _inked(label: Dots) -> tree.Drawing:
    """The dots as a sighted friend will see them on the embossed sheet."""
    dots = tuple(shapes.circle(at, DOT / 2, shapes.Pen(None, "ink")) for at in label.centres())
    return tree.Drawing(
        shapes.Picture(Size(*label.rect[2:]), dots, true_size=True), tree.DECORATION
    )


def _sticker(card: _LabelledCard, labels: Labels, report: Report) -> tree.Blocks:
    import segno

    text, room = panel_text(card.panel, labels) or card.title, min(card.panel.size) * _MAX_STICKER
    try:
        # Left to choose, segno takes UTF-8 that looks like Shift JIS for kanji. The ECI header
        # spares a reader from guessing. Trying all eight masks takes six times as long.
        code = segno.make_qr(
            text, error="m", mode="byte", mask=2, encoding="utf-8", eci=not text.isascii()
        )
    except segno.DataOverflowError:
        code = None
    side = (len(code.matrix) + 2 * _QUIET) * _MODULE if code else 0
    if not code or side > room:
        what = f'"{card.title}" has too much text for a QR sticker that fits the card'
        hint = "Shorten it, or let its reader use the braille key, which has all of it."
        report.add(Problem(what, hint, card.panel.source, warning=True))
        return ()
    code.save(png := BytesIO(), "png", scale=_PIXELS_A_MODULE, border=_QUIET)
    square = Rect(0, 0, side, side)
    cut = shapes.Box(square, shapes.Pen("rule", None, 0.4, (2, 2)))
    drawn = shapes.Raster(square, png.getvalue(), "image/png"), cut
    picture = shapes.Picture(Size(side, side), drawn, true_size=True)
    return (tree.Drawing(picture, filled(labels.sticker_for, title=card.title)),)
