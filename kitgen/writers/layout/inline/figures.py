"""Drawings, fitted to their frame and tagged as figures."""

from kitgen.document.geometry.shapes import lettering_in, smallest_lettering
from kitgen.document.legibility import legible
from kitgen.document.tree import Drawing
from kitgen.problems import Problem
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Placed, Strip


def figure_ink(drawing: Drawing, frame: Frame, type_size: float) -> Ink:
    drawing = legible(drawing, frame.ink, frame.ground, frame.medium.theme.colours)
    picture, least = drawing.picture, frame.medium.min_type
    for each in lettering_in(picture.shapes):
        check_script(printable(each.text), frame.font(least).typeface, frame.report, drawing.source)
    if drawing.ems:
        picture = picture.scaled(drawing.ems * type_size / picture.size.height)
    lettering = None if picture.imported else smallest_lettering(picture.shapes)
    if lettering and lettering < least and frame.medium.large_print:
        picture, lettering = picture.scaled(least / lettering), least
    tallest = frame.height * (frame.layout.max_image_height if picture.imported else 1)
    fit = min(max(frame.width, 1) / picture.size.width, tallest / picture.size.height)
    if fit < 0.9999:
        picture = picture.scaled(fit)
        if lettering and lettering * fit < least:
            what = f"a drawing of {drawing.picture.size} is too large for its place"
            hint = "Its lettering would be too small to read if it shrank. Use larger paper."
            frame.report.add(Problem(what, hint, drawing.source))
    if not isinstance(drawing.description, str):
        return Ink(picture.shapes, None, picture.size)
    figure = frame.parent.child("Figure", alt=drawing.description)
    return Ink(picture.shapes, figure.slot(), picture.size)


def set_drawing(drawing: Drawing, frame: Frame) -> list[Strip]:
    ink = figure_ink(drawing, frame, frame.size)
    width, height = ink.size or drawing.picture.size
    is_free = drawing.picture.imported and frame.align == "left"
    x = frame.offset(width, frame.layout.image_align if is_free else None)
    return [Strip(height, [Placed(x, 0, [ink])])]
