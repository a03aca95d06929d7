"""Fonts as one file embeds them.

A code stands for a glyph together with its text, since one glyph may stand for several texts. So
every reader can copy and speak the text from the ToUnicode map alone.
"""

import hashlib
import struct
from collections.abc import Mapping, Sequence
from functools import lru_cache

import uharfbuzz as hb

from kitgen.problems import refusal
from kitgen.writers.fonts.faces import FontFace
from kitgen.writers.fonts.subsets import pdf_font
from kitgen.writers.pdf.objects import Name, PdfFile, Reference

_SYMBOLIC, _NONSYMBOLIC, _ITALIC = 4, 32, 64
_MAX_PER_CMAP_BLOCK = 100
_MAX_CODE = 0xFFFF
_IDENTITY = {"Registry": "Adobe", "Ordering": "Identity", "Supplement": 0}


class EmbeddedFont(dict[tuple[int, str], str]):
    """For each glyph and text, a code in hexadecimal, given out when it is first asked for."""

    def __init__(self, name: str, face: FontFace) -> None:
        self.name, self.face = name, face

    def __missing__(self, pair: tuple[int, str]) -> str:
        if len(self) == _MAX_CODE:
            limit = f"the limit of {_MAX_CODE:,} different glyphs"
            what = f"one PDF uses more than {limit} of this font"
            raise refusal(what, "Split the document.", self.face.file.source)
        code = self[pair] = f"{len(self) + 1:04x}"
        return code


class EmbeddedFonts(dict[FontFace, EmbeddedFont]):
    """Notes each glyph as it is drawn, and at the end embeds those alone."""

    def __missing__(self, face: FontFace) -> EmbeddedFont:
        font = self[face] = EmbeddedFont(f"F{len(self) + 1}", face)
        return font

    def embed(self, file: PdfFile) -> dict[str, Reference]:
        """The font dictionary for the pages' resources."""
        return {font.name: _embed(file, font) for font in self.values() if font}


def embed_for_typing(file: PdfFile, face: FontFace) -> Reference:
    """A whole face, with each character's Unicode value as its code.

    A one-byte encoding has no room for "Ł" or "ő". Viewers turn what is typed into codes in
    several ways, and this choice of codes is right for them all.
    """
    glyphs, widths, texts = _by_unicode(face)
    descendant = {
        "Subtype": Name("CIDFontType2"),
        "FontDescriptor": _descriptor(file, face, face.name, face.data, _NONSYMBOLIC),
        "CIDToGIDMap": file.add_stream(glyphs),
        "W": widths,
    }
    return _composite(file, face.name, Name("Identity-H"), descendant, texts)


@lru_cache(maxsize=1)  # each file of a kit that has a field needs it
def _by_unicode(face: FontFace) -> tuple[bytes, list[object], list[str]]:
    points = sorted(point for point in face.font.face.unicodes if point <= _MAX_CODE)
    glyphs = bytearray(2 * points[-1] + 2)
    for point in points:
        struct.pack_into(">H", glyphs, 2 * point, face.glyph(chr(point)))
    widths: list[object] = [each for n in points for each in (n, [face.width(chr(n))])]
    return bytes(glyphs), widths, [f"<{point:04x}> <{point:04x}>" for point in points]


def _embed(file: PdfFile, font: EmbeddedFont) -> Reference:
    face, glyphs = font.face, [glyph for glyph, _ in font]
    program, renumbered = pdf_font(face.file, set(glyphs))
    prefix = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    name = Name(f"{prefix}+{face.name}")
    descendant: dict[str, object]
    descendant = {"FontDescriptor": _descriptor(file, face, name, program, _SYMBOLIC)}
    encoding: Name | Reference = Name("Identity-H")
    if face.is_cff:  # a CID is a glyph's number, so the encoding must lead from codes to glyphs
        encoding = _encoding(file, f"{prefix}-H", [renumbered[glyph] for glyph in glyphs])
        widths = [0, [face.advance(old) for old in sorted(renumbered, key=renumbered.__getitem__)]]
        descendant |= {"Subtype": Name("CIDFontType0"), "W": widths}
    else:
        to_glyphs = struct.pack(f">{len(glyphs) + 1}H", 0, *map(renumbered.__getitem__, glyphs))
        descendant |= {"Subtype": Name("CIDFontType2"), "W": [1, list(map(face.advance, glyphs))]}
        descendant["CIDToGIDMap"] = file.add_stream(to_glyphs)
    texts = [f"<{code}> <{text.encode('utf-16-be').hex()}>" for (_, text), code in font.items()]
    return _composite(file, name, encoding, descendant, texts)


def _composite(
    file: PdfFile,
    name: str,
    encoding: Name | Reference,
    descendant: Mapping[str, object],
    texts: Sequence[str],
) -> Reference:
    named = {"Type": Name("Font"), "BaseFont": Name(name)}
    entries = {
        "Subtype": Name("Type0"),
        "Encoding": encoding,
        "DescendantFonts": [file.add({**named, "CIDSystemInfo": _IDENTITY, **descendant})],
        "ToUnicode": file.add_stream(_cmap("Adobe-Identity-UCS", "UCS", 2, "bfchar", texts)),
    }
    return file.add({**named, **entries})


def _descriptor(file: PdfFile, face: FontFace, name: str, program: bytes, kind: int) -> Reference:
    angle = face.font.get_style_value(hb.StyleTag.SLANT_ANGLE)
    bounds = struct.unpack(">4h", face.font.face.reference_table("head").data[36:44])
    descriptor = {
        "Type": Name("FontDescriptor"),
        "FontName": Name(name),
        "Flags": kind | _ITALIC if angle else kind,
        "FontBBox": [side * face.scale for side in bounds],
        "ItalicAngle": angle,
        "Ascent": face.metric("HORIZONTAL_ASCENDER"),
        "Descent": -abs(face.metric("HORIZONTAL_DESCENDER")),
        "CapHeight": face.cap_height_ems * 1000,
        "StemV": round(face.font.get_style_value(hb.StyleTag.WEIGHT) / 5),
    }
    if face.is_cff:
        descriptor["FontFile3"] = file.add_stream(program, {"Subtype": Name("OpenType")})
    else:
        descriptor["FontFile2"] = file.add_stream(program, {"Length1": len(program)})
    return file.add(descriptor)


def _encoding(file: PdfFile, name: str, glyphs: Sequence[int]) -> Reference:
    entries = [f"<{code:04x}> {glyph}" for code, glyph in enumerate(glyphs, 1)]
    about = {"Type": Name("CMap"), "CMapName": Name(name), "CIDSystemInfo": _IDENTITY}
    return file.add_stream(_cmap(name, "Identity", 1, "cidchar", entries), about)


def _cmap(name: str, ordering: str, kind: int, operator: str, entries: Sequence[str]) -> bytes:
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        f"/CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 0 >> def",
        f"/CMapName /{name} def /CMapType {kind} def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for start in range(0, len(entries), _MAX_PER_CMAP_BLOCK):
        block = entries[start : start + _MAX_PER_CMAP_BLOCK]
        lines += [f"{len(block)} begin{operator}", *block, f"end{operator}"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode("ascii")
