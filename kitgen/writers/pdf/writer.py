"""Writes documents as PDF files."""

from collections import Counter
from collections.abc import Callable, Iterator

from kitgen.document.medium import Medium
from kitgen.document.tree import Document, Part
from kitgen.problems import Report
from kitgen.writers.fonts.scripts import report_fonts
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.formats import Advance, Documents
from kitgen.writers.layout.pages import LaidPart, lay_out
from kitgen.writers.layout.sheets.booklet import booklet_sides
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf.assembly import Assembly
from kitgen.writers.pdf.shared_sheets import gathered, runs_of


def write_files(
    documents: Documents,
    medium: Medium,
    report: Report,
    advance: Advance = lambda share: None,
    *,
    booklets: bool = True,
) -> Iterator[OutputFile]:
    """A part that the documents share is laid out once, and kept no longer than it is needed."""
    fonts, kept = Fonts(medium), dict[Part, LaidPart]()
    folded = [name for name, document in documents.items() if booklets and _is_booklet(document)]
    uses_left = Counter(part for name in (*documents, *folded) for part in documents[name].parts)
    share = 1 / max(uses_left.total(), 1)

    def laid_out(part: Part) -> LaidPart:
        advance(share)
        laid = kept.pop(part, None) or lay_out(part, medium, fonts, report)
        uses_left[part] -= 1
        if uses_left[part] > 0:
            kept[part] = laid
        return laid

    def imposed(part: Part) -> LaidPart:
        laid = laid_out(part)
        sides = booklet_sides(laid.pages, right_to_left=fonts.right_to_left)
        return LaidPart(laid.tag, list(sides))

    for name, document in documents.items():
        yield assembled(name, document, laid_out, Assembly(medium, fonts), report)
        if name in folded:
            yield assembled(f"{name}-booklet", document, imposed, Assembly(medium, fonts), report)


def assembled(
    name: str,
    document: Document,
    laid_out: Callable[[Part], LaidPart],
    assembly: Assembly,
    report: Report,
) -> OutputFile:
    copies = Counter(document.parts)
    for run in runs_of(document, assembly.medium):
        bundle, part = run[0]
        title = bundle.title if len(run) == 1 else ""
        label = " ".join(filter(None, (title, part.name)))
        with report.attempt():
            assembly.add(
                gathered(run, laid_out, assembly.medium, assembly.right_to_left),
                label=f"{label} " if copies.total() > len(run) else "",
                bundle=title,
                opens=part is bundle.parts[0],
                again=copies[part] > 1,
            )
    content = assembly.finish(document)
    report_fonts(assembly.text.faces, assembly.text.boxes, document, report)
    return OutputFile(f"{name}.pdf", content, assembly.page_count, assembly.flip)


def _is_booklet(document: Document) -> bool:
    return not document.is_collated and any(part.binding.booklet for part in document.parts)
