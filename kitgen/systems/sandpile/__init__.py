"""Boards of stacked tokens that topple into a shared centre, as in Abelian."""

from kitgen.systems.sandpile.system import Sandpile

__all__ = ["Sandpile"]
