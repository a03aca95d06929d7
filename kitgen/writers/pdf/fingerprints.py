"""Short marks of how cards look, by which a later build finds those that have changed."""

import hashlib
import zlib
from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.units import Rect, Size
from kitgen.document.node import compared
from kitgen.document.theme import Theme
from kitgen.document.tree import Bundle, Document, Panel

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
        if isinstance(value, bytes):
            spelt = f"{zlib.crc32(value)} {len(value)}"  # quick, for megabytes of art
        elif isinstance(value, tuple | Struct):
            parts = value if isinstance(value, tuple) else compared(value)
            spelt = repr([p if type(p) in _PLAIN else self._spelt(p) for p in parts])
            spelt = _digest(spelt.encode(errors="replace"))
        else:
            spelt = repr(value)
        self._known[id(value)] = value, spelt
        return spelt


class PrintedCards:
    """A mark for each copy of each card in a PDF. In a room's, each begins with its table."""

    def __init__(self, marks: str) -> None:
        self._tables = defaultdict[str, Counter[str]](Counter)
        for table, _, mark in (each.rpartition(":") for each in marks.split()):
            self._tables[table][mark] += 1

    @staticmethod
    def marks(document: Document, fingerprints: Fingerprints) -> str:
        is_room = len(document.bundles) > 1
        return " ".join(
            f"{_table(bundle)}:{mark}" if is_room else mark
            for bundle in document.bundles
            for part in bundle.parts
            for card in part.cards
            for mark in [_of_one_copy(card, fingerprints)] * card.copies
        )

    def lacking(self, bundle: Bundle, fingerprints: Fingerprints) -> tuple[list[int], int]:
        """How many copies of each of its cards were not printed, and how many others were."""
        printed = (self._tables.get(_table(bundle)) or self._tables[""]).copy()
        lacking = []
        for card in (card for part in bundle.parts for card in part.cards):
            # Up to 0.2.0, a PDF had one mark for all the copies of a card.
            if card.copies > 1 and printed.pop(fingerprints.of(card), 0):
                lacking.append(0)
                continue
            mark = _of_one_copy(card, fingerprints)
            found = min(card.copies, printed[mark])
            printed[mark] -= found
            lacking.append(card.copies - found)
        return lacking, printed.total()


def _of_one_copy(card: Panel, fingerprints: Fingerprints) -> str:
    return fingerprints.of(card if card.copies == 1 else replace(card, copies=1))


def _table(bundle: Bundle) -> str:
    return str(bundle.origin.table) if bundle.origin else ""


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
