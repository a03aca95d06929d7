"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

GameName = Annotated[
    str, Argument(metavar="GAME", help="A built-in game, a game's folder, or a game.yaml.")
]
Seed = Annotated[
    str | None,
    Option("--seed", metavar="TEXT", help="Any text. The same seed gives the same setup."),
]
Overrides = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a key under rules. May be repeated."),
]
PaperName = Annotated[
    str | None,
    Option(
        "--paper",
        metavar="SIZE",
        help="a4, letter, a3, legal, or a size such as 200x280mm. By default, the locale's.",
    ),
]
SetupFile = Annotated[
    Path | None, Option("--setup", metavar="FILE", help="Use a saved setup, after checking it.")
]
Tables = Annotated[
    int | None, Option("--tables", metavar="N", help="How many tables, each with its own setup.")
]
Table = Annotated[int | None, Option("--table", metavar="K", help="This table alone.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON, one object to a line.")]
Strict = Annotated[bool, Option("--strict", help="Fail on warnings.")]


def comma_separated(values: list[str] | None) -> list[str]:
    """The items of an option that may be repeated, or may list several."""
    items = (item.strip().lower() for value in values or () for item in value.split(","))
    return list(dict.fromkeys(items))
