"""Finds zones whose text is printed one over the other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from kitgen.document.tree import Zone
from kitgen.document.units import Rect
from kitgen.problems import Problem, Report
from kitgen.writers.layout.marks import Mark, Placed, Text
from kitgen.writers.layout.text.fonts import CAP_HEIGHT


def warn_of_collisions(zones: Sequence[Zone], fitted: Sequence[Placed], report: Report) -> None:
    """Zones may share room, as a cost does in the corner of a title. Their words may not."""
    for (one, under), (other, over) in combinations(zip(zones, fitted, strict=True), 2):
        if not one.rect.meets(other.rect):
            continue
        for (first, box), (second, other_box) in product(_words([under]), _words([over])):
            if box.meets(other_box):
                what = f'"{second}" is printed over "{first}"'
                hint = "Move their zones apart, or shorten the text."
                report.add(Problem(what, hint, other.source, warning=True, topic="review"))
                break


def _words(marks: Iterable[Mark], x: float = 0, y: float = 0) -> Iterator[tuple[str, Rect]]:
    for mark in marks:
        if isinstance(mark, Placed):
            yield from _words(mark.marks, x + mark.x, y + mark.y)
        elif isinstance(mark, Text) and not (mark.turns or mark.unseen) and mark.text.strip():
            text, height = mark.text.strip(), mark.style.size * CAP_HEIGHT
            yield text, Rect(x + mark.x, y + mark.y - height, mark.style.width(text), height)
