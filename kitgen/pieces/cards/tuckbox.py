"""A box for a deck, or of any size, as one piece to cut out, fold and glue."""

import re
from itertools import accumulate
from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, PlainValidator

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.shapes import Box, Group, Path, Pen, Point, Shape, Step, line, polygon
from kitgen.document.geometry.units import MM, Rect, Size, parse_length
from kitgen.document.medium import MIN_TYPE
from kitgen.document.tree import Blocks, Drawing, Heading, Panel, Paragraph, Sheets, Span, Zone
from kitgen.pieces.cards.cut import Cut
from kitgen.pieces.cards.faces import SideSpec, side_panel
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.colours import Colour
from kitgen.pieces.piece import Content, PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import InvalidValueError, blaming, refusal
from kitgen.sources.config.specs import Length, Template

_SLACK = 1.5 * MM  # round the deck, each way
_MIN_DEPTH, _TUCK, _NOTCH = 8 * MM, 15 * MM, 8 * MM
_MIN_SIDE = 5 * MM  # that can be folded and glued
_MIN_ADVICE_WIDTH = 80 * MM
_LETTER_EMS = 0.62  # roughly, in bold


class _Inside(NamedTuple):
    width: float
    height: float
    depth: float

    def __str__(self) -> str:
        return f"{'x'.join(f'{round(side / MM, 1):g}' for side in self)}mm"


def _parse_inside(value: object) -> _Inside:
    """From `70mm x 10cm x 1in`, or `70x100x25mm` with the unit given once."""
    sides = [side.strip() for side in re.split("[x×]", str(value).lower())]
    unit = sides[-1][-2:]
    try:
        width, height, depth = (parse_length(s + unit if s[-1:].isdigit() else s) for s in sides)
    except (InvalidValueError, ValueError):
        hint = "Write width x height x depth with a unit: 70x100x25mm."
        raise InvalidValueError(f'"{value}" is not the size of a box', hint) from None
    if min(width, height, depth) < _MIN_SIDE - 0.01:
        hint = f"Give {_MIN_SIDE / MM:g}mm or more each way."
        raise InvalidValueError(f'a box of "{value}" is too small to fold', hint)
    return _Inside(width, height, depth)


class _Net(Struct, frozen=True):
    """From the left: the tab, the back, a side, the front and a side. The lid is on the back."""

    face: Size
    depth: float

    @property
    def tab(self) -> float:
        return min(self.depth - MM, 12 * MM)

    @property
    def left(self) -> float:
        """A small box stands in the middle, above the advice on folding it."""
        return max(_MIN_ADVICE_WIDTH - self.tab - 2 * (self.face.width + self.depth), 0) / 2

    @property
    def xs(self) -> list[float]:
        walls = self.face.width, self.depth, self.face.width, self.depth
        return list(accumulate((self.left + self.tab, *walls)))

    @property
    def tuck(self) -> float:
        return min(_TUCK, self.face.height * 0.6)

    @property
    def top(self) -> float:
        return self.tuck + self.depth

    @property
    def size(self) -> Size:
        return Size(self.xs[-1] + self.left, self.face.height + 2 * self.top)

    def wall(self, index: int) -> Rect:
        return Rect(self.xs[index], self.top, self.xs[index + 1] - self.xs[index], self.face.height)

    def edge(self) -> list[Point]:
        """Clockwise, from the tab."""
        xs, top, bottom = self.xs, self.top, self.top + self.face.height
        above = [*self._lid(0, top, -1), *self._flap(1, top, -1), *self._flap(3, top, -1)]
        below = [*self._flap(1, bottom, 1), *self._lid(2, bottom, 1), *self._flap(3, bottom, 1)]
        taper = min(4 * MM, self.face.height / 4)
        tab = (xs[0], bottom), (self.left, bottom - taper)
        return [(self.left, top + taper), *above, *reversed(below), *tab]

    def folds(self) -> list[tuple[Point, Point]]:
        xs, top, bottom, depth = self.xs, self.top, self.top + self.face.height, self.depth
        across = (
            *((0, 2, top), (3, 4, top), (0, 1, top - depth)),
            *((1, 4, bottom), (2, 3, bottom + depth)),
        )
        uprights = [((x, top), (x, bottom)) for x in xs[:-1]]
        return [*uprights, *(((xs[start], y), (xs[end], y)) for start, end, y in across)]

    def notch(self, pen: Pen) -> Path:
        """For a thumb, in the top of the front."""
        x, y = self.xs[2] + self.face.width / 2, self.top
        reach = min(_NOTCH, min(self.face) / 5)
        curve = (x - reach, y + reach), (x + reach, y + reach), (x + reach, y)
        return Path((Step("M", ((x - reach, y),)), Step("C", curve)), pen)

    def _lid(self, wall: int, y: float, way: int) -> list[Point]:
        left, right = self.xs[wall : wall + 2]
        taper = min(6 * MM, self.face.width / 4)
        half = (0, 0), (0, self.depth), (taper / 6, self.top - self.tuck / 3), (taper, self.top)
        rising = [(left + x, y + way * out) for x, out in half]
        return [*rising, *((right - x, y + way * out) for x, out in reversed(half))]

    def _flap(self, wall: int, y: float, way: int) -> list[Point]:
        left, right = self.xs[wall : wall + 2]
        far = y + way * min(self.depth + 4 * MM, self.face.width * 0.4, self.top)
        taper = min(2 * MM, self.depth / 4)
        return [(left, y), (left + taper, far), (right - taper, far), (right, y)]


