"""The font that form fields are filled in with."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any

from reportlab.pdfbase.ttfonts import TTFontFile

from kitgen.writers.pdf.objects import Name, PdfFile, Reference

_NAME = "AtkinsonHyperlegibleNext-Regular"
_NONSYMBOLIC = 32
_MAX_PER_CMAP_BLOCK = 100


@cache
def _font() -> tuple[bytes, Any]:
    data = files("kitgen.data").joinpath(f"fonts/{_NAME}.ttf").read_bytes()
    return data, TTFontFile(BytesIO(data))


def embed_typing_font(file: PdfFile) -> Reference:
    """The whole font, with each character's Unicode value as its code.

    A one-byte encoding has no room for "Ł" or "ő". Viewers turn what is typed into codes in
    several ways, and this choice of codes is right for them all.
    """
    data, font = _font()
    points = sorted(point for point, glyph in font.charToGlyph.items() if glyph and point < 2**16)
    glyphs = b"".join(font.charToGlyph.get(n, 0).to_bytes(2) for n in range(points[-1] + 1))
    descriptor = {"Type": Name("FontDescriptor"), "FontName": Name(_NAME), "Flags": _NONSYMBOLIC}
    descriptor |= {"FontBBox": font.bbox, "ItalicAngle": 0, "StemV": font.stemV}
    descriptor |= {"Ascent": font.ascent, "Descent": font.descent, "CapHeight": font.capHeight}
    descriptor["FontFile2"] = file.add_stream(data, {"Length1": len(data)})
    named = {"Type": Name("Font"), "BaseFont": Name(_NAME)}
    descendant = {
        "Subtype": Name("CIDFontType2"),
        "CIDSystemInfo": {"Registry": "Adobe", "Ordering": "Identity", "Supplement": 0},
        "FontDescriptor": file.add(descriptor),
        "CIDToGIDMap": file.add_stream(glyphs),
        "W": [each for point in points for each in (point, [font.charWidths[point]])],
    }
    composite = {
        "Subtype": Name("Type0"),
        "Encoding": Name("Identity-H"),
        "DescendantFonts": [file.add(named | descendant)],
        "ToUnicode": file.add_stream(_identity_map(points)),
    }
    return file.add(named | composite)


def _identity_map(points: list[int]) -> bytes:
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for start in range(0, len(points), _MAX_PER_CMAP_BLOCK):
        block = [f"<{n:04x}> <{n:04x}>" for n in points[start : start + _MAX_PER_CMAP_BLOCK]]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode("ascii")
