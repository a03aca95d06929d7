"""Finds damage in a font. HarfBuzz reports none: it prints blanks or wrong glyphs in silence."""

import re
import struct
import sys
from array import array
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from kitgen.problems import KitError, Source, refusal

MAX_COLLECTED_FONTS = 256
GLYPH_TABLES = frozenset({"glyf", "CFF ", "CFF2", "CBDT", "sbix"})

# The least length of each table that every font has.
_REQUIRED = {"head": 54, "hhea": 36, "maxp": 6, "hmtx": 4, "cmap": 4}
# Nothing that is printed depends on these, and people edit some by hand.
_NOT_PRINTED = frozenset({"name", "post", "DSIG", "FFTM", "meta"})
_USUAL_TAG = re.compile(
    "head|[hv]hea|[hv]mtx|maxp|cmap|name|post|OS/2|glyf|loca|cvt |fpgm|prep|gasp|kern|hdmx|meta"
    "|[acfg]var|[HMV]VAR|CFF[ 2]|G(DEF|POS|SUB)|BASE|MATH|STAT|VORG|VDMX|LTSH|PCLT|DSIG|FFTM"
)
_HEAD_MAGIC, _FILE_CHECKSUM = 0x5F0F3CF5, 0xB1B0AFBA
_UNITS_PER_EM = range(16, 16385)


class _Table(NamedTuple):
    checksum: int
    data: memoryview


def damaged(source: Source, detail: str = "") -> KitError:
    what = f"this font is damaged, or was cut short{f' ({detail})' if detail else ''}"
    return refusal(what, "Download or export it again.", source)


def count_fonts(data: bytes) -> int:
    return min(int.from_bytes(data[8:12]), MAX_COLLECTED_FONTS) if data[:4] == b"ttcf" else 1


def check_tables(data: bytes, index: int, source: Source) -> None:
    """`index` is the font's place in a collection."""
    is_collected = data[:4] == b"ttcf"
    start = int.from_bytes(data[12 + 4 * index : 16 + 4 * index]) if is_collected else 0
    tables = _directory(data, start, source)
    for tag, least in _REQUIRED.items():
        if tag not in tables or len(tables[tag].data) < least:
            raise damaged(source, f'it has no whole "{tag}" table')
    if GLYPH_TABLES.isdisjoint(tables):
        raise damaged(source, "it has no glyphs")
    _check_sums(tables, data, source)
    if tag := _inconsistent({tag: table.data for tag, table in tables.items()}):
        raise damaged(source, f'its "{tag}" table holds impossible values')


def _check_sums(tables: Mapping[str, _Table], data: bytes, source: Source) -> None:
    is_collected = data[:4] == b"ttcf"
    changed = {tag for tag, table in tables.items() if _checksum(table.data) != table.checksum}
    if len(changed) > len(tables) / 2:  # the program that made the font worked none out
        return
    if "head" in changed and (is_collected or _is_head_whole(tables["head"], data)):
        changed.remove("head")
    if printed := sorted(changed - _NOT_PRINTED):
        raise damaged(source, f'its "{printed[0].strip()}" table fails its checksum')
    # Makers add tables of their own, so a strange name alone proves nothing.
    is_strange = not (changed or is_collected or all(map(_USUAL_TAG.fullmatch, tables)))
    if is_strange and any(tables["head"].data[8:12]) and _checksum(data) != _FILE_CHECKSUM:
        raise damaged(source, "its list of tables fails its checksum")


def _directory(data: bytes, start: int, source: Source) -> dict[str, _Table]:
    count = int.from_bytes(data[start + 4 : start + 6])
    records = data[start + 12 : start + 12 + 16 * count]
    if not count or len(records) < 16 * count:
        raise damaged(source)
    tables = {}
    for raw, checksum, offset, length in struct.iter_unpack(">4s3L", records):
        tag = raw.decode("latin-1")
        if offset + length > len(data):
            raise damaged(source)
        if not (tag.isascii() and tag.isprintable()) or tag in tables:
            raise damaged(source, "its list of tables cannot be read")
        tables[tag] = _Table(checksum, memoryview(data)[offset : offset + length])
    if sum(len(table.data) for table in tables.values()) > 2 * len(data):
        raise damaged(source, "its tables overlap")
    return tables


def _numbers(data: bytes | memoryview, kind: str) -> "array[int]":
    """Big-endian, with zeros to make up the last."""
    numbers = array(kind)
    numbers.frombytes(bytes(data) + bytes(-len(data) % numbers.itemsize))
    if sys.byteorder == "little":
        numbers.byteswap()
    return numbers


def _checksum(data: bytes | memoryview) -> int:
    return sum(_numbers(data, "I")) % 2**32


def _is_head_whole(head: _Table, file: bytes) -> bool:
    """Its checksum should leave out the file's own, which it holds. Makers differ on that."""
    without = (_checksum(head.data) - int.from_bytes(head.data[8:12])) % 2**32
    return without == head.checksum or _checksum(file) == _FILE_CHECKSUM


def _inconsistent(tables: Mapping[str, memoryview]) -> str:
    """The first table that breaks a rule which measuring or embedding relies on."""
    magic, units, offset_format, glyph_format = struct.unpack_from(">12xL2xH30x2H", tables["head"])
    if magic != _HEAD_MAGIC or units not in _UNITS_PER_EM or offset_format > 1 or glyph_format:
        return "head"
    glyphs, advances = int.from_bytes(tables["maxp"][4:6]), int.from_bytes(tables["hhea"][34:36])
    if not glyphs or int.from_bytes(tables["maxp"][:2]) > 1:
        return "maxp"
    if int.from_bytes(tables["hhea"][:2]) != 1 or not 0 < advances <= len(tables["hmtx"]) / 4:
        return "hhea"
    if "glyf" in tables:
        starts = _numbers(tables.get("loca", b""), "I" if offset_format else "H")[: glyphs + 1]
        room = len(tables["glyf"]) / (1 if offset_format else 2)
        if len(starts) < glyphs or starts[-1] > room or any(a > b for a, b in pairwise(starts)):
            return "loca"
    return ""
