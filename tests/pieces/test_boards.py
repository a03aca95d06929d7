import re
from pathlib import Path

import pytest
import yaml
from PIL import Image

from support.reading import MM, Pdf

MANUAL = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
SQUARES, HEXES, MAP, BOXES = (
    yaml.safe_load(re.search(rf"file=boards/{name}.yaml\n(.*?)```", MANUAL, re.S)[1])["sheets"][0]
    for name in ("squares", "hexes", "map", "fords")
)
(TOWNS,) = re.findall(r"```csv \S+\n(.*?)```", MANUAL, re.S)
HEX_HEARD, PLACE_HEARD = re.findall(r"```text\n(.*?)\n```", MANUAL, re.S)[:2]


@pytest.fixture
def build(run):
    def build(sheet, *options, towns=TOWNS):
        coin = {"size": "4x4mm", "shapes": [{"circle": [2, 2, 2]}]}
        game = {"format": 1, "name": "g", "title": "G", "art": {"coin": coin}}
        game["icons"] = {"coin": {"picture": "coin", "spoken": "a coin"}}
        game["pieces"] = {"p": {"kind": "board", "sheets": [sheet]}}
        Path("g").mkdir(exist_ok=True)
        Path("g/towns.csv").write_text(towns, encoding="utf-8")
        Path("g/game.yaml").write_text(yaml.safe_dump(game))
        return run("build", "g", "--seed", "a", "--out", "k", "--only", "p", *options)

    return build


