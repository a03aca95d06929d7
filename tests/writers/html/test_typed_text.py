"""Typed text outlives a new seed, changed fields, an import, a second tab and a double press."""

import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

import kitgen
from kitgen.document import tree as t
from kitgen.problems import Report
from kitgen.writers.html.page import write
from support.browser import Browser
from support.card_games import WHOLE, write_game
from support.specimens import PLAIN, document_of
from support.typed_pages import answer, choose_file, exported, imported, news, press, question

RELEASE = Path(__file__).parents[2] / "release/0.2.0"


@pytest.fixture(scope="module")
def opened(chromium):
    with chromium.new_context(offline=True) as context:
        yield Browser(context.new_page())


@pytest.fixture
def browser(opened):
    Path("blank.html").touch()
    opened.open("blank.html").evaluate("localStorage.clear()")
    errors = []
    opened.page.on("pageerror", lambda error: errors.append(error))
    yield opened
    assert errors == []


def fields(*labels, piece="sheet", table=1, **options):
    return [t.Field(f"table-{table}-{piece}-{n.lower()}", n, n, **options) for n in labels]


def section(title, *blocks):
    return t.Section(t.Heading((title,)), blocks)


def visit(browser, *blocks, seed="oak", piece="sheet", table=1):
    """Builds a sheet over the last one, and opens it on a phone."""
    document = document_of(*blocks)
    part = replace(document.bundles[0].parts[0], name=piece, title="Crew")
    bundle = t.Bundle((part,), origin=t.Origin("g", f"{seed} 0", table))
    path = Path(f"{piece}.html")
    path.write_bytes(write(replace(document, bundles=(bundle,)), PLAIN, Report()))
    return browser.open(path, width=320)


def enter(page, *texts):
    for box, text in zip(page.get_by_role("textbox").all(), texts, strict=True):
        box.fill(text)


def shown(page):
    return [box.input_value() for box in page.get_by_role("textbox").all()]


def export_of(**texts):
    named = {f"table-1-{name.replace('_', '-')}": text for name, text in texts.items()}
    return {"format": 1, "game": "g", "setup": "oak 0", "table": 1, "fields": named}


def test_another_seed_offers_what_was_typed_and_writes_no_empty_export(browser):
    sheet = fields("Name", "Ship")
    enter(visit(browser, *sheet), "Ann <b>", "Gull")
    page = visit(browser, *sheet, seed="elm")
    assert shown(page) == ["", ""]
    assert "Entries: 2. Ann <b>; Gull" in page.locator(".earlier").inner_text()
    press(page, "Export")
    assert news(page) == "The fields are empty, so no file was written."
    assert exported(page, "Export: Seed oak, Table 1")["fields"]["table-1-sheet-ship"] == "Gull"
    press(page, "Bring over")
    assert "To go in empty fields: 2 Name: Ann <b> Ship: Gull" in question(page)
    assert answer(page, "Bring over") == "Brought over. Fields filled here: 2."
    page.reload()
    assert shown(page) == shown(visit(browser, *sheet)) == ["Ann <b>", "Gull"]
    page.get_by_text("Entered in an earlier version").click()
    press(page, "Delete: Seed elm")
    assert answer(page, "Delete") == "Deleted. Entries: 2."
    assert (shown(page), page.locator(".earlier").count()) == (["Ann <b>", "Gull"], 0)


@pytest.mark.parametrize("name", ["brain-bugs", "tide-pool"])
def test_what_the_last_release_stored_is_offered_whole_under_another_seed(browser, name):
    old = json.loads((RELEASE / "typed" / name / "export.json").read_bytes())
    game = kitgen.load_game(RELEASE / "games" / name)
    kit = kitgen.build_kit(game, seed="elm", only=["table"], formats=["html"])
    storage = json.loads((RELEASE / "typed" / name / "storage.json").read_bytes())
    browser.page.evaluate("stored => { Object.assign(localStorage, stored); }", storage)
    page = browser.open(kit.folder / "table.html")
    assert exported(page, "Export: Seed oak") == old | {"about": {}}
    press(page, "Bring over")
    answer(page, "Bring over")
    assert exported(page)["fields"] == old["fields"]


