"""Arguments and options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from kitgen.game.ruleset import GameChoice
    from kitgen.kit.job.options import OutputOptions

Encoding = Annotated[
    str | None, Option(metavar="NAME", help="A spreadsheet's encoding, if not UTF-8.")
]
Overrides = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a key under rules. May be repeated."),
]
Players = Annotated[int | None, Option("--players", metavar="N", help="How many seats.")]


def with_players(overrides: list[str] | None, players: int | None) -> list[str]:
    return [*(overrides or ()), *([] if players is None else [f"players={players}"])]


def built_in_names(incomplete: str) -> list[str]:
    """With no match, the shell offers folders."""
    from kitgen.game.ruleset import built_in_games

    return [name for name in built_in_games() if name.startswith(incomplete)]


def _game(
    game: Annotated[
        str,
        Argument(
            metavar="GAME",
            help="A built-in game, a game's folder, or a game.yaml.",
            autocompletion=built_in_names,
        ),
    ],
    overrides: Overrides = None,
    players: Players = None,
    encoding: Encoding = None,
) -> "GameChoice":
    from kitgen.game.ruleset import GameChoice

    return GameChoice(game, with_players(overrides, players), encoding)


Game = Annotated["GameChoice", _game]
Seed = Annotated[
    str | None,
    Option("--seed", metavar="TEXT", help="Any text. The same seed gives the same setup."),
]
PaperName = Annotated[
    str | None,
    Option(
        "--paper",
        metavar="SIZE",
        help="a4, letter, a5, half-letter, a3, legal, a4-landscape and so on, or 200x280mm. "
        "By default, the locale's.",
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
Translation = Annotated[
    str | None, Option("--lang", metavar="TAG", help="One of the game's translations, such as fr.")
]
Backs = Annotated[
    str | None, Option("--backs", metavar="NAME", help="long-edge, short-edge, fold or none.")
]
Offset = Annotated[
    str | None, Option("--offset", metavar="X,Y", help="Move the backs right and down: 0.5mm,-1mm.")
]
Draft = Annotated[bool, Option("--draft", help="Outline zones, and build even if text overflows.")]
Strict = Annotated[bool, Option("--strict", help="Fail on warnings.")]


def comma_separated(values: list[str] | None) -> list[str]:
    """The items of an option that may be repeated, or may list several."""
    items = (item.strip().lower() for value in values or () for item in value.split(","))
    return list(dict.fromkeys(items))


def _output(
    paper: PaperName = None,
    large_print: Annotated[
        float | None, Option(metavar="POINTS", help="The least type size, from 16 to 36.")
    ] = None,
    theme: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="plain, modern, storybook, fantasy, antique, future, or a theme's folder.",
        ),
    ] = None,
    font: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A font for other scripts. May be repeated."),
    ] = None,
    typeface: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="The font to set the text in. A second sets the headings."),
    ] = None,
    icons: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A set of icons in Iconify's JSON format. May be repeated."),
    ] = None,
    hyphenate: Annotated[bool, Option("--hyphenate", help="Hyphenate narrow text.")] = False,
    braille_table: Annotated[
        str | None, Option(metavar="NAME", help="A liblouis table. By default, the language's.")
    ] = None,
    braille_size: Annotated[str, Option(metavar="SIZE", help="Cells by lines.")] = "40x25",
    dpi: Annotated[int, Option(metavar="N", help="The resolution of PNG images.")] = 150,
    image_dpi: Annotated[
        int, Option(metavar="N", help="Reduce a PDF's images to this. 0 keeps every pixel.")
    ] = 300,
    strict: Strict = False,
    verify: Annotated[bool, Option("--verify", help="Have veraPDF check the PDFs.")] = False,
) -> "OutputOptions":
    from kitgen.kit.job.options import OutputOptions

    return OutputOptions(
        paper=paper,
        large_print=large_print,
        theme=theme,
        fonts=font or (),
        typefaces=typeface or (),
        icons=icons or (),
        hyphenate=hyphenate,
        braille_table=braille_table,
        braille_size=braille_size,
        dpi=dpi,
        image_dpi=image_dpi,
        strict=strict,
        verify=verify,
    )


Output = Annotated["OutputOptions", _output]


def _card_output(
    output: Output,
    layout: Annotated[
        str | None, Option(metavar="NAME", help="sheets, or single for one card to a page.")
    ] = None,
    backs: Backs = None,
    bleed: Annotated[str | None, Option(metavar="LENGTH", help="Round each card: 3mm.")] = None,
    gutter: Annotated[str | None, Option(metavar="LENGTH", help="Between cards: 2mm.")] = None,
    offset: Offset = None,
    margin: Annotated[
        str | None, Option(metavar="LENGTH", help="Round a sheet: 6mm puts nine cards on Letter.")
    ] = None,
    marks: Annotated[
        bool | None, Option("--marks/--no-marks", help="Whether to draw cut marks.")
    ] = None,
    draft: Draft = False,
    card: Annotated[
        list[str] | None, Option(metavar="NAME", help="Reprint this card. May be repeated.")
    ] = None,
    changed: Annotated[
        bool, Option("--changed", help="Reprint the cards that differ from the last build.")
    ] = False,
    shop: Annotated[
        str | None, Option(metavar="NAME", help="Images for thegamecrafter or makeplayingcards.")
    ] = None,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="Where Tabletop Simulator will find the images.")
    ] = None,
) -> "OutputOptions":
    printing = given(
        layout=layout,
        backs=backs,
        bleed=bleed,
        gutter=gutter,
        offset=offset,
        margin=margin,
        marks=marks,
    )
    output = replace(output, printing=printing, draft=draft, shop=shop, base_url=base_url)
    return replace(output, cards=card or (), changed=changed)


CardOutput = Annotated["OutputOptions", _card_output]


def given(**options: object) -> dict[str, str]:
    """Those that were given, as text."""
    return {key: str(value) for key, value in options.items() if value is not None}
