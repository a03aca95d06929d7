"""`kitgen new`, `rulebook`, `cards`, `calibrate` and `schema`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from kitgen.cli import options as opt
from kitgen.cli.terminal import say, tell_of
from kitgen.problems import counted

if TYPE_CHECKING:
    from kitgen.kit.single_document import Result


def new(
    folder: Annotated[Path, Argument(help="A new or empty folder.")],
    origin: Annotated[
        str | None, Option("--from", metavar="GAME", help="Copy this game, and not the starter.")
    ] = None,
) -> None:
    """Start a game of your own.

    Example: kitgen new my-game
    """
    from kitgen.game.new import new_game

    say(f"Made {folder}: {', '.join(new_game(folder, origin))}.")
    path = f"{Path(folder).as_posix()}/"
    word = path if re.fullmatch(r"[\w./-]+", path) else f'"{path}"'
    say(f"Edit its game.yaml, and build it with: kitgen build {word}")


def rulebook(
    files: Annotated[list[Path], Argument(help="Markdown files, in order.")],
    out: opt.OutFile = None,
    lang: opt.Language = None,
    paper: opt.PaperName = None,
    large_print: opt.LargePrint = None,
    font: opt.Fonts = None,
    braille_table: opt.BrailleTable = "en-ueb-g2.ctb",
    braille_size: opt.BrailleSize = "40x25",
    dpi: opt.Dpi = 150,
    strict: opt.Strict = False,
    verify: opt.Verify = False,
) -> None:
    """Make an accessible rulebook from Markdown.

    Example: kitgen rulebook rules.md --out rules.pdf
    """
    from kitgen.kit.options import Output
    from kitgen.kit.single_document import make_rulebook

    output = Output(
        paper, large_print, font or (), {}, braille_table, braille_size, dpi, strict, verify
    )
    summarise(make_rulebook(files, out, lang, output))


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
    encoding: Annotated[str | None, Option(metavar="NAME", help="A text file's encoding.")] = None,
    header: Annotated[
        bool | None, Option("--header/--no-header", help="Whether a row names the columns.")
    ] = None,
    lang: opt.Language = None,
    paper: opt.PaperName = None,
    large_print: opt.LargePrint = None,
    font: opt.Fonts = None,
    layout: opt.Layout = None,
    backs: opt.Backs = None,
    bleed: opt.Bleed = None,
    gutter: opt.Gutter = None,
    offset: opt.Offset = None,
    marks: opt.Marks = None,
    braille_table: opt.BrailleTable = "en-ueb-g2.ctb",
    braille_size: opt.BrailleSize = "40x25",
    dpi: opt.Dpi = 150,
    strict: opt.Strict = False,
    verify: opt.Verify = False,
) -> None:
    """Make an accessible deck from a spreadsheet.

    Example: kitgen cards deck.csv --size tarot --back "My Game" --bleed 3mm
    """
    from kitgen.kit.options import Output
    from kitgen.kit.single_document import make_cards

    printing = opt.printing(layout, backs, bleed, gutter, offset, marks)
    output = Output(
        paper, large_print, font or (), printing, braille_table, braille_size, dpi, strict, verify
    )
    summarise(
        make_cards(
            file,
            out,
            lang,
            output,
            size=size,
            back=back,
            sheet=sheet,
            encoding=encoding,
            header=header,
        )
    )


def calibrate(
    out: opt.OutFile = None,
    paper: opt.PaperName = None,
    backs: opt.Backs = None,
    offset: opt.Offset = None,
) -> None:
    """Make a sheet that measures your printer's double-sided offset.

    Example: kitgen calibrate --backs long-edge
    """
    from kitgen.kit.options import Output
    from kitgen.kit.single_document import make_calibration

    summarise(
        make_calibration(out, Output(paper, printing=opt.printing(backs=backs, offset=offset)))
    )


def schema() -> None:
    """Print the JSON Schema of game.yaml, for an editor.

    Example: kitgen schema
    """
    from kitgen.game.schema import game_schema

    echo(game_schema(), nl=False)


def summarise(result: "Result") -> None:
    tell_of(result.warnings)
    (path, file), *others = result.files.items()
    paper = f"for {result.paper} paper" if result.paper else "at the size of a card"
    pages = f", {counted(file.pages, 'page')} {paper}" if file.pages else ""
    say(f"Wrote {path}{pages}{f' and {len(others):,} more' if others else ''}.")
    if result.verified:
        say("veraPDF passed it as PDF/UA-1.")
    if file.flip:
        say(f"Print it double-sided at actual size, flipping on the {file.flip.replace('-', ' ')}.")
