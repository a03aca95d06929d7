"""A box that fits a deck, as one piece to cut out, fold and glue."""

from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.shapes import Box, Group, Path, Pen, Point, Shape, Step, line, polygon
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Blocks, Drawing, Heading, Panel, Paragraph, Sheets, Span, Zone
from kitgen.pieces.cards.cut import Cut
from kitgen.pieces.cards.faces import SideSpec, side_panel
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.colours import Colour
from kitgen.pieces.piece import Content, PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import blaming, refusal
from kitgen.sources.config.specs import Length, Template

_SLACK = 1.5 * MM  # round the deck, each way
_MIN_DEPTH, _TUCK, _NOTCH = 8 * MM, 15 * MM, 8 * MM


class _Net(Struct, frozen=True):
    """From the left: the tab, the back, a side, the front and a side. The lid is on the back."""

    face: Size
    depth: float

    @property
    def xs(self) -> list[float]:
        tab = min(self.depth - MM, 12 * MM)
        return list(accumulate((tab, self.face.width, self.depth, self.face.width, self.depth)))

    @property
    def top(self) -> float:
        return _TUCK + self.depth

    @property
    def size(self) -> Size:
        return Size(self.xs[-1], self.face.height + 2 * self.top)

    def wall(self, index: int) -> Rect:
        return Rect(self.xs[index], self.top, self.xs[index + 1] - self.xs[index], self.face.height)

    def edge(self) -> list[Point]:
        """Clockwise, from the tab."""
        xs, top, bottom = self.xs, self.top, self.top + self.face.height
        above = [*self._lid(0, top, -1), *self._flap(1, top, -1), *self._flap(3, top, -1)]
        below = [*self._flap(1, bottom, 1), *self._lid(2, bottom, 1), *self._flap(3, bottom, 1)]
        return [(0, top + 4 * MM), *above, *reversed(below), (xs[0], bottom), (0, bottom - 4 * MM)]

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
        curve = (x - _NOTCH, y + _NOTCH), (x + _NOTCH, y + _NOTCH), (x + _NOTCH, y)
        return Path((Step("M", ((x - _NOTCH, y),)), Step("C", curve)), pen)

    def _lid(self, wall: int, y: float, way: int) -> list[Point]:
        left, right = self.xs[wall : wall + 2]
        half = (0, 0), (0, self.depth), (MM, self.top - 5 * MM), (6 * MM, self.top)
        rising = [(left + x, y + way * out) for x, out in half]
        return [*rising, *((right - x, y + way * out) for x, out in reversed(half))]

    def _flap(self, wall: int, y: float, way: int) -> list[Point]:
        left, right = self.xs[wall : wall + 2]
        far = y + way * min(self.depth + 4 * MM, self.face.width * 0.4)
        return [(left, y), (left + 2 * MM, far), (right - 2 * MM, far), (right, y)]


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

    holds: Template
    card_thickness: Length = Field(default_factory=lambda: 0.32 * MM)
    label: Template | None = None
    ground: Colour | None = None
    front: SideSpec | None = None
    back: SideSpec | None = None

    def content(self, scope: Scope, title: str) -> Content:
        with blaming(self.source("holds")):
            cards = [card for card, _ in scope.deck(scope.text(self.holds))]
        if not cards:
            raise refusal("that deck has no cards", "Name another.", self.source("holds"))
        depth = sum(card.copies for card in cards) * self.card_thickness + _SLACK
        net = _Net(Size(*(side + _SLACK for side in cards[0].size)), max(depth, _MIN_DEPTH))
        own = {
            wall: side_panel(side, Cut(net.face), scope, None)
            for wall, side in ((2, self.front), (0, self.back))
            if side
        }
        if not scope.medium.large_print:
            return (Sheets((self._box(net, own, scope),), None, source=self.source("holds")),), ()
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
        net_sheet = Sheets((box,), None, source=self.source("holds"))
        return (net_sheet, Sheets(tuple(own.values()), None)), ()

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
            return replace(zone, rotation=turn, ground=ground, source=self.source())

        title, small = (Heading((name,)),), (Paragraph((Span("strong", (name,)),)),)
        zones = [replace(words(net.wall(2).inset(4 * MM), title, 24), spoken=None)]
        if 2 in faces:
            lid = Rect(net.xs[0], _TUCK, net.face.width, net.depth)
            zones = [replace(words(lid, title, 14), spoken=None)]
        zones += [Zone(net.wall(wall), (face,)) for wall, face in faces.items()]
        if net.depth > medium.min_type * 1.3 + 2 * MM and not medium.large_print:
            zones += [words(net.wall(1), small, 14, -90), words(net.wall(3), small, 14, 90)]
            tab = Rect(0, net.top, net.xs[0], net.face.height)
            zones.append(words(tab, (Paragraph((medium.labels.glue,)),), 10, -90))
        advice = Rect(0, net.size.height + 4 * MM, net.size.width, medium.min_type * 4)
        zones.append(Zone(advice, (Paragraph((medium.labels.how_to_fold,)),), 11, "centre"))
        fold = Pen("paper" if is_night else "muted", width=0.5, dash=(4, 3))
        lines: list[Shape] = [line(*ends, pen=fold) for ends in net.folds()]
        lines += polygon(*net.edge(), pen=Pen(width=0.7)), net.notch(Pen(fill="paper", width=0.7))
        zones[-1] = replace(zones[-1], plate=Group(tuple(lines)))
        size = Size(net.size.width, advice.y + advice.height)
        paper = (polygon(*net.edge(), pen=Pen(None, ground)),) if ground else ()
        return Panel(size, tuple(zones), paper, true_size=True, source=self.source())
