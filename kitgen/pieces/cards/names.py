"""Finds cards by the names that a designer knows them by."""

from collections.abc import Sequence

from kitgen.document.tree import Panel
from kitgen.problems import refusal, suggest


def cards_named(name: str, cards: Sequence[Panel]) -> list[Panel]:
    wanted = " ".join(name.casefold().split())
    found = [card for card in cards if wanted in (card.title.casefold(), card.name.casefold())]
    if not (found and wanted):
        known = dict.fromkeys(filter(None, (card.title or card.name for card in cards)))
        raise refusal(f'there is no card named "{name}"', suggest(name, known))
    return found
