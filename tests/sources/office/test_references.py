"""Links, page numbers and contents, in a book whose pages are new."""

import re

import pytest

from support.office import (
    bookmark,
    docx,
    field,
    field_start,
    field_step,
    heading,
    odt,
    odt_style,
    p,
    para,
    run,
    tag,
    text,
)
from support.office_cases import DELETED, DELETED_MARK, STEPS, item, numbered
from support.reading import Pdf

BREAK, TAB = para(run('<w:br w:type="page"/>')), run("<w:tab/>")
CHAPTERS = [b for name in ("Setup", "Play", "Scoring") for b in (heading(name), para("Text."))]
PAGE_REFERENCES = {
    "docx": docx(
        para("See page ", field("PAGEREF ties \\h", "17"), "."),
        *(BREAK, para("More."), BREAK, heading("Scoring"), bookmark("ties"), para("Ties.")),
    ),
    "odt": odt(
        p("See page ", text("bookmark-ref", "17", reference_format="page", ref_name="ties"), "."),
        p("More.", style_name="Page"),
        text("h", "Scoring", style_name="Page"),
        p(text("bookmark", name="ties"), "Ties."),
        styles=odt_style("Page", paragraph='fo:break-before="page"'),
    ),
}


@pytest.mark.parametrize("kind", PAGE_REFERENCES)
def test_a_page_reference_gives_the_new_page_or_else_the_section(read, kind):
    assert not read(PAGE_REFERENCES[kind], "pdf").warnings
    pdf = Pdf("a.pdf")
    assert "See page 3." in pdf.text
    assert "Ties." in pdf.pages[2].extract_text()
    assert "See page “Scoring”." in read(PAGE_REFERENCES[kind]).words


def test_words_round_a_page_number_stay(read):
    fields = (field("PAGEREF a \\p", result) for result in ("on page 9", " below"))
    assert "on page “Ties” below" in read(docx(para(*fields), heading(bookmark("a"), "Ties"))).words


def test_a_page_reference_to_nothing_does_not_keep_its_old_number(read):
    made = read(docx(para("See page ", field("PAGEREF gone", "17"))))
    assert made.words == "See page ?"
    assert "a.docx:1: warning: a page reference" in made.warnings


@pytest.mark.parametrize("typed", ["page 8", "p. 8", "pp.8", "Seite 8", "página 8"])
def test_a_typed_page_number_is_warned_of(read, typed):
    made = read(docx(para("A map. 2 players."), para(f"Ties: {typed}.")))
    assert re.fullmatch(
        rf'a.docx:2: warning: a typed page number .*"{typed}"\)\. .*\n', made.warnings
    )


@pytest.mark.parametrize(
    "old",
    [
        (
            para(field_start("TOC \\h"), "Old", TAB, "17"),
            para("Older", TAB, "23", field_step("end")),
        ),
        (para("Contents"), para("Setup", TAB, "17"), para("Play", TAB, "23")),
        (para("Setup ..... 17"), para("Play ..... 23")),
    ],
    ids=["a field", "tabs", "dots"],
)
def test_old_contents_give_way(read, old):
    made = read(docx(*old, *CHAPTERS))
    assert made.words == "Contents Setup Play Scoring Setup Text. Play Text. Scoring Text."


@pytest.mark.parametrize(
    "lines",
    [
        (para("Setup", TAB, "17"), para("Play", TAB, "23")),
        (para("Contents"), para("Dice ..... 17"), para("Cards ..... 23")),
        (para(field_start("TOC"), "A field that never ends: 17"), para("23")),
        (para("Rule 17", look=tag("pStyle", "TOC 1")), para("23")),
    ],
)
def test_what_only_looks_like_contents_is_kept(read, lines):
    assert {"17", "23"} < {*read(docx(*lines, *CHAPTERS)).words.split()}


def test_an_index_gets_new_pages(read):
    entries = para(field_start("INDEX"), "Raft, 17, 23"), para(field_step("end"))
    mark = field_step("begin") + run('<w:instrText>XE "Raft"</w:instrText>') + field_step("end")
    read(docx(para("A raft", mark), BREAK, para("Rafts", mark), *entries), "pdf")
    assert Pdf("a.pdf").text.endswith("Raft, 1, 2")


def test_a_list_of_figures_gets_new_pages(read):
    index = text("illustration-index", text("index-body", p("Figure 1: Map", text("tab"), "17")))
    caption = p("Figure ", text("sequence", "1"), ": Map")
    assert "Figure 1: Map, “Setup”" in read(odt(index, text("h", "Setup"), caption)).words


@pytest.mark.parametrize(
    "code",
    [
        'HYPERLINK "https://example.org/faq" \\l "ties"',
        'hyperlink https://example.org/faq \\o "A tip" \\l ties',
    ],
)
def test_a_link_keeps_its_anchor(read, code):
    simple = f"<w:fldSimple w:instr='{code}'>{run('Ties')}</w:fldSimple>"
    made = read(docx(para(field(code, "Ties")), para(simple)))
    assert made.words.count("Ties (https://example.org/faq#ties)") == 2


def test_a_second_reference_to_a_note_has_the_notes_new_number(read):
    cited = para("Sail", bookmark("n"), run('<w:footnoteReference w:id="5"/>'))
    note = f'<w:footnote w:id="5">{para("Slowly.")}</w:footnote>'
    made = read(docx(cited, para("Row", field("NOTEREF n", "iv")), footnotes=note))
    assert made.words.startswith("Sail (Footnote 1) Row (Footnote 1)")


def test_a_heading_that_is_all_a_link_is_still_a_heading(read):
    assert "## Ties" in read(docx(heading(field('HYPERLINK "https://example.org"', "Ties")))).text


def test_a_reference_to_a_rule_follows_its_number_past_a_deletion(read):
    rules = (
        item(),
        para(DELETED, look=numbered() + DELETED_MARK),
        para(bookmark("r"), "Stop", look=numbered()),
    )
    made = read(docx(*rules, para("See rule ", field("REF r \\r \\h", "3"), "."), numbering=STEPS))
    assert made.words == "1. Go 2. Stop See rule 2."


def test_links_to_the_top_and_to_a_renumbered_heading_lead_there(read):
    assert not read(docx(*CHAPTERS, para(field("HYPERLINK \\l _top", "Top"))), "html").warnings
    link = '<text:a xlink:href="#4.2.Ties|outline">Ties</text:a>'
    headings = (text("h", name, outline_level=n) for n, name in enumerate(("Play", "Ties"), 1))
    assert not read(odt(p(link), *headings, p("Roll.")), "html").warnings
