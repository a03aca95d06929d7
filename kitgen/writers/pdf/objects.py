"""The PDF file itself: Python's values, turned into reportlab's objects.

A `dict` is a dictionary, a `list` or `tuple` an array, and a `str` is always a text string, so
that nobody's words can be taken for syntax.
"""

import hashlib
import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import reportlab
from reportlab.pdfbase import pdfdoc

from kitgen.document.geometry.units import Size
from kitgen.version import VERSION

_UNESCAPED = re.compile(r"[ -'*-\[\]-~]*")  # printable ASCII, but for brackets and backslash
_COMPRESSION = 5  # zlib's usual 6 takes a third longer over a page, and saves 3% at most


class Name(str):
    """A PDF name, without its slash."""

    __slots__ = ()


class Reference(str):
    """To a numbered object: `7 0 R`."""

    __slots__ = ()

    @property
    def number(self) -> int:
        return int(self.removesuffix(" 0 R"))


class Bookmark(NamedTuple):
    title: str
    depth: int
    destination: Sequence[object]


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def numbers(*values: float) -> str:
    return " ".join(map(number, values))


def _converted(value: object) -> Any:
    match value:
        case Reference():
            return value.encode()
        case Name():
            return pdfdoc.PDFName(value).encode()
        case str() if value.isascii() and value.isprintable():  # the same in PDF's own encoding
            return pdfdoc.PDFString(value.encode(), enc="raw")
        case str():
            return pdfdoc.PDFString(value.encode(errors="replace").decode())
        case bool() | None:
            return {True: b"true", False: b"false", None: b"null"}[value]
        case int():
            return b"%d" % value
        case dict():
            return pdfdoc.PDFDictionary({key: _converted(each) for key, each in value.items()})
        case list() | tuple():
            return pdfdoc.PDFArray(list(map(_converted, value)))
    return value


class PdfFile:
    """Numbered objects, pages and bookmarks."""

    def __init__(self) -> None:
        document: Any = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))
        document.signature = hashlib.md5(usedforsecurity=False)  # the file's ID, from its content
        self._document = document
        self._page_tree = self.syntax(document.Reference(document.Pages))
        self.string = lru_cache(maxsize=1024)(self.syntax)  # most names and summaries recur

    def syntax(self, value: object) -> str:
        """A value as reportlab spells it, for use within `put_syntax`."""
        if isinstance(value, Reference):
            return value
        if type(value) is int:
            return str(value)
        if type(value) is str and _UNESCAPED.fullmatch(value):
            return f"({value})"
        return str(pdfdoc.format(_converted(value), self._document).decode("ascii"))

    def new_number(self) -> int:
        """For an object that `put_syntax` will fill.

        It is entered in reportlab's tables under that number, in a third of the time and memory
        that a `PDFObject` with a name takes. A kit has up to half a million.
        """
        document = self._document
        count: int = document.objectcounter + 1
        document.objectcounter = count
        document.numberToId[count] = count
        document.idToObjectNumberAndVersion[count] = count, 0
        return count

    def reserve(self) -> Reference:
        """A reference to an object that `put` will fill."""
        return Reference(f"{self.new_number()} 0 R")

    def put(self, reference: Reference, value: object) -> None:
        self.put_syntax(reference.number, self.syntax(value))

    def put_syntax(self, number: int, body: str) -> None:
        """For structure elements and fields, which are too many to make a dictionary of each."""
        self._document.idToObject[number] = body.encode("ascii")

    def add(self, value: object) -> Reference:
        reference = self.reserve()
        self.put(reference, value)
        return reference

    def add_stream(
        self, content: bytes, entries: Mapping[str, object] = {}, *, compress: bool = True
    ) -> Reference:
        if compress:  # now, so that a long book's pages do not wait in memory at full size
            content = zlib.compress(content, _COMPRESSION)
            entries = {**entries, "Filter": Name("FlateDecode")}
        self._document.signature.update(content)
        stream = pdfdoc.PDFStream(_converted(dict(entries)), content)
        reference = self.reserve()
        self._document.idToObject[reference.number] = stream.format(self._document)
        return reference

    def add_page(self) -> Reference:
        """A page that `fill_page` will fill."""
        self._document.Pages.addPage(reference := self.reserve())
        return reference

    def fill_page(
        self, page: Reference, size: Size, annotations: list[Reference], **entries: object
    ) -> None:
        own = f"/MediaBox[0 0 {size.width:.4f} {size.height:.4f}]"
        own += "".join([f"/{key} {self.syntax(value)}" for key, value in entries.items()])
        own += f"/Annots[{' '.join(annotations)}]" if annotations else ""
        self.put_syntax(page.number, f"<</Type/Page/Parent {self._page_tree}{own}>>")

    def finish(self, title: str, bookmarks: Sequence[Bookmark], **catalog: object) -> bytes:
        """The whole file. It holds no date, so that the same input gives the same bytes."""
        document = self._document
        vars(document.Catalog).update({key: _converted(each) for key, each in catalog.items()})
        # The catalog silently drops any key that is not listed here.
        document.Catalog.__NoDefault__ = [*document.Catalog.__NoDefault__, *catalog]
        self._outline(bookmarks)
        makers = {"Creator": f"kitgen {VERSION}", "Producer": f"ReportLab {reportlab.Version}"}
        document.info = _converted({"Title": title, **makers})
        document.signature.update(document.info.format(document))
        return bytes(document.format())

    def _outline(self, bookmarks: Sequence[Bookmark]) -> None:
        """A lone top entry starts open, and all others closed."""
        outline, above, levels = self._document.Outlines, list[int](), []
        for bookmark in bookmarks:
            above = [*(depth for depth in above if depth < bookmark.depth), bookmark.depth]
            levels.append(len(above) - 1)
        is_lone = levels.count(0) == 1
        places = {str(n): _converted(each.destination) for n, each in enumerate(bookmarks)}
        for name, bookmark, level in zip(places, bookmarks, levels, strict=True):
            outline.addOutlineEntry(name, level, bookmark.title, closed=level > 0 or not is_lone)
        outline.prepare(self._document, SimpleNamespace(_bookmarkReference=places.get))
        if bookmarks:  # `prepare` also uses the count to name its objects, and leaves it too high
            outline.count = len([level for level in levels if level <= is_lone])
        else:
            self._document.Catalog.Outlines = None
