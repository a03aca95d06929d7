"""A face as running text, in which its words keep their sizes and colours, and its cues remain."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.contrast import MIN_CONTRAST, contrast
from kitgen.document.geometry.outlines import outline
from kitgen.document.geometry.shapes import Box, Group, Pen, Shape
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.spoken import reading_order
from kitgen.document.tree import DECORATION, Block, Blocks, Drawing, Inlines, Panel, Zone
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.paragraphs import Restyled
from kitgen.writers.layout.large_print.cues import (
    colour_swatch,
    cues_of,
    is_telling,
    on_ground,
    swatch,
)
from kitgen.writers.layout.large_print.ordinary import ordinary_picture, ordinary_size

_MIN_GROUND_CONTRAST = 10  # with ink, for a ground to stay behind the text
_NEARLY_WHITE = 1.15
_MAX_EMBLEM = 16 * MM
_EMBLEM_GAP = 2 * MM


class Reflowed:
    """`blocks` are in reading order. One that is `boxed` has a border, a ground and a banner."""

    def __init__(self, face: Panel, frame: Frame, *, boxed: bool) -> None:
        self._face, self._frame, self._colours = face, frame, frame.medium.theme.colours
        self._cues = cues = cues_of(face, self._colours)
        self._fill = next((pen.fill for pen in cues.borders[::-1] if pen.fill), face.ground)
        self.ground = self._pale(self._fill) if boxed else "paper"
        first = face.zones[0] if face.zones else Zone(Rect(0, 0, 0, 0), ())
        self.accent = self._readable(first.colour) or "ink"
        self.banner = first.banner if boxed and self._pale(first.banner) != "paper" else None
        self._shown = {"paper", self.ground, self.banner, self.accent}  # colours that are seen
        zones = tuple(self._zone(zone, n) for n, zone in enumerate(face.zones))
        blocks = reading_order.face(replace(face, zones=zones))
        pictures = [*self._swatches(boxed=boxed), *cues.pictures]
        self.blocks = _with_emblems(blocks, pictures, frame.medium.min_type)

    def decoration(self, size: Size, padding: float) -> tuple[Shape, ...]:
        """For the box that it is set in. A dark fill becomes a broad border round white paper."""
        whole, corner = Rect(0, 0, *size), self._frame.medium.theme.corner
        pens = self._cues.borders or [Pen(self.accent)]
        shapes: list[Shape] = [
            Box(whole.inset(padding * 0.3), replace(pen, width=max(pen.width, 1.5)), corner)
            for pen in pens
        ]
        if self._fill and self.ground == "paper":
            shapes.append(Box(whole.inset(padding * 0.65), Pen(None, "paper"), corner))
        if self._cues.trim:
            shapes.append(Box(whole.inset(padding * 0.3 + 2), Pen(self._cues.trim), corner))
        if self._cues.pointers:
            old = self._face.size
            shift = size.width - old.width, (size.height - old.height) / 2
            shapes.append(Group(tuple(self._cues.pointers), shift))
        return tuple(shapes)

    def _swatches(self, *, boxed: bool) -> Iterator[Drawing]:
        """For what its box, if it has one, cannot show."""
        face, cues = self._face, self._cues
        stroke = next((pen.stroke for pen in cues.borders[::-1] if is_telling(pen)), None)
        pen = Pen(stroke, self._fill)
        if face.outline != "box":
            yield swatch(outline(face.outline, Rect(0, 0, *face.size), pen))
        elif not boxed:
            colours = dict.fromkeys(filter(None, (stroke, self._fill)))
            yield from (colour_swatch(each) for each in colours if each not in self._shown)

    def _zone(self, zone: Zone, index: int) -> Zone:
        size = ordinary_size(zone, self._frame)
        is_spoken = zone.spoken is None
        wash, marks = self._plate(zone, index)

        def restyled(text: tree.Paragraph | tree.Heading) -> Inlines:
            inlines, is_heading = text.inlines, isinstance(text, tree.Heading)
            colour = self._readable(zone.colour if is_heading else zone.ink, wash) or "ink"
            least = size * zone.heading_scale if is_heading else size
            is_usual = colour == ("accent" if is_heading else "ink") and not wash
            if is_spoken and is_usual and least <= self._frame.medium.min_type:
                return inlines
            return (Restyled("language", inlines, "", least, colour, wash, is_spoken),)

        def pictured(drawing: Drawing) -> Drawing:
            drawing = ordinary_picture(drawing, zone)
            picture = on_ground(drawing.picture, zone.ground or self._fill, self._colours)
            picture = replace(picture, true_size=picture.true_size or picture.imported)
            description = drawing.description if is_spoken else DECORATION
            return replace(drawing, picture=picture, description=description)

        blocks = tuple(_mapped(block, restyled, pictured) for block in zone.blocks)
        if not is_spoken:
            blocks = _spoken(zone, blocks, size, self._readable(zone.ink) or "ink")
        marks += map(colour_swatch, self._lost_colours(zone))
        return replace(zone, blocks=prefixed(blocks, marks), spoken=None)

    def _plate(self, zone: Zone, index: int) -> tuple[str | None, list[Drawing]]:
        """A pale box stays behind the zone's words. Any other plate becomes an icon before them."""
        plate = self._cues.plates.get(index)
        if plate is None or (isinstance(plate, Box) and not is_telling(plate.pen)):
            return None, []
        self._shown |= {plate.pen.fill, plate.pen.stroke}
        if isinstance(plate, Box) and self._pale(plate.pen.fill) != "paper":
            return plate.pen.fill, []
        return None, [swatch(plate)]

    def _lost_colours(self, zone: Zone) -> Iterator[str]:
        """Its banner's, and any that its words were in and cannot be read in now."""
        is_heading = bool(zone.blocks) and isinstance(zone.blocks[0], tree.Heading | tree.Section)
        ink = zone.colour if is_heading else zone.ink
        is_white = contrast(self._hex(ink), "#ffffff") < _NEARLY_WHITE
        is_lost = zone.has_words and not (is_white or self._readable(ink))
        for colour in zone.banner, ink if is_lost else None:
            if colour and colour not in self._shown:
                self._shown.add(colour)
                yield colour

    def _hex(self, colour: str) -> str:
        return self._colours.get(colour, colour)

    def _pale(self, ground: str | None) -> str:
        is_pale = ground and contrast(self._hex("ink"), self._hex(ground)) >= _MIN_GROUND_CONTRAST
        return ground if ground and is_pale else "paper"

    def _readable(self, colour: str, wash: str | None = None) -> str | None:
        ratio = contrast(self._hex(colour), self._hex(wash or self.ground))
        return colour if ratio >= MIN_CONTRAST else None


