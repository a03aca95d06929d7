"""What a game is played with. Pieces return these beside the tree, which says only how they print.

An id is the same at every table, in every edition and in every seat's copy.
"""

from dataclasses import dataclass

from kitgen.document.blocks import Panel, Tiles
from kitgen.document.board import Board


@dataclass(frozen=True)
class _Component:
    id: str
    title: str
    seat: str  # whose it is, or EVERYONE


@dataclass(frozen=True)
class Card(_Component):
    """Its panel holds its finished wording. A row's id is its `row_id`, and its title may be ""."""

    panel: Panel


@dataclass(frozen=True)
class Deck(_Component):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class PlayingBoard(_Component):
    """`panel` is the sheet that it is printed on, with any notes."""

    board: Board
    panel: Panel


@dataclass(frozen=True)
class Track(_Component):
    """`spaces` are the words on each tile."""

    tiles: Tiles
    spaces: tuple[str, ...]


@dataclass(frozen=True)
class CounterSet(_Component):
    tiles: Tiles


Component = Deck | PlayingBoard | Track | CounterSet
