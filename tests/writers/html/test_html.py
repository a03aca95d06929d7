"""The web pages, read back by an HTML parser and by Chromium."""

import io
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs
from PIL import Image

from kitgen.document import tree as t
from kitgen.document.geometry.contrast import contrast
from kitgen.document.geometry.shapes import Box, Group, Pen, Picture, Raster, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.theme import Theme
from kitgen.document.words.labels import Labels
from kitgen.problems import Report, Source
from kitgen.writers.html.colours import in_dark_mode, legible
from kitgen.writers.html.index import Index, IndexEntry, write_index
from kitgen.writers.html.page import write
from support.browser import Browser
from support.specimens import (
    AWKWARD,
    PLAIN,
    board_of,
    card,
    document_of,
    documents_of,
    every_node,
    first_missing,
    says,
    section,
    texts_of,
    words_in,
)

GAMES = "abelian", "brain-bugs"
ENTRIES = (
    IndexEntry("Setup", "Lay it out.", ("setup.html", "setup.pdf")),
    IndexEntry("<Rules>", "<How> to play.", ("rules #1.txt",)),
)
INDEX = Index(
    "Kit", "en", ENTRIES, "A game.", "north", "It is North's.", ["Land:", "  Row 1: fen."]
)
colours = st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")


def parse(content):
    """Any fault in the syntax fails the test."""
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(content.decode())


def main_of(document, medium=PLAIN, report=None):
    return parse(write(document, medium, report or Report())).find(".//main")


def levels(page):
    headings = (e for e in page.iter() if e.tag in ("h1", "h2", "h3", "h4", "h5", "h6"))
    return [int(heading.get("aria-level", heading.tag[1])) for heading in headings]


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium.new_context(offline=True) as context:
        yield Browser(context.new_page())


@pytest.fixture
def visit(browser, tmp_path):
    def open_page(content, medium=PLAIN, **mode):
        path = tmp_path / "page.html"
        is_written = isinstance(content, bytes)
        path.write_bytes(content if is_written else write(content, medium, Report()))
        return browser.open(path, **mode)

    return open_page


def test_the_specimen_holds_every_node_and_shape():
    written = repr(every_node())
    kinds = *get_args(t.Block), *get_args(t.Inline)[1:], *get_args(Shape), t.Sheets
    assert [kind for kind in kinds if f"{kind.__name__}(" not in written] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_document_of_a_game_has_all_its_text_in_order(game):
    documents, medium = documents_of(game)
    for document in documents.values():
        report = Report()
        main = main_of(document, medium, report)
        assert first_missing(texts_of(document), words_in(main)) is None
        assert report.problems == ()


def test_every_node_has_its_text_in_order():
    assert first_missing(texts_of(every_node()), words_in(main_of(every_node()))) is None


@pytest.mark.parametrize("game", [*GAMES, None])
def test_ids_are_unique_and_links_stay_in_their_own_copy(game):
    documents, medium = documents_of(game, 3) if game else ({"kit": every_node()}, PLAIN)
    page = parse(write(documents["kit"], medium, Report()))
    ids = [element.get("id") for element in page.iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))
    followed = 0
    for scope in page, *page.iter("article"):
        own = {f"#{element.get('id')}" for element in scope.iterfind(".//*[@id]")}
        links = {a.get("href") for a in scope.iter("a") if a.get("href").startswith("#")}
        assert links | {f"#{label.get('for')}" for label in scope.iter("label")} <= own
        followed += len(links) * (scope is not page)
    assert followed >= 12


def test_a_page_repeats_byte_for_byte():
    assert write(every_node(), PLAIN, Report()) == write(every_node(), PLAIN, Report())


def test_headings_count_on_past_six_without_a_gap():
    found = levels(parse(write(every_node(), PLAIN, Report())))
    assert (found[0], found.count(1), max(found)) == (1, 1, 9)
    assert all(below <= above + 1 for above, below in pairwise(found))


