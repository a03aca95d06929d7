"""`kitgen setup`."""

from kitgen.cli import options as opt
from kitgen.cli.terminal import say, say_json, show_problems


def setup(
    game: opt.Game,
    seed: opt.Seed = None,
    tables: opt.Tables = None,
    table: opt.Table = None,
    as_json: opt.AsJson = False,
) -> None:
    """Roll a starting setup, and give it in words or as JSON.

    Example: kitgen setup brain-bugs --seed oak --set setting=monastery
    """
    from kitgen.game.ruleset import load_rules
    from kitgen.game.setup import new_seed, roll_setups, table_numbers

    loaded = load_rules(game)
    # Only the rules are read here, so any draw that is not seen by all may be a secret.
    chosen = new_seed(guards_a_secret=bool(loaded.system.sharing)) if seed is None else seed
    report = loaded.new_report()
    setups = roll_setups(loaded, chosen, table_numbers(tables, table), report)
    show_problems(report.warnings)
    for rolled in setups:
        if as_json:
            say_json(rolled.to_json())
        else:
            if rolled is not setups[0]:
                say("")
            say(f"{loaded.title}, table {rolled.table}, seed {rolled.seed}.")
            say(*loaded.system.describe(rolled.start))
