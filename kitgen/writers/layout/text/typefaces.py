"""Which face draws each character, and the glyphs and the width that this gives a text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from unicode_segmentation_rs import graphemes

from kitgen.writers.layout.text.bidi import MAY_RUN_LEFTWARDS
from kitgen.writers.layout.text.breaks import pieces
from kitgen.writers.layout.text.faces import bundled_face
from kitgen.writers.layout.text.shaping import GlyphRun, StyledFace, script_of, shape

# These steer breaking and direction, and are neither drawn nor heard.
_STEERING = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
# These steer shaping, and need no glyph.
_IGNORABLE = re.compile(
    "[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
_EMOJI = re.compile("[\U0001f000-\U0001faff\u20e3\ufe0f]")
_WESTERN = bytes(range(32, 256)).decode("cp1252", "ignore").replace("\x7f", "")


class Typeface:
    """Faces in order of choice. The bundled fallbacks are loaded only if those lack a character."""

    def __init__(
        self, faces: Sequence[StyledFace], language: str, *, bold: bool, italic: bool
    ) -> None:
        self._faces, self.language, self._bold, self._italic = faces, language, bold, italic
        self.first = faces[0].face
        self.has_own_faces = not all(styled.face.is_bundled for styled in faces)
        self.is_plain = faces[0] == StyledFace(self.first) and not self.first.is_coloured
        self._western = frozenset(filter(self.first.has, _WESTERN)) - {"\xad"}
        self._has_ascii = self._western.issuperset(_WESTERN[:95])
        self._space = self.first.width(" ") / 1000
        self._face_for = cache(self._first_able)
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
        return [c for c in characters if c > "~" and not self._face_for(c)]

    def _piece_width(self, piece: str) -> float:
        return sum([run.width for run in self._runs_as_written(piece)]) / 1000

    def _reach(self, piece: str) -> tuple[float, float]:
        """How far above and below the baseline it goes in a user's own faces, in ems."""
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
        last_resort = StyledFace(bundled_face("DejaVuSans")) if self.missing(piece) else None
        chosen = [
            (self._face_for(c) or last_resort or self._faces[0], script_of(c[0])) for c in clusters
        ]
        letter = next((each for each in chosen if each[1]), None)
        for cluster, (styled, script) in zip(clusters, chosen, strict=True):
            if script:
                letter = styled, script
            elif letter and (styled == letter[0] or _goes_with(cluster, *letter)):
                styled, script = letter
            yield (styled, script), cluster

    def _first_able(self, cluster: str) -> StyledFace | None:
        drawn = _IGNORABLE.sub("", cluster)
        for styled in self._candidates(is_emoji=bool(_EMOJI.search(cluster))):
            if all(map(styled.face.has, drawn)):
                is_symbol = unicodedata.category(cluster[0]) == "So" or styled.face.is_coloured
                return StyledFace(styled.face) if is_symbol else styled
        return None

    def _candidates(self, *, is_emoji: bool) -> Iterator[StyledFace]:
        if is_emoji:
            yield from (styled for styled in self._faces if styled.face.is_coloured)
        yield from self._faces
        if is_emoji:
            yield StyledFace(bundled_face("NotoEmoji-Regular"))
        if self._bold:
            yield StyledFace(bundled_face("DejaVuSans-Bold"), False, self._italic)
        yield StyledFace(bundled_face("DejaVuSans"), self._bold, self._italic)
        yield StyledFace(bundled_face("NotoEmoji-Regular"))


def _goes_with(cluster: str, letter: StyledFace, script: str) -> bool:
    """Spaces and punctuation keep to the face of their word, unless it only lends an accent."""
    is_punctuation = unicodedata.category(cluster[0])[0] in "PZ"
    return is_punctuation and script != "Latn" and all(map(letter.face.has, cluster))
