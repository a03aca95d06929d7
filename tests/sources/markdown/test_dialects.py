"""Markdown as other tools write it, and as people mistype it."""

from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def read(book):
    """Gives the PDF of some Markdown under the title "T", and the warnings."""
    return lambda text, opening="# T\n\n": book(opening + text)


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("<!-- one\n\ntwo -->\n\n*rest*", "rest"),
        ("<style> is a word\n\n*rest*", "<style> is a word rest"),
        ("Pick an <object>, <time> or <script>.", "Pick an <object>, <time> or <script>."),
        ("At <time>noon</time>,<br>go.", "At noon, go."),
        ("[Attack]: Roll\n\n[//]: # (hidden)", "[Attack]: Roll"),
        ("[comment]: secret\n\nText.", "Text."),
        ("<aside>\n    <p>Indented.</p>\n</aside>", "Indented."),
        ("> [!Attack] deals 3\n> damage.", "Attack. deals 3 damage."),
        ("Gain {: 2 coins} {:smile:} x{: .big}", "Gain {: 2 coins} {:smile:} x"),
        ("<aside>\n**Shuffle** first.\n\n</aside>", "Shuffle first."),
        ('<div markdown="1">\n**Deal**\n- one\n</div>', "Deal • one"),
        ("> [!NOTE]\n> Hot.", "Note. Hot."),
        ("> [!tip]- Folded\n> Body.", "Tip: Folded. Body."),
        ("> [!tip] *Big* one\n> Body.", "Tip. Big one Body."),
        ('!!! warning "Fire"\n    It **burns**.', "Warning: Fire. It burns."),
        ("!!! That was close", "!!! That was close"),
        (":::tip[Pro]\nBody.\n:::", "Tip: Pro. Body."),
        ("::: {.callout-note}\nBody.\n:::", "Note. Body."),
        ("Roll [[2d6]] or [3]{W}, [now]{.underline}.", "Roll [[2d6]] or [3]{W}, now."),
        ('<ol type="a" start="26"><li>x<li>y</ol>', "z. x aa. y"),
        ('<ol type="I" start="48"><li>x<li>y</ol>', "XLVIII. x XLIX. y"),
        ("<ruby>A<rp>(</rp><rt>ay</rt><rp>)</rp></ruby>", "A (ay)"),
        ("| A | B | C |\n|-|-|\n| 1 | 2 | 3 |", "<A> | <B> | <C> <1> | 2 | 3"),
        ("- Costs:\n| A | B |\n|-|-|\n| 1 | 2 |", "• Costs: <A> | <B> <1> | 2"),
    ],
)
def test_it_is_heard_as_it_was_meant(read, written, heard):
    pdf, warnings = read(written)
    assert (pdf.text, warnings) == (f"T {heard}", "")


def test_links_find_headings_by_any_name(read):
    pdf, warnings = read(
        "## What's next? {#what's-next?}\n\n## Combat\n\n"
        "[a](#what's-next?) [[Combat]] [[book#Combat|fights]] [[#Combat]]"
    )
    assert [link.text for link in pdf.root.all("Link")] == ["a", "Combat", "fights", "Combat"]
    assert (pdf.root.all("H2")[0].text, warnings) == ("What’s next?", "")


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ("![[ART/Map.PNG|200]]", 150),
        ('![A map](art/map.png){width="2.0in"\nheight="2.0in"}', 144),
        ('<img src="art/map.png" alt="A map" width="50%">', 232.4),
    ],
)
def test_an_image_has_the_width_that_is_asked_for(read, written, points):
    Path("art").mkdir()
    Image.new("RGB", (900, 900)).save("art/map.png")
    pdf, _ = read(written)
    assert pdf.pages[0].images[0]["width"] == pytest.approx(points, abs=0.1)
    assert "width" not in pdf.text


@pytest.mark.parametrize(
    "table",
    [
        "+------+---+\n| Lamp | 5 |\n+======+===+\n| Pick | 3 |\n+------+---+",
        "  ---------\n  Lamp    5\n  ----- ---\n  Rope    1\n\n  Pick    3\n  ---------",
        "  Lamp    5\n  ----- ---\n  Pick    3",
    ],
)
def test_a_table_drawn_with_dashes_keeps_its_shape_and_is_warned_of(read, table):
    pdf, warnings = read(f"{table}\n\nAfter.")
    assert warnings.startswith("book.md:3: warning: a table drawn with dashes")
    starts = {word["text"]: word["x0"] for word in pdf.pages[0].extract_words()}
    assert starts["5"] == pytest.approx(starts["3"])
    assert (pdf.root.all("H2"), pdf.root.all("P")[-1].text) == ([], "After.")


def test_die_rolls_head_the_columns_below_them(read):
    pdf, _ = read("| | |\n|-|-|\n| 1-3 | 4+ |\n| None | Plate |")
    assert [row.text for row in pdf.root.all("TR")] == ["<1-3> | <4+>", "None | Plate"]


def test_blank_rows_to_write_in_are_kept(read):
    pdf, _ = read("| Name | Score |\n|-|-|\n| | |\n| | |")
    assert [len(row.kids) for row in pdf.root.all("TR")] == [2, 2, 2]
    assert "nothing in it" in read("| | |\n|-|-|\n| | |")[1]


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: T\nauthor:\n  - name: A\n  - B\ndate: 2024-03-01 10:00:00 +0100\n---\n",
        "---\ntitle: T\nauthor: A and B\ndate: 2024-03-01\ncolor: #ff0000\ntags:\n"
        + "- x\n" * 9
        + "---\n",
        '+++\ntitle = "T"\nauthor = ["A", "B"]\ndate = 2024-03-01T10:00:00Z\n+++\n',
    ],
)
def test_front_matter_credits_its_authors(read, matter):
    assert read("Text.", matter)[0].text == "T A and B 2024-03-01 Text."


def test_a_bad_language_is_named_at_its_line(run):
    Path("book.md").write_text("---\ntitle: T\nlang: English\n---\nText.")
    assert run("rulebook", "book.md").stderr.startswith('book.md:3: "English" is not')


@pytest.mark.parametrize(
    "opening", ["---\nGoal: win the game.\n---\n", "+++\n# win the game.\n+++\n"]
)
def test_prose_between_rules_is_not_front_matter(read, opening):
    assert "win the game." in read("\nText.", opening)[0].text


def test_front_matter_with_a_slip_gives_its_plain_lines_and_is_not_printed(read):
    pdf, warnings = read("Text.", "---\ngm: [SECRET\nSECRET too\nauthor: Ann\n---\n")
    assert ("SECRET" in pdf.text, "Ann" in pdf.text) == (False, True)
    assert warnings.startswith("book.md:2: warning: the front matter is not valid")


def test_a_link_left_open_ends_with_its_paragraph(read):
    pdf, _ = read('<a href="https://example.org">one\n\ntwo')
    assert [link.text for link in pdf.root.all("Link")] == ["one"]


def test_a_language_reaches_all_that_its_element_holds(book):
    pdf, warnings = book(
        "# T\n\nSay [oui]{lang=fr}.\n\n::: {lang=de}\n## Ziel\n\n- eins\n\n"
        '|a|\n|-|\n|zwei|\n:::\n\n<span lang="not a tag">so</span>'
    )
    spans = [(str(span.raw.Lang), span.text) for span in pdf.root.all("Span")]
    assert spans == [("fr", "oui"), *(("de", text) for text in ("Ziel", "eins", "a", "zwei"))]
    assert warnings.startswith('book.md:15: warning: "not a tag" is not a language tag')
