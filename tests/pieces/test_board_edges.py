"""An edge's line is drawn on every shape of board, in every edition that draws."""

import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import pypdfium2
import pytest
import yaml
from PIL import Image, ImageChops

from support.reading import Pdf

SHAPES = {
    "square": {"cell": "30mm", "rows": 2, "columns": 3},
    "hex": {"shape": "hex", "cell": "30mm", "rows": 2, "columns": 3},
    "places": {"size": "120x80mm", "places": "towns.csv"},
}
every_shape = pytest.mark.parametrize("shape", SHAPES)


@pytest.fixture
def build(run):
    def build(shape, edges, *options):
        shutil.rmtree("k", ignore_errors=True)
        sheet = SHAPES[shape] | {"edges": edges}
        game = {"format": 1, "name": "g", "title": "G", "theme": {"colours": {"accent": "#c00000"}}}
        game["pieces"] = {"p": {"kind": "board", "sheets": [sheet]}}
        Path("g").mkdir(exist_ok=True)
        Path("g/towns.csv").write_text("Name,X,Y,Links\nAsh,30,40,Elm\nElm,90,40,\n")
        Path("g/game.yaml").write_text(yaml.safe_dump(game))
        return run("build", "g", "--seed", "a", "--out", "k", "--only", "p", *options)

    return build


def last_page():
    with pypdfium2.PdfDocument("k/p.pdf") as pdf:
        return pdf[len(pdf) - 1].render(scale=2).to_pil().convert("RGB")


def board_of_the_room():
    with zipfile.ZipFile("k/kit.vtt") as archive:
        address = json.loads(archive.read("0.json"))["board-1"]["image"]
        return Image.open(io.BytesIO(archive.read(address[1:]))).convert("RGB")


def assert_red_down_the_left(image):
    red, green, _ = image.split()
    found = ImageChops.subtract(red, green).point(lambda more: 255 * (more > 150)).getbbox()
    assert found, "there is no line in the accent colour"
    left, top, right, bottom = found
    assert right < image.width / 2 and bottom - top > 2 * (right - left)


@every_shape
def test_a_heavy_edge_is_drawn_on_its_own_side(build, shape):
    edges = {"left": {"line": "heavy"}}
    assert build(shape, edges, "--format", "pdf,png,tts,vtt", "--strict").exit_code == 0
    assert_red_down_the_left(last_page())
    assert_red_down_the_left(board_of_the_room())
    for pattern in "p-page-*.png", "p-tts-board-1.png":
        (path,) = Path("k").glob(pattern)
        assert_red_down_the_left(Image.open(path).convert("RGB"))
    assert build(shape, edges, "--format", "pdf", "--large-print", 18).exit_code == 0
    assert_red_down_the_left(last_page())


@every_shape
def test_a_dashed_edge_has_gaps_in_print(build, shape):
    def ink(line):
        assert build(shape, {"top": {"line": line}}, "--format", "pdf").exit_code == 0
        return last_page().convert("L")

    solid, dashed = ink("solid"), ink("dashed")
    gaps = ImageChops.subtract(dashed, solid).point(lambda paler: 255 * (paler > 200)).getbbox()
    assert gaps and gaps[3] < solid.height / 2 and gaps[2] - gaps[0] > 400


@every_shape
def test_a_web_page_and_an_epub_show_each_line(build, shape):
    edges = {"left": {"line": "heavy"}, "top": {"line": "dashed"}}
    assert build(shape, edges, "--format", "html,epub").exit_code == 0
    with zipfile.ZipFile("k/p.epub") as book:
        chapters = "".join(book.read(n).decode() for n in book.namelist() if n.endswith(".xhtml"))
    for markup in Path("k/p.html").read_text(encoding="utf-8"), chapters:
        if shape == "square":
            assert re.search('<table class="[^"]*left-heavy top-dashed', markup)
        else:
            assert 'stroke="#c00000"' in markup and "stroke-dasharray" in markup


@every_shape
def test_swell_paper_raises_a_heavy_edge(build, shape):
    assert build(shape, {"left": {"line": "heavy"}}, "--format", "swell").exit_code == 0
    svg = Path("k/p-swell-1.svg").read_text(encoding="utf-8")
    assert re.search(r'd="M(\S+) \S+ \1 \S+"[^>]*stroke-width="3.00"', svg)


@every_shape
def test_words_are_printed_along_an_edge_unless_they_would_run_off_the_page(build, shape):
    assert build(shape, {"top": {"words": "The sea"}}, "--format", "pdf").exit_code == 0
    assert "The sea" in Pdf("k/p.pdf").text
    result = build(shape, {"top": {"words": "The sea " * 25}}, "--format", "pdf")
    assert result.exit_code != 0 and "too long for the top edge" in result.stderr
