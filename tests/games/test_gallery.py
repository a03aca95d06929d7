"""The gallery's games of chance and secrets."""

import json
import re
from pathlib import Path

import pytest

import kitgen
from support.reading import Pdf
from support.served import get, post, serving

GALLERY = Path(__file__).parents[2] / "docs/gallery"
GAMES = "false-light", "dead-letters", "garden-bingo"


def build(name, *overrides, **options):
    kit = kitgen.build_kit(kitgen.load_game(GALLERY / name, overrides), "k", seed="oak", **options)
    assert kit.warnings == ()
    return kit.folder


@pytest.mark.parametrize("name", GAMES)
def test_each_is_short(name):
    assert len((GALLERY / name / "game.yaml").read_text(encoding="utf-8").splitlines()) < 60


@pytest.mark.parametrize("players", [5, 10])
def test_false_light_tells_each_seat_only_what_its_role_knows(players):
    game = kitgen.load_game(GALLERY / "false-light", [f"players={players}"])
    roles = kitgen.roll_setup(game, "oak").start.draws["role"]
    wreckers = [seat.title() for seat in roles if roles[seat] == "wrecker"]
    assert (len(wreckers), list(roles.values()).count("pilot")) == ({5: 2, 10: 4}[players], 1)
    for seat, role in {role: (seat, role) for seat, role in roles.items()}.values():
        folder = build("false-light", f"players={players}", seat=seat, formats=["txt"])
        front = (folder / "roles.txt").read_text(encoding="utf-8").partition("Back")[0]
        known = {"wrecker": wreckers, "pilot": wreckers[:1], "keeper": []}[role]
        assert re.findall(r"Player \d+", front) == known
        assert json.loads((folder / "setup.json").read_bytes())["draws"] == {"role": {seat: role}}


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_hundred_bingo_cards_take_25_upright_sheets(paper):
    pages = Pdf(
        build("garden-bingo", only=["cards"], formats=["pdf"], paper=paper) / "cards.pdf"
    ).pages
    assert (len(pages), pages[0].width < pages[0].height) == (25, True)
    assert pages[-1].extract_text().count("FREE") == 4


def test_the_key_is_on_the_clerks_page_alone():
    with serving(GALLERY / "dead-letters") as server:
        clerk, carriers = server.seats["clerk"], server.seats["carriers"]
        assert post(clerk, "read key")[1].count("dog") == 3
        told = [
            get(carriers)[1],
            *(post(carriers, line)[1] for line in ("read key", "show", "look")),
        ]
        assert "dog" not in "".join(told)
        assert "Carriers moves the coin 1 to B2: " in post(carriers, "move coin 1 to B2")[1]


@pytest.mark.slow
def test_a_role_and_a_bingo_card_are_served():
    with serving(GALLERY / "false-light", "--players", 5, state="roles.json") as server:
        assert re.match("Keeper|Pilot|Wrecker", post(server.seats["player 5"], "read hand")[1])
    with serving(GALLERY / "garden-bingo") as server:
        page = get(server.seats["player 100"])[1]
        assert (page.count('class="spaces'), "Garden Bingo 100" in page) == (1, True)
        assert "Calls" not in page and "Calls" in get(server.seats["gm"])[1]
