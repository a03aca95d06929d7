"""A rulebook from files that are no game."""

from collections.abc import Sequence
from pathlib import Path

from kitgen.document.tree import Part
from kitgen.kit.options import OutputOptions
from kitgen.kit.single_document import Result, chosen_language, job_for, save_document, target_for
from kitgen.pieces.prose.book import read_book, title_from
from kitgen.problems import Report, Source, refusal
from kitgen.sources.files import read_text
from kitgen.sources.images.folder import ImageFolder


def make_rulebook(
    paths: Sequence[Path], out: Path | None, language: str | None, options: OutputOptions
) -> Result:
    report, target = Report(), target_for(out, paths)
    job, texts = job_for(target, options), []
    for path in paths:
        with report.attempt():
            texts.append((read_text(path, report), ImageFolder(path.parent, report)))
    report.stop_if_failed()
    first = Source(texts[0][0].source.file)
    if not any(text.strip() for text, _ in texts):
        raise refusal("this file is empty", "Write the rules in it, and save it.", first)
    book = read_book(texts, title_from(paths[0]), job.medium.labels, report)
    part = Part(book.title, "", book.blocks, "book", source=first)
    return save_document(
        part.alone(chosen_language(language, book.language, report)), target, job, report
    )
