"""Drawings, fitted to their frame and tagged as figures."""

from collections.abc import Iterable, Iterator

from kitgen.document.shapes import Group, Label, Shape
from kitgen.document.tree import Drawing
from kitgen.problems import Problem
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.marks import Ink, Placed, Strip


def figure_ink(drawing: Drawing, frame: Frame) -> Ink:
    picture = drawing.picture
    if picture.size.width > frame.width + 0.01:
        picture = picture.scaled(max(frame.width, 1) / picture.size.width)
        if min(_label_sizes(picture.shapes), default=frame.least_size) < frame.medium.least_type:
            what = f"a drawing of {drawing.picture.size} is too wide for its place"
            cure = "Its lettering would be too small to read if it shrank. Use larger paper."
            frame.report.add(Problem(what, cure, drawing.source))
    if not isinstance(drawing.description, str):
        return Ink(picture.shapes, None, picture.size)
    return Ink(
        picture.shapes, frame.parent.child("Figure", alt=drawing.description).slot(), picture.size
    )


def set_drawing(drawing: Drawing, frame: Frame) -> list[Strip]:
    ink = figure_ink(drawing, frame)
    width, height = ink.size or drawing.picture.size
    return [Strip(height, [Placed(frame.offset(width), 0, [ink])])]


def _label_sizes(shapes: Iterable[Shape], scale: float = 1) -> Iterator[float]:
    for shape in shapes:
        if isinstance(shape, Label):
            yield shape.size * scale
        elif isinstance(shape, Group):
            yield from _label_sizes(shape.shapes, scale * shape.scale)