def _may_hold(rect: Rect, text: str) -> bool:
    """Whether words that are only a decoration are likely to fit along a wall."""
    thickness, length = sorted(rect.inset(MM).size)
    lines, letters = thickness // (MIN_TYPE * 1.3), length / (MIN_TYPE * _LETTER_EMS)
    longest = max(map(len, text.split()), default=0)
    return longest <= letters and len(text) <= lines * letters - (lines - 1) * longest and lines > 0


def _art(face: Panel, wall: Rect) -> Group:
    """A face without its words."""
    area = Rect(0, 0, *face.size)
    shapes: list[Shape] = [Box(area, Pen(None, face.ground))] if face.ground else []
    shapes += face.decoration
    for zone in face.zones:
        if len(zone.blocks) == 1 and isinstance(drawing := zone.blocks[0], Drawing):
            picture = framed(drawing.picture, Size(*zone.rect[2:]), "contain")
            shapes.append(Group(picture.shapes, zone.rect[:2]))
        shapes += zone.overlay
    return Group(tuple(shapes), wall[:2], clip=area)


class TuckboxSpec(PieceSpec):
    part_kind = "sheets"

    holds: Template | None = None
    size: Annotated[_Inside | None, PlainValidator(_parse_inside, str)] = None
    card_thickness: Length = Field(default_factory=lambda: 0.32 * MM)
    label: Template | None = None
    ground: Colour | None = None
    front: SideSpec | None = None
    back: SideSpec | None = None

    def content(self, scope: Scope, title: str) -> Content:
        width, height, depth = self._inside(scope)
        net, source = (
            _Net(Size(width, height), depth),
            self.source("size" if self.size else "holds"),
        )
        own = {
            wall: side_panel(side, Cut(net.face), scope, None)
            for wall, side in ((2, self.front), (0, self.back))
            if side
        }
        if not scope.medium.large_print:
            return (Sheets((self._box(net, own, scope),), None, source=source),), ()
        # The walls keep their art, and each face is set again on a sheet, with its words.
        box = self._box(net, {}, scope)
        name, *others = box.zones
        if 2 in own:
            front, height = net.wall(2), min(scope.medium.min_type * 3.8, net.face.height)
            band = front._replace(y=front.y + front.height - height, height=height)
            plate = Box(band, Pen(None, name.ground or "paper"))
            name = replace(name, rect=band.inset(MM), plate=plate)
        art = (_art(face, net.wall(wall)) for wall, face in own.items())
        box = replace(box, zones=(name, *others), decoration=(*box.decoration, *art))
        net_sheet = Sheets((box,), None, source=source)
        return (net_sheet, Sheets(tuple(own.values()), None)), ()

    def _inside(self, scope: Scope) -> _Inside:
        if not self.holds:
            if "card_thickness" in self.model_fields_set:
                what = '"card_thickness" does nothing without "holds"'
                raise refusal(what, 'Add "holds", or leave it out.', self.source("card_thickness"))
            if not self.size:
                hint = 'Add "holds" and the name of a deck, or a size such as "size: 70x100x25mm".'
                raise refusal("this box has no size", hint, self.source())
            return self.size
        with blaming(self.source("holds")):
            cards = [card.panel for card, _ in scope.deck(scope.text(self.holds))]
        if not cards:
            raise refusal("that deck has no cards", "Name another.", self.source("holds"))
        stack = _Inside(*cards[0].size, sum(card.copies for card in cards) * self.card_thickness)
        if not self.size:
            width, height, depth = (side + _SLACK for side in stack)
            return _Inside(width, height, max(depth, _MIN_DEPTH))
        if any(a > b + 0.01 for a, b in zip(sorted(stack), sorted(self.size), strict=True)):
            what = f"the deck is {stack}, and does not fit a box of {self.size}"
            hint = 'Make the box larger, or leave out "size" to have it cut to the deck.'
            raise refusal(what, hint, self.source("size"))
        return self.size

    def _box(self, net: _Net, faces: dict[int, Panel], scope: Scope) -> Panel:
        medium, ground = scope.medium, scope.colour(self.ground)
        is_night = bool(ground) and is_dark(medium.theme.colours.get(ground or "", ground or ""))
        ink = "paper" if is_night else "accent"
        name = scope.text(self.label) or scope.shared.game_title

        def words(rect: Rect, blocks: Blocks, size: float, turn: float = 0) -> Zone:
            if turn:
                x, y, width, height = rect
                rect = Rect(x + (width - height) / 2, y + (height - width) / 2, height, width)
            zone = Zone(rect.inset(MM), blocks, size, "centre", "middle", ink, 1, ink, spoken="")
            hint = 'Give the box a shorter "label", or make it larger.'
            return replace(zone, rotation=turn, ground=ground, hint=hint, source=self.source())

        title, small = (Heading((name,)),), (Paragraph((Span("strong", (name,)),)),)
        front = net.wall(2).inset(min(4 * MM, min(net.face) / 12))
        zones = [replace(words(front, title, 24), spoken=None)]
        if 2 in faces:
            lid = Rect(net.xs[0], net.tuck, net.face.width, net.depth)
            zones = [replace(words(lid, title, 14), spoken=None)]
        zones += [Zone(net.wall(wall), (face,)) for wall, face in faces.items()]
        if _may_hold(net.wall(1), name) and not medium.large_print:
            turn = 90 if net.face.height >= net.depth else 0
            zones += [words(net.wall(1), small, 14, -turn), words(net.wall(3), small, 14, turn)]
        tab = Rect(net.left, net.top, net.tab, net.face.height)
        if _may_hold(tab, medium.labels.glue) and not medium.large_print:
            zones.append(words(tab, (Paragraph((medium.labels.glue,)),), 10, -90))
        length = len(medium.labels.how_to_fold) * medium.min_type * _LETTER_EMS
        height = medium.min_type * 1.4 * (length // net.size.width + 2)
        advice = Rect(0, net.size.height + 3 * MM, net.size.width, height)
        zones.append(Zone(advice, (Paragraph((medium.labels.how_to_fold,)),), 11, "centre"))
        fold = Pen("paper" if is_night else "muted", width=0.5, dash=(4, 3))
        lines: list[Shape] = [line(*ends, pen=fold) for ends in net.folds()]
        lines += polygon(*net.edge(), pen=Pen(width=0.7)), net.notch(Pen(fill="paper", width=0.7))
        zones[-1] = replace(zones[-1], plate=Group(tuple(lines)))
        size = Size(net.size.width, advice.y + advice.height)
        paper = (polygon(*net.edge(), pen=Pen(None, ground)),) if ground else ()
        return Panel(size, tuple(zones), paper, true_size=True, source=self.source())
