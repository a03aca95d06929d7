"""A table as one seat has it: the setup cut down to what that seat may see, and its own pieces."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from kitgen.document.components import Component
from kitgen.document.tree import Document, Field, Sheets, Tiles, walk
from kitgen.game.load import Game
from kitgen.game.setup import Setup
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection, has_secret, reading_job
from kitgen.kit.rule_search import with_rules
from kitgen.problems import KitError, Problem, Report
from kitgen.writers.linear.search import Topic, topics_of


@dataclass(frozen=True)
class SeatView:
    start: Any
    documents: Mapping[str, Document]

    @property
    def components(self) -> Iterator[Component]:
        return (each for document in self.documents.values() for each in document.components)


class SeatViews:
    """Each is composed when it is first asked for. The referee's is that of no seat."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self.game, self.setup = game, setup
        self.composer = Composer(game, reading_job(game), has_secret=has_secret(game))
        self._views: dict[str | None, SeatView] = {}
        self._topics: dict[int, list[Topic]] = {}  # by the identity of their document

    def __getitem__(self, seat: str | None) -> SeatView:
        if seat not in self._views:
            start = self.composer.start_seen_by(seat, self.setup)
            self._views[seat] = SeatView(start, self._documents(seat))
        return self._views[seat]

    def rules(self, seat: str | None) -> list[Topic]:
        own = with_rules(list(self[seat].documents.values()))
        for document in own:
            if id(document) not in self._topics:
                self._topics[id(document)] = topics_of(document, self.game.look.labels)
        return [topic for document in own for topic in self._topics[id(document)]]

    def faults(self) -> Sequence[Problem]:
        """Of the pieces that are left out, so that the game can still be played."""
        report = Report()
        if self.setup.start is None:
            return ()
        for name in (name for name in self.game.pieces if name not in self[None].documents):
            with report.attempt():
                collate(self.composer, [self.setup], Report(), Selection([name]))
        return [replace(problem, warning=True) for problem in report.problems]

    def _documents(self, seat: str | None) -> dict[str, Document]:
        documents: dict[str, Document] = {}
        whole = {} if seat is None else self[None].documents
        # Where kitgen follows the moves, a picture of the start would contradict the page.
        shows_start = not self.game.system.has_moves
        for name in self.game.pieces:
            if name in whole and name not in self.composer.seated:
                documents[name] = whole[name]
                continue
            with suppress(KitError):
                selection = Selection([name], seat, shows_start, names_owners=True)
                documents |= collate(self.composer, [self.setup], Report(), selection)
        return {name: each for name, each in documents.items() if shows_start or not _is_kept(each)}


def _is_kept(document: Document) -> bool:
    """Whether it keeps the game on paper, with marks and writing that play would not know of."""
    body = [node for part in document.parts if part.kind != "book" for node in part.body]
    blocks = (b for node in body for b in (node.panels if isinstance(node, Sheets) else [node]))
    return any(isinstance(b, Field) or (isinstance(b, Tiles) and b.choice) for b, _ in walk(blocks))
