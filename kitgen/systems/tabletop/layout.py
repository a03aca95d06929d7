"""Lays a game's cards out, and checks that a saved position has each of them once."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Annotated, Any

import msgspec

from kitgen.problems import Problem
from kitgen.systems.session import Json
from kitgen.systems.system import damaged_keys
from kitgen.systems.tabletop.equipment import CardKind, Equipment
from kitgen.systems.tabletop.position import Laid, TabletopPosition, laid_of

_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class _SavedPile(msgspec.Struct):
    laid: list[int | tuple[int, str, bool]] = []
    shuffled: dict[Annotated[str, msgspec.Meta(pattern="^(0|[1-9][0-9]{0,8})$")], _Count] = {}
    shuffles: _Count = 0


_SHAPES: dict[str, Any] = {
    "cards": list[tuple[str, str, str, _Count]],
    "piles": dict[str, _SavedPile],
    "pawns": dict[str, str],
    "counters": dict[str, int],
    "marks": dict[str, Any],
    "turn": str | None,
}


def laid_out(equipment: Equipment, play: Json, random: Random) -> Json:
    """With each deck that it does not have yet."""
    saved = play.get("cards", [])
    known = {deck for deck, *_ in saved}
    if not (layout := [each for each in equipment.layout if each[1].deck not in known]):
        return play
    copies: Counter[CardKind] = Counter()
    for _, kind, count in layout:
        copies[kind] += count
    numbers = {kind: number for number, kind in enumerate(copies, len(saved))}
    cards = [*saved, *([kind.deck, kind.name, kind.id, copies[kind]] for kind in copies)]
    now, piles = TabletopPosition(equipment, {**play, "cards": cards}, random), equipment.piles
    filled: dict[str, list[Laid]] = {}
    for pile, kind, count in layout:
        filled.setdefault(pile, []).extend([Laid(numbers[kind])] * count)
    for pile, own in filled.items():
        now.put(piles[pile], own)
        if piles[pile].is_face_down:
            now.shuffle(piles[pile])
    for deal in (each for each in equipment.deals if each.source in filled):
        now.put(target := piles[deal.target], now.draw(piles[deal.source], deal.count))
        if target.is_face_down:
            now.shuffle(target)
    return {**play, **now.to_json()}


def check_position(equipment: Equipment, play: Json) -> Iterator[Problem]:
    if damaged := damaged_keys({key: _fits(play, key) for key in _SHAPES}):
        yield from damaged
        return
    found: Counter[int] = Counter()
    for name, pile in play.get("piles", {}).items():
        held = Counter(laid_of(item).card for item in pile.get("laid", ()))
        held.update({int(card): copies for card, copies in pile.get("shuffled", {}).items()})
        found.update(held)
        if +held and name not in equipment.piles:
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
