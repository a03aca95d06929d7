"""A page's letters and shapes, as PDFium gives them."""

import math
import re
from collections.abc import Iterator, Mapping
from ctypes import addressof, c_double, c_float, c_int, c_uint, create_string_buffer
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from kitgen.sources.office.symbols import in_unicode
from kitgen.sources.pdf.page import SOFT_HYPHEN, UNREADABLE, Box, Style, Tagged, around

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-bd|cmbx|-medi\b")
_ITALIC = re.compile(r"(?i)ital|oblique|slant|(?<=[a-z-])It\b|cmti")
_PLAIN = re.compile(r"(?i)regular|roman|book|light|medium")
_OF_ICONS = re.compile(r"(?i)icon|dingbat|ornament|awesome|glyph|symbols|dice|bats\b")
_SYMBOL_FONT = re.compile(r"(?i)symbol(?=mt|$)|wingdings ?[23]?|webdings")
_LINE_END_HYPHENS = 0x02, 0xFFFE
_ITALIC_FLAG, _MAX_RECTANGLE, _MAX_DEPTH = 64, 5, 12
_MAX_CLIP, _NOWHERE = 24, Box(0, 0, 0, 0)  # points on a path: a rounded card has fewer
_MIN_SIGN = 0.4  # ems, which is wider than a comma or a bracket
_INVISIBLE = pdfium.FPDF_TEXTRENDERMODE_INVISIBLE


@dataclass(frozen=True, eq=False)
class Setting:
    """What the letters of one text object share. `drawn` is its place among the page's objects."""

    style: Style
    font: str
    angle: int = 0
    tagged: Tagged | None = None
    drawn: int = 0
    is_faint: bool = False
    is_invisible: bool = False
    is_of_icons: bool = False
    symbols: str = ""  # the font's name, if its letters stand for signs
    window: Box | None = None  # outside which it is cut off


class Glyph(NamedTuple):
    """`gap` is 2 after a real space, and 1 after one that PDFium has guessed."""

    text: str
    box: Box
    baseline: float
    setting: Setting
    gap: int = 0


class Shape(NamedTuple):
    box: Box
    drawn: int
    is_image: bool
    covers: bool  # it is an opaque rectangle
    tagged: Tagged | None


class _Within(NamedTuple):
    """What an object takes from the forms that hold it."""

    matrix: PdfMatrix
    window: Box
    tagged: Tagged | None = None


