"""Plain words are set from their pairs of letters, which must give what HarfBuzz does."""

import random
import string
from pathlib import Path

import pytest

from kitgen.writers.fonts.faces import bundled_face
from kitgen.writers.fonts.shaping import Pairs, StyledFace, shape

FONTS = sorted((Path(__file__).parents[3] / "data/fonts").glob("*.ttf"))


@pytest.mark.parametrize("name", [font.stem for font in FONTS if "Emoji" not in font.name])
def test_a_word_from_its_pairs_is_the_word_as_shaped(name):
    chance, face = random.Random(1), bundled_face(name)
    letters = string.ascii_letters + "fiflAVT" * 4
    words = ["office ", "waffle", "AVATAR.", "Type, "] + [
        "".join(chance.choices(letters, k=chance.randint(1, 6))) + chance.choice(["", " ", ". "])
        for _ in range(1000)
    ]
    pairs = Pairs(face, "en")
    paired = {word: glyphs for word in words if (glyphs := pairs.glyphs(word))}
    assert len(paired) > 600
    for word, glyphs in paired.items():
        assert glyphs == shape(StyledFace(face), word, "en", leftwards=False).glyphs, word
