"""What a game is played with. Pieces return these beside the tree, which says only how they print.

An id is the same at every table, in every edition and in every seat's copy.
"""

from msgspec import Struct

from kitgen.document.blocks import Panel, Tiles
from kitgen.document.board import Board

CardValues = tuple[tuple[str, str], ...]  # each is a label and its value


class _Component(Struct, frozen=True):
    id: str
    title: str
    seat: str  # whose it is, or EVERYONE


class Card(_Component, frozen=True):
    """Its panel holds its finished wording. A row's id is its `row_id`, and its title may be ""."""

    panel: Panel
    values: CardValues = ()  # the one or two that matter, or those that its designer chose


class Deck(_Component, frozen=True):
    cards: tuple[Card, ...]
    values_are_chosen: bool = False
    reprinted_from: tuple[Card, ...] = ()  # the whole deck, with 0 copies of those not wanted


class PlayingBoard(_Component, frozen=True):
    """`panel` is the sheet that it is printed on, with any notes."""

    board: Board
    panel: Panel


class Track(_Component, frozen=True):
    """`spaces` are the words on each tile."""

    tiles: Tiles
    spaces: tuple[str, ...]


class CounterSet(_Component, frozen=True):
    tiles: Tiles


Component = Deck | PlayingBoard | Track | CounterSet
