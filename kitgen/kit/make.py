"""The one pipeline: documents are composed, written and verified in memory. Nothing is saved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kitgen.game.load import Game
from kitgen.game.setup import Setup
from kitgen.kit.compose import EVERYTHING, Selection, compose
from kitgen.kit.folder import Earlier
from kitgen.kit.index import linked
from kitgen.kit.options import Job
from kitgen.kit.verapdf import Verdict, verdict_on
from kitgen.problems import Report, Source, refusal
from kitgen.writers.formats import Advance, Documents, render
from kitgen.writers.output_file import OutputFile

_COMPOSING = 0.25  # of a build's time, roughly


@dataclass(frozen=True)
class Made:
    documents: Documents
    files: tuple[OutputFile, ...]
    verdict: Verdict | None


def make_kit(
    game: Game,
    setups: Sequence[Setup],
    job: Job,
    report: Report,
    selection: Selection = EVERYTHING,
    progress: Callable[[float], None] = lambda share: None,
    earlier: Earlier | None = None,
    thin: Callable[[Documents], Documents] = lambda documents: documents,
) -> Made:
    """`progress` is told what share of the work is done. `thin` may leave cards out."""
    done = 0.0

    def advance(share: float) -> None:
        nonlocal done
        progress(done := min(done + share, 1))

    documents = compose(
        game, setups, job, report, selection, lambda: advance(_COMPOSING / len(setups))
    )
    if not documents:
        hint = "Add --tables if it is made only for several, or give it something to print."
        raise refusal("there is nothing in that document", hint, Source("--only"))
    in_kit = linked(thin(documents), job.formats, earlier)
    return make_files(in_kit, job, report, lambda share: advance(share * (1 - _COMPOSING)))


def make_files(
    documents: Documents, job: Job, report: Report, advance: Advance = lambda share: None
) -> Made:
    report.add(*job.shop.doubts(documents.values()) if job.shop else ())
    report.stop_if_failed()
    files = render(documents, job.formats, job.medium, report, advance)
    report.stop_if_failed(strict=job.options.strict)
    return Made(documents, tuple(files), verdict_on(job.verapdf, files) if job.verapdf else None)
