"""Finds the card that a command names, among those that its giver can see and reach."""

import re
from collections.abc import Sequence

from kitgen.problems import refusal
from kitgen.systems.tabletop.card_words import face_down_names
from kitgen.systems.tabletop.equipment import TABLE, CardKind, Pile
from kitgen.systems.tabletop.names import cards_matching, folded, matching, no_card, one_card
from kitgen.systems.tabletop.position import Laid
from kitgen.systems.tabletop.sitter import Sitter

_PREFERRED = "deck", "discard", "other", "table", "hand"  # when like cards are in several piles
Found = tuple[Pile, Laid]


class CardSearch:
    def __init__(self, sitter: Sitter) -> None:
        self._sitter, self._now = sitter, sitter.now
        self._table = sitter.equipment.piles[TABLE]

    def own_hand(self) -> list[Pile]:
        seat = self._sitter.seat
        return [self._sitter.equipment.hand_of(seat)] if seat else []

    def to_read(self, typed: str) -> CardKind:
        """A card in the hand is meant before others that its words would match."""
        if down := self._face_down(typed):
            return self._now.kind(down)
        every = self._sitter.readable()
        held = [self._now.kind(laid) for _, laid in self._sitter.seen_in(self.own_hand())]
        for is_whole in True, False:
            for kinds in held, every:
                if found := cards_matching(typed, kinds, is_whole=is_whole):
                    return one_card(typed, found)
        raise no_card(typed, every)

    def names_a_card(self, typed: str) -> bool:
        wanted = folded(typed)
        return any(folded(kind.name) == wanted for kind in self._sitter.readable())

    def split(self, typed: str, joiner: str) -> tuple[str, str]:
        """At the last joining word, unless that is part of a card's name, as in Call to Arms."""
        parts = re.fullmatch(f"(?i)(.+) (?:{joiner}) (.+)", typed)
        if not parts or self.names_a_card(typed):
            return typed, ""
        places = dict(
            enumerate([*self._sitter.pile_names().values(), *self._sitter.seat_names().values()])
        )
        is_part = not matching(parts[2], places) and cards_matching(typed, self._sitter.readable())
        return (typed, "") if is_part else (parts[1], parts[2])

    def may_lift(self, laid: Laid) -> bool:
        return not laid.is_down or self._sitter.commander in (laid.by, None)

    def find(self, typed: str, *groups: Sequence[Pile]) -> Found:
        """In the first group that has it. Of like cards, one's own, and then the uppermost."""
        sitter, now = self._sitter, self._now
        if any(self._table in group for group in groups) and (down := self._face_down(typed)):
            return self._table, down
        places = [list(sitter.seen_in(group)) for group in groups] if sitter.seat else []
        if sitter.is_referee:  # who can reach what the seat cannot see
            places += ([(p, laid) for p in group for laid in now.cards(p)] for group in groups)
        piles = [pile for group in groups for pile in group]
        where = f" in {piles[0].title}" if len(piles) == 1 else " within reach"
        for is_whole in True, False:
            if not is_whole and self.names_a_card(typed):  # so Sword never plays Great Sword
                break
            for own in places:
                kinds = (now.kind(laid) for _, laid in own)
                if found := cards_matching(typed, kinds, is_whole=is_whole, by_bare_number=False):
                    kind = one_card(typed, found)
                    like = (place for place in reversed(own) if now.kind(place[1]) is kind)
                    return min(
                        like, key=lambda p: (_PREFERRED.index(p[0].role), p[1].by != sitter.seat)
                    )
        if typed.isdecimal():
            raise refusal(
                f"{typed} could be a place, a value or a label", f"For a label, say n{typed}."
            )
        if (
            sitter.is_referee
            and (known := cards_matching(typed, sitter.readable(), is_whole=True))
            and known[0] not in now.kinds
        ):
            raise refusal(f"{known[0].name} was added after this game began", "It joins the next.")
        raise no_card(typed, (now.kind(laid) for own in places for _, laid in own), where)

    def lift(
        self,
        typed: str,
        *groups: Sequence[Pile],
        but: Pile | None = None,
        is_from_anyone: bool = False,
    ) -> list[Found]:
        """Takes cards out of their piles. Only the referee may search one that is face down."""
        sitter, (names, origin) = self._sitter, self.split(typed, "from")
        if origin:
            groups = ([pile := sitter.usable(sitter.pile_named(origin))],)
            if pile.is_face_down and not sitter.is_referee:
                raise refusal(f"{pile.title} is face down", "Draw from it.")
        elif sitter.is_referee:  # who follows a game on paper, where the card may be any
            groups = (*(groups if sitter.seat else ()), [p for p in sitter.piles if p != but])
        usable, lifted = [[*filter(sitter.may_use, group)] for group in groups], []
        is_one = cards_matching(names, sitter.readable()) or self._face_down(names)
        for name in [names] if is_one else re.split(r",? and |, ?", names):
            source, laid = self.find(name, *usable)
            if source == but:
                raise refusal(f"that card is in {source.title} already", "")
            holder = source.seat or (laid.by if laid.is_down else "")
            if holder not in ("", sitter.seat) and sitter.seat and not (origin or is_from_anyone):
                what = f"that card is {sitter.equipment.title_of(holder)}'s"
                raise refusal(what, f"To take it all the same, add: from {source.title}.")
            self._now.remove(source, [laid])
            lifted.append((source, laid))
        return lifted

    def _face_down(self, typed: str) -> Laid | None:
        for name, laid in face_down_names(self._now, self._table):
            if folded(name) == folded(typed):
                if not self.may_lift(laid):
                    owner = self._sitter.equipment.title_of(laid.by)
                    raise self._sitter.not_yours(f"that card is {owner}'s")
                return laid
        return None
