"""What holds across editions: the same words in each, large print, and the report."""

import json
import re
import zipfile
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import html5lib
import pytest
from pikepdf import Dictionary

import kitgen
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection
from kitgen.kit.job.options import OutputOptions, prepare_job
from kitgen.problems import Report
from support.braille import in_print, split_pages
from support.checkers import program
from support.linear import column_names, first_missing, labels_of_fields, rulers
from support.print_shop import assert_printable
from support.reading import MM, Pdf
from support.specimens import words_in

GAMES = {
    "abelian": "abelian",
    "brain-bugs": "brain-bugs",
    "starter": Path(__file__).parents[2] / "templates/starter",
}
# Grade 1, since liblouis reads some correct contractions back wrongly.
TABLE = "en-ueb-g1.ctb"


def spaced(element):
    for each in element.iter():
        each.text, each.tail = f" {each.text or ''}", f" {each.tail or ''}"
    return words_in(element)


def read_epub(path):
    with zipfile.ZipFile(path) as book:
        package = ElementTree.fromstring(book.read("EPUB/package.opf"))
        files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
        order = (ref.get("idref") for ref in package.iterfind(".//{*}itemref"))
        spine = [files[name] for name in order if name != "nav"]
        return " ".join(
            spaced(ElementTree.fromstring(book.read(f"EPUB/{n}")).find("{*}body")) for n in spine
        )


def summaries(path):
    """A PDF keeps a table's summary as an attribute, outside the order of its text."""
    objects = Pdf(path).file
    tables = (o for o in objects.objects if isinstance(o, Dictionary) and o.get("/S") == "/Table")
    return {str(table.A.Summary) for table in tables if "/A" in table}


READERS = {
    "pdf": lambda path: Pdf(path).text,
    "txt": lambda path: path.read_text(encoding="utf-8"),
    "html": lambda path: spaced(html5lib.parse(path.read_text(encoding="utf-8")).find("{*}body")),
    "epub": read_epub,
    "brf": lambda path: in_print(split_pages(path.read_bytes()), TABLE),
}


@cache
def documents(name):
    game = kitgen.load_game(GAMES[name])
    job, pieces = prepare_job(OutputOptions(paper="a4"), game.look), Selection(list(game.pieces))
    return collate(
        Composer(game, job, has_secret=False), [kitgen.roll_setup(game, "oak")], Report(), pieces
    )


@pytest.mark.slow
@pytest.mark.parametrize("edition", [*READERS, "large print"])
@pytest.mark.parametrize("name", GAMES)
def test_all_the_text_of_the_tree_is_in_every_edition_in_order(name, edition):
    extension, size = ("pdf", 18) if edition == "large print" else (edition, None)
    if edition == "brf":
        program("lou_translate")
    kitgen.build_kit(
        kitgen.load_game(GAMES[name]),
        "k",
        seed="oak",
        paper="a4",
        only=list(documents(name)),
        formats=[extension],
        large_print=size,
        braille_table=TABLE,
        strict=True,
    )
    for piece, document in documents(name).items():
        path = Path("k", f"{piece}.{extension}")
        written, aside = READERS[extension](path), summaries(path) if extension == "pdf" else ()
        left_out = {"brf": labels_of_fields, "html": rulers, "epub": rulers}.get(edition)
        aside = left_out(document) if left_out else aside
        if size:
            assert [name for name in column_names(document) if name not in written] == []
            aside = {*aside, *column_names(document)}
        for bundle in document.bundles:
            assert first_missing(bundle, written, str.lower, aside) is None, piece


@pytest.mark.slow
@pytest.mark.parametrize(("size", "paper"), [(18, "a4"), (36, "letter")])
@pytest.mark.parametrize("name", GAMES)
def test_large_print_has_nothing_smaller_and_no_italics(run, name, size, paper):
    options = (
        "--seed",
        "oak",
        "--large-print",
        size,
        "--paper",
        paper,
        "--format",
        "pdf",
        "--out",
        "k",
    )
    assert run("build", GAMES[name], "--only", "kit", *options).stderr == ""
    pdf = Pdf("k/kit.pdf")
    assert_printable(pdf, min_type=size)
    assert b"Italic+" not in pdf.content and not re.search(rb"\+\w+-\w*Italic", pdf.content)
    assert all(f" {size} Tf" in str(field.DA) for field in pdf.fields)


