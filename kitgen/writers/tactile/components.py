"""The components that can be felt, and what is said of one that cannot be made."""

from collections.abc import Iterator
from contextlib import contextmanager

from kitgen.document.components import CounterSet, Deck, PlayingBoard, Track
from kitgen.document.tree import Document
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


def tangibles(document: Document) -> Iterator[tuple[Tangible, str]]:
    """Each with the title of its table."""
    for bundle in document.bundles:
        for part in bundle.parts:
            yield from ((c, bundle.title) for c in part.components if not isinstance(c, Deck))
