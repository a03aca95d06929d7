"""What a game is played with, and who may see and touch each thing. None of it changes in play."""

import collections
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from kitgen.document.board import Board, Space
from kitgen.document.words.labels import Labels
from kitgen.systems.session import Seat
from kitgen.systems.view import Picture

Seats = frozenset[str] | None  # besides the referee. None is everyone.
TABLE = "table"


def among(seat: str | None, seats: Seats) -> bool:
    return seat is None or seats is None or seat in seats


@dataclass(frozen=True, eq=False)
class CardKind:
    """All the copies of one card. `numbers` are those on their braille labels."""

    deck: str
    id: str
    numbers: list[int]
    name: str
    wording: Callable[[], Sequence[str]]
    readers: Seats  # who may look it up, wherever it is
    brief: str = ""
    picture: Picture | None = None

    @property
    def key(self) -> str:
        return f"{self.deck}#{self.numbers[0]}"

    @property
    def spoken(self) -> str:
        return f"{self.name} ({self.brief})" if self.brief else self.name


@dataclass(frozen=True, eq=False)
class Pile:
    """`title` is as in a sentence. Nobody sees the cards of one that is face down."""

    id: str
    title: str
    role: Literal["deck", "discard", "hand", "table", "other"]
    names: Sequence[str] = ()  # by which it may also be asked for
    deck: str = ""  # whose cards it is filled from
    seat: str = ""
    is_face_down: bool = False
    seen_by: Seats = None
    used_by: Seats = None
    known_by: Seats = None  # nobody else hears its name, or how many cards it has

    def is_known_to(self, seat: str | None) -> bool:
        return among(seat, self.known_by)


@dataclass(frozen=True, eq=False)
class Ground:
    """A board, with whoever has it."""

    id: str
    title: str
    board: Board
    picture: Picture
    seen_by: Seats


def words_on(board: Board, space: Space) -> str:
    """Those of a cell that holds nothing else, which a page sets for itself."""
    is_cell = board.shape in ("square", "hex")
    return space.contents.text if is_cell and space.contents.is_plain else ""


@dataclass(frozen=True)
class Pawn:
    id: str
    name: str
    title: str
    ground: Ground
    seat: str = ""  # or anyone may move it
    start: str = ""


@dataclass(frozen=True)
class Counter:
    id: str
    name: str
    title: str
    seat: str = ""  # or anyone who sees it may change it
    start: int = 0
    seen_by: Seats = None


@dataclass(frozen=True)
class Scale:
    """A track. Its mark starts on its first space."""

    id: str
    title: str
    spaces: Sequence[str]
    seen_by: Seats


@dataclass(frozen=True)
class Deal:
    source: str
    target: str
    count: int


@dataclass(eq=False)
class Equipment:
    """`layout` has the copies of each card that start in each pile, before the `deals`."""

    seats: Mapping[str, Seat]
    referee: Seat
    labels: Labels
    setup_for: Callable[[str | None], Sequence[str]]  # what was drawn, as a seat may hear it
    cards: list[CardKind] = field(default_factory=list)
    piles: dict[str, Pile] = field(default_factory=dict)
    layout: list[tuple[str, CardKind, int]] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    grounds: list[Ground] = field(default_factory=list)
    pawns: list[Pawn] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    tracks: list[Scale] = field(default_factory=list)
    dice: dict[str, str | Sequence[str]] = field(default_factory=dict)  # a sum, or faces
    colours: dict[str, str] = field(default_factory=dict)  # of each seat's pawns
    hand_deck: str = ""  # the one that hands are dealt from, if there is just one
    _known: tuple[object, Sequence[CardKind]] = (None, ())

    def title_of(self, seat: str | None) -> str:
        return (self.seats.get(seat or "") or self.referee).title

    def hand_of(self, seat: str) -> Pile:
        return self.piles[f"hand/{seat}"]

    def home(self, deck: str, seat: str | None, role: str) -> Pile | None:
        """A deck's draw or discard pile. It is the seat's own, if each has that deck."""
        ending = "/discard" if role == "discard" else ""
        found = (self.piles.get(name + ending) for name in (f"{deck}/{seat}", deck))
        return next((pile for pile in found if pile and pile.role == role), None)

    def kinds_of(self, saved: Sequence[Sequence[Any]]) -> Sequence[CardKind]:
        """A saved card is found by its name, so that its list can be edited between sittings."""
        known, kinds = self._known
        if saved is not known:
            self._known = saved, kinds if saved == known else self._matched(saved)
        return self._known[1]

    def _matched(self, saved: Sequence[Sequence[Any]]) -> list[CardKind]:
        named: dict[tuple[str, str], list[CardKind]] = defaultdict(list)
        for kind in reversed(self.cards):
            named[kind.deck, kind.name].append(kind)
        found = [own.pop() if (own := named[deck, name]) else None for deck, name, *_ in saved]
        spare = {(kind.deck, kind.id): kind for left in named.values() for kind in left}
        # If a deck has gained as many names as it has lost, those in the same rows were renamed.
        gains = collections.Counter(deck for deck, _ in spare)
        gains.subtract(deck for kind, (deck, *_) in zip(found, saved, strict=True) if not kind)
        return [
            kind
            or (None if gains[deck] else spare.get((deck, key)))
            or _deleted(deck, key, -number, name)
            for number, (kind, (deck, name, key, _)) in enumerate(zip(found, saved, strict=True), 1)
        ]


def _deleted(deck: str, key: str, number: int, name: str) -> CardKind:
    wording = [name, "This card is no longer in the game's files."]
    return CardKind(deck, key, [number], name, lambda: wording, frozenset())
