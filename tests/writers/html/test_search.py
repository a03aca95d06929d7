"""The search in a book's web page."""

import pytest

from support.harbour import ANSWERS, write_rules


@pytest.fixture
def harbour(run):
    assert run("rulebook", write_rules(), "--index", "--out", "h.html").exit_code == 0
    return "h.html"


def test_the_page_finds_what_the_command_does_and_offers_nothing_without_scripts(
    run, harbour, browser, new_tab
):
    page = browser.open(harbour, width=320)

    def found(words):
        page.fill("[role=search] input", words)
        page.keyboard.press("Enter")
        return page.locator("[role=search] a").all_text_contents()

    for question in ANSWERS:
        passages = run("rule", "harbour.md", question, "--passages", 5).stdout.split("\n\n")
        assert found(question) == [each.splitlines()[0] for each in passages]
    assert found("<b>zebras") == []
    assert page.inner_text(".search .news") == "Nothing was found for “<b>zebras”."
    assert found("amber") == ["Trading"]
    assert page.inner_text(".search li p") == "Amber, Doubles a bid."
    assert (len(browser.requests), browser.sideways_scroll()) == (1, 0)
    page.keyboard.press("Enter")
    assert page.inner_text("h2:focus") == "Trading"

    plain = new_tab(java_script_enabled=False).page
    plain.goto(page.url)
    assert plain.get_by_role("search").count() == 0
    assert "Look up a rule" not in plain.inner_text("body")
    assert browser.violations() == []


def test_a_listener_asks_hears_the_best_passage_and_goes_to_it(orca, harbour):
    orca.open(harbour)
    assert "Look up a rule" in orca.press("ctrl+Home", "Tab")
    orca.type("storm")
    said = orca.press("Return")
    assert "Storms (Sailing)" in said, said
    assert "Storms heading level 3" in orca.press("Return")
    assert "Lose a sail." in orca.press("Down")
