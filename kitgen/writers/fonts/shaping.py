"""Characters to placed glyphs, by HarfBuzz."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby, pairwise, repeat
from operator import add, attrgetter, itemgetter
from typing import NamedTuple

import uharfbuzz as hb
from msgspec import Struct

from kitgen.writers.fonts.faces import MISSING_GLYPH, FontFace

# Its number, the text that it stands for, its advance, and how far it is moved right and up.
# A glyph with no text is an ornament of its neighbour, such as a dot or a vowel sign.
Glyph = tuple[int, str, float, float, float]
_PLAIN_WORD = re.compile("[A-Za-z]+[.,;:!?]? ?")
ADVANCE = itemgetter(2)
_NUMBER, _PLACE = attrgetter("codepoint"), attrgetter("x_advance", "x_offset", "y_offset")


class StyledFace(NamedTuple):
    """A face, and how it must imitate a style that its family lacks."""

    face: FontFace
    is_thickened: bool = False
    is_slanted: bool = False


class GlyphRun(Struct):
    """Glyphs from left to right. Lengths are in thousandths of the type size."""

    styled: StyledFace
    glyphs: list[Glyph]
    width: float


@cache
def script_of(character: str) -> str:
    """Its code in ISO 15924, or nothing for one that many scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or ""


def shape(styled: StyledFace, text: str, language: str, *, leftwards: bool) -> GlyphRun:
    """Text of one script. Words are shaped apart, so that widths add up wherever a line breaks."""
    face, glyphs = styled.face, list[Glyph]()
    words = text.split(" ")
    for index, word in enumerate(reversed(words) if leftwards else words):
        if index:
            glyphs.append((space := face.glyph(" "), " ", face.advance(space), 0, 0))
        if word:
            glyphs += _shape_word(face, word, language, leftwards)
    return GlyphRun(styled, glyphs, sum(map(ADVANCE, glyphs)))


class Pairs(dict[str, Glyph | None]):
    """The glyph of each pair's first letter. None, if the two are joined or both are moved.

    In the bundled faces, nothing else bears on a letter of a plain word.
    """

    def __init__(self, face: FontFace, language: str) -> None:
        self._face, self._language = face, language

    def __missing__(self, pair: str) -> Glyph | None:
        first, *rest = shape(StyledFace(self._face), pair, self._language, leftwards=False).glyphs
        is_alone = rest == [self[following] for following in pair[1:]]
        is_itself = first[:2] == (self._face.glyph(pair[0]), pair[0])
        self[pair] = first if is_alone and is_itself else None
        return self[pair]

    def glyphs(self, piece: str) -> list[Glyph] | None:
        if not (self._face.is_bundled and _PLAIN_WORD.fullmatch(piece)):
            return None
        glyphs = [*map(self.__getitem__, map(add, piece, piece[1:])), self[piece[-1]]]
        return glyphs if all(glyphs) else None  # type: ignore[return-value]


def _shape_word(face: FontFace, word: str, language: str, leftwards: bool) -> list[Glyph]:
    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, word)])
    buffer.direction, buffer.language = "rtl" if leftwards else "ltr", language
    buffer.guess_segment_properties()
    if not word.isascii():
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.not_found_glyph = face.glyph(MISSING_GLYPH)
    hb.shape(face.font, buffer)
    infos, places = buffer.glyph_infos, buffer.glyph_positions or []
    if word.isascii() and len(infos) == len(word) and not leftwards:  # a glyph for each letter
        texts: Iterable[str] = word
    else:
        clusters = [info.cluster for info in infos]
        texts = _dealt(word, clusters, [at.x_advance for at in places], leftwards)
    return list(map(_glyph, repeat(face.scale), map(_NUMBER, infos), texts, map(_PLACE, places)))


@lru_cache(maxsize=2**14)  # a book has few different ones, so its words share them
def _glyph(scale: float, number: int, text: str, place: tuple[int, int, int]) -> Glyph:
    return number, text, place[0] * scale, place[1] * scale, place[2] * scale


def _dealt(word: str, clusters: list[int], advances: list[int], leftwards: bool) -> list[str]:
    """Deals each cluster's characters to its glyphs that advance, of which the last takes the rest.

    Readers that go by position then find the characters in order, however the glyphs were moved.
    """
    texts = [""] * len(clusters)
    ends = dict(pairwise([*sorted(set(clusters)), len(word)]))
    in_reading_order = range(len(clusters))[:: -1 if leftwards else 1]
    for start, group in groupby(in_reading_order, clusters.__getitem__):
        members, text = list(group), word[start : ends[start]]
        advancing = [index for index in members if advances[index]] or members
        if len(advancing) > len(text):  # a glyph with no text would be read as a space
            text = unicodedata.normalize("NFD", text)
        *bearers, last = advancing[: len(text)]
        for index, character in zip(bearers, text, strict=False):
            texts[index] = character
        texts[last] = text[len(bearers) :]
    return texts