def text_of(name):
    return re.sub(r"<[^>]*>", "", Path("k", name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("sheet", "heard"), [(HEXES, HEX_HEARD), (MAP, PLACE_HEARD)])
def test_every_edition_tells_the_same_neighbours(build, sheet, heard):
    assert build(sheet, "--strict").exit_code == 0
    assert heard in [item.text for item in Pdf("k/p.pdf").root.all("LI")]
    assert heard in text_of("p.txt") and heard in text_of("p.html")


def test_a_square_says_its_name_and_a_rows_number_is_no_count(build):
    build(SQUARES)
    rows = [row.text for row in Pdf("k/p.pdf").root.all("TR")]
    assert rows[1] == "<Row 1> | A1: 1 | B1: 2 | C1: empty"


def test_hexes_are_as_wide_as_was_asked(build):
    build(HEXES)
    page = Pdf("k/p.pdf").images(254)[0].point(lambda grey: 255 * (grey < 128))
    left, _, right, _ = page.crop((0, 0, page.width, page.height - 200)).getbbox()
    assert (right - left) / 10 == pytest.approx(3 * 34, abs=1)


def test_a_large_map_is_tiled_at_true_size_and_each_place_is_heard_once(build):
    Path("g").mkdir()
    Image.new("RGB", (54, 32), "black").save("g/map.png")
    towns = "Name,X,Y,Links\nA,10,10,B\nB,50%,50%,C\nC,53cm,310,\n"
    sheet = {"image": "map.png", "size": "540x320mm", "places": "towns.csv", "tile": True}
    assert build(sheet, "--strict", towns=towns).exit_code == 0
    pdf = Pdf("k/p.pdf")
    assert [(i.text[0], i.pages) for i in pdf.root.all("LI")] == [
        ("A", {0}),
        ("B", {3}),
        ("C", {3}),
    ]
    for page in pdf.images(25.4):
        assert sum(page.histogram()[:60]) == pytest.approx(270 * 160, rel=0.04)
    assert "2 ↔ 4" in pdf.artifacts(3)


@pytest.mark.parametrize(
    "x", ["1,500", "1.500", "1 500", "1\u202f500", "1,500.2", "1.500,2", "1499.875"]
)
def test_a_place_on_a_map_of_pixels_may_be_typed_with_thousands(build, x):
    sheet = {"size": "180x120mm", "extent": [3000, 2000], "places": "towns.csv"}

    def names_at(middle):
        towns = f'Name,X,Y,Links\nWest,200,500,Mid\nMid,"{middle}",900,\n'
        assert build(sheet, "--strict", towns=towns).exit_code == 0
        return [round(word["x0"]) for word in Pdf("k/p.pdf").pages[0].extract_words()]

    assert names_at(x) == pytest.approx(names_at("1500"), abs=1)
    assert "off the map" in build(sheet, towns='Name,X,Y\nFar,"3,500",900\n').stderr


def test_three_decimals_on_a_small_map_are_a_fraction(build):
    sheet = {"size": "7x5in", "places": "towns.csv"}
    assert build(sheet, "--strict", towns='Name,X,Y\nInn,"1,500",2.125\n').exit_code == 0


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_box_is_named_after_its_space_and_all_that_it_holds(build, shape):
    sheet = {**BOXES, "shape": shape, "cell": "30mm", "icon": "{{ 'coin' if value == '2' }}"}
    del sheet["values"]
    assert build(sheet, "--strict").exit_code == 0
    pdf = Pdf("k/p.pdf")
    fields = pdf.fields
    assert [(str(f.TU), str(f.FT)) for f in fields[:2]] == [
        ("A1, ford", "/Tx"),
        ("B1, a coin, 2", "/Btn"),
    ]
    assert 3.5 * MM < fields[1].Rect[2] - fields[1].Rect[0] < 7.1 * MM
    assert 'aria-label="B1, a coin, 2"' in Path("k/p.html").read_text(encoding="utf-8")
    assert "a coin, 2" in text_of("p.txt") and text_of("p.txt").count("(checkbox)") == 2


@pytest.mark.parametrize(("sheet", "heard"), [(HEXES, HEX_HEARD), (MAP, PLACE_HEARD)])
def test_large_print_lists_the_spaces_in_large_type(build, sheet, heard):
    assert build(sheet, "--large-print", 18, "--format", "pdf").exit_code == 0
    (path,) = Path("k").glob("p*.pdf")
    pdf = Pdf(path)
    assert pdf.text.count(heard) == 1
    assert min(char["size"] for page in pdf.pages for char in page.chars) > 17.9


def test_names_may_hold_commas_and_brackets_and_a_link_may_be_written_twice(build):
    towns = 'name;x;y;links\nAsh, Old;20,5;20;Elm (East)\nElm (East);90;20;"ash, old (road)"\n'
    assert build(MAP, towns=towns).exit_code == 0
    assert "Ash, Old. Routes: Elm (East), east, road." in text_of("p.txt")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            "Far,9,9,Highgat,",
            'leads nowhere: no place is named "Highgat". Did you mean "Highgate"?',
        ),
        ("Far,900,9,Highgate,", '"Far" is off the map: its X is 900. Give 0 to 260'),
        ("Far,9,north,Highgate,", "which is no distance. Measure from the top"),
        ("Far,31,41,Highgate,", "so they overlap. Move them 12 mm apart"),
        ("highgate,9,9,,", 'another place is named "highgate"'),
        ("Far,9,9,Far,", "links to itself"),
        ("Far,9,9,,", 'warning: "Far" cannot be reached from "Saltmarsh". Add a link'),
    ],
)
def test_a_place_that_cannot_work_names_its_line_and_the_remedy(build, row, message):
    result = build(MAP, "--strict", towns=f"{TOWNS}{row}\n")
    assert result.exit_code != 0 and not Path("k").exists()
    assert "towns.csv:5: " in result.stderr and message in result.stderr


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tokens": "[[1]]"}, "the tokens are in rows of 1, and the cells of 2, 3 and 2"),
        ({"cells": "[[1], [1, 2, 3]]"}, "rows of 1 and 3 hexes do not interlock"),
        ({"radius": 60}, 'radius cannot be "60". Give less than 50.'),
        ({"spots": True}, '"spots" does nothing on a board of hexes'),
        ({"icon": "con"}, 'no icon named "con". Did you mean "coin"?'),
        ({"box": "cross"}, '"cross" is not a kind of box'),
        ({"cell": "9mm"}, "no room for all that it holds (A1: wood, 4)"),
    ],
)
def test_a_key_that_cannot_work_names_its_line_and_the_remedy(build, keys, message):
    result = build(HEXES | keys)
    assert result.exit_code != 0
    assert re.search(r"game.yaml:\d+: ", result.stderr) and message in result.stderr
