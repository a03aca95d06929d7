"""Finds cards by the names that a designer knows them by."""

from collections.abc import Sequence

from kitgen.document.tree import Panel
from kitgen.problems import refusal, suggest


def is_named(card: Panel, name: str) -> bool:
    wanted = " ".join(name.casefold().split())
    return bool(wanted) and wanted in (card.title.casefold(), card.name.casefold())


def cards_named(name: str, cards: Sequence[Panel]) -> list[Panel]:
    found = [card for card in cards if is_named(card, name)]
    if not found:
        known = dict.fromkeys(filter(None, (card.title or card.name for card in cards)))
        raise refusal(f'there is no card named "{name}"', suggest(name, known))
    return found
