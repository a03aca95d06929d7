"""Writes documents as PDF files."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Part
from kitgen.problems import Report
from kitgen.writers.layout.pages import LaidPart, lay_out
from kitgen.writers.layout.text.fonts import Fonts
from kitgen.writers.pdf.assembly import Assembly


@dataclass(frozen=True)
class Pdf:
    content: bytes
    pages: int
    flip: str


class PdfWriter:
    """Writes some documents. A part that they share is laid out once, and kept no longer."""

    def __init__(self, documents: Iterable[Document], medium: Medium, report: Report) -> None:
        self._medium, self._report = medium, report
        self._fonts = Fonts(medium.fonts)
        self._uses_left = Counter(part for document in documents for part in _parts(document))
        self._laid: dict[Part, LaidPart] = {}

    def write(self, document: Document, on_part: Callable[[], None] = lambda: None) -> Pdf:
        assembly = Assembly(self._medium, self._fonts)
        copies = Counter(_parts(document))
        for bundle in document.bundles:
            for index, part in enumerate(bundle.parts):
                label = " ".join(filter(None, (bundle.title, part.name)))
                with self._report.attempt():
                    assembly.add(
                        self._lay_out(part),
                        label=f"{label} " if copies.total() > 1 else "",
                        bundle=bundle.title,
                        opens=not index,
                        again=copies[part] > 1,
                    )
                on_part()
        content = assembly.finish(document.title, document.language)
        return Pdf(content, assembly.page_count, assembly.flip)

    def _lay_out(self, part: Part) -> LaidPart:
        laid = self._laid.pop(part, None) or lay_out(part, self._medium, self._fonts, self._report)
        self._uses_left[part] -= 1
        if self._uses_left[part] > 0:
            self._laid[part] = laid
        return laid


def _parts(document: Document) -> list[Part]:
    return [part for bundle in document.bundles for part in bundle.parts]
