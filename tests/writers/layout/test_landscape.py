"""Paper that is asked for in landscape."""

from pathlib import Path

import pytest

from support.card_games import TITLE, deck, write_game
from support.reading import MM, Pdf

BOARD = {"kind": "board", "sheets": [{"cell": "20mm", "rows": 6, "columns": 3}]}
PIECES = {
    "book": {"kind": "rulebook", "file": "r.md"},
    "sheet": {"kind": "sheet", "file": "r.md"},
    "cards": deck(TITLE, printing={"layout": "sheets"}, face={"back": {"ground": "tint"}}),
    "board": BOARD,
    "box": {"kind": "tuckbox", "size": "40x90x15mm"},
}
FILES = {"r.md": "# R\n\nRoll."}


def sizes(pdf):
    return {(round(page.width / MM), round(page.height / MM)) for page in pdf.pages}


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("297x210mm", (297, 210)),
        ("a4-landscape", (297, 210)),
        ("Half-Letter landscape", (216, 140)),
        ("200x280mm-landscape", (280, 200)),
        ("297x210mm portrait", (210, 297)),
        ("210x297mm", (210, 297)),
    ],
)
def test_a_book_is_the_way_up_that_its_paper_is(book, paper, size):
    assert sizes(book("# R\n\nRoll.", "--paper", paper)[0]) == {size}


@pytest.mark.parametrize("large", [(), ("--large-print", 18)], ids=["ordinary", "large"])
@pytest.mark.parametrize("is_own", [False, True], ids=["kit's", "piece's"])
def test_every_piece_stays_landscape_alone_and_in_the_kit(run, is_own, large):
    own = {"paper": "a4-landscape"} if is_own else {}
    write_game({name: piece | own for name, piece in PIECES.items()}, FILES)
    paper = "a4" if is_own else "297x210mm"
    result = run("build", "g", "--out", "k", "--paper", paper, "--format", "pdf", *large)
    assert result.exit_code == 0, result.stderr
    for name in *PIECES, "kit":
        assert sizes(Pdf(f"k/{name}.pdf")) == {(297, 210)}, name


def test_landscape_is_turned_for_what_fits_no_other_way(run):
    tall = {"kind": "board", "sheets": [{"cell": "30mm", "rows": 8, "columns": 3}]}
    write_game(
        {"board": tall, "cards": deck(TITLE, size="100x250mm", printing={"layout": "sheets"})}
    )
    assert run("build", "g", "--out", "k", "--paper", "a4-landscape", "--strict").exit_code == 0
    assert sizes(Pdf("k/kit.pdf")) == {(210, 297)}


def test_a_part_built_later_takes_the_kits_landscape(run):
    write_game(PIECES, FILES)
    run("build", "g", "--out", "k", "--paper", "a4-landscape")
    assert "on A4 landscape paper" in run("build", "g", "--out", "k", "--only", "book").stdout
    assert sizes(Pdf("k/book.pdf")) == {(297, 210)}
    run("build", "g", "--out", "k", "--only", "book", "--paper", "a4")
    assert Path("k/a4/book.pdf").exists()
