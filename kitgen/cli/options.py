"""Arguments and options that several commands share."""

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
Strict = Annotated[bool, Option("--strict", help="Fail on warnings.")]


def comma_separated(values: list[str] | None) -> list[str]:
    """The items of an option that may be repeated, or may list several."""
    items = (item.strip().lower() for value in values or () for item in value.split(","))
    return list(dict.fromkeys(items))
