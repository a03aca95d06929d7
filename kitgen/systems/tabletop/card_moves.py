"""The commands that name a card."""

import re

from kitgen.problems import refusal
from kitgen.systems.session import Command, Event
from kitgen.systems.tabletop.card_search import CardSearch
from kitgen.systems.tabletop.card_words import pile_line
from kitgen.systems.tabletop.equipment import TABLE
from kitgen.systems.tabletop.names import matching, only
from kitgen.systems.tabletop.sitter import Sitter
from kitgen.systems.tabletop.transfer import transfer


class CardMoves:
    def __init__(self, sitter: Sitter) -> None:
        self._sitter, self._now, self._search = sitter, sitter.now, CardSearch(sitter)
        self._table = sitter.equipment.piles[TABLE]

    def commands(self) -> list[Command]:
        read = Command(
            "read CARD", "hear a card, by part of its name or its label's number", self._read
        )
        if not self._now.kinds:
            return [read] if self._sitter.equipment.cards else []
        return [
            Command("hand", "hear your cards", self._hand),
            read,
            Command(
                "play CARD", "put it on the table. You may add: face down, or: to PILE", self._play
            ),
            Command("discard CARD", "discard it, or all of the hand or the table", self._discard),
            Command("give CARD to SEAT", "put it in that seat's hand", self._give),
            Command("take CARD", "take one that you can see. You may add: from PILE", self._take),
            Command(
                "flip CARD", "turn a played card over, or turn up the top of a pile", self._flip
            ),
        ]

    def _hand(self, words: list[str]) -> Event:
        sitter = self._sitter
        seat = sitter.seat_named(" ".join(words)) if words else sitter.own_seat("hand")
        own = (
            p for p in sitter.piles if p.seat == seat and p.role == "other" and self._now.count(p)
        )
        piles = sitter.equipment.hand_of(seat), *own
        return Event([pile_line(self._now, pile, sitter.as_the_seat().commander) for pile in piles])

    def _read(self, words: list[str]) -> Event:
        typed, search = _needed(words, "read CARD"), self._search
        if re.fullmatch(r"(?i)(my )?(hand|cards)|all", typed) and not search.names_a_card(typed):
            held = dict.fromkeys(
                self._now.kind(laid) for _, laid in self._sitter.seen_in(search.own_hand())
            )
            return Event([line for kind in held for line in kind.wording()] or self._hand([]).lines)
        return Event(search.to_read(typed).wording())

    def show(self, words: list[str]) -> Event:
        sitter, search = self._sitter, self._search
        name, to = search.split(" ".join(words), "to")
        sitter.own_seat("show CARD to SEAT")
        own = [
            pile
            for pile in sitter.piles
            if pile.seat == sitter.seat and pile.role in ("hand", "other")
        ]
        kind = self._now.kind(search.find(name, own)[1])
        if matching(to, {0: ["all", "everyone"]}, is_whole=True):
            return Event([f"{sitter.title} shows everyone {kind.spoken}."], reveals=True)
        seat = sitter.seat_named(to)

        def words_for(hearer: str | None) -> str:
            card = kind.spoken if hearer in (seat, sitter.seat, None) else "a card"
            return f"{sitter.title} shows {sitter.equipment.title_of(seat)} {card}."

        return sitter.event(words_for, reveals=True)

    def _play(self, words: list[str]) -> Event:
        sitter, search = self._sitter, self._search
        typed, is_down = re.subn(r"(?i),? face[- ]?down$", "", _needed(words, "play CARD"))
        name, to = search.split(typed, "to|on|onto|in|into")
        target = sitter.usable(sitter.pile_named(to)) if to else self._table
        if is_down and target != self._table:
            raise refusal("only a card on the table can lie face down", "")
        own = [p for p in sitter.piles if p.role == "other" and p.seat == sitter.seat]
        cards = search.lift(name, search.own_hand(), own, but=target)
        wording = f"puts {{cards}} {'on' if target.is_face_down else 'in'} {{target}}"
        if target == self._table:
            wording = "plays {cards} face down" if is_down else "plays {cards}"
        return transfer(sitter, cards, target, wording + "{origin}", is_down=bool(is_down))

    def _discard(self, words: list[str]) -> Event:
        typed, search, table = _needed(words, "discard CARD"), self._search, self._table
        names = {table: ("table",), **dict.fromkeys(search.own_hand(), ("hand", "all"))}
        if (whole := matching(typed, names, is_whole=True)) and not search.names_a_card(typed):
            source = whole[0]
            if not (cards := list(filter(search.may_lift, self._now.cards(source)))):
                raise refusal(f"{source.title} has nothing for you to discard", "")
            self._now.remove(source, cards)
            lifted = [(source, laid) for laid in cards]
        else:
            others = [pile for pile in self._sitter.piles if pile.role == "other"]
            lifted = search.lift(typed, search.own_hand(), [table], others)
        return transfer(self._sitter, lifted, None, "discards {cards}{origin}")

    def _give(self, words: list[str]) -> Event:
        name, to = self._search.split(_needed(words, "give CARD to SEAT"), "to")
        if not to:
            raise refusal("say it as: give CARD to SEAT", "")
        if not matching(to, self._sitter.seat_names()) and matching(to, self._sitter.pile_names()):
            return self._play(words)
        hand = self._sitter.equipment.hand_of(self._sitter.seat_named(to))
        cards = self._search.lift(name, self._search.own_hand(), but=hand, is_from_anyone=True)
        return transfer(self._sitter, cards, hand, "gives {holder} {cards}{origin}")

    def _take(self, words: list[str]) -> Event:
        sitter, typed = self._sitter, _needed(words, "take CARD")
        hand = sitter.equipment.hand_of(sitter.own_seat("take CARD"))
        cards = self._search.lift(
            typed, [p for p in sitter.piles if p != hand], but=hand, is_from_anyone=True
        )
        return transfer(sitter, cards, hand, "takes {cards}{origin}")

    def _flip(self, words: list[str]) -> Event:
        sitter, now, table, typed = self._sitter, self._now, self._table, " ".join(words)
        own = [laid for laid in now.cards(table) if laid.is_down and laid.by == sitter.seat]
        piles = {p: names for p, names in sitter.pile_names().items() if p.is_face_down}
        if not typed and len(own) == 1:
            laid = own[0]
        elif (found := matching(typed, piles, is_whole=True)) and not self._search.names_a_card(
            typed
        ):
            source = sitter.usable(only(found, "pile", lambda pile: pile.title))
            return transfer(
                sitter, [(source, now.draw(source, 1)[0])], table, "turns up {cards}{origin}"
            )
        else:
            _, laid = self._search.find(_needed(words, "flip CARD"), [table])
        now.turn_over(table, laid, laid._replace(is_down=not laid.is_down))
        line = (
            f"{sitter.title} turns {now.kind(laid).spoken} face {'up' if laid.is_down else 'down'}."
        )
        return Event([line], reveals=laid.is_down)


def _needed(words: list[str], example: str) -> str:
    if not words:
        raise refusal(f"say it as: {example}", "")
    return " ".join(words)
