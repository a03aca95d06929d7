"""`kitgen new`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kitgen.cli.terminal import say


def new(
    folder: Annotated[Path, Argument(help="A new or empty folder.")],
    origin: Annotated[
        str | None, Option("--from", metavar="GAME", help="Copy this game, and not the starter.")
    ] = None,
) -> None:
    """Start a game of your own.

    Example: kitgen new my-game
    """
    from kitgen.game.new import new_game

    say(f"Made {folder}: {', '.join(new_game(folder, origin))}.")
    path = f"{Path(folder).as_posix()}/"
    word = path if re.fullmatch(r"[\w./-]+", path) else f'"{path}"'
    say(f"Edit its game.yaml, and build it with: kitgen build {word}")
