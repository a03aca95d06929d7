"""What a player must notice is on the screen, whatever the zoom and the scroll."""

import pytest
from playwright.sync_api import expect

from support.served import get, post, state

ZOOMS = pytest.mark.parametrize("zoom", ["page", "text"])


def doubled(player, zoom):
    if zoom == "page":
        player.page.set_viewport_size({"width": 180, "height": 370})
    else:
        player.page.evaluate("document.documentElement.style.fontSize = '200%'")
    return player


def test_a_second_tap_is_seen_not_to_be_taken_and_a_later_one_is(phone, abelian):
    north = phone(abelian["north"])
    north.tap("A1,", again_after=200)
    sign = north.page.get_by_role("status")
    expect(sign).to_have_text("Second tap not taken")
    expect(sign).to_be_in_viewport(ratio=1)
    north.settle()
    assert state()["boards"]["north"][0][0] == 2
    north.press("A1,")
    assert (state()["boards"]["north"][0][0], sign.inner_text()) == (3, "")


@ZOOMS
def test_a_zoomed_phone_shows_the_whole_board_under_a_small_header(phone, abelian, zoom):
    north = doubled(phone(abelian["north"]), zoom)
    page = north.page
    assert page.locator("header").bounding_box()["height"] < page.viewport_size["height"] / 9
    hidden = "boards => boards.map((board) => board.scrollWidth - board.clientWidth)"
    assert page.locator(".board").evaluate_all(hidden) == [0] * 4
    assert north.tab.sideways_scroll() == 0


@ZOOMS
def test_a_zoomed_phone_shows_a_roll_to_whoever_made_it_and_to_the_others(phone, ready, zoom):
    for line in "scene prepare Dev", "dice mental":
        post(ready["cyber-1"], line)
    cyber, bug = (doubled(phone(ready[seat]), zoom) for seat in ("cyber-1", "bugs-2"))
    cyber.press("Roll ")
    for player in cyber, bug:
        result = player.lead.locator(".lines").first
        expect(result).to_have_text(state()["play"]["last_result"])
        expect(result).to_be_in_viewport(ratio=0.99 if player is cyber else 0.5)
    post(ready["bugs-1"], "scene prepare")
    expect(cyber.lead.locator(".dice")).to_have_count(0)


def test_a_turn_that_comes_out_of_sight_calls_its_player_and_moves_nothing(phone, ready):
    bug, other = phone(ready["bugs-1"]), phone(ready["bugs-2"])
    for player in bug, other:
        player.field("Command").fill("sho")
    post(ready["cyber-1"], "pass")
    call = bug.button("It is your turn")
    expect(call).to_be_in_viewport(ratio=1)
    expect(bug.field("Command")).to_be_in_viewport()
    expect(bug.field("Command")).to_be_focused()
    other.reads("Brain Bug 1's turn")
    expect(other.page.locator("#call")).to_be_hidden()
    bug.press(call)
    expect(bug.page.get_by_role("heading", name="Your turn")).to_be_in_viewport(ratio=0.9)
    expect(call).to_be_hidden()


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_new_address_is_shown_under_the_name_of_its_seat(phone, abelian, has_scripts):
    gm = phone(abelian["gm"], java_script_enabled=has_scripts)
    post(abelian["north"], "add A1")
    east = gm.page.locator("[name=invitation]", has_text="East")
    for summary in east.locator("summary").all():
        gm.press(summary)
    top = east.bounding_box()["y"]
    gm.press("Stop this address", again_after=200 if has_scripts else None)
    expect(east.get_by_text("East has a new address.")).to_be_in_viewport()
    assert [get(each)[0] for each in (abelian["east"], east.locator("a").inner_text())] == [
        404,
        200,
    ]
    if has_scripts:
        assert east.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_tile_keeps_each_word_of_a_name_whole(phone, blank):
    for number in range(11, 16):
        post(blank["host"], f"name {number} Bartholomew Featherstonehaugh{'abcde'[number - 11]}")
    bug = phone(blank["bugs-1"])
    names = bug.page.locator(".tile > span", has_text="Bartholomew")
    count_lines = """names => names.map((name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    })"""
    assert (names.evaluate_all(count_lines), bug.tab.sideways_scroll()) == ([2] * 5, 0)
