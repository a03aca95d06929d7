"""Cards gathered into a deck."""

from collections.abc import Iterable
from dataclasses import replace

from kitgen.document.tree import Panel, Printing, Sheets
from kitgen.problems import Source, refusal
from kitgen.sources.spreadsheet.copies import MAX_CARDS


def dealt(cards: Iterable[Panel], printing: Printing, source: Source | None) -> Sheets:
    """Cards as sheets. A back that several share is heard only with the first."""
    deck: list[Panel] = []
    heard: set[object] = set()
    total = 0
    for card in cards:
        total += card.copies
        if total > MAX_CARDS:
            raise refusal(f"this deck has over {MAX_CARDS:,} cards", "Split it.", source)
        if card.back and printing.backs == "none":
            card = replace(card, back=None)
        elif card.back:
            words = tuple(zone.blocks for zone in card.back.zones)
            card = replace(card, back_is_heard=bool(words) and words not in heard)
            heard.add(words)
        deck.append(card)
    return Sheets(tuple(deck), printing, source=source)
