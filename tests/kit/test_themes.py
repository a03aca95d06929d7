"""Themes, and the deck that is laid out as a whole, on real output."""

import re
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

from support.print_shop import assert_printable, type_size
from support.reading import Pdf

FACES = {
    "modern": "LeagueSpartan",
    "storybook": "Fredoka",
    "fantasy": "Cinzel",
    "antique": "FELL",
    "future": "ChakraPetch",
}
DECK = """Name,Type,Cost,Speed,Armour,Range,Text,Icon,Qty
Fox,Beast,0,3,,,Bite.,fox,3
Owl,Bird,2,5,1,2,"Look at three cards, and keep the one that suits you. Discard the rest.",owl,3
Elk,Beast,4,,7,,Stand firm.,deer,3
"""
BOOK = "# Salt Road\n\n## Weather\n\n> [!NOTE]\n> Rain is rare.\n\n" + "The road goes on. " * 250


@pytest.fixture
def make(run):
    def make(command, text, *options):
        name = {"cards": "ember wars.csv", "rulebook": "road.md"}[command]
        Path(name).write_text(text, encoding="utf-8")
        out = f"{len(list(Path().glob('*.pdf')))}.pdf"
        result = run(command, name, "--paper", "a4", "--out", out, "--strict", *options)
        assert result.exit_code == 0, result.stderr
        return Pdf(out), out

    return make


def picture(path, index, scale=2):
    return pypdfium2.PdfDocument(path)[index].render(scale=scale, grayscale=True).to_pil()


def darkness(path, index):
    return 1 - ImageStat.Stat(picture(path, index)).mean[0] / 255


def words(page, pattern):
    found = page.extract_words(return_chars=True)
    return [word for word in found if word["top"] < 790 and re.fullmatch(pattern, word["text"])]


def faces(page, pattern):
    return {char["fontname"] for word in words(page, pattern) for char in word["chars"]}


@pytest.mark.parametrize(("theme", "face"), FACES.items())
def test_a_theme_dresses_cards_and_draws_their_back_in_little_ink(make, theme, face):
    pdf, path = make("cards", DECK, "--theme", theme)
    front, back = pdf.pages
    assert all(face in name for name in faces(front, "Fox") | faces(back, "Ember"))
    assert [name for name in faces(front, "Bite.") if "Atkinson" in name]
    assert [name for name in faces(front, "0") if "LeagueSpartan" in name]
    assert pdf.text.count("Ember wars") == 2  # the title, and the back once
    assert 0.03 < max(darkness(path, 0), darkness(path, 1)) < 0.1
    assert_printable(pdf)


@pytest.mark.parametrize(("theme", "face"), FACES.items())
def test_a_theme_gives_a_book_a_cover_and_changes_no_word(make, theme, face):
    (pdf, path), (plain, _) = make("rulebook", BOOK, "--theme", theme), make("rulebook", BOOK)
    assert pdf.printed(0).split() == ["Salt", "Road"]
    assert [name for name in faces(pdf.pages[0], "Salt") if face in name]
    assert pdf.text == plain.text
    assert 0.02 < darkness(path, 0) < 0.1


def test_a_short_book_gets_no_cover_and_any_can_do_without(make):
    for text, *options in (BOOK[:200],), (BOOK, "--cover", "none"):
        assert "Rain" in make("rulebook", text, "--theme", "future", *options)[0].printed(0)


def test_a_cover_s_art_is_never_hidden_and_may_stand_alone(make):
    Image.new("RGB", (210, 297), "#404040").save("art.png")
    cover = "--cover", "art.png", "--cover-description", "Night."
    pdf, _ = make("rulebook", BOOK, *cover)
    (art,), (title, *_) = pdf.pages[0].images, pdf.pages[0].extract_words()
    assert title["bottom"] < art["top"]
    pdf, path = make("rulebook", BOOK, *cover, "--no-cover-title")
    assert picture(path, 0, 0.2).crop((1, 1, 118, 167)).getextrema() == (64, 64)
    assert pdf.printed(1).startswith("Salt Road")


def test_every_card_has_one_text_size_and_each_value_in_one_place(make):
    pdf, _ = make("cards", DECK)
    (page,), width, height = pdf.pages, 180, 252
    sizes = {type_size(word["chars"][0]) for word in words(page, r"Bite\.|Discard|Stand")}
    assert len(sizes) == 1
    for label, count in ("Speed", 6), ("Armour", 6), ("Range", 3):
        places = [(round(w["x0"] % width), round(w["top"] % height)) for w in words(page, label)]
        assert (len(places), len(set(places))) == (count, 1)
    boxes = [[float(n) for n in figure.raw.A.BBox] for figure in pdf.root.all("Figure")]
    assert len({round(box[3] - box[1]) for box in boxes}) == 1 and boxes[0][3] - boxes[0][1] > 50
    assert "[Figure: fox]" in pdf.text and "Icon" not in pdf.text


def test_an_unknown_icon_is_printed_with_its_nearest_names(run):
    Path("a.csv").write_text(DECK.replace("deer", "dear"))
    result = run("cards", "a.csv", "--out", "a.pdf")
    assert re.search(r'a.csv:4: .*"dear".*"deer"', result.stderr)
    assert "Icon: dear" in Pdf("a.pdf").text


