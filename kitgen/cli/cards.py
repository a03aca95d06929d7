"""`kitgen cards`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import summarise
from kitgen.problems import Source

if TYPE_CHECKING:
    from kitgen.kit.standalone.deck import CardOptions
    from kitgen.pieces.cards.column_roles import ColumnChoices


def _columns(
    title_column: Annotated[
        str | None, Option(metavar="NAME", help="The cards' names, or none.")
    ] = None,
    text_column: Annotated[str | None, Option(metavar="NAME", help="The main text.")] = None,
    copies_column: Annotated[str | None, Option(metavar="NAME", help="How many of each.")] = None,
    image_column: Annotated[str | None, Option(metavar="NAME", help="Files of pictures.")] = None,
    hide: Annotated[
        list[str] | None, Option(metavar="NAME", help="Leave a column out. May be repeated.")
    ] = None,
    show: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Print a column of ids or web addresses. May be repeated."),
    ] = None,
    markdown: Annotated[
        bool | None,
        Option(
            "--markdown/--no-markdown",
            help="Set all Markdown in cells, or none. By default, **bold** and <br> are set.",
        ),
    ] = None,
) -> "ColumnChoices":
    from kitgen.pieces.cards.column_roles import ColumnChoices
    from kitgen.sources.files import Written

    given = opt.given(
        title=title_column, text=text_column, copies=copies_column, image=image_column
    )
    named = {role: Written(name, Source(f"--{role}-column")) for role, name in given.items()}
    hidden = tuple(Written(name, Source("--hide")) for name in hide or ())
    shown = tuple(Written(name, Source("--show")) for name in show or ())
    return ColumnChoices(**named, hide=hidden, show=shown, markdown=markdown)


def _deck(
    title: Annotated[str, Option(metavar="TEXT", help="By default, the file's name.")] = "",
    size: Annotated[
        str,
        Option(
            "--size",
            metavar="SIZE",
            help="poker, bridge, mini, tarot, square, a6, index, or a measure such as 63x88mm.",
        ),
    ] = "poker",
    shape: Annotated[str, Option(metavar="NAME", help="box, circle or hex.")] = "box",
    back: Annotated[
        str, Option(metavar="TEXT", help="Words, or an image file, for the backs.")
    ] = "",
    sheet: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A workbook's sheet, or all. May be repeated."),
    ] = None,
    encoding: opt.Encoding = None,
    header: Annotated[
        bool | None, Option("--header/--no-header", help="Whether a row names the columns.")
    ] = None,
    lang: opt.Language = None,
    value: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A column for hands and braille labels. May be repeated."),
    ] = None,
    *,
    columns: Annotated["ColumnChoices", _columns],
) -> "CardOptions":
    from kitgen.kit.standalone.deck import CardOptions

    return CardOptions(
        language=lang,
        title=title,
        size=size,
        shape=shape,
        back=back,
        sheets=sheet or (),
        encoding=encoding,
        header=header,
        columns=columns,
        values=value or (),
    )


DeckOptions = Annotated["CardOptions", _deck]


def cards(
    file: Annotated[
        Path, Argument(help="A CSV, XLSX, ODS, JSON or YAML file, or a folder of images.")
    ],
    out: opt.OutFile = None,
    formats: Annotated[
        list[str] | None,
        Option("--format", metavar="LIST", help="Such as labels, tts or vtt, named as --out is."),
    ] = None,
    *,
    deck: DeckOptions,
    output: opt.CardOutput,
) -> None:
    """Make an accessible deck from a list of cards.

    Example: kitgen cards deck.csv --hide Notes --back "My Game" --bleed 3mm
    """
    from kitgen.kit.standalone.deck import make_cards

    summarise(make_cards(file, out, deck, replace(output, formats=opt.comma_separated(formats))))
