"""Columns, covers, facing pages and booklets."""

import re
from pathlib import Path

import pytest
from PIL import Image

from support.reading import Pdf

RULES = "# T\n\n" + "".join(f"Rule{n} says what every player does in turn.\n\n" for n in range(160))


def starts(page):
    return [
        (int(w["text"][4:]), w["x0"]) for w in page.extract_words() if w["text"].startswith("Rule")
    ]


@pytest.mark.parametrize(
    ("text", "options"),
    [(RULES, ("--columns", 2)), (RULES.replace("\n\n", "\n\n::: columns\n", 1) + ":::", ())],
    ids=["option", "fence"],
)
def test_text_flows_through_columns_and_on_to_the_next_page(book, text, options):
    pdf, _ = book(text, *options)
    assert re.findall(r"Rule(\d+)", pdf.text) == list(map(str, range(160)))
    first = sorted(starts(pdf.pages[0]))
    assert len({round(x) for _, x in first}) == 2
    assert first == sorted(first, key=lambda each: each[1])
    assert min(starts(pdf.pages[1]))[0] == first[-1][0] + 1


def test_a_right_to_left_book_starts_in_the_right_column(book):
    pdf, _ = book(RULES.replace("says", "שלום"), "--columns", 2, "--lang", "he")
    (_, first), *_, (_, last) = sorted(starts(pdf.pages[0]))
    assert first > pdf.pages[0].width / 2 > last
    assert pdf.file.Root.ViewerPreferences.Direction == "/R2L"


def test_a_wide_table_spans_the_columns(book):
    table = "|Heading" * 7 + "|\n" + "|-" * 7 + "|\n" + "|Something" * 7 + "|\n"
    page = book(f"# T\n\nBefore.\n\n{table}\nAfter.", "--columns", 2)[0].pages[0]
    cells = [char for char in page.chars if char["tag"] == "TD"]
    assert cells[-1]["x1"] - cells[0]["x0"] > page.width / 2


def test_a_hyphenated_word_is_heard_whole(book):
    words = "Uncharacteristically comprehensive responsibilities notwithstanding. " * 20
    pdf, _ = book(f"# T\n\n{words}", "--columns", 3, "--hyphenate")
    assert "-" in pdf.artifacts(0)
    assert pdf.text == f"T {words.strip()}"


def test_a_cover_has_the_title_and_the_art_and_nothing_else(book):
    Image.new("RGB", (600, 400), "teal").save("art.png")
    pdf, _ = book(
        "# Ferry\n\nRow.", "--cover", "art.png", "--cover-description", "A river.", "--paper", "a5"
    )
    assert pdf.text == "Ferry [Figure: A river.] Row."
    assert (pdf.printed(0).strip(), len(pdf.pages[0].images)) == ("Ferry", 1)
    assert (round(pdf.pages[0].width), round(pdf.pages[0].height)) == (420, 595)


def test_a_booklet_folds_into_the_order_of_its_pages(run):
    Path("a.md").write_text("# T\n\n" + "\n\n\\newpage\n\n".join(f"Rule{n}" for n in range(1, 7)))
    assert run("rulebook", "a.md", "--paper", "a5", "--booklet", "--out", "a.pdf").exit_code == 0
    plain, folded = Pdf("a.pdf"), Pdf("a-booklet.pdf")
    sides = [[(n, x > page.width / 2) for n, x in starts(page)] for page in folded.pages]
    assert sides == [[(1, True)], [(2, False)], [(6, False), (3, True)], [(4, False), (5, True)]]
    assert (round(folded.pages[0].width), folded.text) == (839, plain.text)
    assert starts(plain.pages[0])[0][1] > starts(plain.pages[1])[0][1]  # the gutter changes sides
