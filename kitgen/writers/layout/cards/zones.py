"""Fits text into a rectangle. It shrinks down to a limit, and is never clipped."""

from msgspec.structs import replace

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.shapes import SHARE_BEFORE, Box, Pen
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.tree import Divider, Heading, Paragraph, Zone, plain_text
from kitgen.document.words.labels import filled
from kitgen.problems import Problem, Report
from kitgen.writers.fonts.scripts import printable
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Mark, Placed, Strip, Text, height_of, stacked
from kitgen.writers.layout.pagination import paginate
from kitgen.writers.layout.style import card_style

_SHRINK_STEP = 0.5
_BANNER_PADDING = 1.6 * MM
_OVERFLOW = Pen("#d00000", width=1.8)


def picture_room(zone: Zone, given: float = 0) -> float:
    """The height for a picture. One among text gives way as the text does, from 0 to 1."""
    share = 1 if len(zone.blocks) == 1 else 0.46 - 0.24 * given
    return zone.max_picture_height or zone.rect.height * share


def shrunk(zone: Zone, frame: Frame) -> tuple[float, list[Strip], Frame]:
    """The largest size that fits, or else the least, with its strips and their frame."""
    least = _min_size(zone, frame)
    size = largest = max(zone.size, least)
    tags_before = len(frame.parent.kids)
    is_tight = False
    while True:
        del frame.parent.kids[tags_before:]  # those of the last try
        given = (largest - size) / (largest - least) if size < largest else 0
        trial = replace(frame, report=Report(), height=picture_room(zone, given))
        strips = set_zone(zone, size, trial, tight=is_tight)
        spare = zone.rect.height - height_of(strips)
        overrun = max((strip.overrun for strip in strips), default=0)
        if overrun > 1 and size / overrun >= least:  # so that no word is broken
            size = max(size / overrun // _SHRINK_STEP * _SHRINK_STEP, least)
            continue
        if spare > -0.01 or is_tight:
            return size, strips, trial
        is_tight = size <= least  # the last resort is to close the lines up
        # Height goes roughly as the square of the size, so a large excess skips some steps.
        steps = max(int(size * (1 - (1 - spare / zone.rect.height) ** -0.3) / _SHRINK_STEP), 1)
        size = max(size - steps * _SHRINK_STEP, least)


def fit_zone(zone: Zone, frame: Frame) -> list[Placed]:
    """One part, unless the zone continues."""
    tags_before = len(frame.parent.kids)
    size, strips, trial = shrunk(zone, frame)
    spare = zone.rect.height - height_of(strips)
    frame.report.merge(trial.report)
    if spare <= -0.01 and zone.continues and not frame.medium.draft:
        del frame.parent.kids[tags_before:]
        return _continued(zone, set_zone(zone, size, trial), frame)
    if spare <= -0.01:
        what = f"this text is {-spare / MM:.1f} mm too tall for its zone, even at {size:g} pt"
        frame.report.add(Problem(what + _opening(zone), zone.hint, zone.source, frame.medium.draft))
        return [_overflowing(zone, strips)]
    springs = [strip for strip in strips[1:] if strip.is_divider]
    if springs and zone.valign == "top":  # what follows the last divider sits at the bottom
        springs[-1].space_before += spare
    drop = spare * SHARE_BEFORE[zone.valign]
    if zone.banner and drop:  # the banner stays at the top, and the last divider at the bottom
        for strip in strips[1:2] + springs[-1:]:
            strip.space_before += drop
        drop = 0
    return [Placed(zone.rect.x, zone.rect.y + drop, stacked(strips).marks)]


def _continued(zone: Zone, strips: list[Strip], frame: Frame) -> list[Placed]:
    """Each part has the banner, and says which part it is."""
    style, (x, y, width, height) = frame.font(0, "bold", zone.colour), zone.rect
    for strip in strips[1:] if zone.banner else ():
        strip.header = Strip(strips[0].height, [Placed(0, 0, strips[0].marks, repeat=True)])
    parts = paginate(strips, height - 2 * style.size)
    what = f"this text is too long for one card, so it continues over {len(parts)}{_opening(zone)}"
    frame.report.add(Problem(what, zone.hint, zone.source, warning=True))
    placed = []
    for number, part in enumerate(parts, 1):
        words = printable(filled(frame.medium.labels.part_of, number=number, count=len(parts)))
        mark = Text(width - style.width(words), height, words, style, None)
        if number > 1 and zone.banner and part[1:]:
            part[1].space_before = style.size / 2
        placed.append(Placed(x, y, [*stacked(part).marks, mark]))
    return placed


def _min_size(zone: Zone, frame: Frame) -> float:
    if frame.medium.large_print:
        return max(frame.medium.large_print, zone.min_size or 0)
    return zone.min_size or frame.layout.min_size


def _ground(zone: Zone, frame: Frame) -> str:
    """Light ink on what seems a light ground must lie on dark art."""
    theme, ground = frame.medium.theme.colours, zone.ground or frame.ground
    ink = theme.get(zone.ink, zone.ink)
    if zone.ink == "ink" or is_dark(ink) != is_dark(theme.get(ground, ground)):
        return ground
    return "#ffffff" if is_dark(ink) else "#000000"


def _overflowing(zone: Zone, strips: list[Strip]) -> Placed:
    """For a draft: from the zone's top, with a heavy line round all that does not fit."""
    whole = stacked(strips)
    excess = Rect(0, zone.rect.height, zone.rect.width, whole.height - zone.rect.height)
    return Placed(zone.rect.x, zone.rect.y, [*whole.marks, Ink([Box(excess, _OVERFLOW)])])


def _opening(zone: Zone) -> str:
    """Its first words, since its line may be a template that many cards share."""
    first = zone.blocks[0] if zone.blocks else None
    words = plain_text(first.inlines) if isinstance(first, Heading | Paragraph) else ""
    return f' (it begins "{words[:30].strip()}")' if words else ""


def set_zone(zone: Zone, size: float, frame: Frame, *, tight: bool = False) -> list[Strip]:
    layout = card_style(frame.layout, zone.heading_scale)
    if (least := _min_size(zone, frame)) != layout.min_size:
        layout = replace(layout, min_size=least)
    leading, spacing = (1.15, 0.7) if tight else (1.24, 1)
    inner = replace(
        frame,
        layout=layout,
        size=size,
        leading=leading,
        spacing=spacing,
        ink=zone.ink,
        width=zone.rect.width,
        align=zone.align,
        accent=zone.colour,
        ground=_ground(zone, frame),
        family=zone.font,
        on_card=True,
        is_paged=False,
        flow=None,
    )
    if not (zone.banner and zone.blocks and isinstance(zone.blocks[0], Heading)):
        return frame.context.set_blocks(zone.blocks, inner)
    beside = replace(inner, width=inner.width - zone.banner_gap, align="left")
    title, pad = stacked(frame.context.set_blocks(zone.blocks[:1], beside)), _BANNER_PADDING
    band = Rect(-pad, 0, zone.rect.width + 2 * pad, title.height + 2 * pad)
    box = Box(band, Pen(None, zone.banner), frame.medium.theme.corner * 0.7)
    rest = frame.context.set_blocks(zone.blocks[1:], inner)
    if rest:
        rest[0].space_before = 0 if isinstance(zone.blocks[1], Divider) else size * 0.6
    marks: list[Mark] = [Ink([box]), Placed(inner.left_of(0, beside.width), pad, title.marks)]
    return [Strip(band.height, marks, overrun=title.overrun), *rest]
