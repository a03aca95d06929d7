"""A PDF as a chapter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from kitgen.problems import Report, Source, blaming, counted, refusal, series
from kitgen.sources.book.chapter import Chapter
from kitgen.sources.book.titles import trusted_title
from kitgen.sources.elements.element import Element
from kitgen.sources.elements.reader import Parsed
from kitgen.sources.elements.repairs import to_review
from kitgen.sources.files import Written, past_limit
from kitgen.sources.looks.typed import mark_headers
from kitgen.sources.pdf import ocr
from kitgen.sources.pdf.elements import Writer
from kitgen.sources.pdf.flow import flow_of
from kitgen.sources.pdf.furniture import page_names, remove_furniture
from kitgen.sources.pdf.headings import mark_headings, squeezed
from kitgen.sources.pdf.hyphens import Spelling
from kitgen.sources.pdf.icons import make_bullets
from kitgen.sources.pdf.page import Omission, Page, Style, words_in
from kitgen.sources.pdf.paragraphs import usual_pitches
from kitgen.sources.pdf.scanning import PdfImages, Scanner
from kitgen.sources.pdf.tags import outline_of

MAX_BYTES, MAX_PAGES = 500_000_000, 2_000
_PAGES_AT_A_TIME = 16  # since PDFium keeps all that it has read until the file is closed
_MEND = "Write the book with --out rules.md, mend that, and build it."
_SCANNED = to_review(
    "a page was read from its picture, so it may have mistakes",
    f"Check that `tesseract --list-langs` has the book's language. {_MEND}",
)
_MAX_PAGES_TOLD = 8


def read_pdf(path: Path, shown: str, report: Report) -> Chapter:
    place, omitted, images = Source(shown), Counter[Omission](), PdfImages(report)
    if path.stat().st_size > MAX_BYTES:
        raise past_limit(MAX_BYTES // 10**6, "MB in this PDF", place)
    scanner = Scanner(images, omitted)
    with blaming(place):
        try:
            with closing(pypdfium2.PdfDocument(path)) as document:
                if (count := len(document)) > MAX_PAGES:
                    raise past_limit(MAX_PAGES, "pages", place)
                outline, title = outline_of(document), document.get_metadata_value("Title")
            pages = scanner.pages(_opened(path, count))
        except pypdfium2.PdfiumError as error:
            raise _unreadable(error) from None
    letters = Counter[Style]()
    for run in (run for page in pages for line in page.lines for run in line.runs):
        letters[run.style] += len(run.text)
    if not ocr.has_tesseract() and len(scanner.unread) > count / 2:
        raise refusal("this PDF is a scan, whose pages have no text", ocr.HOW_TO_GET, place)
    if not letters:
        raise refusal("no words could be read in this PDF", "Find a clearer copy.", place)
    make_bullets([line for page in pages for line in page.lines])
    names, body = page_names(pages), letters.most_common(1)[0][0]
    remove_furniture(pages, names, body.size, omitted)
    flow = flow_of(pages, usual_pitches(pages), body.size)
    mark_headings(flow, outline, body)
    spelling = Spelling(line.text for page in pages for line in page.lines)
    writer = Writer(names, body, spelling, omitted)
    root, sources = writer.body(flow), [Source(shown, page=name) for name in names]
    mark_headers(root)
    _tell(pages, scanner.unread, len(writer.icons), omitted, sources, report)
    return Chapter(Parsed(root, sources, images=images), _matter(title, root, place))


def _opened(path: Path, count: int) -> Iterator[tuple[pypdfium2.PdfPage, str]]:
    for first in range(0, count, _PAGES_AT_A_TIME):
        with closing(pypdfium2.PdfDocument(path)) as document:
            for index in range(first, min(first + _PAGES_AT_A_TIME, count)):
                with closing(document[index]) as page:
                    yield page, document.get_page_label(index)


def _unreadable(error: pypdfium2.PdfiumError) -> Exception:
    if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
        return refusal("this PDF needs a password", "Open it, and save a copy without one.")
    return refusal("this PDF is damaged", "Download it again, or ask for another copy.")


def _matter(title: str, root: Element, place: Source) -> dict[str, Written]:
    """Most files' titles are left over from some draft, so one must be borne out by the text."""
    title, opening = trusted_title(title), squeezed(root.text[:20_000])
    is_real = len(squeezed(title)) > 2 and all(squeezed(word) in opening for word in title.split())
    return {"title": Written(title, place)} if is_real and "_" not in title else {}


def _tell(
    pages: Sequence[Page],
    unread: Sequence[int],
    icons: int,
    omitted: Counter[Omission],
    sources: Sequence[Source],
    report: Report,
) -> None:
    kept = words_in(line for page in pages for line in page.lines) - omitted[Omission.CONTENTS]
    reasons = [f"{times:,} {why.value}" for why in Omission if (times := omitted[why])]
    left_out = f" Left out were {series(reasons)}." if reasons else ""
    report.remark(f"Kept {counted(kept, 'word')} from {counted(len(pages), 'page')}.{left_out}")
    if hiding := [f"page {sources[page.index].page}" for page in pages if page.hides_words]:
        more = [f"{len(hiding) - _MAX_PAGES_TOLD:,} more"] * (len(hiding) > _MAX_PAGES_TOLD)
        report.remark(f"Unseen words are on {series([*hiding[:_MAX_PAGES_TOLD], *more])}.")
    report.add(*(_SCANNED.at(sources[page.index]) for page in pages if page.is_scanned))
    picture = to_review("a picture has no description, and may hold words or rules", _MEND)
    report.add(
        *(picture.at(sources[p.index]) for p in pages if any(not f.description for f in p.figures))
    )
    if icons:
        what = f"{counted(icons, 'kind')} of icon can be heard only by number"
        report.add(
            to_review(what, "Write the book with --out rules.md, and name each once at its end.")
        )
    if not ocr.has_tesseract():
        blank = to_review("a page has no text, so it is kept as a picture", ocr.HOW_TO_GET)
        report.add(*(blank.at(sources[index]) for index in unread))
