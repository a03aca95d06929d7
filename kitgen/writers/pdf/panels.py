"""Panels: text fitted into zones, and rows of panels among running text."""

from dataclasses import replace

from kitgen.document.tree import Panel, Tiles, Zone
from kitgen.document.units import MM
from kitgen.problems import Problem, Report
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.marks import Ink, Mark, Placed, Strip, keep_together, stacked

_SHRINK_STEP = 0.5


def set_panel(panel: Panel, frame: Frame) -> list[Mark]:
    if panel.heading:
        frame = replace(frame, parent=frame.parent.child("Sect"), depth=frame.depth + 1)
    decoration: list[Mark] = [Ink(panel.decoration)] if panel.decoration else []
    return decoration + [_fit(zone, frame) for zone in panel.zones]


def _fit(zone: Zone, frame: Frame) -> Placed:
    """Set a zone at the largest size that fits. Text is never clipped."""
    size = max(zone.size, frame.least_size)
    tags_before = len(frame.parent.kids)
    while True:
        trial = Report()
        inner = replace(
            frame,
            report=trial,
            width=zone.rect.width,
            size=size,
            leading=1.24,
            align=zone.align,
            accent=zone.colour,
            heading_scale=zone.heading_scale,
        )
        content = stacked(frame.set_blocks(zone.blocks, inner))
        spare = zone.rect.height - content.height
        if spare > -0.01 or size <= frame.least_size:
            break
        del frame.parent.kids[tags_before:]
        size = max(size - _SHRINK_STEP, frame.least_size)
    frame.report.add(*trial.problems)
    if spare <= -0.01:
        what = f"this text is {-spare / MM:.1f} mm too tall for its zone, even at {size:g} pt"
        frame.report.add(Problem(what, "Shorten the text, or give it more room.", zone.source))
    drop = spare * {"top": 0, "middle": 0.5, "bottom": 1}[zone.valign]
    return Placed(zone.rect.x, zone.rect.y + drop, content.marks)


def set_tiles(tiles: Tiles, frame: Frame, *, listed: bool) -> list[Strip]:
    if not tiles.panels:
        return []
    size, gutter = tiles.panels[0].size, tiles.gutter
    across = int((frame.width + gutter + 0.01) // (size.width + gutter))
    if across < 1:
        what = f"a piece of {size} is wider than the {frame.width / MM:.0f} mm that it has"
        cure = "Make it smaller, or use larger paper."
        frame.report.add(Problem(what, cure, tiles.source or tiles.panels[0].source))
        return []
    tag = frame.parent.child("L", "/O/List/ListNumbering/None") if listed else None
    strips = []
    for start in range(0, len(tiles.panels), across):
        row = tiles.panels[start : start + across]
        left = frame.offset(len(row) * (size.width + gutter) - gutter, tiles.align)
        marks: list[Mark] = []
        for index, panel in enumerate(row):
            inner = frame.under(tag.child("LI").child("LBody")) if tag else frame
            marks.append(Placed(left + index * (size.width + gutter), 0, set_panel(panel, inner)))
        strips.append(Strip(size.height, marks, space_before=gutter))
    keep_together(strips)
    return strips
