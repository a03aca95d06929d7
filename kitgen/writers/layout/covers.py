"""A book's cover: its title above its art, and its credits below."""

from dataclasses import replace

from kitgen.document.copying import changed
from kitgen.document.shapes import Box, Group, Pen, Picture
from kitgen.document.tree import Cover, Section, plain_text
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import refusal
from kitgen.writers.board_drawing.contents import covering
from kitgen.writers.layout.figures import figure_ink
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Anchor, Ink, Mark, Placed, Strip, stacked
from kitgen.writers.layout.text.lines import measure, set_lines

_MAX_CROP = 1.15  # art that is this near the page's shape fills the page
_MIN_ART = 20 * MM


def set_cover(section: Section, cover: Cover, frame: Frame) -> Strip:
    page = Rect(0, 0, *frame.medium.paper.size)
    area = page.inset(page.width * 0.12)
    frame = changed(frame, width=area.width, align="centre", flow=None, is_paged=False)
    title, art_at = _title(section, frame), len(frame.parent.kids)
    credits = stacked(frame.context.set_blocks(cover.credits, frame))
    gap = page.width * 0.06
    room = Size(area.width, area.height - title.height - credits.height - 2 * gap)
    if room.height < _MIN_ART:
        hint = "Shorten the title and what stands under it, or choose larger paper."
        raise refusal("the cover has no room left for its art", hint, cover.source)
    picture = cover.art.picture
    stretch = picture.size.width * page.height / picture.size.height / page.width
    fills_page = picture.imported and 1 / _MAX_CROP < stretch < _MAX_CROP
    above = area._replace(height=title.height)
    below = area._replace(y=area.y + area.height - credits.height, height=credits.height)
    if fills_page:
        shapes = (Group((covering(picture, page),), clip=page),)
        picture, place = Picture(Size(*page[2:]), shapes, imported=True), page
        plates = (rect.inset(-gap / 2) for rect in (above, below) if rect.height)
        trim = [Box(rect, Pen(None, "paper"), frame.medium.theme.corner) for rect in plates]
    else:
        picture = picture.scaled(min(a / b for a, b in zip(room, picture.size, strict=True)))
        top = area.y + title.height + gap + (room.height - picture.size.height) / 2
        place = Rect((page.width - picture.size.width) / 2, top, *picture.size)
        edge = page.inset(max(page.width * 0.05, 8 * MM))
        trim = [Box(edge, Pen("accent", width=1.6)), Box(edge.inset(MM), Pen("accent", width=0.4))]
    later, frame.parent.kids[art_at:] = frame.parent.kids[art_at:], []
    whole = changed(frame, width=page.width, height=2 * page.height)
    art = figure_ink(replace(cover.art, picture=picture), whole, frame.size)
    frame.parent.kids += later
    marks: list[Mark] = [
        Placed(place.x, place.y, [art]),
        Ink(trim),
        Placed(above.x, above.y, title.marks),
        Placed(below.x, below.y, credits.marks),
    ]
    return Strip(frame.height, marks, is_cover=True)


def _title(section: Section, frame: Frame) -> Strip:
    """As large as leaves each word whole, and the title on few lines."""
    inlines = section.heading.inlines
    word, whole = (max(n, 1) for n in measure(inlines, frame.font(100, "heavy"), frame))
    lines = 1 if whole < 600 else 1.7 if whole < 1600 else 3
    size = frame.width * min(1 / 5.5, 98 / word, 98 * lines / whole)
    inner = changed(frame, parent=frame.parent.child("H1"), leading=1.1)
    style = frame.font(size, "heavy", frame.accent)
    title = stacked(set_lines(inlines, style, inner, section.source))
    title.marks.append(Anchor(section.anchor, plain_text(inlines), frame.depth))
    return title
