"""The piles of a table, and which cards start in each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from kitgen.document.components import Deck
from kitgen.document.words.names import slug
from kitgen.kit.equipment.cards import kinds_in, unprinted
from kitgen.kit.equipment.seating import NOBODY, Seating
from kitgen.problems import counted, refusal, suggest
from kitgen.sources.spreadsheet.copies import MAX_CARDS
from kitgen.systems.system import DrawnRow, Share
from kitgen.systems.tabletop.equipment import TABLE, CardKind, Deal, Equipment, Pile, Seats
from kitgen.systems.tabletop.spec import PileSpec, PlaySpec

HAND = "hand"


class PileBuilder:
    """Give it the printed decks, then what the setup dealt, and then finish."""

    def __init__(
        self, equipment: Equipment, seating: Seating, spec: PlaySpec, shares: Sequence[Share]
    ) -> None:
        # Beside a real hand, a lone card is a role or the like, which is kept out of it.
        dealt = (share.draw == HAND or share.rows[1:] for share in shares if share.seat)
        self._has_hands = bool(spec.piles.get(HAND)) or any(dealt)
        self._equipment, self._seating, self._spec = equipment, seating, spec
        self._left: dict[str, Counter[CardKind]] = {}  # of each deck, and not yet in any pile
        self._audiences: dict[str, Seats] = {}  # of each deck
        self._by_row: dict[str, dict[str, CardKind]] = {}  # by the card's seat
        self._own_packs: dict[str, dict[str, Counter[CardKind]]] = {}  # by deck, then seat
        self._hand_decks: set[str] = set()
        self._add(Pile(TABLE, "the table", "table", ["table", "play area", "played"]))
        for seat in equipment.seats:
            own, title = frozenset([seat]), seating.possessive(seat, HAND)
            self._add(
                Pile(f"{HAND}/{seat}", title, "hand", [HAND, "my hand"], "", seat, False, own, own)
            )

    def add_deck(self, deck: Deck) -> None:
        if self._spec.piles.get(deck.id, True) is None:
            return
        name, seating = self._free(deck.id), self._seating
        left = self._left[name] = Counter()
        self._audiences[name] = seating.audience(deck.seat)
        seated: dict[str, Counter[CardKind]] = {}
        for card, kind in kinds_in(deck, name, seating, self._equipment.labels):
            self._by_row.setdefault(card.id, {}).setdefault(seating.owner(card.seat), kind)
            if len(kind.numbers) == 1:
                self._equipment.cards.append(kind)
            own = (
                left
                if card.seat == deck.seat
                else seated.setdefault(seating.owner(card.seat), Counter())
            )
            own[kind] += card.panel.copies
        # The size of a hand would tell who alone was given a card.
        sizes = {seated.get(seat, Counter()).total() for seat in self._equipment.seats}
        for seat, cards in seated.items():
            pile = (
                self._equipment.hand_of(seat)
                if seat and len(sizes) == 1 and not (self._has_hands and sizes == {1})
                else self._private(name, seat)
            )
            self._lay(pile, cards)

    def add_share(self, share: Share, *, is_the_seats_alone: bool) -> None:
        kinds = self._kinds(share)
        dealt = Counter(kinds[row] for row, _ in share.rows if row in kinds)
        for deck in {kind.deck for kind in kinds.values()}:
            left = self._left[deck]
            if share.has_own_pack:
                left = self._own_packs.setdefault(deck, {}).setdefault(share.seat, left.copy())
            left -= dealt
        if not dealt:
            return
        decks = {kind.deck for kind in dealt}
        seen_by = self._seating.who_sees([place for _, place in share.rows])
        is_a_hand = is_the_seats_alone and (share.rows[1:] or not self._has_hands)
        if share.seat and (is_a_hand or share.draw == HAND):
            pile = self._equipment.hand_of(share.seat)
            if not is_the_seats_alone:
                pile = self._add(replace(pile, seen_by=seen_by))
            self._hand_decks |= decks if share.pack else set()
        else:
            name = share.draw.replace("_", " ")
            pile = self._other(name, share.seat, min(decks), seen_by)
        self._lay(pile, dealt)

    def finish(self) -> None:
        equipment, specs = self._equipment, {n: s for n, s in self._spec.piles.items() if s}
        if (hands := specs.get(HAND)) and (deck := self._deck_of(HAND, hands)):
            self._hand_decks.add(deck)
        for deck, left in self._left.items():
            audience = None if deck in self._hand_decks else self._audiences[deck]
            for seat, pack in self._own_packs.get(deck, {"": left}).items():
                self._add_draw_pile(deck, seat, pack, audience)
        if len(self._hand_decks) == 1:
            (equipment.hand_deck,) = self._hand_decks
        for name, spec in specs.items():
            self._add_designed(name, spec)

    def _kinds(self, share: Share) -> dict[DrawnRow, CardKind]:
        """A deck that no piece prints is played by the words of its rows."""
        rows = share.pack or dict.fromkeys((row for row, _ in share.rows), 0)
        printed = {row: own for row in rows if (own := self._by_row.get(row.id))}
        kinds = {
            row: own.get(share.seat) or next(iter(own.values())) for row, own in printed.items()
        }
        name = slug(PurePosixPath(share.file).stem)
        if not share.pack or self._spec.piles.get(name, True) is None:
            return kinds
        deck = next((kind.deck for kind in kinds.values()), None) or self._free(name)
        self._audiences.setdefault(deck, None)
        missing = [row for row, _ in share.rows if row not in kinds] if kinds else list(rows)
        count = sum(len(kind.numbers) for kind in self._equipment.cards if kind.deck == deck)
        for number, row in enumerate(dict.fromkeys(missing), count + 1):
            kinds[row] = kind = unprinted(deck, number, row)
            self._by_row[row.id] = {"": kind}
            self._equipment.cards.append(kind)
            self._left.setdefault(deck, Counter())[kind] = rows[row]
        return kinds

    def _add_draw_pile(
        self, deck: str, seat: str, cards: Counter[CardKind], audience: Seats
    ) -> None:
        """With its discard pile. A deck whose every card is some seat's has only that."""
        words = "" if len(self._left) == 1 else f"{deck.replace('-', ' ').replace('_', ' ')} "
        key = f"{deck}/{seat}" if seat else deck
        shared = Pile(key, "", "deck", deck=deck, seat=seat, seen_by=audience, known_by=audience)
        shared = replace(shared, used_by=frozenset([seat]) if seat else audience)
        title = self._seating.possessive(seat, f"{words}discard pile")
        names = ["discard", "discards", "discard pile", f"{deck} discard", f"{deck} discards"]
        is_dealt = any(
            kind.readers is None or kind.readers == self._audiences[deck]
            for kind in self._equipment.cards
            if kind.deck == deck
        )
        if cards or is_dealt or deck in self._hand_decks:
            title_of_deck = self._seating.possessive(seat, f"{words}deck")
            names_of_deck = ["deck", "pile", "draw pile", deck]
            self._lay(
                self._add(
                    replace(shared, title=title_of_deck, names=names_of_deck, is_face_down=True)
                ),
                cards,
            )
        self._add(replace(shared, id=f"{key}/discard", title=title, role="discard", names=names))

    def _add_designed(self, name: str, spec: PileSpec) -> None:
        equipment, seating = self._equipment, self._seating
        count, deck = seating.amount(spec.count, 0, MAX_CARDS), self._deck_of(name, spec)
        if name != HAND and any(name in (p.id, *p.names) for p in equipment.piles.values()):
            raise refusal(
                f'the table has a pile named "{name}" already',
                "Choose another name.",
                spec.source(),
            )
        for seat in equipment.seats if spec.per or name == HAND else [""]:
            seen_by = seating.named(spec.seen_by, seat, spec.source("seen_by"))
            if name == HAND:
                pile = equipment.hand_of(seat)
                pile = self._add(replace(pile, seen_by=seen_by)) if spec.seen_by else pile
            else:
                pile = replace(
                    self._other(name.replace("_", " "), seat, deck, seen_by), known_by=None
                )
                if [*map(slug, spec.seen_by or ())] == [NOBODY]:
                    pile = replace(
                        pile, is_face_down=True, used_by=frozenset([seat]) if seat else None
                    )
                self._add(pile)
            if count:
                self._deal(deck, pile, count, spec)

    def _deal(self, deck: str, target: Pile, count: int, spec: PileSpec) -> None:
        equipment = self._equipment
        if not (source := equipment.home(deck, target.seat, "deck")):
            hint = 'Name a deck under "from".' if self._left else "Add a piece of the kind deck."
            raise refusal(
                "it is not clear which pile this is dealt from", hint, spec.source("count")
            )
        equipment.deals.append(Deal(source.id, target.id, count))
        held = sum(copies for pile, _, copies in equipment.layout if pile == source.id)
        if sum(deal.count for deal in equipment.deals if deal.source == source.id) > held:
            what = f"{source.title} has {counted(held, 'card')}, which is too few for this deal"
            raise refusal(what, "Deal fewer, or add cards.", spec.source("count"))

    def _deck_of(self, name: str, spec: PileSpec) -> str:
        if spec.from_ is None:
            return next(iter(self._left)) if len(self._left) == 1 else ""
        if spec.from_ not in self._left:
            what = f'{name}: there is no deck named "{spec.from_}"'
            raise refusal(
                what,
                suggest(spec.from_, self._left) if self._left else "Add one.",
                spec.source("from"),
            )
        return spec.from_

    def _other(self, name: str, seat: str, deck: str, seen_by: Seats) -> Pile:
        key, title = (
            self._free(f"{slug(name)}/{seat}" if seat else slug(name)),
            self._seating.possessive(seat, name),
        )
        used_by = frozenset([seat]) if seat else seen_by
        return self._add(
            Pile(
                key,
                title,
                "other",
                [name],
                deck,
                seat,
                False,
                seen_by,
                used_by,
                None if seat else seen_by,
            )
        )

    def _private(self, deck: str, seat: str) -> Pile:
        own = frozenset(filter(None, [seat]))
        return self._add(replace(self._other(f"own {deck}", seat, "", own), known_by=own))

    def _free(self, key: str) -> str:
        """A piece or a draw may be named as another pile is."""
        while key in (*self._equipment.piles, *self._left, HAND):
            key += "-pile"
        return key

    def _add(self, pile: Pile) -> Pile:
        self._equipment.piles[pile.id] = pile
        return pile

    def _lay(self, pile: Pile, cards: Mapping[CardKind, int]) -> None:
        self._equipment.layout += ((pile.id, kind, n) for kind, n in cards.items() if n > 0)
