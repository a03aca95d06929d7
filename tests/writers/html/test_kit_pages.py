"""A kit's pages, opened as files: what is typed in them, and the links between them."""

import json
from pathlib import Path

import pikepdf
import pytest

import kitgen
from kitgen.document import tree as t
from kitgen.problems import Report
from kitgen.writers.html.page import write
from support.browser import Browser
from support.specimens import PLAIN, document_of
from support.typed_pages import answer, choose_file, exported, imported, press, question

NAME = "table-1-cast-card-1-name"


def build(folder, game="brain-bugs", **options):
    options = {"seed": "oak", "paper": "a4", "formats": ["html"]} | options
    return kitgen.build_kit(kitgen.load_game(game), folder, **options).folder


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("kit"), formats=["html", "pdf"])


@pytest.fixture(scope="module")
def opened(chromium):
    with chromium.new_context(offline=True) as context:
        yield Browser(context.new_page())


@pytest.fixture
def browser(opened, kit):
    opened.open(kit / "index.html").evaluate("localStorage.clear()")
    return opened


def name_field(page, index=0):
    return page.get_by_role("textbox", name="Card 1: Name").nth(index)


def test_what_is_typed_and_marked_stays_and_is_shared_with_the_whole_kit(browser, kit):
    page = browser.open(kit / "cast.html")
    assert page.locator(".state").inner_text() == "What you enter is saved in this browser."
    name_field(page).fill("Łukasz <b>")
    page.reload()
    assert name_field(page).input_value() == "Łukasz <b>"
    browser.open(kit / "table.html").get_by_role("radio", name="20, Start").check()
    page.keyboard.press("ArrowRight")
    browser.open(kit / "kit.html")
    assert name_field(page).input_value() == "Łukasz <b>"
    countdown = page.get_by_role("radiogroup", name="Awareness Countdown")
    assert countdown.get_by_role("radio", checked=True).input_value() == "19"


def test_another_setup_or_table_has_fields_of_its_own(browser, kit):
    name_field(page := browser.open(kit / "cast.html")).fill("Ann")
    browser.open(build("elm", seed="elm", only=["cast"]) / "cast.html")
    assert name_field(page).input_value() == ""
    browser.open(build("room", tables=2, only=["cast"]) / "cast.html")
    assert [name_field(page, n).input_value() for n in (0, 1)] == ["Ann", ""]


def test_an_export_has_the_pdfs_names_and_comes_back_after_clearing(browser, kit):
    browser.open(kit / "table.html").get_by_role("textbox", name="Place").fill("Mars")
    page = browser.open(kit / "cast.html")
    with pikepdf.open(kit / "cast.pdf") as pdf:
        in_pdf = [str(field.T) for field in pdf.Root.AcroForm.Fields]
    assert page.eval_on_selector_all("[data-field]", "f => f.map(e => e.dataset.field)") == in_pdf
    name_field(page).fill("Ann")
    data = exported(page)
    assert data == {
        "format": 1,
        "game": "brain-bugs",
        "setup": data["setup"],
        "table": 1,
        "fields": {NAME: "Ann", "table-1-table-place": "Mars"},
        "about": data["about"],
    }
    for choice, left in ("Cancel", "Ann"), ("Clear", ""):
        press(page, "Clear")
        answer(page, choice)
        page.reload()
        assert name_field(page).input_value() == left
    assert exported(page)["fields"] == {"table-1-table-place": "Mars"}
    assert imported(page, data) == "Imported. Fields filled here: 1. Already the same: 1."
    page.reload()
    assert name_field(page).input_value() == "Ann"


def test_a_cast_moves_from_another_table_and_no_other_file_changes_it(browser, kit):
    page = browser.open(kit / "cast.html")
    data = {"format": 1, "game": "brain-bugs", "setup": "elm", "table": 7}
    good = data | {"fields": {"table-7-cast-card-1-name": "Bo"}}
    choose_file(page, b"\xef\xbb\xbf" + json.dumps(good).encode())
    assert page.get_by_role("combobox").input_value() == NAME
    assert answer(page, "Import") == "Imported. Fields filled here: 1."
    assert imported(page, good) == "Imported. Fields filled here: 0. Already the same: 1."
    other = data | {"fields": {NAME: "Cy"}}
    choose_file(page, other | {"table": 1})
    assert "Cy Now: Bo" in question(page)
    answer(page, "Cancel")
    for bad in (
        *(b"", b"null", b"%PDF", data, other | {"game": "abelian"}, other | {"format": 2}),
        *(json.dumps(other).encode()[:-9], data | {"fields": {}}, data | {"fields": ["Cy"]}),
        *(data | {"fields": {NAME: ["Cy"]}}, json.dumps(other).encode() + b" " * 5_000_000),
    ):
        assert imported(page, bad).endswith("Nothing was changed.")
    assert name_field(page).input_value() == "Bo"


