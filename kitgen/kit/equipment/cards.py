"""Printed cards, and drawn rows that nothing prints, as the kinds of card at a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import starmap
from textwrap import shorten

from msgspec.structs import replace

from kitgen.document.components import Card, Deck
from kitgen.document.tree import Panel
from kitgen.document.words.labels import Labels, filled
from kitgen.kit.equipment.seating import Seating
from kitgen.sources.spreadsheet.rows import is_number
from kitgen.systems.system import DrawnRow
from kitgen.systems.tabletop.equipment import CardKind
from kitgen.systems.view import Picture
from kitgen.writers.linear.panel_text import panel_text

_MAX_NAME = 80


def kinds_in(
    deck: Deck, name: str, seating: Seating, labels: Labels
) -> Iterator[tuple[Card, CardKind]]:
    """Cards that look the same are of one kind, though each has its own label."""
    kinds: dict[object, CardKind] = {}
    names = _names(deck.cards)
    backs = Counter(card.panel.back for card in deck.cards)
    for number, card in enumerate(deck.cards, 1):
        # A back that no other card has is a second face.
        back = card.panel.back if deck.cards[1:] and backs[card.panel.back] == 1 else None
        panel = replace(card.panel, copies=1, back=back, back_is_spoken=True)
        if (key := (panel, card.seat)) in kinds:
            kinds[key].numbers.append(number)
        else:
            kinds[key] = CardKind(
                name,
                card.id,
                [number],
                names[number - 1] or filled(labels.card_number, number=number),
                partial(_wording, panel, labels),
                seating.audience(card.seat),
                ", ".join(starmap(_value, card.values)),
                Picture(panel),
            )
        yield card, kinds[key]


def unprinted(deck: str, number: int, row: DrawnRow) -> CardKind:
    return CardKind(deck, row.id, [number], row.name, lambda: [row.words], frozenset())


def _value(label: str, value: str) -> str:
    return f"{label}{'' if is_number(value) else ':'} {value}" if label else value


def _names(cards: Sequence[Card]) -> list[str]:
    """Different cards that would sound the same go by the first words that tell them apart."""
    names, alike = list(map(_name, cards)), dict[object, list[int]]()
    for index, card in enumerate(cards):
        alike.setdefault((names[index], card.values, card.seat), []).append(index)
    for group in (each for each in alike.values() if each[1:]):
        lines = {index: cards[index].panel.lines for index in group}
        shared = set.intersection(*map(set, lines.values()))
        for index, own in lines.items():
            if words := next((line for line in own if line not in shared), ""):
                names[index] = shorten(f"{names[index]}: {words}", _MAX_NAME, placeholder="…")
    return names


def _name(card: Card) -> str:
    words = card.title or card.panel.name or next(iter(card.panel.lines), "")
    name = " ".join(words.split())
    return name if card.title or len(name) <= _MAX_NAME else f"{name[: _MAX_NAME - 1]}…"


def _wording(panel: Panel, labels: Labels) -> list[str]:
    """Rules come before art, since a listener cannot skip."""
    zones = tuple(sorted(panel.zones, key=lambda zone: not zone.has_words))
    lines = panel_text(replace(panel, zones=zones), labels).split("\n")
    lines.sort(key=lambda line: line.startswith(f"{labels.picture}:"))
    back = panel_text(panel.back, labels).split("\n") if panel.back else []
    return list(filter(None, [*lines, *([f"{labels.back}:", *back] if any(back) else [])]))
