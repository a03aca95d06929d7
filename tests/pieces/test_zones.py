"""Layered cards: what is printed, and what is heard."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from kitgen import KitError
from support.card_games import TITLE, WHOLE, build, colours_at, deck, mm, printed, svg

WHITE, BLACK, RED, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255)
NIGHT = {"night.svg": svg('<rect width="100" height="100"/>')}


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def halves():
    """Red on the left and blue on the right, twice as wide as it is tall."""
    image = Image.new("RGB", (200, 100), RED)
    image.paste(BLUE, (100, 0, 200, 100))
    return {"art.png": png(image)}


def test_a_fill_lies_over_an_earlier_picture_and_under_all_text():
    picture = {"at": WHOLE, "text": "![Night.](night.svg)"}
    pdf, warned = build(deck(picture, TITLE | {"fill": "paper"}), NIGHT)
    assert colours_at(pdf, (40, 9), (40, 20)) == [WHITE, BLACK]
    assert warned == ""
    pdf, _ = build(deck(TITLE, {"at": WHOLE, "fill": "#ffffff"}))
    assert printed(pdf).convert("L").getextrema()[0] < 100


def test_a_fill_that_would_hide_a_picture_stays_under_it():
    picture = {"at": mm(10, 20, 30, 30), "text": "![Night.](night.svg)"}
    pdf, _ = build(deck(TITLE, picture, {"at": WHOLE, "fill": "#ff0000"}), NIGHT)
    assert colours_at(pdf, (20, 30), (50, 70)) == [BLACK, RED]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"bleed": True}, [RED, BLUE, RED]),
        ({"align": "right"}, [BLUE, BLUE, BLUE]),
        ({"fit": "contain"}, [WHITE, WHITE, RED]),
        ({"bleed": False}, [WHITE, WHITE, RED]),
        ({"rotate": 180}, [BLUE, RED, BLUE]),
        ({"shape": "circle"}, [WHITE, WHITE, RED]),
    ],
)
def test_an_image_covers_fits_or_bleeds(keys, expected):
    zone = {"at": WHOLE, "image": "art.png", "spoken": "A flag.", **keys}
    pdf, _ = build(deck(zone, printing={"bleed": "3mm"}), halves())
    assert colours_at(pdf, (1, 1), (68, 93), (10, 47)) == expected


def test_a_card_is_heard_the_same_in_every_edition():
    zones = (
        {
            "at": mm(0, 20, 63.5, 30),
            "image": "night.svg",
            "spoken": "The {{ card.title }} by night.",
        },
        {"at": mm(50, 3, 10, 10), "shape": "circle", "fill": "tint", "text": "{{ card.cost }}"}
        | {"label": "Cost"},
        TITLE,
        {"at": mm(5, 55, 50, 8), "text": "2d6", "spoken": "Two dice."},
        {"at": mm(5, 65, 50, 8), "when": "card.flavour", "text": "Lore: {{ card.flavour }}"},
        {"at": mm(50, 76, 10, 10), "rotate": 180, "text": "{{ card.cost }}", "spoken": ""},
    )
    pdf, warned = build(deck(*zones), NIGHT, formats=["pdf", "txt", "html"])
    assert [card.text for card in pdf.root.all("Sect")] == [
        "Axe [Figure: The Axe by night.] Cost 5 Two dice. Lore: It is sharp.",
        "Hex [Figure: The Hex by night.] Cost 0 Two dice.",
    ]
    assert "Cost 5" in [each.text for each in pdf.root.all("P")]
    assert pdf.artifacts(0) == "2d65"
    for edition in "txt", "html":
        text = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", Path(f"k/p.{edition}").read_text())
        order = r"Axe.*The Axe by night\..*Cost\s5\s+Two dice\.\s+Lore: It is sharp\.\W+Hex"
        assert re.search(order, text, re.DOTALL)
        assert "2d6" not in text
    assert warned == ""
    large, _ = build(deck(*zones, printing={"layout": "sheets"}), NIGHT, large_print=18)
    assert "Cost 5 Two dice." in large.text


def test_an_image_with_no_words_is_warned_of_unless_it_is_called_decoration():
    zone = {"at": mm(0, 30, 30, 30), "image": "night.svg"}
    assert "cards.csv:2: warning: an image with no desc" in build(deck(zone), NIGHT)[1]
    assert build(deck(zone | {"spoken": ""}), NIGHT)[1] == ""


def test_a_quarter_turn_fills_the_box_as_it_is_written():
    pdf, _ = build(
        deck({"at": mm(2, 10, 8, 70), "rotate": 90, "text": "A long line down the side"})
    )
    left, top, right, bottom = printed(pdf).convert("L").point(lambda v: v < 128).getbbox()
    assert 8 <= left < right <= 40 and 40 <= top < 48 and bottom > 160


def test_where_picks_a_layout_by_the_row():
    piece = deck(TITLE, face={"where": 'card.kind == "Spell"'})
    other = {"from": "cards.csv", "where": 'card.kind != "Spell"'}
    piece["cards"].append(other | {"zones": [TITLE | {"text": "# Mighty {{ card.title }}"}]})
    assert [card.text for card in build(piece)[0].root.all("Sect")] == ["Hex", "Mighty Axe"]


def test_small_type_is_set_only_where_it_is_asked_for():
    zone = {
        "at": mm(5, 20, 40, 6),
        "text": "Some words that need two lines or more to be set in it",
    }
    with pytest.raises(KitError, match="even at 9 pt"):
        build(deck(zone))
    pdf, warned = build(deck(zone | {"min_size": 5}))
    assert 5 <= pdf.pages[0].chars[0]["size"] < 8 and warned == ""
    large, _ = build(deck(zone | {"size": 6}, printing={"layout": "sheets"}), large_print=18)
    assert min(char["size"] for char in large.pages[0].chars) == pytest.approx(18)


def test_contrast_is_measured_against_the_art_and_what_veils_it():
    dusk = '<linearGradient id="g"><stop/><stop offset="1" stop-color="#333"/></linearGradient>'
    files = {"dusk.svg": svg(f'{dusk}<rect width="100" height="100" fill="url(#g)"/>')}
    art = {"at": WHOLE, "image": "dusk.svg", "spoken": ""}
    warned = build(deck(art, TITLE), files)[1]
    assert "accent text has a contrast of under 4.5 to 1 with the art behind it" in warned
    assert warned.count("warning") == 1
    assert "contrast" in build(deck(art, TITLE | {"fill": "paper", "opacity": 0.3}), files)[1]
    assert build(deck(art, TITLE | {"fill": "paper", "opacity": 0.85}), files)[1] == ""
    assert build(deck(art, TITLE | {"ink": "paper"}), files)[1] == ""
    photo = art | {"image": "art.png", "align": "right"}
    assert "on #0000ff has a contrast of only 1.2" in build(deck(photo, TITLE), halves())[1]


def test_a_tables_header_is_legible_on_a_dark_card():
    table = {"at": mm(5, 20, 50, 30), "ink": "paper", "text": "| Roll | Hit |\n|-|-|\n| 1 | 2 |"}
    pdf, warned = build(deck(table, face={"ground": "#000000"}))
    assert (colours_at(pdf, (53, 22)), warned) == ([BLACK], "")


def _cut_out(colour):
    image = Image.new("RGBA", (40, 40))
    image.paste(colour, (4, 4, 36, 36))
    return png(image)


@pytest.mark.parametrize("name", ["icon.svg", "icon.png"])
@pytest.mark.parametrize(
    ("colour", "keys", "options", "expected"),
    [
        ("#000000", {}, {}, (255, 255, 0)),
        ("#ff0000", {}, {}, RED),
        ("#ff0000", {"colour": "ink"}, {}, (255, 255, 0)),
        ("#ffffff", {}, {"large_print": 36}, (26, 26, 26)),
    ],
)
def test_an_icon_follows_the_text_if_it_asks_or_would_be_lost(
    name, colour, keys, options, expected
):
    square = svg(f'<rect x="10" y="10" width="80" height="80" fill="{colour}"/>')
    files = {"icon.svg": square, "icon.png": _cut_out(colour)}
    icons = {"icons": {"hit": {"picture": name, "spoken": "hit", **keys}}}
    place = mm(5, 5, 50, 4 if options else 30)  # so low that large print reflows it on white
    zone = {"at": place, "size": 36, "ink": "#ffff00", "text": '{{ icon("hit") }}'}
    pdf, _ = build(deck(zone, face={"ground": "#000000"}), files, icons, **options)
    left, bottom, right, top = map(float, pdf.root.all("Figure")[0].raw.A.BBox)
    middle = (left + right) / 2, float(pdf.pages[0].height) - (top + bottom) / 2
    assert colours_at(pdf, [length * 25.4 / 72 for length in middle]) == [expected]


def test_an_icon_repeated_by_a_number_is_heard_once():
    icons = {"icons": {"hit": {"picture": "night.svg", "spoken": "damage"}}}
    zone = {"at": mm(5, 20, 50, 9), "text": 'Deal {{ icon("hit", card.cost) }}'}
    pdf, _ = build(deck(TITLE, zone), NIGHT, icons)
    assert [card.text for card in pdf.root.all("Sect")] == [
        "Axe Deal [Figure: 5 damage]",
        "Hex Deal",
    ]
    assert len(pdf.pages[0].rects) + len(pdf.pages[0].curves) == 5


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"fit": "contain"}, '"fit" does nothing without "image"'),
        ({"size": 4}, "Give 5.0 or more"),
        ({"size": 8, "min_size": 9}, "over the size of 8"),
        ({"fill": "tint", "bleed": True}, "touches the card's edge"),
        ({"rotate": 90, "text": '{{ field("Name") }}'}, "a field cannot be in a zone with"),
        ({"when": "card.kindd"}, '"kindd" is not a known name'),
    ],
)
def test_a_key_that_cannot_work_names_its_line(keys, message):
    with pytest.raises(KitError, match=rf"game\.yaml:\d+: .*{re.escape(message)}"):
        build(deck(TITLE | keys))


def test_an_imported_macro_can_show_icons():
    macro = "{% macro say(text) %}{{ text | icons }}{% endmacro %}"
    zone = {"at": mm(5, 20, 50, 9), "text": '{% from "m.md" import say %}{{ say("Deal {hit}") }}'}
    icons = {"icons": {"hit": {"picture": "night.svg", "spoken": "damage"}}}
    pdf, _ = build(deck(zone), NIGHT | {"m.md": macro}, icons)
    assert "Deal [Figure: damage]" in pdf.text
