"""Panels, and rows of them among running text."""

from kitgen.document import reading_order
from kitgen.document.tree import Panel, Printing, Tiles, plain_text
from kitgen.document.units import MM
from kitgen.problems import Problem
from kitgen.writers.layout.face import set_face
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import (
    ListFacts,
    Mark,
    Placed,
    Strip,
    Tag,
    Text,
    height_of,
    keep_together,
)
from kitgen.writers.layout.text.scripts import printable

_AS_IT_IS = Printing()


def set_panel(
    panel: Panel, frame: Frame, printing: Printing = _AS_IT_IS
) -> tuple[list[Mark], list[Mark]]:
    """The marks of its front and of its back."""
    if panel.heading:
        frame = frame.section()
    front = set_face(panel, frame, printing)
    for remark in reading_order.copies(panel, frame.medium.labels):
        front.append(_unseen(plain_text(remark.inlines), panel, frame))
        if panel.heading:
            frame.parent.kids.insert(1, frame.parent.kids.pop())
    if back := reading_order.back(panel, frame.medium.labels):
        return front, [_unseen(back[0], panel, frame), *set_panel(back[1], frame, printing)[0]]
    if panel.back:
        unheard = set_panel(panel.back, frame.under(Tag("Div")), printing)[0]
        return front, [Placed(0, 0, unheard, repeat=True)]
    return front, []


def _unseen(words: str, panel: Panel, frame: Frame) -> Text:
    """Tells a listener what the eye gets from the sheet: how many there are, or which side."""
    slot = frame.parent.child("P").slot()
    return Text(MM, panel.size.height - MM, printable(words), frame.font(0), slot, unseen=True)


def set_tiles(tiles: Tiles, frame: Frame, *, listed: bool) -> list[Strip]:
    if not tiles.panels:
        return []
    size, gutter = tiles.panels[0].size, tiles.gutter
    across = int((frame.width + gutter + 0.01) // (size.width + gutter))
    if across < 1:
        what = f"a piece of {size} is wider than the {frame.width / MM:.0f} mm that it has"
        hint = "Make it smaller, or use larger paper."
        frame.report.add(Problem(what, hint, tiles.source or tiles.panels[0].source))
        return []
    tag = frame.parent.child("L", ListFacts("none")) if listed else None
    printed: list[tuple[list[Mark], bool]] = []
    for panel in tiles.panels:
        marks, _ = set_panel(panel, frame.under(tag.child("LI").child("LBody")) if tag else frame)
        printed += [(marks, copy > 0) for copy in range(panel.copies)]
    heights = [panel.size.height for panel in tiles.panels for _ in range(panel.copies)]
    strips = []
    for start in range(0, len(printed), across):
        row = printed[start : start + across]
        left = frame.offset(len(row) * (size.width + gutter) - gutter, tiles.align)
        placed: list[Mark] = [
            Placed(left + index * (size.width + gutter), 0, marks, repeat)
            for index, (marks, repeat) in enumerate(row)
        ]
        strips.append(Strip(heights[start], placed, space_before=gutter))
    if height_of(strips) <= frame.height * frame.layout.max_unbroken_tiles:
        keep_together(strips)
    return strips
