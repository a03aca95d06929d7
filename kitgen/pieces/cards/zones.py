"""A zone as a designer writes it, and what it puts on one card."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from kitgen.document import tree
from kitgen.document.fonts import BODY, HEADING
from kitgen.document.geometry.outlines import ZoneOutlineName, outline
from kitgen.document.geometry.plane import Matrix, centre_of
from kitgen.document.geometry.shapes import Align, Group, Outline, Pen, Picture, Shape
from kitgen.document.geometry.units import MM, Rect, Size, parse_length
from kitgen.document.legibility import is_lost, legible, opposite_of
from kitgen.document.medium import MIN_TYPE, SMALLEST_TYPE
from kitgen.pieces.boards.inset import board_zones
from kitgen.pieces.boards.spec import GridSpec
from kitgen.pieces.cards.computed import ComputedAngle, ComputedLength, computed, parse_angle
from kitgen.pieces.cards.framing import Fit, bled, framed
from kitgen.pieces.cards.zone_repeats import RepeatedZone
from kitgen.pieces.colours import Colour
from kitgen.pieces.scope import Scope
from kitgen.problems import Source, refusal, suggest
from kitgen.sources.config.specs import AnyCase, Length, Template
from kitgen.sources.elements.images import checked_description

_Points = Annotated[float, Field(ge=SMALLEST_TYPE, le=200)]
_BORDER_WIDTH = 0.9
_MAX_STAT = 25 * MM


class ZoneSpec(RepeatedZone):
    at: tuple[ComputedLength, ComputedLength, ComputedLength, ComputedLength]
    text: Template | None = None
    board: GridSpec | None = None
    image: Template | None = None
    fit: Annotated[Fit, AnyCase] = "cover"
    bleed: bool | None = None
    role: Annotated[tree.ZoneRole | None, AnyCase] = None
    label: Template | None = None
    spoken: Template | None = None
    font: Template | None = None
    size: _Points = 10
    min_size: _Points | None = None
    heading_scale: Annotated[float, Field(ge=1, le=10)] = 1.35
    align: Annotated[Align, AnyCase] = "left"
    valign: Annotated[Literal["top", "middle", "bottom"], AnyCase] = "top"
    shape: Annotated[ZoneOutlineName, AnyCase] = "box"
    corner: Length | None = None
    rotate: ComputedAngle = 0
    opacity: Annotated[float, Field(ge=0, le=1)] = 1
    ink: Colour | None = None
    fill: Colour | None = None
    border: Colour | None = None
    border_width: Length | None = None
    padding: Length | tuple[Length, Length] = 0


class Side(Struct, frozen=True):
    """What all the zones of one face share. `row` is that of a card from a spreadsheet."""

    size: Size
    bleed: float
    accent: str
    scope: Scope
    row: Source | None
    ground: str
    painted: list[Rect]  # by the fills and images so far
    pictured: list[tuple[str, str]]  # each image so far that has a label, and what it says


class Placement(Struct, frozen=True):
    """A zone's box before it is turned, and the outline of its fill and image."""

    rect: Rect
    rotation: float
    outline: Outline
    bounds: Rect

    def turned(self, shape: Shape) -> Shape:
        if not self.rotation:
            return shape
        return Matrix.turning(self.rotation, centre_of(self.rect)).group(shape)


def zone_layers(spec: ZoneSpec, side: Side) -> list[Shape | tree.Zone]:
    """Repeats that would all say the same are heard once, unless each has a field to fill in."""
    _refuse_idle_keys(spec)
    layers: list[Shape | tree.Zone] = []
    for scope in spec.scopes(side.scope):
        own = _layers(spec, replace(side, scope=scope))
        layers += own
        zones = [layer for layer in own if isinstance(layer, tree.Zone)]
        if spec.each and zones and all(_speaks_for_all(zone, spec) for zone in zones):
            spec = spec.model_copy(update={"spoken": "", "label": None})
    return layers


def _speaks_for_all(zone: tree.Zone, spec: ZoneSpec) -> bool:
    printed = None if zone.spoken else spec.text or (None if spec.spoken else spec.image)
    return not (spec.varies(spec.label, spec.spoken, printed) or _has_field(zone.blocks))


def _has_field(blocks: tree.Blocks) -> bool:
    return any(
        isinstance(block, tree.Field)
        or (isinstance(block, tree.Paragraph | tree.Heading) and _has_blank(block.inlines))
        for block, _ in tree.walk(blocks)
    )


def _has_blank(inlines: tree.Inlines) -> bool:
    return any(
        isinstance(each, tree.Blank)
        or (isinstance(each, tree.Span | tree.Link) and _has_blank(each.inlines))
        for each in inlines
    )


