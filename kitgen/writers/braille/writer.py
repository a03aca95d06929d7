"""Translates a whole document at once, and sets each of its parts once."""

from collections import defaultdict
from itertools import groupby

from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.document.words.languages import primary
from kitgen.problems import Problem, Report, Source, refusal
from kitgen.writers.braille.languages import ENGLISH, table_for
from kitgen.writers.braille.layout import Layout, texts_of
from kitgen.writers.braille.pages import emboss, paginate
from kitgen.writers.braille.print_pages import with_turns_kept
from kitgen.writers.braille.translation import (
    check_table,
    lacks_most_letters,
    page_numbers,
    to_braille,
)
from kitgen.writers.linear.document import read
from kitgen.writers.linear.languages import runs

_CELLS = range(20, 101)
_LINES = range(10, 101)


def ensure_available(medium: Medium) -> None:
    """Refuse, with a hint, unless liblouis, the table and the page size can all be used."""
    page, report = medium.braille, Report()
    if page.cells not in _CELLS or page.lines not in _LINES:
        what = f"a braille page of {page.cells} cells by {page.lines} lines cannot be used"
        hint = (
            f"Give {_CELLS[0]} to {_CELLS[-1]} cells and {_LINES[0]} to {_LINES[-1]} lines. "
            "Most embossers take 40 by 25."
        )
        report.add(Problem(what, hint))
    with report.attempt():
        check_table(ENGLISH if page.table is None else page.table)
    report.stop_if_failed()


def write(document: Document, medium: Medium, report: Report) -> bytes:
    """The document as BRF, on a medium that `ensure_available` has accepted.

    Each part starts a page and is numbered from 1, so that the parts can be handed out.
    """
    page = medium.braille
    table = page.table or table_for(document.language, report)
    parts = list(read(document, medium.labels, for_braille=True))
    distinct = list(dict.fromkeys(parts))
    texts: dict[str, Source | None] = {}
    for titles, reading in distinct:
        for text, source in (*texts_of(titles + reading.passages), (reading.title, None)):
            texts[text] = texts.get(text) or source
    braille = with_turns_kept(
        texts, lambda some: _in_each_language(some, document.language, table, report)
    )
    layout = Layout(braille, page)
    pages = [paginate(layout.lines(titles + each.passages), page) for titles, each in distinct]
    numbers = page_numbers(max(map(len, pages), default=0), table)
    embossed = {
        (titles, reading): emboss(
            filled,
            braille[reading.title],
            {each.section: braille[each.text] for each in reading.chapters},
            numbers,
            page,
        )
        for (titles, reading), filled in zip(distinct, pages, strict=True)
    }
    return b"".join(embossed[part] for part in parts)


def _in_each_language(
    texts: dict[str, Source | None], language: str, table: str, report: Report
) -> dict[str, str]:
    """A passage in another language than the document's is written with that language's table."""

    def table_of(run: tuple[str, str]) -> str:
        tag = run[0] or language
        return table if primary(tag) == primary(language) else table_for(tag, report)

    stretches = {
        text: [(own, "".join(w for _, w in some)) for own, some in groupby(runs(text), table_of)]
        for text in texts
    }
    wanted: dict[str, dict[str, Source | None]] = defaultdict(dict)
    for text, some in stretches.items():
        for own, words in some:
            wanted[own][words] = wanted[own].get(words) or texts[text]
    if lacks_most_letters(wanted):
        what = f'the braille table "{table}" lacks most of the letters of this text'
        hint = "Name a six-dot table for its language with --braille-table, or leave out brf."
        raise refusal(what, hint)
    cells = {own: to_braille(some, own, report) for own, some in wanted.items()}
    return {
        text: "".join(cells[own][words] for own, words in some) for text, some in stretches.items()
    }