class Contents:
    def __init__(self, page: pypdfium2.PdfPage, tags: Mapping[int, Tagged]) -> None:
        self._page, self._tags = page, tags
        left, bottom, right, top = page.get_bbox()
        self.box, self.shapes = Box(0, 0, *page.get_size()), list[Shape]()
        turn = page.get_rotation()
        self._shown = {
            0: PdfMatrix(1, 0, 0, -1, -left, top),
            90: PdfMatrix(0, 1, 1, 0, -bottom, -left),
            180: PdfMatrix(-1, 0, 0, 1, right, -bottom),
            270: PdfMatrix(0, -1, -1, 0, top, right),
        }[turn]
        self._stroked: list[Box] = []  # text that is drawn again in outline, to look bold
        self._texts: dict[int, tuple[Any, int, _Within]] = {}
        for drawn, (each, at) in enumerate(self._objects(page.raw, _Within(self._shown, self.box))):
            if (kind := pdfium.FPDFPageObj_GetType(each)) == pdfium.FPDF_PAGEOBJ_TEXT:
                self._texts[addressof(each.contents)] = each, drawn, at
                if pdfium.FPDFTextObj_GetTextRenderMode(each) == pdfium.FPDF_TEXTRENDERMODE_STROKE:
                    self._stroked += filter(None, [_bounds(each, at.matrix)])
            elif (box := _bounds(each, at.matrix)) and (box := box.within(at.window)):
                is_image = kind == pdfium.FPDF_PAGEOBJ_IMAGE
                self.shapes.append(Shape(box, drawn, is_image, _covers(each, kind), at.tagged))

    def _objects(self, holder: Any, at: _Within, depth: int = 0) -> Iterator[tuple[Any, _Within]]:
        count, get = (
            (pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject)
            if depth
            else (pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject)
        )
        for index in range(count(holder)):
            each = get(holder, index)
            tagged = self._tags and self._tags.get(pdfium.FPDFPageObj_GetMarkedContentID(each))
            own = _Within(at.matrix, _window(each, at), tagged or at.tagged)
            if pdfium.FPDFPageObj_GetType(each) != pdfium.FPDF_PAGEOBJ_FORM:
                yield each, own
            elif depth < _MAX_DEPTH:
                pdfium.FPDFPageObj_GetMatrix(each, inner := pdfium.FS_MATRIX())
                matrix = PdfMatrix.from_raw(inner).multiply(at.matrix)
                yield from self._objects(each, own._replace(matrix=matrix), depth + 1)

    def hide_text(self) -> None:
        for each, _, _ in self._texts.values():
            pdfium.FPDFPageObj_SetIsActive(each, False)

    def links(self) -> Iterator[tuple[Box, str]]:
        """A link within the book leads to the index of a page."""
        at, link, document = c_int(0), pdfium.FPDF_LINK(), self._page.pdf.raw
        while pdfium.FPDFLink_Enumerate(self._page.raw, at, link):
            pdfium.FPDFLink_GetAnnotRect(link, rect := pdfium.FS_RECTF())
            box = Box(*self._shown.on_rect(rect.left, rect.bottom, rect.right, rect.top))
            action = pdfium.FPDFLink_GetAction(link)
            if place := pdfium.FPDFLink_GetDest(document, link):
                yield box, f"#{pdfium.FPDFDest_GetDestPageIndex(document, place)}"
            elif action and pdfium.FPDFAction_GetURIPath(
                document, action, path := create_string_buffer(2000), 2000
            ):
                yield box, path.value.decode(errors="replace")

    def glyphs(self) -> list[Glyph]:
        """A sign that the file cannot read comes as punctuation, but stands apart from words."""
        unmapped: list[int] = []
        glyphs = list(self._glyphs(unmapped))
        worded = {each.setting for each in glyphs if each.text.isalnum()} if unmapped else ()
        for n in unmapped:
            setting, box = glyphs[n].setting, glyphs[n].box
            if setting not in worded and box.width > _MIN_SIGN * setting.style.size:
                glyphs[n] = glyphs[n]._replace(text=UNREADABLE)
        return glyphs

    def _glyphs(self, unmapped: list[int]) -> Iterator[Glyph]:
        page = self._page.get_textpage()
        text, settings, gap = page.raw, dict[int, Setting](), 0
        rect, x, y, (a, b, c, d, e, f) = (
            pdfium.FS_RECTF(),
            c_double(),
            c_double(),
            self._shown.get(),
        )
        high = count = 0
        for index in range(page.count_chars()):
            code = pdfium.FPDFText_GetUnicode(text, index)
            if 0xD800 <= code < 0xDC00:
                high = code
                continue
            if 0xDC00 <= code < 0xE000:
                code = 0x10000 + (high - 0xD800 << 10) + code - 0xDC00 if high else 0
            letter = SOFT_HYPHEN if code in _LINE_END_HYPHENS else chr(min(code, 0x10FFFF))
            if letter.isspace() or not (owner := pdfium.FPDFText_GetTextObject(text, index)):
                gap = max(gap, 1 if pdfium.FPDFText_IsGenerated(text, index) else 2)
                continue
            pdfium.FPDFText_GetLooseCharBox(text, index, rect)
            pdfium.FPDFText_GetCharOrigin(text, index, x, y)
            x0, x1 = a * rect.left + c * rect.top + e, a * rect.right + c * rect.bottom + e
            y0, y1 = b * rect.left + d * rect.top + f, b * rect.right + d * rect.bottom + f
            box = Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            if (key := addressof(owner.contents)) not in settings:
                settings[key] = self._setting(text, index, owner, box)
            if (setting := settings[key]).symbols:
                letter = in_unicode(letter, setting.symbols)
            if "!" <= letter < "0" and pdfium.FPDFText_HasUnicodeMapError(text, index):
                unmapped.append(count)
            yield Glyph(letter, box, b * x.value + d * y.value + f, setting, gap)
            gap, count = 0, count + 1
        page.close()

    def _setting(self, text: Any, index: int, owner: Any, box: Box) -> Setting:
        pdfium.FPDFText_GetFontInfo(
            text, index, name := create_string_buffer(200), 200, flags := c_int()
        )
        pdfium.FPDFText_GetMatrix(text, index, own := pdfium.FS_MATRIX())
        a, b, c, d, *_ = PdfMatrix.from_raw(own).multiply(self._shown).get()
        size = abs(pdfium.FPDFText_GetFontSize(text, index) * (a * d - b * c)) / (
            math.hypot(a, b) or 1
        )
        if size < max(box.height, box.width) / 4:  # a font of drawings has a scale of its own
            size = box.height
        pdfium.FPDFText_GetFillColor(text, index, *(colour := [c_uint() for _ in range(4)]))
        *rgb, alpha = (each.value for each in colour)
        font, mode = (
            name.value.decode(errors="replace").rpartition("+")[2],
            pdfium.FPDFTextObj_GetTextRenderMode(owner),
        )
        is_heavy = not _PLAIN.search(font) and pdfium.FPDFText_GetFontWeight(text, index) in range(
            690, 901
        )
        is_heavy = is_heavy or any(box.share_in(each) > 0.25 for each in self._stroked[:500])
        is_bold = (
            bool(_BOLD.search(font)) or is_heavy or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        )
        is_italic = bool(_ITALIC.search(font) or flags.value & _ITALIC_FLAG) or abs(
            a * c + b * d
        ) > 0.1 * (a * a + b * b)
        face = re.sub(
            r"(?i)[-,_ ].*|(semi|extra)?bold.*|italic.*|regular.*|(ps)?mt$|\d+$", "", font
        )
        style = Style(
            face, max(round(size * 4) / 4, 1), is_bold, is_italic, tuple(n // 48 for n in rgb)
        )
        angle = round(math.degrees(math.atan2(b, a))) % 360
        _, drawn, at = self._texts.get(addressof(owner.contents), (None, 0, None))
        is_faint = 0 < alpha < 128 or 15 < angle % 90 < 75
        return Setting(
            style,
            font,
            0 if min(angle, 360 - angle) < 3 else angle,
            at and at.tagged,
            drawn,
            is_faint,
            mode == _INVISIBLE,
            bool(_OF_ICONS.search(font)),
            "".join(_SYMBOL_FONT.findall(font)[:1]),
            at and at.window,
        )


def _bounds(shape: Any, matrix: PdfMatrix) -> Box | None:
    sides = [c_float() for _ in range(4)]
    if not pdfium.FPDFPageObj_GetBounds(shape, *sides):
        return None
    return Box(*matrix.on_rect(*(side.value for side in sides)))


def _window(shape: Any, at: _Within) -> Box:
    """The upright rectangle round what its clipping paths let through."""
    clip, window, x, y = pdfium.FPDFPageObj_GetClipPath(shape), at.window, c_float(), c_float()
    for path in range(pdfium.FPDFClipPath_CountPaths(clip) if clip else 0):
        count, points = pdfium.FPDFClipPath_CountPathSegments(clip, path), []
        for n in range(count if count <= _MAX_CLIP else 0):
            segment = pdfium.FPDFClipPath_GetPathSegment(clip, path, n)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            points.append(at.matrix.on_point(x.value, y.value))
        if points:
            window = around(Box(*point, *point) for point in points).within(window) or _NOWHERE
    return window


def _covers(shape: Any, kind: int) -> bool:
    if kind != pdfium.FPDF_PAGEOBJ_PATH or pdfium.FPDFPath_CountSegments(shape) > _MAX_RECTANGLE:
        return False
    pdfium.FPDFPath_GetDrawMode(shape, fill := c_int(), c_int())
    return bool(fill.value) and not pdfium.FPDFPageObj_HasTransparency(shape)
