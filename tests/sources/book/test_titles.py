"""A book is titled by a real title, its file's properties, or the name of its file or folder."""

import io
import zipfile

import pytest

from support.office import docx, odt, p, para, style, tag

STATED = '<a xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title></a>'


def sections(*names):
    return "".join(f"# {name}\n\nSome words.\n\n" for name in names)


def with_properties(document, xml):
    with zipfile.ZipFile(file := io.BytesIO(document), "a") as archive:
        archive.writestr("docProps/core.xml", xml)
    return file.getvalue()


@pytest.mark.parametrize(
    "names",
    [("Goal", "Setup", "Turns"), ("Components", "Play"), ("Boats", "Crates", "Storms")],
)
def test_a_first_section_stays_a_section(made, names):
    book = made({"ferry-race/README.md": sections(*names)})
    assert book.title == "Ferry race"
    assert book.outline == ["1 Ferry race", *(f"1 {name}" for name in names)]
    assert '"Ferry race"' in book.warnings


@pytest.mark.parametrize(
    "text",
    [
        sections("Ferry Race", "Setup", "Turns"),
        "# Ferry Race\n\n" + sections("Boats", "Crates"),
        "# Ferry Race\n\nFerry Race is a dice game.\n\n" + sections("Boats", "Crates"),
        "## Ferry Race\n\n### Boats\n\nWords.",
        "**Ferry Race**\n\nWords.\n\n## Boats\n\nWords.",
    ],
)
def test_a_real_title_is_kept_and_not_repeated(made, text):
    book = made({"other/README.md": text})
    assert (book.title, book.outline[0]) == ("Ferry Race", "1 Ferry Race")
    assert "Ferry Race" not in book.outline[1]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("ferry/docs/en/index.md", "Ferry"),
        ("ferry-main/README.fr.md", "Ferry"),
        ("ferry/rules.md", "Ferry"),
        ("games/ferry.md", "Ferry"),
        ("Downloads/README.md", "Rules"),
    ],
)
def test_a_file_with_no_name_of_its_own_takes_its_folders(made, name, title):
    assert made({name: "Some words."}).title == title


def test_a_title_is_not_found_within_another_word(made):
    assert made({"a.md": sections("Goal")}, "--title", "Go").outline == ["1 Go", "1 Goal"]


@pytest.mark.parametrize(
    ("document", "title"),
    [
        (with_properties(docx(para("Row.")), STATED.format("Ferry Race")), "Ferry Race"),
        (odt(p("Row."), parts={"meta.xml": STATED.format("Ferry Race")}), "Ferry Race"),
        (with_properties(docx(para("Row.")), STATED.format("Microsoft Word - a.doc")), "Boats"),
        (with_properties(docx(para("Row.")), "<damaged"), "Boats"),
        (
            with_properties(
                docx(para("Rafts", look=tag("pStyle", "Title")), styles=style("Title")),
                STATED.format("An older game"),
            ),
            "Rafts",
        ),
    ],
    ids=["docx", "odt", "idle", "damaged", "stale"],
)
def test_a_documents_properties_title_it_if_its_text_does_not(made, document, title):
    assert made({"boats.docx": document}).title == title
