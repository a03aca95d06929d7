"""The language of a document that is made from files which are no game."""

from dataclasses import replace

from kitgen.document.labels import labels_for
from kitgen.document.languages import is_right_to_left, language_tag, likely_language
from kitgen.kit.options import Job
from kitgen.problems import Problem, Report, Source, blaming
from kitgen.sources.files import Written


def in_language(
    job: Job, option: str | None, in_file: Written | None, text: Written, report: Report
) -> Job:
    """The job in the language of `--lang`, or of the file's own word, or else of its script."""
    language, source = "en", Source(text.source.file)
    if written := Written(option, Source("--lang")) if option else in_file:
        source = written.source
        with report.attempt(), blaming(source):
            language = language_tag(written)
    elif guess := likely_language(text):
        language = guess
        way = ", from right to left" if is_right_to_left(guess) else ""
        what = f'no language is given, so by its script this is read as "{guess}"{way}'
        hint = f"Add --lang {guess}, or the right tag if that is wrong."
        report.add(Problem(what, hint, source, warning=True))
    return replace(job, medium=replace(job.medium, labels=labels_for(language, {}, source, report)))
