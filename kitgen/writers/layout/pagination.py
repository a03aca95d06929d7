"""Fills pages with strips, breaking only where the strips allow."""

from collections.abc import Iterator
from itertools import pairwise

from kitgen.document.units import MM
from kitgen.problems import refusal
from kitgen.writers.layout.marks import Strip, height_of


def paginate(strips: list[Strip], height: float, min_last: float = 0) -> list[list[Strip]]:
    """A page before a break, or the end, gets at least the share `min_last` of a page's text."""
    _bind_endings(strips, height * min_last)
    pages: list[list[Strip]] = [[]]
    used = 0.0
    for run in _runs(strips, height):
        first = run[0]
        overflows = used + first.space_before + height_of(run) > height + 0.01
        if used and (first.starts_page or overflows):
            repeats = first.header and first.header.height + height_of(run) <= height
            pages.append([first.header] if first.header and repeats else [])
            used = height_of(pages[-1])
        used += (first.space_before if pages[-1] else 0) + height_of(run)
        pages[-1] += run
    return [page for page in pages if any(strip.marks for strip in page)]


def _bind_endings(strips: list[Strip], least: float) -> None:
    tail = 0.0
    for below, strip in pairwise(reversed(strips)):
        tail = 0 if below.starts_page else tail + below.space_before + below.height
        if 0 < tail < least and strip.height < least:
            strip.keep_with_next = True


def _runs(strips: list[Strip], height: float) -> Iterator[list[Strip]]:
    """Strips that stay on one page, as far as a page can hold them."""
    run: list[Strip] = []
    for strip in strips:
        if strip.height > height + 0.01:
            raise refusal(
                f"this is {strip.height / MM:.0f} mm tall and cannot be split, "
                f"but a page holds {height / MM:.0f} mm",
                "Make it shorter, or choose larger paper with --paper.",
                strip.source,
            )
        if run and not run[-1].marks and run[-1].starts_page:
            run.pop()
            strip.starts_page = True
        if run and strip.starts_page:
            yield run
            run = []
        run.append(strip)
        while len(run) > 1 and height_of(run) > height:
            _, widest_gap = max((run[n].space_before, n) for n in range(1, len(run)))
            yield run[:widest_gap]
            run = run[widest_gap:]
        if not strip.keep_with_next:
            yield run
            run = []
    if run:
        yield run
