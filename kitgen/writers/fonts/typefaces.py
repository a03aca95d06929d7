"""Which face draws each character, and the glyphs and the width that this gives a text."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

from unicode_segmentation_rs import graphemes

from kitgen.sources.font_ranking import Need, region_of
from kitgen.writers.fonts.bidi import MAY_RUN_LEFTWARDS
from kitgen.writers.fonts.breaks import pieces
from kitgen.writers.fonts.faces import bundled_face
from kitgen.writers.fonts.shaping import ADVANCE, GlyphRun, Pairs, StyledFace, script_of, shape

# These steer breaking and direction, and are neither drawn nor heard.
_STEERING = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
# These steer shaping, and need no glyph.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
_EAST_ASIAN = frozenset({"Hani", "Hira", "Kana", "Hang", "Bopo"})
_EAST_ASIAN_SIGNS = re.compile("[\u3000-\u33ff\ufe10-\ufe1f\ufe30-\ufe6f\uff00-\uffef]")
_EMOJI = re.compile("[\U0001f000-\U0001faff\u20e3\ufe0f]")
_WESTERN = bytes(range(32, 256)).decode("cp1252", "ignore").replace("\x7f", "")


class Typeface:
    """Faces in order of choice.

    The bundled fallbacks are loaded only if those lack a character, and `installed` is asked only
    if the fallbacks lack it too.
    """

    def __init__(
        self,
        faces: Sequence[StyledFace],
        installed: Callable[[str, Need], Iterator[StyledFace]],
        language: str,
        *,
        bold: bool,
        italic: bool,
    ) -> None:
        self._installed = installed
        self._faces, self.language, self._bold, self._italic = faces, language, bold, italic
        self.first = faces[0].face
        self.has_own_faces = not all(styled.face.is_bundled for styled in faces)
        self.is_plain = faces[0] == StyledFace(self.first) and not self.first.is_coloured
        self._western = frozenset(filter(self.first.has, _WESTERN)) - {"\xad"}
        self._has_ascii = self._western.issuperset(_WESTERN[:95])
        self._space = self.first.width(" ") / 1000
        self._face_for = cache(self._first_able)
        self.paired = Pairs(self.first, language).glyphs
        # Each takes one piece of a line. Widths are in ems.
        self.runs = cache(self._runs)
        self.piece_width = cache(self._piece_width)
        self.reach = cache(self._reach)
        self.width = lru_cache(maxsize=2**10)(self._width)  # of any text

    def _width(self, text: str) -> float:
        return sum(map(self.piece_width, pieces(text)))

    def last_space(self, piece: str) -> float:
        """The width in ems of the space that ends a piece, which depends on the piece's face."""
        if self.is_western(piece):
            return self._space
        return self._runs_as_written(piece)[-1].styled.face.width(" ") / 1000

    def is_western(self, text: str) -> bool:
        """Whether it is all Windows-1252 that the first face has, and so needs no care."""
        return (self._has_ascii and text.isascii()) or self._western.issuperset(text)

    def missing(self, text: str) -> list[str]:
        characters = _IGNORABLE.sub("", _STEERING.sub("", "".join(dict.fromkeys(text))))
        return [c for c in characters if c > "~" and not (c.isspace() or self._face_for(c))]

    def need(self, character: str) -> Need:
        script = script_of(character)
        if script in _EAST_ASIAN or _EAST_ASIAN_SIGNS.match(character):
            return Need(script, region_of(script, self.language))
        return Need(script)

    def _piece_width(self, piece: str) -> float:
        if glyphs := self.paired(piece):  # as most are, so they need not be kept
            return float(sum(map(ADVANCE, glyphs)) / 1000)
        return sum([run.width for run in self._runs_as_written(piece)]) / 1000

    def _reach(self, piece: str) -> tuple[float, float]:
        """How far above and below the baseline it goes in faces that are not bundled, in ems."""
        above = below = 0.0
        for run in self._runs_as_written(piece):
            face = run.styled.face
            if not (face.is_bundled or face.is_coloured):
                for glyph, _, _, _, up in run.glyphs:
                    top, bottom = face.reach(glyph)
                    above, below = max(above, top + up), max(below, bottom - up)
        return above / 1000, below / 1000

    def _runs_as_written(self, piece: str) -> list[GlyphRun]:
        return self.runs(piece, not piece.isascii() and bool(MAY_RUN_LEFTWARDS.search(piece)))

    def _runs(self, piece: str, leftwards: bool) -> list[GlyphRun]:
        """In reading order."""
        if self.is_western(piece):
            return [shape(self._faces[0], piece, self.language, leftwards=leftwards)]
        return [
            shape(styled, "".join(text for _, text in run), self.language, leftwards=leftwards)
            for (styled, _), run in groupby(self._itemised(piece), lambda item: item[0])
        ]

    def _itemised(self, piece: str) -> Iterator[tuple[tuple[StyledFace, str], str]]:
        """Each cluster of characters, with its face and script."""
        clusters = [
            part
            for cluster in graphemes(_STEERING.sub("", piece), True)
            for part in ((cluster,) if self._face_for(cluster) else cluster)
        ]
        chosen = [(self._face_for(c) or _last_resort(), script_of(c[0])) for c in clusters]
        # Letters join only within a face, so a word that needs an installed one is all in it.
        found = {script: styled for styled, script in chosen if styled.face.file.installed_as}
        for index, (cluster, (_, script)) in enumerate(zip(clusters, chosen, strict=True)):
            if script and script in found and _draws(found[script], cluster):
                chosen[index] = found[script], script
        letter = next((each for each in chosen if each[1]), None)
        for cluster, (styled, script) in zip(clusters, chosen, strict=True):
            if script:
                letter = styled, script
            elif letter and (styled == letter[0] or _goes_with(cluster, *letter)):
                styled, script = letter
            yield (styled, script), cluster

    def _first_able(self, cluster: str) -> StyledFace | None:
        for styled in self._candidates(cluster):
            if _draws(styled, cluster):
                is_symbol = unicodedata.category(cluster[0]) == "So" or styled.face.is_coloured
                return StyledFace(styled.face) if is_symbol else styled
        return None

    def _candidates(self, cluster: str) -> Iterator[StyledFace]:
        given = partial(self._given, is_emoji=bool(_EMOJI.search(cluster)))
        yield from given()
        drawn = _IGNORABLE.sub("", cluster)
        lacking = [c for c in drawn if not any(styled.face.has(c) for styled in given())]
        # What a private-use character means is known only to the font that it was typed in.
        if lacking and all(unicodedata.category(c) not in ("Co", "Zs") for c in lacking):
            yield from self._installed(drawn, self.need(drawn[0]))

    def _given(self, *, is_emoji: bool) -> Iterator[StyledFace]:
        if is_emoji:
            yield from (styled for styled in self._faces if styled.face.is_coloured)
        yield from self._faces
        if is_emoji:
            yield StyledFace(bundled_face("NotoEmoji-Regular"))
        if self._bold:
            yield StyledFace(bundled_face("DejaVuSans-Bold"), False, self._italic)
        yield StyledFace(bundled_face("DejaVuSans"), self._bold, self._italic)
        yield StyledFace(bundled_face("NotoEmoji-Regular"))


def _draws(styled: StyledFace, cluster: str) -> bool:
    return all(map(styled.face.has, _IGNORABLE.sub("", cluster)))


def _last_resort() -> StyledFace:
    """It has a box for a missing character, and HarfBuzz makes any space from its own."""
    return StyledFace(bundled_face("DejaVuSans"))


def _goes_with(cluster: str, letter: StyledFace, script: str) -> bool:
    """Spaces and punctuation keep to the face of their word, unless it only lends an accent."""
    is_punctuation = unicodedata.category(cluster[0])[0] in "PZ"
    return is_punctuation and script != "Latn" and all(map(letter.face.has, cluster))
