"""A path of numbered spaces, with links that run one way."""

import re
from itertools import pairwise
from math import dist
from pathlib import Path

import pytest
import yaml

from kitgen.problems import KitError
from support.boards import board, build, written
from support.print_shop import assert_printable
from support.reading import MM, Pdf

MANUAL = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
RACE = yaml.safe_load(re.search(r"file=boards/race.yaml\n(.*?)```", MANUAL, re.S)[1])["sheets"][0]
HEARD = [
    "1: Start.",
    "4: ladder, leads to 17.",
    "9: ladder, leads to 31.",
    "22: Miss a turn.",
    "36: chute, leads to 13.",
    "40: Home.",
]


def test_every_edition_tells_a_link_from_its_start_alone():
    pdf, warnings = build(board(RACE), formats=["pdf", "html", "txt", "swell", "stl", "vtt"])
    assert [item.text for item in pdf.root.all("LI")] == HEARD and not warnings
    assert re.findall("• (.*)", written("p.txt")) == HEARD
    assert HEARD[1] in re.sub("<[^>]*>", "", written("p.html")) and HEARD[1] in MANUAL
    assert HEARD[1] in Pdf("k/p-swell.pdf").text
    assert "chute" in pdf.artifacts(0) and "ladder" in pdf.artifacts(0)


@pytest.mark.parametrize(
    ("count", "paper", "keys"),
    [
        (2, "a4", {}),
        (37, "a5", {}),
        (100, "letter", {"start": "top"}),
        (30, "a4", {"cell": "22mm"}),
    ],
)
def test_a_path_winds_to_fit_one_page_with_each_space_beside_the_last(count, paper, keys):
    pdf, warnings = build(board({"spaces": count, **keys}), paper=paper)
    (page,) = pdf.pages
    numbers = page.filter(lambda each: each.get("size", 0) > 12).extract_words()
    at = {int(w["text"]): ((w["x0"] + w["x1"]) / 2, w["top"]) for w in numbers}
    assert sorted(at) == list(range(1, count + 1)) and not warnings
    steps = [dist(at[one], at[other]) for one, other in pairwise(sorted(at))]
    assert max(steps) < 1.25 * min(steps)
    assert (at[1][1] < at[count][1]) == ("start" in keys)
    if "cell" in keys:
        assert min(steps) == pytest.approx(22 * MM, abs=0.1)
    assert_printable(pdf)


def test_in_large_print_a_path_that_fills_its_page_is_not_tiled():
    pdf, warnings = build(board(RACE), large_print=18, formats=["pdf"])
    assert len(pdf.pages) == 2 and not warnings and pdf.text.count(HEARD[1]) == 1
    assert min(char["size"] for page in pdf.pages for char in page.chars) > 17.9


def test_spaces_and_links_may_come_from_expressions():
    sheet = {"spaces": "['a', none, 'c']", "links": {"otherwise": {1: "{{ 1 + 2 }}"}}}
    pdf, _ = build(board(sheet | {"text": "{{ value }}{{ space.number if value }}"}))
    assert [item.text for item in pdf.root.all("LI")] == ["1: a1; leads to 3.", "3: c3."]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"links": {"ladder": {4: 41}}}, 'the path has no space "41". Give 1 to 40.'),
        ({"links": {"ladder": {"x": 4}}}, 'the path has no space "x"'),
        ({"links": {"ladder": {4: 4}}}, "space 4 links to itself"),
        ({"words": {0: "Start"}}, 'the path has no space "0"'),
        ({"spaces": 1}, "Give 2 to 1,000"),
        ({"spaces": 10**12}, "Give 2 to 1,000"),
        ({"rows": 3}, '"rows" does nothing on a path'),
        ({"cell": "60mm", "tile": False}, "a path of 40 spaces of 60 mm needs"),
    ],
)
def test_a_path_that_cannot_work_names_its_line(keys, message):
    with pytest.raises(KitError, match=rf"game.yaml:\d+: .*{re.escape(message)}"):
        build(board(RACE | keys))


def test_a_large_path_is_tiled_between_its_spaces():
    pdf, _ = build(board({"spaces": 60, "cell": "40mm", "tile": True}))
    shown = [image.crop((0, 0, image.width, image.height - 15)) for image in pdf.images(25.4)]
    boxes = [image.point(lambda grey: 255 * (grey < 200)).getbbox() for image in shown]
    assert [right - left for left, _, right, _ in boxes] == pytest.approx([160] * 3, abs=3)
    row = 40 * 1.24
    assert [round((bottom - top) / row, 1) for _, top, _, bottom in boxes] == pytest.approx(
        [5] * 3, abs=0.25
    )
