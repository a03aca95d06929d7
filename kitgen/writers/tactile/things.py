"""Finds what a document has to be handled: boards, tracks, counters and decks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kitgen.document import tree
from kitgen.document.board import Board
from kitgen.document.tree import Document, Panel, Sheets, Tiles, plain_text
from kitgen.problems import Problem, Report, Source


@dataclass(frozen=True)
class Thing:
    """A board, a track or a set of counters, with the nearest heading and its table's title."""

    title: str
    node: Board | Tiles
    table: str = ""


class CannotBeMadeError(Exception):
    def __init__(self, what: str, hint: str) -> None:
        super().__init__(what)
        self.what, self.hint = what, hint

    def tell(self, thing: Thing, where: str, report: Report) -> None:
        what = f'"{thing.title}" is left out of {where}: {self.what}'
        report.add(Problem(what, self.hint, thing.node.source, warning=True))


def things_in(document: Document) -> Iterator[Thing]:
    for bundle in document.bundles:
        for part in bundle.parts:
            if part.kind != "book":  # whose boards are examples
                for title, node in _found(part.body, part.title):
                    yield Thing(title, node, bundle.title)


def words_on(panel: Panel) -> list[str]:
    """Each line of words on a card, a counter or a space, without what its pictures show."""
    blocks = (block for zone in panel.zones for block in zone.blocks)
    texts = (b.inlines for b in blocks if isinstance(b, tree.Heading | tree.Paragraph))
    lines = (tuple(i for i in text if not isinstance(i, tree.Drawing)) for text in texts)
    return list(filter(None, map(plain_text, lines)))


def nothing_to_make(name: str, needs: str) -> Problem:
    what = f"nothing here has {needs}, so there are no {name} files"
    return Problem(what, "Leave that format out.", Source("--format"), warning=True)


def _found(nodes: Iterable[object], title: str) -> Iterator[tuple[str, Board | Tiles]]:
    for node in nodes:
        match node:
            case Board():
                yield title, node
            case Tiles() if node.track or node.are_counters:
                yield title, node
            case tree.Section():
                yield from _found(node.blocks, plain_text(node.heading.inlines) or title)
            case Sheets():
                yield from _found(node.panels, title)
            case Panel():
                own = node.title or node.tab
                yield from _found((b for zone in node.zones for b in zone.blocks), own or title)
            case tree.Note():
                yield from _found(node.blocks, title)
            case tree.Columns():
                yield from _found((block for column in node.columns for block in column), title)
