"""A designer's fonts, in every format, as they come out on the page."""

import re
import shutil
import sys
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from support.fonts import (
    BUNDLED,
    bar_font,
    lines_by_pdfium,
    lines_by_poppler,
    noto,
    saved_bar_font,
)
from support.reading import Pdf

STYLES = "# T\n\nI **I** *I*"


def rendered(pdf, scale):
    document = pypdfium2.PdfDocument(pdf.content)
    try:
        return document[0].render(scale=scale).to_pil().convert("RGB")
    finally:
        document.close()


def bars(pdf):
    """The width of each bar on the body's one line, in thousandths of its size, to the next 50."""
    document = pypdfium2.PdfDocument(pdf.content)
    try:
        page, text = document[0], document[0].get_textpage()
        left, bottom, _, top = text.get_charbox(text.get_text_range().index("I"))
        width, height = page.get_size()
        middle = (top + bottom) / 2
        crop = left - 2, middle - 0.1, width - left - 80, height - middle - 0.1
        row = page.render(scale=40, crop=crop).to_pil().convert("L")
    finally:
        document.close()
    inked = "".join("#" if row.getpixel((x, 0)) < 128 else " " for x in range(row.width))
    return [round(len(bar) / 40 / 12 * 1000, -1) for bar in inked.split()]


def fonts_by_tag(pdf):
    found = {}
    for char in pdf.pages[0].chars:
        if char["text"].strip():
            found.setdefault(char["tag"], set()).add(char["fontname"].partition("+")[2])
    return found


def test_one_typeface_sets_everything_and_its_styles_are_found_beside_it(book):
    pdf, _ = book("# Title\n\nPlain *leaning* ***both***", "--typeface", noto("Serif"))
    assert fonts_by_tag(pdf)["H1"] == {"NotoSerif-Bold"}
    assert fonts_by_tag(pdf)["P"] == {f"NotoSerif-{s}" for s in ("Regular", "Italic", "BoldItalic")}


def test_a_second_typeface_sets_the_headings(book):
    text = "# Title\n\n## Two\n\n### Three\n\nPlain"
    pdf, _ = book(text, "--typeface", noto("Serif"), "--typeface", BUNDLED / "DejaVuSans.ttf")
    found = fonts_by_tag(pdf)
    assert found["H1"] == found["H2"] == found["H3"] == {"DejaVuSans"}
    assert found["P"] == {"NotoSerif-Regular"}


def test_large_print_keeps_its_own_typeface_and_borrows_what_that_lacks(book):
    font = saved_bar_font("bars.ttf", "Iあ")
    pdf, warnings = book("# I\n\nIあ", "--typeface", font, "--large-print", 18, "--lang", "ja")
    assert fonts_by_tag(pdf)["H1"] == {"AtkinsonHyperlegibleNext-ExtraBold"}
    assert fonts_by_tag(pdf)["P"] == {"AtkinsonHyperlegibleNext-Regular", "Bars-Regular"}
    assert warnings == ""


@pytest.mark.parametrize("cff", [False, True])
@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_each_format_prints_and_extracts_and_bold_shows_without_a_bold_font(book, cff, flavor):
    builder = bar_font(cff=cff)
    builder.font.flavor = flavor
    builder.save("bars.font")
    pdf, _ = book(STYLES, "--typeface", "bars.font")
    assert bars(pdf) == [100, 130, 100]
    for read in lines_by_pdfium, lines_by_poppler:
        assert "III" in [line.replace(" ", "") for line in read(pdf.content)]


def test_italic_leans_without_an_italic_font(book):
    pdf, _ = book(STYLES, "--typeface", saved_bar_font("bars.ttf"))
    leans = [char["matrix"][2] for char in pdf.pages[0].chars if char["text"] == "I"]
    assert leans == pytest.approx([0, 0, 0.2])


def test_a_variable_font_is_set_at_the_weight_asked(book):
    pdf, _ = book(STYLES, "--typeface", saved_bar_font("bars.ttf", variable=True))
    assert bars(pdf) == [200, 350, 200]


def test_a_collection_gives_its_family_s_styles(book):
    collection = TTCollection()
    for options in {}, {"family": "Other", "style": "Bold"}, {"style": "Bold", "stem": 300}:
        collection.fonts.append(TTFont(saved_bar_font(f"{len(collection)}.ttf", **options)))
    collection.save("bars.ttc")
    collection.close()
    assert bars(book(STYLES, "--typeface", "bars.ttc")[0]) == [100, 300, 100]


@pytest.mark.parametrize(
    ("regular", "bold"),
    [("Bars-Regular.ttf", "Bars-Bold.ttf"), ("bars.ttf", "barsbd.ttf"), ("B R.ttf", "B B.ttf")],
)
def test_bold_is_found_by_its_usual_names(book, regular, bold):
    saved_bar_font(bold, style="Bold", stem=300)
    assert bars(book(STYLES, "--typeface", saved_bar_font(regular))[0]) == [100, 300, 100]


