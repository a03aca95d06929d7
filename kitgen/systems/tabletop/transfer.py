"""Puts lifted cards down, and words the move for each seat."""

from collections.abc import Sequence

from kitgen.problems import refusal
from kitgen.systems.session import Event
from kitgen.systems.tabletop.card_words import moved_cards, pile_name
from kitgen.systems.tabletop.equipment import Pile
from kitgen.systems.tabletop.position import Laid
from kitgen.systems.tabletop.sitter import Sitter


def transfer(
    sitter: Sitter,
    cards: Sequence[Laid],
    source: Pile,
    target: Pile | None,
    wording: str,
    *,
    is_down: bool = False,
) -> Event:
    """With no target, each goes to its own deck's discard pile.

    A seat hears the names of those that it sees at either end. `wording` has a place for {cards},
    and may have one for {source}, {target} and the {holder} of the target.
    """
    now, equipment = sitter.now, sitter.equipment
    moves = [
        (
            laid,
            target or _discard_pile(sitter, source, laid),
            Laid(laid.card, sitter.seat or "", is_down),
        )
        for laid in cards
    ]
    for pile in dict.fromkeys(end for _, end, _ in moves):
        now.put(pile, [new for _, end, new in moves if end is pile])

    def words_for(seat: str | None) -> str:
        known = [
            now.kind(old)
            for old, end, new in moves
            if now.shows(source, old, seat) or now.shows(end, new, seat)
        ]
        words = wording.format(
            cards=moved_cards(known, len(cards)),
            source=pile_name(source, seat),
            target=target and pile_name(target, seat),
            holder=target and equipment.title_of(target.seat),
        )
        return f"{sitter.title} {words}."

    reveals = any(
        now.shows(end, new, seat) and not now.shows(source, old, seat)
        for old, end, new in moves
        for seat in equipment.seats
    )
    return sitter.event(words_for, reveals=reveals)


def _discard_pile(sitter: Sitter, source: Pile, laid: Laid) -> Pile:
    kind, owner = sitter.now.kind(laid), laid.by or source.seat or sitter.seat
    if not (pile := sitter.equipment.home(kind.deck, owner, "discard")):
        raise refusal("that card has no discard pile", "Play it, or give it to a seat.")
    return pile
