"""`kitgen simulate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import say, say_json, show_problems


def simulate(
    game: opt.Game,
    seed: opt.Seed = None,
    games: Annotated[int, Option(metavar="N", help="How many starts or games.")] = 1000,
    as_json: opt.AsJson = False,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report with charts.")
    ] = None,
    paper: opt.PaperName = None,
) -> None:
    """Roll many starts to see how fair they are, or let a built-in game's bots play.

    Example: kitgen simulate abelian --games 200 --set reward_limit=0 --out report.pdf
    """
    from kitgen.game.load import read_game
    from kitgen.play.simulation import run_trial

    loaded = read_game(game)
    report = loaded.new_report()
    trial = run_trial(loaded, seed, games, out, paper, report)
    show_problems(report.warnings)
    if as_json:
        say_json(trial.to_json())
    else:
        say(*trial.lines())
        if out:
            say(f"Wrote {out}.")