def test_a_large_print_seat_joins_a_kit_with_the_same_setup_and_cells(run):
    run("build", "abelian", "--tables", 2, "--only", "boards", "--out", "k")
    before = {path: path.read_bytes() for path in Path("k").iterdir()}
    result = run(
        "build", "abelian", "--out", "k", "--table", 2, "--seat", "East", "--large-print", 36
    )
    assert result.exit_code == 0, result.stderr
    assert {path: path.read_bytes() for path in before} == before
    seat = Path("k/table-2-east-large-print")
    assert (seat / "setup.json").read_text() == Path("k/setup.json").read_text().splitlines(True)[1]
    boards = Pdf(seat / "boards.pdf")
    assert [heading.text for heading in boards.root.all("H2")] == ["East", "Centre"]
    grid = boards.root.all("Table")[0]
    assert grid.text == Pdf("k/boards.pdf").root.all("Table")[6].text
    (page,) = (boards.pages[index] for index in grid.pages)
    rules = [line for line in page.lines if not line["width"] and line["height"] > 30 * MM]
    xs = sorted({line["x0"] / MM for line in rules})
    assert [x - xs[0] for x in xs] == pytest.approx(range(0, 246, 35), abs=0.01)
    assert 'Did you mean "east"' in run("build", "abelian", "--seed", "a", "--seat", "eats").stderr


def test_a_table_too_wide_for_large_print_becomes_a_list(run):
    Path("t.md").write_text(
        "# T\n\n|Weapon|Damage|Properties|Weight|Price|\n|-|-|-|-|-|\n|Axe|1d8|Heavy|4|9|"
    )
    run("rulebook", "t.md", "--large-print", 28, "--out", "t.pdf")
    assert Pdf("t.pdf").root.all("Table") == []
    assert (
        Pdf("t.pdf").root.all("LI")[0].text
        == "• Axe Damage: 1d8; Properties: Heavy; Weight: 4; Price: 9"
    )


def test_a_default_kit_has_html_text_an_index_and_an_honest_report(run):
    run("build", "abelian", "--out", "k")
    links = re.findall(r'<a href="([^"#]+)"', Path("k/index.html").read_text(encoding="utf-8"))
    assert links[0] == "rulebook.html"
    assert {path.name for path in Path("k").glob("[!.]*")} == {
        *links,
        "index.html",
        "setup.json",
        "manifest.json",
    }
    assert re.search(
        r"Row 1, inside:( [12]){7}\n", Path("k/boards.txt").read_text(encoding="utf-8")
    )
    report = Path("k/accessibility.txt").read_text(encoding="utf-8")
    assert "veraPDF was not run" in report
    assert "passed" not in report


def test_the_report_says_what_was_repaired_and_what_needs_a_person(run):
    run("new", "g")
    Path("g/rulebook.md").write_text("# T\n\n### Deep\n\n![](gone.png)")
    run("build", Path("g").absolute(), "--out", "k")
    repaired, needs = (
        Path("k/accessibility.txt").read_text().split("Checked")[0].split("Needs a person")
    )
    assert "rulebook.md:3: a skipped heading level" in repaired
    assert "rulebook.md:5: an image cannot be shown" in needs


@pytest.mark.slow
def test_verify_puts_the_verdict_of_verapdf_in_the_report(run):
    program("verapdf")
    assert (
        "veraPDF passed"
        in run("build", "abelian", "--only", "setup", "--verify", "--out", "k").stdout
    )
    assert re.search(r"veraPDF [\d.]+.*setup.pdf passed", Path("k/accessibility.txt").read_text())


@pytest.mark.slow
def test_verify_fails_a_pdf_that_verapdf_fails(run, monkeypatch):
    program("verapdf")
    monkeypatch.setattr("kitgen.writers.pdf.assembly._XMP", "<x/>")
    result = run("build", "abelian", "--only", "setup", "--verify", "--out", "k")
    Path("k/setup.pdf").unlink()
    assert (result.exit_code, "setup.pdf: veraPDF fails it" in result.stderr) == (1, True)
    assert "setup.pdf failed clause" in Path("k/accessibility.txt").read_text()


