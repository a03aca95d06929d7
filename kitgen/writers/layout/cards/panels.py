"""Panels, and rows of them among running text."""

from kitgen.document.geometry.units import MM
from kitgen.document.spoken import reading_order
from kitgen.document.tree import Panel, Printing, Tiles, plain_text
from kitgen.problems import Problem
from kitgen.writers.fonts.scripts import printable
from kitgen.writers.layout.cards.face import set_face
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

_AS_IT_IS = Printing()


def set_panel(
    panel: Panel, frame: Frame, printing: Printing = _AS_IT_IS
) -> tuple[list[list[Mark]], list[Mark]]:
    """The marks of each front, since one may continue, and of the back."""
    if panel.heading:
        frame = frame.section()
    fronts = set_face(panel, frame, printing)
    for remark in reading_order.copies(panel, frame.medium.labels):
        fronts[0].append(_unseen(plain_text(remark.inlines), panel, frame))
        if panel.heading:
            frame.parent.kids.insert(1, frame.parent.kids.pop())
    if back := reading_order.back(panel, frame.medium.labels):
        word = _unseen(back[0], panel, frame)
        return fronts, [word, *set_panel(back[1], frame, printing)[0][0]]
    if panel.back:
        backs, key = frame.context.unspoken_backs, (id(panel.back), printing)
        if key not in backs:
            backs[key] = panel.back, set_panel(panel.back, frame.under(Tag("Div")), printing)[0][0]
        return fronts, [Placed(0, 0, backs[key][1], repeat=True)]
    return fronts, []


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
    heights: list[float] = []
    for panel in tiles.panels:
        faces, _ = set_panel(panel, frame.under(tag.child("LI").child("LBody")) if tag else frame)
        printed += [(marks, copy > 0) for copy in range(panel.copies) for marks in faces]
        heights += [panel.size.height] * panel.copies * len(faces)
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