def test_a_neighbour_that_is_damaged_or_of_another_family_is_passed_over(book):
    saved_bar_font("Bars-Bold.ttf", family="Other", style="Bold", stem=300)
    Path("Bars-Italic.ttf").write_bytes(b"OTTO")
    assert bars(book(STYLES, "--typeface", saved_bar_font("Bars.ttf"))[0]) == [100, 130, 100]


@pytest.mark.parametrize("kind", ["layers", "bitmaps"])
def test_a_colour_emoji_prints_in_colour_and_is_heard(book, kind):
    builder = bar_font("😀I", stem=600)
    if kind == "layers":
        builder.setupCOLR({"u1F600": [("u0049", 0)]})
        builder.setupCPAL([[(1, 0, 0, 1)]])
    else:
        Image.new("RGB", (20, 20), "red").save(png := BytesIO(), "png")
        strike, builder.font["sbix"] = Strike(ppem=20), newTable("sbix")
        glyph = Glyph(glyphName="u1F600", graphicType="png ", imageData=png.getvalue())
        strike.glyphs["u1F600"], builder.font["sbix"].strikes[20] = glyph, strike
    builder.save("emoji.ttf")
    pdf, warnings = book("# T\n\na😀b", "--font", "emoji.ttf")
    assert (pdf.text, warnings) == ("T a😀b", "")
    assert "a😀b" in " ".join(lines_by_pdfium(pdf.content))
    assert {colour: n for n, colour in rendered(pdf, 2).getcolors(2**16)}[255, 0, 0] > 150


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged, or was cut short"),
        (lambda data: data[:4], "damaged, or was cut short"),
        (lambda data: b"wOF2" + bytes(60), "damaged, or was cut short"),
        (lambda data: b"", "not a font"),
        (lambda data: b"PK\3\4" + data, "Unpack it"),
    ],
)
def test_a_bad_font_is_refused_by_its_file(run, spoil, message):
    Path("book.md").write_text("# T")
    Path("bad.ttf").write_bytes(spoil((BUNDLED / "DejaVuSansMono.ttf").read_bytes()))
    result = run("rulebook", "book.md", "--typeface", "bad.ttf")
    assert result.exit_code == 1
    assert result.stderr.startswith("bad.ttf: ") and message in result.stderr


@pytest.mark.parametrize(
    ("bits", "allowed"), [(2, False), (0x200, False), (4, True), (0x108, True)]
)
def test_a_licence_that_forbids_embedding_is_refused_by_name(run, bits, allowed):
    Path("book.md").write_text("# I")
    result = run("rulebook", "book.md", "--typeface", saved_bar_font("b.ttf", licence=bits))
    assert (result.exit_code == 0) == allowed
    assert ('b.ttf: the licence of "Bars" forbids' in result.stderr) != allowed


def test_a_web_font_without_its_extra_names_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "brotli", None)
    Path("book.md").write_text("# T")
    Path("a.woff2").write_bytes(b"wOF2")
    assert "the extra named woff" in run("rulebook", "book.md", "--font", "a.woff2").stderr


def test_fonts_are_subset(book):
    pdf, _ = book("# Title\n\nA few words.", "--typeface", noto("Serif"))
    assert len(pdf.content) < 30_000 < noto("Serif").stat().st_size / 10


def game_with(fonts):
    Path("game").mkdir(exist_ok=True)
    Path("game/rules.md").write_text(STYLES)
    Path("game/game.yaml").write_text(
        "format: 1\nname: g\ntitle: G\npieces:\n  rules: {kind: rulebook, file: rules.md}\n"
        f"theme:\n  fonts:\n    {fonts}\n"
    )


@pytest.mark.parametrize(
    ("fonts", "wanted"),
    [
        ("body: {regular: a.ttf, bold: wide.ttf}", [100, 400, 100]),
        ("body: {regular: v.ttf, weight: 300}", [150, 350, 150]),
        ("body: a.ttf", [100, 130, 100]),  # its bold is a link that leads out of the folder
    ],
)
def test_a_theme_names_its_fonts(run, fonts, wanted):
    game_with(fonts)
    saved_bar_font("game/a.ttf"), saved_bar_font("game/v.ttf", variable=True)
    saved_bar_font("game/wide.ttf", family="Wide", stem=400)
    Path("game/a-Bold.ttf").symlink_to(
        Path(saved_bar_font("o.ttf", style="Bold", stem=300)).resolve()
    )
    assert run("build", "game", "--out", "kit", "--format", "pdf").exit_code == 0
    assert bars(Pdf("kit/rules.pdf")) == wanted


@pytest.mark.parametrize(
    ("fonts", "message"),
    [
        ("body: Bar.ttf", 'Did you mean "Bars.ttf"'),
        ("body: ../out.ttf", "outside the game's folder"),
        ("body: {regular: Bars.ttf, blod: Bars.ttf}", 'Did you mean "bold"'),
        ("body: {bold: Bars.ttf}", '"regular" is missing'),
    ],
)
def test_a_theme_s_fault_is_told_at_its_line(run, fonts, message):
    game_with(fonts)
    shutil.copy(saved_bar_font("game/Bars.ttf"), "out.ttf")
    assert re.match(rf"game/game.yaml:8: .*{message}", run("check", "game").stderr)
