"""Fills pages with strips, breaking only where the strips allow."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from kitgen.document.geometry.units import MM
from kitgen.problems import refusal
from kitgen.writers.layout.marks import Flow, Placed, Strip, height_of, stacked

_Run = list[Strip]  # that stay on one page


def paginate(strips: list[Strip], height: float, min_last: float = 0) -> list[list[Strip]]:
    """A page before a break, or the end, gets at least the share `min_last` of a page's text."""
    _bind_endings(strips, height * min_last)
    pages: list[list[Strip]] = [[]]
    used = 0.0
    for group in _by_flow(_runs(strips, height)):
        flow = group[0][-1].flow
        for run in _in_columns(group, flow, height - used, height) if flow else group:
            first = run[0]
            overflows = used + first.space_before + height_of(run) > height + 0.01
            if used and (first.starts_page or overflows):
                pages.append(_repeated_header(run, height))
                used = height_of(pages[-1])
            used += (first.space_before if pages[-1] else 0) + height_of(run)
            pages[-1] += run
    return [page for page in pages if any(strip.marks for strip in page)]


def _repeated_header(run: _Run, height: float) -> list[Strip]:
    header = run[0].header
    return [header] if header and header.height + height_of(run) <= height else []


def _by_flow(runs: Iterable[_Run]) -> list[list[_Run]]:
    """Runs that share columns. A break ends those, and so does whatever spans them."""
    groups: list[list[_Run]] = []
    for run in runs:
        flow = run[-1].flow
        goes_on = groups and groups[-1][-1][-1].flow is flow and not run[0].starts_page
        if goes_on and (flow is None or all(strip.flow is flow for strip in run)):
            groups[-1].append(run)
        else:
            groups.append([run])
    return groups


def _in_columns(runs: list[_Run], flow: Flow, room: float, height: float) -> Iterator[_Run]:
    """A strip for each page, with `room` left on the first. The last has columns of even depth."""
    opening = runs[0][0]
    own = max((n + 1 for n, strip in enumerate(runs[0]) if strip.flow is not flow), default=0)
    above, runs[0] = runs[0][:own], runs[0][own:]  # such as a heading across the page
    space = runs[0][0].space_before
    taken = height_of(above) + space if above else 0
    room -= taken + (opening.space_before if room < height else 0)
    starts_page = opening.starts_page or room < height_of(runs[0])
    room, start = height - taken if starts_page else room, 0
    while start < len(runs):
        columns, end = _filled(runs, start, len(flow.lefts), room)
        least = 0.0
        while end == len(runs) and room - least > 1:
            trial, reached = _filled(runs, start, len(flow.lefts), middle := (least + room) / 2)
            if reached == end and max(map(height_of, trial)) <= middle + 0.01:
                columns, room = trial, middle
            else:
                least = middle
        stacks = list(map(stacked, columns))
        marks = [Placed(x, 0, each.marks) for x, each in zip(flow.lefts, stacks, strict=False)]
        run = [*above, Strip(max(each.height for each in stacks), [*marks], space)]
        run[0].starts_page = starts_page
        yield run
        above, room, start, starts_page = [], height, end, True


def _filled(runs: list[_Run], start: int, count: int, room: float) -> tuple[list[_Run], int]:
    """Some columns, and the first run that they leave out."""
    columns: list[_Run] = []
    used = 0.0
    for index in range(start, len(runs)):
        run = runs[index]
        if columns and (used := used + run[0].space_before + height_of(run)) <= room + 0.01:
            columns[-1] += run
        elif len(columns) == count or (columns and height_of(run) > room + 0.01):
            return columns, index
        else:
            columns.append([*(_repeated_header(run, room) if index else ()), *run])
            used = height_of(columns[-1])
    return columns, len(runs)


def _bind_endings(strips: list[Strip], least: float) -> None:
    tail = 0.0
    for below, strip in pairwise(reversed(strips)):
        tail = 0 if below.starts_page else tail + below.space_before + below.height
        if 0 < tail < least and strip.height < least and not strip.flow:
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
        if run and (strip.starts_page or strip.is_cover):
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
