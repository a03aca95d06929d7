"""The fonts of this computer, for characters that no other font has.

The choice depends on the character, the language and the fonts alone, and not on the order in
which any of them is met.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import uharfbuzz as hb

from kitgen.document.fonts import Family, FontFile
from kitgen.problems import KitError, Source
from kitgen.sources.font_damage import GLYPH_TABLES, MAX_COLLECTED_FONTS
from kitgen.sources.font_files import MAX_FONT_BYTES, FontStyle, checked_styles, family_name
from kitgen.sources.font_ranking import Need, can_shape, rank
from kitgen.sources.fonts import BOLD, REGULAR, family_of

_SUFFIXES = frozenset({".ttf", ".otf", ".ttc", ".otc"})
# Where a system with no fontconfig, such as a slim container, keeps its fonts.
_UNIX_FOLDERS = "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"
# These map every character to a box or to nothing. One that starts with a dot is macOS's own.
_PLACEHOLDER = re.compile(r"^\.|Last ?Resort|Adobe (Blank|NotDef)|Unifont Sample", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class _Listed:
    """A font that is mapped into memory, and neither read nor checked yet."""

    path: Path
    family: str
    font: hb.Font

    def draws(self, character: str) -> bool:
        glyph = self.font.get_nominal_glyph(ord(character))
        if not glyph or unicodedata.category(character)[0] in "CZ":
            return bool(glyph)
        ink = self.font.get_glyph_extents(glyph)
        return bool(ink and ink.width)


class InstalledFonts:
    """Nothing is searched for until a character is asked for."""

    def __init__(self) -> None:
        self._ranked = cache(self._rank)
        self._read = cache(self._read_family)
        self._bytes = cache(Path.read_bytes)

    def families_with(self, characters: str, need: Need) -> Iterator[Family]:
        """The best first. One that is damaged, or may not be embedded, is passed over."""
        for listed in self._ranked(need):
            if all(map(listed.draws, characters)) and (family := self._read(listed.family)):
                yield family

    @cached_property
    def _listed(self) -> list[_Listed]:
        return [listed for path in sorted(font_paths()) for listed in _fonts_in(path)]

    def _rank(self, need: Need) -> list[_Listed]:
        able = (each for each in self._listed if can_shape(each.font.face, need.script))
        return sorted(able, key=lambda each: rank(each.family, each.font.face, need))

    def _read_family(self, name: str) -> Family | None:
        members = [each for each in self._listed if each.family == name]
        regular, bold = (self._styles(_nearest(members, weight)) for weight in (REGULAR, BOLD))
        return family_of(regular + bold, [], REGULAR) if regular else None

    def _styles(self, members: list[_Listed]) -> list[FontStyle]:
        styles: list[FontStyle] = []
        for each in members:
            with suppress(KitError, OSError):
                data, source = self._bytes(each.path), Source(str(each.path))
                file = FontFile(data, source, each.font.face.index, (), each.family)
                styles += checked_styles(file)
        return styles


def font_paths() -> set[Path]:
    """Those that the system lists, or else those under the folders of KITGEN_FONT_PATH."""
    if (folders := os.environ.get("KITGEN_FONT_PATH")) is not None:
        return _under(*filter(None, folders.split(os.pathsep)))
    import find_system_fonts_filename as system

    try:
        return set(map(Path, system.get_system_fonts_filename()))
    except (system.FindSystemFontsFilenameException, OSError, ValueError):
        return _under(*_UNIX_FOLDERS)


def _under(*folders: str) -> set[Path]:
    found = (path for folder in folders for path in Path(folder).expanduser().rglob("*"))
    return {path for path in found if path.suffix.lower() in _SUFFIXES}


def _fonts_in(path: Path) -> Iterator[_Listed]:
    with suppress(OSError, ValueError, hb.HarfBuzzError):
        if not path.is_file() or path.stat().st_size > MAX_FONT_BYTES:
            return
        blob = hb.Blob.from_file_path(path)
        for index in range(min(hb.Face(blob).count, MAX_COLLECTED_FONTS)):
            face = hb.Face(blob, index)
            name = family_name(face)
            if name and not (_PLACEHOLDER.search(name) or GLYPH_TABLES.isdisjoint(face.table_tags)):
                yield _Listed(path, name, hb.Font(face))


def _nearest(members: list[_Listed], aim: float) -> list[_Listed]:
    """A family may be nine weights of 20 MB each, of which text needs few."""
    weights = {each: each.font.get_style_value(hb.StyleTag.WEIGHT) for each in members}
    nearest = min(weights.values(), key=lambda weight: abs(weight - aim))
    return [each for each in members if weights[each] == nearest or each.font.face.has_var_data]
