"""Puts lifted cards down, and words the move for each seat."""

from collections.abc import Sequence

from kitgen.problems import refusal, series
from kitgen.systems.session import Event
from kitgen.systems.tabletop.card_words import moved_cards, pile_name
from kitgen.systems.tabletop.equipment import Pile
from kitgen.systems.tabletop.position import Laid
from kitgen.systems.tabletop.sitter import Sitter


def transfer(
    sitter: Sitter,
    cards: Sequence[tuple[Pile, Laid]],
    target: Pile | None,
    wording: str,
    *,
    is_down: bool = False,
) -> Event:
    """With no target, each goes to its own deck's discard pile.

    A seat hears the names of those that it sees at either end. `wording` has a place for {cards}
    and their {origin}, and may have one for the {target} and its {holder}.
    """
    now, equipment = sitter.now, sitter.equipment
    placed = [
        (target or _discard_pile(sitter, source, laid), Laid(laid.card, sitter.seat or "", is_down))
        for source, laid in cards
    ]
    moves = [(*start, *end) for start, end in zip(cards, placed, strict=True)]
    for pile in dict.fromkeys(end for end, _ in placed):
        now.put(pile, [new for end, new in placed if end is pile])

    def words_for(seat: str | None) -> str:
        known = [
            now.kind(old)
            for start, old, end, new in moves
            if now.shows(start, old, seat) or now.shows(end, new, seat)
        ]
        words = wording.format(
            cards=moved_cards(known, len(cards)),
            origin=_origin(sitter, cards, seat),
            target=target and pile_name(target, seat),
            holder=target and equipment.title_of(target.seat),
        )
        return f"{sitter.title} {words}."

    reveals = any(
        now.shows(end, new, seat) and not now.shows(start, old, seat)
        for start, old, end, new in moves
        for seat in equipment.seats
    )
    return sitter.event(words_for, reveals=reveals)


def _origin(sitter: Sitter, cards: Sequence[tuple[Pile, Laid]], seat: str | None) -> str:
    """A seat's own hand goes without saying. Another's is named only to those who see it."""
    told = (
        source
        for source, laid in cards
        if source.role != "hand"
        or (source.seat != sitter.seat and sitter.now.shows(source, laid, seat))
    )
    names = dict.fromkeys(pile_name(source, seat) for source in told)
    return f" from {series(names)}" if names else ""


def _discard_pile(sitter: Sitter, source: Pile, laid: Laid) -> Pile:
    kind, owner = sitter.now.kind(laid), laid.by or source.seat or sitter.seat
    if not (pile := sitter.equipment.home(kind.deck, owner, "discard")):
        raise refusal("that card has no discard pile", "Play it, or give it to a seat.")
    return pile
