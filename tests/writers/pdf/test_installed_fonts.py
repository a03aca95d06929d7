"""Characters that no bundled or named font has: an installed font, or else a refusal."""

import os
import re
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest
from fontTools.ttLib import TTCollection

from support.fonts import bar_font, lines_by_pdfium, noto, saved_bar_font
from support.reading import Pdf

CARDS = "name,text\n木筏,运送一个箱子。\n驳船,运送四个箱子。\n"
HAN = "".join(re.findall(r"[^\0-~]", CARDS))


@pytest.fixture(autouse=True)
def _fonts_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setenv("KITGEN_FONT_PATH", str(tmp_path / "installed"))
    Path("installed").mkdir()
    Path("cards.csv").write_text(CARDS, encoding="utf-8")


def install(family, characters=HAN, *, style="Regular", **options):
    path = Path("installed", f"{family}-{style}.ttf")
    return saved_bar_font(path, characters, family=family, style=style, **options)


def fonts_of(pdf, character):
    chars = (char for page in pdf.pages for char in page.chars if char["text"] == character)
    return {char["fontname"].partition("+")[2] for char in chars}


def test_an_installed_font_is_used_with_its_bold_and_named(run):
    install("Bars"), install("Bars", style="Bold", stem=300)
    result = run("cards", "cards.csv", "--out", "c.pdf", "--strict")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.count("Used the installed font Bars ") == 1
    pdf = Pdf("c.pdf")
    assert "运送一个箱子。" in lines_by_pdfium(pdf.content)
    assert (fonts_of(pdf, "木"), fonts_of(pdf, "运")) == ({"Bars-Bold"}, {"Bars-Regular"})


def test_a_variable_font_is_set_at_each_weight(book):
    install("Bars", variable=True)
    assert fonts_of(book("# T\n\n木 **木**")[0], "木") == {"Bars-wght400", "Bars-wght700"}


@pytest.mark.parametrize(
    ("language", "region"),
    [("zh", "SC"), ("zh-TW", "TC"), ("zh-Hant-HK", "HK"), ("ja", "JP"), ("ko", "KR"), ("en", "SC")],
)
def test_a_collection_gives_the_face_of_the_passage_s_region(book, language, region):
    collection = TTCollection()
    regions = "JP", "KR", "SC", "TC", "HK"
    collection.fonts = [bar_font("木", family=f"Bars {each}").font for each in regions]
    collection.save("installed/bars.ttc")
    install("Any")
    pdf, _ = book(f"# T\n\nA [木]{{lang={language}}}", "--lang", "en")
    assert fonts_of(pdf, "木") == {f"Bars{region}-Regular"}


def test_a_named_font_comes_first_and_the_search_is_for_the_rest(book):
    install("Bars")
    pdf, _ = book("# T\n\n木筏", "--font", saved_bar_font("mine.ttf", "木", family="Mine"))
    assert (fonts_of(pdf, "木"), fonts_of(pdf, "筏")) == ({"Mine-Regular"}, {"Bars-Regular"})


def test_fonts_that_cannot_serve_are_passed_over(book):
    install("A Restricted", licence=2), install("A Last Resort"), install("A Blank", stem=0)
    install("A Damaged", style="Bold")
    whole = install("A Damaged").read_bytes()
    Path("installed/A Damaged-Regular.ttf").write_bytes(whole.replace(b"glyf", b"gl\xbcf"))
    Path("installed/cut.ttf").write_bytes(whole[:-60])
    Path("installed/empty.otf").touch()
    Path("installed/gone.ttf").symlink_to("nowhere")
    install("Zed")
    assert fonts_of(book("# T\n\n木")[0], "木") == {"Zed-Regular"}


def test_the_choice_does_not_depend_on_the_order_of_the_files(book, monkeypatch):
    paths = [install(family) for family in ("One", "Two", "Six")]
    contents = set()
    for order in paths, paths[::-1]:
        monkeypatch.setattr("kitgen.sources.installed_fonts.font_paths", order.copy)
        contents.add(book("# T\n\n木")[0].content)
    assert len(contents) == 1


def test_letters_that_join_take_a_font_that_can_join_them_for_the_whole_word(book):
    install("Noto Sans", "کرے")
    Path("installed/arabic.ttf").symlink_to(noto("SansArabic"))
    pdf, _ = book("# T\n\nکرے", "--lang", "ur")
    assert fonts_of(pdf, "ر") == fonts_of(pdf, "ے") == {"NotoSansArabic-Regular"}


def test_text_that_needs_no_installed_font_makes_no_search(book, monkeypatch):
    monkeypatch.setattr("kitgen.sources.installed_fonts.font_paths", pytest.fail)
    assert book("# T\n\nЖизнь ♠ 🎲 👍🏽 q\u0323\u0307 a\u3000b שלום")[1] == ""


@pytest.mark.parametrize("edition", ["pdf", "png", "tts"])
def test_with_no_font_an_edition_that_would_draw_boxes_is_refused(run, edition):
    result = run("cards", "cards.csv", "--format", edition)
    assert result.exit_code == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith("cards.csv:2: no font has some Chinese characters (木 U+6728, 筏")
    assert "line 3" in message and "Install Noto Sans SC" in message
    assert [path.name for path in Path().rglob("*") if path.is_file()] == ["cards.csv"]


def test_editions_that_need_no_glyphs_need_no_font(run):
    result = run("cards", "cards.csv", "--format", "html,txt,epub", "--out", "c.html", "--strict")
    assert result.exit_code == 0
    assert "木筏" in Path("c.txt").read_text(encoding="utf-8")


def test_a_box_is_refused_wherever_it_would_be_drawn(run):
    Path("g").mkdir()
    Path("g/game.yaml").write_text(
        "format: 1\nname: g\ntitle: G\npieces:\n  b:\n    kind: board\n    sheets:\n"
        "      - {shape: hex, rows: 2, columns: 2, cell: 30mm, edges: {top: {words: 北}}}\n",
        encoding="utf-8",
    )
    assert "no font has some Chinese characters (北" in run("check", "g").stderr


def test_a_private_use_character_is_never_taken_from_an_installed_font(run):
    install("Icons", "\ue000")
    Path("r.md").write_text("# T\n\n\ue000", encoding="utf-8")
    assert "r.md:3: no font has some private-use characters" in run("rulebook", "r.md").stderr


@pytest.mark.skipif(sys.platform != "linux" or not find_library("fontconfig"), reason="fontconfig")
def test_the_system_is_asked_where_its_fonts_are(tmp_path):
    install("Bars")
    Path("fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}/installed</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    del environment["KITGEN_FONT_PATH"]
    command = sys.executable, "-m", "kitgen", "cards", "cards.csv"
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "Used the installed font Bars " in done.stdout
