"""Builds a kit: read the game, roll and check the setups, compose, write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kitgen.compose import compose
from kitgen.document.medium import Medium
from kitgen.editions import FORMATS, choose_paper, render
from kitgen.folder import KitFile, write_kit
from kitgen.game import KIT, Game
from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.setup_files import pick_table, read_saved
from kitgen.setups import Setup, new_seed, roll_setup, table_numbers
from kitgen.version import VERSION

_TRIAL_SEED = "check"


@dataclass(frozen=True)
class Kit:
    """What a build wrote. `pages` gives each file's name and, for a PDF, its length."""

    folder: Path
    seed: str
    tables: tuple[int, ...]
    paper: str
    pages: dict[str, int | None]
    warnings: tuple[Problem, ...]
    set_aside: dict[str, str]
    removed: list[str]


def build_kit(
    game: Game,
    out: str | Path | None = None,
    *,
    seed: str | None = None,
    setup: str | Path | None = None,
    tables: int | None = None,
    table: int | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    formats: Sequence[str] = FORMATS,
    strict: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Kit:
    """Write a game's kit to `out`. If anything fails, what was there is left as it was.

    `progress` is told what share of the work is done, from 0 to 1.
    """
    report = Report()
    names = [*game.pieces, KIT]
    _check_names(only, names, "--only", "a document of this game", report)
    _check_names(formats, FORMATS, "--format", "a format", report)
    with report.attempt():
        medium = Medium(choose_paper(paper), game.theme)
    with report.attempt():
        if setup is None:
            setups = _roll(game, seed, tables, table)
        else:
            game, setups = _reuse(game, Path(setup), seed, tables, table, report)
    report.add(*game.report.problems)
    report.stop_if_failed()

    meter = _Meter(progress)
    on_table = partial(meter.advance, _Meter.COMPOSING / len(setups))
    documents = compose(game, setups, medium, only or names, report, on_table)
    if not documents:
        raise refusal(
            "that document is made only for several tables", "Add --tables.", Source("--only")
        )
    parts = sum(len(bundle.parts) for each in documents.values() for bundle in each.bundles)
    on_part = partial(meter.advance, (1 - _Meter.COMPOSING) / parts)
    files = render(documents, formats, medium, report, on_part)
    report.stop_if_failed(strict=strict)

    files.append(KitFile("setup.json", "".join(f"{s.to_json()}\n" for s in setups).encode()))
    folder = Path("output", game.name) if out is None else Path(out)
    numbers = [each.table for each in setups]
    facts = {
        "kitgen": VERSION,
        "game": game.name,
        "seed": setups[0].seed,
        "options": {"paper": medium.paper.name, "tables": numbers, "rules": game.rules},
    }
    changes = write_kit(folder, files, facts, partial=bool(only))
    return Kit(
        folder=folder,
        seed=setups[0].seed,
        tables=tuple(numbers),
        paper=medium.paper.name,
        pages={file.name: file.pages for file in files},
        warnings=report.warnings,
        set_aside=changes.set_aside,
        removed=changes.removed,
    )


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
        medium = Medium(choose_paper(paper), game.theme)
        documents = compose(game, [first], medium, [*game.pieces, KIT], report)
        render(documents, ["pdf"], medium, report)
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
        raise refusal(what, "Add --seed with the one at the foot of the sheets.", Source("--table"))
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