def test_a_part_without_a_heading_is_headed_by_its_title():
    assert main_of(document_of(*says("Text."), title="Notes")).find(".//h1").text == "Notes"


def test_contents_list_the_chapters_even_without_anchors_or_with_the_same_one():
    chapters = section("A"), section("B", section("Deep"), anchor="x"), section("C", anchor="x")
    main = main_of(document_of(section("Title", section("Index", t.TableOfContents()), *chapters)))
    titles = {f"#{heading.get('id')}": heading.text for heading in main.iter("h2")}
    links = main.findall(".//nav//a")
    assert [a.text for a in links] == [titles[a.get("href")] for a in links] == ["A", "B", "C"]


@given(st.text(st.characters(codec=None, exclude_categories=["Cn"])))
def test_any_text_stays_text(text):
    written = f"[{text}{AWKWARD}]"
    blocks = section(written, *says(written), t.Field("f", written, f"{written}!"))
    page = parse(write(document_of(blocks, title=written), PLAIN, Report()))
    found = [page.find(f".//{tag}").text for tag in ("title", "h1", "section/p", "label")]
    for shown in *found, page.find(".//textarea").get("aria-label")[:-1]:
        assert [c for c in shown if c.isprintable() and c != " "] == [
            c for c in written if c.isprintable() and c != " "
        ]
    assert [script.text.count("[" + AWKWARD) for script in page.iter("script")] == [0]


@pytest.mark.parametrize(
    "target",
    ["javascript:go()", " JavaScript:x", "data:text/html,x", "other.md", "//x", "http://", "#lost"],
)
def test_other_links_become_text_with_a_warning(target):
    report, link = Report(), t.Link(target, ("here",), source=Source("rules.md", 7))
    main = main_of(document_of(*says(link)), report=report)
    assert (main.find(".//a"), main.find(".//p").text) == (None, "here")
    assert [str(warning.source) for warning in report.warnings] == ["rules.md:7"]


@pytest.mark.parametrize(
    ("target", "address"),
    [
        ("HTTP://example.org/?a=1&b=%20", "HTTP://example.org/?a=1&b=%20"),
        ('https://example.org/a "b" 5%#é', "https://example.org/a%20%22b%22%205%25#%C3%A9"),
        ("mailto:me@example.org", "mailto:me@example.org"),
    ],
)
def test_web_and_mail_links_are_kept(target, address):
    main = main_of(document_of(*says(t.Link(target, ("here",)))))
    assert main.find(".//a").get("href") == address


def test_tables_keep_their_headers_and_spans():
    prices, headless = main_of(every_node()).findall(".//table")[:2]
    cells = [
        [(c.tag, c.get("scope"), c.get("rowspan"), c.get("colspan")) for c in row]
        for row in prices.iterfind("thead/tr")
    ]
    assert cells == [
        [("th", "col", "2", None), ("th", "col", None, "2")],
        [("th", "col", None, None), ("td", None, None, None)],
    ]
    assert [th.get("scope") for th in prices.iterfind("tbody/tr/th")] == ["row", "row"]
    assert headless.find(".//th") is None


def test_copies_and_a_shared_back_are_heard_once_in_the_games_words():
    deck = structs.replace(every_node(), bundles=(t.Bundle(every_node().bundles[0].parts[1:]),))
    text = words_in(main_of(deck, replace(PLAIN, labels=Labels(copies="fois", back="Dos"))))
    assert [text.count(word) for word in ("Night", "3 fois", "Dos", "Reverse")] == [1, 1, 1, 1]


def test_the_index_says_what_to_open_first():
    first, drawn, rest = parse(write_index(INDEX, PLAIN)).iterfind(".//section")
    assert words_in(first.find("h2")) == "Start here"
    assert [a.get("href") for a in first.iter("a")] == ["setup.html", "setup.pdf"]
    assert drawn.find("ul/li/ul/li").text == "Row 1: fen."
    assert (rest.find(".//h3").text, rest.find(".//p").text) == ("<Rules>", "<How> to play.")
    assert rest.find(".//a").get("href") == "rules%20%231.txt"


