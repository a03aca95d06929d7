"""Cards gathered into a deck."""

from collections.abc import Iterable

from msgspec.structs import replace

from kitgen.document.components import Card
from kitgen.document.tree import Printing, Sheets
from kitgen.problems import Source, refusal
from kitgen.sources.spreadsheet.copies import MAX_CARDS


def dealt(
    cards: Iterable[Card], printing: Printing, source: Source | None
) -> tuple[Sheets, tuple[Card, ...]]:
    """Cards as they are printed. A back that several share is heard only with the first."""
    deck: list[Card] = []
    spoken: set[object] = set()
    total = 0
    for card in cards:
        panel = card.panel
        total += panel.copies
        if total > MAX_CARDS:
            raise refusal(f"this deck has over {MAX_CARDS:,} cards", "Split it.", source)
        if panel.back and printing.backs == "none":
            panel = replace(panel, back=None)
        elif panel.back:
            words = tuple(zone.blocks for zone in panel.back.zones)
            panel = replace(panel, back_is_spoken=bool(words) and words not in spoken)
            spoken.add(words)
        deck.append(replace(card, panel=panel))
    return Sheets(tuple(card.panel for card in deck), printing, source=source), tuple(deck)
