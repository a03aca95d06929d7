"""Gathers a page's lines into paragraphs and items."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from kitgen.sources.pdf.lines import BULLET
from kitgen.sources.pdf.page import (
    SOFT_HYPHEN,
    Box,
    Line,
    Page,
    Run,
    Style,
    Table,
    around,
    commonest_style,
)
from kitgen.sources.pdf.tables import with_tables

ENDED = re.compile(r"[.!?:…。！？][\"'”’»)\]*]*$")  # noqa: RUF001
_NEARBY = 4  # lines, from which a column's edge is judged


@dataclass(eq=False)
class Paragraph:
    """`is_full` if its last line reaches the edge of its column."""

    lines: list[Line]
    page: int
    is_full: bool = False
    level: int = 0  # as a heading
    turns: dict[Line, list[int]] = field(default_factory=dict)  # the pages that start at a line

    def __post_init__(self) -> None:
        self.box: Box = around(line.box for line in self.lines)
        self.style: Style = commonest_style([run for line in self.lines for run in line.runs])

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def marker(self) -> str:
        return self.lines[0].marker


def usual_pitches(pages: Sequence[Page]) -> dict[float, float]:
    """How far apart the lines of a sentence stand, for each size of type."""
    seen: dict[float, Counter[float]] = {}
    for above, line in (pair for page in pages for pair in pairwise(page.lines)):
        size, pitch = line.style.size, line.box.bottom - above.box.bottom
        if (
            above.style.size == size
            and 0.8 * size < pitch < 2.4 * size
            and not ENDED.search(above.text)
            and " " in above.text
            and line.text[:1].islower()
        ):
            seen.setdefault(size, Counter())[round(pitch * 2) / 2] += 1
    return {size: pitches.most_common(1)[0][0] for size, pitches in seen.items()}


def blocks_of(page: Page, pitches: Mapping[float, float]) -> Iterator[Paragraph | Table]:
    for is_text, group in groupby(with_tables(page.lines), lambda each: isinstance(each, Line)):
        own = list(group)
        yield from (each for each in own if isinstance(each, Table))
        for frame in _frames([each for each in own if isinstance(each, Line)] if is_text else []):
            yield from _paragraphs(frame, page.index, pitches)


def _frames(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines that are drawn one under another."""
    frames: list[list[Line]] = []
    for line in lines:
        above = frames[-1][-1] if frames else None
        size = line.style.size
        is_next = (
            above
            and above.is_turned == line.is_turned
            and (
                (
                    -above.box.across(line.box) < size
                    and line.is_turned
                    and above.box.down(line.box) > 0
                )
                or (
                    above.box.across(line.box) > -size
                    and -size / 2 < line.box.top - above.box.bottom < 2.5 * size
                )
            )
        )
        if is_next:
            frames[-1].append(line)
        else:
            frames.append([line])
    return frames


def _paragraphs(
    frame: list[Line], page: int, pitches: Mapping[float, float]
) -> Iterator[Paragraph]:
    def edge(index: int) -> float:
        return max(line.box.right for line in frame[max(index - _NEARBY, 0) : index + _NEARBY + 1])

    start = 0
    for index in range(1, len(frame) + 1):
        last = frame[index - 1]
        if (
            index == len(frame)
            or _is_the_next_step(frame[index], frame[:index])
            or _breaks(frame[start:index], frame[index], edge(index - 1), pitches)
        ):
            is_full = len(frame) > 1 and edge(index - 1) - last.box.right < max(
                5 * last.style.size, 0.2 * last.box.width
            )
            yield Paragraph(frame[start:index], page, is_full)
            start = index
        elif marker := frame[index].marker:  # it was a dash or a number in a sentence
            line, frame[index].marker = frame[index], ""
            line.runs.insert(0, Run(f"{line.dash or marker} ", line.runs[0].style))


def _is_the_next_step(line: Line, above: Sequence[Line]) -> bool:
    number = re.fullmatch(r"([0-9]+)([.)])", line.marker)
    return bool(number) and any(
        number and each.marker == f"{int(number[1]) - 1}{number[2]}" for each in above
    )


def _breaks(above: Sequence[Line], line: Line, edge: float, pitches: Mapping[float, float]) -> bool:
    last = above[-1]
    old, new, size = last.style, line.style, line.style.size
    has_ended, text = bool(ENDED.search(last.text)), line.text.lstrip("(\"“'‘")  # noqa: RUF001
    runs_on = not has_ended and (text[:1].islower() or last.text.endswith((SOFT_HYPHEN, "-", ",")))
    room = edge - last.box.right
    if line.is_turned:
        return has_ended or bool(line.marker)
    if line.marker:
        is_in_a_sentence = (
            not (above[0].marker or has_ended)
            and room < line.first_word + size
            and line.marker != BULLET
        )
        return not (is_in_a_sentence and len(last.text) > 20 and old == new)
    if abs(old.size - size) > (0.2 if runs_on else 0.06) * size:
        return True
    pitch, usual = line.box.bottom - last.box.bottom, pitches.get(size, 1.35 * size)
    usual = last.box.bottom - above[-2].box.bottom if above[1:] else usual
    if pitch > (1.6 if runs_on else 1.18) * max(usual, size) + 0.5:
        return True
    stands_out = _is_uniform(last) and (old.is_bold, old.face, old.colour) != (
        new.is_bold,
        new.face,
        new.colour,
    )
    if runs_on:
        return (
            stands_out
            and not above[1:]
            and room > 2 * line.first_word + 4 * size
            and not above[0].marker
        )
    would_fit, shift = room > line.first_word + size, line.box.left - last.box.left
    is_centred = abs(shift + line.box.right - last.box.right) < size / 2 < abs(shift)
    if (
        stands_out
        and (would_fit or has_ended or (not above[1:] and len(last.text) < 60))
        and not (above[0].marker and shift > size / 2)
    ):
        return True
    if is_centred:
        return has_ended and would_fit
    if shift < -0.6 * size and (above[1:] or above[0].marker) and (has_ended or would_fit):
        return True
    if has_ended:
        opens_bold = line.runs[0].style.is_bold and not last.runs[-1].style.is_bold
        return (
            would_fit
            or (
                shift > 0.6 * size
                and not (
                    len(above) == 1
                    and room < line.first_word + size
                    and (last.marker or last.runs[0].style.is_bold)
                )
            )
            or (opens_bold and ":" in line.text[:40])
        )
    return (
        would_fit
        and room > 0.3 * (edge - last.box.left)
        and not (size > 14 and old == new and len(above) < 3)
    )


def _is_uniform(line: Line) -> bool:
    return (
        len(
            {
                (run.style.is_bold, run.style.face)
                for run in line.runs
                if any(map(str.isalpha, run.text))
            }
        )
        <= 1
    )
