"""Writes documents as PDF files."""

from collections import Counter
from collections.abc import Iterator

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Part
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents
from kitgen.writers.layout.pages import LaidPart, lay_out
from kitgen.writers.layout.text.fonts import Fonts
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf.assembly import Assembly


def write_files(
    documents: Documents, medium: Medium, report: Report, advance: Advance = lambda share: None
) -> Iterator[OutputFile]:
    """A part that the documents share is laid out once, and kept no longer than it is needed."""
    fonts, kept = Fonts(medium), dict[Part, LaidPart]()
    uses_left = Counter(part for document in documents.values() for part in _parts(document))
    share = 1 / max(uses_left.total(), 1)

    def laid_out(part: Part) -> LaidPart:
        laid = kept.pop(part, None) or lay_out(part, medium, fonts, report)
        uses_left[part] -= 1
        if uses_left[part] > 0:
            kept[part] = laid
        return laid

    for name, document in documents.items():
        assembly, copies = Assembly(medium, fonts), Counter(_parts(document))
        for bundle in document.bundles:
            for index, part in enumerate(bundle.parts):
                label = " ".join(filter(None, (bundle.title, part.name)))
                with report.attempt():
                    assembly.add(
                        laid_out(part),
                        label=f"{label} " if copies.total() > 1 else "",
                        bundle=bundle.title,
                        opens=not index,
                        again=copies[part] > 1,
                    )
                advance(share)
        content = assembly.finish(document)
        yield OutputFile(f"{name}.pdf", content, assembly.page_count, assembly.flip)


def _parts(document: Document) -> list[Part]:
    return [part for bundle in document.bundles for part in bundle.parts]
