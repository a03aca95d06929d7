"""Who gives a command, for whom, and what they can name."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from kitgen.problems import refusal
from kitgen.systems.session import OTHERS, Event, NotYoursError
from kitgen.systems.tabletop.equipment import CardKind, Equipment, Pile, Seats, among
from kitgen.systems.tabletop.names import matching, one_of
from kitgen.systems.tabletop.position import Laid, TabletopPosition

STRANGER = "\0"  # a seat that is told only what everyone is


@dataclass(frozen=True)
class Sitter:
    """The referee may move for a `seat`, and may then still touch anything."""

    now: TabletopPosition
    seat: str | None
    is_referee: bool

    @property
    def equipment(self) -> Equipment:
        return self.now.equipment

    @property
    def title(self) -> str:
        return self.equipment.title_of(self.seat)

    @cached_property
    def piles(self) -> list[Pile]:
        return [pile for pile in self.equipment.piles.values() if pile.is_known_to(self.commander)]

    @property
    def commander(self) -> str | None:
        return None if self.is_referee else self.seat

    def as_the_seat(self) -> "Sitter":
        """What the referee asks for a seat may be read out to it."""
        return Sitter(self.now, self.seat, self.seat is None)

    def own_seat(self, example: str) -> str:
        if self.seat:
            return self.seat
        if not (first := next(iter(self.equipment.seats), None)):
            raise refusal("this game has no seats", "Start it again with --players.")
        raise refusal("say whose move this is", f"Put the seat first, as in: {first}: {example}.")

    def seat_names(self) -> dict[str, list[str]]:
        return {name: [seat.title] for name, seat in self.equipment.seats.items()}

    def seat_named(self, typed: str) -> str:
        return one_of(typed, self.seat_names(), "seat")

    def pile_names(self) -> dict[Pile, list[str]]:
        """A seat's own go by their bare names too."""
        return {
            pile: [pile.title, pile.id, *(pile.names if pile.seat in ("", self.seat) else ())]
            for pile in self.piles
        }

    def pile_named(self, typed: str) -> Pile:
        """A deck is meant before its own discard pile."""
        names, typed = self.pile_names(), re.sub(r"(?i)^my ", "", typed)
        if len(found := matching(typed, names)) == 2 and f"{found[0].id}/discard" == found[1].id:
            return found[0]
        for seat, titles in self.seat_names().items():
            names[self.equipment.hand_of(seat)] += titles
        return one_of(typed, names, "pile")

    def decks(self) -> list[Pile]:
        """Those that this seat draws from. The one that hands are dealt from is first."""
        decks = (p for p in self.piles if p.role == "deck" and p.seat in ("", self.seat))
        own = (pile for pile in decks if among(self.seat, pile.used_by))
        return sorted(own, key=lambda pile: pile.deck != self.equipment.hand_deck)

    def usual_deck(self) -> Pile | None:
        """The one that is meant when none is named."""
        decks = self.decks()
        usual = [pile for pile in decks if pile.deck == self.equipment.hand_deck] or decks
        return usual[0] if len(usual) == 1 else None

    def may_use(self, pile: Pile) -> bool:
        return among(self.commander, pile.used_by)

    def usable(self, pile: Pile) -> Pile:
        if not self.may_use(pile):
            raise self.not_yours(f"that is {pile.title}")
        return pile

    def not_yours(self, what: str) -> NotYoursError:
        return NotYoursError(what, f"Ask the {self.equipment.referee.title}.")

    def seen_in(self, piles: Iterable[Pile]) -> Iterator[tuple[Pile, Laid]]:
        for pile in piles:
            if not pile.is_face_down and among(self.seat, pile.seen_by):
                cards = self.now.cards(pile)
                yield from ((pile, laid) for laid in cards if self.now.shows(pile, laid, self.seat))

    def readable(self) -> list[CardKind]:
        """Those that are printed for this seat, and those that it can see."""
        printed = (kind for kind in self.equipment.cards if among(self.commander, kind.readers))
        seen = (self.now.kind(laid) for _, laid in self.seen_in(self.piles))
        return list(dict.fromkeys([*printed, *seen]))

    def event(self, words: Callable[[str | None], str], *, reveals: bool = False) -> Event:
        """`words` gives the move as a seat, or the referee, is to hear it."""
        public, whole = words(STRANGER), words(None)
        own = {seat: each for seat in self.equipment.seats if (each := words(seat)) != public}
        told = {OTHERS: public, **own} if own or whole != public else None
        return Event([words(self.commander)], whole, told, reveals)


def heard_by(seats: Seats, line: str) -> Event:
    return Event([line], told=None if seats is None else dict.fromkeys(sorted(seats), line))
