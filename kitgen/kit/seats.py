"""One seat's pieces, in a folder inside the kit that they join."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kitgen.document.medium import Medium
from kitgen.game.setup import SETUP_FILE, Setup
from kitgen.game.setup_choice import SetupChoice
from kitgen.kit.manifest import read_manifest
from kitgen.kit.options import OutputOptions
from kitgen.kit.swap import held
from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.files import display_path
from kitgen.sources.markdown import slug


def joining_kit(
    folder: Path, choice: SetupChoice, options: OutputOptions, report: Report
) -> tuple[SetupChoice, OutputOptions]:
    """A seat takes the paper and setup of the kit in the folder, unless it is given others."""
    kit = None
    if folder.is_dir():
        with held(folder):
            kit = read_manifest(folder)
    if kit and not options.paper:
        options = replace(options, paper=kit.options.paper)
    if choice.file is not None:
        return choice, options
    if choice.seed is None and not (folder / SETUP_FILE).exists():
        what = f"there is no kit in {display_path(folder)} to add a seat to"
        raise refusal(what, "Build one there first, or give --seed.", Source("--seat"))
    if choice.seed is None or (kit and kit.seed == choice.seed):
        return SetupChoice(file=folder / SETUP_FILE, table=choice.table), options
    if kit:
        what = f"the kit here has the seed {kit.seed}, so this seat will not match it"
        report.add(Problem(what, "Leave out --seed.", Source("--seed"), warning=True))
    return choice, options


def seat_folder(setups: list[Setup], seat: str, medium: Medium) -> str:
    if len(setups) > 1:
        what = f"there are {len(setups)} tables, and a seat is at one of them"
        raise refusal(what, "Choose it with --table.", Source("--seat"))
    return f"table-{setups[0].table}-{slug(seat)}{'-large-print' if medium.large_print else ''}"


def stale_seats(folder: Path, setups: bytes) -> list[Problem]:
    """A warning for each seat that was added to an earlier kit, whose setup this one lacks."""
    stale = []
    with suppress(OSError):  # which saving the kit will explain
        saved = sorted(folder.glob(f"table-*/{SETUP_FILE}"))
        stale = [path.parent for path in saved if path.read_bytes() not in setups]
    what, hint = "this seat has an earlier setup", "Delete it, or build it again with --seat."
    return [Problem(what, hint, Source(display_path(path)), warning=True) for path in stale]
