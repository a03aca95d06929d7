import html
import json
import re
import shlex
import socket
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from kitgen import KitError
from kitgen.kit.job.options import OutputOptions
from kitgen.kit.standalone.rulebook import BookOptions, make_rulebook
from support.checkers import page_validation_failures
from support.print_shop import assert_printable
from support.reading import Pdf

SAMPLES = Path(__file__).parents[3] / "shared/samples"
needs_samples = pytest.mark.skipif(not SAMPLES.exists(), reason="the sample files are absent")

# Where a dialect reads as markup what CommonMark prints: the example, and the words in question.
READ_AS_MARKUP = {
    161: ["c"],  # a fence inside HTML is a fence, and this is its language
    184: ["div"],  # in a book, HTML that is indented to show its nesting is HTML
    191: ["td"],  # and so this is a table with one cell
    590: ["foo"],  # Obsidian's embed of a note, which a warning names as missing
}


def words_lost(rendered_html, heard):
    """Words that a browser shows, and the PDF does not have."""
    shown = re.sub(r"(?s)<(script|style)\b.*?(</\1>|\Z)|<!--.*?-->|<\?.*?\?>", " ", rendered_html)
    shown = re.sub(r"""=\s*('[^']*'|"[^"]*")(?=[^<]*>)""", "", shown)  # attributes may hold a ">"
    shown = html.unescape(re.sub(r"(?s)<[^>]*>|<[a-zA-Z][^>]*\Z|\{:[^}]*\}", " ", shown))
    return [word for word, n in Counter(re.findall(r"\w+", shown)).items() if heard.count(word) < n]


def rows(pdf):
    return [row.text for row in pdf.root.all("TR")]


@needs_samples
@pytest.mark.slow
def test_every_commonmark_example_builds_whole_and_valid(monkeypatch):
    monkeypatch.delenv("KITGEN_FONT_PATH")  # one has Malayalam and Kannada
    for example in json.loads((SAMPLES / "commonmark-spec.json").read_text(encoding="utf-8")):
        Path("example.md").write_text(example["markdown"], encoding="utf-8")
        (file,) = make_rulebook(
            [Path("example.md")], Path("e.pdf"), BookOptions(), OutputOptions()
        ).files.values()
        assert page_validation_failures(file.content) == [], example
        lost = words_lost(example["html"], Pdf(file.content).text)
        assert lost == READ_AS_MARKUP.get(example["example"], []), example


@needs_samples
@pytest.mark.parametrize("name", ["cairn-srd", "blades-srd", "dnd-srd-classes", "fate-core"])
@pytest.mark.slow
def test_published_rulebooks_lose_no_word(run, name):
    source = SAMPLES / "rulebooks" / f"{name}.md"
    result = run("rulebook", source, "--out", "book.pdf")
    assert result.exit_code == 0
    assert len(result.stderr.splitlines()) <= 6
    body = re.sub(r"(?s)\A---\n.*?\n---\n", "", source.read_text(encoding="utf-8"))
    # Jekyll fills the box around {:toc} with the contents, and reads Markdown inside such boxes.
    body = re.sub(r"(?s)<details(?:(?!</details>).)*\{:toc\}\s*</details>", "Contents", body)
    body = body.replace("[back to index](#index)", "")  # which paper has no use for
    body = body.replace("</summary>\n", "</summary>\n\n")
    assert words_lost(MarkdownIt().enable("table").render(body), Pdf("book.pdf").quick_text) == []


def test_front_matter_gives_the_title_and_language_and_braces_are_text(book):
    pdf, warnings = book(
        "---\ntitle: Jeu: le livre\nlang: fr_CA\n---\n## Règles {: .big}\n\n{{ 7*7 }} {% x %}"
    )
    assert str(pdf.file.Root.Lang) == "fr-CA"
    assert warnings.startswith("book.md:7: warning: what looks like markup for a template")
    assert [h.text for h in pdf.root.all("H1", "H2", "P")] == [
        "Jeu: le livre",
        "Règles",
        "{{ 7*7 }} {% x %}",
    ]


