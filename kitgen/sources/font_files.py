"""One font file: whether it can be used, and the styles that it holds."""

import struct
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

import uharfbuzz as hb

from kitgen.document.fonts import FontFile
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path, read_bytes

MAX_FONT_BYTES = 200_000_000
MAX_COLLECTED_FONTS = 256

_SINGLE = (b"\0\1\0\0", b"true", b"OTTO")
_COMPRESSED = (b"wOFF", b"wOF2")
_GLYPH_TABLES = frozenset({"glyf", "CFF ", "CFF2", "CBDT", "sbix"})
# OpenType, OS/2 table, fsType. Where several of the lowest bits are set, the most lenient counts.
_USAGE, _RESTRICTED, _BITMAPS_ONLY = 0x000E, 0x0002, 0x0200
_DAMAGED = "this font is damaged, or was cut short", "Download or export it again."


@dataclass(frozen=True)
class FontStyle:
    """A font, with what it says of itself. Only a variable font's weights differ."""

    file: FontFile
    family: str
    is_italic: bool
    lightest: float
    heaviest: float
    width: float

    def nearest_weight(self, weight: float) -> float:
        return min(max(weight, self.lightest), self.heaviest)

    def at(self, weight: float) -> FontFile:
        if self.lightest == self.heaviest:
            return self.file
        return replace(self.file, axes=(*self.file.axes, ("wght", self.nearest_weight(weight))))


def read_styles(path: Path, named_at: Source | None) -> list[FontStyle]:
    """Those of the file's first family, since a collection may hold several."""
    source = Source(display_path(path))
    data = read_bytes(path, named_at, MAX_FONT_BYTES)
    if data[:4] in _COMPRESSED:
        data = _decompressed(data, source)
    blob = hb.Blob(data)
    faces = [hb.Face(blob, index) for index in range(_count_fonts(data, source))]
    styles: list[FontStyle] = []
    for face in faces:
        if _family(face) == _family(faces[0]):
            _check(face, source)
            styles += _styles(face, FontFile(data, source, face.index))
    return styles


def _decompressed(data: bytes, source: Source) -> bytes:
    try:
        import brotli  # noqa: F401
        from fontTools.ttLib import TTFont
    except ImportError:
        what = "this is a web font, which needs the extra named woff: pip install fonttools brotli"
        raise refusal(what, "Run that, or use the font's .ttf or .otf file.", source) from None
    if int.from_bytes(data[16:20]) > MAX_FONT_BYTES:
        what = f"this font unpacks to more than the limit of {MAX_FONT_BYTES // 10**6} MB"
        raise refusal(what, "Check that it is the right file.", source)
    try:
        font = TTFont(BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := BytesIO())
    except Exception:  # fontTools raises whatever a damaged table happens to cause
        raise refusal(*_DAMAGED, source) from None
    return plain.getvalue()


def _count_fonts(data: bytes, source: Source) -> int:
    """HarfBuzz takes a table that is cut short for an empty one, which would print as blanks."""
    if data[:4] not in (*_SINGLE, b"ttcf"):
        hint = "Use a TrueType font, or an OpenType one: .ttf, .otf, .ttc, .woff or .woff2."
        if data[:2] == b"PK":
            hint = "It is a zip archive. Unpack it, and name a .ttf or .otf file from inside."
        raise refusal("this file is not a font that kitgen reads", hint, source)
    try:
        starts: tuple[int, ...] = (0,)
        if data[:4] == b"ttcf":
            count = min(int.from_bytes(data[8:12]), MAX_COLLECTED_FONTS)
            starts = struct.unpack_from(f">{count}L", data, 12)
        end = max(
            sum(struct.unpack_from(">2L", data, start + 20 + 16 * table))
            for start in starts
            for table in range(int.from_bytes(data[start + 4 : start + 6]))
        )
    except (struct.error, ValueError):
        raise refusal(*_DAMAGED, source) from None
    if end > len(data):
        raise refusal(*_DAMAGED, source)
    return len(starts)


def _check(face: hb.Face, source: Source) -> None:
    if not face.glyph_count or _GLYPH_TABLES.isdisjoint(face.table_tags):
        raise refusal(*_DAMAGED, source)
    if not face.unicodes:
        what = "this font does not say which Unicode characters it draws"
        raise refusal(what, "Export it again with a Unicode character map.", source)
    licence = int.from_bytes(face.reference_table("OS/2").data[8:10])
    if licence & _USAGE == _RESTRICTED or licence & _BITMAPS_ONLY:
        what = f'the licence of "{_family(face) or source.file}" forbids embedding it in a document'
        raise refusal(what, "Ask its maker for a version that allows it, or use another.", source)


def _family(face: hb.Face) -> str:
    names = hb.OTNameIdPredefined
    return str(face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or "")


def _styles(face: hb.Face, file: FontFile) -> list[FontStyle]:
    """A variable font may hold its italic too."""
    says = hb.Font(face).get_style_value
    axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
    lightest, heaviest = axes.get("wght", (says(hb.StyleTag.WEIGHT),) * 2)
    is_italic = bool(says(hb.StyleTag.ITALIC) or says(hb.StyleTag.SLANT_ANGLE))
    width = abs(says(hb.StyleTag.WIDTH))
    style = FontStyle(file, _family(face) or file.source.file, is_italic, lightest, heaviest, width)
    leaning = ("ital", 1.0) if "ital" in axes else ("slnt", max(axes.get("slnt", (0,))[0], -12))
    if is_italic or not leaning[1]:
        return [style]
    return [style, replace(style, file=replace(file, axes=(leaning,)), is_italic=True)]
