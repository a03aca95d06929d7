"""A game of the designer's own, on a seat's page."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.served import get, post, requested, serving, state

DOCS = Path(__file__).parents[3] / "docs"


def pictures_on(address):
    return re.findall(r'src="(pictures/[^"]+)"', get(address)[1])


def test_a_seat_can_fetch_only_the_faces_that_its_page_has_shown():
    Path("deck.csv").write_text("Name,Text\nAxe,Chop.\nBow,Shoot.\n")
    with serving("deck.csv", "--players", 2) as server:
        one, two, gm = server.seats.values()
        post(gm, "give axe to player 1")
        (face,) = pictures_on(one)
        with requested(one + face) as response:
            width, height = Image.open(BytesIO(response.read())).size
        assert width / height == pytest.approx(2.5 / 3.5, abs=0.01)
        assert (pictures_on(two), get(two + face)[0]) == ([], 404)
        post(one, "play axe")
        assert face not in pictures_on(two) != []


@pytest.mark.parametrize("scripts", [True, False])
def test_every_move_is_at_most_two_presses_with_scripts_or_without(phone, scripts):
    with serving(DOCS / "tide-pool", "--seed", "oak") as server:
        post(server.seats["gm"], "give pinch to sun")
        sun = phone(server.seats["sun"], java_script_enabled=scripts)
        page = sun.page

        def press(name, said):
            sun.press(name)
            expect(page.locator("main")).to_contain_text(said)

        press("Play", "First choose which one")
        page.get_by_role("radio", name="Pinch").check()
        press("Read", "Take 1 shell from a crab next to you.")
        page.get_by_role("radio", name="Pinch").check()
        press("Give to Moon", "Sun gives Moon Pinch.")
        expect(page.locator(":checked")).to_have_count(0)
        press("B2", "Sun moves their crab to B2")
        press("+2", "Sun's shells: up 2, to 2.")
        sun.field("A rule, by some of its words").fill("tie")
        press("Find the rule", "On a tie, Moon wins.")
        press("End my turn", "The turn passes to Moon.")


@pytest.mark.parametrize(
    ("game", "seat", "move", "left", "top"),
    [
        ("tide-pool", "sun", "move to F3", 0.88, 0.81),
        ("gallery/honeymoor", "amber", "move bee 1 to C3", 0.5, 0.5),
        ("gallery/salt-post", "player 1", "move to Last Post", 0.83, 0.67),
    ],
)
def test_a_pawn_stands_on_its_space_and_the_page_passes_axe(phone, game, seat, move, left, top):
    with serving(DOCS / game) as server:
        post(server.seats[seat], move)
        for address in server.seats[seat], server.seats["gm"]:
            player = phone(address)
            board = player.page.locator(".spaces img")
            board.scroll_into_view_if_needed()
            assert board.evaluate("image => image.decode().then(() => image.naturalWidth)") > 1000
            whole, space = (
                board.bounding_box(),
                player.button(re.compile(f"^{move.split('to ')[1]}")),
            )
            box = space.bounding_box()
            expect(space.locator(".pawn")).to_have_count(1)
            assert [
                (box[start] + box[length] / 2 - whole[start]) / whole[length]
                for start, length in (("x", "width"), ("y", "height"))
            ] == pytest.approx([left, top], abs=0.03)
            assert (player.tab.violations(), player.tab.sideways_scroll()) == ([], 0)


def test_the_arrow_keys_walk_a_board_of_hexes(phone):
    with serving(DOCS / "gallery/honeymoor") as server:
        amber = phone(server.seats["amber"])
        amber.page.get_by_role("radio", name="Bee 2").check()
        for key in "Tab", "ArrowRight", "ArrowRight", "ArrowDown", "End", "ArrowLeft", "Enter":
            amber.page.keyboard.press(key)
        amber.hears("Amber moves their bee 2 to B5")
        assert list(state()["play"]["pawns"].values()) == ["B5"]