def test_footnotes_and_task_lists_are_heard_as_such(book):
    pdf, _ = book(
        "# T\n\n- [x] done[^b]\n- [ ] not[^a]\n\n[^a]: Second.\n[^b]: First.\n[^c]: Unused."
    )
    assert [note.text for note in pdf.root.all("Note")] == ["1. First.", "2. Second.", "3. Unused."]
    assert [item.text for item in pdf.root.all("LI")] == [
        "• [Figure: Checked] done1",
        "• [Figure: Unchecked] not2",
    ]
    assert all("/Dest" in link.kids[-1] for link in pdf.root.all("Link"))


def test_html_tables_keep_their_spans_and_other_html_keeps_its_text(book):
    pdf, _ = book(
        "# T\n\n<table><caption>Cap</caption><tr><th rowspan=2>A<th colspan=2>B<tr><th>b1<th>b2"
        "<tr><td>x<td colspan=2>y<br>z</table>\n\n<details><summary>More</summary>\n\n## Inner\n\n"
        "<u>kept</u> <your name> <!-- gone --> H<sub>2</sub>O\n\n</details>"
    )
    assert rows(pdf) == ["<A> | <B>", "<b1> | <b2>", "<x> | y z"]
    assert [
        (int(c.raw.A.get("/RowSpan", 1)), int(c.raw.A.get("/ColSpan", 1)))
        for c in pdf.root.all("TH")[:2]
    ] == [(2, 1), (1, 2)]
    assert pdf.text.endswith("More Inner kept <your name> H2O")
    assert pdf.root.all("Caption")[0].text == "Cap"


def test_repairs_are_made_and_told_once_for_each_kind(book, run):
    table = "| | |\n|-|-|\n| a | b | extra |\n| c |\n\n"
    pdf, warnings = book(
        f"# T\n\n### Deep\n\n{table * 3}[dead](#no) [none]() [js](javascript:x)\n\n#\n"
    )
    assert [h.role for h in pdf.root.all("H1", "H2", "H3")] == ["H1", "H2"]
    assert rows(pdf)[:2] == ["<a> | b | extra", "<c> | |"]
    assert (pdf.root.all("Link"), pdf.text.endswith("dead none js")) == ([], True)
    for kind in (
        "skipped heading",
        "empty header row",
        "uneven rows",
        "leads nowhere",
        "no address",
        "empty heading",
    ):
        assert warnings.count(kind) == 1
    assert re.search(
        r"book.md:5: warning: a table's empty header row was left out, and 2 more", warnings
    )
    assert run("rulebook", "book.md", "--strict").exit_code == 1


