"""The bundled fonts: which one draws each character, and how wide that makes a text."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Any, Literal
from unicodedata import bidirectional

from reportlab.pdfbase.ttfonts import TTFontFile

Weight = Literal["regular", "bold", "heavy"]

MISSING_GLYPH = "\N{WHITE SQUARE}"
CAP_HEIGHT = 0.668

_CUTS: dict[tuple[Weight, bool], str] = {
    ("regular", False): "Regular",
    ("regular", True): "Italic",
    ("bold", False): "Bold",
    ("bold", True): "BoldItalic",
    ("heavy", False): "ExtraBold",
    ("heavy", True): "BoldItalic",
}


class Face:
    """One font file."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.file: Any = TTFontFile(BytesIO(data))
        self.name: str = self.file.name.decode("ascii")
        self._widths: dict[int, float] = self.file.charWidths

    def has(self, character: str) -> bool:
        # Lines run left to right only, so these letters would come out in the wrong order.
        backwards = bidirectional(character) in ("R", "AL")
        return not backwards and bool(self.file.charToGlyph.get(ord(character)))

    def glyph_for(self, character: str) -> int:
        """The code point that is drawn for a character."""
        return ord(character if self.has(character) else MISSING_GLYPH)

    def width(self, character: str) -> float:
        """In thousandths of the type size."""
        return self._widths[self.glyph_for(character)]


@cache
def _face(name: str) -> Face:
    return Face(files("kitgen.data").joinpath(f"fonts/{name}.ttf").read_bytes())


class Typeface:
    """A face, and the one behind it that is loaded when the first lacks a character."""

    def __init__(self, weight: Weight, italic: bool) -> None:
        self.first = _face(f"AtkinsonHyperlegibleNext-{_CUTS[weight, italic]}")
        self._fallback = "DejaVuSans" if weight == "regular" else "DejaVuSans-Bold"
        self._widths: dict[str, float] = {}

    def face_for(self, character: str) -> Face:
        if self.first.has(character):
            return self.first
        fallback = _face(self._fallback)
        return fallback if fallback.has(character) else _face("DejaVuSans")

    def runs(self, text: str) -> list[tuple[Face, str]]:
        if text.isascii():
            return [(self.first, text)]
        return [(face, "".join(run)) for face, run in groupby(text, self.face_for)]

    def missing(self, text: str) -> list[str]:
        return [] if text.isascii() else [c for c in text if not self.face_for(c).has(c)]

    def width(self, text: str) -> float:
        """At a type size of 1."""
        width = self._widths.get(text)
        if width is None:
            if len(text) == 1:
                width = self.face_for(text).width(text) / 1000
            else:
                width = sum(map(self.width, text))
            self._widths[text] = width
        return width


@cache
def typeface(weight: Weight = "regular", italic: bool = False) -> Typeface:
    return Typeface(weight, italic)


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    weight: Weight = "regular"
    colour: str = "ink"
    italic: bool = False

    @property
    def typeface(self) -> Typeface:
        return typeface(self.weight, self.italic)

    def width(self, text: str) -> float:
        return self.typeface.width(text) * self.size

    def baseline(self, middle: float) -> float:
        """Where to set the baseline so that capitals are centred on `middle`."""
        return middle + self.size * CAP_HEIGHT / 2
