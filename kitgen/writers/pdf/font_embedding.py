"""Fonts as one file embeds them.

reportlab cuts the subsets. The ToUnicode maps are written here, because its own are wrong above
U+FFFF and map the unused codes to U+0000.
"""

import hashlib
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from kitgen.writers.layout.text.fonts import Face
from kitgen.writers.pdf.objects import Name, PdfFile, Reference

_SYMBOLIC, _NONSYMBOLIC = 4, 32
_MAX_PER_CMAP_BLOCK = 100


@dataclass
class _Subset:
    """Up to 255 characters of a face. Code 0 is left to the glyph for undefined characters."""

    name: str
    face: Face
    codes: dict[str, int] = field(default_factory=dict)
    met: bytes = b""  # the same codes, in a form that a whole text is checked against at once


class EmbeddedFonts:
    """Notes each character as it is drawn, and at the end embeds those alone.

    Characters of Windows-1252 keep its codes, so that most text is encoded in one step. Others
    get codes in further subsets, in the order that they are met.
    """

    def __init__(self) -> None:
        self._subsets: list[_Subset] = []
        self._western: dict[Face, _Subset] = {}
        self._others: dict[Face, list[_Subset]] = {}

    def encode(self, face: Face, text: str) -> list[tuple[str, str]]:
        """Runs of a font's resource name and the text's codes in it, in hexadecimal."""
        try:
            codes = text.encode() if text.isascii() else text.encode("cp1252")
        except UnicodeEncodeError:
            if len(text) == 1:
                return [self._encode_other(face, text)]
            singly = (run for character in text for run in self.encode(face, character))
            runs = groupby(singly, itemgetter(0))
            return [(name, "".join(code for _, code in run)) for name, run in runs]
        if face not in self._western:
            self._western[face] = self._new_subset(face)
        subset = self._western[face]
        if codes.translate(None, subset.met):
            subset.codes.update(zip(text, codes, strict=True))
            subset.met = bytes(subset.codes.values())
        return [(subset.name, codes.hex())]

    def embed(self, file: PdfFile) -> dict[str, Reference]:
        """The font dictionary for the pages' resources."""
        return {subset.name: _embed(file, subset) for subset in self._subsets}

    def _encode_other(self, face: Face, character: str) -> tuple[str, str]:
        subsets = self._others.setdefault(face, [])
        subset = next((subset for subset in subsets if character in subset.codes), None)
        if subset is None:
            if not subsets or len(subsets[-1].codes) == 255:
                subsets.append(self._new_subset(face))
            subset = subsets[-1]
            subset.codes[character] = len(subset.codes) + 1
        return subset.name, f"{subset.codes[character]:02x}"

    def _new_subset(self, face: Face) -> _Subset:
        self._subsets.append(_Subset(f"F{len(self._subsets) + 1}", face))
        return self._subsets[-1]


def embed_for_typing(file: PdfFile, face: Face) -> Reference:
    """A whole face in a standard encoding, since a subset's private codes are no use to a form."""
    characters = [bytes([code]).decode("cp1252", "ignore") for code in range(32, 256)]
    widths = [face.width(c) if c and face.has(c) else 0 for c in characters]
    font = _font(file, face, face.name, face.data, _NONSYMBOLIC)
    codes = {"FirstChar": 32, "LastChar": 255, "Widths": widths}
    return file.add(font | codes | {"Encoding": Name("WinAnsiEncoding")})


def _embed(file: PdfFile, subset: _Subset) -> Reference:
    face, by_code = subset.face, {code: character for character, code in subset.codes.items()}
    characters = [by_code.get(code) for code in range(1, max(by_code) + 1)]
    program = face.file.makeSubset([0, *(face.glyph_for(c) if c else 0 for c in characters)])
    prefix = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    widths = [face.width(c) if c else 0 for c in characters]
    font = _font(file, face, f"{prefix}+{face.name}", program, _SYMBOLIC)
    codes = {"FirstChar": 1, "LastChar": len(characters), "Widths": widths}
    return file.add(font | codes | {"ToUnicode": file.add_stream(_unicode_map(by_code))})


def _font(file: PdfFile, face: Face, name: str, program: bytes, kind: int) -> dict[str, object]:
    font = face.file
    descriptor = {
        "Type": Name("FontDescriptor"),
        "FontName": Name(name),
        "Flags": font.flags & ~(_SYMBOLIC | _NONSYMBOLIC) | kind,
        "FontBBox": font.bbox,
        "ItalicAngle": font.italicAngle,
        "Ascent": font.ascent,
        "Descent": font.descent,
        "CapHeight": font.capHeight,
        "StemV": font.stemV,
        "FontFile2": file.add_stream(program, {"Length1": len(program)}),
    }
    kinds = {"Type": Name("Font"), "Subtype": Name("TrueType")}
    return {**kinds, "BaseFont": Name(name), "FontDescriptor": file.add(descriptor)}


def _unicode_map(by_code: dict[int, str]) -> bytes:
    pairs = [
        f"<{code:02x}> <{character.encode('utf-16-be').hex()}>"
        for code, character in sorted(by_code.items())
    ]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <00> <ff> endcodespacerange",
    ]
    for start in range(0, len(pairs), _MAX_PER_CMAP_BLOCK):
        block = pairs[start : start + _MAX_PER_CMAP_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode("ascii")