def test_images_are_described_or_decoration_and_never_fetched(book, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the network was used"))
    Path("art").mkdir()
    Image.new("RGBA", (3000, 4000), (250, 250, 250, 128)).save("art/a b.png")
    Image.new("RGB", (40, 40), "red").save("b.jpg")
    Path("c.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">'
        '<circle cx="20" cy="20" r="15"/></svg>'
    )
    pdf, warnings = book(
        "# T\n\n![A map](art/a%20b.png)\n\n![](b.jpg) ![A dot](c.svg) <img src=b.jpg alt=image>\n\n"
        "![Lost ship](gone.png) ![Far ship](http://localhost/x.png)"
    )
    assert [str(figure.raw.Alt) for figure in pdf.root.all("Figure")] == ["A map", "A dot", "image"]
    assert pdf.text.endswith("[Picture: Lost ship] [Picture: Far ship]")
    assert len(pdf.file.pages[0].Resources.XObject) == 2
    assert all(words in warnings for words in ("no description", "says nothing", "cannot be shown"))
    assert_printable(pdf)


def test_links_cross_from_one_file_to_another(run):
    Path("one.md").write_text("# One\n\n## Same\n\n[there](two.md#same) [here](#same)")
    Path("two.md").write_text("# Two\n\n" + "Line.\n\n" * 60 + "## Same\n\nEnd.")
    assert run("rulebook", "one.md", "two.md", "--out", "b.pdf").stderr == ""
    pdf = Pdf("b.pdf")
    assert [pdf.page_of(link.kids[-1].Dest) for link in pdf.root.all("Link")] == [
        len(pdf.pages) - 1,
        0,
    ]


@pytest.mark.slow
def test_a_tall_row_a_wide_table_and_deep_nesting_stay_on_the_paper(book):
    names = [f"Column{n}" for n in range(15)]
    wide = "\n".join(
        "|".join(row) for row in (names, ["-"] * 15, [f"extraordinary{n}" for n in range(15)])
    )
    tall = " ".join(f"w{n}" for n in range(2500))
    nested = "".join(f"{'  ' * n}- level{n}\n" for n in range(25))
    pdf, _ = book(
        f"# T\n\n{wide}\n\n| a | b |\n|-|-|\n| {tall} | {'W' * 80} |\n\n"
        f"{nested}\n```\n{'code ' * 60}\n```"
    )
    assert_printable(pdf)
    assert [len(row.kids) for row in pdf.root.all("TR")] == [15, 15, 2, 2]
    assert rows(pdf)[1].replace("<", "").replace(">", "") == " | ".join(
        f"extraordinary{n}" for n in range(15)
    )
    assert rows(pdf)[3] == f"{tall} | {'W' * 80}"
    assert "level24" in pdf.text


def test_common_scripts_and_signs_need_nothing_installed(book):
    text = "Łódź Ωμέγα Жизнь → ↔ ♠♥♦♣ ⚀⚅ 🎲 🔥 ⚔ 🐉 ❤\ufe0f"
    pdf, warnings = book(f"# T\n\n{text}\n\n**{text}**")
    assert (pdf.text, warnings) == (f"T {text} {text}", "")


@pytest.mark.slow
@pytest.mark.parametrize("word", ["שלום", "مرحبا"])
def test_one_word_of_another_script_is_set_in_an_english_book(book, word):
    pdf, warnings = book(f"# Greetings\n\nPlayers may say {word} to each other.")
    assert (str(pdf.file.Root.Lang), warnings) == ("en", "")
    assert sorted(word) == sorted(c for c in pdf.text if not c.isascii())


def test_japanese_is_set_in_a_given_font_and_breaks_by_its_own_rules(book):
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    sentence = "カードを「一枚」引く。ちょっと、待って。"
    pen, builder = TTGlyphPen(None), FontBuilder(2048)
    pen.moveTo((200, 0)), pen.lineTo((1000, 1400)), pen.lineTo((1800, 0)), pen.closePath()
    names = {ord(c): f"u{ord(c):X}" for c in sorted(set(sentence))}
    builder.setupGlyphOrder(order := [".notdef", *names.values()])
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (2048, 200)))
    builder.setupHorizontalHeader(ascent=1800, descent=-200)
    builder.setupNameTable({"familyName": "Tri", "styleName": "Regular", "psName": "Tri"})
    builder.setupOS2(fsType=0), builder.setupPost(), builder.save("tri.ttf")
    pdf, warnings = book(
        f"# T\n\n{sentence * 20}\n{sentence * 20}", "--font", "tri.ttf", "--lang", "ja"
    )
    assert (pdf.text, warnings) == (f"T {sentence * 40}", "")
    lines = pdf.pages[0].extract_text().splitlines()[1:-1]
    assert all(line[0] not in "。、」ーょっ" and line[-1] != "「" for line in lines)
    assert all(len(line) > 34 for line in lines[:-1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bok.md", 'Did you mean "book.md"?'),
        ("book.md --out b.docx", "names no edition"),
        ("book.md --lang French", "not a language tag"),
        ("book.md --font book.md", "Use a TrueType font"),
        ("deep.md", "Flatten it"),
    ],
)
def test_what_cannot_be_done_is_explained(run, arguments, message):
    Path("book.md").write_text("# T")
    Path("deep.md").write_text("> " * 5000 + "lost")
    result = run("rulebook", *arguments.split())
    assert (result.exit_code, message in result.stderr) == (1, True)


