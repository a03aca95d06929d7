"""Builds a kit: read the game, roll and check the setups, compose, write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kitgen.document.medium import Medium
from kitgen.game.load import KIT, Game, as_sequence
from kitgen.game.saved_setups import pick_table, read_saved
from kitgen.game.setup import SETUP_FILE, Setup, new_seed, roll_setup, table_numbers
from kitgen.kit.accessibility import accessibility_report
from kitgen.kit.compose import compose
from kitgen.kit.folder import Earlier, same_kit, seed_and_paper, write_kit
from kitgen.kit.index import covering_files, left_over
from kitgen.kit.options import Output
from kitgen.kit.seats import joins_kit, seat_folder, warn_of_stale_seats
from kitgen.kit.verapdf import find_verapdf, verdict_on
from kitgen.problems import KitError, Problem, Report, Source, refusal, suggest
from kitgen.version import VERSION
from kitgen.writers import formats as editions
from kitgen.writers.output_file import KitFile

_TRIAL_SEED = "check"


@dataclass(frozen=True)
class Kit:
    """What a build wrote. `pages` gives each file's name and, for a PDF, its length."""

    folder: Path
    seed: str
    tables: tuple[int, ...]
    paper: str
    pages: dict[str, int | None]
    double_sided: dict[str, str]
    verified: bool
    warnings: tuple[Problem, ...]
    set_aside: dict[str, str]
    removed: list[str]
    kept: list[str]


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
    fonts: Sequence[str | Path] = (),
    printing: Mapping[str, str] | None = None,
    braille_table: str = Output.braille_table,
    braille_size: str = Output.braille_size,
    dpi: int = Output.dpi,
    strict: bool = False,
    verify: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Kit:
    """Write a game's kit to `out`. If anything fails, what was there is left as it was.

    The arguments are those of `kitgen build`. `progress` is told what share of the work is done.
    """
    report = Report()
    only, formats, fonts = as_sequence(only), as_sequence(formats or ()), as_sequence(fonts)
    folder = Path("output", game.name) if out is None else Path(out)
    if seat is not None:
        kit_seed, kit_paper = seed_and_paper(folder)
        paper = paper or kit_paper
        if setup is None and joins_kit(folder, seed, kit_seed, report):
            setup, seed, tables = folder / SETUP_FILE, None, None
    output = Output(
        paper, large_print, fonts, printing or {}, braille_table, braille_size, dpi, strict, verify
    )
    formats, names = formats or editions.DEFAULT_FORMATS, [*game.pieces, KIT]
    _check_names(only, names, "--only", "a document of this game", report)
    _check_names(formats, editions.FORMATS, "--format", "a format", report)
    with report.attempt():
        medium = output.medium(game.theme, game.words, game.fonts)
        overlay = output.printing_spec().over
        editions.ensure_available(formats, medium)
        validator = find_verapdf(formats) if output.verify else None
    with report.attempt():
        game, setups = _setups(game, seed, setup, tables, table, report)
    report.add(*game.report.problems)
    report.stop_if_failed()
    if seat is not None:
        folder /= seat_folder(setups, seat, medium)

    meter = _Meter(progress)
    on_table = partial(meter.advance, _Meter.COMPOSING / len(setups))
    documents = compose(
        game, setups, medium, only or names, report, printing=overlay, seat=seat, on_table=on_table
    )
    if not documents:
        cure = "Add --tables if it is made only for several, or give it something to print."
        raise refusal("there is nothing in that document", cure, Source("--only"))
    files = editions.render(
        documents,
        formats,
        medium,
        report,
        lambda share: meter.advance(share * (1 - _Meter.COMPOSING)),
    )
    saved = KitFile(SETUP_FILE, "".join(f"{s.to_json()}\n" for s in setups).encode())
    warn_of_stale_seats(folder, saved.content, report)
    report.stop_if_failed(strict=output.strict)

    verdict = verdict_on(validator, files) if validator else None
    facts = _facts(game, setups, medium, output)
    earlier = same_kit(folder, facts, saved) if only else Earlier()
    titles = {**earlier.titles, **{name: document.title for name, document in documents.items()}}
    kept = left_over(earlier, [*files, saved])
    audit = accessibility_report(game.title, report.warnings, formats, verdict, kept)
    files += [*covering_files(game, audit, titles, files, earlier, medium), saved]
    changes = write_kit(folder, files, {**facts, "documents": titles}, earlier.files)
    if verdict and verdict.problems:
        raise KitError(*verdict.problems)
    return Kit(
        folder=folder,
        seed=setups[0].seed,
        tables=tuple(each.table for each in setups),
        paper=medium.paper.name,
        pages={file.name: file.pages for file in files},
        double_sided={file.name: file.flip for file in files if file.flip},
        verified=bool(verdict),
        warnings=report.warnings,
        set_aside=changes.set_aside,
        removed=changes.removed,
        kept=kept,
    )


