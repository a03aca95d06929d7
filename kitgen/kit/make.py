"""A game's documents, composed and written in memory. Nothing is saved."""

from collections.abc import Callable, Sequence
from functools import partial

from kitgen.game.load import KIT
from kitgen.game.setup import Setup
from kitgen.kit.collate import collate
from kitgen.kit.compose import Composer, Selection
from kitgen.kit.folder.file_names import file_stems
from kitgen.kit.job.files import Made, make_files
from kitgen.problems import Report, Source, refusal
from kitgen.writers.formats import Documents

_COMPOSING, _WRITING = 0.25, 0.75  # of a build's time, roughly


def make_kit(
    composer: Composer,
    setups: Sequence[Setup],
    report: Report,
    selection: Selection,
    progress: Callable[[float], None] = lambda share: None,
    finish: Callable[[Documents], Documents] = lambda documents: documents,
) -> Made:
    """`progress` is told what share of the work is done. `finish` may change the documents."""
    game, job, done = composer.game, composer.job, 0.0

    def advance(share: float) -> None:
        nonlocal done
        progress(done := min(done + share, 1))

    on_table = partial(advance, _COMPOSING / len(setups))
    documents = collate(composer, setups, report, selection, on_table)
    if not documents:
        hint = "Add --tables if it is made only for several, or give it something to print."
        raise refusal("there is nothing in that document", hint, Source("--only"))
    stems = file_stems([*game.pieces, KIT])
    for name in documents:
        if (stem := stems[name]) != name:
            report.remark(f"Windows reserves the name {name}, so its files are named {stem}.")
    by_stem = {stems[name]: each for name, each in documents.items()}
    return make_files(finish(by_stem), job, report, lambda share: advance(share * _WRITING))
