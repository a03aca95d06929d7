"""What a file's own tags and outline say of it."""

import re
from collections.abc import Callable, Iterator
from ctypes import create_string_buffer
from itertools import count, islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from kitgen.sources.pdf.page import Tagged

_MAX_DEPTH, _MAX_ENTRIES, _MAX_TEXT = 40, 5_000, 4_000


def page_tags(page: pypdfium2.PdfPage) -> dict[int, Tagged]:
    """By the numbers of its marked content."""
    if not (tree := pdfium.FPDF_StructTree_GetForPage(page.raw)):
        return {}
    order = count()

    def within(element: Any, above: Tagged, depth: int) -> Iterator[tuple[int, Tagged]]:
        kind = _text(pdfium.FPDF_StructElement_GetType, element)
        level = int(kind[1]) if re.fullmatch("H[1-6]", kind) else above.heading
        own = Tagged(
            0, level, _text(pdfium.FPDF_StructElement_GetAltText, element) or above.description
        )
        for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
            if (number := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                yield number, own._replace(order=next(order))
            elif depth < _MAX_DEPTH and (
                child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index)
            ):
                yield from within(child, own, depth + 1)

    try:
        tops = (
            pdfium.FPDF_StructTree_GetChildAtIndex(tree, n)
            for n in range(pdfium.FPDF_StructTree_CountChildren(tree))
        )
        return dict(pair for top in tops if top for pair in within(top, Tagged(0), 0))
    finally:
        pdfium.FPDF_StructTree_Close(tree)


def _text(get: Callable[..., int], element: Any) -> str:
    length = get(element, buffer := create_string_buffer(_MAX_TEXT), _MAX_TEXT)
    return buffer.raw[:length].decode("utf-16-le", errors="replace").strip("\0 ")


def outline_of(document: pypdfium2.PdfDocument) -> list[tuple[int, str, int]]:
    """Each entry's page, words and level."""
    places = ((entry, entry.get_dest()) for entry in islice(document.get_toc(), _MAX_ENTRIES))
    return [
        (index, entry.get_title(), entry.level + 1)
        for entry, place in places
        if place and (index := place.get_index()) is not None
    ]
