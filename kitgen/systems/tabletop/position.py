"""Where every card, pawn and mark is.

A shuffled pile has no order: each card is picked by chance as it is drawn. So no seed, seat or file
can know what comes next.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from kitgen.problems import counted, refusal
from kitgen.systems.session import Json
from kitgen.systems.tabletop.equipment import CardKind, Equipment, Pawn, Pile, Scale, among
from kitgen.systems.tabletop.equipment import Counter as CounterKind


class Laid(NamedTuple):
    """One copy of a card. On the table, it is known who played it."""

    card: int
    by: str = ""
    is_down: bool = False


class TabletopPosition:
    """A pile is some cards in order, the top one last, lying on any that are shuffled."""

    def __init__(self, equipment: Equipment, play: Json, random: Random) -> None:
        self.equipment, self.random, self._cards = equipment, random, play.get("cards", [])
        self.kinds = equipment.kinds_of(self._cards)
        # Each is shared with the saved state, so it is replaced and never changed.
        self._piles: dict[str, Json] = dict(play.get("piles", {}))
        self.pawns: dict[str, str] = dict(play.get("pawns", {}))
        self.counters: dict[str, int] = dict(play.get("counters", {}))
        self.marks: dict[str, Any] = dict(play.get("marks", {}))
        turn = play.get("turn")
        self.turn: str | None = (
            turn if turn in equipment.seats else next(iter(equipment.seats), None)
        )

    def to_json(self) -> Json:
        return {
            "cards": self._cards,
            "piles": dict(self._piles),
            "pawns": dict(self.pawns),
            "counters": dict(self.counters),
            "marks": dict(self.marks),
            "turn": self.turn,
        }

    def _ordered(self, pile: Pile) -> list[Any]:
        return list(self._piles.get(pile.id, {}).get("laid", ()))

    def _mixed(self, pile: Pile) -> Mapping[str, int]:
        mixed: Mapping[str, int] = self._piles.get(pile.id, {}).get("shuffled", {})
        return mixed

    def _change(self, pile: Pile, **keys: object) -> None:
        self._piles[pile.id] = {**self._piles.get(pile.id, {}), **keys}

    def count(self, pile: Pile) -> int:
        return len(self._ordered(pile)) + sum(self._mixed(pile).values())

    def cards(self, pile: Pile) -> list[Laid]:
        shuffled = self._mixed(pile).items()
        mixed = [Laid(int(card)) for card, copies in shuffled for _ in range(copies)]
        return mixed + list(map(laid_of, self._ordered(pile)))

    def uppermost(self, pile: Pile, count: int) -> list[Laid]:
        """Of one that is face up, from the top."""
        return list(map(laid_of, self._ordered(pile)[: -count - 1 : -1]))

    def renamed(self) -> list[tuple[str, CardKind]]:
        pairs = zip(self._cards, self.kinds, strict=True)
        return [(saved[1], kind) for saved, kind in pairs if saved[1] != kind.name]

    def kind(self, laid: Laid) -> CardKind:
        return self.kinds[laid.card]

    def shows(self, pile: Pile, laid: Laid, seat: str | None) -> bool:
        is_turned_away = laid.is_down and seat not in (laid.by, None)
        return not pile.is_face_down and among(seat, pile.seen_by) and not is_turned_away

    def draw(self, pile: Pile, count: int) -> list[Laid]:
        """Takes them off the top. A hand has no top, so its cards are taken by chance."""
        if count > (held := self.count(pile)):
            has = f"has only {counted(held, 'card')}" if held else "is empty"
            raise refusal(f"{pile.title} {has}", "")
        if pile.role == "hand":
            self.remove(pile, drawn := self.random.sample(self.cards(pile), count))
            return drawn
        ordered, mixed = self._ordered(pile), self._mixed(pile)
        drawn = list(map(laid_of, ordered[: -count - 1 : -1]))
        if more := count - len(drawn):
            picked = self.random.sample(list(mixed), more, counts=list(mixed.values()))
            drawn += (Laid(int(card)) for card in picked)
        self.remove(pile, drawn)
        return drawn

    def remove(self, pile: Pile, cards: Sequence[Laid]) -> None:
        """Of like cards, the uppermost."""
        wanted, kept = Counter(cards), []
        for item in reversed(self._ordered(pile)):
            if wanted[laid := laid_of(item)]:
                wanted[laid] -= 1
            else:
                kept.append(item)
        self._change(pile, laid=kept[::-1])
        if left := Counter({str(laid.card): copies for laid, copies in wanted.items() if copies}):
            self._change(pile, shuffled=dict(Counter(self._mixed(pile)) - left))

    def put(self, pile: Pile, cards: Sequence[Laid]) -> None:
        items = (list(laid) if pile.role == "table" else laid.card for laid in cards)
        self._change(pile, laid=[*self._ordered(pile), *items])

    def turn_over(self, pile: Pile, laid: Laid, turned: Laid) -> None:
        items = self._ordered(pile)
        items[list(map(laid_of, items)).index(laid)] = list(turned)
        self._change(pile, laid=items)

    def shuffle(self, pile: Pile) -> None:
        mixed = Counter(laid.card for laid in self.cards(pile))
        shuffled = {str(card): mixed[card] for card in sorted(mixed)}
        # They are counted so that a second shuffle is a move too, and the others hear of it.
        shuffles = self._piles.get(pile.id, {}).get("shuffles", 0) + 1
        self._change(pile, laid=[], shuffled=shuffled, shuffles=shuffles)

    def space_of(self, pawn: Pawn) -> str:
        """Or "" while it is off the board."""
        name = self.pawns.get(pawn.id, pawn.start)
        return name if any(space.name == name for space in pawn.ground.board.spaces) else ""

    def value(self, counter: CounterKind) -> int:
        return self.counters.get(counter.id, counter.start)

    def mark(self, track: Scale) -> int:
        index = self.marks.get(track.id)
        return index if isinstance(index, int) and 0 <= index < len(track.spaces) else 0


def laid_of(item: Any) -> Laid:
    return Laid(item) if isinstance(item, int) else Laid._make(item)
