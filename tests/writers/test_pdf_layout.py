import pytest

from kitgen import KitError
from kitgen.document import tree
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import Source
from support.pages import written
from support.print_shop import assert_printable


def card(title, text="", size=Size(180, 252), zone_height=200):  # noqa: B008 (it is immutable)
    blocks = (tree.Heading((title,)), tree.Paragraph((text,)))
    zone = tree.Zone(Rect(10, 10, 160, zone_height), blocks, 12, source=Source("deck.yaml", 7))
    return tree.Panel(size, (zone,))


def test_a_long_table_repeats_its_header_unheard_and_stays_one_table():
    rows = "".join(f"| row {n} | {n} |\n" for n in range(90))
    pdf = written(f"# Table\n\n| Name | Value |\n|---|---|\n{rows}")
    (table,) = pdf.root.all("Table")
    assert len(table.kids) == 91
    assert pdf.text.count("Value") == 1
    assert len(pdf.pages) > 1
    assert all(pdf.artifacts(n).startswith("NameValue") for n in range(1, len(pdf.pages)))


@pytest.mark.parametrize("filler", range(26, 33))
def test_no_heading_is_stranded_and_no_line_is_left_alone(filler):
    pdf = written("# Title\n\n" + "Line.\n\n" * filler + "## Next\n\n" + "word " * 700)
    heading, paragraph = pdf.root.all("H2")[0], pdf.root.all("P")[-1]
    assert heading.pages == {min(paragraph.pages)}
    for index in paragraph.pages:
        assert len({char["top"] for char in pdf.pages[index].chars if char["text"] == "w"}) >= 2


def test_a_word_longer_than_the_line_stays_on_the_paper():
    pdf = written(f"# Title\n\n{'W' * 200}")
    assert pdf.text == f"Title {'W' * 200}"
    assert_printable(pdf)


@pytest.mark.parametrize("count", [1, 8, 9, 10, 19])
def test_cards_are_all_printed_in_order_on_as_few_sheets_as_hold_them(count):
    sheets = tree.Sheets(tuple(card(f"Card {n}") for n in range(count)))
    pdf = written([sheets], kind="sheets")
    assert [h.text for h in pdf.root.all("H2")] == [f"Card {n}" for n in range(count)]
    assert len(pdf.pages) == -(-count // 9)


def test_text_shrinks_to_fit_its_zone_and_is_heard_once():
    pdf = written([tree.Sheets((card("Title", "word " * 60, zone_height=130),))], kind="sheets")
    (size,) = {round(c["size"], 1) for c in pdf.pages[0].chars if c["tag"] == "P"}
    assert 9 <= size < 12
    assert [h.text for h in pdf.root.all("H2")] == ["Title"]
    assert pdf.text.count("word") == 60


def test_text_that_cannot_fit_is_refused_and_never_clipped():
    with pytest.raises(KitError, match=r"deck.yaml:7: .* too tall for its zone, even at 9 pt"):
        written([tree.Sheets((card("Title", "word " * 400),))], kind="sheets")


def test_a_card_larger_than_the_paper_is_refused():
    with pytest.raises(KitError, match="250 x 250 mm does not fit on A4"):
        written([tree.Sheets((card("Big", size=Size(250 * MM, 250 * MM)),))], kind="sheets")
