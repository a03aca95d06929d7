"""Round and hexagonal cards, tuck boxes, and what a rulebook borrows from a game."""

import pytest

from support.card_games import TITLE, build, deck, write_game
from support.reading import MM, Pdf


@pytest.mark.parametrize(("shape", "height"), [("circle", 60), ("hex", 60 * 2 / 3**0.5)])
def test_a_shaped_card_has_a_cut_line_of_its_true_size(shape, height):
    title = {**TITLE, "at": ["15mm", "25mm", "30mm", "9mm"]}
    pdf, _ = build(deck(title, shape=shape, size="60mm", printing={"layout": "sheets"}))
    lines = [(c["width"] / MM, c["height"] / MM) for c in pdf.pages[0].curves if c["stroke"]]
    assert lines == [pytest.approx((60, height), abs=0.2)] * 2


def test_a_tuck_box_grows_with_its_deck_and_has_lines_to_fold(run):
    def width(cards):
        pieces = {"p": deck(TITLE), "box": {"kind": "tuckbox", "holds": "p"}}
        write_game(pieces, {"cards.csv": f"Title,Copies\nAxe,{cards}\n"})
        assert (
            run("build", "g", "--only", "box", "--out", "k", "--paper", "a4", "--strict").exit_code
            == 0
        )
        page = Pdf("k/box.pdf").pages[0]
        assert any(line["dash"] and line["dash"][0] for line in (*page.lines, *page.curves))
        return max(curve["width"] for curve in page.curves) / MM

    assert width(70) - width(40) == pytest.approx(2 * 30 * 0.32, abs=0.5)


def test_a_rulebook_shows_a_card_and_has_blanks_within_its_lines(run):
    text = "# R\n\n{{ show_card('hex') }}\n\nI am {{ field(spoken='Name', width='30mm') }} of Ys."
    text += "\n\n{{ boxes('Hits', 3) }}\n"
    write_game({"r": {"kind": "rulebook", "file": "r.md"}, "p": deck(TITLE)}, {"r.md": text})
    assert run("build", "g", "--only", "r", "--out", "k", "--strict").exit_code == 0
    pdf = Pdf("k/r.pdf")
    assert pdf.text.startswith("R Hex I am [Field: Name] of Ys. Hits")
    assert [str(field.TU) for field in pdf.fields[1:]] == [f"Hits, {n} of 3" for n in (1, 2, 3)]
    assert float(pdf.fields[0].Rect[2] - pdf.fields[0].Rect[0]) == pytest.approx(30 * MM, abs=3)


def test_where_picks_rows_for_the_automatic_card_too():
    cards = [{"from": "cards.csv", "where": "card.cost > 1"}]
    pdf, _ = build({"kind": "deck", "cards": cards})
    assert [heading.text for heading in pdf.root.all("H2")] == ["Axe"]
