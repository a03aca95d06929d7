"""The components that can be felt, and what is said of one that cannot be made."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from kitgen.document.components import CounterSet, Deck, PlayingBoard, Track
from kitgen.document.tree import Board, Document, walk
from kitgen.problems import Problem, Report

Tangible = PlayingBoard | Track | CounterSet


class CannotBeMadeError(Exception):
    def __init__(self, what: str, hint: str) -> None:
        super().__init__(what)
        self.what, self.hint = what, hint


@contextmanager
def or_left_out(component: Tangible, where: str, report: Report) -> Iterator[None]:
    try:
        yield
    except CannotBeMadeError as error:
        node = component.board if isinstance(component, PlayingBoard) else component.tiles
        what = f'"{component.title}" is left out of {where}: {error.what}'
        report.add(Problem(what, error.hint, node.source, warning=True))


def boards_on_cards(document: Document) -> Iterator[tuple[Tangible, str]]:
    """Such as a secret key, which no label could hold. Each is with the title of its table."""
    for bundle in document.bundles:
        decks = (c for part in bundle.parts for c in part.components if isinstance(c, Deck))
        for deck, card in [(each, card) for each in decks for card in each.cards]:
            title = ", ".join(filter(None, (card.title or deck.title, card.panel.name)))
            for board in (b for b, _ in walk([card.panel]) if isinstance(b, Board)):
                loose = replace(board, true_size=False)  # no token stands on it
                yield PlayingBoard(card.id, title, card.seat, loose, card.panel), bundle.title


def tangibles(document: Document) -> Iterator[tuple[Tangible, str]]:
    """Each with the title of its table."""
    for bundle in document.bundles:
        for part in bundle.parts:
            yield from ((c, bundle.title) for c in part.components if not isinstance(c, Deck))
