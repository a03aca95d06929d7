"""`kitgen new`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kitgen.cli.cards import DeckOptions
from kitgen.cli.terminal import say, show_problems


def new(
    folder: Annotated[Path, Argument(help="A new or empty folder.")],
    origin: Annotated[
        str | None,
        Option(
            "--from",
            metavar="GAME|FILE",
            help="Copy this game, or make one of this list of cards or folder of images.",
        ),
    ] = None,
    *,
    deck: DeckOptions,
) -> None:
    """Start a game of your own.

    Example: kitgen new my-game --from deck.xlsx
    """
    from kitgen.kit.standalone.new_from_list import new_game_or_deck
    from kitgen.problems import Report

    names = new_game_or_deck(folder, origin, deck, report := Report())
    show_problems(report.warnings)
    say(*report.remarks, f"Made {folder}: {', '.join(names)}.")
    path = f"{Path(folder).as_posix()}/"
    word = path if re.fullmatch(r"[\w./-]+", path) else f'"{path}"'
    say(f"Edit its game.yaml, and build it with: kitgen build {word}")
