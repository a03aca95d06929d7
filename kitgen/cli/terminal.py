"""Plain lines for the terminal: results on stdout, and problems on stderr."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import ParamSpec

import typer

from kitgen.problems import KitError, Problem

_MOST_PROBLEMS_SHOWN = 200
P = ParamSpec("P")


def _harmless(text: str) -> str:
    """Users' text cannot move the cursor or recolour the terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def say(*lines: str) -> None:
    for line in lines:
        typer.echo(_harmless(line))


def tell_of(problems: Iterable[Problem]) -> None:
    problems = list(problems)
    for problem in problems[:_MOST_PROBLEMS_SHOWN]:
        typer.echo(_harmless(str(problem)), err=True)
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        typer.echo(f"There are {len(problems) - _MOST_PROBLEMS_SHOWN:,} more.", err=True)


def reporting(command: Callable[P, None]) -> Callable[P, None]:
    """Make a command end on bad input with its problems and exit status 1."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except KitError as error:
            tell_of(error.problems)
            raise typer.Exit(1) from None

    return run
