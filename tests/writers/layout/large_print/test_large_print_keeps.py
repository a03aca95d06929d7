"""Large print makes nothing smaller than the ordinary edition has it, and drops no cue."""

import re
from collections import defaultdict
from itertools import groupby, zip_longest
from math import hypot
from pathlib import Path

import pytest
from PIL import Image

import kitgen
from support.reading import Pdf

DOCS = Path(__file__).parents[4] / "docs"
GAMES = {"abelian": "abelian", "brain-bugs": "brain-bugs", "tide-pool": DOCS / "tide-pool"}
GAMES |= {path.name: path for path in sorted((DOCS / "gallery").iterdir())}
SLACK = 0.995  # for the rounding of numbers in a file
# Rules, boxes, and the plates behind words, by their steps. These are free to change shape.
PLAIN = re.compile("ml|mlll+h|(mlclclclc|mcccc)h?")


def letter_sizes(pdf):
    """For each word, its sizes from the largest down."""
    sizes = defaultdict(list)

    def look(char):
        if not char["text"].isalnum():
            return None
        turned = abs(char["matrix"][1]) > abs(char["matrix"][0])
        return round(char["width" if turned else "height"], 1), char["mcid"], char["tag"]

    for page in pdf.pages:
        for key, chars in groupby(page.chars, look):
            if key and key[1] is not None:
                sizes["".join(char["text"] for char in chars)].append(key[0])
    return {word: sorted(found, reverse=True) for word, found in sizes.items()}


def inks(thing):
    used = [thing["non_stroking_color"]] if thing.get("fill", True) else []
    used += [thing["stroking_color"]] if thing.get("stroke") else []
    # Greys are darkened on purpose, and a near white is ink for a dark ground.
    found = (each for each in used if isinstance(each, tuple) and len(each) == 3)
    return {tuple(round(n, 2) for n in c) for c in found if len(set(c)) > 1 and min(c) < 0.9}


def colours(pdf):
    things = (each for p in pdf.pages for each in (*p.chars, *p.rects, *p.curves, *p.lines))
    return {colour for each in things for colour in inks(each)}


def title_colours(pdf):
    """Those dark enough to read on white paper."""
    titles = (
        char for page in pdf.pages for char in page.chars if re.match(r"H\d", char["tag"] or "")
    )
    return {colour for char in titles for colour in inks(char) if sum(colour) < 1.2}


def picture_sizes(pdf):
    """For each image, and each coloured outline that is not plain, its sizes from the largest."""
    sizes = defaultdict(list)
    for page in pdf.pages:
        for each in page.images:
            sizes[f"image {each['width'] / each['height']:.1f}"].append(each["width"])
        for each in page.curves:
            steps = "".join(step[0] for step in each["path"])
            if inks(each) and not PLAIN.fullmatch(steps):
                sizes[f"{steps} {sorted(inks(each))}"].append(hypot(each["width"], each["height"]))
    return {key: sorted(found, reverse=True) for key, found in sizes.items()}


def shrunk(before, after, above=0):
    """The largest of each kind is paired with the largest, and so on. One that is gone is 0."""
    return [
        f"{key}: {old:.1f} became {new:.1f}"
        for key, sizes in before.items()
        for old, new in zip_longest(sizes, after.get(key, ()), fillvalue=0)
        if old > above and new < old * SLACK
    ]


def losses(ordinary, large, size):
    words = letter_sizes(large)
    return [
        *(f"{word} is {sizes[-1]} pt" for word, sizes in words.items() if sizes[-1] < size * SLACK),
        *shrunk(letter_sizes(ordinary), words, above=size),
        *shrunk(picture_sizes(ordinary), picture_sizes(large)),
        *(f"nothing is in {each}" for each in colours(ordinary) - colours(large)),
        *(f"no title is in {each}" for each in title_colours(ordinary) - title_colours(large)),
    ]


def kit_losses(game, sizes, only=()):
    loaded = kitgen.load_game(game)

    def built(size):
        options = {"seed": "oak", "paper": "a4", "formats": ["pdf"], "large_print": size}
        kitgen.build_kit(loaded, f"kit-{size}", only=only or list(loaded.pieces), **options)
        return {p.name: Pdf(p) for p in Path(f"kit-{size}").glob("*.pdf")}

    ordinary = built(None)
    assert ordinary
    return [
        f"{name} at {size}: {loss}"
        for size in sizes
        for name, large in built(size).items()
        for loss in losses(ordinary[name], large, size)
    ]


def test_labels_keep_their_size_and_sides_their_colours_and_emblems():
    assert kit_losses("brain-bugs", [18], only=["table", "reference"]) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_game_loses_anything(name):
    assert kit_losses(GAMES[name], [16, 36]) == []


DESIGNED = """\
format: 1
name: g
title: G
theme: {colours: {red: "#a01020", sea: "#104080", sand: "#f0d890", leaf: "#30c040"}}
art:
  star:
    size: 10x10mm
    shapes:
      - {path: M 5 0 C 6 4 6 4 10 5 L 5 10 C 4 6 4 6 0 5 Z, fill: sea}
pieces:
  notes: {kind: rulebook, file: notes.md, size: 20}
  cards:
    kind: deck
    cards:
      - ground: sand
        colour: red
        zones:
          - {at: [4mm, 4mm, 40mm, 14mm], text: "# Raid", size: 24}
          - {at: [47mm, 4mm, 12mm, 12mm], image: star}
          - {at: [4mm, 20mm, 20mm, 20mm], text: "7", size: 44, fill: leaf, shape: circle}
          - {at: [30mm, 20mm, 20mm, 20mm], text: "K", size: 40, spoken: King}
          - {at: [4mm, 42mm, 20mm, 10mm], image: art.png, spoken: A ship under sail.}
          - {at: [4mm, 54mm, 55mm, 32mm], text: "WORDS", size: 6}
"""


@pytest.mark.parametrize(
    ("words", "size", "pages"),
    [(30, 18, 1), (75, 18, 1), (75, 36, 2)],
    ids=["magnified", "reflowed", "running text"],
)
def test_a_designed_card_loses_nothing_however_it_must_be_set(words, size, pages):
    Path("g").mkdir()
    Path("g/game.yaml").write_text(DESIGNED.replace("WORDS", "Take two. " * words))
    Path("g/notes.md").write_text("# Notes\n\n## Raids\n\nText.\n\n![A ship under sail.](art.png)")
    Image.effect_noise((900, 450), 60).convert("RGB").save("g/art.png")
    assert kit_losses("g", [size]) == []
    pdf = Pdf(f"kit-{size}/cards.pdf")
    assert "King" in pdf.text and " K " not in pdf.text
    assert len(pdf.pages) == pages


def test_a_board_keeps_the_words_on_its_edges():
    options = {"seed": "oak", "paper": "a4", "formats": ["pdf"], "large_print": 18}
    kitgen.build_kit(kitgen.load_game("abelian"), "k", only=["boards"], seat="north", **options)
    pdf = Pdf(next(Path("k").rglob("boards.pdf")))
    (page,) = pdf.root.all("Table")[0].pages
    assert all(f"{edge} edge" in pdf.printed(page) for edge in ("Inside", "Left", "Right", "Outer"))
