"""A table as one seat has it: the setup cut down to what that seat may see, and its own pieces."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from kitgen.document.components import Card, Component, Deck
from kitgen.document.tree import Document, Field, Sheets, Tiles, walk
from kitgen.game.load import Game
from kitgen.game.setup import Setup
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection, has_secret, reading_job
from kitgen.problems import KitError, Problem, Report


@dataclass(frozen=True)
class SeatView:
    start: Any
    documents: Mapping[str, Document]
    cards: Mapping[str, Card]  # by id: those of its decks, and those that it was dealt

    @property
    def components(self) -> Iterator[Component]:
        return (each for document in self.documents.values() for each in document.components)


class SeatViews:
    """Each is composed when it is first asked for. The referee's is that of no seat."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self._game, self._setup = game, setup
        self._composer = Composer(game, reading_job(game), has_secret=has_secret(game))
        self._views: dict[str | None, SeatView] = {}

    def __getitem__(self, seat: str | None) -> SeatView:
        if seat not in self._views:
            documents = self._documents(seat)
            decks = (c for d in documents.values() for c in d.components if isinstance(c, Deck))
            cards = {card.id: card for deck in decks for card in deck.cards}
            start = self._composer.start_seen_by(seat, self._setup)
            if seat is not None:
                every, dealt = self[None].cards, self._game.system.rows_drawn(start)
                cards |= {row: every[row] for row in dealt if row in every}
            self._views[seat] = SeatView(start, documents, cards)
        return self._views[seat]

    def faults(self) -> Sequence[Problem]:
        """Of the pieces that are left out, so that the game can still be played."""
        report = Report()
        if self._setup.start is None:
            return ()
        for name in self._game.pieces:
            with report.attempt():
                collate(self._composer, [self._setup], Report(), Selection([name]))
        return [replace(problem, warning=True) for problem in report.problems]

    def _documents(self, seat: str | None) -> dict[str, Document]:
        documents: dict[str, Document] = {}
        # Where kitgen follows the moves, a picture of the start would contradict the page.
        shows_start = not self._game.system.has_moves
        for name in self._game.pieces:
            with suppress(KitError):
                selection = Selection([name], seat, shows_start)
                documents |= collate(self._composer, [self._setup], Report(), selection)
        return {name: each for name, each in documents.items() if shows_start or not _is_kept(each)}


def _is_kept(document: Document) -> bool:
    """Whether it keeps the game on paper, with marks and writing that play would not know of."""
    body = [node for part in document.parts if part.kind != "book" for node in part.body]
    blocks = (b for node in body for b in (node.panels if isinstance(node, Sheets) else [node]))
    return any(isinstance(b, Field) or (isinstance(b, Tiles) and b.choice) for b, _ in walk(blocks))