def test_a_full_store_is_told_of_and_the_page_still_exports(browser, kit):
    page = browser.open(kit / "cast.html")
    page.evaluate(
        """() => { for (let size = 1 << 23, n = 0; size; )
            try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; } }"""
    )
    name_field(page).fill("Ann")
    assert page.locator(".state").inner_text() == "This page cannot save what you enter."
    assert page.get_by_role("alert").inner_text().startswith("Not saved. Export")
    assert exported(page)["fields"] == {NAME: "Ann"}
    assert page.get_by_role("alert").inner_text() == ""
    page.evaluate("localStorage.clear()")
    name_field(page).press("Tab")
    page.keyboard.type("x")
    page.reload()
    assert name_field(page).input_value() == "Ann"


def test_without_scripts_a_page_says_that_it_cannot_save(browser, kit):
    with browser.page.context.browser.new_context(java_script_enabled=False, offline=True) as plain:
        page = plain.new_page()
        page.goto((kit / "cast.html").as_uri())
        assert page.locator(".saving").inner_text() == "This page cannot save what you enter."
        assert page.get_by_role("textbox").count() == 150


def test_boxes_and_fields_of_one_name_are_kept_apart(browser):
    fields = [t.Field("same", "Done", "Done", style="checkbox")] * 2
    Path("page.html").write_bytes(write(document_of(*fields), PLAIN, Report()))
    page = browser.open("page.html")
    page.get_by_role("checkbox").last.check()
    page.reload()
    assert [box.is_checked() for box in page.get_by_role("checkbox").all()] == [False, True]
    assert exported(page)["fields"] == {"same~2": True}


def test_a_field_grows_to_show_all_its_text(browser, kit):
    page = browser.open(kit / "cast.html", width=360)
    empty = name_field(page).bounding_box()["height"]
    name_field(page).fill("many words " * 20)
    name_field(page).press("Enter")
    page.reload()
    assert "\n" not in name_field(page).input_value()
    assert name_field(page).bounding_box()["height"] > 4 * empty
    assert name_field(page).evaluate("field => field.scrollHeight <= field.clientHeight")


def test_each_page_links_to_the_index_the_others_and_the_files_that_it_names(browser, kit):
    pages = {path.name for path in kit.glob("*.html")} - {"accessibility.html"}
    for name in pages - {"index.html"}:
        page = browser.open(kit / name)
        links = set(page.eval_on_selector_all("a", "a => a.map(e => e.getAttribute('href'))"))
        files = {link for link in links if not link.startswith(("#", "http"))}
        assert pages - {name} <= files <= {path.name for path in kit.iterdir()}
    main = browser.open(kit / "setup.html").locator("main")
    assert main.get_by_role("link", name="ready-cast.pdf").get_attribute("href") == "ready-cast.pdf"
    assert "To print at true size, use kit.pdf." in main.inner_text()
    assert main.get_by_role("img", name="ruler").count() == 0


def test_a_page_links_only_to_files_that_are_in_its_folder():
    alone = (build("k", only=["setup"]) / "setup.html").read_text(encoding="utf-8")
    assert '.pdf"' not in alone
    assert "To print at true size, use the PDF edition." in alone
    assert 'href="setup.html"' in (build("k", only=["cast"]) / "cast.html").read_text("utf-8")


def test_printed_cards_name_their_pdf_and_a_long_page_has_a_jump_list(browser, kit):
    page = browser.open(kit / "cast.html")
    page.get_by_text("Contents").click()
    page.get_by_role("link", name="Card 15").click()
    page.keyboard.press("Tab")
    assert page.locator(":focus").get_attribute("aria-label") == "Card 15: Name"
    advice = page.get_by_text("To print at true size, use cast.pdf.")
    assert not advice.is_visible()
    page.emulate_media(media="print")
    assert advice.is_visible()
    page.emulate_media(media="screen")
