"""Pages and single cards as PNG images."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Panel, Sheets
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
            for label, image in _images(document, pdf, medium):
                yield OutputFile(f"{name}-{label}.png", encoded(image, dpi=(medium.dpi,) * 2))
        advance(1 / len(documents))


def _images(document: Document, pdf: OutputFile, medium: Medium) -> Iterator[tuple[str, "Image"]]:
    if not medium.is_for_a_shop:
        for number, image in enumerate(page_images(pdf.content, medium.dpi), 1):
            yield f"page-{number:0{len(str(pdf.pages))}}", image
    if not (document.is_collated or medium.large_print):  # the kit's cards have images already
        yield from _cards(document, medium)


def _cards(document: Document, medium: Medium) -> Iterator[tuple[str, "Image"]]:
    """Each face once, with its bleed. A number keeps cards of the same name apart."""
    number = 0
    for sheets in (node for part in document.parts for node in part.body):
        if not (isinstance(sheets, Sheets) and sheets.printing and sheets.panels):
            continue
        faces, names, parts = list[Panel](), [], Counter[int]()
        for panel in sheets.panels:
            number += 1
            name = "-".join([f"card-{number:03}", *re.findall(r"\w+", panel.title.lower()[:40])])
            names += [name, f"{name}-back"] if panel.back else [name]
            faces += filter(None, (panel, panel.back))
        for index, image in face_images(faces, sheets.printing, medium, Report()):
            parts[index] += 1
            yield names[index] + (f"-part-{parts[index]}" if parts[index] > 1 else ""), image
