"""The language of a document that is made from files which are no game."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.document.words.labels import labels_for
from kitgen.document.words.languages import language_tag
from kitgen.kit.job.options import Job
from kitgen.problems import Report, Source, blaming
from kitgen.sources.files import Written
from kitgen.sources.language_detection import chosen_language


def in_language(
    job: Job,
    stated: Written | None,
    passages: Sequence[str],
    source: Source,
    report: Report,
    marked: str = "",
) -> Job:
    """The job in the language that its author stated, or else in that of its text."""
    language, source = "en", stated.source if stated else Source(source.file)
    with report.attempt(), blaming(source):
        language = language_tag(stated or chosen_language(passages, marked, "give --lang", report))
    return replace(job, medium=replace(job.medium, labels=labels_for(language, {}, source, report)))


def language_option(tag: str | None) -> Written | None:
    return Written(tag, Source("--lang")) if tag else None