@pytest.mark.parametrize(
    ("option", "message"), [("--verify", "verapdf.org"), ("--format=pdf,brf", "liblouis")]
)
def test_a_missing_program_is_named_before_anything_is_written(run, monkeypatch, option, message):
    monkeypatch.setenv("PATH", "")
    result = run("build", "abelian", option)
    assert (result.exit_code, message in result.stderr, Path("output").exists()) == (1, True, False)


def test_the_manifest_lists_images_too(run):
    run("build", "brain-bugs", "--only", "cast", "--format", "png", "--dpi", 30, "--out", "k")
    names = [entry["name"] for entry in json.loads(Path("k/manifest.json").read_text())["files"]]
    assert (sum("-card-" in name for name in names), sum("-page-" in name for name in names)) == (
        15,
        2,
    )


def test_a_partial_build_adds_to_the_index_and_says_what_its_report_leaves_out(run):
    def links():
        return set(re.findall(r'href="(\w[^"]*)"', Path("k/index.html").read_text()))

    build = "build", "abelian", "--seed", "oak", "--out", "k"
    run(*build, "--only", "setup,rulebook", "--format", "html")
    before = links()
    assert "does not cover" not in Path("k/accessibility.txt").read_text()
    run(*build, "--only", "rulebook", "--format", "epub")
    assert links() == before | {"rulebook.epub"}
    for name in "accessibility.txt", "accessibility.html":
        assert "left here: rulebook.html and setup.html" in re.sub(
            "<.*?>", "", Path("k", name).read_text()
        )


@pytest.mark.parametrize("paper", ["letter", "250x330mm"])
def test_a_seat_is_on_the_paper_of_its_kit(run, paper):
    build = "build", "abelian", "--only", "boards", "--format", "pdf", "--out", "k"
    run(*build, "--paper", paper)
    assert run(*build, "--seat", "north").exit_code == 0
    seat, kit = Pdf("k/table-1-north/boards.pdf"), Pdf("k/boards.pdf")
    assert seat.pages[0].mediabox == kit.pages[0].mediabox


def test_a_seat_with_the_kits_seed_has_its_rules_and_is_named_once_it_is_stale(run):
    build = "build", "abelian", "--only", "boards", "--format", "txt", "--out", "k", "--seed"
    run(*build, "oak", "--set", "players=3")
    run(*build, "oak", "--seat", "east")
    assert Path("k/table-1-east/setup.json").read_text() == Path("k/setup.json").read_text()
    assert run(*build, "oak", "--set", "players=3").stderr == ""
    assert run(*build, "elm", "--strict").exit_code == 1
    assert "table-1-east: warning: this seat has an earlier setup" in run(*build, "elm").stderr
    assert "this seat will not match it" in run(*build, "ivy", "--seat", "west").stderr


def large_pdf(run, game, name, size, *options):
    result = run(
        *("build", game, "--seed", "oak", "--only", name, "--format", "pdf", "--out", "k"),
        *("--large-print", size, *options),
    )
    return Pdf(f"k/{name}.pdf"), result.stderr


def test_large_print_keeps_the_countdown_on_a_sheet_and_words_on_their_markers(run):
    pdf, _ = large_pdf(run, "brain-bugs", "table", 18)
    assert pdf.root.all("L")[0].pages == {0}
    marker = pdf.root.all("Figure")[0]
    left, bottom, right, top = map(float, marker.raw.A.BBox)
    page = pdf.pages[min(marker.pages)]
    assert (
        page.crop((left, page.height - top, right, page.height - bottom)).extract_text() == "Bug 1"
    )


def test_large_print_keeps_a_number_with_its_label(run):
    pdf, _ = large_pdf(run, "brain-bugs", "ready-cast", 36)
    assert sum(bool(re.fullmatch(r"Mental: \d", p.text)) for p in pdf.root.all("P")) == 15
    assert "…" not in pdf.artifacts(len(pdf.pages) - 1)


def test_a_board_that_only_large_print_tiles_is_warned_of(run):
    tall = "--set", "rows=7", "--set", "columns=3", "--paper", "letter"
    assert "tiled over 2 sheets" in large_pdf(run, "abelian", "boards", 24, *tall)[1]
