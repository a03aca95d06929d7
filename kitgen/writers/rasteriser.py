"""Pages and single faces as pixels, drawn from the PDF by PDFium."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from io import BytesIO
from typing import TYPE_CHECKING, Any

from msgspec import structs

from kitgen.document.geometry.units import INCH
from kitgen.document.medium import Medium
from kitgen.document.tree import Panel, Part, Printing, Sheets
from kitgen.problems import Report, Source, refusal, to_install
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.pages import lay_out
from kitgen.writers.pdf.assembly import Assembly
from kitgen.writers.pdf.writer import assembled

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_PIXELS = 4_000_000_000
_MAX_PIXELS_IN_ONE = 300_000_000  # A3 at 1200 dpi


def ensure_available(medium: Medium) -> None:
    if find_spec("pypdfium2") is None:
        hint = to_install("pypdfium2")
        raise refusal("images need the extra named png", hint, Source("--format"))


def face_images(
    panels: Sequence[Panel], printing: Printing, medium: Medium, report: Report
) -> Iterator[tuple[int, "Image"]]:
    """The fronts of panels of one size, each with its panel's index. One may have several."""
    medium = replace(
        medium, large_print=None, image_dpi=medium.image_dpi and max(medium.image_dpi, medium.dpi)
    )
    faces = tuple(structs.replace(panel, copies=1, back=None) for panel in panels)
    part = Part("Faces", "", (Sheets(faces, structs.replace(printing, layout="single")),), "sheets")
    laid = lay_out(part, medium, fonts := Fonts(medium), report)
    pdf = assembled("", part.alone("en"), lambda _: laid, Assembly(medium, fonts), report)
    index = -1
    for page, image in zip(laid.pages, page_images(pdf.content, medium.dpi), strict=True):
        index += not page.continues
        yield index, image


def page_images(pdf: bytes, dpi: int) -> Iterator["Image"]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(pdf)) as document:
        pages = map(document.get_page_size, range(len(document)))
        sizes = [(round(width * dpi / INCH), round(height * dpi / INCH)) for width, height in pages]
        _check_size([width * height for width, height in sizes], dpi)
        for page, size in zip(document, sizes, strict=True):
            yield _image(page, size)
            page.close()


def page_image(pdf: bytes, index: int, dpi: float) -> "Image":
    import pypdfium2

    with closing(pypdfium2.PdfDocument(pdf)) as document:
        width, height = document.get_page_size(index)
        return _image(document[index], (round(width * dpi / INCH), round(height * dpi / INCH)))


def encoded(image: "Image", kind: str = "PNG", **options: object) -> bytes:
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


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


def _image(page: Any, size: tuple[int, int]) -> "Image":
    """`PdfPage.render` is not used, since it rounds sizes up: 825.0001 pixels become 826."""
    from pypdfium2 import PdfBitmap, raw

    bitmap = PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
    image: Image = bitmap.to_pil()
    return image
