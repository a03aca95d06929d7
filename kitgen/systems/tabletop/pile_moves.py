"""The commands that move cards unseen: drawing, dealing and shuffling."""

import re

from kitgen.problems import counted, refusal
from kitgen.systems.session import Command, Event
from kitgen.systems.tabletop.card_search import CardSearch
from kitgen.systems.tabletop.card_words import moved_cards, pile_name
from kitgen.systems.tabletop.equipment import Pile
from kitgen.systems.tabletop.names import only
from kitgen.systems.tabletop.position import Laid
from kitgen.systems.tabletop.sitter import Sitter
from kitgen.systems.tabletop.transfer import transfer

_COUNT = r"(?i)(?:(-?[0-9]{1,30}|an?|one)(?: |$))?(?:cards?(?: |$))?(?:each ?)?(?:from )?(.*)"


class PileMoves:
    def __init__(self, sitter: Sitter) -> None:
        self._sitter, self._now, self._equipment = sitter, sitter.now, sitter.equipment

    def commands(self) -> list[Command]:
        commands = [
            Command("draw 2", "draw cards. You may add: from PILE", self._draw),
            Command("deal 5", "deal so many to each seat, or add: to PILE", self._deal),
            Command("shuffle", "shuffle a pile, or: shuffle discard into deck", self._shuffle),
        ]
        return commands if self._now.kinds else []

    def _draw(self, words: list[str]) -> Event:
        hand = self._equipment.hand_of(self._sitter.own_seat("draw 2"))
        count, source = self._count_and_source(" ".join(words), "draw 2 from PILE")
        if source == hand:
            raise refusal(f"that is {hand.title} already", "")
        wording = "draws {cards}" if [source] == self._sitter.decks() else "draws {cards}{origin}"
        return transfer(self._sitter, self._lifted(source, count), hand, wording)

    def _deal(self, words: list[str]) -> Event:
        sitter, now = self._sitter, self._now
        typed, *to = re.split(r"(?i)(?:^| )to ", " ".join(words), maxsplit=1)
        count, source = self._count_and_source(typed, "deal 5 from PILE")
        if to:
            target = sitter.pile_named(to[0])
            if (target if target.role == "hand" else sitter.usable(target)) == source:
                raise refusal(f"that is {source.title} already", "")
            wording = "deals {cards}{origin} to {target}"
            return transfer(sitter, self._lifted(source, count), target, wording)
        if not (seats := self._equipment.seats):
            sitter.own_seat("deal")
        cards = self._drawn(source, count * len(seats))
        hands = {seat: cards[n :: len(seats)] for n, seat in enumerate(seats)}
        for seat, own in hands.items():
            now.put(self._equipment.hand_of(seat), own)

        def words_for(seat: str | None) -> str:
            origin = "" if [source] == sitter.decks() else f" from {pile_name(source, seat)}"
            line = f"{sitter.title} deals {counted(count, 'card')} each{origin}."
            if seat not in hands:
                return line
            hand = self._equipment.hand_of(seat)
            known = [
                now.kind(laid) for laid in hands[seat] if now.shows(hand, Laid(laid.card), seat)
            ]
            return f"{line} You get {moved_cards(known, count)}."

        return sitter.event(words_for, reveals=True)

    def _lifted(self, source: Pile, count: int) -> list[tuple[Pile, Laid]]:
        return [(source, laid) for laid in self._drawn(source, count)]

    def _drawn(self, source: Pile, count: int) -> list[Laid]:
        now = self._now
        if source.role == "table":
            raise refusal("the table is not a pile to draw from", "Say: take CARD.")
        discards = self._equipment.home(source.deck, source.seat, "discard")
        if source.role == "deck" and count > (held := now.count(source)):
            has = f"has only {counted(held, 'card')}" if held else "is empty"
            name = "discard into deck" if [source] == self._sitter.decks() else f"into {source.id}"
            hint = f"To refill it, say: shuffle {name}." if discards and now.count(discards) else ""
            raise refusal(f"{source.title} {has}", hint)
        return now.draw(source, count)

    def _shuffle(self, words: list[str]) -> Event:
        sitter, now = self._sitter, self._now
        if every := re.match(
            r"(?i)(all( the)? hands|hands|all)\b ?(back )?(in|into)? ?(.*)", " ".join(words)
        ):
            return self._gather(
                sitter.pile_named(every[5])
                if every[5]
                else self._usual_deck("shuffle all into PILE")
            )
        source, target = self._shuffled_piles(" ".join(words))
        cards = []
        if source and source != target:
            cards = [laid for laid in now.cards(source) if self._returns(laid, source, target)]
            if not cards:
                raise refusal(f"{source.title} has nothing to shuffle into {target.title}", "")
            now.remove(source, cards)
            now.put(target, cards)
        if not now.count(target):
            raise refusal(f"{target.title} is empty", "Say: shuffle discard into deck.")
        now.shuffle(target)

        def words_for(seat: str | None) -> str:
            added = ""
            if source and cards:
                added = f"{counted(len(cards), 'card')} from {pile_name(source, seat)} into "
            return f"{sitter.title} shuffles {added}{pile_name(target, seat)}."

        return sitter.event(words_for)

    def _gather(self, deck: Pile) -> Event:
        """For a new round: its cards come back from the hands, the table and its discard pile."""
        sitter, now = self._sitter, self._now
        if not sitter.is_referee:
            raise sitter.not_yours("that would take the others' cards")
        if deck.role != "deck":
            raise refusal(f"{deck.title} is not a deck", "")
        for pile in (
            p
            for p in sitter.piles
            if p.role in ("hand", "table", "discard") and deck.seat in ("", p.seat)
        ):
            now.remove(pile, own := [x for x in now.cards(pile) if now.kind(x).deck == deck.deck])
            now.put(deck, own)
        now.shuffle(deck)
        return sitter.event(
            lambda seat: f"{sitter.title} gathers the cards, and shuffles {pile_name(deck, seat)}."
        )

    def _shuffled_piles(self, typed: str) -> tuple[Pile | None, Pile]:
        """A pile that is face up goes back into its deck, and a deck takes back its discards."""
        sitter, home = self._sitter, self._equipment.home
        first, *into = re.split(r"(?i)(?:^| )(?:back )?(?:into|in)(?: |$)", typed, maxsplit=1)
        source = sitter.usable(sitter.pile_named(first)) if first else None
        if into and into[0]:
            target = sitter.pile_named(into[0])
        elif source and source.is_face_down and not into:
            target = source
        else:
            own = source and home(source.deck, source.seat or sitter.seat, "deck")
            target = own or self._usual_deck("shuffle PILE into PILE")
        if not sitter.usable(target).is_face_down:
            raise refusal(f"{target.title} is not a face-down pile", "")
        return source or (home(target.deck, target.seat, "discard") if into else None), target

    def _returns(self, laid: Laid, source: Pile, target: Pile) -> bool:
        """From a place where decks meet, a deck takes back only its own."""
        is_mixed = source.role in ("table", "hand") and target.role == "deck"
        is_foreign = self._now.kind(laid).deck != target.deck or (
            target.seat and laid.by not in ("", target.seat)
        )
        return CardSearch(self._sitter).may_lift(laid) and not (is_mixed and is_foreign)

    def _usual_deck(self, example: str) -> Pile:
        if usual := self._sitter.usual_deck():
            return usual
        if not (decks := self._sitter.decks()):
            raise refusal("name a pile", f"Say: {example}.")
        return only(decks, f"pile, as in: {example}", lambda pile: pile.title)

    def _count_and_source(self, typed: str, example: str) -> tuple[int, Pile]:
        number, named = re.findall(_COUNT, typed)[0]
        if (count := int(number) if number[-1:].isdecimal() else 1) < 1:
            raise refusal("give 1 or more", "")
        if not named:
            return count, self._usual_deck(example)
        return count, self._sitter.usable(self._sitter.pile_named(named))
