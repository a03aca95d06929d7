"""Blanks: a label and lines to write on, under a form field to type in."""

from functools import lru_cache

from msgspec.structs import replace

from kitgen.document.geometry.shapes import Align, Box, Pen, Shape, line
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.tree import Field
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.blanks import line_pitch
from kitgen.writers.layout.inline.lines import measure, set_lines
from kitgen.writers.layout.marks import Ink, Mark, Placed, Strip, Widget, stacked

_BOX_HEIGHT = 8.5 * MM
_RULE = Pen("rule", width=0.6)


def set_field(field: Field, frame: Frame, hang: float = 0) -> list[Strip]:
    """Its lines start `hang` in, beside its label, if the label is no wider than that."""
    if field.style == "checkbox":
        return _set_checkbox(field, frame)
    paragraph = frame.parent.child("P")
    style = frame.font(frame.size, frame.layout.field_weight)
    align: Align = "centre" if field.style == "box" else "left"
    label_frame = replace(frame, parent=paragraph, leading=1.25, align=align)
    label = stacked(set_lines((f"{field.label} ",), style, label_frame, field.source))
    pitch = line_pitch(frame.size)
    marks: list[Mark]
    if field.style == "box":
        height = max(_BOX_HEIGHT, frame.size * 1.8) * field.lines
        area = Rect(0, label.height + 1, frame.width, height)
        marks = [Placed(0, 0, label.marks), Ink([Box(area, _RULE, frame.medium.theme.corner / 2)])]
    else:
        beside = label_width(field, frame) <= hang
        left, top = (hang, 0.0) if beside else (0.0, label.height)
        width = frame.width - left
        area = Rect(frame.left_of(left, width), top, width, pitch * field.lines)
        heights = tuple(top + pitch * (n + 1) for n in range(field.lines))
        marks = [
            Placed(0, pitch - label.height + 1.5 if beside else 0, label.marks),
            Ink(_rules(area.x, area.x + width, heights)),
        ]
    widget = Widget(area, field)
    paragraph.child("Form").kids.append(widget)
    return [Strip(area.y + area.height, [*marks, widget])]


def label_width(field: Field, frame: Frame) -> float:
    style = frame.font(frame.size, frame.layout.field_weight)
    return measure((field.label,), style, frame)[1] + frame.size * 0.4


@lru_cache(maxsize=64)
def _rules(left: float, right: float, heights: tuple[float, ...]) -> tuple[Shape, ...]:
    return tuple(line((left, y), (right, y), pen=_RULE) for y in heights)


def _set_checkbox(field: Field, frame: Frame) -> list[Strip]:
    paragraph, side = frame.parent.child("P"), frame.size * 1.05
    inner = replace(frame, parent=paragraph, width=frame.width - side * 1.5, align="left")
    label = stacked(set_lines((f"{field.label} ",), frame.style, inner, field.source))
    top = (frame.size * frame.leading - side) / 2
    widget = Widget(Rect(frame.left_of(0, side), top, side, side), field)
    paragraph.child("Form").kids.append(widget)
    box = Ink([Box(widget.rect, Pen(frame.ink, width=0.9), side / 8)])
    words = Placed(frame.left_of(side * 1.5, inner.width), 0, label.marks)
    return [Strip(label.height + side * 0.2, [box, words, widget])]
