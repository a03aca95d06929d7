"""Text whose lines and spaces matter."""

import re
from bisect import bisect_right
from itertools import accumulate

from kitgen.document import tree
from kitgen.document.geometry.shapes import Box, Pen
from kitgen.document.geometry.units import Rect
from kitgen.writers.fonts.scripts import check_script, printable
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Strip, Text, keep_together


def set_preformatted(block: tree.Preformatted, frame: Frame) -> list[Strip]:
    """A line for a line, with its spaces. Long lines make the type smaller, and then wrap."""
    parted = (re.split("( +)", text.expandtabs(4)) for text in block.text.split("\n"))
    lines = ["".join(printable(p) if p.strip(" ") else p for p in parts) for parts in parted]
    pad, unit = frame.size / 2, frame.font(100, "mono")
    room, widest = max(frame.width - 2 * pad, frame.size), max(map(unit.width, lines)) or 1
    style = frame.font(min(frame.size * 0.9, 100 * room / widest), "mono")
    slot, height = frame.parent.child("P").child("Code").slot(), style.size * 1.35
    check_script("".join(lines), style.typeface, frame.report, block.source)
    ground = Ink((Box(Rect(0, 0, frame.width, height + 0.3), Pen(None, frame.tint)),))
    strips = []
    for text in lines:
        edges, start = [0.0, *accumulate(map(style.width, text))], 0
        while start < len(text) or not start:
            end = max(bisect_right(edges, edges[start] + room + 0.01) - 1, start + 1)
            if end < len(text) and (space := text.rfind(" ", start, end)) > (start + end) / 2:
                end = space + 1
            shown = text[start:end] + " " * (end >= len(text))
            words = Text(pad, style.baseline(height / 2), shown, style, slot)
            strips.append(Strip(height, [ground, words]))
            start = end
    keep_together(strips[:2])
    keep_together(strips[-2:])
    return strips
