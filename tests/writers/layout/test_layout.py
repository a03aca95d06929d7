import pytest

from kitgen import KitError
from kitgen.document import tree
from kitgen.document.geometry.shapes import Box, Pen, Picture
from kitgen.document.geometry.units import MM, Rect, Size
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


def image(width, height):
    box = Box(Rect(0, 0, width, height), Pen())
    return tree.Drawing(Picture(Size(width, height), (box,), imported=True), "A map.")


def test_a_run_of_images_fills_its_pages_and_leaves_no_table_header_behind():
    table = tree.plain_table(["Name", "Value"], [["a", "1"], ["b", "2"]], row_headers=True)
    filler = [tree.Paragraph(("Line.",))] * 10
    maps = tree.Section(tree.Heading(("Maps",)), (image(300, 320), image(300, 320), table))
    pdf = written([tree.Section(tree.Heading(("Title",)), (*filler, maps))])
    assert [figure.pages for figure in pdf.root.all("Figure")] == [{0}, {1}]
    assert pdf.root.all("Table")[0].pages == {1}


def test_an_image_taller_than_the_page_keeps_its_heading():
    section = tree.Section(tree.Heading(("Map",)), (tree.Paragraph(("See:",)), image(300, 3000)))
    pdf = written([tree.Section(tree.Heading(("Title",)), (section,))])
    assert pdf.root.all("H2")[0].pages == pdf.root.all("Figure")[0].pages


def test_a_bullet_stays_on_the_line_that_a_tall_image_deepens():
    item = (tree.Paragraph(("word ", image(80, 80))),)
    pdf = written([tree.Section(tree.Heading(("Title",)), (tree.List((item,)),))])
    baselines = {c["text"]: c["matrix"][5] for c in pdf.pages[0].chars if c["text"] in "•w"}
    assert baselines["•"] == pytest.approx(baselines["w"], abs=0.1)
