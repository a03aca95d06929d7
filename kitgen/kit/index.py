"""The files that speak of a whole kit, however many builds made it: its report and its index."""

from collections.abc import Mapping
from pathlib import Path

from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.game.load import Game
from kitgen.kit.accessibility import REPORT
from kitgen.kit.folder import Earlier
from kitgen.problems import Report
from kitgen.writers import formats as editions
from kitgen.writers.output_file import KitFile


def left_over(earlier: Earlier, files: list[KitFile]) -> list[str]:
    remade = {editions.INDEX, *(file.name for file in files)}
    return [name for name in earlier.files if name not in remade and Path(name).stem != REPORT]


def covering_files(
    game: Game,
    audit: Document,
    titles: Mapping[str, str],
    files: list[KitFile],
    earlier: Earlier,
    medium: Medium,
) -> list[KitFile]:
    """The accessibility report and, if the kit has HTML, the index."""
    names = {*earlier.files, *(file.name for file in files)}
    if not any(name.endswith(".html") for name in names):
        return editions.render({REPORT: audit}, ["txt"], medium, Report())
    covering = editions.render({REPORT: audit}, ["txt", "html"], medium, Report())
    names.update(file.name for file in covering)
    listed = {**titles, REPORT: audit.title}
    return [*covering, editions.index_page(game.title, game.spec.language, listed, names, medium)]
