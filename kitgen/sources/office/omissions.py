"""Counts what a document's author keeps from readers."""

from collections.abc import Iterator
from contextlib import contextmanager

from kitgen.problems import Private, Report


class Omissions:
    """All that is hidden between two things that are shown counts as one passage."""

    def __init__(self, file: str, report: Report) -> None:
        self._file, self._report = file, report
        self.shown = self.count = self._singles = 0
        self.is_hiding = False

    def leave_out(self, kind: Private = Private.PASSAGE) -> None:
        self.count += 1
        if not self.is_hiding:
            self._report.leave_out(kind, (self._file, self.shown))

    def leave_out_each(self, kind: Private) -> None:
        """For what counts singly, though nothing may be shown between it and the last."""
        self._singles += 1
        self._report.leave_out(kind, (self._file, -self._singles))

    @contextmanager
    def hiding(self, *, when: bool = True) -> Iterator[None]:
        """What is hidden is still read, since its items keep their numbers."""
        before = self.is_hiding
        if when:
            self.leave_out()
            self.is_hiding = True
        try:
            yield
        finally:
            self.is_hiding = before
