"""Zines and trifolds, folded as a reader would fold them."""

import re
from pathlib import Path

import pytest

from support.card_games import write_game
from support.reading import MM, Pdf

SENTENCE = "Each player rolls a die and moves that far along the shore. "


def pages_of(count):
    return "# T\n\n" + "\n\n\\newpage\n\n".join(f"Page{n}" for n in range(1, count + 1))


def folded(run, text, fold, *options):
    Path("a.md").write_text(text, encoding="utf-8")
    return run("rulebook", "a.md", "--fold", fold, "--paper", "a4", "--out", "a.pdf", *options)


def panels(page, columns, rows):
    """By column and row: the number in the panel's text, and whether that is upside down."""
    found = {}
    for char in page.chars:
        if char["tag"] == "P" and char["text"].isdigit():
            place = int(char["x0"] * columns / page.width), int(char["top"] * rows / page.height)
            found[place] = int(char["text"]), char["matrix"][0] < 0
    return found


def body_sizes(pdf):
    return {round(c["size"], 1) for page in pdf.pages for c in page.chars if c["tag"] == "P"}


@pytest.mark.parametrize(("language", "forwards"), [("en", 1), ("he", -1)])
def test_a_zine_folds_into_the_order_of_its_pages(run, language, forwards):
    said = folded(run, pages_of(8), "zine", "--lang", language).stdout
    assert "Print a-zine.pdf single-sided" in said
    plain, zine = Pdf("a.pdf"), Pdf("a-zine.pdf")
    (sheet,) = zine.pages
    assert (sheet.width / MM, sheet.height / MM) == pytest.approx((297, 210), abs=0.01)
    assert (len(plain.pages), zine.text) == (8, plain.text)

    long = [each for each in sheet.lines if max(each["width"], each["height"]) > sheet.width / 4]
    (cut,) = (each for each in long if not (each["dash"] and each["dash"][0]))
    slit = cut["x0"] / sheet.width, cut["x1"] / sheet.width, cut["top"] / sheet.height
    assert slit == pytest.approx((1 / 4, 3 / 4, 1 / 2), abs=0.001)
    creases = sorted(each["x0"] / sheet.width for each in long if each is not cut)
    assert creases == pytest.approx([1 / 4, 1 / 2, 3 / 4], abs=0.001)

    # Folded lengthwise, the top row hangs behind the bottom one, and the print is one loop. A
    # reader goes on from each page's far edge, and at the sheet's end round to the row behind.
    grid = panels(sheet, 4, 2)
    column, row = next(place for place, (number, _) in grid.items() if number == 1)
    read, round_the_end = [], []
    for _ in range(8):
        number, is_upside_down = grid[column, row]
        assert is_upside_down == (row == 0)  # so every head is at the fold
        read.append(number)
        beside = column + (-forwards if is_upside_down else forwards)
        if 0 <= beside < 4:
            column = beside
        else:
            row = 1 - row
            round_the_end.append(number)
    assert read == [1, 2, 3, 4, 5, 6, 7, 8]
    assert round_the_end == [1, 5]  # the sheet's ends are leaves' outer edges, and never the spine


@pytest.mark.parametrize(("language", "step"), [("en", 1), ("he", -1)])
def test_a_trifold_folds_into_the_order_of_its_pages(run, language, step):
    said = folded(run, pages_of(6), "trifold", "--lang", language).stdout
    assert "a-trifold.pdf double-sided at actual size, flipping on the short edge" in said
    leaflet = Pdf("a-trifold.pdf")
    assert leaflet.text == Pdf("a.pdf").text
    assert leaflet.file.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
    outside, inside = (panels(page, 3, 1) for page in leaflet.pages)
    assert not any(is_upside_down for _, is_upside_down in (*outside.values(), *inside.values()))
    # Turned over its short edge, each third of the inside has the opposite third behind it.
    cover, middle, flap = [(inside[n, 0][0], outside[2 - n, 0][0]) for n in range(3)][::step]
    assert (cover, middle, flap) == ((2, 1), (3, 6), (4, 5))

    behind, creases = (
        sorted({round(each["x0"] / MM, 2) for each in page.lines if not each["width"]})
        for page in leaflet.pages
    )
    assert [297 - x for x in reversed(behind)] == pytest.approx(creases, abs=0.02)
    widths = [creases[0], creases[1] - creases[0], 297 - creases[1]][::step]
    assert widths == pytest.approx([99.67, 99.67, 97.67], abs=0.02)


