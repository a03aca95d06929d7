"""Text as PDF operators, written so that readers give back what was typed.

Readers guess spaces and order from where glyphs lie. So a run is one `TJ`, and a glyph that has
no text of its own, such as a dot or a vowel sign, is drawn as a shape. `ActualText` is not used:
it garbles right-to-left text in pdfium and poppler.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from kitgen.document.geometry.shapes import Point
from kitgen.writers.fonts import bidi
from kitgen.writers.fonts.breaks import pieces
from kitgen.writers.fonts.faces import MISSING_GLYPH, FontFace, Outline, bundled_face
from kitgen.writers.fonts.shaping import Glyph, StyledFace
from kitgen.writers.fonts.styles import Style
from kitgen.writers.fonts.typefaces import Typeface
from kitgen.writers.layout.marks import Text
from kitgen.writers.pdf.font_embedding import EmbeddedFont, EmbeddedFonts
from kitgen.writers.pdf.images import Images
from kitgen.writers.pdf.objects import number, numbers
from kitgen.writers.pdf.strokes import OPERATORS
from kitgen.writers.pdf.xobjects import XObjects

# By quarter turns: which way the text runs on the page, and which way is up for its glyphs.
_AXES = {0: (1, 0, 0, -1), 1: (0, -1, -1, 0), -1: (0, 1, 1, 0)}
_MATRICES = {turns: numbers(*axes) for turns, axes in _AXES.items()}
_SLANT = 0.2
_THICKENING = 32  # thousandths of the type size
_TOO_SMALL_TO_MOVE = 0.05


class _Setting(NamedTuple):
    """What cannot change within one `TJ`."""

    styled: StyledFace
    rise: float


class _Encoded(Struct):
    """Some glyphs, from left to right. Lengths are in thousandths of the type size."""

    setting: _Setting
    codes: str  # to stand between the angle brackets of a `TJ`
    shapes: str
    width: float


class TextWriter:
    """Writes text for all the pages of one file."""

    def __init__(self, fonts: EmbeddedFonts, xobjects: XObjects, images: Images) -> None:
        self._fonts, self._xobjects, self._images = fonts, xobjects, images
        self.faces: dict[FontFace, None] = {}  # that any but plain text is set in
        self.boxes: dict[tuple[str, Typeface], None] = {}  # characters that are seen and missing
        self._plain = lru_cache(2**12)(self._plainly_shown)
        self._outline = cache(self._drawn_outline)
        self._encoder = cache(lambda *way: cache(partial(self._encode, *way)))
        self._plain_encoder = cache(lambda typeface: cache(partial(self._encode_plain, typeface)))
        self._plain_codes = cache(lambda face: cache(partial(self._plain_code, face)))

    def operators(self, mark: Text, colour: str, x: float, y: float) -> str:
        """`colour` is as operands, and the text's left end goes at `x` and `y`."""
        text, style, leftwards = mark.text, mark.style, mark.leftwards
        is_forwards = leftwards is False or (leftwards is None and not style.fonts.right_to_left)
        if is_forwards and (plain := self._plain(text, style)):
            painted = f"3 Tr{plain} 0 Tr" if mark.unseen else f"{colour} rg{plain}"
            return f"BT {_MATRICES[mark.turns]} {x:.2f} {y:.2f} Tm {painted} ET"
        if not mark.unseen:
            self.boxes.update({(c, style.typeface): None for c in style.typeface.missing(text)})
        runs = _in_order(text, style) if leftwards is None else [(text, leftwards, 0.0)]
        shown = [
            self._shown(some, mark, colour, (x, y), start + offset)
            for words, backwards, start in runs
            for offset, some in self._settings(words, style.typeface, backwards)
        ]
        return "\n".join([f"q {colour} rg", *shown, "Q"])

    def _plainly_shown(self, text: str, style: Style) -> str:
        """Most text is in one face and needs only kerning. For any other, this gives nothing."""
        typeface = style.typeface
        if typeface.is_plain and typeface.is_western(text):
            codes = list(map(self._plain_encoder(typeface), pieces(text)))
            if all(codes):
                array = f"<{''.join(codes)}>".removesuffix("<>")
                return f"/{self._fonts[typeface.first].name} {style.size:.5g} Tf[{array}]TJ"
        return ""

    def _settings(
        self, text: str, typeface: Typeface, leftwards: bool
    ) -> list[tuple[float, list[_Encoded]]]:
        """Each with where it starts. They are in reading order, which is how they are heard."""
        encode = self._encoder(typeface, leftwards)
        words = pieces(text)[:: -1 if leftwards else 1]
        placed, x = [], 0.0
        for _, group in groupby([e for word in words for e in encode(word)], lambda e: e.setting):
            placed.append((x, some := list(group)))
            x += sum([each.width for each in some])
        return placed[::-1] if leftwards else placed

    def _shown(self, some: list[_Encoded], mark: Text, colour: str, at: Point, start: float) -> str:
        """`at` is the text's left end, on its baseline, and these glyphs are `start` along it."""
        size, seen = mark.style.size, not mark.unseen
        (face, is_thickened, is_slanted), rise = some[0].setting
        a, b, c, d = _AXES[mark.turns]
        unit, slant = size / 1000, _SLANT if is_slanted else 0
        axes = a, b, c + a * slant, d + b * slant
        origin = f"{at[0] + a * start * unit:.2f} {at[1] + b * start * unit:.2f}"
        before = after = ""
        if not seen or face.is_coloured:
            before, after = "3 Tr ", " 0 Tr"
        elif is_thickened:
            before, after = f"{colour} RG {number(_THICKENING * unit)} w[]0 d 2 Tr ", " 0 Tr"
        if rise:
            before, after = f"{before}{number(rise * unit)} Ts ", f"{after} 0 Ts"
        shown = ""
        if (font := self._font(face)) and (codes := "".join([each.codes for each in some])):
            matrix = numbers(*axes) if slant else _MATRICES[mark.turns]
            array, setting = f"<{codes}>".replace("<>", " "), f"/{font.name} {size:.5g} Tf"
            shown = f"{before}BT {matrix} {origin} Tm{setting}[{array}]TJ ET{after}"
        shapes, x = [], 0.0
        for each in some:
            if each.shapes and seen:
                shapes.append(f"q 1 0 0 1 {x:.1f} 0 cm {each.shapes}Q")
            x += each.width
        if shapes:
            matrix = " ".join([f"{n * unit:.6f}" for n in axes])
            shown += f" q {colour} RG {matrix} {origin} cm {' '.join(shapes)} Q"
        return shown

    def _encode_plain(self, typeface: Typeface, piece: str) -> str:
        """The codes of a piece in the first face, or nothing if it needs more than codes."""
        glyphs = typeface.paired(piece) or typeface.runs(piece, False)[0].glyphs
        codes = list(map(self._plain_codes(typeface.first), glyphs))
        return "".join(codes) if all(codes) else ""

    def _plain_code(self, face: FontFace, placed: Glyph) -> str:
        glyph, text, advance, right, up = placed
        if right or up or not text:
            return ""
        code, kern = self._fonts[face][glyph, text], face.advance(glyph) - advance
        return f"{code}>{kern:.4g}<" if kern else code

    def _encode(self, typeface: Typeface, leftwards: bool, piece: str) -> list[_Encoded]:
        return [
            self._encode_glyphs(_Setting(run.styled, rise), glyphs, leftwards)
            for run in typeface.runs(piece, leftwards)[:: -1 if leftwards else 1]
            for rise, glyphs in _by_rise(run.glyphs)
        ]

    def _encode_glyphs(self, setting: _Setting, glyphs: list[Glyph], leftwards: bool) -> _Encoded:
        face, font = setting.styled.face, self._font(setting.styled.face)
        self.faces[face] = None
        codes, shapes, x, pen = list[str](), [], 0.0, 0.0
        for glyph, text, advance, right, up in glyphs:
            if (not text or face.is_coloured) and (shape := self._shape(setting.styled, glyph)):
                shapes.append(f"q 1 0 0 1 {x + right:.1f} {up:.1f} cm{shape} Q ")
            if text:
                shown = font.face.glyph(MISSING_GLYPH) if face.is_coloured else glyph
                # Readers turn a right-to-left line round letter by letter, within a code too.
                codes += _move(x + right - pen), font[shown, text[::-1] if leftwards else text]
                pen = x + right + font.face.advance(shown)
            x += advance
        return _Encoded(setting, "".join([*codes, _move(x - pen)]), "".join(shapes), x)

    def _font(self, face: FontFace) -> EmbeddedFont:
        """A colour font's glyphs are pictures, and its text is in unseen boxes beneath them."""
        return self._fonts[bundled_face("DejaVuSans") if face.is_coloured else face]

    def _shape(self, styled: StyledFace, glyph: int) -> str:
        if picture := styled.face.picture(glyph):
            x, y, width, height = picture.rect
            return f" {numbers(width, 0, 0, height, x, y)} cm/{self._images.name(picture)} Do"
        return self._outline(styled.face, glyph, styled.is_thickened)

    def _drawn_outline(self, face: FontFace, glyph: int, is_thickened: bool) -> str:
        face.font.draw_glyph_with_pen(glyph, outline := Outline())
        path = " ".join(
            f"{numbers(*(n * face.scale for n in points))} {OPERATORS[verb]}"
            for verb, points in outline.steps
        )
        painted = f"{_THICKENING} w[]0 d {path} B" if is_thickened else f"{path} f"
        return path and self._xobjects.form(painted)


def _move(distance: float) -> str:
    return f">{-distance:.1f}<" if abs(distance) > _TOO_SMALL_TO_MOVE else ""


def _by_rise(glyphs: list[Glyph]) -> Iterator[tuple[float, list[Glyph]]]:
    """Letters leave the baseline in some scripts, such as Urdu's."""
    rise, start = 0.0, 0
    for index, (_, text, _, _, up) in enumerate(glyphs):
        if text and up != rise:
            if index:
                yield rise, glyphs[start:index]
            rise, start = up, index
    yield rise, glyphs[start:]


def _in_order(text: str, style: Style) -> list[tuple[str, bool, float]]:
    """A line's runs in reading order, each with its direction and where it starts."""
    base = bidi.base_level(text, right_to_left=style.fonts.right_to_left)
    runs = bidi.level_runs(text, bidi.levels_of(text, base), base)
    starts, x = {}, 0.0
    for index in bidi.visual_order([level for _, _, level in runs]):
        starts[index], x = x, x + 1000 * style.typeface.width(text[slice(*runs[index][:2])])
    return [(text[a:b], bool(level % 2), starts[n]) for n, (a, b, level) in enumerate(runs)]
