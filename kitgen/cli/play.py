"""`kitgen play`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import say, tell_of


def play(
    game: opt.Game,
    state: Annotated[
        Path,
        Option(metavar="FILE", help="A copy of a setup.json, or a game to resume. It is saved to."),
    ],
    setup_file: opt.SetupFile = None,
    seed: opt.Seed = None,
    table: opt.Table = None,
) -> None:
    """Keep the board at a prompt, a line at a time. It reads a pipe too.

    Example: kitgen play abelian --state tonight.json --setup output/abelian/setup.json
    """
    from kitgen.game.load import read_game
    from kitgen.play.saved_game import QUIT, Play

    session = Play(read_game(game), state, setup=setup_file, seed=seed, table=table)
    tell_of(session.warnings)
    say(session.greeting)
    for line in _typed_lines():
        if line.lower() in QUIT:
            break
        if line and not line.startswith("#"):
            say(*session.answer(line))


def _typed_lines() -> Iterator[str]:
    prompt = "> " if sys.stdin.isatty() else ""
    try:
        while True:
            yield input(prompt).lstrip("\ufeff").strip()
    except EOFError:
        return
