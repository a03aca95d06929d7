"""Opacity, gradients and clips, as PDFium prints them."""

import re
import zipfile

import pytest

from support.card_games import build, colours_at, deck, mm, svg

RED_TO_BLUE = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
FADING = '<stop stop-color="red"/><stop offset="1" stop-color="red" stop-opacity="0"/>'
SQUARE = '<rect width="100" height="100" {}/>'
SHADED = SQUARE.format('fill="url(#g)"')
# Each drawing, and its colours near its top left, in its middle and near its bottom right.
CASES = {
    "linear, defined last": (
        f'{SHADED}<linearGradient id="g">{RED_TO_BLUE}</linearGradient>',
        [(230, 0, 25), (128, 0, 128), (25, 0, 230)],
    ),
    "radial": (
        f'<defs><radialGradient id="g">{RED_TO_BLUE}</radialGradient></defs>{SHADED}',
        [(0, 0, 255), (255, 0, 0), (0, 0, 255)],
    ),
    "fading over black": (
        f'<linearGradient id="g" x2="0" y2="1">{FADING}</linearGradient>'
        + SQUARE.format("")
        + SHADED,
        [(230, 0, 0), (128, 0, 0), (25, 0, 0)],
    ),
    "a group fades as one": (
        '<g opacity=".5"><rect width="60" height="60"/>'
        '<rect x="40" y="40" width="60" height="60"/></g>',
        [(128, 128, 128)] * 3,
    ),
    "a veil over a colour": (
        SQUARE.format('fill="red"')
        + '<circle cx="50" cy="50" r="20" fill="blue" fill-opacity=".5"/>',
        [(255, 0, 0), (128, 0, 128), (255, 0, 0)],
    ),
    "a round clip": (
        '<clipPath id="c"><circle cx="50" cy="50" r="50"/></clipPath>'
        + SQUARE.format('clip-path="url(#c)"'),
        [(255, 255, 255), (0, 0, 0), (255, 255, 255)],
    ),
    "a mask": (
        '<mask id="m"><circle cx="50" cy="50" r="20" fill="white"/></mask>'
        + SQUARE.format('mask="url(#m)"'),
        [(255, 255, 255), (0, 0, 0), (255, 255, 255)],
    ),
    "a filter": (
        '<filter id="f"><feFlood flood-color="blue"/></filter>'
        + SQUARE.format('style="filter:url(#f)"'),
        [(0, 0, 255)] * 3,
    ),
    "a pattern": (
        '<pattern id="p" width="80" height="80" patternUnits="userSpaceOnUse">'
        '<rect width="20" height="20" fill="red"/></pattern>' + SQUARE.format('fill="url(#p)"'),
        [(255, 0, 0), (255, 255, 255), (255, 0, 0)],
    ),
    "a shaded line": (
        f'<linearGradient id="g">{RED_TO_BLUE}</linearGradient>'
        '<path d="M0 0L100 100" stroke="url(#g)" stroke-width="20"/>',
        [(230, 0, 25), (128, 0, 128), (25, 0, 230)],
    ),
    "an arrowhead": (
        '<marker id="a" overflow="visible"><circle r="9" fill="blue"/></marker>'
        '<path d="M30 90H90" stroke="black" marker-end="url(#a)"/>',
        [(255, 255, 255), (255, 255, 255), (0, 0, 255)],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_effect_is_drawn_as_it_is_written(name):
    body, expected = CASES[name]
    zone = {"at": mm(0, 0, 50, 50), "image": "art.svg", "spoken": "Some colours."}
    pdf, warned = build(deck(zone), {"art.svg": svg(body)})
    found = colours_at(pdf, (5, 5), (25, 25), (45, 45))
    assert found == [pytest.approx(colour, abs=6) for colour in expected]
    assert warned == ""


def test_each_gradient_and_clip_has_its_own_id_however_often_it_is_shown():
    art = svg(CASES["radial"][0] + CASES["a round clip"][0])
    zone = {"at": mm(0, 0, 50, 50), "image": "art.svg", "spoken": "Some colours."}
    build(deck(zone), {"art.svg": art}, formats=["pdf", "html", "epub"])
    with zipfile.ZipFile("k/p.epub") as book, open("k/p.html") as page:  # noqa: PTH123
        texts = ["".join(book.read(name).decode() for name in book.namelist()), page.read()]
    for text, count in zip(texts, (4, 2), strict=True):
        ids = re.findall(r' id="(paint[^"]*)"', text)
        assert len(set(ids)) == len(ids) == count
        assert set(re.findall(r"url\(#(paint[^)]*)", text)) == set(ids)
