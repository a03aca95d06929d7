"""Builds a kit: read the game, roll and check the setups, compose, write."""

import locale
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.compose import compose
from kitgen.document.medium import PAPERS, Medium, Paper, parse_paper
from kitgen.folder import KitFile, write_kit
from kitgen.game import KIT, Game
from kitgen.problems import Problem, Report, Source, refusal, suggest
from kitgen.setups import new_seed, roll_setup
from kitgen.version import VERSION
from kitgen.writers.pdf import PdfWriter

FORMATS = ("pdf",)


@dataclass(frozen=True)
class Kit:
    """What a build wrote. `pages` gives each file's name and, for a PDF, its length."""

    folder: Path
    seed: str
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
    paper: str | None = None,
    only: Sequence[str] = (),
    formats: Sequence[str] = FORMATS,
    strict: bool = False,
) -> Kit:
    """Write a game's kit to `out`. If anything fails, what was there is left as it was."""
    report = Report()
    report.add(*game.warnings)
    names = [*game.pieces, KIT]
    _check_names(only, names, "--only", "a document of this game", report)
    _check_names(formats, FORMATS, "--format", "a format", report)
    with report.attempt():
        medium = Medium(choose_paper(paper), game.theme)
    with report.attempt():
        setups = [roll_setup(game, new_seed() if seed is None else seed)]
    report.stop_if_failed()

    documents = compose(game, setups, medium, only or names, report)
    writer = PdfWriter(documents.values(), medium, report)
    pdfs = {name: writer.write(document) for name, document in documents.items()}
    report.stop_if_failed(strict=strict)

    files = [KitFile(f"{name}.pdf", pdf.content, pdf.pages) for name, pdf in pdfs.items()]
    files.append(KitFile("setup.json", "".join(f"{s.to_json()}\n" for s in setups).encode()))
    folder = Path("output", game.name) if out is None else Path(out)
    facts = {
        "kitgen": VERSION,
        "game": game.name,
        "seed": setups[0].seed,
        "options": {"paper": medium.paper.name, "rules": game.rules},
    }
    changes = write_kit(folder, files, facts, partial=bool(only))
    pages = {file.name: file.pages for file in files}
    return Kit(
        folder, setups[0].seed, medium.paper.name, pages, report.warnings, changes.set_aside,
        changes.removed,
    )  # fmt: skip


def choose_paper(name: str | None) -> Paper:
    """The paper of this name or, with none, of the locale: Letter in the US and Canada."""
    if name is not None:
        try:
            return parse_paper(name)
        except ValueError as error:
            what, _, cure = str(error).partition(". ")
            raise refusal(what, cure, Source("--paper")) from None
    variables = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    # Windows sets none of the variables, and spells its locales out.
    place = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return PAPERS["letter" if re.search(r"[_-](US|CA|United States|Canada)\b", place) else "a4"]


def _check_names(
    given: Sequence[str], known: Sequence[str], option: str, kind: str, report: Report
) -> None:
    for name in given:
        if name not in known:
            report.add(Problem(f'"{name}" is not {kind}', suggest(name, known), Source(option)))
