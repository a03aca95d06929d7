"""Printable, screen-reader-accessible kits for tabletop games.

The names in `__all__` are the whole public API. Every submodule is private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kitgen.problems import KitError, Problem
from kitgen.version import VERSION

if TYPE_CHECKING:
    from kitgen.game.load import load_game
    from kitgen.game.setup import roll_setup
    from kitgen.kit.build import build_kit, check_game

__version__ = VERSION
__all__ = ["KitError", "Problem", "build_kit", "check_game", "load_game", "roll_setup"]

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "load_game": "game.load",
    "roll_setup": "game.setup",
    "build_kit": "kit.build",
    "check_game": "kit.build",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'kitgen' has no attribute {name!r}")
    return getattr(import_module(f"kitgen.{_HOMES[name]}"), name)