def _layers(spec: ZoneSpec, side: Side) -> list[Shape | tree.Zone]:
    """From the bottom up: its fill, its image, its border and its text."""
    scope, place = side.scope, _placement(spec, side)
    fill, border = scope.colour(spec.fill), scope.colour(spec.border)
    pen = Pen(border, fill, _BORDER_WIDTH if spec.border_width is None else spec.border_width)
    layers: list[Shape | tree.Zone] = []
    image, text = _image(spec, side, place), _text(spec, side, place)
    if fill or image:
        side.painted.append(place.bounds)
    if fill and (image or spec.opacity < 1):
        filled = replace(place.outline, pen=Pen(None, fill))
        layers.append(place.turned(_faded(filled, spec.opacity)))
        pen = replace(pen, fill=None)
    if image:
        layers.append(image)
    if pen.stroke or pen.fill:
        layers.append(place.turned(replace(place.outline, pen=pen)))
    layers += _board(spec, side, place)
    return [*layers, text] if text else layers


def _refuse_idle_keys(spec: ZoneSpec) -> None:
    needs = {
        "fit": ("image",),
        "bleed": ("image", "fill", "border"),
        "shape": ("image", "fill", "border"),
        "opacity": ("image", "fill"),
        "border_width": ("border",),
        "font": ("text",),
        "role": ("text",),
        "label": ("text", "image"),
        "spoken": ("text", "image"),
    }
    for key, others in needs.items():
        if key in spec.model_fields_set and not any(getattr(spec, other) for other in others):
            names = " or ".join(f'"{other}"' for other in others)
            what = f'"{key}" does nothing without {names}'
            raise refusal(what, "Add that, or leave it out.", spec.source(key))
    if spec.min_size and spec.min_size > spec.size:
        what = f"a min_size of {spec.min_size:g} is over the size of {spec.size:g}"
        raise refusal(what, 'Lower it, or raise "size".', spec.source("min_size"))


def _placement(spec: ZoneSpec, side: Side) -> Placement:
    """After a quarter turn the zone lies where `at` says. Any other turn is about its centre."""
    at = Rect(*(computed(length, parse_length, side.scope) for length in spec.at))
    rotation = computed(spec.rotate, parse_angle, side.scope) % 360
    if not Rect(0, 0, *side.size).covers(at):
        what = f"this zone reaches past the edge of a piece of {side.size}"
        raise refusal(what, "Move it, or make it smaller.", spec.source("at"))
    rect = Matrix.turning(90, centre_of(at)).around(at) if rotation % 180 == 90 else at
    if min(_padded(rect, spec)[2:]) <= 0:
        raise refusal("this zone has no room inside", "Make it larger.", spec.source("at"))
    touches_edge = bled(at, side.size, 1) != at
    corner = 0 if touches_edge else side.scope.medium.theme.corner
    corner = corner if spec.corner is None else spec.corner
    can_bleed = spec.shape == "box" and rotation % 90 == 0
    if spec.bleed and not (touches_edge and can_bleed):
        what = "only an upright box that touches the card's edge can bleed"
        raise refusal(what, 'Move it to the edge, or leave out "bleed".', spec.source("bleed"))
    bounds = rect
    if can_bleed and (spec.bleed or (spec.bleed is None and (spec.fit == "cover"))):
        bounds = Matrix.turning(-rotation, centre_of(at)).around(bled(at, side.size, side.bleed))
    return Placement(rect, rotation, outline(spec.shape, bounds, corner=corner), bounds)


def _padded(rect: Rect, spec: ZoneSpec) -> Rect:
    across, down = spec.padding if isinstance(spec.padding, tuple) else (spec.padding,) * 2
    return Rect(rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down)


def _faded(shape: Shape, opacity: float) -> Shape:
    return shape if opacity == 1 else Group((shape,), opacity=opacity)


