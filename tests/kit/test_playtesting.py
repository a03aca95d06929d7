"""Drafts, reprints, and images for print shops."""

from pathlib import Path

import pytest
from PIL import Image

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
