"""A damaged font is refused by name, in every edition that embeds it."""

import random
import struct
from pathlib import Path

import pytest
from fontTools.ttLib.sfnt import calcChecksum

from support.fonts import BUNDLED

WHOLE = (BUNDLED / "AtkinsonHyperlegibleNext-Regular.ttf").read_bytes()
# Where each table's record is, and its offset and length.
TABLES = {
    WHOLE[at : at + 4].decode(): (at, *struct.unpack_from(">2L", WHOLE, at + 8))
    for at in range(12, 12 + 16 * WHOLE[5], 16)
}


@pytest.fixture
def typeset(run):
    def attempt(font, edition="pdf"):
        Path("r.md").write_text("# R\n\nText.\n")
        Path("f.ttf").write_bytes(font)
        return run("rulebook", "r.md", "--typeface", "f.ttf", "--out", f"r.{edition}")

    return attempt


def overwritten(at, new):
    return WHOLE[:at] + new + WHOLE[at + len(new) :]


def assert_refused(result):
    assert result.exit_code == 1
    assert result.stderr.startswith("f.ttf: this font is damaged")
    assert sorted(path.name for path in Path().iterdir()) == ["f.ttf", "r.md"]


@pytest.mark.parametrize("edition", ["pdf", "html", "epub"])
def test_a_changed_byte_in_any_table_that_is_printed_from_is_found(typeset, edition):
    chance = random.Random(edition)
    for tag in sorted(TABLES.keys() - {"name", "post", "DSIG"}):
        _, offset, length = TABLES[tag]
        at = offset + chance.randrange(12 if tag == "head" else 0, length)
        result = typeset(overwritten(at, bytes([WHOLE[at] ^ chance.randrange(1, 256)])), edition)
        assert_refused(result)
        assert f'"{tag.strip()}" table' in result.stderr


@pytest.mark.parametrize("new", [b"\xbc", b"q"])
def test_a_changed_byte_in_any_table_s_name_is_found(typeset, new):
    for at, _, _ in TABLES.values():
        assert_refused(typeset(overwritten(at + 1, new)))


@pytest.mark.parametrize(
    ("tag", "place", "new"),
    [
        ("head", 12, b"\0"),
        ("head", 18, b"\0\0"),
        ("hhea", 0, b"\7"),
        ("hhea", 34, b"\xff"),
        ("maxp", 4, b"\0\0"),
        ("loca", 8, b"\xff\xff"),
    ],
)
def test_impossible_values_are_found_though_their_checksum_is_right(typeset, tag, place, new):
    at, offset, length = TABLES[tag]
    font = bytearray(overwritten(offset + place, new))
    font[at + 4 : at + 8] = calcChecksum(bytes(font[offset : offset + length])).to_bytes(4)
    result = typeset(font)
    assert_refused(result)
    assert f'"{tag}" table holds impossible values' in result.stderr


def test_a_font_that_was_renamed_by_hand_or_has_no_checksums_is_still_used(typeset):
    renamed = WHOLE.replace("Atkinson".encode("utf-16-be"), "Renaming".encode("utf-16-be"))
    unsummed = bytearray(WHOLE)
    for at, _, _ in TABLES.values():
        unsummed[at + 4 : at + 8] = bytes(4)
    assert renamed != WHOLE
    assert [typeset(font).exit_code for font in (renamed, unsummed)] == [0, 0]