def _facts(game: Game, setups: list[Setup], medium: Medium, output: Output) -> dict[str, object]:
    options = {
        "paper": medium.paper.name,
        "large_print": medium.large_print,
        "printing": dict(output.printing),
        "tables": [each.table for each in setups],
        "rules": game.rules,
    }
    return {"kitgen": VERSION, "game": game.name, "seed": setups[0].seed, "options": options}


def _setups(
    game: Game,
    seed: str | None,
    setup: str | Path | None,
    tables: int | None,
    table: int | None,
    report: Report,
) -> tuple[Game, list[Setup]]:
    if setup is None:
        return game, _roll(game, seed, tables, table)
    return _reuse(game, Path(setup), seed, tables, table, report)


def check_game(
    game: Game, setup: str | Path | None = None, *, paper: str | None = None
) -> tuple[Problem, ...]:
    """Check a game's folder, and a setup file if one is given. Returns the warnings."""
    report = Report()
    with report.attempt():
        game.system.read_whole_folder()
    with report.attempt():
        if setup is None:
            first = roll_setup(game, _TRIAL_SEED)
        else:
            saved = read_saved(game, Path(setup), report)[0]
            game, first = saved.game, saved.setup
        # Laying every piece out is the only way to know that it fits.
        medium = Output(paper).medium(game.theme, game.words, game.fonts)
        documents = compose(game, [first], medium, [*game.pieces, KIT], report)
        editions.render(documents, ["pdf"], medium, report)
    report.add(*game.report.problems)
    report.stop_if_failed()
    return report.warnings


class _Meter:
    COMPOSING = 0.25  # of a build's time, roughly

    def __init__(self, tell: Callable[[float], None]) -> None:
        self._tell, self._done = tell, 0.0

    def advance(self, share: float) -> None:
        self._done = min(self._done + share, 1)
        self._tell(self._done)


def _roll(game: Game, seed: str | None, tables: int | None, table: int | None) -> list[Setup]:
    numbers = table_numbers(tables, table)
    if table and seed is None:
        what = "a table cannot be printed again without its seed"
        raise refusal(
            what, "Add --seed with the one on its sheets, or in setup.json.", Source("--table")
        )
    chosen = new_seed() if seed is None else seed
    return [roll_setup(game, chosen, number) for number in numbers]


def _reuse(
    game: Game, path: Path, seed: str | None, tables: int | None, table: int | None, report: Report
) -> tuple[Game, list[Setup]]:
    if seed is not None or tables is not None:
        what = "a saved setup brings its own seed and tables"
        raise refusal(what, "Leave out --seed and --tables.", Source("--setup"))
    saved = read_saved(game, path, report)
    saved = saved if table is None else [pick_table(saved, table)]
    table_numbers(len(saved), None)
    for other in saved:
        if other.game.rules != saved[0].game.rules:
            what = "this table's rules differ from the first's, and a kit has one rulebook"
            raise refusal(what, "Print it alone, with --table.", other.written.source(["rules"]))
    return saved[0].game, [one.setup for one in saved]


def _check_names(
    given: Sequence[str], known: Sequence[str], option: str, kind: str, report: Report
) -> None:
    for name in given:
        if name not in known:
            report.add(Problem(f'"{name}" is not {kind}', suggest(name, known), Source(option)))
