"""A field within a line of text."""

from kitgen.document.geometry.shapes import Box, Pen, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Blank, Field
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Widget

_USUAL_EMS = 6
_MIN_HEIGHT = 6.5 * MM  # for handwriting


def blank_marks(blank: Blank, field: Field, frame: Frame, size: float) -> tuple[Ink, Widget]:
    """With no width of its own, one to write in fills its cell."""
    if field.style == "checkbox":
        side = size * 1.05
        widget = Widget(Rect(side * 0.15, side * 0.15, side, side), field)
        box = Box(widget.rect, Pen(frame.ink, width=0.9), side / 8)
        return Ink([box], size=Size(side * 1.3, side * 1.3)), widget
    width = min(blank.width or (frame.width if frame.in_cell else _USUAL_EMS * size), frame.width)
    height = max(size * 1.6, _MIN_HEIGHT)
    y = height / 2 + size * 0.6
    area, pen = Rect(0, 0, width, height), Pen("rule", width=0.6)
    shape = Box(area, pen, MM) if frame.in_cell else line((0, y), (width, y), pen=pen)
    return Ink([shape], size=Size(width, height)), Widget(area, field)
