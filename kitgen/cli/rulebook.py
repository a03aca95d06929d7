"""`kitgen rulebook`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from kitgen.cli import options as opt
from kitgen.cli.terminal import summarise


def rulebook(
    files: Annotated[list[Path], Argument(help="Markdown files, in order.")],
    out: opt.OutFile = None,
    lang: opt.Language = None,
    *,
    output: opt.Output,
) -> None:
    """Make an accessible rulebook from Markdown.

    Example: kitgen rulebook rules.md --out rules.pdf
    """
    from kitgen.kit.single_rulebook import make_rulebook

    summarise(make_rulebook(files, out, lang, output))
