"""A card's back, drawn from the theme and a few words."""

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.fonts import HEADING
from kitgen.document.geometry.outlines import outline
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Pen, Shape, circle
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.ornament import border, emblem_of, patterned, placed, shaped
from kitgen.document.tree import Blocks, Drawing, Panel, Paragraph, Zone
from kitgen.pieces.cards.auto_face import HINT, CardFrame
from kitgen.pieces.cards.content import likely_height, line_lengths
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.cards.type_looks import paler
from kitgen.problems import Source

_MAX_TITLE = 48  # ems, past which the words have the whole back


def back_of(frame: CardFrame, blocks: Blocks, icon: Drawing | None, source: Source | None) -> Panel:
    """An icon takes the place of the theme's emblem."""
    theme, size = frame.theme, frame.type_size * 1.6
    lengths = line_lengths(blocks)
    is_a_title = all(isinstance(block, Paragraph) for block in blocks) and len(lengths) <= 1
    if not (frame.is_dressed and is_a_title and sum(map(sum, lengths)) <= _MAX_TITLE):
        shown = (
            blocks or (replace(icon, ems=None, picture=icon.picture.scaled(9)),) if icon else blocks
        )
        zone = Zone(frame.inner, shown, size, "centre", "middle", hint=HINT, source=source)
        return Panel(frame.size, (zone,), tuple(frame.border("accent")), outline=frame.shape)
    field, colour = frame.inner, paler(theme.colours[theme.trim], 0.25 if theme.emblem else 0.5)
    area = shaped(field, Pen(colour, width=0.5), theme, 0.6)
    shapes: list[Shape] = [
        *frame.border("accent"),
        patterned(area, field, size * 1.35, colour, theme),
        area,
    ]
    width, (x, y) = field.width - 6 * MM, centre_of(field)
    height = likely_height([[ems * 1.4 for ems in p] for p in lengths], size, width - 4 * MM)
    height = min(height, 2.6 * size) + size * 0.9 if blocks else 0
    radius = min(field.width * 0.36, (field.height - height) * 0.36)
    gap = 3 * MM if blocks else 0
    top = y - (2 * radius + gap + height) / 2
    disc, zones = Rect(x - radius, top, 2 * radius, 2 * radius), list[Zone]()
    shapes.append(outline("circle", disc, Pen("accent", "paper", 1.1)))
    if icon:
        shapes.append(circle(centre_of(disc), radius - 2.4, Pen(colour, width=0.6)))
        inner = disc.inset(radius * 0.36)
        picture = framed(icon.picture, inner.size, "contain")
        heard = tree.DECORATION if blocks else icon.description
        art = replace(icon, picture=picture, ems=None, description=heard)
        zones.append(Zone(inner, (art,), ink="accent", source=source))
    else:
        shapes.append(placed(emblem_of(theme), disc.inset(radius * 0.14)))
    if blocks:
        plate = Rect(x - width / 2, top + 2 * radius + gap, width, height)
        shapes += border(plate, "accent", "paper", theme, 0.8)
        bold = tuple(
            replace(b, inlines=(tree.Span("strong", b.inlines),))
            for b in blocks
            if isinstance(b, Paragraph)
        )
        words = Zone(plate.inset(3.5), bold, size, "centre", "middle", ink="accent", font=HEADING)
        zones.insert(0, replace(words, hint=HINT, source=source))
    return Panel(frame.size, tuple(zones), tuple(shapes), outline=frame.shape)
