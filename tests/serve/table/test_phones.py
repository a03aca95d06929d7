"""A seat's page under real thumbs, in a browser of a phone's size."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.served import post, serving, state

TIDE_POOL = Path(__file__).parents[3] / "docs/tide-pool"
SCRIPT = "<img src=x onerror=alert(1)>"


def moves():
    return [step["move"] for step in state().get("play", {}).get("history", [])]


def test_a_board_is_played_by_keyboard_and_the_focus_stays(phone, abelian):
    north, east = phone(abelian["north"]), phone(abelian["east"])
    east.button("B2,").focus()
    for key in "Tab", "Tab", "Tab", "ArrowDown", *["ArrowRight"] * 3, "Enter", "Enter":
        north.page.keyboard.press(key)
    east.hears("North fails: D2 now has 3.")
    assert moves() == ["fail north D2"]
    expect(north.button("D2, 3 tokens")).to_be_focused()
    expect(east.button("B2,")).to_be_focused()
    expect(east.page.get_by_role("table", name="North's board")).to_contain_text("D2: 3")


def test_a_quick_second_tap_is_not_taken_for_a_new_move(phone, abelian):
    north = phone(abelian["north"], delay=300)
    north.page.evaluate("""() => {
        for (const cell of ["A1", "C3"]) document.querySelector(`[value$=${cell}]`).click();
    }""")
    north.hears("That press did nothing")
    assert moves() == ["fail north A1"]


def test_news_has_its_own_place_and_only_its_newest_item(phone, ready):
    bug = phone(ready["bugs-1"])
    for line in "scene jump Roxanne by Dev", "dice mental", "roll":
        post(ready["cyber-1"], line)
    bug.hears("It is your turn")
    news = bug.page.get_by_role("log")
    expect(news.locator("> *")).to_have_count(1)
    assert news.evaluate("""news => {
        const own = news.getBoundingClientRect();
        const boxes = [...document.querySelectorAll("button")].filter((b) => b.checkVisibility());
        const isClear = (box) => box.bottom <= own.top || box.top >= own.bottom;
        return news.scrollHeight <= news.clientHeight
            && boxes.every((button) => isClear(button.getBoundingClientRect()));
    }""")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_dimmed_button_does_nothing_and_the_end_is_asked_about(phone, ready, has_scripts):
    post(ready["cyber-1"], "scene prepare Dev")
    host = phone(ready["host"], java_script_enabled=has_scripts)
    for name in "Roll", "Call time", "No, play on", "Call time":
        host.press(name)
    assert [each for each in host.tab.requests if each == ready["host"]] == [ready["host"]]
    if has_scripts:
        host.press("Undo the last move")  # which lies beside the question, and only dismisses it
        host.press("Call time")
    host.press("Yes, end it")
    host.reads("Time is called.")
    assert moves() == ["scene prepare Dev", "end"]


def test_a_draft_outlasts_a_reload_the_rules_other_moves_and_a_slow_save(phone, blank):
    bug = phone(blank["bugs-1"], delay=300)
    bug.unfold("Card 2,")
    bug.field("Name").fill(SCRIPT)
    bug.field("Answers to").select_option(label="Card 1")
    bug.page.reload()
    bug.page.get_by_role("link", name="Rules", exact=True).click()
    bug.page.get_by_role("link", name="Back to the game").click()
    post(blank["cyber-1"], "name 1 Ada")
    post(blank["cyber-1"], "card 2 trait3=kind")
    expect(bug.field("Trait 3")).to_have_value("kind")
    expect(bug.field("Answers to").locator(":checked")).to_have_text("Ada")
    bug.field("Who this is").fill("a nun")
    bug.page.evaluate("""() => {
        document.querySelector("#send-card-2").click();
        const phrase = document.querySelector("#field-card-2-phrase");
        phrase.value += " of note";
        phrase.dispatchEvent(new Event("input", {bubbles: true}));
    }""")
    bug.settle()
    assert state()["cast"][1]["phrase"] == "a nun"
    expect(bug.field("Who this is")).to_have_value("a nun of note")
    bug.press("Save card 2")
    card = state()["cast"][1]
    assert (card["name"], card["phrase"], card["superior"]) == (SCRIPT, "a nun of note", "Ada")
    assert bug.page.locator("img").count() == 0


def test_whoever_saves_a_card_second_is_shown_the_clash_and_chooses(phone, blank):
    bug, cyber = phone(blank["bugs-1"]), phone(blank["cyber-1"])
    for player, texts in (bug, ("Ada", "a nun", "old", "")), (cyber, ("Bo", "a monk", "", "wise")):
        player.unfold("Card 1,")
        for label, text in zip(("Name", "Who this is", "Trait 1", "Trait 2"), texts, strict=True):
            player.field(label).fill(text)
    bug.press("Save card 1")
    cyber.press("Save card 1", again_after=150)
    expect(cyber.page.locator(".clash").first).to_contain_text("made it “Ada”")
    assert state()["cast"][0]["name"] == "Ada"
    cyber.press("Keep theirs")
    cyber.press("Save card 1")
    card = state()["cast"][0]
    assert (card["name"], card["phrase"], card["traits"]) == ("Ada", "a monk", ["old", "wise"])
    expect(bug.field("Who this is")).to_have_value("a monk")


def test_a_choice_follows_the_person_and_is_dropped_if_they_leave_the_list(phone, ready):
    cyber = phone(ready["cyber-1"])
    cyber.press("Jump")
    choice = cyber.field("New host, from Dev Walcott (Rank 3)")
    choice.select_option(label="Roxanne Thapa, Rank 4")
    post(ready["host"], "swap Roxanne and Alisha")
    expect(choice.locator(":checked")).to_have_text("Roxanne Thapa, Rank 3")
    post(ready["host"], "undo")
    post(ready["host"], "swap Roxanne and Carys")
    expect(choice.locator(":checked")).to_have_text("Choose…")


def test_a_page_that_sleeps_catches_up_and_is_told_of_its_turn(phone, ready):
    bug = phone(ready["bugs-1"])
    turn = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    bug.page.evaluate(turn, True)
    for line in ["pass"] * 5:
        post(ready["host"], line)
    bug.reads("Cyber Mind 1's turn")
    bug.page.evaluate(turn, False)
    for words in "You missed 5 moves.", "It is your turn":
        bug.hears(words)
    bug.reads("Round 2")


def test_a_scene_is_played_without_scripts(phone, ready):
    cyber = phone(ready["cyber-1"], java_script_enabled=False)
    cyber.button("Prepare").click()
    cyber.field("Who acts").select_option(label="Dev Walcott")
    for name in "Frame the scene", "Physical 4", "1d8", "Roll 3d6 and 5d8":
        cyber.button(name).click()
    expect(cyber.page.get_by_role("group", name="Answer")).to_contain_text("The losers are paid")


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (["abelian"], ["fail north A1"]),
        (["brain-bugs", "--blank"], []),
        (["brain-bugs"], ["roll 3d4 2d6", "scene sabotage Dev by Pema", "dice mental trait"]),
        ([TIDE_POOL], []),
    ],
    ids=["abelian", "blank", "scene", "any game"],
)
def test_the_pages_pass_axe_fit_a_phone_and_ask_only_their_server(phone, game, lines):
    with serving(*game, "--seed", "oak") as server:
        first, *_, referee = server.seats.values()
        assert {post(referee, line)[0] for line in lines} <= {200}
        for address, scheme in (first, "light"), (referee, "dark"):
            tab = phone(address, color_scheme=scheme).tab
            tab.page.locator("main > details, section > details").last.evaluate("d => d.open = 1")
            assert (tab.violations(), tab.sideways_scroll()) == ([], 0)
            assert "<p" not in tab.page.inner_text("body")
            assert all(each.startswith(address) for each in tab.requests)
            tab.page.evaluate("document.documentElement.style.fontSize = '200%'")
            assert tab.sideways_scroll() == 0
