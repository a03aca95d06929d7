"""What a book's designer would see to: the measure, tables, openers, quotes and captions."""

import re
from pathlib import Path
from statistics import mean

import pytest
from PIL import Image

from kitgen.document.tree import Link, Span, plain_text
from kitgen.writers.layout.inline.quotes import curled

SENTENCE = "Each player draws a card and then decides whether to keep it for a later turn. "


def table(*rows):
    lines = [f"|{'|'.join(map(str, row))}|" for row in rows]
    return "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]]) + "\n\n"


def dice(name, sides=6):
    return table(("Roll", name), *((n, f"{name}{n}") for n in range(1, sides + 1)))


def words(page):
    return {word["text"]: word for word in page.extract_words(extra_attrs=["size"])}


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "a3", "a4-landscape"])
def test_lines_hold_45_to_75_characters(book, paper):
    page = book(f"# T\n\n{SENTENCE * 12}", "--paper", paper)[0].pages[0]
    assert 45 <= mean(map(len, page.extract_text().split("\n")[1:-2])) <= 75


@pytest.mark.parametrize(("paper", "is_warned"), [("a5", True), ("a4", False)])
def test_narrow_columns_are_warned_of(book, paper, is_warned):
    _, said = book(f"# T\n\n{SENTENCE}", "--paper", paper, "--columns", 2)
    assert ("Lines of under 35 are hard to read" in said) == is_warned


def test_a_table_fits_its_words_with_units_under_units(book):
    page = book("# T\n\n" + table(("Item", "Cost"), ("Rope", 5), ("Horse", 175)))[0].pages[0]
    at = words(page)
    assert at["5"]["x1"] == pytest.approx(at["175"]["x1"], abs=0.1)
    assert at["175"]["x1"] - at["Horse"]["x0"] < 100


def test_a_table_to_write_in_keeps_the_width_of_the_text(book):
    page = book("# T\n\n" + table(("Round", "Score"), (1, ""), (2, "")))[0].pages[0]
    assert max(rect["width"] for rect in page.rects) > 380


def test_a_web_page_fits_its_tables_too(run):
    Path("a.md").write_text("# T\n\n" + table(("Item", "Cost"), ("Rope", 5), ("Horse", 175)))
    assert run("rulebook", "a.md", "--out", "a.html").exit_code == 0
    page = Path("a.html").read_text(encoding="utf-8")
    assert '<table style="width:auto"' in page
    assert re.findall(r'class="to-right"[^>]*>(\w+)', page) == ["Cost", "5", "175"]


def test_small_tables_stand_side_by_side_and_are_heard_in_turn(book):
    pdf, _ = book(f"# T\n\n## Hair\n\n{dice('Cut')}## Face\n\n{dice('Look')}")
    at = words(pdf.pages[0])
    assert at["Hair"]["top"] == at["Face"]["top"]
    assert at["Cut6"]["x1"] < at["Face"]["x0"]
    assert pdf.text.index("Cut6") < pdf.text.index("Face") < pdf.text.index("Look1")


def test_a_long_dice_table_is_folded_and_heard_in_order(book):
    pdf, _ = book(f"# T\n\n{dice('Find', 20)}")
    assert words(pdf.pages[0])["Find1"]["top"] == words(pdf.pages[0])["Find11"]["top"]
    assert re.findall(r"Find(\d+)", pdf.text) == list(map(str, range(1, 21)))


def test_neighbours_share_a_type_size_and_a_distant_table_keeps_its_own(book):
    wide = table([f"Heading{n}" for n in range(7)], ["Something"] * 7)
    text = f"# T\n\n## A\n\n{wide}## B\n\n{dice('Near')}## C\n\nText.\n\n{dice('Far')}"
    at = words(book(text, "--paper", "a4")[0].pages[0])
    assert at["Near1"]["size"] == pytest.approx(at["Something"]["size"])
    assert at["Near1"]["size"] < at["Far1"]["size"] == 12


