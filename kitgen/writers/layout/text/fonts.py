"""Fonts: which one draws each character, and how wide that makes a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Any, Literal, cast

from reportlab.pdfbase.ttfonts import TTFontFile

from kitgen.document.medium import FontFile
from kitgen.problems import refusal

Weight = Literal["regular", "bold", "heavy", "mono"]

MISSING_GLYPH = "\N{WHITE SQUARE}"
CAP_HEIGHT = 0.668

_FIRST_CHOICE: dict[tuple[Weight, bool], str] = {
    ("regular", False): "AtkinsonHyperlegibleNext-Regular",
    ("regular", True): "AtkinsonHyperlegibleNext-Italic",
    ("bold", False): "AtkinsonHyperlegibleNext-Bold",
    ("bold", True): "AtkinsonHyperlegibleNext-BoldItalic",
    ("heavy", False): "AtkinsonHyperlegibleNext-ExtraBold",
    ("heavy", True): "AtkinsonHyperlegibleNext-BoldItalic",
    ("mono", False): "DejaVuSansMono",
    ("mono", True): "DejaVuSansMono",
}
_FIRST_EMOJI = "\U0001f000"
_JOINER = "\N{ZERO WIDTH JOINER}"
# Skin tones and the keycap need shaping to join the emoji before them. Apart, they are blots.
_INKLESS = frozenset("\u20e3\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff")
_WESTERN = bytes(range(32, 256)).decode("cp1252", "ignore")


class Face:
    """One font file."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.file = cast(Any, TTFontFile(BytesIO(data)))
        self.name = re.sub(r"[^A-Za-z0-9-]", "", self.file.name.decode("latin-1")) or "Font"
        self._widths: dict[int, float] = self.file.charWidths
        # Glyphs past the last full metric share its advance, which reportlab scales twice.
        metrics, full = self.file.hmetrics, int.from_bytes(self.file.get_table("hhea")[34:36])
        metrics[full:] = [(metrics[full - 1][0], bearing) for _, bearing in metrics[full:]]

    def has(self, character: str) -> bool:
        return bool(self.file.charToGlyph.get(ord(character)))

    def glyph_for(self, character: str) -> int:
        """The code point that is drawn for a character."""
        if character in _INKLESS:
            return ord(_JOINER)
        return ord(character if self.has(character) else MISSING_GLYPH)

    def width(self, character: str) -> float:
        """In thousandths of the type size."""
        return self._widths[self.glyph_for(character)]


@cache
def bundled_face(name: str) -> Face:
    return Face(files("kitgen.data").joinpath(f"fonts/{name}.ttf").read_bytes())


def _own_face(font: FontFile) -> Face:
    try:
        face = Face(font.data)
        face.file.makeSubset([0, *list(face.file.charToGlyph)[:3]])
    except Exception as error:  # reportlab raises whatever a damaged table happens to cause
        reason = "has PostScript outlines" if font.data[:4] == b"OTTO" else f"fails ({error})"
        hint = "Use a TrueType font, which usually ends in .ttf, that allows embedding."
        raise refusal(f"this font {reason}", hint, font.source) from None
    return face


class Typeface:
    """A face, and those behind it. Each is loaded when the ones before it lack a character."""

    def __init__(self, weight: Weight, italic: bool, own: tuple[Face, ...]) -> None:
        self.first = bundled_face(_FIRST_CHOICE[weight, italic])
        self._own, self._bold = own, weight in ("bold", "heavy")
        self._faces: dict[str, Face] = {}
        self._western = frozenset(filter(self.first.has, _WESTERN))
        # At a type size of 1. A dictionary's own lookup is the quickest call that Python has.
        self.width = _Widths(self).__getitem__

    def is_western(self, text: str) -> bool:
        """Whether it is all Windows-1252 that the first face has, and so needs no care."""
        return text.isascii() or self._western.issuperset(text)

    def face_for(self, character: str) -> Face:
        face = self._faces.get(character)
        if face is None:
            drawn = _JOINER if character in _INKLESS else character
            able = (face for face in self._candidates(drawn) if face.has(drawn))
            face = self._faces[character] = next(able, None) or bundled_face("DejaVuSans")
        return face

    def _candidates(self, character: str) -> Iterator[Face]:
        yield self.first
        yield from self._own
        names = ["DejaVuSans-Bold"] * self._bold + ["DejaVuSans"]
        names.insert(0 if character >= _FIRST_EMOJI else len(names), "NotoEmoji-Regular")
        yield from map(bundled_face, names)

    def runs(self, text: str) -> list[tuple[Face, str]]:
        if self.is_western(text):
            return [(self.first, text)]
        return [(face, "".join(run)) for face, run in groupby(text, self.face_for)]

    def missing(self, text: str) -> list[str]:
        return [
            c
            for c in dict.fromkeys(text)
            if c > "~" and c not in _INKLESS and not self.face_for(c).has(c)
        ]


class _Widths(dict[str, float]):
    """Measures each character and word when it is first asked for."""

    def __init__(self, typeface: Typeface) -> None:
        self._typeface = typeface

    def __missing__(self, text: str) -> float:
        if len(text) == 1:
            self[text] = self._typeface.face_for(text).width(text) / 1000
        else:
            self[text] = sum(map(self.__getitem__, text))
        return self[text]


class Fonts:
    """The bundled fonts, with a user's own behind Atkinson Hyperlegible."""

    def __init__(self, own: tuple[FontFile, ...] = ()) -> None:
        self._own = tuple(map(_own_face, own))
        self._typefaces: dict[tuple[Weight, bool], Typeface] = {}
        self.style = cache(self._style)

    def _style(self, size: float, weight: Weight, colour: str) -> "Style":
        return Style(self, size, weight, colour)

    def typeface(self, weight: Weight = "regular", italic: bool = False) -> Typeface:
        if (weight, italic) not in self._typefaces:
            self._typefaces[weight, italic] = Typeface(weight, italic, self._own)
        return self._typefaces[weight, italic]


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """Compared by identity, which is quick. `Fonts.style` gives the same one each time."""

    fonts: Fonts
    size: float
    weight: Weight = "regular"
    colour: str = "ink"
    italic: bool = False
    rise: float = 0
    struck: bool = False
    typeface: Typeface = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "typeface", self.fonts.typeface(self.weight, self.italic))

    def width(self, text: str) -> float:
        return self.typeface.width(text) * self.size

    def baseline(self, middle: float) -> float:
        """Where to set the baseline so that capitals are centred on `middle`."""
        return middle + self.size * CAP_HEIGHT / 2