def test_added_and_reordered_fields_keep_their_text_and_a_renamed_one_is_asked_about(browser):
    enter(visit(browser, *fields("Name", "Ship", "Port")), "Ann", "Gull", "Hull")
    page = visit(browser, *fields("Age", "Vessel", "Name", "Haven"))
    assert shown(page) == ["", "", "Ann", ""]
    press(page, "Bring over: Fields that have moved")
    port, ship = page.get_by_role("combobox").all()
    assert [port.input_value(), ship.input_value()] == ["", ""]
    port.select_option(label="Vessel")
    ship.select_option(label="Vessel")
    assert (browser.violations(), browser.sideways_scroll()) == ([], 0)
    assert answer(page, "Bring over") == "Brought over. Fields filled here: 1. Left out: 1."
    assert shown(page) == ["", "Gull", "Ann", ""]
    assert "Entries: 1. Hull" in page.locator(".earlier").inner_text()
    assert browser.violations() == []


def test_text_never_slips_into_a_namesake_and_typing_there_does_not_lose_it(browser):
    sun, moon, star = (section(name, *fields("Notes")) for name in ("Sun", "Moon", "Star"))
    enter(visit(browser, sun, moon), "hot", "cold")
    page = visit(browser, star, sun, moon)
    assert shown(page) == ["", "", ""]
    page.get_by_role("textbox").first.fill("far")
    for _ in range(2):
        page.get_by_role("button", name="Bring over").first.click()
        answer(page, "Bring over")
    assert shown(page) == ["far", "hot", "cold"]


def test_text_follows_its_card_when_the_deck_is_reordered(browser):
    zone = {"at": WHOLE, "text": "# {{ card.name }}\n\n{{ field('Wounds') }}"}
    face = {"from": "cards.csv", "name": "Card {{ number }}", "zones": [zone]}

    def deck(*names):
        write_game({"p": {"kind": "deck", "cards": [face]}}, {"cards.csv": "\n".join(names)})
        kit = kitgen.build_kit(kitgen.load_game("g"), "k", seed="oak", formats=["html"])
        return browser.open(kit.folder / "p.html")

    enter(deck("Name", "Orc", "Elf", "Imp"), "1", "2", "3")
    page = deck("Name", "Elf", "Orc", "Imp")
    assert shown(page) == ["", "", "3"]
    press(page, "Bring over")
    answer(page, "Bring over")
    assert (shown(page), page.locator(".earlier").count()) == (["2", "1", "3"], 0)


def test_a_field_that_moved_to_another_document_is_offered_there(browser):
    enter(visit(browser, *fields("Name")), "Ann")
    page = visit(browser, *fields("Name", piece="log"), piece="log")
    os.utime("log.html", (0, 0))
    page.reload()
    assert page.locator(".earlier").count() == 0, "it was typed since this page was built"
    os.utime("log.html", (2**32, 2**32))
    page.reload()
    page.get_by_text("Entered in an earlier version").click()
    press(page, "Bring over")
    assert "Name (sheet): Ann" in question(page)
    answer(page, "Bring over")
    assert shown(page) == ["Ann"]


def test_a_field_of_another_kind_does_not_swallow_text(browser):
    enter(visit(browser, *fields("Done")), "nearly")
    page = visit(browser, *fields("Done", style="checkbox"))
    page.get_by_role("checkbox").check()
    assert "nearly" in page.locator(".earlier").inner_text()


