"""A box for a deck, or of any size, as one piece to cut out, fold and glue."""

import re
import textwrap
from typing import Annotated, NamedTuple

from msgspec.structs import replace
from pydantic import Field, PlainValidator

from kitgen.document.geometry.contrast import is_dark
from kitgen.document.geometry.shapes import Box, Group, Pen, Shape, line, polygon
from kitgen.document.geometry.units import MM, Rect, Size, parse_length
from kitgen.document.medium import MIN_TYPE
from kitgen.document.tree import Blocks, Drawing, Heading, Panel, Paragraph, Sheets, Span, Zone
from kitgen.pieces.cards.box_net import Net
from kitgen.pieces.cards.cut import Cut
from kitgen.pieces.cards.faces import SideSpec, side_panel
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.colours import Colour
from kitgen.pieces.piece import Content, PieceSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import InvalidValueError, blaming, refusal
from kitgen.sources.config.specs import Length, Template

_SLACK = 1.5 * MM  # round the deck, each way
_MIN_DEPTH = 8 * MM
_MIN_SIDE = 5 * MM  # that can be folded and glued
_LETTER_EMS = 0.62  # roughly, in bold


class BoxSize(NamedTuple):
    width: float
    height: float
    depth: float

    def __str__(self) -> str:
        return f"{'x'.join(f'{round(side / MM, 1):g}' for side in self)}mm"


def _parse_inside(value: object) -> BoxSize:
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
    return BoxSize(width, height, depth)


def _may_hold(wall: Size, text: str, size: float) -> bool:
    """Whether words are likely to fit. Only layout can measure them."""
    lines = (wall.height - 2 * MM) // (size * 1.3)
    letters = max((wall.width - 2 * MM) / (size * _LETTER_EMS), 0)
    wrapped = textwrap.wrap(text, max(int(letters), 1), break_long_words=False)
    return len(wrapped) <= lines and all(len(each) <= letters for each in wrapped)


def _height_of(text: str, width: float, size: float) -> float:
    """With a line to spare."""
    return size * 1.4 * (len(text) * size * _LETTER_EMS // width + 2)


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
    size: Annotated[BoxSize | None, PlainValidator(_parse_inside, str)] = None
    card_thickness: Length = Field(default_factory=lambda: 0.32 * MM)
    label: Template | None = None
    ground: Colour | None = None
    front: SideSpec | None = None
    back: SideSpec | None = None

    def content(self, scope: Scope, title: str) -> Content:
        width, height, depth = self._inside(scope)
        net, source = (
            Net(Size(width, height), depth),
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
        art = (_art(face, net.wall(wall)) for wall, face in own.items())
        box = replace(box, decoration=(*box.decoration, *art))
        net_sheet = Sheets((box,), None, source=source)
        return (net_sheet, Sheets(tuple(own.values()), None)), ()

    def _inside(self, scope: Scope) -> BoxSize:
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
        stack = BoxSize(*cards[0].size, sum(card.copies for card in cards) * self.card_thickness)
        if not self.size:
            width, height, depth = (side + _SLACK for side in stack)
            return BoxSize(width, height, max(depth, _MIN_DEPTH))
        if any(a > b + 0.01 for a, b in zip(sorted(stack), sorted(self.size), strict=True)):
            what = f"the deck is {stack}, and does not fit a box of {self.size}"
            hint = 'Make the box larger, or leave out "size" to have it cut to the deck.'
            raise refusal(what, hint, self.source("size"))
        return self.size

    def _box(self, net: Net, faces: dict[int, Panel], scope: Scope) -> Panel:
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
        place, size = net.wall(2).inset(min(4 * MM, min(net.face) / 12)), 24
        if 2 in faces:
            place, size = Rect(net.xs[0], net.tuck, net.face.width, net.depth), 14
        elif self.front:  # in large print, over the foot of its art
            front, height = net.wall(2), min(medium.min_type * 3.8, net.face.height)
            place = front._replace(y=front.y + front.height - height, height=height)
        is_narrow = place.height > 3 * place.width
        below = net.size.height + 3 * MM
        is_chosen = not self.size or (self.label and not medium.large_print)
        run = place.size.turned() if is_narrow else place.size
        if is_chosen or _may_hold(run, name, medium.min_type):
            named = words(place, title, size, 90 if is_narrow else 0)
            if self.front and 2 not in faces:
                plate = Box(named.rect.inset(-MM), Pen(None, ground or "paper"))
                named = replace(named, plate=plate)
        else:  # The box is too small for its name, which stands under it.
            caption = Rect(
                0, below, net.size.width, _height_of(name, net.size.width, medium.min_type)
            )
            named = Zone(caption, title, medium.min_type, "centre", heading_scale=1)
            below += caption.height
        zones = [replace(named, spoken=None)]
        zones += [Zone(net.wall(wall), (face,)) for wall, face in faces.items()]
        if (
            _may_hold(Size(*sorted(net.wall(1).size, reverse=True)), name, MIN_TYPE)
            and not medium.large_print
        ):
            turn = 90 if net.face.height >= net.depth else 0
            zones += [words(net.wall(1), small, 14, -turn), words(net.wall(3), small, 14, turn)]
        tab = Rect(net.left, net.top, net.tab, net.face.height)
        if _may_hold(tab.size.turned(), medium.labels.glue, MIN_TYPE) and not medium.large_print:
            zones.append(words(tab, (Paragraph((medium.labels.glue,)),), 10, -90))
        height = _height_of(medium.labels.how_to_fold, net.size.width, medium.min_type)
        advice = Rect(0, below, net.size.width, height)
        zones.append(Zone(advice, (Paragraph((medium.labels.how_to_fold,)),), 11, "centre"))
        fold = Pen("paper" if is_night else "muted", width=0.5, dash=(4, 3))
        lines: list[Shape] = [line(*ends, pen=fold) for ends in net.folds()]
        lines += polygon(*net.edge(), pen=Pen(width=0.7)), net.notch(Pen(fill="paper", width=0.7))
        zones[-1] = replace(zones[-1], plate=Group(tuple(lines)))
        whole = Size(net.size.width, advice.y + advice.height)
        paper = (polygon(*net.edge(), pen=Pen(None, ground)),) if ground else ()
        return Panel(whole, tuple(zones), paper, true_size=True, source=self.source())
