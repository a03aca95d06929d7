"""`kitgen odds`, `kitgen simulate` and `kitgen play`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kitgen.cli.options import AsJson, GameName, Overrides, PaperName, Seed, SetupFile, Table
from kitgen.cli.terminal import say, say_json, tell_of


def odds(
    dice: Annotated[list[str], Argument(help="Up to 120 dice, of 4, 6 or 8 sides.")],
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of a roll in Brain Bugs vs Cyber Minds.

    Example: kitgen odds 3d4 2d6 1d8
    """
    from kitgen.systems.pyramid.pools import odds_json, odds_lines, parse_pool

    pool = parse_pool(dice)
    if as_json:
        say_json(json.dumps(odds_json(pool)))
    else:
        say(*odds_lines(pool))


def simulate(
    game: GameName,
    seed: Seed = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    overrides: Overrides = None,
    as_json: AsJson = False,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report with charts.")
    ] = None,
    paper: PaperName = None,
) -> None:
    """Let bots play many games, to see what an option does.

    Example: kitgen simulate abelian --games 200 --set reward_limit=0 --out report.pdf
    """
    from kitgen.game.load import load_game
    from kitgen.game.setup import checked_seed, new_seed
    from kitgen.kit.options import Output
    from kitgen.kit.single_document import write_document
    from kitgen.play import simulation
    from kitgen.writers import formats as editions

    loaded = load_game(game, overrides or ())
    output = Output(paper)
    medium = output.medium(loaded.theme, loaded.words, loaded.fonts)
    if out:
        editions.format_of(out)  # before the long part
    trial = simulation.simulate(loaded, new_seed() if seed is None else checked_seed(seed), games)
    if out:
        write_document(trial.document(), out, medium, output, loaded.report)
    tell_of(loaded.report.warnings)
    if as_json:
        say_json(trial.to_json())
    else:
        say(*trial.lines(), *([f"Wrote {out}."] if out else []))


def play(
    game: GameName,
    state: Annotated[
        Path,
        Option(metavar="FILE", help="A copy of a setup.json, or a game to resume. It is saved to."),
    ],
    setup_file: SetupFile = None,
    seed: Seed = None,
    table: Table = None,
    overrides: Overrides = None,
) -> None:
    """Keep the board at a prompt, a line at a time. It reads a pipe too.

    Example: kitgen play abelian --state tonight.json --setup output/abelian/setup.json
    """
    from kitgen.game.load import load_game
    from kitgen.play.saved_game import QUIT, Play

    session = Play(
        load_game(game, overrides or ()), state, setup=setup_file, seed=seed, table=table
    )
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
