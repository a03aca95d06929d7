"""Headings, and the table of contents that links to them."""

from dataclasses import replace

from kitgen.document.shapes import Pen, line
from kitgen.document.tree import Heading, plain_text
from kitgen.document.units import Rect
from kitgen.writers.pdf.fonts import Style
from kitgen.writers.pdf.frame import Frame
from kitgen.writers.pdf.lines import measure, set_lines
from kitgen.writers.pdf.marks import (
    Anchor,
    Hotspot,
    Ink,
    PageNumber,
    Placed,
    Strip,
    indent,
    keep_together,
    stacked,
)

_DEEPEST_TAG = 6


def set_heading(heading: Heading, anchor: str, frame: Frame) -> list[Strip]:
    style = _style(frame)
    if frame.depth <= 1 and frame.heading_scale is None:
        # A title that only just misses its line is set a little smaller, and not broken.
        fit = frame.width / max(measure(heading.inlines, style, frame)[1], 1)
        style = replace(style, size=style.size * fit * 0.99) if 0.8 < fit < 1 else style
    ornament = frame.medium.theme.ornament
    if frame.heading_scale is not None or frame.depth != 2:
        ornament = None
    if ornament:
        ornament = ornament.scaled(style.size * 0.92 / ornament.size.height)
    hang = ornament.size.width + style.size * 0.4 if ornament else 0
    tag = frame.parent.child(f"H{min(max(frame.depth, 1), _DEEPEST_TAG)}")
    inner = replace(frame, parent=tag, width=frame.width - hang, leading=1.16)
    strips = set_lines(heading.inlines, style, inner, heading.source)
    if not strips:
        return []
    keep_together(strips)
    if ornament:
        indent(strips, hang)
        top = (strips[0].height - ornament.size.height) / 2
        strips[0].marks.append(Placed(0, top, [Ink(ornament.shapes)]))
    strips[0].marks.append(Anchor(anchor, plain_text(heading.inlines), frame.depth))
    return strips


def _style(frame: Frame) -> Style:
    if frame.heading_scale is not None:
        return Style(frame.size * frame.heading_scale, "heavy", frame.accent)
    if frame.depth <= 2:
        return Style(frame.size * frame.display_scales[frame.depth == 2], "heavy", frame.accent)
    return Style(frame.size * (1.17 if frame.depth == 3 else 1), "bold")


def set_contents(frame: Frame) -> list[Strip]:
    """Each entry is one link, over its title and its page number."""
    if not frame.chapters:
        return []
    contents = frame.parent.child("TOC")
    style, number_style = frame.style, Style(frame.size, "bold", frame.accent)
    number_room = number_style.width("0000")
    strips = []
    for chapter in frame.chapters:
        title = plain_text(chapter.heading.inlines)
        link = contents.child("TOCI").child("Reference").child("Link")
        inner = replace(frame, parent=link, width=frame.width - number_room, align="left")
        entry = stacked(set_lines((f"{title} ",), style, inner, chapter.source))
        baseline = style.baseline(entry.height - frame.size * frame.leading / 2)
        entry.marks.append(
            PageNumber(frame.width, baseline, chapter.anchor, number_style, link.slot())
        )
        dots_from, dots_to = measure((title,), style, frame)[1] + 6, inner.width + frame.size
        if dots_from < inner.width:
            dots = Pen("rule", width=0.9, dash=(0, 4))
            entry.marks.append(Ink([line((dots_to, baseline), (dots_from, baseline), pen=dots)]))
        hotspot = Hotspot(Rect(0, 0, frame.width, entry.height), f"#{chapter.anchor}", title)
        link.kids.append(hotspot)
        entry.marks.append(hotspot)
        entry.space_before = frame.size * 0.25
        strips.append(entry)
    return strips
