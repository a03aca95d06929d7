"""Fonts: which one draws each character, and how wide that makes a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Any, Literal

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


class Face:
    """One font file."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        file: Any = TTFontFile(BytesIO(data))
        self.file: Any = file
        self.name = re.sub(r"[^A-Za-z0-9-]", "", self.file.name.decode("latin-1")) or "Font"
        self._widths: dict[int, float] = self.file.charWidths
        # Glyphs past the last full metric share its advance, which reportlab scales twice.
        metrics, full = self.file.hmetrics, int.from_bytes(self.file.get_table("hhea")[34:36])
        metrics[full:] = [(metrics[full - 1][0], bearing) for _, bearing in metrics[full:]]

    def has(self, character: str) -> bool:
        return bool(self.file.charToGlyph.get(ord(character)))

    def glyph_for(self, character: str) -> int:
        """The code point that is drawn for a character."""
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
        cure = "Use a TrueType font, which usually ends in .ttf, that allows embedding."
        raise refusal(f"this font {reason}", cure, font.source) from None
    return face


class Typeface:
    """A face, and those behind it. Each is loaded when the ones before it lack a character."""

    def __init__(self, weight: Weight, italic: bool, own: tuple[Face, ...]) -> None:
        self.first = bundled_face(_FIRST_CHOICE[weight, italic])
        self._own, self._bold = own, weight in ("bold", "heavy")
        self._faces: dict[str, Face] = {}
        self._widths: dict[str, float] = {}

    def face_for(self, character: str) -> Face:
        face = self._faces.get(character)
        if face is None:
            able = (face for face in self._candidates(character) if face.has(character))
            face = self._faces[character] = next(able, None) or bundled_face("DejaVuSans")
        return face

    def _candidates(self, character: str) -> Iterator[Face]:
        yield self.first
        yield from self._own
        names = ["DejaVuSans-Bold"] * self._bold + ["DejaVuSans"]
        names.insert(0 if character >= _FIRST_EMOJI else len(names), "NotoEmoji-Regular")
        yield from map(bundled_face, names)

    def runs(self, text: str) -> list[tuple[Face, str]]:
        if text.isascii():
            return [(self.first, text)]
        return [(face, "".join(run)) for face, run in groupby(text, self.face_for)]

    def missing(self, text: str) -> list[str]:
        return [c for c in dict.fromkeys(text) if c > "~" and not self.face_for(c).has(c)]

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


class Fonts:
    """The bundled fonts, with a user's own behind Atkinson Hyperlegible."""

    def __init__(self, own: tuple[FontFile, ...] = ()) -> None:
        self._own = tuple(map(_own_face, own))
        self._typefaces: dict[tuple[Weight, bool], Typeface] = {}

    def typeface(self, weight: Weight = "regular", italic: bool = False) -> Typeface:
        if (weight, italic) not in self._typefaces:
            self._typefaces[weight, italic] = Typeface(weight, italic, self._own)
        return self._typefaces[weight, italic]


@dataclass(frozen=True, slots=True)
class Style:
    fonts: Fonts
    size: float
    weight: Weight = "regular"
    colour: str = "ink"
    italic: bool = False
    rise: float = 0
    struck: bool = False
    typeface: Typeface = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "typeface", self.fonts.typeface(self.weight, self.italic))

    def width(self, text: str) -> float:
        return self.typeface.width(text) * self.size

    def baseline(self, middle: float) -> float:
        """Where to set the baseline so that capitals are centred on `middle`."""
        return middle + self.size * CAP_HEIGHT / 2
