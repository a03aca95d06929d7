import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from support.card_games import WHOLE, build, colours_at, deck, mm, printed, svg
from support.reading import Pdf

WHITE, BLACK, BLUE = (255, 255, 255), (0, 0, 0), (0, 0, 128)
DISC = svg('<circle cx="50" cy="50" r="40" fill="#fff"/>')


def cut_out():
    image, file = Image.new("RGBA", (100, 100)), io.BytesIO()
    ImageDraw.Draw(image).ellipse((10, 10, 90, 90), "#fafafa")
    image.save(file, "PNG")
    return file.getvalue()


def darkness(run, name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    Path("c.csv").write_text(f"Name,Text,Art\nSail,Move twice.,{name}\n")
    run("cards", "c.csv", "--out", "c.pdf", "--layout", "single")
    levels = printed(Pdf("c.pdf")).convert("L").histogram()
    return sum(levels[:100]) / sum(levels)


@pytest.mark.parametrize(("name", "content"), [("a.svg", DISC), ("a.png", cut_out())])
def test_white_art_on_an_automatic_card_is_seen(run, name, content):
    assert darkness(run, name, content) > 0.08


@pytest.mark.parametrize(
    "body", ['<rect width="100" height="100" fill="#fffdf5"/>', '<circle r="70" fill="#ddd"/>']
)
def test_a_pale_sheet_and_a_faint_ornament_keep_their_colours(run, body):
    assert darkness(run, "a.svg", svg(body)) < 0.04


@pytest.mark.parametrize("spoken", ["", "A moon."])
@pytest.mark.parametrize(
    ("under", "face", "expected"),
    [
        ([], {}, BLACK),
        ([], {"ground": "#000080"}, WHITE),
        ([], {"background": "night.svg"}, WHITE),
        ([{"at": WHOLE, "image": "night.svg", "spoken": ""}], {}, WHITE),
        ([{"at": WHOLE, "fill": "#000080"}], {}, WHITE),
    ],
)
def test_white_art_in_a_zone_is_inked_only_on_bare_white(under, face, spoken, expected):
    night = svg('<rect width="100" height="100" fill="#000080"/>')
    zone = {"at": mm(10, 10, 40, 40), "image": "moon.svg", "spoken": spoken}
    pdf, _ = build(deck(*under, zone, face=face), {"moon.svg": DISC, "night.svg": night})
    assert colours_at(pdf, (30, 30)) == [pytest.approx(expected, abs=40)]
