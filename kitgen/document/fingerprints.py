"""Short marks of how cards look, by which a later build finds those that have changed."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter

from kitgen.document.medium import Theme
from kitgen.document.units import Rect, Size

PDF_KEY = "kitgen_Cards"  # in a PDF's catalog
_PLAIN = frozenset((str, float, int, bool, type(None), Rect, Size))


class Fingerprints:
    """A card's line in its file is no part of it, so a new row changes no other card."""

    def __init__(self, theme: Theme) -> None:
        self._known: dict[int, tuple[object, str]] = {}  # by identity, so each is kept alive
        fonts = [(name, family.regular.data) for name, family in theme.fonts.items()]
        self._theme = self._spelt((tuple(theme.colours.items()), theme.corner, tuple(fonts)))

    def of(self, nodes: object) -> str:
        return _digest(f"{self._theme}{self._spelt(nodes)}".encode(errors="replace"))

    def _spelt(self, value: object) -> str:
        if known := self._known.get(id(value)):
            return known[1]
        kind: type = type(value)
        if isinstance(value, bytes):
            spelt = f"{zlib.crc32(value)} {len(value)}"  # quick, for megabytes of art
        elif isinstance(value, tuple) or is_dataclass(kind):
            parts = value if isinstance(value, tuple) else _compared(kind)(value)
            spelt = repr([p if type(p) in _PLAIN else self._spelt(p) for p in parts])
            spelt = _digest(spelt.encode(errors="replace"))
        else:
            spelt = repr(value)
        self._known[id(value)] = value, spelt
        return spelt


@cache
def _compared(kind: type) -> Callable[[object], tuple[object, ...]]:
    names = [each.name for each in fields(kind) if each.compare]
    return attrgetter("__class__.__name__", "__class__.__name__", *names)


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
