"""`kitgen build`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kitgen.cli import options as opt
from kitgen.cli.terminal import how_to_print, progress_bar, say, show_problems
from kitgen.problems import KitError, counted
from kitgen.sources.inputs import noting_inputs

if TYPE_CHECKING:
    from kitgen.kit.folder.save import Kit

_MAX_IMAGES_LISTED = 3


def build(
    game: opt.Game,
    out: Annotated[
        str | None, Option(metavar="DIR", help="The kit's folder. By default, output/GAME.")
    ] = None,
    seed: opt.Seed = None,
    setup_file: opt.SetupFile = None,
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Build this document alone. May be repeated.")
    ] = None,
    tables: opt.Tables = None,
    table: opt.Table = None,
    seat: Annotated[
        str | None, Option(metavar="NAME", help="Add one seat's pieces to a kit, in a subfolder.")
    ] = None,
    lang: opt.Translation = None,
    watch: Annotated[bool, Option("--watch", help="Build again whenever a file is saved.")] = False,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="LIST",
            help="pdf, html and txt by default. Also epub, brf, png, swell, labels, 3mf, stl, "
            "tts and vtt.",
        ),
    ] = None,
    bed: Annotated[str, Option(metavar="SIZE", help="The bed of the 3D printer.")] = "220x220mm",
    *,
    output: opt.CardOutput,
) -> None:
    """Build a game's printable kit.

    Example: kitgen build abelian --seed oak --paper letter --set players=3
    """
    from kitgen.game.load import read_game
    from kitgen.game.setup_choice import SetupChoice
    from kitgen.kit import build as building
    from kitgen.kit.compose import Selection

    choice = SetupChoice(seed, setup_file, tables, table)  # once, so --watch keeps to one seed
    selection = Selection(opt.comma_separated(only), seat)
    output = replace(output, formats=opt.comma_separated(formats), bed=bed)

    def build_once() -> None:
        loaded = read_game(replace(game, language=lang))
        with progress_bar("Building", wanted=(tables or 1) > 1 or bool(setup_file)) as progress:
            kit = building.build(loaded, out, choice, selection, output, progress)
        _summarise(loaded.title, kit)
        if "tts" in output.formats and not output.base_url:
            say("Tabletop Simulator shows these images only here. For others, give --base-url.")

    if watch:
        also = [Path(file) for file in (*output.fonts, *output.typefaces, setup_file) if file]
        _keep_building(build_once, game.game, out, also)
    else:
        build_once()


def _keep_building(
    build_once: Callable[[], None], game: str | Path, out: str | None, also: Sequence[Path]
) -> None:
    from kitgen.cli.watch import saves
    from kitgen.game.ruleset import find_game

    folder = find_game(game).parent
    try:
        for _ in saves([folder, *also], ignored=[Path(out or "output")]):
            try:
                with noting_inputs():
                    build_once()
            except KitError as error:
                show_problems(error.problems)
                say("Nothing was built, so the last good kit is still there.")
            say(f"Watching the folder {folder.resolve().name}. Press Ctrl-C to stop.")
    except KeyboardInterrupt:
        say("Stopped.")


def _report_previous_kit(kit: "Kit") -> None:
    from kitgen.kit.folder.file_names import files_told

    if kit.kept_setup:
        say(f"This replaces another setup, which is kept as {kit.kept_setup}.")
        say(f"To build that kit again, add: --setup {kit.folder / kit.kept_setup}")
    for name, new_name in kit.set_aside.items():
        say(f"You had changed {name}, so it is kept as {new_name}.")
    if kit.removed:
        say(f"Removed from the previous kit: {files_told(kit.removed)}.")
    if kit.outdated:
        say(f"Kept from before, and maybe out of date: {files_told(kit.outdated)}.")
    outdated = set(kit.outdated)
    if others := [name for name in kit.kept if name not in outdated]:
        say(f"Kept the rest of the kit: {files_told(others)}.")


def _summarise(title: str, kit: "Kit") -> None:
    show_problems(kit.warnings)
    say(*kit.remarks)
    room = f" for {len(kit.tables):,} tables" if len(kit.tables) > 1 else ""
    room = room or (f" for table {kit.tables[0]}" if kit.tables[0] > 1 else "")
    say(f"Built {title}{room} on {kit.paper} paper, with seed {kit.seed}, in {kit.folder}:")
    images = [name for name in kit.pages if name.endswith((".png", ".svg"))]
    by_document: dict[str, list[str]] = {}
    for name, pages in kit.pages.items():
        if name not in images or len(images) <= _MAX_IMAGES_LISTED:
            told = f"{name} ({counted(pages, 'page')})" if pages else name
            told += f" (print {kit.copies[name]:,})" if name in kit.copies else ""
            document = name if name.endswith(".json") else Path(name).stem
            by_document.setdefault(document, []).append(told)
    say(*(f"  {', '.join(names)}" for names in by_document.values()))
    if len(images) > _MAX_IMAGES_LISTED:
        kinds = Counter(Path(name).suffix[1:].upper() for name in images)
        say(*(f"  {counted(count, f'{kind} image')}" for kind, count in kinds.items()))
    _report_previous_kit(kit)
    if kit.verified:
        say("veraPDF passed every PDF as PDF/UA-1.")
    if "kit.pdf" in kit.pages:
        say(f"Print {kit.folder / 'kit.pdf'} single-sided, at actual size.")
    for name in kit.double_sided | kit.folded:
        flip, fold = kit.double_sided.get(name, ""), kit.folded.get(name, "")
        say(how_to_print(kit.folder / name, flip, fold))
