"""Fills pages with strips, breaking only where the strips allow."""

from collections.abc import Iterator

from kitgen.document.units import MM
from kitgen.problems import refusal
from kitgen.writers.pdf.marks import Strip


def paginate(strips: list[Strip], height: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    used = 0.0
    for run in _runs(strips, height):
        first = run[0]
        overflows = used + first.space_before + _height(run) > height + 0.01
        if used and (first.starts_page or overflows):
            repeats = first.header and first.header.height + _height(run) <= height
            pages.append([first.header] if first.header and repeats else [])
            used = _height(pages[-1])
        used += (first.space_before if pages[-1] else 0) + _height(run)
        pages[-1] += run
    return [page for page in pages if any(strip.marks for strip in page)]


def _height(strips: list[Strip]) -> float:
    return sum(s.height for s in strips) + sum(s.space_before for s in strips[1:])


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
        if run and (strip.starts_page or _height([*run, strip]) > height):
            yield run
            run = []
        run.append(strip)
        if not strip.keep_with_next:
            yield run
            run = []
    if run:
        yield run
