"""A seat's hand and the piles, with what a press can do to each card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kitgen.problems import counted, series
from kitgen.systems.tabletop.card_words import capital, count_line, face_down_names
from kitgen.systems.tabletop.equipment import TABLE, Pile, among
from kitgen.systems.tabletop.position import Laid
from kitgen.systems.tabletop.sitter import Sitter
from kitgen.systems.view import CHOSEN, Button, Buttons, CardFace, Cards, SeatPanel, Text, Widget

_MAX_IN_A_HAND, _MAX_IN_A_PILE, _MAX_DISCARDS = 120, 60, 6  # different cards that are shown
_MAX_DECKS_IN_THE_LEAD = 4
_READ = Button("Read", f"read {CHOSEN}")


def said_for(sitter: Sitter) -> str:
    """What opens a command that the referee gives for a seat."""
    return f"{sitter.seat}: " if sitter.seat and sitter.is_referee else ""


def draw_buttons(sitter: Sitter) -> list[Button]:
    now, lead, decks = sitter.now, said_for(sitter), sitter.decks()
    return [
        Button(
            f"Draw from {deck.title}" if decks[1:] else "Draw a card",
            f"{lead}draw from {deck.id}",
            bool(count := now.count(deck)),
            "" if count else "It is empty",
            is_main=True,
        )
        for deck in decks[:_MAX_DECKS_IN_THE_LEAD]
    ]


def hand_parts(sitter: Sitter) -> list[Widget]:
    lead, equipment = said_for(sitter), sitter.equipment
    hand = equipment.hand_of(sitter.seat or "")
    if not (faces := _faces(sitter, hand, [laid for _, laid in sitter.seen_in([hand])])):
        return [Text([count_line(sitter.now, hand)], "hint")]
    main = [
        _READ,
        *(
            Button(verb, f"{lead}{verb.lower()} {CHOSEN} from {hand.id}", is_main=True)
            for verb in ("Play", "Discard")
        ),
    ]
    targets = (
        p for p in sitter.piles if p.role in ("deck", "other") and among(sitter.seat, p.used_by)
    )
    more = [
        Button("Play face down", f"{lead}play {CHOSEN} face down"),
        *(
            Button(f"Give to {seat.title}", f"{lead}give {CHOSEN} to {name}")
            for name, seat in equipment.seats.items()
            if name != sitter.seat
        ),
        *(
            Button(
                f"Put {'on' if p.is_face_down else 'in'} {p.title}",
                f"{lead}play {CHOSEN} to {p.id}",
            )
            for p in targets
        ),
    ]
    most = _MAX_IN_A_PILE if sitter.is_referee else _MAX_IN_A_HAND
    return _shown(
        Cards(hand.id, capital(hand.title), faces, main, more, not sitter.is_referee), most
    )


def pile_panels(sitter: Sitter) -> Iterator[SeatPanel]:
    """Those that are face up. The table is always there."""
    for pile in sitter.piles:
        if pile.role == "table":
            yield SeatPanel("table", "On the table", _table(sitter, pile))
        elif pile.role == "other":
            yield SeatPanel(f"pile-{pile.id}", capital(pile.title), _other(sitter, pile))


def deck_panels(sitter: Sitter) -> Iterator[SeatPanel]:
    now, own = sitter.now, (p for p in sitter.piles if p.role == "discard" and sitter.may_use(p))
    for discards in own:
        deck = sitter.equipment.home(discards.deck, discards.seat, "deck")
        parts: list[Widget] = []
        if deck:
            counts = [count_line(now, deck), count_line(now, discards)]
            parts += Text(counts), Buttons("deck", _deck_buttons(sitter, deck, discards))
        if faces := _faces(sitter, discards, now.uppermost(discards, _MAX_DISCARDS)):
            top = Cards(
                discards.id,
                "The top of the discard pile",
                faces,
                _taking(sitter, discards),
            )
            everything = Buttons(
                f"all-{discards.id}", [Button("List them all", f"look {discards.id}")]
            )
            parts.append(
                SeatPanel(
                    f"top-{discards.id}",
                    f"Last discard: {faces[0].name}",
                    [top, everything],
                    is_folded=True,
                )
            )
        if parts:
            yield SeatPanel(f"pile-{discards.id}", capital((deck or discards).title), parts)


def _deck_buttons(sitter: Sitter, deck: Pile, discards: Pile) -> list[Button]:
    now, seats, count = sitter.now, sitter.equipment.seats, sitter.now.count(deck)
    is_played = any(
        now.kind(laid).deck == deck.deck for laid in now.cards(sitter.equipment.piles[TABLE])
    )
    is_in_the_lead = deck in sitter.decks()[:_MAX_DECKS_IN_THE_LEAD]
    return [
        *(
            [Button("Draw from it", f"draw from {deck.id}", bool(count))]
            if sitter.seat and not is_in_the_lead
            else []
        ),
        *(
            [Button("Deal one each", f"deal 1 from {deck.id}", count >= len(seats))]
            if seats and not deck.seat
            else []
        ),
        Button("Turn up the top card", f"flip {deck.id}", bool(count)),
        Button("Shuffle", f"shuffle {deck.id}", bool(count)),
        Button(
            "Shuffle the discards in",
            f"shuffle {discards.id} into {deck.id}",
            bool(now.count(discards)),
        ),
        Button("Shuffle the played cards in", f"shuffle {TABLE} into {deck.id}", is_played),
    ]


def _shown(cards: Cards, most: int) -> list[Widget]:
    if (left := len(cards.faces) - most) <= 0:
        return [cards]
    note = f"{left:,} more are not shown. Name one in a typed command."
    return [replace(cards, faces=cards.faces[:most]), Text([note], "hint")]


def _table(sitter: Sitter, pile: Pile) -> list[Widget]:
    now = sitter.now
    if not (cards := now.cards(pile)):
        return [Text(["Nothing is played."], "hint")]
    faces = []
    for name, laid in reversed(face_down_names(now, pile)):
        kind, by = now.kind(laid), sitter.equipment.title_of(laid.by)
        is_own = laid.by == sitter.seat  # the referee has to ask, since others may see that screen
        faces.append(
            CardFace(name, kind.name if is_own else capital(name), f"face down, from {by}")
        )
    faces += _faces(sitter, pile, [laid for laid in reversed(cards) if not laid.is_down])
    main = [
        *_taking(sitter, pile),
        Button("Flip", f"flip {CHOSEN}"),
        Button("Discard", f"discard {CHOSEN} from {pile.id}"),
    ]
    clear = Buttons("clear", [Button("Discard all of these", f"discard {pile.id}")])
    return [*_shown(Cards(pile.id, "On the table", faces, main), _MAX_IN_A_PILE), clear]


def _other(sitter: Sitter, pile: Pile) -> list[Widget]:
    now, may_use = sitter.now, sitter.may_use(pile)
    parts: list[Widget] = [Text([count_line(now, pile)], "hint")]
    if pile.is_face_down and may_use:
        buttons = (
            [Button("Draw from it", f"draw from {pile.id}", bool(now.count(pile)))]
            if sitter.seat
            else []
        )
        buttons += [
            Button("Turn up the top card", f"flip {pile.id}", bool(now.count(pile))),
            Button("Shuffle", f"shuffle {pile.id}", bool(now.count(pile))),
        ]
        return [*parts, Buttons("pile", buttons)]
    if faces := _faces(sitter, pile, [laid for _, laid in sitter.seen_in([pile])]):
        moves = [
            *_taking(sitter, pile),
            Button("Play", f"play {CHOSEN} from {pile.id}"),
            Button("Discard", f"discard {CHOSEN} from {pile.id}"),
        ]
        own_piles = (
            p for p in sitter.piles if p.role == "other" and p.seat == sitter.seat and p != pile
        )
        more = [
            Button(f"Put in {p.title}", f"play {CHOSEN} from {pile.id} to {p.id}")
            for p in own_piles
            if may_use and p.deck == pile.deck
        ]
        cards = Cards(pile.id, capital(pile.title), faces, moves if may_use else [_READ], more)
        is_secret = sitter.is_referee and pile.seen_by is not None  # others may see that screen
        own = _shown(cards, _MAX_IN_A_PILE)
        parts += (
            [SeatPanel(f"cards-{pile.id}", "Its cards", own, is_folded=True)] if is_secret else own
        )
    if may_use:
        decks = [deck for deck in sitter.decks() if deck.deck == pile.deck]
        adding = [
            Button(
                f"Add one from {p.title}", f"deal 1 from {p.id} to {pile.id}", bool(now.count(p))
            )
            for p in decks
        ]
        parts.append(Buttons("pile", adding))
    return parts


def _taking(sitter: Sitter, pile: Pile) -> list[Button]:
    take = Button("Take", f"take {CHOSEN} from {pile.id}", is_main=True)
    return [_READ, take] if sitter.seat else [_READ]


def _faces(sitter: Sitter, pile: Pile, cards: Sequence[Laid]) -> list[CardFace]:
    """Like cards are shown once."""
    now, faces = sitter.now, []
    players: dict[int, dict[str, None]] = {}
    for laid in cards if pile.role == "table" else ():
        players.setdefault(laid.card, {})[sitter.equipment.title_of(laid.by)] = None
    for card, copies in Counter(laid.card for laid in cards).items():
        kind = now.kinds[card]
        notes = (
            counted(copies, "copy", "copies") if copies > 1 else "",
            kind.brief,
            f"from {series(players[card])}" if players else "",
        )
        faces.append(CardFace(kind.key, kind.name, "; ".join(filter(None, notes)), kind.picture))
    return faces
