"""Headings, and the table of contents that links to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from kitgen.document.fonts import HEADING
from kitgen.document.geometry.shapes import Group, Pen, line
from kitgen.document.geometry.units import Rect
from kitgen.document.ornament import heading_rule
from kitgen.document.page_marks import marks_apart
from kitgen.document.tree import Heading, Section, is_listed, plain_text
from kitgen.writers.fonts.styles import Style
from kitgen.writers.layout.blocks.columns import flowing
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import measure, set_lines
from kitgen.writers.layout.marks import (
    Anchor,
    Hotspot,
    Ink,
    PageNumber,
    Placed,
    Strip,
    keep_together,
    stacked,
)
from kitgen.writers.layout.style import CHARACTER_WIDTH

_MAX_IN_ONE_COLUMN = 30  # entries of the contents
_NUMBER_AND_INDENT = 8  # characters


def set_heading(
    heading: Heading, anchor: str, frame: Frame, rank: int, scale: float | None = None
) -> list[Strip]:
    """`rank` is its level, or 0 for the part's title. `scale` replaces that of its rank."""
    marks, words = marks_apart(heading.inlines)
    if marks:
        above = set_lines(marks, frame.style, frame.under(frame.parent.child("P")))
        above += set_heading(replace(heading, inlines=words), anchor, frame, rank, scale)
        keep_together(above)
        return above
    layout = frame.layout
    rank = min(rank, len(layout.heading_scales) - 1)
    theme = frame.medium.theme
    size = frame.size * (scale or layout.heading_scales[rank])
    size *= 1 if frame.on_card or frame.medium.large_print else theme.manner.heading_scale
    style = frame.font(size, "heavy", frame.accent) if rank <= 2 else frame.font(size, "bold")
    if rank > 2 and HEADING in theme.fonts:
        style = frame.font(size, "heavy")
    if rank <= 1 and layout.min_title_fit < 1:
        fit = frame.width / max(measure(heading.inlines, style, frame)[1], 1)
        if layout.min_title_fit < fit < 1 and style.size * fit * 0.99 >= layout.min_title:
            style = frame.font(style.size * fit * 0.99, "heavy", frame.accent)
    ornament = theme.ornament if rank == 2 and layout.has_ornaments else None
    if ornament:
        ornament = ornament.scaled(style.size * 0.92 / ornament.size.height)
    hang = ornament.size.width + style.size * 0.4 if ornament else 0
    tag = frame.parent.child(f"H{max(frame.depth, 1)}")
    inner = replace(frame, parent=tag, width=frame.width - hang, leading=1.16)
    strips = set_lines(heading.inlines, style, inner, heading.source)
    if not strips:
        return []
    if ornament:
        frame.indent(strips, hang)
        left, top = frame.left_of(0, ornament.size.width), strips[0].height - ornament.size.height
        strips[0].marks.append(Placed(left, top / 2, [Ink(ornament.shapes)]))
    strips[0].marks.append(Anchor(anchor, plain_text(heading.inlines), frame.depth))
    if rank <= 2 and not frame.on_card and (rule := tuple(heading_rule(frame.width, size, theme))):
        way = -1 if frame.context.fonts.right_to_left else 1
        shapes = Group(rule, (frame.left_of(0), size * 0.12), skew=(way, 0, 0, 1))
        strips.append(Strip(size * 0.3, [Ink([shapes])]))
    keep_together(strips)
    return strips


def set_contents(depth: int, frame: Frame) -> list[Strip]:
    """A long list of short titles takes two columns."""
    chapters, halved = frame.context.chapters, frame.in_columns(2)
    inner = (block for each in chapters for block in each.blocks if isinstance(block, Section))
    listed = (*chapters, *inner) if depth > 1 else chapters
    lengths = sorted(len(plain_text(each.heading.inlines)) for each in listed)
    room = halved.column().width / frame.size / CHARACTER_WIDTH - _NUMBER_AND_INDENT
    if (
        frame.is_paged
        and len(lengths) > _MAX_IN_ONE_COLUMN
        and lengths[len(lengths) * 9 // 10] < room
    ):
        return flowing(_entries(chapters, depth, halved.column()), halved)
    return _entries(chapters, depth, frame)


def _entries(
    sections: Sequence[Section], depth: int, frame: Frame, *, top: bool = True
) -> list[Strip]:
    """A link covers each entry, and is heard as its page number.

    Firefox says a link's words, and then the link's name, so a title inside it would come twice.
    """
    if not sections:
        return []
    frame = frame.under(frame.parent.child("TOC"))
    strips = []
    for section in sections:
        inner = [b for b in section.blocks if depth > 1 and isinstance(b, Section) and is_listed(b)]
        style = frame.font(frame.size, "bold" if top and depth > 1 else "regular")
        entry = _entry(section, style, frame)
        entry.space_before = frame.size * (0.1 if not top else 0.5 if depth > 1 else 0.25)
        entry.keep_with_next = bool(inner)
        narrower = frame.under(frame.parent, frame.width - frame.size)
        children = _entries(inner, depth - 1, narrower, top=False)
        frame.indent(children, frame.size)
        strips += [entry, *children]
    return strips


def _entry(section: Section, style: Style, frame: Frame) -> Strip:
    title = plain_text(section.heading.inlines)
    numerals = frame.font(frame.size, "bold", frame.accent)
    tag = frame.parent.child("TOCI").child("Reference")
    inner = replace(frame, parent=tag, width=frame.width - numerals.width("0000"), align="left")
    entry = stacked(set_lines((f"{title} ",), style, inner, section.source))
    baseline = style.baseline(entry.height - frame.size * frame.leading / 2)
    entry.marks = [Placed(frame.left_of(0, inner.width), 0, entry.marks)]
    right = frame.left_of(frame.width - (room := numerals.width("000")), room) + room
    entry.marks.append(PageNumber(right, baseline, section.anchor, numerals, None))
    dots_from, dots_to = measure((title,), style, frame)[1] + 6, inner.width + frame.size / 4
    if dots_from < inner.width:
        dots = Pen("rule", width=0.9, dash=(0, 4))
        ends = ((frame.left_of(x), baseline) for x in (dots_to, dots_from))
        entry.marks.append(Ink([line(*ends, pen=dots)]))
    hotspot = Hotspot(Rect(0, 0, frame.width, entry.height), f"#{section.anchor}", title, True)
    tag.child("Link").kids.append(hotspot)
    entry.marks.append(hotspot)
    return entry
