"""The PDF file itself. This is the only module that touches reportlab's object layer."""

import hashlib
import zlib
from collections.abc import Iterable
from typing import Any

import reportlab
from reportlab.pdfbase import pdfdoc

from kitgen.document.units import Size
from kitgen.version import VERSION


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def numbers(*values: float) -> str:
    return " ".join(map(number, values))


def array(items: Iterable[object]) -> str:
    return f"[{' '.join(map(str, items))}]"


def text_string(text: str) -> str:
    """Any text as a PDF string. It can never be taken for syntax."""
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"


class _Formatted(pdfdoc.PDFObject):
    """An object that brings its own bytes, which is much cheaper than a `PDFDictionary`."""

    body = b"null"

    def format(self, document: object) -> bytes:
        return self.body

    def digest(self, signature: object) -> None:
        """Asked of the information dictionary, which is already in the signature."""


class _TaggedPage(pdfdoc.PDFPage):
    # PDFPage silently drops any key that is not listed here.
    __NoDefault__ = [*pdfdoc.PDFPage.__NoDefault__, "StructParents", "Tabs"]  # noqa: RUF012


class PdfFile:
    """Numbered objects and pages. References are plain text, such as `7 0 R`."""

    def __init__(self) -> None:
        document: Any = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))
        document.signature = hashlib.md5(usedforsecurity=False)  # the file's ID, from its content
        self._document = document
        self._reserved: dict[str, _Formatted] = {}
        self._pages: dict[str, Any] = {}

    def reserve(self) -> str:
        """A reference to an object that `put` will fill."""
        placeholder = _Formatted()
        reference = self._register(placeholder)
        self._reserved[reference] = placeholder
        return reference

    def put(self, reference: str, body: str) -> None:
        self._reserved.pop(reference).body = body.encode("ascii")

    def add(self, body: str) -> str:
        reference = self.reserve()
        self.put(reference, body)
        return reference

    def add_stream(self, content: bytes, entries: str = "", *, compress: bool = True) -> str:
        self._document.signature.update(content)
        if compress:
            content, entries = zlib.compress(content), f"{entries}/Filter/FlateDecode"
        stream = _Formatted()
        head = f"<<{entries}/Length {len(content)}>>".encode("ascii")
        stream.body = b"%b\nstream\n%b\nendstream" % (head, content)
        return self._register(stream)

    def add_page(self, size: Size) -> str:
        page: Any = _TaggedPage()
        page.pagewidth, page.pageheight = size
        self._document.addPage(page)
        reference = f"{self._document.objectcounter} 0 R"
        self._pages[reference] = page
        return reference

    def fill_page(self, reference: str, **entries: str) -> None:
        for key, value in entries.items():
            setattr(self._pages[reference], key, value)

    def annotate_page(self, reference: str, annotations: list[str]) -> None:
        self._pages[reference].Annots = annotations

    def finish(self, title: str, **catalog: str) -> bytes:
        """The whole file. It holds no date, so that the same input gives the same bytes."""
        for key, value in catalog.items():
            setattr(self._document.Catalog, key, value)
        self._document.info = information = _Formatted()
        information.body = (
            f"<</Title{text_string(title)}/Creator(kitgen {VERSION})"
            f"/Producer(ReportLab {reportlab.Version})>>"
        ).encode("ascii")
        self._document.signature.update(information.body)
        return bytes(self._document.format())

    def _register(self, formatted: _Formatted) -> str:
        self._document.Reference(formatted)
        return f"{self._document.objectcounter} 0 R"
