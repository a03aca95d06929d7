"""Drafts, reprints, and images for print shops."""

from pathlib import Path

import pytest
from PIL import Image

from kitgen.writers.pdf.fingerprints import PrintedCards
from support.card_games import CARDS, TITLE, deck, mm, write_game
from support.reading import Pdf


def titles(path):
    return [heading.text for heading in Pdf(path).root.all("H1", "H2") if len(heading.text) == 3]


@pytest.mark.parametrize(
    ("command", "whole", "reprint"),
    [
        (("build", "g", "--out", "k"), "k/p.pdf", "k/reprint/p.pdf"),
        (("cards", "g/cards.csv", "--out", "a.pdf"), "a.pdf", "a-reprint.pdf"),
    ],
    ids=["build", "cards"],
)
def test_a_reprint_has_only_its_cards_and_leaves_the_deck(run, command, whole, reprint):
    write_game({"p": deck(TITLE, {"at": mm(5, 20, 40, 9), "text": "{{ card.cost }}"})})
    assert "Build the whole deck" in run(*command, "--changed").stderr
    run(*command)
    before = Path(whole).read_bytes()
    assert "No card differs" in run(*command, "--changed").output
    run(*command, "--card", "hex")
    assert titles(reprint) == ["Hex"]
    Path("g/cards.csv").write_text(CARDS.replace("Axe,Weapon,5", "Bow,Weapon,1,\nAxe,Weapon,4"))
    run(*command, "--changed")
    assert titles(reprint) == ["Bow", "Axe"]
    assert Path(whole).read_bytes() == before
    assert '"Axe"' in run(*command, "--card", "Axx").stderr


def test_a_draft_builds_what_overflows_and_outlines_it(run):
    write_game({"p": deck(TITLE, {"at": mm(5, 20, 20, 6), "text": "Far too many words. " * 9})})
    assert run("build", "g", "--out", "k").exit_code == 1
    result = run("build", "g", "--out", "k", "--draft")
    assert (result.exit_code, "warning" in result.stderr) == (0, True)
    page = Pdf("k/p.pdf").pages[0]
    assert (57, 17) in {(round(box["width"]), round(box["height"])) for box in page.rects}


@pytest.mark.parametrize(
    ("shop", "pixels"), [("thegamecrafter", (825, 1125)), ("makeplayingcards", (822, 1122))]
)
def test_a_shop_gets_its_exact_size_and_text_near_the_edge_is_told(run, shop, pixels):
    write_game({"p": deck(TITLE, {"at": mm(0, 40, 40, 9), "text": "Edge", "padding": 0})})
    result = run("build", "g", "--out", "k", "--shop", shop)
    assert "safe area" in result.stderr
    sizes = []
    for path in Path("k").glob("*.png"):
        with Image.open(path) as image:
            sizes.append(image.size)
    assert sizes == [pixels] * 2


each_command = pytest.mark.parametrize(
    ("command", "reprint"),
    [
        (("build", "g", "--out", "k", "--format", "pdf"), "k/reprint/p.pdf"),
        (("cards", "g/cards.csv"), "output/cards-reprint.pdf"),
        (("cards", "g/cards.csv", "--out", "a.pdf"), "a-reprint.pdf"),
    ],
    ids=["build", "cards", "cards --out"],
)


def printed_titles(path):
    words = (word["text"] for page in Pdf(path).pages for word in page.extract_words())
    return [word for word in words if word in ("Axe", "Bow", "Hex")]


def list_cards(*rows):
    Path("g/cards.csv").write_text("\n".join(["Title,Copies", *rows]))


@each_command
def test_changed_prints_just_the_copies_that_are_new(run, command, reprint):
    write_game({"p": deck(TITLE)})
    list_cards("Axe,2", "Bow,1", "Hex,3")
    run(*command)
    list_cards("Axe,4", "Bow,1", "Hex,2", "Bow,1")
    run(*command, "--changed")
    assert printed_titles(reprint) == ["Axe", "Axe", "Bow"]
    list_cards("Axe,1", "Hex,3", "Axe,1")
    assert "The last full build had 1 card more" in run(*command, "--changed").stdout


@each_command
def test_a_draft_is_not_the_last_build(run, command, reprint):
    write_game({"p": deck(TITLE)})
    list_cards("Axe,1")
    run(*command, "--draft")
    assert "without --draft" in run(*command, "--changed").stderr
    run(*command)
    list_cards("Axe,1", "Bow,1")
    assert "is kept as it was" in run(*command, "--draft").stdout
    run(*command, "--changed")
    assert printed_titles(reprint) == ["Bow"]


def test_each_table_of_a_room_gets_its_own_added_copy(run):
    command = "build", "g", "--out", "k", "--format", "pdf"
    write_game({"p": deck(TITLE, per="table")})
    list_cards("Axe,1")
    run(*command, "--tables", 3)
    list_cards("Axe,2")
    run(*command, "--changed")
    assert [each.title for each in Pdf("k/reprint/p.pdf").bookmarks] == [
        f"Table {n}" for n in (1, 2, 3)
    ]
    run(*command, "--changed", "--table", 2)
    assert printed_titles("k/reprint/p.pdf") == ["Axe"]


def test_a_deleted_card_leaves_the_folder_for_a_shop(run):
    command = "build", "g", "--out", "k", "--shop", "thegamecrafter"
    write_game({"p": deck(TITLE)})
    run(*command)
    Path("k/p-card-009-mine.png").write_bytes(b"my own")
    list_cards("Hex,1")
    assert "p-card-001-axe.png and p-card-002-hex.png" in run(*command).stdout
    images = sorted(path.name for path in Path("k").glob("*.png"))
    assert images == ["p-card-001-hex.png", "p-card-009-mine.png"]


def test_a_pdf_with_one_mark_for_all_the_copies_of_a_card_is_understood(run, monkeypatch):
    def as_in_the_second_release(document, fingerprints):
        return " ".join(map(fingerprints.of, document.cards))

    write_game({})
    list_cards("Axe,3", "Bow,1")
    with monkeypatch.context() as patch:
        patch.setattr(PrintedCards, "marks", as_in_the_second_release)
        run("cards", "g/cards.csv")
    list_cards("Axe,3", "Bow,2")
    run("cards", "g/cards.csv", "--changed")
    assert printed_titles("output/cards-reprint.pdf") == ["Bow"]
