"""Separates a figure's lettering from its other shapes.

Firefox reads out any text inside a figure after the description that stands for it, so the
lettering is painted as an artifact.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from kitgen.document.geometry.shapes import Group, Lettering, Shape


def lettering_runs(shapes: Sequence[Shape]) -> list[tuple[bool, Sequence[Shape]]]:
    """The shapes in their order of painting, in runs that are all lettering or have none."""
    runs = groupby(_marked(shapes), itemgetter(0))
    split = [(is_lettering, [shape for _, shape in run]) for is_lettering, run in runs]
    if len(split) <= 1:  # The very same sequence, since painting remembers it by identity.
        return [(bool(split) and split[0][0], shapes)]
    return list(split)


def _marked(shapes: Sequence[Shape]) -> Iterator[tuple[bool, Shape]]:
    for shape in shapes:
        if isinstance(shape, Group):
            for is_lettering, run in lettering_runs(shape.shapes):
                part = shape if run is shape.shapes else replace(shape, shapes=tuple(run))
                yield is_lettering, part
        else:
            yield isinstance(shape, Lettering), shape
