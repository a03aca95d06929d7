"""Documents written and verified in memory. Nothing is saved."""

from msgspec import Struct

from kitgen.kit.folder.file_names import clashes
from kitgen.kit.job.options import Job
from kitgen.kit.job.verapdf import Verdict, verdict_on
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents, render
from kitgen.writers.output_file import OutputFile


class Made(Struct, frozen=True):
    documents: Documents
    files: tuple[OutputFile, ...]
    verdict: Verdict | None


def make_files(
    documents: Documents, job: Job, report: Report, advance: Advance = lambda share: None
) -> Made:
    report.add(*job.shop.doubts(documents.values()) if job.shop else ())
    report.stop_if_failed()
    files = render(documents, job.formats, job.medium, report, advance)
    report.add(*clashes(file.name for file in files))
    report.stop_if_failed(strict=job.options.strict)
    return Made(documents, tuple(files), verdict_on(job.verapdf, files) if job.verapdf else None)
