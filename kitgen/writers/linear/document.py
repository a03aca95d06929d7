"""Reads a document part by part, and each part once, however often it occurs."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.tree import Document, Part, Sheets, chapters
from kitgen.document.words.labels import Labels, filled
from kitgen.writers.linear.blanks import with_fields_gathered
from kitgen.writers.linear.inlines import one_line
from kitgen.writers.linear.passages import GAP, HeadingText, ListLine, PagesBefore, Passage
from kitgen.writers.linear.reading import Reader


class LinearPart(Struct, frozen=True, eq=False):
    """A part's passages. They compare by identity, so that a writer can set each once."""

    title: str
    passages: tuple[Passage, ...]
    chapters: tuple[HeadingText, ...] = ()  # of a book


def read(
    document: Document,
    labels: Labels,
    readings: dict[Part, LinearPart] | None = None,
    *,
    for_braille: bool = False,
) -> Iterator[tuple[tuple[HeadingText, ...], LinearPart]]:
    """Each part, after the titles of the document and the bundle if it opens them.

    `readings` keeps each part for other documents that are read in the same way.
    Braille needs passages marked with their languages, and has no room for a line to each field.
    """
    readings = {} if readings is None else readings
    waiting = [document.title]
    for bundle in document.bundles:
        waiting.append(bundle.title)
        for part in bundle.parts:
            if part not in readings:
                readings[part] = _read_part(part, labels, for_braille)
            yield _titles(waiting, readings[part]), readings[part]
            waiting = []
    if any(waiting):
        nothing = LinearPart("", ())
        yield _titles(waiting, nothing), nothing


def _titles(texts: list[str], reading: LinearPart) -> tuple[HeadingText, ...]:
    """Top headings, but for one that the part would at once say again."""
    said = [text for text in map(one_line, texts) if text]
    match reading.passages:
        case [HeadingText(text=opening), *_] if said[-1:] == [opening]:
            said.pop()
    return tuple(HeadingText(text, 1) for text in said)


def _read_part(part: Part, labels: Labels, for_braille: bool) -> LinearPart:
    title, imprint = one_line(part.title), one_line(part.imprint)
    runs = [node for node in part.body if isinstance(node, Sheets)]
    blocks = tuple(node for node in part.body if not isinstance(node, Sheets))
    reader = Reader(labels, chapters(blocks), marks_languages=for_braille)
    passages = _read_sheets(runs, replace(reader, level=1)) if runs else reader.blocks(blocks)
    if for_braille:
        passages = list(with_fields_gathered(passages, labels))
    if passages and isinstance(passages[0], PagesBefore):  # the title comes first
        passages[:2] = reversed(passages[:2])
    if runs or not (passages and isinstance(passages[0], HeadingText)):
        opening: list[Passage] = [HeadingText(title, 1, source=part.source)] if title else []
    else:
        opening = [passages.pop(0)]
    if imprint:
        opening += ListLine(imprint, source=part.source), GAP
    listed = set(map(id, reader.chapters)) if part.kind == "book" else set()
    headings = (p for p in passages if isinstance(p, HeadingText) and p.section in listed)
    return LinearPart(title, (*opening, *passages), tuple(headings))


def _read_sheets(runs: list[Sheets], reader: Reader) -> list[Passage]:
    """A panel with no heading is given one, or nothing would tell where it starts."""
    labels, numbers = reader.labels, count(1)
    passages: list[Passage] = []
    for sheets in runs:
        for panel in sheets.panels:
            card = filled(labels.card_number, number=next(numbers)) if sheets.printing else ""
            passages += GAP, *reader.panel(panel, panel.tab or card)
    return passages