def _mapped(
    block: Block, restyled: Callable[..., Inlines], pictured: Callable[[Drawing], Drawing]
) -> Block:
    def each(blocks: Blocks) -> Blocks:
        return tuple(_mapped(inner, restyled, pictured) for inner in blocks)

    match block:
        case tree.Paragraph() | tree.Heading():
            return replace(block, inlines=restyled(block))
        case tree.Section():
            heading = replace(block.heading, inlines=restyled(block.heading))
            return replace(block, heading=heading, blocks=each(block.blocks))
        case tree.Note():
            return replace(block, blocks=each(block.blocks))
        case tree.List():
            return replace(block, items=tuple(map(each, block.items)))
        case tree.Columns():
            return replace(block, columns=tuple(map(each, block.columns)))
        case tree.Table():
            rows = (tuple(replace(c, blocks=each(c.blocks)) for c in row) for row in block.rows)
            return replace(block, rows=tuple(rows))
        case Drawing():
            return pictured(block)
    return block


def _spoken(zone: Zone, unspoken: Blocks, size: float, colour: str) -> Blocks:
    """What the zone prints, which is not heard, and then the words that are heard for it."""
    lines = [b.heading if isinstance(b, tree.Section) else b for b in unspoken]
    printed = [b.inlines for b in lines if isinstance(b, tree.Paragraph | tree.Heading)]
    inlines = tuple(inline for each in printed for inline in (*each, " "))
    if zone.spoken and tree.plain_text(inlines) == zone.spoken:
        inlines = (Restyled("language", (zone.spoken,), size=size, colour=colour),)
    elif zone.spoken:
        inlines += (zone.spoken,)
    kind = tree.Heading if zone.spoken and isinstance(unspoken[0], tree.Heading) else tree.Paragraph
    pictures = tuple(block for block in unspoken if isinstance(block, Drawing))
    return (kind(inlines, source=zone.source), *pictures) if inlines else pictures


def prefixed(blocks: Blocks, marks: Sequence[Drawing]) -> Blocks:
    """The marks open the first line, or else have a line of their own."""
    return reading_order.opened_with(tuple(marks), blocks, *marks) if marks else blocks


def _with_emblems(blocks: Blocks, pictures: Sequence[Drawing], size: float) -> Blocks:
    """Small pictures that are not heard go before the title, and larger ones under it."""

    def is_emblem(block: Block) -> bool:
        if not isinstance(block, Drawing) or block.description is not DECORATION:
            return False
        return bool(block.ems) or max(block.picture.size) <= _MAX_EMBLEM

    at = 1 if blocks and isinstance(blocks[0], tree.Heading) else 0
    every = (*blocks[:at], *pictures, *blocks[at:])
    rest = tuple(block for block in every if not is_emblem(block))
    emblems = [_as_icon(b, size) for b in every if isinstance(b, Drawing) and is_emblem(b)]
    return prefixed(rest, emblems)


def _as_icon(emblem: Drawing, size: float) -> Drawing:
    if emblem.ems:
        return emblem
    width, height = emblem.picture.size
    picture = replace(emblem.picture, size=Size(width + _EMBLEM_GAP, height))
    return replace(emblem, picture=picture, ems=max(height / size, 1.1))
