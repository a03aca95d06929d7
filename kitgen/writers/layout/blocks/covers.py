"""A book's cover: its title above its art, and its credits below."""

from msgspec.structs import replace

from kitgen.document.geometry.shapes import Box, Group, Pen, Picture, Shape
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import UNPRINTABLE
from kitgen.document.ornament import border, patterned, shaped
from kitgen.document.page_marks import marks_apart, page_name
from kitgen.document.theme import Theme
from kitgen.document.tree import DECORATION, Cover, Section, plain_text
from kitgen.problems import refusal
from kitgen.writers.board_drawing.contents import covering
from kitgen.writers.fonts.styles import Fonts
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.figures import figure_ink
from kitgen.writers.layout.inline.lines import measure, set_lines
from kitgen.writers.layout.marks import Anchor, Ink, Mark, Placed, Strip, stacked

_MAX_CROP = 1.15  # art that is this near the page's shape fills the page
_MIN_ART = 20 * MM
_MARGIN, _GAP = 0.12, 0.06  # of the page's shorter side
_BAND = 0.075  # of that side, for a theme's pattern
_MIN_MARGIN = 12 * MM  # which clears the border


def art_scale(section: Section, cover: Cover, frame: Frame) -> float:
    """What the art is scaled by, to fit between the title and the credits."""
    frame = _centred(frame)
    credits = stacked(frame.context.set_blocks(cover.credits, frame))
    room = _room(_title(section, frame), credits, frame)
    return min(a / b for a, b in zip(room, cover.art.picture.size, strict=True))


def _area(frame: Frame) -> Rect:
    paper = frame.medium.paper.size
    band = _BAND * bool(frame.medium.theme.pattern)
    return Rect(0, 0, *paper).inset(
        max(min(paper) * _MARGIN, _MIN_MARGIN) + min(paper) * band * 0.8
    )


def _centred(frame: Frame) -> Frame:
    width = _area(frame).width
    return replace(frame, width=width, align="centre", flow=None, is_paged=False)


def _room(title: Strip, credits: Strip, frame: Frame) -> Size:
    gaps = 2 * min(frame.medium.paper.size) * _GAP
    return Size(frame.width, _area(frame).height - gaps - title.height - credits.height)


def set_cover(section: Section, cover: Cover, frame: Frame) -> Strip:
    page, frame = Rect(0, 0, *frame.medium.paper.size), _centred(frame)
    area, gap = _area(frame), min(page.size) * _GAP
    title, art_at = _title(section, frame), len(frame.parent.kids)
    credits = stacked(frame.context.set_blocks(cover.credits, frame))
    room = _room(title, credits, frame)
    if room.height < (1 if cover.art.description is DECORATION else _MIN_ART):
        hint = "Shorten the title and what stands under it, or choose larger paper."
        raise refusal("the cover has no room left for its art", hint, cover.source)
    picture = _fitted(cover.art.picture, room)
    spare = room.height - picture.size.height
    drop = spare / 4 if frame.medium.theme.pattern else 0  # which draws the three together
    top = area.y + title.height + gap + spare / 2
    later, frame.parent.kids[art_at:] = frame.parent.kids[art_at:], []
    art = _art(cover, picture, frame)
    frame.parent.kids += later
    marks: list[Mark] = [
        Ink(_trim(page, frame.medium.theme)),
        Placed((page.width - picture.size.width) / 2, top, [art]),
        Placed(area.x, area.y + drop, title.marks),
        Placed(area.x, area.y + area.height - credits.height - drop, credits.marks),
    ]
    return Strip(frame.height, marks, is_cover=True)


def set_untitled_cover(cover: Cover, frame: Frame) -> Strip:
    """Art of about the page's shape fills it. Any other is shown whole."""
    page, picture = Rect(0, 0, *frame.medium.paper.size), cover.art.picture
    stretch = picture.size.width * page.height / picture.size.height / page.width
    if 1 / _MAX_CROP < stretch < _MAX_CROP:
        picture = Picture(page.size, (Group((covering(picture, page),), clip=page),), imported=True)
    else:
        picture = _fitted(picture, page.inset(UNPRINTABLE).size)
    left, top = ((a - b) / 2 for a, b in zip(page.size, picture.size, strict=True))
    return Strip(frame.height, [Placed(left, top, [_art(cover, picture, frame)])], is_cover=True)


def _fitted(picture: Picture, room: Size) -> Picture:
    return picture.scaled(min(a / b for a, b in zip(room, picture.size, strict=True)))


def _art(cover: Cover, picture: Picture, frame: Frame) -> Mark:
    page = frame.medium.paper.size
    whole = replace(frame, width=page.width, height=2 * page.height)
    return figure_ink(replace(cover.art, picture=picture), whole, frame.size)


def _trim(page: Rect, theme: Theme) -> list[Shape]:
    edge = page.inset(max(min(page.size) * 0.05, 8 * MM))
    if not theme.pattern:
        return [Box(edge, Pen("accent", width=1.6)), Box(edge.inset(MM), Pen("accent", width=0.4))]
    band = min(page.size) * _BAND
    outer = shaped(edge, Pen("accent", width=1.6), theme, 2)
    pattern = patterned(outer, edge, band * 0.7, theme.trim, theme)
    return [pattern, outer, *border(edge.inset(band), "accent", "paper", theme, 1.6)]


def _title(section: Section, frame: Frame) -> Strip:
    """As large as leaves each word whole, and the title on few lines."""
    pages, inlines = marks_apart(section.heading.inlines)

    def largest(fonts: Fonts) -> tuple[float, float]:
        word, whole = (max(n, 1) for n in measure(inlines, fonts.style(100, "heavy", "ink"), frame))
        lines = 1 if whole < 600 else 1.7 if whole < 1600 else 3
        fitted = frame.width * min(98 / word, 98 * lines / whole)
        return min(fitted, min(_area(frame).size) / 5.5), frame.width * 99.9 / word

    size, unbroken = largest(frame.context.fonts)
    if frame.medium.large_print:  # whose typeface may be wider than the game's own
        size = max(size, min(largest(frame.context.fonts.ordinary)[0], unbroken))
    inner = replace(frame, parent=frame.parent.child("H1"), leading=1.1)
    style = frame.font(size, "heavy", frame.accent)
    title = stacked(set_lines(inlines, style, inner, section.source))
    labels = frame.medium.labels
    title.marks += (Anchor(each.anchor, original_page=page_name(each, labels)) for each in pages)
    title.marks.append(Anchor(section.anchor, plain_text(inlines), frame.depth))
    return title
