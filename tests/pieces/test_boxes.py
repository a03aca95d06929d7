"""Boxes of a size that the designer gives."""

import re

import pytest

from support.card_games import TITLE, deck, write_game
from support.reading import MM, Pdf


def built(run, paper="a4", **box):
    write_game({"p": deck(TITLE), "box": {"kind": "tuckbox", **box}})
    return run("build", "g", "--only", "box", "--out", "k", "--paper", paper, "--format", "pdf")


@pytest.mark.parametrize(
    ("size", "inside"),
    [
        ("70x100x25mm", (70, 100, 25)),
        ("2cm x 2cm x 20mm", (20, 20, 20)),
        ("100x20x30mm", (100, 20, 30)),
        ("12x150x5mm", (12, 150, 5)),
        ("30x10x60mm", (30, 10, 60)),
    ],
)
def test_a_box_folds_to_the_size_that_is_given(run, size, inside):
    result = built(run, size=size)
    assert (result.exit_code, result.stderr) == (0, "")
    width, height, depth = inside
    page = Pdf("k/box.pdf").pages[0]
    creases = [each for each in page.lines if each["dash"] and each["dash"][0]]
    uprights = [each for each in creases if not each["width"]]
    edge = max(page.curves, key=lambda curve: curve["width"])
    xs = [*sorted(each["x0"] / MM for each in uprights), edge["x1"] / MM]
    assert [xs[n + 1] - xs[n] for n in range(4)] == pytest.approx([width, depth] * 2, abs=0.01)
    ys = sorted({round(each["top"] / MM, 2) for each in creases if each["width"]})
    assert [ys[n + 1] - ys[n] for n in range(3)] == pytest.approx([depth, height, depth], abs=0.02)
    assert ys[0] - edge["top"] / MM < height  # the tuck goes right in


@pytest.mark.parametrize(("size", "paper"), [("120x150x40mm", "a3"), ("300x200x80mm", "785x")])
def test_a_box_too_large_for_the_paper_names_one_that_holds_it(run, size, paper):
    told = built(run, size=size).stderr
    assert re.search(r"game.yaml:\d+: unfolded, this takes .* does not fit on A4 paper", told)
    named = re.search(r"(\S+) holds it", told)[1]
    assert named.startswith(paper)
    assert built(run, named, size=size).exit_code == 0


@pytest.mark.parametrize(
    ("box", "told"),
    [
        ({}, "this box has no size"),
        ({"size": "70x100mm"}, "Write width x height x depth with a unit"),
        ({"size": "70x100x25"}, "is not the size of a box"),
        ({"size": "70x100x2mm"}, "too small to fold. Give 5mm or more"),
        ({"size": "60x100x20mm", "holds": "p"}, "the deck is 63.5x88.9x0.6mm, and does not fit"),
        ({"size": "70x100x25mm", "card_thickness": "1mm"}, 'does nothing without "holds"'),
        ({"size": "15x8x8mm", "label": "Far too many words"}, 'a shorter "label"'),
    ],
)
def test_a_box_that_cannot_be_made_is_refused(run, box, told):
    assert told in built(run, **box).stderr


def test_a_deck_may_lie_any_way_in_a_box_of_its_own_size(run):
    assert built(run, size="90x65x20mm", holds="p").exit_code == 0
    page = Pdf("k/box.pdf").pages[0]
    assert max(curve["width"] for curve in page.curves) / MM == pytest.approx(232, abs=0.01)


@pytest.mark.parametrize("large", [(), ("--large-print", 18)], ids=["ordinary", "large"])
@pytest.mark.parametrize("size", ["5x5x5mm", "12x120x5mm", "30x10x40mm"])
@pytest.mark.parametrize("front", [{}, {"front": {"ground": "tint"}}], ids=["plain", "front"])
def test_the_smallest_boxes_are_named_in_whole_words(run, size, large, front):
    write_game({"box": {"kind": "tuckbox", "size": size, **front}}, title="Skipping Stones")
    result = run("build", "g", "--out", "k", "--paper", "a4", "--format", "pdf", *large)
    assert result.exit_code == 0, result.stderr
    pdf = Pdf("k/box.pdf")
    assert "Skipping Stones" in [heading.text for heading in pdf.root.all("H2")]
    letters = [char for char in pdf.pages[0].chars if char["tag"] == "H2"][: len("Skipping")]
    assert min(len({round(char["matrix"][n]) for char in letters}) for n in (4, 5)) == 1
