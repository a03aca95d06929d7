"""Web pages, plain text, and the sources of typesetting programs."""

from pathlib import Path

import pytest

SITE = """<!doctype html>
<html lang="en"><head><title>Ferry Race | Boat Games</title>
<link rel="canonical" href="https://example.org/games/ferry">
<link rel="stylesheet" href="page_files/site.css?v=2"><script>let a = "<p>code</p>"</script></head>
<body class="has-sidebar">
  <header><a href="/">Boat Games</a></header>
  <nav><h2>Menu</h2><a href="/shop">Shop</a></nav>
  <{0}>
    <ul class="breadcrumbs"><li><a href="/">Home</a></li></ul>

        <h2>Setup<a href="#setup">¶</a></h2>
        <p>Roll 2*3*4 dice, as the <a href="faq">FAQ</a> says.</p><button>Share</button>
        <aside class="sidebar"><p>Rafts are slow.</p></aside>
        <p class="answer">SECRET</p><p hidden>SECRET</p><dialog>SECRET</dialog><!-- SECRET -->
  </{1}>
  <footer>Made by us</footer>
</body></html>"""


@pytest.mark.parametrize("main", ["main", "article", 'div id="content"', "div"])
def test_a_saved_page_gives_its_content_and_not_its_site(made, main):
    page = SITE.format(main, main.split()[0])
    book = made({"page.html": page, "page_files/site.css": ".answer { display: none }"})
    assert book.outline == ["1 Ferry Race", "2 Setup"]
    assert book.all("p", "li") == ["Roll 2*3*4 dice, as the FAQ says.", "Rafts are slow."]
    assert book.page.find(".//main//a").get("href") == "https://example.org/games/faq"
    assert "SECRET" not in Path("made.html").read_text(encoding="utf-8")
    assert "Left out as private" in book.said
    assert '"Made by us"' in book.warnings


@pytest.mark.parametrize("name", ["a.html", "a.xhtml", "saved"])
def test_a_plain_page_is_read_without_a_warning(made, name):
    page = '<?xml version="1.0"?>\n<html><body><h1>Ferry</h1>\n\n    <p>Row.</p></body></html>'
    book = made({name: page})
    assert (book.title, book.all("p"), book.warnings) == ("Ferry", ["Row."], "")


def test_a_page_laid_out_by_a_table_is_no_table(made):
    book = made({"a.htm": "<table><tr><td><h1>Ferry</h1><td><h2>Setup</h2><p>Row.</table>"})
    assert (book.outline, book.all("table")) == (["1 Ferry", "2 Setup"], [])


def test_a_pages_made_up_tags_keep_their_words(made):
    book = made({"a.html": "<h1>T</h1><contents>Row.</contents><footnote>Land.</footnote>"})
    assert book.all("p") == ["Row.", "Land."]


def test_a_drawing_in_a_page_gives_its_labels_in_one_line(made):
    book = made({"a.html": "<h1>T</h1><svg><text>Bank</text><text>Ford</text></svg>"})
    assert book.all("p") == ["[Picture: Bank; Ford]"]


TYPED = """Ferry Race
==========

SETUP
Each player starts with:
    Rafts: 2*3*4
    # of coins: <four>

Put up to two crates from the near bank on any ferry that you own, and
then roll.
1. Load.
   - Crates first
4. Sail.
There are two landings:
1. Safe

Boat     Seats
Raft     2
"""


def test_plain_text_keeps_its_lines_signs_and_numbers(made, run):
    book = made({"a.txt": TYPED})
    assert (book.outline, book.warnings) == (["1 Ferry Race", "2 SETUP"], "")
    run("rulebook", "a.txt", "--out", "b.txt")
    assert [line for line in Path("b.txt").read_text("utf-8").split("\n") if line][2:] == [
        "Each player starts with:",
        "Rafts: 2*3*4",
        "# of coins: <four>",
        "Put up to two crates from the near bank on any ferry that you own, and then roll.",
        "1. Load.",
        "  • Crates first",
        "4. Sail.",
        "There are two landings:",
        "1. Safe",
        "Boat     Seats",
        "Raft     2",
    ]


def test_markdown_saved_as_text_keeps_its_lines_and_its_secrets(made):
    book = made({"a.txt": "# Ferry\n\n    Now **row** %%SECRET%%\n    Land\n"})
    assert (book.all("p"), book.all("strong")) == (["Now row Land"], ["row"])
    assert len(book.all("br")) == 1


def test_markdown_says_how_to_keep_typed_lines_and_keeps_two_lists_apart(made):
    text = "# T\n\n1. Load.\n2. Sail.\nLandings:\n1. Safe\n\nOne: two crates\nTwo: three crates\n"
    book = made({"a.md": text})
    assert book.all("ol") == ["Load. Sail.", "Safe"]
    assert book.warnings.startswith("a.md:8: warning: lines")
    assert "--breaks" in book.warnings
    assert made({"a.md": text}, "--breaks").warnings == ""


def test_indented_html_in_markdown_is_html_and_other_code_is_code(made):
    text = "# T\n\n<div>\n\n    <ul>\n\n        <li>Storms%%SECRET%%</li>"
    text += "<li hidden>No</li>\n    </ul>\n</div>"
    book = made({"a.md": text + "\n\nType:\n\n    move <piece>\n"})
    assert (book.all("li"), book.all("pre")) == (["Storms"], ["move <piece>"])


def test_a_brews_cells_span_rows_and_columns(made):
    rows = "|Kind|Boat|Seats|\n|-|-|-|\n| Small | Raft | 2 |\n| boats ^| Canoe | |\n| Sunk || 0 |"
    book = made({"a.md": "# T\n\n{{wide\n" + rows + "\n}}"})
    assert book.all("th", "td")[3:] == ["Small boats", "Raft", "2", "Canoe", "", "Sunk", "0"]
    assert book.page.find(".//*[@rowspan='2']").text == "Small boats"
    assert book.page.find(".//*[@colspan='2']").text == "Sunk"


@pytest.mark.parametrize(
    ("name", "text", "kind", "command"),
    [
        ("a.tex", "\\section{Setup}", "LaTeX", "pandoc -s -f latex -t gfm a.tex -o a.md"),
        ("a.md", "% Rules\n\\documentclass{book}", "LaTeX", "a.md -o a-converted.md"),
        ("my a.adoc", "= Ferry", "AsciiDoc", "asciidoctor 'my a.adoc' -o 'my a.html'"),
        ("a.typ", "= Ferry", "Typst", "pandoc -s -f typst -t gfm a.typ -o a.md"),
        ("a.txt", "#set page(width: 9cm)", "Typst", "-f typst"),
    ],
)
def test_typesetting_is_refused_with_the_command_that_converts_it(run, name, text, kind, command):
    Path(name).write_text(text)
    result = run("rulebook", name)
    assert result.exit_code == 1
    assert f"this is {kind}" in result.stderr
    assert command in result.stderr


def test_an_epub_is_refused_with_the_command_that_converts_it(run):
    Path("a.md").write_text("# Ferry\n\nRow.")
    run("rulebook", "a.md", "--out", "a.epub")
    result = run("rulebook", "a.epub")
    assert result.exit_code == 1
    assert "this is an EPUB" in result.stderr
    assert "pandoc -f epub a.epub -o a.docx" in result.stderr
