"""Tables and boards on a phone at 200%, in Chromium with scripts off."""

from functools import partial
from pathlib import Path

import pytest

import kitgen
from kitgen.document import tree as t
from kitgen.document.geometry.shapes import Picture
from kitgen.document.geometry.units import Size
from kitgen.problems import Report
from kitgen.writers.html.page import write
from support.browser import Browser
from support.specimens import PLAIN, board_of, document_of, photograph, says

TIDE_POOL = Path(__file__).parents[3] / "docs/tide-pool"
PHONES = (360, ""), (320, ""), (180, ""), (360, "200%"), (720, "400%")  # width, and size of type
FAULTS = """() => {
    const faults = [], range = document.createRange();
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    for (const table of document.querySelectorAll("table")) {
        const box = table.closest(".scrolls"), texts = document.createTreeWalker(table, 4);
        if (box.scrollWidth > box.clientWidth) faults.push(`hidden: ${table.textContent}`);
        for (let text; text = texts.nextNode(); ) {
            if (text.parentElement.closest(".unseen, svg")) continue;
            for (const word of text.data.matchAll(/[\\p{Ll}\\p{Lu}]+/gu)) {
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
            }
        }
        for (const picture of table.querySelectorAll(".picture, .icon")) {
            const {width, height} = picture.getBoundingClientRect();
            const em = picture.matches(".icon") && parseFloat(getComputedStyle(picture).fontSize);
            const isShrunk = width < 0.98 * parseFloat(picture.style.width) * (em || rem);
            if (isShrunk && (em || height < 1.9 * rem)) faults.push(`shrunk to ${height}px`);
        }
    }
    return faults;
}"""


grid = partial(t.plain_table, row_headers=True)


def cell(text, heads=None, **options):
    return t.Cell(says(text), heads, **options)


SPANNING = t.Table(
    (
        (cell("Troops", "column"), cell("Upkeep", "column", columns=2)),
        (cell("", "column"), cell("Gold", "column"), cell("Fodder?", "column")),
        (cell("Archers", "row"), cell("three", rows=2), cell("none")),
        (cell("Knights", "row"), cell("oats")),
        (cell("Paid every winter", columns=3),),
    ),
    header_rows=2,
)


def awkward_tables():
    picture = Picture(Size(80, 40), (photograph(),))
    drawn = (t.Cell((t.Paragraph((t.Drawing(picture, "Sea", ems),)),)) for ems in (None, 1))
    return document_of(
        SPANNING,
        t.Table(((cell("Outer"), t.Cell((SPANNING,))),), 0),
        t.Table(((*drawn, cell("Some words that want all of the room " * 3)),), 0),
        grid(["Spell", "School", "Special"], [["Sight/Hearing", "Transmutation", "C"]]),
        grid(["Название", "Стоимость", "効果"], [["Дракон", "○○○○○○", "カードを引く"]]),
        grid([f"Column{n}" for n in range(16)], ["x" * 16]),
        board_of(["mountain", "marsh"] * 3, ["rock"] * 6, names=["Hill", "Dale"]),
    )


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium.new_context(java_script_enabled=False, offline=True) as context:
        yield Browser(context.new_page())


def visit(browser, document, width):
    Path("page.html").write_bytes(write(document, PLAIN, Report()))
    browser.show(width)
    browser.page.goto(Path("page.html").resolve().as_uri())
    return browser.page


def shown(locator):
    script = "all => all.map(each => getComputedStyle(each, '::before').content)"
    return [text.removesuffix(' / ""').strip('"') for text in locator.evaluate_all(script)]


@pytest.mark.parametrize("game", ["abelian", "brain-bugs", TIDE_POOL, None])
def test_no_column_is_hidden_no_word_broken_and_no_picture_shrunk(game, browser):
    page = browser.page
    if game:
        loaded = kitgen.load_game(game)
        kit = kitgen.build_kit(loaded, "k", seed="oak", tables=2, only=["kit"], formats=["html"])
        page.goto((kit.folder / "kit.html").resolve().as_uri())
    else:
        visit(browser, awkward_tables(), 360)
    assert page.locator("table").count() > 1
    for width, size in PHONES:
        browser.show(width)
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert (page.evaluate(FAULTS), browser.sideways_scroll()) == ([], 0), (width, size)


def test_each_value_follows_its_label_only_where_the_grid_does_not_fit(browser):
    page = visit(browser, document_of(SPANNING, board_of(["rock", "sand"] * 3)), 180)
    assert shown(page.locator("tbody").first.locator("th, td")) == [
        *("Troops: ", "Upkeep, Gold: ", "Upkeep, Fodder? "),
        *("Troops: ", "Upkeep, Fodder? ", "none"),
    ]
    assert shown(page.locator("tr", has_text="Knights")) == ["Upkeep, Gold: three"]
    assert shown(page.locator(".board td")) == ["A1", "B1", "C1", "D1", "E1", "F1"]
    browser.show(360)
    assert set(shown(page.locator("tr, th, td"))) == {"none"}


def test_a_board_of_counts_keeps_its_grid_at_200_percent(browser):
    page = visit(browser, document_of(board_of("1231231")), 180)
    assert len({each.bounding_box()["y"] for each in page.locator("td").all()}) == 1


@pytest.mark.parametrize(
    ("header", "label"),
    [
        (t.Link("https://example.org", ("Errata",)), "Errata: "),
        ("long " * 99, "long " * 20 + "…: "),
    ],
    ids=["link", "long"],
)
def test_a_header_that_holds_more_than_its_label_stays_in_sight(header, label, browser):
    first = t.Cell((t.Paragraph((header,)),), "column")
    table = t.Table(((first, cell("Consequences", "column")), (cell("Advancement"), cell("b"))))
    page = visit(browser, document_of(table), 180)
    assert shown(page.locator("td")) == [label, "Consequences: "]
    assert page.locator("thead").bounding_box()["height"] > 20


def test_a_screen_reader_is_given_the_same_tables_at_any_width(browser):
    def tree():
        nodes = session.send("Accessibility.getFullAXTree")["nodes"]
        heard = (node for node in nodes if not node["ignored"])
        said = ((node["role"]["value"], node.get("name", {}).get("value")) for node in heard)
        return sorted(each for each in said if each[0] not in ("InlineTextBox", "generic"))

    page = visit(browser, document_of(SPANNING, board_of(["rock", "sand"] * 3)), 1100)
    session = page.context.new_cdp_session(page)
    wide = tree()
    assert {("columnheader", "Gold"), ("rowheader", "Knights"), ("cell", "oats")} <= set(wide)
    browser.show(180)
    assert shown(page.locator("td", has_text="three")) == ["Upkeep, Gold: "]
    assert tree() == wide


def test_the_script_allows_for_a_readers_own_spacing(chromium):
    with chromium.new_context(offline=True) as context:
        page = visit(Browser(context.new_page()), document_of(SPANNING), 320)
        assert shown(page.locator("td", has_text="three")) == ["none"]
        page.add_style_tag(content="* { letter-spacing: .5em; }")
        page.wait_for_function(
            "getComputedStyle(document.querySelector('table')).display == 'block'"
        )
        assert page.evaluate(FAULTS) == []
