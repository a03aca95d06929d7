"""Where every card, pawn and mark is.

A shuffled pile has no order: each card is picked by chance as it is drawn. So no seed, seat or file
can know what comes next.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, Any, NamedTuple

import msgspec

from kitgen.problems import Problem, counted, refusal
from kitgen.systems.session import Json
from kitgen.systems.system import damaged_keys
from kitgen.systems.tabletop.equipment import CardKind, Equipment, Pawn, Pile, Scale, among
from kitgen.systems.tabletop.equipment import Counter as CounterKind

_Count = Annotated[int, msgspec.Meta(ge=0)]
_SHAPES: dict[str, Any] = {
    "cards": list[tuple[str, str, str, _Count]],
    "piles": dict[str, list[_Count | tuple[_Count, str, bool]]],
    "shuffled": dict[str, dict[Annotated[str, msgspec.Meta(pattern="^[0-9]{1,9}$")], _Count]],
    "shuffles": _Count,
    "pawns": dict[str, str],
    "counters": dict[str, int],
    "marks": dict[str, Any],
    "turn": str | None,
}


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
        # Their values are shared with the saved state, so they are replaced and never changed.
        self._piles: dict[str, list[Any]] = dict(play.get("piles", {}))
        self._shuffled: dict[str, Mapping[str, int]] = dict(play.get("shuffled", {}))
        self.shuffles: int = play.get("shuffles", 0)
        self.pawns: dict[str, str] = dict(play.get("pawns", {}))
        self.counters: dict[str, int] = dict(play.get("counters", {}))
        self.marks: dict[str, Any] = dict(play.get("marks", {}))
        turn = play.get("turn")
        self.turn: str | None = turn if turn in equipment.seats else next(iter(equipment.seats), None)

    def to_json(self) -> Json:
        return {
            "cards": self._cards,
            "piles": self._piles,
            "shuffled": self._shuffled,
            "shuffles": self.shuffles,
            "pawns": self.pawns,
            "counters": self.counters,
            "marks": self.marks,
            "turn": self.turn,
        }

    def count(self, pile: Pile) -> int:
        return len(self._piles.get(pile.id, ())) + sum(self._shuffled.get(pile.id, {}).values())

    def cards(self, pile: Pile) -> list[Laid]:
        shuffled = self._shuffled.get(pile.id, {}).items()
        mixed = [Laid(int(card)) for card, copies in shuffled for _ in range(copies)]
        return mixed + list(map(_laid, self._piles.get(pile.id, ())))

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
        ordered, mixed = self._piles.get(pile.id, []), self._shuffled.get(pile.id, {})
        drawn = list(map(_laid, ordered[: -count - 1 : -1]))
        if more := count - len(drawn):
            picked = self.random.sample(list(mixed), more, counts=list(mixed.values()))
            drawn += (Laid(int(card)) for card in picked)
        self.remove(pile, drawn)
        return drawn

    def remove(self, pile: Pile, cards: Sequence[Laid]) -> None:
        """Of like cards, the uppermost."""
        wanted, kept = Counter(cards), []
        for item in reversed(self._piles.get(pile.id, ())):
            if wanted[laid := _laid(item)]:
                wanted[laid] -= 1
            else:
                kept.append(item)
        self._piles[pile.id] = kept[::-1]
        if left := Counter({str(laid.card): copies for laid, copies in wanted.items() if copies}):
            self._shuffled[pile.id] = dict(Counter(self._shuffled[pile.id]) - left)

    def put(self, pile: Pile, cards: Sequence[Laid]) -> None:
        items = (list(laid) if pile.role == "table" else laid.card for laid in cards)
        self._piles[pile.id] = [*self._piles.get(pile.id, ()), *items]

    def turn_over(self, pile: Pile, laid: Laid, turned: Laid) -> None:
        items = list(self._piles[pile.id])
        items[list(map(_laid, items)).index(laid)] = list(turned)
        self._piles[pile.id] = items

    def shuffle(self, pile: Pile) -> None:
        mixed = Counter(laid.card for laid in self.cards(pile))
        self._piles[pile.id] = []
        self._shuffled[pile.id] = {str(card): mixed[card] for card in sorted(mixed)}

    def space_of(self, pawn: Pawn) -> str:
        """Or "" while it is off the board."""
        name = self.pawns.get(pawn.id, pawn.start)
        return name if any(space.name == name for space in pawn.ground.board.spaces) else ""

    def value(self, counter: CounterKind) -> int:
        return self.counters.get(counter.id, counter.start)

    def mark(self, track: Scale) -> int:
        index = self.marks.get(track.id)
        return index if isinstance(index, int) and 0 <= index < len(track.spaces) else 0


def _laid(item: Any) -> Laid:
    return Laid(item) if isinstance(item, int) else Laid(*item)


def laid_out(equipment: Equipment, play: Json, random: Random) -> Json:
    """The start of a game, with any marks that it has already."""
    copies: Counter[CardKind] = Counter()
    piles: dict[str, list[int]] = {}
    numbers: dict[CardKind, int] = {}
    for pile, kind, count in equipment.layout:
        copies[kind] += count
        piles.setdefault(pile, []).extend([numbers.setdefault(kind, len(numbers))] * count)
    cards = [[kind.deck, kind.name, kind.id, copies[kind]] for kind in numbers]
    now = TabletopPosition(equipment, {**play, "cards": cards, "piles": piles}, random)
    for own in equipment.piles.values():
        if own.is_face_down:
            now.shuffle(own)
    for deal in equipment.deals:
        drawn = now.draw(equipment.piles[deal.source], deal.count)
        now.put(target := equipment.piles[deal.target], drawn)
        if target.is_face_down:
            now.shuffle(target)
    return {**play, **now.to_json()}


def check_position(equipment: Equipment, play: Json) -> Iterator[Problem]:
    if damaged := damaged_keys({key: _fits(play, key) for key in _SHAPES}):
        yield from damaged
        return
    found: Counter[int] = Counter()
    for name in {**play.get("shuffled", {}), **play.get("piles", {})}:
        ordered, mixed = play.get("piles", {}).get(name, ()), play.get("shuffled", {}).get(name, {})
        found.update(_laid(item).card for item in ordered)
        found.update({int(card): copies for card, copies in mixed.items()})
        if (ordered or mixed) and name not in equipment.piles:
            what = f'this game in progress has cards in "{name}", which the game no longer has'
            yield Problem(what, "Put that seat, deck or pile back, or name a new file.")
    if +found != +Counter({number: card[3] for number, card in enumerate(play.get("cards", ()))}):
        what = 'under "play", some card is missing or is in two places'
        yield Problem(what, "Use an earlier copy of this file, or name a new one.")


def _fits(play: Json, key: str) -> bool:
    try:
        if key in play:
            msgspec.convert(play[key], _SHAPES[key])
    except msgspec.ValidationError:
        return False
    return True
