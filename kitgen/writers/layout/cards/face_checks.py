"""Checks the text of a face where it has landed: against other text, its ground and the edge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from kitgen.document.geometry.contrast import MIN_CONTRAST, contrast
from kitgen.document.geometry.plane import Matrix, centre_of, corners_of, encloses, rings_of
from kitgen.document.geometry.shapes import Outline
from kitgen.document.geometry.units import Rect
from kitgen.document.tree import Zone
from kitgen.problems import Problem
from kitgen.writers.layout.cards.backdrop import Backdrop
from kitgen.writers.layout.marks import Mark, Placed, Text

_SAMPLE_PITCH = 1.5  # in heights of a capital
_SPECKS = 0.1  # the share of a zone's text that may lie on a poor ground: a star in a night sky
_contrast = lru_cache(maxsize=4096)(contrast)


class TextBox(NamedTuple):
    """Some letters in one colour, and the box from their baseline to the top of a capital."""

    text: str
    colour: str
    box: Rect
    matrix: Matrix

    @property
    def bounds(self) -> Rect:
        return self.matrix.around(self.box)


def located(marks: Iterable[Mark], matrix: Matrix) -> Iterator[tuple[Mark, Matrix]]:
    """The marks at any depth, each with the transform that places it."""
    for mark in marks:
        if isinstance(mark, Placed):
            shift = Matrix(e=mark.x, f=mark.y)
            placing = shift.after(Matrix.turning(mark.rotation)) if mark.rotation else shift
            yield from located(mark.marks, matrix.after(placing))
        else:
            yield mark, matrix


def runs_in(placed: Placed) -> Iterator[TextBox]:
    for mark, matrix in located([placed], Matrix()):
        if isinstance(mark, Text) and not (mark.turns or mark.unseen) and mark.text.strip():
            text, height = mark.text.strip(), mark.style.cap_height
            box = Rect(mark.x, mark.y - height, mark.style.width(text), height)
            yield TextBox(text, mark.style.colour, box, matrix)


def collisions(zones: Sequence[Zone], fitted: Sequence[Placed]) -> Iterator[Problem]:
    """Zones may share room, as a cost does in the corner of a title. Their words may not."""
    for (one, under), (other, over) in combinations(zip(zones, fitted, strict=True), 2):
        if not ((one.designed_at or other.designed_at) and one.bounds.meets(other.bounds)):
            continue
        for first, second in product(runs_in(under), runs_in(over)):
            if first.bounds.meets(second.bounds):
                what = f'"{second.text}" is printed over "{first.text}"'
                hint = "Move their zones apart, or shorten the text."
                yield Problem(what, hint, other.source, warning=True, topic="review")
                break


def low_contrast(
    zone: Zone, runs: Sequence[TextBox], backdrop: Backdrop, theme: Mapping[str, str]
) -> Iterator[Problem]:
    for ink in dict.fromkeys(run.colour for run in runs):
        grounds = [
            (ground, run.text)
            for run in runs
            if run.colour == ink
            for ground in _grounds(run, backdrop)
        ]
        seen = theme.get(ink, ink)
        rated = sorted((_contrast(seen, under), under, text) for under, text in grounds)
        ratio, ground, text = rated[int(len(rated) * _SPECKS)]
        if ratio >= MIN_CONTRAST:
            continue
        if len({under for under, _ in grounds}) == 1:
            name = next((name for name in theme if theme[name].lower() == ground), ground)
            what = f"{ink} text on {name} has a contrast of only {ratio:.1f} to 1"
            hint = f"Change one, to reach {MIN_CONTRAST} to 1 and ideally 7."
            yield Problem(what, hint, zone.designed_at, warning=True, topic="review")
        else:
            what = f"{ink} text has a contrast of under {MIN_CONTRAST} to 1 with the art behind it"
            hint = f'Give the zone at {zone.designed_at} a "fill" and "opacity", or another "ink".'
            example = f'"{text[:30]}", at {ratio:.1f} to 1'
            yield Problem(what, hint, zone.source, True, "review", recurs=True, example=example)


def outside(zone: Zone, runs: Sequence[TextBox], area: Outline, name: str) -> Iterator[Problem]:
    """`name` is what the message calls the area."""
    rings = rings_of(area)
    for run in runs:
        if not all(encloses(rings, *run.matrix.move(*at)) for at in corners_of(run.box.inset(0.1))):
            design = zone.designed_at
            hint = f"Move the zone at {design} inwards." if design else zone.hint
            what, example = f"text lies outside {name}", f'"{run.text[:30]}"'
            yield Problem(what, hint, zone.source, True, "review", recurs=True, example=example)
            return


def _grounds(run: TextBox, backdrop: Backdrop) -> list[str]:
    """At even steps along it."""
    count = int(run.box.width / (run.box.height * _SAMPLE_PITCH)) + 1
    xs = (run.box.x + run.box.width * (index + 0.5) / count for index in range(count))
    colours = (backdrop.colour_at(*run.matrix.move(x, centre_of(run.box)[1])) for x in xs)
    return [next(colours)] * count if backdrop.is_flat(run.bounds) else list(colours)
