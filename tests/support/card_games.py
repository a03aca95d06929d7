"""Builds a game of cards in the working folder, and looks at what it prints."""

from pathlib import Path

import pypdfium2
import yaml

import kitgen
from support.reading import Pdf

CARDS = "Title,Kind,Cost,Flavour\nAxe,Weapon,5,It is sharp.\nHex,Spell,0,\n"
TITLE = {"at": ["5mm", "5mm", "40mm", "9mm"], "text": "# {{ card.title }}"}
WHOLE = [0, 0, "63.5mm", "88.9mm"]


def mm(*lengths):
    return [f"{length}mm" for length in lengths]


def write_game(pieces, files=(), **keys):
    Path("g").mkdir(exist_ok=True)
    for name, content in {"cards.csv": CARDS, **dict(files)}.items():
        Path("g", name).write_bytes(content.encode() if isinstance(content, str) else content)
    game = {"format": 1, "name": "g", "title": "G", **keys, "pieces": pieces}
    Path("g/game.yaml").write_text(yaml.safe_dump(game, sort_keys=False))


def deck(*zones, printing=(), face=(), **keys):
    cards = [{"from": "cards.csv", "zones": list(zones), **dict(face)}]
    printing = {"layout": "single", **dict(printing)}
    return {"kind": "deck", "printing": printing, "cards": cards, **keys}


def build(piece, files=(), keys=(), formats=("pdf",), **options):
    """The piece's PDF, and the warnings."""
    write_game({"p": piece}, files, **dict(keys))
    game = kitgen.load_game("g")
    kit = kitgen.build_kit(game, "k", seed="a", only=["p"], formats=formats, paper="a4", **options)
    return Pdf(kit.folder / "p.pdf"), "\n".join(map(str, kit.warnings))


def printed(pdf, page=0, pixels_a_mm=4):
    document = pypdfium2.PdfDocument(pdf.content)
    try:
        return document[page].render(scale=pixels_a_mm * 25.4 / 72).to_pil().convert("RGB")
    finally:
        document.close()


def colours_at(pdf, *points, page=0):
    """At millimetres from the page's top left."""
    image = printed(pdf, page)
    return [image.getpixel((int(x * 4), int(y * 4))) for x, y in points]


def svg(body, width=100, height=100):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>'
