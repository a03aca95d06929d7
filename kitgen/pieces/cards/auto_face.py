"""The automatic card's design: a banner, the text, badges for numbers and a ribbon for the type."""

from collections.abc import Sequence
from math import ceil
from unicodedata import east_asian_width

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.outlines import OutlineName, grown, outline
from kitgen.document.geometry.shapes import Box, Pen, Shape
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import MIN_TYPE, Medium
from kitgen.document.tree import Blocks, Panel, Paragraph, Zone, plain_text
from kitgen.document.words.languages import is_right_to_left
from kitgen.pieces.cards.cell_text import labelled, with_colon
from kitgen.pieces.cards.type_looks import TypeLook, ribbon
from kitgen.problems import Source

_HINT = "Shorten this row's text, hide a column with --hide, or choose a larger card with --size."
_MIN_DRESSED = Size(42 * MM, 55 * MM)  # a smaller card has room only for its words
_MAX_VALUES_IN_ONE_COLUMN, _MAX_IN_TWO, _MAX_SHORT_VALUE = 4, 16, 16
_MAX_BANNER, _SHORT_TEXT, _MIDDLING_TEXT = 100, 90, 170  # characters
_GAP = 1.4 * MM


class Value(Struct, frozen=True):
    label: str
    text: str
    blocks: Blocks
    is_number: bool = False


class Content(Struct, frozen=True):
    heading: tree.Heading
    blocks: Blocks
    values: Sequence[Value]
    cost: Value | None
    type: Value | None
    look: TypeLook
    source: Source


