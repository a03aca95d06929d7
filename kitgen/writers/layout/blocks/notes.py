"""Text that is set apart, in the theme's manner."""

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Box, Pen, Shape, line
from kitgen.document.geometry.units import Rect
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Strip, height_of, keep_together

_MAX_UNBROKEN = 8  # lines
_MIN_TEXT_EMS = 7  # past which it is not indented


def set_note(note: tree.Note, frame: Frame) -> list[Strip]:
    """The label runs into the first paragraph."""
    label = tree.Span("strong", (f"{note.label}. ",))
    blocks = note.blocks
    if note.label and blocks and isinstance(blocks[0], tree.Paragraph):
        blocks = (replace(blocks[0], inlines=(label, *blocks[0].inlines)), *blocks[1:])
    elif note.label:
        blocks = (tree.Paragraph((label,), source=note.source), *blocks)
    hang = frame.size if frame.width > _MIN_TEXT_EMS * frame.size else 0
    manner = frame.medium.theme.manner.notes
    is_boxed = hang and manner != "bar" and not frame.on_card
    hang *= 0.8 if is_boxed else 1
    tag = frame.parent.child("Div" if note.label else "BlockQuote")
    width = frame.width - hang * (2 if is_boxed else 1)
    strips = frame.context.set_blocks(
        blocks, replace(frame, parent=tag, width=width, in_cell=False)
    )
    frame.indent(strips, hang)
    if is_boxed and strips:
        strips = [Strip(hang * 0.7, [], keep_with_next=True), *strips, Strip(hang * 0.7, [])]
        strips[1].space_before, strips[-2].keep_with_next = 0, True
    if len(strips) <= _MAX_UNBROKEN and height_of(strips) < frame.height / 4:
        keep_together(strips)
    for index, strip in enumerate(strips if hang else ()):
        gap = strips[index + 1].space_before if index + 1 < len(strips) else 0
        area = Rect(0, 0, frame.width, strip.height + gap)
        ends = [0] * (index == 0) + [area.height] * (index == len(strips) - 1)
        shapes = _box(area, ends, frame) if is_boxed else _bar(area, frame)
        strip.marks.insert(0, Ink(shapes))
    return strips


def _bar(area: Rect, frame: Frame) -> list[Shape]:
    x = frame.left_of(1)
    return [line((x, 0), (x, area.height), pen=Pen(frame.accent, width=2))]


def _box(area: Rect, ends: list[float], frame: Frame) -> list[Shape]:
    """A slice of it, since a page may break it anywhere. `ends` are where it opens or closes."""
    theme = frame.medium.theme
    # Slices overlap a little, or a screen shows hairlines between them.
    shapes: list[Shape] = [Box(area._replace(height=area.height + 0.3), Pen(None, frame.tint))]
    if theme.manner.notes == "fill":
        x = frame.left_of(1.5)
        return [*shapes, line((x, 0), (x, area.height + 0.3), pen=Pen(theme.trim, width=3))]
    is_box = theme.manner.notes == "box"
    pen = Pen(frame.accent, width=0.7) if is_box else Pen(theme.trim, width=2.2)
    shapes += (line((0, y), (area.width, y), pen=pen) for y in ends)
    sides = (0, area.width) if is_box else ()
    return [*shapes, *(line((x, 0), (x, area.height + 0.3), pen=pen) for x in sides)]
