"""Builds a game of boards in the working folder, and measures the type on its pages."""

from pathlib import Path

import kitgen
from support.card_games import write_game
from support.reading import Pdf


def board(*sheets, **keys):
    return {"kind": "board", "sheets": list(sheets), **keys}


def build(piece, files=(), rules=(), formats=("pdf", "html", "txt"), **options):
    """The piece's PDF, and the warnings."""
    write_game({"p": piece}, files, rules=dict(rules))
    options = {"seed": "a", "paper": "a4", "only": ["p"], "formats": formats, **options}
    kit = kitgen.build_kit(kitgen.load_game("g"), "k", **options)
    return Pdf("k/p.pdf"), "\n".join(map(str, kit.warnings))


def written(name):
    return Path("k", name).read_text(encoding="utf-8")


def words_on(page):
    """Each word by its text, with its size and its place."""
    return {word["text"]: word for word in page.extract_words(extra_attrs=["size", "fontname"])}
