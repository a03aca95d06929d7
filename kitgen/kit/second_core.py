"""Writes some formats in a copy of this process, while the process itself writes the others."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from kitgen.document.medium import Medium
from kitgen.problems import Report
from kitgen.writers.formats import Advance, Documents, Format, render
from kitgen.writers.output_file import OutputFile

_Files = list[OutputFile]


def render_on_two_cores(
    documents: Documents,
    formats: Sequence[Format],
    medium: Medium,
    report: Report,
    advance: Advance,
) -> _Files:
    """The same files and problems as `render` gives, in the same order."""
    first, rest = formats[:1], formats[1:]
    if not (rest and _may_fork()) or any(each.names_its_files for each in rest):
        return render(documents, formats, medium, report, advance)

    def untroubled() -> _Files | None:
        files = render(documents, rest, medium, own := Report())
        return None if own.problems else files

    with _in_a_copy(untroubled) as result:
        files = render(documents, first, medium, report, advance)
        # Whatever went wrong there goes wrong here too, and is told in the usual way.
        return files + (result() or render(documents, rest, medium, report))


def _may_fork() -> bool:
    """A fork is safe only on Linux, with one thread, in a program that expects it."""
    return (
        os.environ.get("KITGEN_CORES") == "2"
        and sys.platform == "linux"
        and threading.active_count() == 1
        and len(os.sched_getaffinity(0)) > 1
    )


@contextmanager
def _in_a_copy(work: Callable[[], _Files | None]) -> Iterator[Callable[[], _Files | None]]:
    """Gives a function that waits for the result, which is None if the copy failed."""
    from multiprocessing import get_context

    context = get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send() -> None:
        receiver.close()  # or sending would wait for ever if the first process were killed
        with suppress(BaseException):
            sender.send(work())

    def receive() -> _Files | None:
        with suppress(EOFError, OSError):
            files: _Files | None = receiver.recv()
            return files
        return None

    copy = context.Process(target=send)
    with sender, suppress(OSError):
        copy.start()
    try:
        yield receive
    finally:
        receiver.close()
        if copy.pid:
            copy.kill()
            copy.join()