class AutoFace:
    def __init__(self, size: Size, shape: OutlineName, medium: Medium) -> None:
        self._size, self._shape, self._corner = size, shape, medium.theme.corner
        self._is_mirrored = is_right_to_left(medium.labels.language)
        self._outer = grown(shape, Rect(0, 0, *size), -min(2.5 * MM, size.width / 22))
        x, y, width, height = self._outer.inset(2.8 * MM)
        self._inner = Rect(x, y - 1.6 * MM, width, height + 1.6 * MM)
        if shape != "box":
            self._inner = grown(shape, self._outer, -size.width * 0.14)
        self._type_size = min(max(min(size.width, size.height * 0.8) / 16, MIN_TYPE), 16)
        self._is_dressed = shape == "box" and size.holds(_MIN_DRESSED)

    def front(self, content: Content) -> Panel:
        look, room, values = content.look, self._inner, list(content.values)
        shapes, zones = self._border(look), list[Zone]()
        title = plain_text(content.heading.inlines)
        has_badge = self._is_dressed and len(title) <= _MAX_BANNER
        if content.cost and has_badge:
            zones.append(self._cost(content.cost, look))
        else:
            values[:0] = filter(None, [content.cost])
        if content.type and self._is_dressed and self._fits(content.type.text, room.width * 0.9):
            zones.append(self._type(content.type, look, shapes))
            room = room._replace(height=zones[-1].rect.y - 1.5 * _GAP - room.y)
        else:
            values[:0] = filter(None, [content.type])
        badges = self._badges([each for each in values if each.is_number], look, room, shapes)
        if badges:
            values = [each for each in values if not each.is_number]
            room = room._replace(height=badges[0].rect.y - 1.5 * _GAP - room.y)
        text = self._text(content, values, room, has_badge=has_badge and bool(content.cost))
        placed = (replace(zone, hint=_HINT, source=content.source) for zone in (*zones, *badges))
        return Panel(
            self._size, (text, *placed), tuple(shapes), outline=self._shape, source=content.source
        )

    def back(self, blocks: Blocks, source: Source) -> Panel:
        size = self._type_size * 1.6
        zone = Zone(self._inner, blocks, size, "centre", "middle", hint=_HINT, source=source)
        return Panel(self._size, (zone,), tuple(self._border(TypeLook())), outline=self._shape)

    def _border(self, look: TypeLook) -> list[Shape]:
        return [outline(self._shape, self._outer, Pen(look.colour, width=0.9), self._corner)]

    def _text(self, content: Content, values: list[Value], room: Rect, *, has_badge: bool) -> Zone:
        """A short text is larger, and stands in the middle."""
        lines = [labelled(each.label, each.blocks) for each in values]
        listed: Blocks = sum(lines, ())
        are_short = all(len(each.label + each.text) <= _MAX_SHORT_VALUE for each in values)
        if are_short and _MAX_VALUES_IN_ONE_COLUMN < len(lines) <= _MAX_IN_TWO:
            half = (len(lines) + 1) // 2
            listed = (tree.Columns((sum(lines[:half], ()), sum(lines[half:], ()))),)
        divider = (tree.Divider(),) if content.blocks and listed else ()
        blocks = content.heading, *content.blocks, *divider, *listed
        zone = Zone(room, blocks, self._type_size, valign="middle", colour=content.look.colour)
        zone = replace(zone, continues=True, hint=_HINT, source=content.source)
        if len(plain_text(content.heading.inlines)) > _MAX_BANNER:
            return replace(zone, heading_scale=1.2)
        if len(blocks) == 1 or self._shape != "box":
            room = room.inset(_GAP) if self._is_dressed else room
            scale = 1.3 if blocks[1:] else 1.9
            return replace(zone, rect=room, align="centre", heading_scale=scale)
        texts = [plain_text(b.inlines) for b in content.blocks if isinstance(b, Paragraph)]
        length = sum(map(len, texts)) + sum(len(each.label + each.text) + 10 for each in values)
        is_prose = len(texts) == len(content.blocks)
        growth = 1.25 if length < _SHORT_TEXT else 1.1 if length < _MIDDLING_TEXT else 1
        growth = growth if is_prose and self._is_dressed else 1
        return replace(
            zone,
            size=self._type_size * growth,
            heading_scale=1.25 / growth,
            align="centre" if length < _MIDDLING_TEXT and texts and not values else "left",
            banner=content.look.tint,
            banner_gap=self._type_size * 2.4 if has_badge else 0,
        )

    def _cost(self, cost: Value, look: TypeLook) -> Zone:
        """A disc in the corner, over the end of the banner."""
        side = self._type_size * 2.5
        x = self._outer.x + self._outer.width - side - MM / 2
        x = self._size.width - x - side if self._is_mirrored else x
        disc = Rect(x, self._outer.y + MM / 2, side, side)
        size = self._type_size * (1.35 if len(cost.text) < 3 else 0.9)
        zone = _centred(disc.inset(1), cost.text, size, "paper")
        plate = outline("circle", disc, Pen("paper", look.colour, width=1.4))
        return replace(zone, label=with_colon(cost.label), ground=look.colour, plate=plate)

    def _type(self, kind: Value, look: TypeLook, shapes: list[Shape]) -> Zone:
        height, outer = self._type_size * 1.5, self._outer.inset(1.2 * MM)
        band = Rect(outer.x, outer.y + outer.height - height, outer.width, height)
        size = self._type_size * 0.9
        width = min(_ems(kind.text) * size + height, band.width * 0.9)
        plate = Rect(band.x + (band.width - width) / 2, band.y, width, height)
        shapes.append(ribbon(look, band, self._corner * 0.7))
        shapes.append(Box(plate, Pen(look.colour, "paper", width=0.6), height / 2))
        zone = _centred(plate, kind.text, size, look.colour)
        return replace(zone, label=with_colon(kind.label), ground="paper")

    def _badges(
        self, numbers: list[Value], look: TypeLook, room: Rect, shapes: list[Shape]
    ) -> list[Zone]:
        """In a row or two above the foot, or else none."""
        if not (numbers and self._is_dressed):
            return []
        small, large = max(self._type_size * 0.75, MIN_TYPE), self._type_size * 1.3
        widest = max(3 * large, *(_ems(each.label) * small + 4 for each in numbers))
        most = int((room.width + _GAP) // (widest + _GAP))
        rows, height = ceil(len(numbers) / max(most, 1)), (small + large) * 1.25 + 2
        if not most or rows > 2 or rows * height > room.height * 0.36:
            return []
        across, zones = ceil(len(numbers) / rows), list[Zone]()
        width = min((room.width + _GAP) / across - _GAP, widest * 1.3)
        for index, number in enumerate(numbers):
            row, place = divmod(index, across)
            count = min(across, len(numbers) - row * across)
            place = count - 1 - place if self._is_mirrored else place
            x = room.x + (room.width + _GAP) / 2 + (place - count / 2) * (width + _GAP)
            y = room.y + room.height + _GAP - (rows - row) * (height + _GAP)
            shapes.append(Box(Rect(x, y, width, height), Pen(None, look.tint), self._corner * 0.7))
            name = Rect(x, y + 2, width, small * 1.25)
            value = Rect(x, y + name.height + 1, width, large * 1.25)
            label = Zone(name, (Paragraph((number.label,)),), small, "centre", labels_next=True)
            pair = label, _centred(value, number.text, large, look.colour)
            zones += (replace(zone, role="stat", ground=look.tint) for zone in pair)
        return zones

    def _fits(self, text: str, width: float) -> bool:
        return _ems(text) * MIN_TYPE + 4 <= width


def _centred(rect: Rect, text: str, size: float, ink: str) -> Zone:
    words = (Paragraph((tree.Span("strong", (text,)),)),)
    return Zone(rect, words, size, "centre", "middle", ink=ink, role="stat")


def _ems(text: str) -> float:
    """No less than its width in any usual font. Only layout knows the true one."""
    return sum(
        1.1 if east_asian_width(c) in "WF" or c in "MW" else 0.58 if c.islower() else 0.75
        for c in text
    )