@pytest.mark.parametrize("theme", FACES)
def test_a_back_s_pattern_is_the_same_upside_down(make, theme):
    _, path = make("cards", DECK, "--theme", theme, "--layout", "single")
    back = picture(path, 1, 5).crop((0, 0, 900, 1260))
    top, bottom = (each.crop((80, 80, 820, 200)) for each in (back, back.rotate(180)))
    assert ImageStat.Stat(ImageChops.difference(top, bottom)).mean[0] < 2
    assert ImageStat.Stat(top).stddev[0] > 10


def test_a_copied_theme_can_be_changed_and_reaches_a_game_s_pages(run):
    run("new", "g")
    assert run("themes", "fantasy", "--out", "g/mine").exit_code == 0
    assert "already there" in run("themes", "modern", "--out", "g/mine").stderr
    theme, game = Path("g/mine/theme.yaml"), Path("g/game.yaml")
    theme.write_text(theme.read_text().replace('accent: "#701616"', 'accent: "#123456"'))
    game.write_text(game.read_text().replace("preset: storybook", "preset: mine"))
    assert run("build", "g/", "--out", "kit", "--strict").exit_code == 0
    assert "--accent: #123456" in Path("kit/rulebook.html").read_text(encoding="utf-8")
    assert [name for name in faces(Pdf("kit/board.pdf").pages[0], "meadow") if "Cinzel" in name]


def test_a_part_that_is_built_again_keeps_the_kit_s_theme(run):
    run("new", "g")
    run("build", "g/", "--out", "kit", "--theme", "future", "--format", "pdf")
    before = Path("kit/cards.pdf").read_bytes()
    assert b"ChakraPetch" in before
    assert run("build", "g/", "--out", "kit", "--only", "cards", "--format", "pdf").exit_code == 0
    assert Path("kit/cards.pdf").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("notes: scroll", "notes: scrol", 'Did you mean "scroll"?'),
        ("notes: scroll", "note: scroll", 'unknown field "note"'),
        ('trim: "#b8923a"', 'trim: "gold"', '"gold" is no colour'),
        ("turns: 32", "turns: lots", '"int"'),
        ("turns: 32, path: M", "turns: 32, path: X", "not a path"),
        ("fill: trim, turns: 32", "fill: trin, turns: 32", 'Did you mean "trim"?'),
        ("font: Cinzel", "font: ../Cinzel", "outside"),
        ("corner: 2.4mm", "corner: big", '"big"'),
    ],
)
def test_a_fault_in_a_theme_names_its_line(run, old, new, message):
    run("themes", "fantasy")
    theme = Path("my-fantasy/theme.yaml")
    text = theme.read_text()
    theme.write_text(text.replace(old, new))
    Path("a.csv").write_text(DECK)
    result = run("cards", "a.csv", "--theme", "my-fantasy")
    line = text[: text.index(old)].count("\n") + 1
    assert f"theme.yaml:{line}: " in result.stderr and message in result.stderr
    assert (result.exit_code, Path("output").exists()) == (1, False)


def test_an_unknown_theme_gets_the_nearest(run):
    Path("a.csv").write_text(DECK)
    assert 'Did you mean "fantasy"?' in run("cards", "a.csv", "--theme", "fantsy").stderr


def test_a_small_card_gives_up_its_dress_before_its_text_goes_on_to_another(make):
    pdf, _ = make("cards", DECK, "--size", "mini")
    assert "of 2" not in pdf.printed(0) and pdf.printed(0).count("Discard") == 3


def test_a_title_names_the_deck_and_its_back(make):
    pdf, _ = make("cards", DECK, "--theme", "modern", "--title", "Wild Court")
    assert pdf.text.count("Wild Court") == 2 and "Ember" not in pdf.text


def test_a_further_header_may_rename_most_columns(run):
    rows = "Pack,Name,Level,Duty,Power", "A,Scout,Low,Watch,Run", "Pack,Threat,Kind,Harm,Power"
    Path("a.csv").write_text("\n".join([*rows, "B,Worm,Bug,Rot,Dig"]))
    run("cards", "a.csv", "--header", "--out", "a.pdf")
    cards = [card.text for card in Pdf("a.pdf").root.all("Sect")]
    assert len(cards) == 2 and "Harm: Rot" in cards[1] and "Duty" not in cards[1]


def test_pictures_that_are_turned_off_leave_no_names_behind(make):
    pdf, _ = make("cards", "Name,Art\nFox,art/fox.png\n", "--image-column", "none")
    assert "fox.png" not in pdf.text and "Fox" in pdf.text


def test_a_small_card_s_title_keeps_its_words_whole(make):
    rows = f"Name,Cost,Text,Icon\nMindConnect,1,{'Swap two cards. ' * 6},fox\n"
    pdf, _ = make("cards", rows, "--size", "mini", "--theme", "fantasy")
    assert words(pdf.pages[0], "MindConnect")


def test_a_theme_without_its_key_is_told_how_to_write_it(run):
    Path("game.yaml").write_text("format: 1\nname: g\ntitle: G\ntheme: fantasy\n")
    assert "game.yaml:4: theme: a name needs its key. Write theme: {preset: fantasy}." in (
        run("check", ".").output
    )
