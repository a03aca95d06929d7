"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def _built_in_games(incomplete: str) -> list[str]:
    """With no match, the shell offers folders."""
    from kitgen.game.ruleset import built_in_games

    return [name for name in built_in_games() if name.startswith(incomplete)]


GameName = Annotated[
    str,
    Argument(
        metavar="GAME",
        help="A built-in game, a game's folder, or a game.yaml.",
        autocompletion=_built_in_games,
    ),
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
OutFile = Annotated[
    Path | None,
    Option(
        "--out",
        metavar="FILE",
        help="Its extension picks the edition. By default, a PDF in output.",
    ),
]
Language = Annotated[
    str | None, Option("--lang", metavar="TAG", help="The text's language, such as fr.")
]
LargePrint = Annotated[
    float | None,
    Option("--large-print", metavar="POINTS", help="The least type size, from 16 to 36."),
]
Fonts = Annotated[
    list[Path] | None,
    Option("--font", metavar="FILE", help="A TrueType font for other scripts. May be repeated."),
]
Layout = Annotated[
    str | None, Option("--layout", metavar="NAME", help="sheets, or single for one card to a page.")
]
Backs = Annotated[
    str | None, Option("--backs", metavar="NAME", help="long-edge, short-edge, fold or none.")
]
Bleed = Annotated[str | None, Option("--bleed", metavar="LENGTH", help="Round each card: 3mm.")]
Gutter = Annotated[str | None, Option("--gutter", metavar="LENGTH", help="Between cards: 2mm.")]
Offset = Annotated[
    str | None, Option("--offset", metavar="X,Y", help="Move the backs right and down: 0.5mm,-1mm.")
]
Marks = Annotated[bool | None, Option("--marks/--no-marks", help="Whether to draw cut marks.")]
BrailleTable = Annotated[str, Option("--braille-table", metavar="NAME", help="A liblouis table.")]
BrailleSize = Annotated[str, Option("--braille-size", metavar="SIZE", help="Cells by lines.")]
Dpi = Annotated[int, Option("--dpi", metavar="N", help="The resolution of PNG images.")]
Verify = Annotated[bool, Option("--verify", help="Have veraPDF check the PDFs.")]
Strict = Annotated[bool, Option("--strict", help="Fail on warnings.")]


def comma_separated(values: list[str] | None) -> list[str]:
    """The items of an option that may be repeated, or may list several."""
    items = (item.strip().lower() for value in values or () for item in value.split(","))
    return list(dict.fromkeys(items))


def printing(
    layout: str | None = None,
    backs: str | None = None,
    bleed: str | None = None,
    gutter: str | None = None,
    offset: str | None = None,
    marks: bool | None = None,
) -> dict[str, str]:
    """The printing options that were given."""
    named = {"layout": layout, "backs": backs, "bleed": bleed, "gutter": gutter, "offset": offset}
    return {
        key: str(value) for key, value in (named | {"marks": marks}).items() if value is not None
    }
