"""Shaped and right-to-left text, as other programs read and draw it."""

import unicodedata
from itertools import pairwise
from pathlib import Path

import pytest

from support.fonts import lines_by_pdfium, lines_by_poppler, noto, saved_bar_font

SAMPLES = {
    "ar": ("SansArabic", ["يسحب كل لاعب ثلاث بطاقات", "لا تُحَرِّكْ القِطْعَةَ الأولى"]),
    "he": ("SansHebrew", ["כל שחקן לוקח שלושה קלפים", "שָׁלוֹם לַשַּׂחְקָן הָרִאשׁוֹן"]),
    "hi": ("SansDevanagari", ["हर खिलाड़ी तीन कार्ड लेता है", "द्वितीय क्षेत्र की स्थिति लिखिए"]),
    "th": ("SansThai", ["ผู้เล่นแต่ละคนจั่วไพ่สามใบ", "น้ำขึ้นให้รีบตัก"]),
}


def body_chars(pdf):
    return [char for char in pdf.pages[0].chars if char["tag"] not in ("H1", "Artifact")]


def left_to_right(pdf):
    return "".join(c["text"] for c in sorted(body_chars(pdf), key=lambda c: c["x0"])).strip()


@pytest.mark.parametrize("language", SAMPLES)
def test_two_readers_give_back_what_was_typed(book, language):
    font, lines = SAMPLES[language]
    text = "\n\n".join(["# T", f"## {lines[0]}", *lines])
    pdf, warnings = book(text, "--lang", language, "--font", noto(font))
    assert "no font" not in warnings
    wanted = [unicodedata.normalize("NFC", line) for line in (lines[0], *lines)]
    for read in lines_by_pdfium, lines_by_poppler:
        assert [line for line in read(pdf.content) if line][1 : len(wanted) + 1] == wanted


def test_a_vowel_on_both_sides_of_its_letter_comes_back_in_order(book):
    """poppler takes Noto Sans Tamil's widest kerning for a space, as the manual says."""
    line = "ஒவ்வொரு வீரரும் மூன்று சீட்டுகள்"
    pdf, _ = book(f"# T\n\n{line}", "--lang", "ta", "--font", noto("SansTamil"))
    by_pdfium, by_poppler = (
        unicodedata.normalize("NFC", "\n".join(read(pdf.content)))
        for read in (lines_by_pdfium, lines_by_poppler)
    )
    assert line in by_pdfium.splitlines()
    assert line.replace(" ", "") in by_poppler.replace(" ", "")


def test_arabic_letters_join(book):
    def patches_of_ink(text):
        pdf, _ = book(f"# T\n\n{text}", "--lang", "ar")
        top = min(char["top"] for char in body_chars(pdf))
        strip = pdf.images(288)[0].crop((0, top * 4, 2300, top * 4 + 60))
        inked = [strip.crop((x, 0, x + 1, 60)).getextrema()[0] < 128 for x in range(2300)]
        return sum(now and not before for before, now in pairwise(inked))

    assert (patches_of_ink("سلمسلم"), patches_of_ink("س ل م")) == (1, 3)


def test_pairs_are_kerned(book):
    pdf, _ = book("# T\n\nAV HH")
    a, v, _, h, other_h = body_chars(pdf)[:5]
    assert v["x0"] < a["x1"] - 0.3
    assert other_h["x0"] == pytest.approx(h["x1"], abs=0.02)


def test_a_ligature_is_one_glyph_and_is_heard_as_its_letters(book):
    pdf, _ = book("# T\n\nfind", "--typeface", noto("Serif"))
    assert [char["text"] for char in body_chars(pdf)] == ["fi", "n", "d"]


@pytest.mark.parametrize(
    ("language", "typed", "seen"),
    [
        ("en", "Say אבג דה now.", "Say הד גבא now."),
        ("en", "Say **אב** גד 12 הו.", "Say וה 12 דג בא."),
        ("he", "אב Red Fox גד 25.", ".25 דג Red Fox בא"),
        ("he", "אב [גד](https://example.org) *הו*!", "!וה דג בא"),
        ("he", "Only English here.", "Only English here."),
        ("he", "אב \u2066C++\u2069 גד", "דג C++ בא"),
    ],
)
def test_a_line_is_put_in_order(book, language, typed, seen):
    assert left_to_right(book(f"# T\n\n{typed}", "--lang", language)[0]) == seen


def test_a_right_to_left_paragraph_is_broken_before_it_is_turned(book):
    words = [a + b + "ם" for a in "אבגדהוזחט" for b in "כלמנסעפצ"]
    pdf, _ = book("# כותרת\n\n" + " ".join(words), "--lang", "he")
    for read in lines_by_pdfium, lines_by_poppler:
        lines = [line for line in read(pdf.content) if line.endswith("ם")]
        assert len(lines) > 2
        assert " ".join(lines).split() == words


