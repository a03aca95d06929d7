"""Pages and single cards as PNG images."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from typing import TYPE_CHECKING

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Panel, Printing, Sheets
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf import writer
from kitgen.writers.rasteriser import encoded, face_images, page_images
from kitgen.writers.rasteriser import ensure_available as ensure_available

if TYPE_CHECKING:
    from PIL.Image import Image


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    if medium.image_dpi:
        medium = replace(medium, image_dpi=max(medium.image_dpi, medium.dpi))
    pdfs = writer.write_files(documents, medium, report, folds=False)
    for (name, document), pdf in zip(documents.items(), pdfs, strict=True):
        if pdf.pages and not report.failed:
            labels = []
            for label, image in _images(document, pdf, medium):
                labels.append(label)
                yield OutputFile(f"{name}-{label}.png", encoded(image, dpi=(medium.dpi,) * 2))
            if medium.is_for_a_shop and labels:
                yield OutputFile(f"{name}-quantities.csv", _quantities(name, document, labels))
        advance(1 / len(documents))


def _images(document: Document, pdf: OutputFile, medium: Medium) -> Iterator[tuple[str, "Image"]]:
    if not medium.is_for_a_shop:
        for number, image in enumerate(page_images(pdf.content, medium.dpi), 1):
            yield f"page-{number:0{len(str(pdf.pages))}}", image
    if not (document.is_collated or medium.large_print):  # the kit's cards have images already
        yield from _cards(document, medium)


def _cards(document: Document, medium: Medium) -> Iterator[tuple[str, "Image"]]:
    """Each face once, with its bleed. A number keeps cards of the same name apart."""
    for printing, cards in _named_cards(document):
        faces, names, parts = list[Panel](), [], Counter[int]()
        for name, panel in cards.items():
            names += [name, f"{name}-back"] if panel.back else [name]
            faces += filter(None, (panel, panel.back))
        for index, image in face_images(faces, printing, medium, Report()):
            parts[index] += 1
            yield names[index] + (f"-part-{parts[index]}" if parts[index] > 1 else ""), image


def _named_cards(document: Document) -> Iterator[tuple[Printing, dict[str, Panel]]]:
    number = 0
    for sheets in (node for part in document.parts for node in part.body):
        if isinstance(sheets, Sheets) and sheets.printing and sheets.panels:
            cards = {}
            for panel in sheets.panels:
                number += 1
                words = re.findall(r"\w+", panel.title.lower()[:40])
                cards["-".join([f"card-{number:03}", *words])] = panel
            yield sheets.printing, cards


def _quantities(stem: str, document: Document, labels: list[str]) -> bytes:
    """A shop takes each image once, and asks how many to print."""
    rows = csv.writer(text := io.StringIO())
    rows.writerow(["Image", "Back", "Quantity"])
    written = set(labels)
    for _, cards in _named_cards(document):
        for name, panel in cards.items():
            back = f"{stem}-{name}-back.png" if panel.back else ""
            parts = takewhile(written.__contains__, (f"{name}-part-{n}" for n in count(2)))
            rows.writerows([f"{stem}-{front}.png", back, panel.copies] for front in (name, *parts))
    return text.getvalue().encode("utf-8-sig")  # by which Excel knows the encoding
