"""`kitgen play`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kitgen.cli import options as opt
from kitgen.cli.cards import DeckOptions
from kitgen.cli.terminal import say, show_problems

if TYPE_CHECKING:
    from kitgen.game.load import Game
    from kitgen.play.opening import Opening

State = Annotated[
    Path,
    Option(metavar="FILE", help="A copy of a setup.json, or a game to resume. It is saved to."),
]


def _opening(
    setup_file: opt.SetupFile = None,
    seed: opt.Seed = None,
    table: opt.Table = None,
    blank: Annotated[
        bool, Option("--blank", help="Let the group invent its own setting and cast.")
    ] = False,
    cast: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="As --blank, from a filled-in PDF or a page's export. May be repeated.",
        ),
    ] = None,
) -> "Opening":
    from kitgen.play.opening import Opening
    from kitgen.systems.system import Invention

    return Opening(setup_file, seed, table, Invention(blank or bool(cast), cast or ()))


OpeningOptions = Annotated["Opening", _opening]


def _played(
    game: Annotated[
        str,
        Argument(
            metavar="GAME|FILE",
            help="A built-in game, a game's folder, or a list of cards.",
            autocompletion=opt.built_in_names,
        ),
    ],
    players: opt.Players = None,
    overrides: opt.Overrides = None,
    *,
    deck: DeckOptions,
) -> Callable[[], "Game"]:
    from kitgen.game.ruleset import GameChoice
    from kitgen.kit.standalone.list_game import game_or_list

    return partial(
        game_or_list, GameChoice(game, opt.with_players(overrides, players), deck.encoding), deck
    )


Played = Annotated[Callable[[], "Game"], _played]


def play(game: Played, state: State, opening: OpeningOptions) -> None:
    """Keep the game at a prompt, a line at a time. It reads a pipe too.

    Example: kitgen play abelian --state tonight.json --setup output/abelian/setup.json
    """
    from kitgen.play.saved_game import QUIT, Play

    session = Play(game(), state, opening)
    show_problems(session.warnings)
    say(f"{session.greeting} Type help for the commands.")
    for line in _typed_lines():
        if line.lower() in QUIT:
            break
        if line and not line.startswith("#"):
            say(*session.answer(line).lines)


def _typed_lines() -> Iterator[str]:
    if sys.stdin is None:  # it was closed, so nothing can be typed
        return
    prompt = "> " if sys.stdin.isatty() else ""
    try:
        while True:
            yield input(prompt).lstrip("\ufeff").strip()
    except EOFError:
        return
