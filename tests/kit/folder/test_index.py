"""What a kit's index says, for any game."""

import html5lib
import pytest

import kitgen
from support.card_games import write_game

FILES = {
    "a.md": "# Notes\n\nSome words.\n",
    "cards.csv": "Name,Text,GM notes\nAxe,Chop.,cursed\nBow,Shoot.,stolen\n",
    "fr.csv": "Name,Text,GM notes\nHache,Coupe.,maudite\nArc,Tire.,volé\n",
}
PIECES = {
    "map": {"kind": "board", "sheets": [{"cell": "20mm", "rows": 1, "columns": 2}]},
    "guide": {"kind": "rulebook", "file": "a.md", "seat": "gm", "summary": "For the <GM>."},
    "book": {"kind": "rulebook", "file": "a.md"},
}


def index(game="g", lang=None, **options):
    loaded = kitgen.load_game(game, language=lang)
    folder = kitgen.build_kit(loaded, "k", **{"seed": "oak", "formats": ["html"]} | options).folder
    return html5lib.parse((folder / "index.html").read_bytes(), namespaceHTMLElements=False)


def entries(page):
    panels = (each for each in page.iter("div") if each.find("h3") is not None)
    return [(each.find(".//a").get("href"), each.find("p").text) for each in panels]


def text(page):
    return " ".join("".join(page.find(".//main").itertext()).split())


def test_it_says_what_the_game_is_and_describes_each_document_once_with_the_rules_first():
    write_game(PIECES, FILES, summary="A race & a chase.", language="en")
    page = index(formats=["html", "txt"])
    assert text(page).startswith("G A race & a chase. Start here G: Notes How to play. book.txt")
    assert entries(page)[1:4] == [
        ("guide.html", "For the <GM>."),
        ("map.html", "What to play on, and what is on each space."),
        ("kit.html", "The documents together in one file, to print in one go."),
    ]
    links = [each.get("href") for each in page.iter("a")]
    assert len(links) == len(set(links)) == 10


def test_it_is_the_same_whichever_builds_made_the_folder():
    write_game(PIECES, FILES, language="de")
    for name in "kit", "map", "guide":
        index(only=[name])
    in_parts = entries(index(only=["book"]))
    assert in_parts[0] == ("book.html", "So wird gespielt.")
    assert in_parts == entries(index(formats=None))


@pytest.mark.parametrize(
    ("game", "seat", "name"),
    [("abelian", "north", "North"), ("brain-bugs", "bugs-1", "Brain Bug 1")],
)
def test_it_names_its_seat_in_a_game_with_no_secret(game, seat, name):
    page = index(game, seat=seat, only=["reference"])
    assert page.find(".//title").text.endswith(f": {name}")
    assert f"This folder is for one seat: {name}." in text(page)
    assert "Drawn" not in text(page)


@pytest.mark.parametrize("lang", [None, "fr"])
@pytest.mark.parametrize("kind", ["deck", "table"])
def test_a_seat_is_told_its_own_hand_which_no_piece_prints(kind, lang):
    rules = {"seats": ["north", "south"], "draws": {"hand": {"per": "seat", kind: "cards.csv"}}}
    french = {"fr": {"files": {"cards.csv": "fr.csv"}}}
    write_game(PIECES, FILES, rules=rules, language="en", languages=french)
    names = ["Hache", "Arc"] if lang else ["Axe", "Bow"]
    if (
        kitgen.roll_setup(kitgen.load_game("g"), "oak").start.draws["hand"]["north"]["name"]
        == "Bow"
    ):
        names.reverse()
    said = text(index(lang=lang, seat="north"))
    assert f"Hand for north: {names[0]}" in said
    assert [
        w for w in (names[1], "south", "cursed", "stolen", "maudite", "volé") if w in said
    ] == []
    assert "Hand for" not in text(index(lang=lang))
