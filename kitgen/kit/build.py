"""Building and checking a game: choose the setups, make the files and, for a build, save them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.game.load import KIT, Game, as_sequence
from kitgen.game.saved_setups import read_saved
from kitgen.game.setup import Setup, roll_setups
from kitgen.game.setup_choice import SetupChoice
from kitgen.kit.compose import Composer, Selection, has_secret
from kitgen.kit.folder.file_names import default_folder
from kitgen.kit.folder.index import linked
from kitgen.kit.folder.placement import Request, plan_build
from kitgen.kit.folder.save import Kit, save_kit
from kitgen.kit.folder.subfolders import tell_of_subfolders
from kitgen.kit.job.options import OutputOptions, prepare_job, unknown_names, with_icon_sets
from kitgen.kit.job.reprints import reprinted
from kitgen.kit.make import make_kit
from kitgen.pieces.cards.deck import DeckSpec
from kitgen.problems import Problem, Source, refusal
from kitgen.sources.inputs import noting_inputs
from kitgen.writers.formats import Documents

_TRIAL_SEED = "check"


def build_kit(
    game: Game,
    out: str | Path | None = None,
    *,
    seed: str | None = None,
    setup: str | Path | None = None,
    tables: int | None = None,
    table: int | None = None,
    seat: str | None = None,
    only: Sequence[str] = (),
    formats: Sequence[str] | None = None,
    paper: str | None = None,
    large_print: float | None = None,
    theme: str | None = None,
    fonts: Sequence[str | Path] = (),
    typefaces: Sequence[str | Path] = (),
    icons: Sequence[str | Path] = (),
    hyphenate: bool = False,
    printing: Mapping[str, str] | None = None,
    braille_table: str | None = OutputOptions.braille_table,
    braille_size: str = OutputOptions.braille_size,
    dpi: int = OutputOptions.dpi,
    image_dpi: int = OutputOptions.image_dpi,
    bed: str = OutputOptions.bed,
    base_url: str | None = None,
    shop: str | None = None,
    draft: bool = False,
    cards: Sequence[str] = (),
    changed: bool = False,
    strict: bool = False,
    verify: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Kit:
    """Write a game's kit to `out`. If anything fails, what was there is left as it was.

    The arguments are those of `kitgen build`. `progress` is told what share of the work is done.
    """
    options = OutputOptions(
        formats=as_sequence(formats or ()),
        paper=paper,
        large_print=large_print,
        theme=theme,
        fonts=as_sequence(fonts),
        typefaces=as_sequence(typefaces),
        icons=as_sequence(icons),
        hyphenate=hyphenate,
        printing=printing or {},
        braille_table=braille_table,
        braille_size=braille_size,
        dpi=dpi,
        image_dpi=image_dpi,
        bed=bed,
        base_url=base_url,
        shop=shop,
        draft=draft,
        cards=as_sequence(cards),
        changed=changed,
        strict=strict,
        verify=verify,
    )
    choice = SetupChoice(seed, None if setup is None else Path(setup), tables, table)
    with noting_inputs():
        return build(game, out, choice, Selection(as_sequence(only), seat), options, progress)


def build(
    game: Game,
    out: str | Path | None,
    choice: SetupChoice,
    selection: Selection,
    options: OutputOptions,
    progress: Callable[[float], None],
) -> Kit:
    # The trials that tell who sees what compose the game too, so the sets must be its own.
    game = replace(game, look=with_icon_sets(game.look, options.icons))
    options = replace(options, icons=())
    report = game.new_report()
    name = f"{game.name}-{game.spec.language}" if game.translation else game.name
    folder = default_folder(name) if out is None else Path(out)
    if options.is_reprint or options.shop:
        selection = replace(selection, only=_decks(game, selection.only))
    names = [*game.pieces, KIT]
    report.add(*unknown_names(selection.only, names, "a document of this game", Source("--only")))
    plan = plan_build(Request(game, folder, choice, selection, options), report)
    tell_of_subfolders(plan.folder, plan.setups, report, has_secret=plan.has_secret)

    def last_full_build(stem: str) -> Path:
        """A seat's own, if it has one."""
        nearest = plan.folder.parent / f"{stem}.pdf"
        return nearest if nearest.exists() else folder / nearest.name

    def finish(documents: Documents) -> Documents:
        if options.is_reprint:
            documents = reprinted(documents, plan.job, last_full_build)
        return linked(documents, plan.job.formats, earlier)

    earlier = plan.remade.earlier(plan.folder, plan.found if plan.joins else None)
    made = make_kit(plan.composer, plan.setups, report, selection, progress, finish)
    return save_kit(plan, made, report)


def _decks(game: Game, only: Sequence[str]) -> list[str]:
    decks = [name for name, piece in game.pieces.items() if isinstance(piece, DeckSpec)]
    if not (chosen := [name for name in decks if not only or name in only]):
        what = "--card, --changed and --shop are for decks, and there is none to build"
        raise refusal(what, "Leave the option out.", Source("--only") if only else None)
    return chosen


def check_game(
    game: Game, setup: str | Path | None = None, *, paper: str | None = None
) -> tuple[Problem, ...]:
    """Check a game's folder, and a setup file if one is given. Returns the warnings."""
    report = game.new_report()
    with report.attempt():
        if setup is None:
            setups = roll_setups(game, _TRIAL_SEED, [1], report)
        else:
            saved = read_saved(game, Path(setup), report)[0]
            game, setups = saved.game, [saved.setup]
        # Laying every piece out is the only way to know that it fits.
        job = prepare_job(OutputOptions(formats=["pdf"], paper=paper), game.look)
        make_kit(Composer(game, job, has_secret=has_secret(game)), setups, report, Selection())
        if game.spec.play and not report.failed:
            _check_play(game, setups[0])
    game.system.read_whole_folder(report)
    report.stop_if_failed()
    return report.warnings


def _check_play(game: Game, setup: Setup) -> None:
    from kitgen.kit.equipment.build import equipment_of
    from kitgen.kit.seat_view import SeatViews

    equipment_of(SeatViews(game, setup))
