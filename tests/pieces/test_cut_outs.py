"""Small boards and sheets, several to a page."""

import re
from pathlib import Path

import pytest

import kitgen
from kitgen import KitError
from support.card_games import build, write_game
from support.print_shop import assert_printable, type_size
from support.reading import MM, Pdf

GRID = {"each": "seats", "cell": "16mm", "cells": "bingo[item]", "values": "middle"}
BINGO = {"kind": "board", "per_sheet": 4, "sheets": [GRID]}
PAD = {"kind": "sheet", "per_sheet": 4, "file": "pad.md"}
SCORE = {"pad.md": '# Score\n\n{{ field("Name") }}\n'}


def guests(count, **keys):
    draw = {"per": "seat", "repeat": True, "grid": {"rows": 5, "columns": 5}, "range": [1, 75]}
    return {"rules": {"players": count, "draws": {"bingo": draw}}, **keys}


def quarters(page):
    """What is printed in each, row by row."""
    width, height = page.width / 2, page.height / 2
    corners = ((x, y) for y in (0, height) for x in (0, width))
    return [page.crop((x, y, x + width, y + height)).extract_text() for x, y in corners]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_100_bingo_cards_take_25_pages(paper):
    write_game({"p": BINGO | {"sheets": [GRID, GRID]}}, **guests(50))
    kit = kitgen.build_kit(kitgen.load_game("g"), "k", seed="a", only=["p"], paper=paper)
    pdf = Pdf("k/p.pdf")
    assert (len(pdf.file.pages), list(kit.warnings)) == (25, [])
    assert re.findall(r"player \d+", "".join(quarters(pdf.pages[24]))) == [
        f"player {n}" for n in (47, 48, 49, 50)
    ]
    assert len(re.findall(r"(?m)^## player \d+$", Path("k/p.txt").read_text())) == 100


def test_each_cut_out_has_its_imprint_and_lines_to_cut_it_by():
    pdf, _ = build(BINGO, keys=guests(4, imprint="Ann and Bo, table {{ table }}"))
    (page,) = pdf.pages
    assert all("Ann and Bo, table 1" in each for each in quarters(page))
    cuts = [each for each in page.lines if max(each["width"], each["height"]) > 150 * MM]
    middles = {(round((c["x0"] + c["x1"]) / 2), round((c["y0"] + c["y1"]) / 2)) for c in cuts}
    assert (len(cuts), middles) == (2, {(298, 421)})
    assert pdf.text.count("Ann and Bo") == 1
    assert len(pdf.root.all("Table")) == 4
    assert_printable(pdf)


def test_a_long_title_gives_way_to_the_imprint():
    title, imprint = "The very long title of a wedding " * 3, "For Ann and Bo, in June, by the sea"
    pdf, _ = build(PAD | {"title": title}, SCORE, {"imprint": imprint})
    assert all(pdf.printed(0).count(words) == 4 for words in (imprint, "Score"))
    assert pdf.root.all("H1")[0].text == title.strip()


@pytest.mark.parametrize("per", ["table", "game"])
def test_tables_share_sheets_and_each_cut_out_says_whose_it_is(per):
    pdf, _ = build(PAD | {"per": per}, SCORE, tables=6)
    kitgen.build_kit(kitgen.load_game("g"), "all", seed="a", tables=6, formats=["pdf"])
    pdf = pdf if per == "table" else Pdf("all/kit.pdf")
    found = [re.findall(r"Table \d", each) for page in pdf.pages for each in quarters(page)]
    assert found == [*([f"Table {n}"] for n in range(1, 7)), [], []]
    assert [each.title for each in pdf.bookmarks] == [f"Table {n}" for n in range(1, 7)]
    assert len({str(field.T) for field in pdf.fields}) == 6


@pytest.mark.parametrize("count", [2, 3, 4, 6, 8, 9, 16])
def test_a_lone_cut_out_fills_its_page_and_is_heard_once(count):
    pdf, warned = build(PAD | {"per_sheet": count}, SCORE)
    assert (len(pdf.pages), pdf.printed(0).count("Score"), warned) == (1, count, "")
    assert sorted(round(side / MM) for side in (pdf.pages[0].width, pdf.pages[0].height)) == [
        210,
        297,
    ]
    assert pdf.text.count("Score") == 1
    assert len({str(field.T) for field in pdf.fields}) == count
    assert_printable(pdf)


def test_a_seat_is_given_its_own_cut_out_once():
    pdf, _ = build(BINGO, keys=guests(6), seat="player 5")
    assert re.findall(r"player \d", pdf.printed(0)) == ["player 5"]
    assert len(pdf.root.all("Table")) == len(pdf.pages) == 1


def test_a_sheet_repeats_for_each_seat_and_keeps_its_secret():
    keys = {"rules": {"seats": ["ann", "bo"], "draws": {"n": {"per": "seat", "range": [100, 999]}}}}
    files = {"pad.md": "# For {{ who }}\n\nYour number is {{ n[who] }}."}
    piece = PAD | {"each": "seats", "as": "who", "seat": "{{ who }}"}
    assert build(piece, files, keys)[0].printed(0).count("Your number") == 2
    assert len(build(piece | {"per_sheet": 1}, files, keys)[0].pages) == 2
    Path("k").rename("gm")
    own = build(piece, files, keys, seat="bo")[0].printed(0)
    assert re.findall(r"For (ann|bo)", own) == ["bo"]


def test_boards_that_lie_different_ways_share_a_page():
    tall, wide = ({"cell": "20mm", "rows": r, "columns": c} for r, c in ((5, 2), (2, 5)))
    pdf, _ = build(BINGO | {"sheets": [tall, wide, wide, tall]})
    assert (len(pdf.pages), len(pdf.root.all("Table"))) == (1, 4)
    assert_printable(pdf)


def test_large_print_gives_each_its_own_page():
    pdf, warned = build(BINGO, keys=guests(3), large_print=18)
    assert (len(pdf.pages), warned) == (3, "")
    assert min(type_size(char) for char in pdf.pages[0].chars) > 17.99
    Path("k").rename("boards")
    pdf, _ = build(PAD, SCORE, large_print=18)
    assert (len(pdf.pages), pdf.printed(0).count("Score")) == (1, 1)
    assert_printable(pdf, min_type=18)


WIDE_TABLE = "|B|I|N|G|O|\n" + "|-" * 5 + "|\n" + "|Thunderstorms" * 5 + "|\n"


@pytest.mark.parametrize(
    ("piece", "text", "message"),
    [
        (BINGO | {"per_sheet": 9}, "", r"1/9 of A4 paper has room.*set cell to \d+mm.*per_sheet"),
        (BINGO | {"sheets": [GRID | {"cell": "30mm", "tile": True}]}, "", "lower per_sheet"),
        (BINGO | {"sheets": [GRID | {"notes": [{"text": "Word. " * 400}]}]}, "", "fit|too tall"),
        (BINGO | {"per_sheet": 0}, "", "per_sheet cannot be"),
        (PAD, "Word. " * 900, "too tall.*1/4 of A4.*lower per_sheet"),
        (PAD, WIDE_TABLE, "this table is .* too wide"),
        (PAD, "One\n\n{{ page_break() }}\n\nTwo", "a cut-out is one page"),
        (PAD | {"booklet": True}, "One", '"booklet" cannot go with "per_sheet"'),
        (PAD | {"kind": "rulebook"}, "One", '"per_sheet" is not a known key'),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_does_not_fit_is_refused_and_never_split(piece, text, message):
    with pytest.raises(KitError, match=message):
        build(piece, {"pad.md": text}, guests(2))