@pytest.mark.parametrize("fold", ["zine", "trifold"])
def test_type_shrinks_to_fit_and_stays_where_a_printer_reaches(run, fold):
    said = folded(run, "# T\n\n" + f"{SENTENCE * 4}\n\n" * 20, fold).stdout
    pdf = Pdf(f"a-{fold}.pdf")
    (size,) = body_sizes(pdf)
    assert 9 <= size <= 12
    assert (f"set in {size:g} pt type" in said) == (size < 12)
    assert pdf.text.count("shore") == 80
    for page in pdf.pages:
        assert min(char["size"] for char in page.chars) > 8.99
        for each in *page.chars, *page.lines:
            edges = each["x0"], each["top"], page.width - each["x1"], page.height - each["bottom"]
            assert min(edges) >= 6 * MM


@pytest.mark.parametrize(("fold", "pages"), [("zine", 8), ("trifold", 6)])
def test_a_text_that_is_too_long_fits_once_it_is_cut_as_told(run, fold, pages):
    words = (SENTENCE * 300).split()
    result = folded(run, f"# T\n\n{' '.join(words)}", fold)
    assert (result.exit_code, list(Path().glob("*.pdf"))) == (1, [])
    assert f"in 9 pt type, the smallest allowed, and there are {pages}" in result.stderr
    extra = int(re.search(r"Cut about ([\d,]+) words", result.stderr)[1].replace(",", ""))
    assert folded(run, f"# T\n\n{' '.join(words[:-extra])}", fold).exit_code == 0
    assert body_sizes(Pdf("a.pdf")) == {9}


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["zin"], '--fold: "zin" is not a fold. Did you mean "zine"?'),
        (["zine", "--booklet"], "--fold: a zine is one sheet, so it cannot be a booklet"),
        (["trifold", "--facing"], "cannot have facing pages"),
        (["zine", "--columns", 3], "3 columns on folded A4 paper are too narrow"),
    ],
)
def test_a_fold_that_cannot_be_made_is_refused(run, options, told):
    result = folded(run, pages_of(2), *options)
    assert (result.exit_code, told in result.stderr) == (1, True), result.stderr


def test_large_print_is_not_folded(run):
    said = folded(run, pages_of(9), "zine", "--large-print", 18).stdout
    assert "there is no zine" in said
    assert [path.name for path in Path().glob("*.pdf")] == ["a.pdf"]
    assert (body_sizes(Pdf("a.pdf")), round(Pdf("a.pdf").pages[0].width / MM)) == ({18}, 210)


def test_a_kit_has_the_sheets_to_fold_for_each_table(run):
    text = "# Z\n\n{{ field('Front') }}\n\n{{ page_break() }}\n\n## Two\n\n{{ field('Within') }}"
    pieces = {
        "z": {"kind": "rulebook", "file": "z.md", "fold": "Zine"},
        "t": {"kind": "sheet", "file": "z.md", "fold": "trifold"},
    }
    write_game(pieces, {"z.md": text})
    build = "build", "g", "--out", "k", "--paper", "a4", "--tables", 2, "--strict"
    assert "z-zine.pdf single-sided" in run(*build).stdout
    kit, zine = Pdf("k/kit.pdf"), Pdf("k/z-zine.pdf")
    assert [round(page.width / MM) for page in kit.pages] == [297] * 6
    assert kit.file.Root.ViewerPreferences.Duplex == "/Simplex"
    assert len(Pdf("k/t-trifold.pdf").pages) == 4
    assert "z-zine.pdf" in Path("k/index.html").read_text(encoding="utf-8")
    front, within = zine.fields
    assert ("/MK" in front, within.MK.R) == (False, 180)
    assert float(front.Rect[3]) < 105 * MM < float(within.Rect[1]) < 135 * MM
    assert 105 * MM < float(zine.bookmarks[0].children[0].destination[3]) < 125 * MM

    del pieces["z"]["fold"]
    write_game(pieces, {"z.md": text})
    run(*build)
    assert not Path("k/z-zine.pdf").exists()


def test_a_size_that_the_game_sets_is_kept(run):
    piece = {"kind": "rulebook", "file": "z.md", "fold": "zine", "size": 14}
    write_game({"z": piece}, {"z.md": f"# Z\n\n{SENTENCE * 50}"})
    told = run("check", "g").stderr
    assert "pages in 14 pt type, and there are 8" in told
    assert 'leave out "size" so that the type can shrink' in told
