"""One font file: whether it can be used, and the styles that it holds."""

from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

import uharfbuzz as hb

from kitgen.document.fonts import FontFile
from kitgen.problems import Source, refusal
from kitgen.sources.files import display_path, read_bytes
from kitgen.sources.font_damage import check_tables, count_fonts, damaged

MAX_FONT_BYTES = 200_000_000

_SINGLE = (b"\0\1\0\0", b"true", b"OTTO")
_COMPRESSED = (b"wOFF", b"wOF2")
# OpenType, OS/2 table, fsType. Where several of the lowest bits are set, the most lenient counts.
_USAGE, _RESTRICTED, _BITMAPS_ONLY = 0x000E, 0x0002, 0x0200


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
    if data[:4] not in (*_SINGLE, b"ttcf"):
        hint = "Use a TrueType font, or an OpenType one: .ttf, .otf, .ttc, .woff or .woff2."
        if data[:2] == b"PK":
            hint = "It is a zip archive. Unpack it, and name a .ttf or .otf file from inside."
        raise refusal("this file is not a font that kitgen reads", hint, source)
    names = [family_name(hb.Face(data, index)) for index in range(count_fonts(data))]
    if not names:
        raise damaged(source)
    alike = [index for index, name in enumerate(names) if name == names[0]]
    return [style for index in alike for style in checked_styles(FontFile(data, source, index))]


def checked_styles(file: FontFile) -> list[FontStyle]:
    """Refuses a font that is damaged, or that may not be embedded."""
    check_tables(file.data, file.index, file.source)
    face, source = hb.Face(file.data, file.index), file.source
    if not face.glyph_count:
        raise damaged(source)
    if not face.unicodes:
        what = "this font does not say which Unicode characters it draws"
        raise refusal(what, "Export it again with a Unicode character map.", source)
    licence = int.from_bytes(face.reference_table("OS/2").data[8:10])
    if licence & _USAGE == _RESTRICTED or licence & _BITMAPS_ONLY:
        name = family_name(face) or source.file
        what = f'the licence of "{name}" forbids embedding it in a document'
        raise refusal(what, "Ask its maker for a version that allows it, or use another.", source)
    try:
        return _styles(face, file)
    except UnicodeDecodeError:
        raise damaged(source, "the names of its axes cannot be read") from None


def family_name(face: hb.Face) -> str:
    names = hb.OTNameIdPredefined
    name = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or ""
    return "".join(filter(str.isprintable, name))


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
        raise damaged(source) from None
    return plain.getvalue()


def _styles(face: hb.Face, file: FontFile) -> list[FontStyle]:
    """A variable font may hold its italic too."""
    says = hb.Font(face).get_style_value
    axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
    lightest, heaviest = axes.get("wght", (says(hb.StyleTag.WEIGHT),) * 2)
    is_italic = bool(says(hb.StyleTag.ITALIC) or says(hb.StyleTag.SLANT_ANGLE))
    family = family_name(face) or file.source.file
    style = FontStyle(file, family, is_italic, lightest, heaviest, abs(says(hb.StyleTag.WIDTH)))
    leaning = ("ital", 1.0) if "ital" in axes else ("slnt", max(axes.get("slnt", (0,))[0], -12))
    if is_italic or not leaning[1]:
        return [style]
    return [style, replace(style, file=replace(file, axes=(leaning,)), is_italic=True)]
