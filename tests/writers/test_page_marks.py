"""The marks of a source's pages, in every edition."""

import re
import zipfile
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.braille import split_pages

BOOK = f"""{{original page 1}}

# Ferry

See [page 9](#page-9). The boat leaves {{original page 2}} at dawn.

## Paying {{original page 9}} the toll

- One coin
- {{original page 10}} Two coins

| {{original page 11}} Load | Cost |
|---|---|
| Hen | 1 |
| {{original page 12}} Ox | 3 |

{"Row on and on. " * 150}
"""
PAGES = ["1", "2", "9", "10", "11", "12"]


@pytest.fixture
def edition(run):
    def make(extension):
        Path("book.md").write_text(BOOK)
        result = run("rulebook", "book.md", "--strict", "--out", f"out.{extension}")
        assert result.exit_code == 0, result.stderr
        return Path(f"out.{extension}")

    return make


def test_a_web_page_lists_the_pages_and_keeps_them_out_of_names(edition):
    page = LexborHTMLParser(edition("html").read_text())
    marks = page.css("[role=doc-pagebreak]")
    assert [mark.attrs["aria-label"] for mark in marks] == [f"original page {n}" for n in PAGES]
    links = [(link.text(), link.attrs["href"]) for link in page.css("[role=doc-pagelist] a")]
    assert links == [(n, f"#{mark.id}") for n, mark in zip(PAGES, marks, strict=True)]
    assert page.css_first("h2").text().split() == ["Paying", "the", "toll"]
    assert page.css_first("th").text() == "Load"
    assert page.css_first("p a").attrs["href"] == "#page-9"


def test_an_epub_has_a_page_list(edition):
    with zipfile.ZipFile(edition("epub")) as book:
        listed = book.read("EPUB/nav.xhtml").decode().partition('epub:type="page-list"')[2]
        text = book.read("EPUB/part-1.xhtml").decode()
    assert re.findall(r'part-1.xhtml#page-(\d+)">\1<', listed) == PAGES
    assert re.findall(r'id="page-(\d+)"[^>]*epub:type="pagebreak"', text) == PAGES


@pytest.mark.parametrize("options", [(), ("--large-print", "18"), ("--columns", "2")])
def test_a_pdf_says_each_page_once_and_has_a_bookmark_for_it(book, options):
    pdf, warnings = book(BOOK, *options)
    assert not warnings
    assert re.findall(r"\[original page (\d+)\]", pdf.text) == PAGES
    assert "The boat leaves [original page 2] at dawn." in pdf.text
    assert [heading.text for heading in pdf.root.all("H2")] == ["Paying the toll"]
    pages = pdf.bookmarks[0].children[-1]
    assert pages.title == "Original pages"
    assert [each.title for each in pages.children] == [f"original page {n}" for n in PAGES]


def test_plain_text_keeps_the_sentence_and_the_heading_whole(edition):
    text = edition("txt").read_text()
    assert text.startswith("# Ferry\n[original page 1]\n")
    assert "The boat leaves [original page 2] at dawn.\n" in text
    assert "\n[original page 9]\n\n## Paying the toll\n" in text
    assert re.findall(r"\[original page (\d+)\]", text) == PAGES


def test_braille_rules_a_line_where_the_page_turns_and_heads_later_pages_with_it(edition):
    pages = split_pages(edition("brf").read_bytes())
    lines = [line for page in pages for line in page]
    numbers = ["#A", "#B", "#I", "#AJ", "#AA", "#AB"]
    assert [line for line in lines if "-----" in line] == [n.rjust(40, "-") for n in numbers]
    assert lines[lines.index("#B".rjust(40, "-")) + 1] == "AT DAWN4"
    assert lines[lines.index("#AJ".rjust(40, "-")) + 1].startswith("_4 ,TWO")
    assert [page[0] for page in pages[1:3]] == ["A#AB".rjust(40), "B#AB".rjust(40)]
    assert {len(page) for page in pages} == {25}