@given(colours, colours)
def test_any_ink_is_made_legible_on_any_ground(ink, ground):
    for paper in ground, in_dark_mode(ground):
        best = max(contrast(paper, "#000000"), contrast(paper, "#ffffff"))
        assert contrast(legible(ink, paper), paper) >= min(7, best) >= 4.5


@pytest.mark.parametrize("name", [*GAMES, "every node", "deck", "book", "index"])
def test_a_page_passes_axe_fits_320_pixels_and_asks_for_nothing(name, browser, visit):
    book, deck = (t.Bundle((part,)) for part in every_node().bundles[0].parts)
    others = {
        "every node": every_node(),
        "book": structs.replace(every_node(), bundles=(book,)),
        "deck": structs.replace(every_node(), bundles=(deck,)),
        "index": write_index(INDEX, PLAIN),
    }
    documents, medium = documents_of(name) if name in GAMES else ({"kit": others[name]}, PLAIN)
    page = visit(documents["kit"], medium)
    assert browser.violations() == []
    browser.show(320, "dark")
    assert browser.violations() == []
    assert browser.sideways_scroll() == 0
    assert [url for url in browser.requests if not url.startswith("data:")] == [page.url]
    fonts = 3 if name in GAMES else 2  # a built-in game has a display typeface
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"] * fonts


def test_axe_finds_a_fault_that_is_there(browser, visit):
    visit(write(every_node(), PLAIN, Report()).replace(b' alt="The sea"', b""))
    assert browser.violations(["image-alt"]) != []


def test_a_pale_theme_still_has_contrast(browser, visit):
    theme = Theme(
        {
            **Theme().colours,
            "accent": "#ffe000",
            "tint": "#404040",
            "muted": "#cccccc",
            "a b}": "#123456",
        }
    )
    visit(every_node(), replace(PLAIN, theme=theme))
    for scheme in "light", "dark":
        browser.show(scheme=scheme)
        assert browser.violations(["color-contrast"]) == []


def test_a_listener_is_told_the_names_of_fields_and_pictures(visit):
    page = visit(structs.replace(every_node(), bundles=every_node().bundles[:1]))
    heard = page.locator("article").first
    names = {
        "textbox": ["Seat 1, Name", "Story, What happened", "Score"],
        "checkbox": ["Ready", "Health 1"],
        "img": ["A leaning tent", "A leaning tent", "The sea", "coins"],
    }
    for role, expected in names.items():
        assert heard.get_by_role(role).count() == len(expected)
        assert all(
            heard.get_by_role(role, name=n, exact=True).count() == expected.count(n)
            for n in expected
        )
    assert heard.locator("img").evaluate("image => image.naturalWidth") == 8


def test_the_keyboard_skips_the_list_and_scrolls_wide_code(visit):
    page = visit(every_node(), width=320)
    page.keyboard.press("Tab")
    assert page.locator(":focus").bounding_box()["y"] >= 0
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.locator("main :focus").inner_text() == "The book"
    wide = page.locator(".scrolls[tabindex]").filter(has_text="wide wide").first
    wide.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")


def test_code_is_a_tab_stop_only_while_it_overflows(browser, visit):
    page = visit(document_of(t.Preformatted("wide " * 10)), width=320)
    page.wait_for_selector("[tabindex='0'] > pre")
    browser.show(1100)
    page.wait_for_selector("[tabindex]", state="detached")


def test_each_cell_of_a_board_says_its_name_and_what_it_holds(visit):
    named = board_of(["ore", ""], columns=["West", "East"], names=["Hill"])
    page = visit(document_of(named, board_of("40", "12")))
    assert [" ".join(text.split()) for text in page.get_by_role("cell").all_text_contents()] == [
        *("West, Hill: ore", "East, Hill: empty"),
        *("A1: 4", "B1: 0", "A2: 1", "B2: 2"),
    ]


