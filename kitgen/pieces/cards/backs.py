"""A card's back, drawn from the theme and a few words."""

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.fonts import HEADING
from kitgen.document.geometry.outlines import outline
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Pen, Shape
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.icons import Icons, in_text
from kitgen.document.ornament import Trim, border, emblem_of, patterned, placed, shaped
from kitgen.document.tree import Blocks, Drawing, Inlines, Panel, Paragraph, Zone
from kitgen.pieces.cards.card_frame import CardFrame
from kitgen.pieces.cards.content import likely_height, line_lengths
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.cards.type_looks import paler
from kitgen.pieces.drawings.icons_in_text import BRACED, icon_in_braces
from kitgen.problems import Source

_HINT = "Shorten the words on the back, or choose a larger card."
_MAX_TITLE = 26  # ems, past which the words have the whole back
_DISPLAY = 1.35  # how much wider a heading's letters may be than the text's


def back_of(frame: CardFrame, blocks: Blocks, icons: Icons, source: Source | None) -> Panel:
    """An icon before the words takes the place of the theme's emblem."""
    match blocks:
        case (Paragraph((str(text), *rest)) as first,) if braced := BRACED.match(text):
            if icon := icon_in_braces(braced[1], icons, source):
                blocks = (replace(first, inlines=(in_text(icon), text[braced.end() :], *rest)),)
    size, lengths = frame.type_size * 1.6, line_lengths(blocks)
    match blocks:
        case (Paragraph(inlines),) if frame.is_dressed and sum(lengths[0]) <= _MAX_TITLE:
            shapes, zones = _dressed(frame, inlines, size)
        case _:
            shapes = tuple(frame.border("accent"))
            zones = (Zone(frame.inner, blocks, size, "centre", "middle"),)
    zones = tuple(replace(zone, hint=_HINT, source=source) for zone in zones)
    return Panel(frame.size, zones, shapes, outline=frame.shape)


def _dressed(
    frame: CardFrame, inlines: Inlines, size: float
) -> tuple[tuple[Shape, ...], tuple[Zone, ...]]:
    theme, field = frame.theme, frame.inner
    icon = inlines[0] if inlines and isinstance(inlines[0], Drawing) else None
    words = inlines[1:] if icon else inlines
    if words and isinstance(words[0], str):
        words = tuple(filter(None, (words[0].lstrip(), *words[1:])))
    colour = paler(theme.colours[theme.trim], 0.3 if theme.emblem else 0.55)
    area = shaped(field, Pen(colour, width=0.5), theme, 0.6)
    shapes = [
        *frame.border("accent"),
        Trim((patterned(area, field, size * 1.4, colour, theme), area), colour=colour),
    ]
    width, (x, y) = field.width - 6 * MM, centre_of(field)
    lengths = [[ems * _DISPLAY for ems in line_lengths((Paragraph(words),))[0]]]
    height = min(likely_height(lengths, size, width), 2.6 * size) + size * 0.9 if words else 0
    radius, gap = min(field.width, field.height - height) * 0.36, 3 * MM if words else 0
    disc = Rect(x - radius, y - radius - (gap + height) / 2, 2 * radius, 2 * radius)
    shapes.append(outline("circle", disc, Pen("accent", "paper", 1.1)))
    zones = []
    if words:
        plate = Rect(x - width / 2, disc.y + disc.height + gap, width, height)
        shapes += border(plate, "accent", "paper", theme, 0.8)
        title = (Paragraph((tree.Span("strong", words),)),)
        zone = Zone(
            plate.inset(3.5)._replace(x=plate.x + 7, width=width - 14),
            title,
            size,
            "centre",
            "middle",
            ink="accent",
            font=HEADING,
        )
        zones.append(zone)
    if icon:
        inner = disc.inset(radius * 0.34)
        picture = framed(icon.picture, inner.size, "contain")
        zones.append(Zone(inner, (replace(icon, picture=picture, ems=None),), ink="accent"))
    else:
        shapes.append(placed(emblem_of(theme), disc.inset(radius * 0.14)))
    return tuple(shapes), tuple(zones)
