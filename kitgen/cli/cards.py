"""`kitgen cards`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import summarise


def cards(
    file: Annotated[Path, Argument(help="A CSV, TSV or XLSX file, with a card in each row.")],
    out: opt.OutFile = None,
    size: Annotated[
        str,
        Option(
            "--size",
            metavar="SIZE",
            help="poker, bridge, mini, tarot, square, a6, index, or a measure such as 63x88mm.",
        ),
    ] = "poker",
    back: Annotated[
        str, Option(metavar="TEXT", help="Words, or an image file, for the backs.")
    ] = "",
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    encoding: opt.Encoding = None,
    header: Annotated[
        bool | None, Option("--header/--no-header", help="Whether a row names the columns.")
    ] = None,
    lang: opt.Language = None,
    *,
    output: opt.CardOutput,
) -> None:
    """Make an accessible deck from a spreadsheet.

    Example: kitgen cards deck.csv --size tarot --back "My Game" --bleed 3mm
    """
    from kitgen.kit.single_deck import CardOptions, make_cards

    chosen = CardOptions(size=size, back=back, sheet=sheet, encoding=encoding, header=header)
    summarise(make_cards(file, out, lang, chosen, output))