def pixels(page, *points):
    image = Image.open(io.BytesIO(page.locator("main :is(svg, img)").first.screenshot())).convert(
        "RGB"
    )
    return [
        "#" + bytes(image.getpixel((x * image.width, y * image.height))).hex() for x, y in points
    ]


@pytest.mark.parametrize("forced", ["none", "active"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("ink", ["ink", "accent", "#000000"])
def test_a_drawing_shows_in_every_colour_mode(ink, scheme, forced, visit):
    picture = Picture(Size(60, 60), (Box(Rect(0, 0, 30, 60), Pen(None, ink)),))
    drawn = card("Card", t.Drawing(picture, "A bar"), ground="tint")
    page = visit(document_of(drawn), scheme=scheme, forced=forced)
    assert contrast(*pixels(page, (0.25, 0.5), (0.75, 0.5))) > 7


@pytest.mark.parametrize("mode", [{}, {"scheme": "dark"}, {"forced": "active"}])
@pytest.mark.parametrize(
    ("ink", "ground"),
    [("#000000", "#102040"), ("ink", "accent"), ("paper", "accent"), ("#ffffff", None)],
)
def test_a_picture_shows_on_any_card(ink, ground, mode, visit):
    picture = Picture(Size(60, 60), (Box(Rect(0, 0, 30, 60), Pen(None, ink)),))
    page = visit(document_of(card("Card", t.Drawing(picture, "A bar"), ground=ground)), **mode)
    assert contrast(*pixels(page, (0.25, 0.5), (0.75, 0.5))) > 7


@pytest.mark.parametrize(("ink", "ground"), [("black", "#102040"), ("white", None)])
def test_an_image_with_a_clear_ground_shows_on_any_card(ink, ground, visit):
    image, file = Image.new("RGBA", (60, 60)), io.BytesIO()
    image.paste(ink, (0, 0, 30, 60))
    image.save(file, "png")
    picture = Picture(Size(60, 60), (Raster(Rect(0, 0, 60, 60), file.getvalue(), "image/png"),))
    page = visit(document_of(card("Card", t.Drawing(picture, "A bar"), ground=ground)))
    assert contrast(*pixels(page, (0.25, 0.5), (0.75, 0.5))) > 7


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_tables_header_shows_on_a_dark_card(scheme, browser, visit):
    table = t.plain_table(["Die", "Wins"], [["d4", "2"]], row_headers=True)
    dark = card("Night", table, ground="#102040", ink="paper", colour="paper")
    visit(document_of(dark), scheme=scheme)
    assert browser.violations(["color-contrast-enhanced"]) == []


def test_a_group_is_clipped_then_skewed_then_scaled_then_moved(visit):
    square = Box(Rect(0, 0, 90, 90), Pen(None, "#000000"))
    group = Group((square,), (20, 20), 2, (1, 0, 1, 1), Rect(10, 0, 10, 20))
    page = visit(document_of(t.Drawing(Picture(Size(100, 100), (group,)), "A slope")))
    assert pixels(page, (0.55, 0.25), (0.85, 0.55)) == ["#000000"] * 2
    assert pixels(page, (0.35, 0.25), (0.75, 0.25), (0.55, 0.55), (0.95, 0.65)) == ["#ffffff"] * 4


@pytest.mark.parametrize("points", [18, 36])
def test_large_print_has_no_smaller_or_slanted_text(points, browser, visit):
    page = visit(every_node(), replace(PLAIN, large_print=points), width=320)
    styles = page.evaluate(
        """[...document.querySelectorAll("body *:not(svg, svg *)")].map(e => getComputedStyle(e))
        .map(style => [parseFloat(style.fontSize), style.fontStyle])"""
    )
    assert min(size for size, _ in styles) >= points * 96 / 72
    assert {slant for _, slant in styles} == {"normal"}
    assert browser.sideways_scroll() == 0
