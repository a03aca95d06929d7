"""Translates a whole document at once, and sets each of its parts once."""

from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.problems import Problem, Report, Source
from kitgen.writers.braille.layout import Layout, texts_of
from kitgen.writers.braille.pages import emboss, paginate
from kitgen.writers.braille.translation import check_table, page_numbers, to_braille
from kitgen.writers.linear.document import read

_CELLS = range(20, 101)
_LINES = range(10, 101)


def ensure_available(medium: Medium) -> None:
    """Refuse, with the hint, unless liblouis, the table and the page size can all be used."""
    page, report = medium.braille, Report()
    if page.cells not in _CELLS or page.lines not in _LINES:
        what = f"a braille page of {page.cells} cells by {page.lines} lines cannot be used"
        hint = (
            f"Give {_CELLS[0]} to {_CELLS[-1]} cells and {_LINES[0]} to {_LINES[-1]} lines. "
            "Most embossers take 40 by 25."
        )
        report.add(Problem(what, hint))
    with report.attempt():
        check_table(page.table)
    report.stop_if_failed()


def write(document: Document, medium: Medium, report: Report) -> bytes:
    """The document as BRF, on a medium that `ensure_available` has accepted.

    Each part starts a page and is numbered from 1, so that the parts can be handed out.
    """
    page = medium.braille
    parts = list(read(document, medium.labels))
    distinct = list(dict.fromkeys(parts))
    texts: dict[str, Source | None] = {}
    for titles, reading in distinct:
        for text, source in (*texts_of(titles + reading.passages), (reading.title, None)):
            texts[text] = texts.get(text) or source
    braille = to_braille(texts, page.table, report)
    layout = Layout(braille, page)
    pages = [paginate(layout.lines(titles + each.passages), page) for titles, each in distinct]
    numbers = page_numbers(max(map(len, pages), default=0), page.table)
    embossed = {
        (titles, reading): emboss(filled, braille[reading.title], numbers, page)
        for (titles, reading), filled in zip(distinct, pages, strict=True)
    }
    return b"".join(embossed[part] for part in parts)
