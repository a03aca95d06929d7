"""`kitgen games` and `kitgen build`."""

from typing import Annotated

from typer import Option

from kitgen.cli.options import (
    GameName,
    Overrides,
    PaperName,
    Seed,
    SetupFile,
    Strict,
    Table,
    Tables,
    comma_separated,
)
from kitgen.cli.terminal import progress_bar, say, tell_of
from kitgen.problems import counted, series


def games() -> None:
    """List the built-in games.

    Example: kitgen games
    """
    from kitgen.game import built_in_games, load_game

    for game in map(load_game, built_in_games()):
        say(f"{game.name}: {game.title}. {game.summary}")


def build(
    game: GameName,
    out: Annotated[
        str | None, Option(metavar="DIR", help="The kit's folder. By default, output/GAME.")
    ] = None,
    seed: Seed = None,
    setup_file: SetupFile = None,
    tables: Tables = None,
    table: Table = None,
    overrides: Overrides = None,
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Build this document alone. May be repeated.")
    ] = None,
    paper: PaperName = None,
    formats: Annotated[
        list[str] | None, Option("--format", metavar="LIST", help="The editions to write: pdf.")
    ] = None,
    strict: Strict = False,
) -> None:
    """Build a game's printable kit.

    Example: kitgen build abelian --seed oak --paper letter --set players=3
    """
    from kitgen.editions import FORMATS
    from kitgen.game import load_game
    from kitgen.kit import build_kit

    loaded = load_game(game, overrides or ())
    with progress_bar("Building", wanted=(tables or 1) > 1 or bool(setup_file)) as progress:
        kit = build_kit(
            loaded,
            out,
            seed=seed,
            setup=setup_file,
            tables=tables,
            table=table,
            paper=paper,
            only=comma_separated(only),
            formats=comma_separated(formats) or FORMATS,
            strict=strict,
            progress=progress,
        )
    tell_of(kit.warnings)
    room = f" for {len(kit.tables):,} tables" if len(kit.tables) > 1 else ""
    room = room or (f" for table {kit.tables[0]}" if kit.tables[0] > 1 else "")
    say(f"Built {loaded.title}{room} on {kit.paper} paper, with seed {kit.seed}, in {kit.folder}:")
    for name, pages in kit.pages.items():
        say(f"  {name}, {counted(pages, 'page')}" if pages else f"  {name}")
    for name, new_name in kit.set_aside.items():
        say(f"You had changed {name}, so it is kept as {new_name}.")
    if kit.removed:
        say(f"Removed from the previous kit: {series(kit.removed)}.")
    if "kit.pdf" in kit.pages:
        say(f"Print {kit.folder / 'kit.pdf'} single-sided, at actual size.")
