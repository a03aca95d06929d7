"""The components that can be felt, and what is said of one that cannot be made."""

from collections.abc import Iterator

from kitgen.document.components import CounterSet, Deck, PlayingBoard, Track
from kitgen.document.tree import Document
from kitgen.problems import Problem, Report, Source

Tangible = PlayingBoard | Track | CounterSet


class CannotBeMadeError(Exception):
    def __init__(self, what: str, hint: str) -> None:
        super().__init__(what)
        self.what, self.hint = what, hint

    def tell(self, component: Tangible, where: str, report: Report) -> None:
        node = component.board if isinstance(component, PlayingBoard) else component.tiles
        what = f'"{component.title}" is left out of {where}: {self.what}'
        report.add(Problem(what, self.hint, node.source, warning=True))


def tangibles(document: Document) -> Iterator[tuple[Tangible, str]]:
    """Each with the title of its table."""
    for bundle in document.bundles:
        for part in bundle.parts:
            yield from ((c, bundle.title) for c in part.components if not isinstance(c, Deck))


def nothing_to_make(name: str, needs: str) -> Problem:
    what = f"nothing here has {needs}, so there are no {name} files"
    return Problem(what, "Leave that format out.", Source("--format"), warning=True)
