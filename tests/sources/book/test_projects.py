"""Books of several files, as site generators and note keepers lay them out."""

from pathlib import Path

import pytest
from PIL import Image

from support.reading import Pdf


@pytest.fixture
def read(run):
    """Saves some files, and gives the PDF of the first and the warnings."""

    def make(files, *options, source=None):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            if name.endswith(".png"):
                Image.new("RGB", (400, 400), "blue").save(name)
            else:
                Path(name).write_text(text, encoding="utf-8")
        result = run("rulebook", source or next(iter(files)), "--out", "a.pdf", *options)
        assert result.exit_code == 0, result.stderr
        return Pdf("a.pdf"), result.stderr

    return make


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("{{note\n**Hot** soup.\n}}", "Note. Hot soup."),
        ("**Armour** :: 12\n**Hits** :: 3", "Armour 12 Hits 3"),
        ("Public %%private%% and ==lit==.\n\n%%\nAll\n\nhidden\n%%", "Public and lit."),
        ("- TOC\n{:toc}\n\nText.", "Text."),
        ("[TOC]\n\nText.", "Text."),
        ('=== "Two"\n    Deal 5.\n\n=== "Three"\n    Deal 4.', "Two. Deal 5. Three. Deal 4."),
        ("import Tabs from '@theme/Tabs';\n\nText.", "Text."),
        ("1. Move.\n   a. Walk.\n   b. Run.", "1. Move. a. Walk. b. Run."),
        ("Tower\n: Four tokens.", "Tower Four tokens."),
        ("##Tight\n\nText.", "Tight Text."),
    ],
)
def test_a_dialect_leaves_no_markup(read, written, heard):
    pdf, warnings = read({"a.md": f"# T\n\n{written}\n"})
    assert (pdf.text, warnings) == (f"T {heard}", "")


@pytest.mark.parametrize("mark", ["\\page", "\\newpage", "\\pagebreak"])
def test_a_page_break(read, mark):
    pdf, _ = read({"a.md": f"# T\n\nOne.\n\n{mark}\n\nTwo.\n"})
    assert (pdf.text, len(pdf.pages)) == ("T One. Two.", 2)


def test_single_line_breaks_are_kept_if_asked(read):
    def lines(*options):
        pdf, _ = read({"a.md": "# T\n\nHits 3\nArmour 12\n"}, *options)
        return len({char["top"] for char in pdf.pages[0].chars if char["tag"] == "P"})

    assert (lines(), lines("--breaks")) == (1, 2)


@pytest.mark.parametrize(
    "directive",
    ["![[aid]]", "{% include aid.md %}", "{{#include aid.md}}", '--8<-- "aid.md"'],
)
def test_an_include_is_read_and_cannot_loop(read, directive):
    pdf, warnings = read({"a.md": f"# T\n\n{directive}\n", "aid.md": f"Help.\n\n{directive}\n"})
    assert pdf.text == "T Help."
    assert "aid.md:3: warning" in warnings


@pytest.mark.parametrize("name", ["../secret.md", "link.md", ".private/notes.md"])
def test_an_include_reads_nothing_outside_the_project_or_hidden(read, name):
    Path("book").mkdir()
    Path("book/link.md").symlink_to("../secret.md")
    files = {"book/a.md": f"# T\n\n{{{{#include {name}}}}}\n", "book/book.toml": ""}
    pdf, warnings = read(files | {"secret.md": "Secret.", "book/.private/notes.md": "Secret."})
    assert pdf.text == "T"
    assert "not in the book's project folder" in warnings


def test_pictures_are_found_in_the_vault_and_from_the_root_of_a_site(read):
    text = "# T\n\n![[river.png|The river]]\n\n![The bank](/img/bank.png)\n\n"
    text += "Pay ![a coin](/img/bank.png) now."
    pdf, warnings = read(
        {"Rules/a.md": text, ".obsidian/app.json": "", "Files/river.png": "", "img/bank.png": ""}
    )
    assert (pdf.text, warnings) == (
        "T [Figure: The river] [Figure: The bank] Pay [Figure: a coin] now.",
        "",
    )
    assert min(image["height"] for page in pdf.pages for image in page.images) < 16


@pytest.mark.parametrize(("source", "order"), [("src/SUMMARY.md", "BA"), ("notes", "AB")])
def test_a_summary_or_a_folder_brings_its_chapters(read, source, order):
    files = {"src/SUMMARY.md": "# Summary\n\n- [B](b.md)\n- [A](a.md)\n"}
    files |= {
        f"{name}.md": f"# {name[-1].upper()}\n\nText."
        for name in ("src/a", "src/b", "notes/2a", "notes/10b")
    }
    pdf, _ = read(files, "--title", "T", source=source)
    assert [heading.text for heading in pdf.root.all("H1", "H2")] == ["T", *order]


def test_the_first_heading_is_the_title_and_leftover_markup_is_told_by_line(read):
    pdf, warnings = read({"README_v2.md": "# Ferry\n\nText.\n\n# Moving\n\nA **stray word.\n"})
    assert pdf.file.docinfo.Title == "Ferry"
    assert "README_v2.md:7: warning" in warnings


def test_a_link_back_to_the_contents_outlives_their_mark(read):
    box = '<details markdown="block">\n<summary id="top">Contents</summary>'
    box += "\n\n- TOC\n{:toc}\n</details>"
    pdf, warnings = read({"a.md": f"# T\n\n{box}\n\n[Back](#top)\n"})
    assert (len(pdf.root.all("Link")), warnings) == (1, "")
