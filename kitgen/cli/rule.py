"""`kitgen rule`."""

from typing import Annotated

from typer import Argument, Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import say


def rule(
    book: Annotated[
        str,
        Argument(
            metavar="GAME|FILE",
            help="A built-in game, a game's folder, or whatever kitgen rulebook reads.",
            autocompletion=opt.built_in_names,
        ),
    ],
    words: Annotated[
        list[str], Argument(metavar="WORD...", help="A few words, a heading or a question.")
    ],
    passages: Annotated[int, Option(metavar="N", min=1, help="How many to give at most.")] = 3,
    overrides: opt.Overrides = None,
    encoding: opt.Encoding = None,
) -> None:
    """Look a rule up: the passages that match, best first.

    Example: kitgen rule abelian when does a tower topple
    """
    from kitgen.game.ruleset import GameChoice
    from kitgen.kit.open_rules import open_rules
    from kitgen.kit.rule_search import look_up, what_to_ask
    from kitgen.problems import Source, refusal

    typed, topics = " ".join(words), open_rules(GameChoice(book, overrides or (), encoding))
    if not topics:
        what = "there are no rules here that every player may read"
        raise refusal(what, "Name the rulebook's own file.", Source(book))
    if not (lines := look_up(typed, topics, passages)):
        raise refusal(f'the rules say nothing of "{typed}"', what_to_ask(topics), Source(book))
    say(*lines)
