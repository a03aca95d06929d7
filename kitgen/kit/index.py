"""The files that speak of a whole kit, however many builds made it: its report and its index."""

from collections.abc import Collection, Mapping

from kitgen.document.medium import Medium
from kitgen.document.tree import Document
from kitgen.game.load import Game
from kitgen.kit.accessibility import REPORT
from kitgen.problems import Report
from kitgen.writers.formats import FORMATS, render
from kitgen.writers.output_file import OutputFile

INDEX = "index.html"


def report_and_index(
    game: Game, audit: Document, titles: Mapping[str, str], names: Collection[str], medium: Medium
) -> list[OutputFile]:
    """The accessibility report and, if any of the files' `names` is HTML, the index."""
    if not any(name.endswith(".html") for name in names):
        return render({REPORT: audit}, [FORMATS["txt"]], medium, Report())
    from kitgen.writers.html.index import write_index

    files = render({REPORT: audit}, [FORMATS["txt"], FORMATS["html"]], medium, Report())
    present = {*names, *(file.name for file in files)}
    listed = sorted((each.index_order, each.name) for each in FORMATS.values() if each.index_order)
    entries = [
        (title, own)
        for name, title in {**titles, REPORT: audit.title}.items()
        if (own := tuple(f"{name}.{kind}" for _, kind in listed if f"{name}.{kind}" in present))
    ]
    return [*files, OutputFile(INDEX, write_index(game.title, game.spec.language, entries, medium))]
