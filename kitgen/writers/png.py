"""Pages and single cards as PNG images, drawn from the PDF by PDFium."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from kitgen.document.medium import Medium
from kitgen.document.tree import Bundle, Document, Sheets, plain_text
from kitgen.document.units import INCH
from kitgen.problems import Report, Source, refusal
from kitgen.writers.formats import Advance, Documents
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf import writer

_MAX_PIXELS = 4_000_000_000
_MAX_PIXELS_IN_ONE = 300_000_000  # A3 at 1200 dpi


def ensure_available(medium: Medium) -> None:
    if find_spec("pypdfium2") is None:
        hint = "To add it, run: pip install pypdfium2"
        raise refusal("PNG needs the extra named png", hint, Source("--format"))


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance
) -> Iterator[OutputFile]:
    if medium.image_dpi:
        medium = replace(medium, image_dpi=max(medium.image_dpi, medium.dpi))
    pdfs = writer.write_files(documents, medium, report)
    for (name, document), pdf in zip(documents.items(), pdfs, strict=True):
        if pdf.pages and not report.failed:
            images = _pages(pdf.content, medium.dpi)
            if not document.is_collated:  # whose cards have images already
                images |= _cards(document, medium)
            yield from (OutputFile(f"{name}-{label}.png", png) for label, png in images.items())
        advance(1 / len(documents))


def _pages(pdf: bytes, dpi: int) -> dict[str, bytes]:
    images = _images(pdf, dpi)
    return {f"page-{n:0{len(str(len(images)))}}": image for n, image in enumerate(images, 1)}


def _cards(document: Document, medium: Medium) -> dict[str, bytes]:
    """Each face once, with its bleed. A number keeps cards of the same name apart."""
    names, parts = [], []
    number = 0
    for part in (part for bundle in document.bundles for part in bundle.parts):
        for sheets in part.body:
            if not isinstance(sheets, Sheets) or not sheets.printing or medium.large_print:
                continue
            faces = []
            for panel in sheets.panels:
                number += 1
                title = plain_text(panel.heading.inlines) if panel.heading else ""
                name = "-".join([f"card-{number:03}", *re.findall(r"\w+", title.lower()[:40])])
                names += [name, f"{name}-back"][: 1 + bool(panel.back)]
                faces += [replace(panel, copies=1, back=None), *filter(None, [panel.back])]
            single = Sheets(tuple(faces), replace(sheets.printing, layout="single"))
            parts.append(replace(part, body=(single,)))
    if not names:
        return {}
    singles = replace(document, bundles=(Bundle(tuple(parts)),))
    (pdf,) = writer.write_files({"cards": singles}, medium, Report())
    return dict(zip(names, _images(pdf.content, medium.dpi), strict=True))


def _images(pdf: bytes, dpi: int) -> list[bytes]:
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    try:
        pages = map(document.get_page_size, range(len(document)))
        sizes = [(round(width * dpi / INCH), round(height * dpi / INCH)) for width, height in pages]
        _check_size([width * height for width, height in sizes], dpi)
        return [_image(page, size, dpi) for page, size in zip(document, sizes, strict=True)]
    finally:
        document.close()


def _check_size(pixels: list[int], dpi: int) -> None:
    if max(pixels) > _MAX_PIXELS_IN_ONE:
        what = f"an image would have over {_MAX_PIXELS_IN_ONE:,} pixels"
        most = int(dpi * (_MAX_PIXELS_IN_ONE / max(pixels)) ** 0.5) - 1
        raise refusal(
            what, f"Lower --dpi to {most} or less, or use smaller paper.", Source("--dpi")
        )
    if sum(pixels) > _MAX_PIXELS:
        what = f"the images would have over {_MAX_PIXELS:,} pixels"
        raise refusal(what, "Lower --dpi, or build less with --only.", Source("--format"))


def _image(page: Any, size: tuple[int, int], dpi: int) -> bytes:
    """`PdfPage.render` is not used, since it rounds sizes up: 825.0001 pixels become 826."""
    from pypdfium2 import PdfBitmap, raw

    bitmap = PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
    bitmap.to_pil().save(image := BytesIO(), "PNG", dpi=(dpi, dpi))
    return image.getvalue()
