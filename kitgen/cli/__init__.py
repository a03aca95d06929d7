"""The command line. Commands parse, call and report, and import what they call only when run."""

import gc
import os
import signal
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from kitgen.cli.commands import LazyCommands
from kitgen.version import VERSION

# No boxes and no colour: the terminal is read by screen readers too.
app = typer.Typer(
    name="kitgen",
    cls=LazyCommands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"kitgen {VERSION}")
        raise typer.Exit


@app.callback()
def _kitgen(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a tabletop game into a printable kit that screen readers can read too.

    Example: kitgen build abelian
    """


def main() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Being told to stop unwinds like Ctrl-C, so that a half-replaced kit is put back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # kitgen needs none, and pydantic would search every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # A build makes a great many small objects and hardly any cycles.
    gc.set_threshold(1_000_000, 50, 100)
    try:
        app(prog_name="kitgen")
    finally:
        gc.freeze()  # or Python searches them all for cycles on its way out
