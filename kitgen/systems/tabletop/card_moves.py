"""The commands that move cards, and those that ask about them."""

import re
from collections.abc import Callable, Sequence

from kitgen.problems import KitError, counted, refusal
from kitgen.systems.session import Command, Event
from kitgen.systems.tabletop.card_words import face_down_names, moved_cards, pile_line, pile_name
from kitgen.systems.tabletop.equipment import TABLE, Pile
from kitgen.systems.tabletop.names import cards_matching, folded, matching, one_card, only
from kitgen.systems.tabletop.position import Laid
from kitgen.systems.tabletop.sitter import Sitter

_Words = Callable[[str, Callable[[Pile], str]], str]  # of the cards, with a way to name a pile
_PREFERRED = "deck", "discard", "other", "table", "hand"  # when the referee names a card


class CardMoves:
    def __init__(self, sitter: Sitter) -> None:
        self._sitter, self._now, self._piles = sitter, sitter.now, sitter.equipment.piles

    def commands(self) -> list[Command]:
        read = Command("read CARD", "hear a card, by part of its name or its label's number", self._read)
        if not self._now.kinds:
            return [read] if self._sitter.equipment.cards else []
        return [
            Command("hand", "hear your cards", self._hand),
            read,
            Command("draw 2", "draw cards. You may add: from PILE", self._draw),
            Command("deal 5", "deal so many to each seat", self._deal),
            Command("play CARD", "put it on the table. You may add: face down, or: to PILE", self._play),
            Command("discard CARD", "discard it, or all of the hand or the table", self._discard),
            Command("give CARD to SEAT", "put it in that seat's hand", self._give),
            Command("take CARD", "take one that you can see. You may add: from PILE", self._take),
            Command("flip CARD", "turn a played card over, or turn up the top of a pile", self._flip),
            Command("shuffle", "shuffle a pile, or: shuffle discard into deck", self._shuffle),
        ]

    def _hand(self, words: list[str]) -> Event:
        sitter = self._sitter
        seat = sitter.seat_named(" ".join(words)) if words else sitter.own_seat("hand")
        return Event([pile_line(self._now, sitter.equipment.hand_of(seat), sitter.commander)])

    def _read(self, words: list[str]) -> Event:
        """A card in the hand is meant before others that its words would match."""
        typed, sitter = _needed(words, "read CARD"), self._sitter
        if down := self._face_down(typed):
            return Event(self._now.kind(down).wording())
        every = sitter.readable()
        held = [self._now.kind(laid) for _, laid in sitter.seen_in(self._own_hand())]
        found = cards_matching(typed, held, is_whole=True) or cards_matching(typed, every, is_whole=True)
        found = found or cards_matching(typed, held) or cards_matching(typed, every)
        return Event(one_card(typed, found, every, "").wording())

    def _draw(self, words: list[str]) -> Event:
        hand = self._sitter.equipment.hand_of(self._sitter.own_seat("draw 2"))
        count, source = self._count_and_source(words, "draw 2 from PILE")
        if source == hand:
            raise refusal(f"that is {hand.title} already", "")
        cards = self._now.draw(source, count)
        return self._put(cards, source, hand, lambda them, name: f"draws {them}{self._from(source, name)}")

    def _deal(self, words: list[str]) -> Event:
        sitter, now = self._sitter, self._now
        count, source = self._count_and_source(words, "deal 5 from PILE")
        if not (seats := sitter.equipment.seats):
            sitter.own_seat("deal")
        cards = now.draw(source, count * len(seats))
        hands = {seat: cards[n :: len(seats)] for n, seat in enumerate(seats)}
        for seat, own in hands.items():
            now.put(sitter.equipment.hand_of(seat), own)

        def words_for(seat: str | None) -> str:
            origin = self._from(source, lambda pile: pile_name(pile, seat))
            line = f"{sitter.title} deals {counted(count, 'card')} each{origin}."
            if seat not in hands:
                return line
            return f"{line} You get {moved_cards(list(map(now.kind, hands[seat])), count)}."

        return sitter.event(words_for, reveals=True)

    def _play(self, words: list[str]) -> Event:
        line = _needed(words, "play CARD")
        typed, is_down = re.subn(r"(?i),? face[- ]?down$", "", line)
        name, to = self._split(typed, "to|on|onto|into")
        target = self._sitter.usable(self._sitter.pile_named(to)) if to else self._piles[TABLE]
        if is_down and target.role != "table":
            raise refusal("only a card on the table can lie face down", "")
        source, laid = self._lift(name, self._own_hand())
        placed = Laid(laid.card, self._sitter.seat or "", bool(is_down))

        def words_for(them: str, name_of: Callable[[Pile], str]) -> str:
            if target.role == "table":
                return f"plays {them}{' face down' if is_down else ''}"
            return f"puts {them} {'on' if target.is_face_down else 'in'} {name_of(target)}"

        return self._put([laid], source, target, words_for, [placed])

    def _discard(self, words: list[str]) -> Event:
        typed, table = _needed(words, "discard CARD"), self._piles[TABLE]
        sources = [*self._own_hand(), table]
        names = {p: ["table"] if p == table else ["hand", "all"] for p in sources}
        if (whole := matching(typed, names, is_whole=True)) and not self._names_a_card(typed):
            source = whole[0]
            if not (cards := [laid for laid in self._now.cards(source) if self._may_lift(laid)]):
                raise refusal(f"{source.title} has nothing for you to discard", "")
            self._now.remove(source, cards)
        else:
            others = [pile for pile in self._sitter.piles if pile.role == "other"]
            source, laid = self._lift(typed, self._own_hand(), [table], others)
            cards = [laid]
        origin = "" if source.role == "hand" else " from {}"
        return self._put(cards, source, None, lambda them, name: f"discards {them}{origin.format(name(source))}")

    def _give(self, words: list[str]) -> Event:
        name, to = self._split(_needed(words, "give CARD to SEAT"), "to")
        if not to:
            raise refusal("say it as: give CARD to SEAT", "")
        equipment, seat = self._sitter.equipment, self._sitter.seat_named(to)
        source, laid = self._lift(name, self._own_hand(), but=equipment.hand_of(seat))
        origin = "" if source.role == "hand" and source.seat == self._sitter.seat else " from {}"
        return self._put(
            [laid],
            source,
            equipment.hand_of(seat),
            lambda them, name: f"gives {equipment.title_of(seat)} {them}{origin.format(name(source))}",
        )

    def _take(self, words: list[str]) -> Event:
        sitter, typed = self._sitter, _needed(words, "take CARD")
        hand = sitter.equipment.hand_of(sitter.own_seat("take CARD"))
        piles = [pile for pile in sitter.piles if pile != hand and sitter.may_use(pile)]
        source, laid = self._lift(typed, piles, is_from_anywhere=sitter.is_referee, but=hand)
        return self._put([laid], source, hand, lambda them, name: f"takes {them} from {name(source)}")

    def _flip(self, words: list[str]) -> Event:
        sitter, now, table, typed = self._sitter, self._now, self._piles[TABLE], " ".join(words)
        own = [laid for laid in now.cards(table) if laid.is_down and laid.by == sitter.seat]
        piles = {p: names for p, names in sitter.pile_names().items() if p.is_face_down}
        if not typed and len(own) == 1:
            laid = own[0]
        elif not self._names_a_card(typed) and (found := matching(typed, piles, is_whole=True)):
            source = sitter.usable(only(found, "pile", lambda pile: pile.title))
            (top,) = now.draw(source, 1)
            placed = [Laid(top.card, sitter.seat or "")]
            return self._put([top], source, table, lambda it, name: f"turns up {it} from {name(source)}", placed)
        else:
            _, laid = self._find(_needed(words, "flip CARD"), [table])
        now.turn_over(table, laid, laid._replace(is_down=not laid.is_down))
        line = f"{sitter.title} turns {now.kind(laid).spoken} face {'up' if laid.is_down else 'down'}."
        return Event([line], reveals=laid.is_down)

    def _shuffle(self, words: list[str]) -> Event:
        sitter, now = self._sitter, self._now
        first, *into = re.split(r"(?i)(?:^| )(?:back )?(?:into|in)(?: |$)", " ".join(words), maxsplit=1)
        source = sitter.usable(sitter.pile_named(first)) if first else None
        if into and into[0]:
            target = sitter.usable(sitter.pile_named(into[0]))
        elif source and (source.deck or source.is_face_down):
            target = self._piles[source.deck] if into or not source.is_face_down else source
        else:
            target = self._only_deck("shuffle PILE into PILE")
        if not target.is_face_down:
            raise refusal(f"{target.title} is not a face-down pile", "")
        if into and not source and target.deck:
            source = self._piles[f"{target.deck}/discard"]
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
        now.shuffles += 1

        def words_for(seat: str | None) -> str:
            added = f"{counted(len(cards), 'card')} from {pile_name(source, seat)} into " if source and cards else ""
            return f"{sitter.title} shuffles {added}{pile_name(target, seat)}."

        return sitter.event(words_for)

    def _returns(self, laid: Laid, source: Pile, target: Pile) -> bool:
        """From a place where decks meet, a deck takes back only its own."""
        is_mixed = source.role in ("table", "hand") and target.role == "deck"
        return self._may_lift(laid) and not (is_mixed and self._now.kind(laid).deck != target.deck)

    def _own_hand(self) -> list[Pile]:
        seat = self._sitter.seat
        return [self._sitter.equipment.hand_of(seat)] if seat else []

    def _decks(self) -> list[Pile]:
        sitter = self._sitter
        decks = [p for p in sitter.piles if p.role == "deck" and p.seat in ("", sitter.seat)]
        return [pile for pile in decks if pile.is_known_to(sitter.seat)]

    def _only_deck(self, example: str) -> Pile:
        if not (decks := self._decks()):
            raise refusal("name a pile", f"Say: {example}.")
        return only(decks, f"pile, as in: {example}", lambda pile: pile.title)

    def _from(self, source: Pile, name: Callable[[Pile], str]) -> str:
        return "" if self._decks() == [source] else f" from {name(source)}"

    def _count_and_source(self, words: list[str], example: str) -> tuple[int, Pile]:
        pattern = r"(?i)(?:(-?[0-9]{1,9}|an?|one)(?: |$))?(?:cards?(?: |$))?(?:each ?)?(?:from )?(.*)"
        number, named = re.findall(pattern, " ".join(words))[0]
        if (count := int(number) if number[-1:].isdecimal() else 1) < 1:
            raise refusal("give 1 or more", "")
        if not named:
            return count, self._only_deck(example)
        return count, self._sitter.usable(self._sitter.pile_named(named))

    def _names_a_card(self, typed: str) -> bool:
        seen = (self._now.kind(laid) for _, laid in self._sitter.seen_in(self._sitter.piles))
        kinds = self._now.kinds if self._sitter.is_referee else seen
        return any(folded(kind.name) == folded(typed) for kind in kinds)

    def _split(self, typed: str, joiner: str) -> tuple[str, str]:
        """At the last joining word, unless that is part of a card's name, as in Call to Arms."""
        parts = re.fullmatch(f"(?i)(.+) (?:{joiner}) (.+)", typed)
        if not parts or self._names_a_card(typed):
            return typed, ""
        places = {**self._sitter.pile_names(), **self._sitter.seat_names()}
        is_part = not matching(parts[2], places) and cards_matching(typed, self._sitter.readable())
        return (typed, "") if is_part else (parts[1], parts[2])

    def _may_lift(self, laid: Laid) -> bool:
        return not laid.is_down or self._sitter.commander in (laid.by, None)

    def _face_down(self, typed: str) -> Laid | None:
        for name, laid in face_down_names(self._now, self._piles[TABLE]):
            if folded(name) == folded(typed):
                if not self._may_lift(laid):
                    raise self._sitter.not_yours(f"that card is {self._sitter.equipment.title_of(laid.by)}'s")
                return laid
        return None

    def _find(self, typed: str, *groups: Sequence[Pile], sees_all: bool = False) -> tuple[Pile, Laid]:
        """In the first group that has it. Of like cards, one's own, and then the uppermost."""
        sitter, now = self._sitter, self._now
        if any(self._piles[TABLE] in group for group in groups) and (down := self._face_down(typed)):
            return self._piles[TABLE], down
        places = [
            [(p, laid) for p in group for laid in now.cards(p)] if sees_all else list(sitter.seen_in(group))
            for group in groups
        ]
        for is_whole in True, False:
            for own in places:
                kinds = [now.kind(laid) for _, laid in own]
                if found := cards_matching(typed, kinds, is_whole=is_whole):
                    kind = one_card(typed, found, (), "")
                    like = [place for place in reversed(own) if now.kind(place[1]) == kind]
                    return min(like, key=lambda p: (_PREFERRED.index(p[0].role), p[1].by != sitter.seat))
        lone = [pile for group in groups for pile in group]
        where = f" in {lone[0].title}" if len(lone) == 1 else " within reach"
        one_card(typed, [], (now.kind(laid) for own in places for _, laid in own), where)
        raise AssertionError

    def _lift(
        self, typed: str, *groups: Sequence[Pile], is_from_anywhere: bool = False, but: Pile | None = None
    ) -> tuple[Pile, Laid]:
        """Takes a card out of its pile. Only the referee may search one that is face down."""
        sitter, (name, origin) = self._sitter, self._split(typed, "from")
        if origin:
            groups = ([pile := sitter.usable(sitter.pile_named(origin))],)
            if pile.is_face_down and not sitter.is_referee:
                raise refusal(f"{pile.title} is face down", "Draw from it.")
        elif is_from_anywhere or sitter.seat is None:
            groups = ([pile for pile in sitter.piles if pile != but],)
        usable = (list(filter(sitter.may_use, group)) for group in groups)
        source, laid = self._find(name, *usable, sees_all=sitter.is_referee)
        if source == but:
            raise refusal(f"that card is in {source.title} already", "")
        self._now.remove(source, [laid])
        return source, laid

    def _put(
        self,
        cards: Sequence[Laid],
        source: Pile,
        target: Pile | None,
        words: _Words,
        placed: Sequence[Laid] = (),
    ) -> Event:
        """With no target, each goes to its own deck's discard pile. A seat hears the names of those that it sees at either end."""
        now, sitter = self._now, self._sitter
        placed = placed or [Laid(laid.card, sitter.seat or "") for laid in cards]
        ends = [target or self._discard_pile(laid) for laid in cards]
        for end in dict.fromkeys(ends):
            now.put(end, [laid for laid, own in zip(placed, ends, strict=True) if own == end])
        moves = list(zip(cards, ends, placed, strict=True))

        def words_for(seat: str | None) -> str:
            known = [now.kind(old) for old, end, new in moves if now.shows(source, old, seat) or now.shows(end, new, seat)]
            return f"{sitter.title} {words(moved_cards(known, len(cards)), lambda pile: pile_name(pile, seat))}."

        reveals = any(
            now.shows(end, new, seat) and not now.shows(source, old, seat)
            for old, end, new in moves
            for seat in sitter.equipment.seats
        )
        return sitter.event(words_for, reveals=reveals)

    def _discard_pile(self, laid: Laid) -> Pile:
        kind = self._now.kind(laid)
        if not (pile := self._piles.get(f"{kind.deck}/discard")):
            raise refusal(f"{kind.name} belongs to no deck here, so it has no discard pile", "")
        return pile


def _needed(words: list[str], example: str) -> str:
    if not words:
        raise refusal(f"say it as: {example}", "")
    return " ".join(words)