SCRAPS = [
    *(
        "# ",
        "###### ",
        "\n",
        "\n\n",
        "a",
        " ",
        "*",
        "**",
        "`",
        "```",
        "> ",
        "- ",
        "1. ",
        "[x] ",
        "|",
        "|-|\n",
    ),
    *(
        "[",
        "](#a)",
        "![",
        "[^1]",
        "[^1]: ",
        "<table>",
        "</table>",
        "<tr>",
        "<td rowspan=3>",
        "<th colspan=2>",
    ),
    *(
        "<td>",
        "<thead>",
        "<a href=#a>",
        "<b id=a>",
        "</a>",
        "<li>",
        "<ol>",
        "<h2>",
        "<br>",
        "<!--",
        "<![",
        "---\n",
    ),
    *("::: columns\n", "\0", "漢", "\u200b", "&nbsp;", "<pre>", "<caption>"),
    *("[!tip]", "!!! tip\n", "[[", "]]", "]{.a}", "{width=9%}", "<aside>\n", "+-+\n", "--- ---\n"),
    *("-----\n", "+++\n", "<rt>", "<ol type=i>", "[a]: b\n", "<script>", "    "),
]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30), st.sampled_from([None, 24]))
def test_any_markdown_gives_a_valid_pdf_or_a_problem(scraps, large_print):
    Path("any.md").write_text("".join(scraps), encoding="utf-8")
    try:
        result = make_rulebook(
            [Path("any.md")], Path("any.pdf"), BookOptions(), OutputOptions(large_print=large_print)
        )
    except KitError as error:
        assert error.problems[0].source.file == "any.md"
    else:
        assert page_validation_failures(result.files[Path("any.pdf")].content) == []


@pytest.mark.parametrize("text", ["", " \r\n\n"])
def test_an_empty_file_is_refused(run, text):
    Path("book.md").write_text(text)
    assert run("rulebook", "book.md").stderr.startswith("book.md: this file is empty.")
    assert not Path("output").exists()


@pytest.mark.parametrize("text", ["<!-- later -->", "<!DOCTYPE html>", "[map]: /map", "![[aid]]"])
def test_a_file_that_prints_nothing_is_not_called_empty(book, text):
    pdf, warnings = book(text)
    assert pdf.text == Path.cwd().name.replace("_", " ").capitalize()
    assert ('"aid.md" is not in' in warnings) == ("aid" in text)


@pytest.mark.parametrize(
    ("last", "is_there"), [("rules.html", False), ("rules.html", True), ("my book.pdf", False)]
)
def test_a_forgotten_out_is_answered_with_the_command(run, last, is_there):
    Path("rules.md").write_text("# Ferry\n\nRow.")
    if is_there:
        run("rulebook", "rules.md", "--out", last)
    result = run("rulebook", "rules.md", last)
    assert result.exit_code == 1
    assert f"kitgen rulebook rules.md --out {shlex.quote(last)}" in result.stderr
    assert not Path("output").exists()


def test_chapters_are_not_taken_for_a_forgotten_out(run):
    for name in "rules.md", "rules.txt", "extras.txt":
        Path(name).write_text("# Ferry\n\nRow.")
    assert run("rulebook", "rules.md", "extras.txt").exit_code == 0
    assert run("rulebook", "rules.md", "rules.txt", "--out", "a.txt").exit_code == 0
    assert "extras.txt" in run("rulebook", "rules.txt", "extra.txt").stderr


@pytest.mark.parametrize(
    "command", ["rulebook x.pdf", "rulebook x.DOCX", "rulebook x.md", "cards x.csv"]
)
def test_build_names_the_command_for_a_file_that_is_no_game(run, command):
    name = command.split()[1]
    Path(name).write_bytes(b"\xff\x00")
    result = run("build", name)
    assert result.exit_code == 1
    assert f"run: kitgen {command}" in result.stderr