def test_import_asks_before_it_replaces_and_counts_truly(browser):
    page = visit(browser, *fields("Name", "Ship", "Port"))
    enter(page, "Ann", "Gull", "")
    file = export_of(
        sheet_name="Bo", sheet_ship="Gull", sheet_port="Hull", sheet_gone="x", log_day="3"
    )
    for choice, told, texts in (
        ("Cancel", "Nothing was changed.", ["Ann", "Gull", ""]),
        (
            "Fill only empty fields",
            "here: 1. Already the same: 1. Kept for other documents: 1. Left out: 2.",
            ["Ann", "Gull", "Hull"],
        ),
        ("Replace", "here: 1. Already the same: 3. Left out: 1.", ["Bo", "Gull", "Hull"]),
    ):
        choose_file(page, file)
        assert "To replace what is there: 1 Name: Bo Now: Ann" in question(page)
        assert answer(page, choice).endswith(told)
        assert shown(page) == texts
    choose_file(page, export_of(log_day="4"))
    assert "log day: 4 Now: 3" in question(page)
    answer(page, "Cancel")
    assert imported(page, export_of(sheet_name="")) == "That export is empty. Nothing was changed."


def test_clear_lists_what_it_clears_and_a_double_press_clears_nothing(browser):
    page = visit(browser, *fields("Name", "Ship"))
    press(page, "Clear")
    assert news(page) == "Nothing has been entered here."
    enter(page, "Ann", "")
    page.get_by_role("button", name="Clear").press("Enter")
    page.keyboard.press("Enter")
    assert (news(page), shown(page)) == ("Nothing was changed.", ["Ann", ""])
    page.keyboard.press("Enter")
    assert question(page).startswith("Clear all that was entered in “Crew”?")
    assert "Entries: 1. Name: Ann" in question(page)
    button = page.get_by_role("dialog").get_by_role("button", name="Clear")
    button.dispatch_event("click", {"detail": 2})
    page.keyboard.press("Escape")
    assert (news(page), shown(page)) == ("Nothing was changed.", ["Ann", ""])
    assert page.locator(":focus").inner_text() == "Clear"


def test_a_mark_is_taken_off_by_touch_and_by_keyboard(browser):
    game = kitgen.load_game(RELEASE / "games/tide-pool")
    kit = kitgen.build_kit(game, seed="oak", only=["table"], formats=["html"])
    page = browser.open(kit.folder / "table.html", width=320)
    for unmark in (
        lambda: press(page, "Remove the mark"),
        lambda: [page.keyboard.press(key) for key in ("Tab", "Enter")],
    ):
        page.get_by_role("radio").nth(2).check()
        unmark()
        assert news(page) == "No space is marked."
        page.reload()
        assert page.get_by_role("radio", checked=True).count() == 0


def test_two_tabs_keep_each_others_text_even_while_one_is_asking(browser):
    page = visit(browser, *fields("Name", "Ship"))
    enter(page, "Ann", "Gull")
    with page.context.new_page() as other:
        other.goto(page.url)
        press(page, "Clear")
        other.get_by_role("textbox").last.fill("Tern")
        page.wait_for_function("document.querySelectorAll('textarea')[1].value === 'Tern'")
        assert answer(page, "Clear") == "Cleared. Entries: 1."
        assert shown(page) == ["", "Tern"]


def test_blocked_storage_is_told_of_and_leaving_is_questioned(browser):
    address = visit(browser, *fields("Name")).url
    with browser.page.context.new_page() as page:
        page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 0; }})")
        page.goto(address)
        assert page.locator(".state").inner_text() == "This page cannot save what you enter."
        page.get_by_role("textbox").click()
        page.keyboard.type("Ann")
        assert page.get_by_role("alert").inner_text().startswith("Not saved.")
        with page.expect_event("dialog") as asked:
            page.close(run_before_unload=True)
        asked.value.dismiss()
        assert exported(page)["fields"] == {"table-1-sheet-name": "Ann"}


def test_a_tables_neighbour_is_not_offered_but_a_table_of_an_older_room_is(browser):
    enter(visit(browser, *fields("Name", table=2), table=2), "Bo")
    assert visit(browser, *fields("Name")).locator(".earlier").count() == 0
    page = visit(browser, *fields("Name"), seed="elm")
    press(page, "Bring over: Seed oak, Table 2")
    answer(page, "Bring over")
    assert shown(page) == ["Bo"]
