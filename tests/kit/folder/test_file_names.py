import re
from pathlib import Path

import pytest

import kitgen
from kitgen.kit.folder.file_names import Edition, clashes, edition_of, files_told, portable
from kitgen.writers.formats import FORMATS
from support.card_games import TITLE, deck, write_game
from support.checkers import program

BOOK = {"kind": "rulebook", "file": "r.md"}
RULES = {"r.md": "# Rules\n\nTake turns.\n"}


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("CON", "CON_"),
        ("nul.tar.gz", "nul_.tar.gz"),
        ("Com¹ .pdf", "Com¹_ .pdf"),
        ("lpt9", "lpt9_"),
    ],
)
def test_a_name_that_windows_reserves_is_changed(name, safe):
    assert portable(name) == safe


@pytest.mark.parametrize("name", ["console.pdf", "com10", "aux-cards.pdf", "a.con"])
def test_other_names_are_left(name):
    assert portable(name) == name


def test_a_game_with_reserved_names_builds_whole_under_others(run):
    write_game({"aux": BOOK, "aux_": BOOK, "com1": deck(TITLE)}, RULES, name="con")
    result = run("build", "g", "--strict", "--format", "html")
    assert "Windows reserves the name aux, so its files are named aux__." in result.stdout
    folder = Path("output/con_")
    pages = {"aux__.html", "aux_.html", "com1_.html", "kit.html", "accessibility.html"}
    assert {path.name for path in folder.glob("*.html")} == {*pages, "index.html"}
    assert set(re.findall(r'href="(\w+\.html)"', (folder / "index.html").read_text())) == pages
    kit = kitgen.build_kit(kitgen.load_game("g"), only=["com1"], formats=["html"])
    assert ("com1_.html" in kit.pages, kit.removed) == (True, [])
    assert run("play", "g", "--state", "s.json").stderr.count("no such file") == 0


def test_a_deck_is_not_given_the_reserved_name_of_its_list(run):
    Path("Aux.csv").write_text("Name,Text\nRope,Climb.\n")
    run("cards", "Aux.csv", "--format", "txt")
    assert [path.name for path in Path("output").glob("*.txt")] == ["Aux_.txt"]


def test_two_files_cannot_share_a_name_on_any_disk(run):
    assert len(clashes(["É.pdf", "e\u0301.PDF", "e.pdf"])) == 1
    write_game({"r": BOOK | {"booklet": True}, "r-booklet": BOOK}, RULES)
    assert "two files would be named r-booklet.pdf" in run("check", "g").stderr


def test_a_file_belongs_to_the_longest_name_that_fits():
    documents = "cards", "cards-extra"
    assert edition_of("cards-extra-tray.stl", documents) == Edition("cards-extra", "stl")
    assert edition_of("cards-tts-faces-1.png", documents) == Edition("cards", "tts")
    assert edition_of("cards.edited.pdf", documents) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_every_file_is_known_for_one_of_its_format(name):
    program("lou_translate")
    game = kitgen.load_game(Path(__file__).parents[3] / "docs" / "tide-pool")
    kit = kitgen.build_kit(game, seed="oak", formats=[name], dpi=30)
    own = [each for each in kit.pages if not each.startswith(("accessibility", "index", "setup"))]
    assert {edition_of(each, [*game.pieces, "kit"]).format for each in own} == {name}


def test_many_files_are_gathered_and_every_edition_is_still_named():
    editions = ["a.pdf", "a.txt", "b.pdf", "b.txt", "c.tts.json"]
    images = [f"c-{n}.png" for n in range(12)]
    assert files_told([*editions, *images]) == "a and b (pdf, txt); c (tts.json); 12 PNG images"
