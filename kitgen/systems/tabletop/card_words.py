"""Cards and piles in words, as one seat may hear them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kitgen.problems import counted, series
from kitgen.systems.tabletop.equipment import CardKind, Pile, among
from kitgen.systems.tabletop.position import Laid, TabletopPosition

_MAX_NAMED_IN_A_MOVE = 12


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(kinds: Iterable[CardKind]) -> list[str]:
    """Like cards are said once."""
    counts = Counter(kinds).items()
    return [kind.spoken if n == 1 else f"{n} copies of {kind.spoken}" for kind, n in counts]


def moved_cards(known: Sequence[CardKind], total: int) -> str:
    names, unseen = listed(known), total - len(known)
    if len(names) > _MAX_NAMED_IN_A_MOVE:
        return counted(total, "card")
    if unseen:
        names.append(counted(unseen, "other card" if names else "card") if total > 1 else "a card")
    return series(names)


def pile_name(pile: Pile, seat: str | None) -> str:
    return pile.title if pile.is_known_to(seat) else "a pile"


def face_down_names(now: TabletopPosition, pile: Pile) -> list[tuple[str, Laid]]:
    down = (laid for laid in now.cards(pile) if laid.is_down)
    return [(f"face-down card {number}", laid) for number, laid in enumerate(down, 1)]


def count_line(now: TabletopPosition, pile: Pile) -> str:
    has = f"has {counted(count, 'card')}" if (count := now.count(pile)) else "is empty"
    return f"{capital(pile.title)} {has}."


def pile_line(now: TabletopPosition, pile: Pile, seat: str | None) -> str:
    cards = [] if pile.is_face_down or not among(seat, pile.seen_by) else now.cards(pile)
    if not cards:
        return count_line(now, pile)
    opening = count_line(now, pile).removesuffix(".")
    if pile.role == "discard":
        return f"{opening}, from the top: {series(listed(map(now.kind, reversed(cards))))}."
    if pile.role != "table":
        return f"{opening}: {series(listed(map(now.kind, cards)))}."
    names: dict[str, list[str]] = {laid.by: [] for laid in cards}
    for by, own in names.items():
        own += listed(now.kind(laid) for laid in cards if laid.by == by and not laid.is_down)
    for name, laid in face_down_names(now, pile):
        is_known = now.shows(pile, laid, seat)
        names[laid.by].append(f"{now.kind(laid).spoken}, face down" if is_known else name)
    groups = (f"From {now.equipment.title_of(by)}: {series(own)}." for by, own in names.items())
    return " ".join([f"{opening}.", *groups])
