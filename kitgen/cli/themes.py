"""`kitgen themes`."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kitgen.cli.terminal import say
from kitgen.problems import Source, refusal, suggest


def themes(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A theme to copy.")] = None,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Where the copy goes. By default, my-NAME.")
    ] = None,
) -> None:
    """List the themes, or copy one to make it your own.

    Example: kitgen themes fantasy --out my-theme
    """
    from kitgen.sources.themes import BUNDLED, THEME_FILE, bundled_themes, read_theme_file

    names = bundled_themes()
    if name is None and out is None:
        say("plain: One typeface and little ink. It is the default.")
        for each in names:
            say(f"{each}: {read_theme_file(BUNDLED / each)[0].summary}")
        return
    if (name := (name or "").lower()) not in names:
        raise refusal(f'there is no theme "{name}" to copy', suggest(name, names))
    out = out or Path(f"my-{name}")
    try:
        out.mkdir(parents=True)
        for file in (BUNDLED / name).iterdir():
            shutil.copyfile(file, out / file.name)
    except FileExistsError:
        raise refusal("this is already there", "Give --out a new name.", Source(str(out))) from None
    say(f"Copied {name} to {out}. Edit its {THEME_FILE}, and choose it with: --theme {out}")
