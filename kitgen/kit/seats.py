"""One seat's pieces, in a folder inside the kit that they join."""

from pathlib import Path

from kitgen.document.medium import Medium
from kitgen.game.setup import SETUP_FILE, Setup
from kitgen.kit.folder import stale_seats
from kitgen.problems import Problem, Report, Source, refusal
from kitgen.sources.files import display_path
from kitgen.sources.markdown import slug


def joins_kit(folder: Path, seed: str | None, kit_seed: str | None, report: Report) -> bool:
    """Whether a seat takes the setup of the kit in the folder, and so its rules."""
    if seed is None and not (folder / SETUP_FILE).exists():
        what = f"there is no kit in {display_path(folder)} to add a seat to"
        raise refusal(what, "Build one there first, or give --seed.", Source("--seat"))
    if seed is not None and kit_seed not in (None, seed):
        what = f"the kit here has the seed {kit_seed}, so this seat will not match it"
        report.add(Problem(what, "Leave out --seed.", Source("--seed"), warning=True))
    return seed in (None, kit_seed)


def seat_folder(setups: list[Setup], seat: str, medium: Medium) -> str:
    if len(setups) > 1:
        what = f"there are {len(setups)} tables, and a seat is at one of them"
        raise refusal(what, "Choose it with --table.", Source("--seat"))
    return f"table-{setups[0].table}-{slug(seat)}{'-large-print' * bool(medium.large_print)}"


def warn_of_stale_seats(folder: Path, setups: bytes, report: Report) -> None:
    for stale in stale_seats(folder, setups):
        what, cure = "this seat has an earlier setup", "Delete it, or build it again with --seat."
        report.add(Problem(what, cure, Source(display_path(stale)), warning=True))
