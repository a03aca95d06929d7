"""What LibreOffice 7.4 does not show as Word does, and what its printed text cannot tell."""

import html5lib
import pytest

from support.office import (
    docx,
    drawing,
    field,
    field_step,
    frame,
    heading,
    odt,
    p,
    para,
    run,
    table,
    table_cell,
    table_row,
    tag,
    text,
)
from support.office_cases import IMAGES, STEPS, instance, item, level, numbered, outline, restart

PROSE = para("Each ferry crosses the river once, and then the next player rolls.")


def main_of(made):
    return html5lib.parse(made.text, namespaceHTMLElements=False).find(".//main")


def cells_of(made):
    rows = main_of(made).iter("tr")
    return [["".join(cell.itertext()).strip() for cell in row] for row in rows]


def test_legal_numbers_are_all_in_digits(read):
    levels = (
        level(0, "Article %1.", "upperRoman"),
        level(1, "Section %1.%2", "decimalZero", more=tag("isLgl")),
    )
    made = read(docx(item(), item(1), numbering=outline(*levels)))
    assert made.words == "Article I. Go Section 1.01 Go"


def test_a_level_may_count_on_through_those_above_it(read):
    levels = level(0, "%1."), level(1, "%2)", more=tag("lvlRestart", 0))
    made = read(docx(*map(item, (0, 1, 0, 1)), numbering=outline(*levels)))
    assert made.words == "1. Go 1) Go 2. Go 2) Go"


def test_a_list_that_starts_anew_is_another_list(read):
    numbering = STEPS + instance(2, 1, restart(0, 1))
    made = read(docx(item(), item(), item(0, 2), numbering=numbering), "html")
    assert [len(each) for each in main_of(made).iter("ol")] == [2, 1]


def test_a_short_row_keeps_its_columns(read):
    rows = (
        table_row("Two", "Three", look=tag("gridBefore", 1)),
        table_row("Coins", table_cell("5", tag("vMerge", "restart")), "4"),
        table_row(table_cell("", tag("vMerge")), "3", look=tag("gridBefore", 1)),
        table_row("Gems", look=tag("gridAfter", 2)),
    )
    made = read(docx(table(*rows)), "html")
    assert cells_of(made) == [
        ["", "Two", "Three"],
        ["Coins", "5", "4"],
        ["", "3"],
        ["Gems", "", ""],
    ]
    assert "uneven" not in made.warnings


@pytest.mark.parametrize(
    "document",
    [
        docx(
            para(
                run(
                    f"<w:ruby><w:rt>{run('やま')}</w:rt><w:rubyBase>{run('山')}</w:rubyBase></w:ruby>"
                )
            )
        ),
        docx(para(field("EQ \\* jc2 \\o\\ad(\\s\\up 9(やま),山)"))),
        odt(p(text("ruby", text("ruby-base", "山"), text("ruby-text", "やま")))),
    ],
    ids=["docx", "a field", "odt"],
)
def test_a_reading_is_set_apart_from_its_word(read, document):
    assert read(document).words == "山 (やま)"


def test_a_dropped_capital_joins_its_word(read):
    assert (
        read(docx(para("R", look='<w:framePr w:dropCap="drop"/>'), para("oll."))).words == "Roll."
    )


def test_a_form_shows_its_ticks(read):
    data = f"<w:ffData><w:checkBox>{tag('checked')}</w:checkBox></w:ffData>"
    box = run(f'<w:fldChar w:fldCharType="begin">{data}</w:fldChar>')
    code = run("<w:instrText>FORMCHECKBOX</w:instrText>")
    assert read(docx(para(box, code, field_step("end"), " Solo"))).words == "☒ Solo"


@pytest.mark.parametrize(
    "document",
    [
        docx(para("Two b", drawing("plain.png", anchor="front"), "anks."), images=IMAGES),
        docx(para("Two b", drawing("plain.png", anchor="behind"), "anks."), images=IMAGES),
        odt(p("Two b", frame("plain.png", anchor="char"), "anks."), parts=IMAGES),
        odt(
            p("Two banks.", frame("a.pdf", "plain.png", anchor="char")),
            parts={"a.pdf": "%PDF", **IMAGES},
        ),
    ],
    ids=["docx", "small and behind", "odt", "a fallback"],
)
def test_a_floating_picture_follows_its_paragraph(read, document):
    made = read(document)
    assert (made.words, made.warnings) == ("Two banks. Picture: Map", "")


def test_a_floating_picture_does_not_break_a_list(read):
    first = para(drawing("plain.png", anchor="front"), "Go", look=numbered())
    made = read(docx(first, item(), numbering=STEPS, images=IMAGES), "html")
    assert [len(each) for each in main_of(made).iter("ol")] == [2]


def test_bold_or_underlined_lines_are_subheadings(read):
    names = run("Rafts", tag("u", "single")), run("Canoes", tag("b")), run("Mind this!", tag("b"))
    lines = [each for name in names for each in (para(name), PROSE)]
    made = read(docx(heading("Boats"), *lines), "html")
    assert [each.text for each in main_of(made).iter("h3")] == ["Rafts", "Canoes"]


@pytest.mark.parametrize(("first", "is_header"), [("Seats", True), ("1", False)])
def test_words_over_numbers_are_a_header(read, first, is_header):
    rows = table_row("Boat", first), table_row("Raft", "2"), table_row("Barge", "8")
    assert (main_of(read(docx(table(*rows)), "html")).find(".//thead") is not None) == is_header


def test_a_short_first_row_heads_the_columns_that_it_stands_over(read):
    rows = table_row("Two", "Three", look=tag("gridBefore", 1)), table_row("Coins", "5", "4")
    assert read(docx(table(*rows))).words.endswith("Coins Two: 5 Three: 4")


def test_typed_dashes_make_a_list(read):
    tab = run("<w:tab/>")
    lines = (
        para("- Boats"),
        para(tab, "- 4 ", run("rafts", tag("b"))),
        para("- 1 die"),
        para("-2 VP"),
    )
    assert "• Boats\n  • 4 rafts\n• 1 die\n\n-2 VP" in read(docx(*lines)).text


def test_a_shape_gives_its_description(read):
    made = read(odt(p("Go<draw:ellipse><svg:desc>A lake</svg:desc></draw:ellipse>")))
    assert made.words == "Go [Picture: A lake]"
    assert "a shape or a chart" in made.warnings