def test_thai_breaks_between_words(book):
    words = ["ผู้", "เล่น", "แต่ละ", "คน", "จั่ว", "ไพ่", "สาม", "ใบ"]
    pdf, _ = book("# T\n\n" + "".join(words) * 20, "--lang", "th", "--font", noto("SansThai"))
    lines = lines_by_pdfium(pdf.content)[1:-1]
    assert len(lines) > 3 and "".join(lines) == "".join(words) * 20
    assert all(line.startswith(tuple(words)) and line.endswith(tuple(words)) for line in lines)


def test_thai_without_its_extra_names_it(book, monkeypatch):
    for module in "breaks", "scripts":
        monkeypatch.setattr(f"kitgen.writers.fonts.{module}.has_dictionaries", lambda: False)
    _, warnings = book("# T\n\n" + "ผู้เล่นแต่ละคน" * 20, "--lang", "th", "--font", noto("SansThai"))
    assert "the extra named thai" in warnings


def test_korean_breaks_at_its_spaces(book):
    words = ["플레이어는", "카드를", "뽑습니다."] * 20
    font = saved_bar_font("k.ttf", "".join(words))
    pdf, _ = book("# T\n\n" + " ".join(words), "--lang", "ko", "--font", font)
    assert " ".join(lines_by_poppler(pdf.content)).split()[1:61] == words


def test_no_line_starts_with_the_punctuation_that_follows_a_style(book):
    pdf, _ = book("# T\n\n" + " ".join(f"**{'m' * (n % 7 + 1)}** !" for n in range(300)))
    assert not any(line.startswith("!") for line in lines_by_pdfium(pdf.content))


def test_a_soft_hyphen_shows_only_where_the_line_breaks_and_is_not_heard(book):
    pdf, _ = book("# T\n\nDie erste " + "Spiel\xadfeld\xadmar\xadkie\xadrung " * 30)
    assert pdf.text == "T Die erste" + " Spielfeldmarkierung" * 30
    lines = pdf.pages[0].extract_text().splitlines()[1:-1]
    assert any(line.endswith("-") for line in lines)
    assert all(line.endswith(("-", "rung")) and "-" not in line[:-1] for line in lines)


def test_a_passage_in_another_language_is_tagged_with_it(book):
    pdf, _ = book('# T\n\nSay <span lang="fr">bonjour</span> twice.')
    assert [(str(span.raw.Lang), span.text) for span in pdf.root.all("Span")] == [("fr", "bonjour")]


def test_the_lettering_of_an_svg_is_checked_for_a_font(book, run):
    Path("map.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="40">'
        '<g transform="scale(2)"><text x="5" y="15">東京</text></g></svg>',
        encoding="utf-8",
    )
    text = "# T\n\n![A map of the two cities](map.svg)"
    assert book(text, "--font", saved_bar_font("j.ttf", "東京"))[1] == ""
    assert run("rulebook", "book.md").stderr.startswith("book.md:3: no font has")


def test_tall_letters_get_lines_that_hold_them(book):
    def line_height(height):
        font = saved_bar_font(f"{height}.ttf", "あ", height=height)
        pdf, _ = book("# T\n\n" + "あ" * 100, "--lang", "ja", "--font", font)
        first, second = sorted({char["matrix"][5] for char in body_chars(pdf)})[:2]
        return (second - first) / 12

    assert (line_height(700), line_height(1800)) == pytest.approx((1.33, 1.8), abs=0.01)


GERMAN = "Jede Spielerin entscheidet anschließend über zusätzliche Bewegungspunkte ihrer Figuren. "
NARROW = "--lang", "de", "--paper", "100x200mm"


def test_narrow_text_is_hyphenated_and_still_heard_and_found_whole(book):
    pdf, warnings = book("# T\n\n" + GERMAN * 5, *NARROW, "--hyphenate")
    assert (pdf.text, warnings) == ("T " + (GERMAN * 5).strip(), "")
    lines = pdf.pages[0].extract_text().splitlines()
    broken = {line.split()[-1] for line in lines if line.endswith("-")}
    syllables = "Spie- Spiele- ent- entschei- anschlie- zusätz- zusätzli- Figu- "
    syllables += "Bewe- Bewegungs- Bewegungspunk-"
    assert broken and broken <= set(syllables.split())
    assert " ".join(lines_by_poppler(pdf.content)).count(GERMAN.strip()) == 5
    plain, _ = book("# T\n\n" + GERMAN * 5, *NARROW)
    assert "-" not in plain.printed(0)
    margin = pdf.pages[0].width - min(char["x0"] for char in body_chars(pdf))
    assert max(c["x1"] for c in pdf.pages[0].chars if c["text"] == "-") <= margin + 0.05


def test_a_word_longer_than_its_line_is_broken_at_a_syllable(book):
    word = "Donaudampfschifffahrtsgesellschaftskapitänsanwärterprüfungsordnung"
    pdf, _ = book(f"# T\n\n{word}", *NARROW, "--hyphenate")
    assert pdf.text == f"T {word}"
    assert pdf.pages[0].extract_text().splitlines()[1].endswith("-")


@pytest.mark.parametrize("options", [("--lang", "de"), (*NARROW, "--large-print", 16)])
def test_wide_text_and_large_print_are_not_hyphenated(book, options):
    assert "-" not in book("# T\n\n" + GERMAN * 9, *options, "--hyphenate")[0].printed(0)
