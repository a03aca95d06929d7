"""Cuts a font down to what a document uses."""

import unicodedata

import uharfbuzz as hb

from kitgen.document.fonts import FontFile
from kitgen.sources.font_damage import check_tables, damaged

_NO_SUBSETTING = 0x0100  # OpenType, OS/2 table, fsType
_NOT_FOR_PDF = ("GSUB", "GPOS", "GDEF", "BASE", "MATH", "STAT", "COLR", "CPAL", "vhea", "vmtx")
_LICENCE_NAMES = (7, 13, 14)


def web_font(font: FontFile, text: str) -> tuple[bytes, str]:
    """A font of one style that can shape the text, and its media type."""
    face, wanted = _request(font)
    # A browser may compose or decompose, and adds a hyphen, an ellipsis and a list's numbers.
    text = "".join(set(text))
    forms = unicodedata.normalize("NFC", text) + unicodedata.normalize("NFD", text)
    wanted.unicode_set.update(hb.Set(map(ord, set(f"{text}{forms} -\u2010….0123456789"))))
    wanted.name_id_set.update(hb.Set(_LICENCE_NAMES))
    subset, _ = _cut(face, wanted, font)
    return subset.blob.data, "font/otf" if "CFF " in subset.table_tags else "font/ttf"


def pdf_font(font: FontFile, glyphs: set[int]) -> tuple[bytes, dict[int, int]]:
    """A TrueType or OpenType file, and the new number of each glyph."""
    face, wanted = _request(font)
    wanted.glyph_set.update(hb.Set(glyphs))
    wanted.drop_table_tag_set.update(hb.Set(int.from_bytes(t.encode()) for t in _NOT_FOR_PDF))
    wanted.flags |= hb.SubsetFlags.NO_LAYOUT_CLOSURE | hb.SubsetFlags.CFF_IDENTITY_CHARSET
    subset, plan = _cut(face, wanted, font)
    renumbered = dict(plan.old_to_new_glyph_mapping.items())
    if not glyphs <= renumbered.keys():
        raise damaged(font.source, "it uses glyphs that it does not hold")
    return subset.blob.data, renumbered


def _request(font: FontFile) -> tuple[hb.Face, hb.SubsetInput]:
    face, wanted = hb.Face(font.data, font.index), hb.SubsetInput()
    wanted.flags = hb.SubsetFlags.DOWNGRADE_CFF2 | hb.SubsetFlags.SET_OVERLAPS_FLAG
    wanted.drop_table_tag_set.add(int.from_bytes(b"gasp"))  # a browser rejects a font for a bad one
    if face.has_var_data:
        wanted.pin_all_axes_to_default(face)
        for axis, value in font.axes:
            wanted.pin_axis_location(face, axis, value)
    if int.from_bytes(face.reference_table("OS/2").data[8:10]) & _NO_SUBSETTING:
        wanted.glyph_set.update(hb.Set(range(face.glyph_count)))
        wanted.unicode_set.update(face.unicodes)
    return face, wanted


def _cut(face: hb.Face, wanted: hb.SubsetInput, font: FontFile) -> tuple[hb.Face, hb.SubsetPlan]:
    try:
        plan = hb.SubsetPlan(face, wanted)
        subset = hb.Face(plan.execute().blob)
    except (RuntimeError, MemoryError):
        raise damaged(font.source, "it cannot be embedded") from None
    # HarfBuzz leaves out a table that it cannot read.
    check_tables(subset.blob.data, 0, font.source)
    return subset, plan
