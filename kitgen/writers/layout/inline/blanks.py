"""A field within a line of text."""

from kitgen.document.geometry.shapes import Box, Pen, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Blank, Field
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Widget

_USUAL_EMS = 6
_MIN_HEIGHT = 6.5 * MM  # for handwriting
_RULE = Pen("rule", width=0.6)
_PITCH_IN_EMS, _MAX_PITCH = 2.2, 10.2 * MM


def line_pitch(size: float) -> float:
    """Of lines to write on. Handwriting needs about 7 mm."""
    return min(size * _PITCH_IN_EMS, max(size * 1.5, _MAX_PITCH))


def blank_marks(blank: Blank, field: Field, frame: Frame, size: float) -> tuple[Ink, Widget]:
    """With no width of its own, one to write in fills its cell or, if it has lines, its row."""
    if field.style == "checkbox":
        side = size * 1.05
        widget = Widget(Rect(side * 0.15, side * 0.15, side, side), field)
        box = Box(widget.rect, Pen(frame.ink, width=0.9), side / 8)
        return Ink([box], size=Size(side * 1.3, side * 1.3)), widget
    fills = frame.in_cell or field.lines > 1
    width = min(blank.width or (frame.width if fills else _USUAL_EMS * size), frame.width)
    if field.lines > 1:
        return _several_lines(field, width, size)
    height = max(size * 1.6, _MIN_HEIGHT)
    y = height / 2 + size * 0.6
    area = Rect(0, 0, width, height)
    shape = Box(area, _RULE, MM) if frame.in_cell else line((0, y), (width, y), pen=_RULE)
    return Ink([shape], size=Size(width, height)), Widget(area, field)


def _several_lines(field: Field, width: float, size: float) -> tuple[Ink, Widget]:
    pitch = line_pitch(size)
    area = Rect(0, 0, width, pitch * field.lines)
    heights = (pitch * (n + 1) for n in range(field.lines))
    rules = [line((0, y), (width, y), pen=_RULE) for y in heights]
    ink = Ink([Box(area, _RULE, MM)] if field.style == "box" else rules, size=area.size)
    return ink, Widget(area, field)
