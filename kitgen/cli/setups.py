"""`kitgen setup` and `kitgen check`."""

from typing import Annotated

from typer import Argument

from kitgen.cli.options import (
    AsJson,
    GameName,
    Overrides,
    PaperName,
    Seed,
    Strict,
    Table,
    Tables,
)
from kitgen.cli.terminal import say, say_json, tell_of
from kitgen.problems import KitError, counted


def setup(
    game: GameName,
    seed: Seed = None,
    tables: Tables = None,
    table: Table = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Roll a starting setup, and give it in words or as JSON.

    Example: kitgen setup brain-bugs --seed oak --set setting=monastery
    """
    from kitgen.game.ruleset import load_rules
    from kitgen.game.setup import new_seed, roll_setup, table_numbers

    loaded, chosen = load_rules(game, overrides or ()), new_seed() if seed is None else seed
    setups = [roll_setup(loaded, chosen, number) for number in table_numbers(tables, table)]
    tell_of(loaded.report.warnings)
    for rolled in setups:
        if as_json:
            say_json(rolled.to_json())
        else:
            say(*[""] * (rolled is not setups[0]))
            say(f"{loaded.title}, table {rolled.table}, seed {rolled.seed}.")
            say(*loaded.system.describe(rolled.start))


def check(
    game: GameName,
    setup_file: Annotated[
        str | None, Argument(metavar="[SETUP_FILE]", help="A setup.json, edited or not.")
    ] = None,
    overrides: Overrides = None,
    paper: PaperName = None,
    strict: Strict = False,
) -> None:
    """Check a game's folder and, if one is given, a setup.

    Example: kitgen check abelian output/abelian/setup.json
    """
    from kitgen.game.load import load_game
    from kitgen.kit.build import check_game

    loaded = load_game(game, overrides or ())
    warnings = check_game(loaded, setup_file, paper=paper)
    if strict and warnings:
        raise KitError(*warnings)
    tell_of(warnings)
    verdict = f"{loaded.title} is sound" + (f", and {setup_file} is legal" if setup_file else "")
    say(f"{verdict}, with {counted(len(warnings), 'warning')}." if warnings else f"{verdict}.")