def test_a_sentence_stays_whole_above_a_table_that_spans_columns(book):
    wide = table([f"Heading{n}" for n in range(4)], ["Something"] * 4)
    lead = "Whenever the party meets a stranger whose mood is in doubt, roll and look it up below:"
    text = f"# T\n\n{SENTENCE * 3}\n\n{lead}\n\n{wide}"
    page = book(text, "--paper", "a5", "--columns", 2)[0].pages[0]
    assert lead in page.extract_text().replace("\n", " ")


def chapters(*lengths):
    texts = (f"## Part{n}\n\n" + f"{SENTENCE * 3}\n\n" * size for n, size in enumerate(lengths))
    return "# T\n\n" + "".join(texts)


def pages_of_chapters(pdf):
    return [pdf.page_of(mark.destination) for mark in pdf.bookmarks[0].children][1:]


def test_long_chapters_open_a_page_and_a_brief_one_runs_on(book):
    pdf, _ = book(chapters(64, 64, 1, 64), "--paper", "a5")
    first, second, brief, _ = pages_of_chapters(pdf)
    for number, index in enumerate((first, second)):
        top = pdf.pages[index].extract_words(extra_attrs=["size"])[0]
        assert (top["text"], top["size"]) == (f"Part{number}", 30)
        assert top["top"] > 85
    assert pdf.printed(brief).index("turn.") < pdf.printed(brief).index("Part2")


def test_a_short_book_has_no_openers(book):
    assert pages_of_chapters(book(chapters(*[3] * 6), "--paper", "a4")[0])[:2] == [0, 0]


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("en", "\"It's the players' 'go'.\"", "“It’s the players’ \u2018go’.”"),
        ("en-GB", "Move 2\", 5'10\" or 10'x10'.", "Move 2\", 5'10\" or 10'x10'."),
        ("en", 'Say "roll 2", count 6\'s', "Say “roll 2”, count 6’s"),
        ("en", "Get 'em in the '90s, players'", "Get ’em in the ’90s, players’"),
        ("en", '"Wait—" he said', "“Wait—” he said"),
        ("de", 'Sag "Halt", wenn\'s geht', "Sag „Halt“, wenn’s geht"),
        ("fr", 'Dites "l\'as"', "Dites «\xa0l’as\xa0»"),
        ("he", 'צה"ל', 'צה"ל'),
    ],
)
def test_quotes_are_curled_by_language(language, typed, printed):
    assert curled((typed,), language) == (printed,)


def test_quotes_curl_round_code_and_addresses_but_not_in_them():
    address = Link("https://a.example/it's", ("https://a.example/it's",))
    inlines = '"', Span("code", ("'a'",)), '" ', Span("strong", ("Al",)), "'s ", address
    assert plain_text(curled(inlines, "en")) == "“'a'” Al’s https://a.example/it's"


def test_only_print_curls_quotes_and_drops_the_way_back_to_the_top(book, run):
    text = '# T\n\n## 12\n\nSay "go".\n\n[Back to top](#t)\n\n[Return to 12](#12)\n'
    assert book(text)[0].text == "T 12 Say “go”. Return to 12"
    assert run("rulebook", "book.md", "--out", "again.md").exit_code == 0
    again = Path("again.md").read_text(encoding="utf-8")
    assert 'Say "go".' in again
    assert "Back to top" in again


def test_a_caption_stays_with_its_figure(book):
    Image.new("RGB", (90, 90), "teal").save("a.png")
    figures = (f"![A map.](a.png){{width={n}pt}}\n\n*Map{n}*\n\n" for n in range(215, 250, 3))
    pdf, _ = book("# T\n\n" + "".join(figures), "--paper", "a5")
    for index, page in enumerate(pdf.pages):
        assert pdf.printed(index).count("Map") == len(page.images)


def test_no_last_line_is_one_word_and_a_number_stays_with_its_name(book):
    texts = ("to " * n + "reach Rank 5 and so go on." for n in range(12, 28))
    lines = book("# T\n\n" + "\n\n".join(texts), "--paper", "a5")[0].pages[0].extract_text()
    assert "so\ngo on." in lines
    assert "go\non." not in lines
    assert "Rank\n5" not in lines