def _image(spec: ZoneSpec, side: Side, place: Placement) -> Shape | tree.Zone | None:
    """One that is heard is a zone of its own, and any other is decoration."""
    scope = side.scope
    if not (spec.image and (name := scope.text(spec.image))):
        return None
    source = side.row or spec.source("image")
    if icon := scope.icon_as_picture(name, source):
        drawing = icon
    else:
        picture = scope.shared.art.get(name) or scope.images.picture(name, source)
        drawing = tree.Drawing(picture, tree.DECORATION)
    is_whole = icon is not None and "fit" not in spec.model_fields_set
    bounds = _padded(place.rect, spec) if is_whole else place.bounds
    fit: Fit = "contain" if is_whole else spec.fit
    fill, theme = scope.colour(spec.fill), scope.medium.theme.colours
    is_on_art = not fill and any(bounds.meets(each) for each in side.painted)
    if drawing.follows_ink or not is_on_art:
        drawing = legible(drawing, scope.colour(spec.ink) or "ink", fill or side.ground, theme)
    align = spec.align if "align" in spec.model_fields_set else "centre"
    valign = spec.valign if "valign" in spec.model_fields_set else "middle"
    (shape,) = framed(drawing.picture, Size(*bounds[2:]), fit, align, valign).shapes
    is_square = place.outline == outline("box", bounds)
    layer = Group((Group((shape,), bounds[:2]),), clip_path=None if is_square else place.outline)
    turned = place.turned(replace(layer, opacity=spec.opacity))
    is_own_art = spec.spoken is None and name in scope.shared.art
    is_decoration = spec.spoken == "" or spec.text or is_own_art
    words = "" if is_decoration else scope.text(spec.spoken) or tree.plain_text((drawing,))
    if is_decoration or (
        not icon and checked_description(words, source, scope.report) is tree.DECORATION
    ):
        return turned
    bounds = Matrix.turning(place.rotation, centre_of(place.rect)).around(bounds)
    shapes = (Group((turned,), (-bounds.x, -bounds.y)),)
    if label := scope.text(spec.label):
        side.pictured.append((label, words))
    words = f"{label} {words}".strip()
    drawing = tree.Drawing(Picture(Size(*bounds[2:]), shapes, True), words, source=source)
    zone = tree.Zone(bounds, (drawing,), source=source)
    if is_on_art and is_lost(drawing, side.ground, theme):  # it was made for what lies under it
        return replace(zone, ground=opposite_of(theme.get(side.ground, side.ground)))
    return zone


def _text(spec: ZoneSpec, side: Side, place: Placement) -> tree.Zone | None:
    scope = side.scope
    if not (blocks := scope.blocks(spec.text)):
        return None
    ink = scope.colour(spec.ink)
    # A row with no words of its own is heard as it is printed.
    spoken = "" if spec.spoken == "" else scope.text(spec.spoken) or None
    is_turned_field = place.rotation and any(isinstance(b, tree.Field) for b in blocks)
    if is_turned_field or (spoken is not None and _has_field(blocks)):
        key = "rotate" if is_turned_field else "spoken"
        what = f'a field cannot be in a zone with "{key}"'
        raise refusal(what, "Give the field a zone of its own.", spec.source(key))
    zone = tree.Zone(
        _padded(place.rect, spec),
        blocks,
        spec.size,
        spec.align,
        spec.valign,
        ink or side.accent,
        spec.heading_scale,
        ink or "ink",
        font=_font(spec, scope),
        label=scope.text(spec.label),
        spoken=spoken,
        rotation=place.rotation,
        min_size=spec.min_size or (spec.size if spec.size < MIN_TYPE else None),
        ground=scope.colour(spec.fill) if spec.opacity >= 0.5 else None,
        role=spec.role or _usual_role(blocks, place, spec, side),
        designed_at=spec.source(),
        source=side.row or spec.source("text"),
    )
    hint = f"Shorten it, or enlarge the zone at {spec.source()}."
    return replace(zone, hint=hint) if side.row else zone


def _board(spec: ZoneSpec, side: Side, place: Placement) -> list[tree.Zone]:
    if not spec.board:
        return []
    if key := "text" if spec.text else "rotate" if place.rotation else "":
        what = f'a board cannot be in a zone with "{key}"'
        raise refusal(what, "Give the board a zone of its own.", spec.source(key))
    scope, ink = side.scope, side.scope.colour(spec.ink)
    is_bare = side.ground == "paper" and not any(map(place.rect.meets, side.painted))
    zone = tree.Zone(_padded(place.rect, spec), (), valign=spec.valign, source=spec.source("board"))
    zone = replace(zone, colour=ink or side.accent, ink=ink or "ink", designed_at=spec.source())
    ground = scope.colour(spec.fill) if spec.opacity >= 0.5 else None
    return board_zones(spec.board, replace(zone, ground=ground), scope, is_on_paper=is_bare)


def _usual_role(blocks: tree.Blocks, place: Placement, spec: ZoneSpec, side: Side) -> tree.ZoneRole:
    match blocks:
        case (tree.Drawing(picture, tree.DECORATION),):
            return "emblem" if picture.size.width < side.size.width / 4 else "text"
    longest = max(_padded(place.rect, spec).size)
    is_small = longest < min(_MAX_STAT, side.size.width / 3) and not place.rotation
    is_words = spec.spoken or all(isinstance(b, tree.Paragraph | tree.Field) for b in blocks)
    return "stat" if is_small and is_words else "text"


def _font(spec: ZoneSpec, scope: Scope) -> str:
    name, known = scope.text(spec.font), dict.fromkeys((BODY, HEADING, *scope.medium.theme.fonts))
    if name and name not in known:
        hint = f"{suggest(name, known)} Name others under theme.fonts."
        raise refusal(f'the theme has no font named "{name}"', hint, spec.source("font"))
    return name
