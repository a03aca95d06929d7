"""`kitgen check`."""

from dataclasses import replace
from typing import Annotated

from typer import Argument

from kitgen.cli import options as opt
from kitgen.cli.terminal import say, show_problems
from kitgen.problems import KitError, counted


def check(
    game: opt.Game,
    setup_file: Annotated[
        str | None, Argument(metavar="[SETUP_FILE]", help="A setup.json, edited or not.")
    ] = None,
    paper: opt.PaperName = None,
    lang: opt.Translation = None,
    strict: opt.Strict = False,
) -> None:
    """Check a game's folder and, if one is given, a setup.

    Example: kitgen check abelian output/abelian/setup.json
    """
    from kitgen.game.load import read_game
    from kitgen.kit.build import check_game

    loaded = read_game(replace(game, language=lang))
    warnings = check_game(loaded, setup_file, paper=paper)
    if strict and warnings:
        raise KitError(*warnings)
    show_problems(warnings)
    verdict = f"{loaded.title} is valid" + (f", and {setup_file} is legal" if setup_file else "")
    say(f"{verdict}, with {counted(len(warnings), 'warning')}." if warnings else f"{verdict}.")
