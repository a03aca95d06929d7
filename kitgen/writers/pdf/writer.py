"""Writes documents as PDF files."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from kitgen.document.medium import Medium
from kitgen.document.parts import Fold
from kitgen.document.tree import Document, Part
from kitgen.problems import Report, series
from kitgen.writers.fonts.scripts import report_fonts
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.formats import Advance, Documents
from kitgen.writers.layout.pages import LaidPart, lay_out
from kitgen.writers.layout.sheets.folds import fold_of, folded_sides
from kitgen.writers.output_file import OutputFile
from kitgen.writers.pdf.assembly import Assembly
from kitgen.writers.pdf.shared_sheets import gathered, runs_of


def write_files(
    documents: Documents,
    medium: Medium,
    report: Report,
    advance: Advance = lambda share: None,
    *,
    folds: bool = True,
) -> Iterator[OutputFile]:
    """A part that the documents share is laid out once, and kept no longer than it is needed."""
    fonts, kept = Fonts(medium), dict[Part, LaidPart]()
    folded = {
        name: fold for name, each in documents.items() if folds and (fold := _fold(each, medium))
    }
    uses_left = Counter(part for name in (*documents, *folded) for part in documents[name].parts)
    share = 1 / max(uses_left.total(), 1)

    def laid_out(part: Part) -> LaidPart:
        advance(share)
        laid = kept.pop(part, None) or lay_out(part, medium, fonts, report)
        uses_left[part] -= 1
        if uses_left[part] > 0:
            kept[part] = laid
        return laid

    def imposed(shared: dict[Part, LaidPart], part: Part, *, is_collated: bool) -> LaidPart:
        """The kit is single-sided, on whole sheets: a booklet's pages, but a zine's sheet."""
        laid, fold = laid_out(part), fold_of(part, medium)
        if fold is None or (is_collated and fold == "booklet"):
            return laid
        if part in shared:
            return shared[part]
        sides = folded_sides(fold, laid.pages, right_to_left=fonts.right_to_left)
        sheets = LaidPart(
            laid.tag, [structs.replace(s, flip="") if is_collated else s for s in sides]
        )
        if uses_left[part] > 0:
            shared[part] = sheets
        return sheets

    for name, document in documents.items():
        on_sheets = partial(imposed, {}, is_collated=document.is_collated)
        pages = on_sheets if document.is_collated else laid_out
        yield assembled(name, document, pages, Assembly(medium, fonts), report)
        if fold := folded.get(name):
            file = assembled(f"{name}-{fold}", document, on_sheets, Assembly(medium, fonts), report)
            yield replace(file, fold=fold)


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
    if document.is_collated and len(assembly.papers) > 1:
        report.remark(f"{name}.pdf has pages of different sizes: {series(assembly.papers)}.")
    return OutputFile(f"{name}.pdf", content, assembly.page_count, assembly.flip)


def _fold(document: Document, medium: Medium) -> Fold | None:
    folds = (fold_of(part, medium) for part in document.parts)
    return None if document.is_collated else next(filter(None, folds), None)
