"""Whole games in browsers of a phone's size, by keyboard."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import phones
from support.served import post, serving

TIDE_POOL = Path(__file__).parents[3] / "docs/tide-pool"
SCRIPT = "<img src=x onerror=alert(1)>"


@pytest.fixture
def phone():
    with phones() as opened:
        yield opened


def press(tab, name):
    tab.page.get_by_role("button", name=name).first.press("Enter")


def hears(tab, words):
    expect(tab.page.get_by_role("log").locator("p").last).to_contain_text(words)


def choose(tab, label, option):
    tab.page.get_by_label(label, exact=True).select_option(label=option)


def test_abelian_is_played_on_three_phones(phone):
    with serving("abelian", "--seed", "oak") as server:
        north, east, gm = (phone(server.seats[seat]) for seat in ("north", "east", "gm"))
        east.page.get_by_role("button", name="B2,").focus()
        for key in "Tab", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter":
            north.page.keyboard.press(key)
        hears(east, "North fails: D2 now has 3.")
        north.page.keyboard.press("Enter")
        hears(north, "a tower")
        expect(north.page.get_by_role("button", name="D2, 4 tokens, tower")).to_be_focused()
        press(north, "End the turn")
        hears(east, "North's turn is over.")
        press(north, "Cascade")
        hears(east, "topple")
        expect(east.page.get_by_role("button", name="B2,")).to_be_focused()
        expect(east.page.get_by_role("table", name="North's board")).to_contain_text("D2: 0")
        press(gm, "Undo the last move")
        expect(north.page.get_by_role("button", name="D2, 4 tokens, tower")).to_be_visible()


@pytest.mark.slow
def test_brain_bugs_is_invented_opened_and_played_to_its_end(phone):
    with serving("brain-bugs", "--seed", "oak", "--blank", "--set", "players=3") as server:
        bug, cyber, host = map(phone, server.seats.values())
        assert list(server.seats) == ["bugs-1", "cyber-1", "host"]
        for tab in bug, cyber:
            tab.page.get_by_text("Card 1, Rank 5, unfinished").press("Enter")
        cyber.page.locator("#field-card-1-phrase").fill("the abbess")
        bug.page.locator("#field-card-1-name").fill(SCRIPT)
        press(bug, "Save card 1")
        hears(cyber, SCRIPT)
        press(cyber, "Save card 1")
        hears(cyber, f"{SCRIPT}: the abbess")
        assert host.page.locator("img").count() == 0

        press(bug, "Open for Brain Bug 1")
        hears(cyber, "Brain Bug 1 opens")
        choose(cyber, "First host for Cyber Mind 1", "Card 5, Rank 3")
        choose(cyber, "Second host for Cyber Mind 1", "Card 12, Rank 1")
        press(cyber, "Open for Cyber Mind 1")
        hears(bug, "Cyber Mind 1 opens")
        post(server.seats["host"], "countdown 1")
        hears(bug, "The countdown is at 1.")
        choose(bug, "Bug d4s", "12")
        press(bug, "Roll")
        for tab in cyber, host:
            hears(tab, "the game is over: the humans win")


def test_forms_work_without_scripts(phone):
    with serving("abelian", "--seed", "oak") as server:
        north = phone(server.seats["north"], java_script_enabled=False)
        press(north, "A1, 1 token")
        expect(north.page.get_by_role("group", name="Answer")).to_contain_text("A1 now has 2")
        north.page.get_by_role("link", name="Load the latest moves").click()
        assert json.loads(Path("state.json").read_bytes())["boards"]["north"][0][0] == 2


@pytest.mark.slow
@pytest.mark.parametrize("game", [["abelian"], ["brain-bugs", "--blank"], [TIDE_POOL]], ids=str)
def test_the_pages_pass_axe_fit_a_phone_and_ask_only_their_server(phone, game):
    with serving(*game, "--seed", "oak") as server:
        first, *_, referee = server.seats.values()
        for address, scheme in (first, "light"), (referee, "dark"):
            tab = phone(address, color_scheme=scheme)
            tab.page.locator("main > details, section > details").last.evaluate("d => d.open = 1")
            assert (tab.violations(), tab.sideways_scroll()) == ([], 0)
            assert "<p" not in tab.page.inner_text("body")
            assert all(each.startswith(address) for each in tab.requests)


def test_orca_says_each_cell_and_each_move_of_abelian(orca):
    with serving("abelian", "--seed", "oak") as server:
        orca.open(server.seats["north"], "chromium")
        assert "A1, 1 token" in orca.press("Tab")
        assert "A2, 2 tokens" in orca.press("Down")
        assert "North fails: A2 now has 3" in orca.press("Return") + orca.wait_for("placed")
        post(server.seats["east"], "fail east C3")
        assert orca.wait_for("East fails").count("East fails: C3 now has 2.") == 1
        orca.press("Return")
        post(server.seats["north"], "done")
        orca.wait_for("turn is over")
        assert "A2 topples" in orca.press("Return") + orca.wait_for("topple")


def test_orca_follows_brain_bugs_to_its_end(orca):
    with serving("brain-bugs", "--seed", "oak") as server:
        orca.open(server.seats["bugs-1"], "chromium")
        assert "Carys Reyes" in orca.press("Tab")
        assert "Rank 5" in orca.press("Return") + orca.wait_for("Traits")
        assert "Alisha Vickers, ridden by Brain Bug 2" in orca.press(*["Tab"] * 3)
        post(server.seats["host"], "countdown 1")
        post(server.seats["cyber-1"], "faces d8 8")
        assert "the game is over: the humans win" in orca.wait_for("humans win")
