"""Boards among a sheet's text and in zones, and whose secrets they are."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

import kitgen
from kitgen.problems import KitError
from support.boards import build, words_on, written
from support.card_games import mm, write_game
from support.reading import MM, Pdf

GRID = {"cells": "[['ash', 'elm'], ['oak', 'yew']]", "values": "middle"}
KEY = {"grid": {"rows": 2, "columns": 2}, "bag": {"agent": 3, "viper": 1}}


def sheet(**insets):
    own = {name: {"kind": "board", **keys} for name, keys in insets.items()}
    return {"kind": "sheet", "file": "s.md", "insets": own}


def card(grid, zone=(), **face):
    zones = [{"at": mm(4, 4, 55, 80), "board": grid, **dict(zone)}]
    return {"kind": "deck", "cards": [{"zones": zones, **face}]}


@pytest.mark.parametrize("large_print", [None, 18])
def test_a_board_stands_among_text_at_its_place(large_print):
    text = {"s.md": "# Wood\n\nBefore.\n\n{{ trees }}\n\nAfter.\n"}
    piece = sheet(trees=GRID | {"title": "Trees", "cell": "20mm"})
    pdf, warnings = build(piece, text, large_print=large_print, formats=["pdf"])
    words = words_on(pdf.pages[0])
    tops = [words[each]["top"] for each in ("Before.", "Trees", "ash", "oak", "After.")]
    assert tops == sorted(tops) and not warnings
    pitch = (words["oak"]["top"] - words["ash"]["top"]) / MM
    assert pitch == pytest.approx(40 if large_print else 20, abs=0.1)


@pytest.mark.parametrize(
    "piece", [sheet(trees=GRID | {"title": "Trees"}), card(GRID | {"title": "Trees"})]
)
def test_every_edition_has_a_board_that_stands_in_something_else(piece):
    formats = ["pdf", "html", "txt", "epub", "swell", "vtt"]
    pdf, warnings = build(piece, {"s.md": "# Wood\n\n{{ trees }}\n"}, formats=formats)
    assert pdf.root.all("TR")[2].text == "<Row 2> | A2: oak | B2: yew" and not warnings
    assert "## Trees\nColumns: A B\nRow 1: ash elm\n" in written("p.txt")
    assert 'aria-label="Trees"' in written("p.html")
    assert "yew" in Pdf("k/p-swell.pdf").text
    assert "Row 2: oak yew" in unzipped(*Path("k").glob("*.vtt"))


def unzipped(path):
    with ZipFile(path) as archive:
        return json.dumps([json.loads(archive.read(n)) for n in archive.namelist() if "json" in n])


def test_a_board_with_no_cell_fills_its_zone_and_is_read_on_a_dark_card():
    piece = card(GRID | {"coordinates": "none"}, {"ink": "#ffffff"}, ground="#223344")
    pdf, warnings = build(piece)
    words = words_on(pdf.pages[0])
    assert (words["oak"]["top"] - words["ash"]["top"]) / MM == pytest.approx(26, abs=0.1)
    assert not warnings


def test_two_boards_on_a_sheet_have_boxes_of_their_own():
    ticks = {"rows": 1, "columns": 2, "box": "tick"}
    pdf, _ = build(sheet(one=ticks, two=ticks), {"s.md": "{{ one }}\n\n{{ two }}\n"})
    assert len({str(field.T) for field in pdf.fields}) == 4


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (card(GRID | {"cell": "40mm"}), "too large for its zone"),
        (card({"rows": 30, "columns": 30}), "too large for its zone"),
        (card(GRID, {"text": "Hello"}), 'a board cannot be in a zone with "text"'),
        (card(GRID | {"notes": []}), '"notes" is not a known key'),
        (sheet(trees=GRID | {"cell": "120mm"}), "too wide for its place"),
        (sheet(trees={"rows": 9, "columns": 1, "cell": "40mm"}), "too tall for its place"),
    ],
)
def test_a_board_that_cannot_stand_there_is_refused_at_its_line(piece, message):
    with pytest.raises(KitError, match=rf"game.yaml:\d+: .*{message}"):
        build(piece, {"s.md": "{{ trees }}\n"})


def seat_is_told(seat, pieces, text, seen_by=None):
    key = KEY | ({"seen_by": seen_by} if seen_by else {})
    rules = {"seats": ["spy", "guesser"], "draws": {"key": key}}
    shared = {"kind": "sheet", "file": "all.md"}
    write_game({**pieces, "all": shared}, {"s.md": text, "all.md": "Guess."}, rules=rules)
    formats = ["txt", "html", "swell"]
    kitgen.build_kit(kitgen.load_game("g"), seat, seed="a", seat=seat, formats=formats)
    return any(b"viper" in path.read_bytes() for path in Path(seat).rglob("*.*"))


@pytest.mark.parametrize("seen_by", [None, ["spy"]])
@pytest.mark.parametrize("piece", [sheet(grid={"cells": "key"}), card({"cells": "key"})])
def test_a_board_in_a_seats_piece_is_that_seats_alone(piece, seen_by):
    pieces = {"own": piece | {"seat": "spy"}}
    assert seat_is_told("spy", pieces, "{{ grid }}", seen_by)
    assert not seat_is_told("guesser", pieces, "{{ grid }}", seen_by)


@pytest.mark.parametrize("piece", [sheet(grid={"cells": "key"}), card({"cells": "key"})])
def test_a_secret_board_in_everyones_piece_is_refused(piece):
    with pytest.raises(KitError, match='this prints "key" for all'):
        seat_is_told("guesser", {"own": piece}, "{{ grid }}", ["spy"])


def test_an_inset_that_is_not_placed_tells_nothing():
    pieces = {"own": sheet(grid={"cells": "key"})}
    assert not seat_is_told("guesser", pieces, "{% if false %}{{ grid }}{% endif %}Hi.", ["spy"])
