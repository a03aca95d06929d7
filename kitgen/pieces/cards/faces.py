"""The face of a card or counter: zones of Markdown, listed in reading order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from kitgen.document.contrast import MIN_CONTRAST, contrast
from kitgen.document.labels import filled
from kitgen.document.medium import MIN_TYPE
from kitgen.document.shapes import Align, Box, Group, Pen, Shape
from kitgen.document.tree import Blocks, Heading, Panel, Paragraph, Section, Zone, plain_text
from kitgen.document.units import Rect, Size
from kitgen.pieces.cards.auto_layout import plain_cards
from kitgen.pieces.cards.column_roles import copies_of
from kitgen.pieces.colours import Colour
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import KitError, Problem, Source, refusal
from kitgen.sources.config.specs import AnyCase, Length, Spec, Template


class ZoneSpec(Spec):
    at: tuple[Length, Length, Length, Length]
    text: Template | None = None
    size: Annotated[float, Field(ge=MIN_TYPE, le=200)] = 10
    heading_scale: Annotated[float, Field(ge=1, le=10)] = 1.35
    align: Annotated[Align, AnyCase] = "left"
    valign: Annotated[Literal["top", "middle", "bottom"], AnyCase] = "top"
    ink: Colour | None = None
    fill: Colour | None = None
    border: Colour | None = None
    padding: Length = 0


class SideSpec(Spec):
    colour: Colour | None = None
    ground: Colour | None = None
    background: Template | None = None
    zones: list[ZoneSpec] = Field(default_factory=list)


class FaceSpec(Repeated, SideSpec):
    from_: Annotated[Template | None, Field(alias="from")] = None
    sheet: str | None = None
    encoding: str | None = None
    copies: Template | None = None
    back: SideSpec | None = None


def titled(blocks: Blocks) -> Blocks:
    """Make an opening heading the title of the whole panel, and not of this zone alone."""
    if blocks and isinstance(first := blocks[0], Section):
        return (first.heading, *first.blocks, *blocks[1:])
    return blocks


def panels(
    faces: Iterable[FaceSpec], size: Size, scope: Scope, bleed: float = 0
) -> Iterator[Panel]:
    for face in faces:
        _refuse_idle_keys(face)
        if face.zones:
            for item, copies, row in _items(face, scope):
                if copies:
                    yield replace(_card(face, size, item, bleed, row), copies=copies)
        elif face.from_ and scope.is_wanted(face):
            sheet = scope.spreadsheet(face.from_, face.sheet, face.encoding)
            back = _side(face.back, size, scope, bleed, None) if face.back else None
            cards = plain_cards(sheet, size, scope.images, scope.medium, scope.report)
            yield from (replace(card, back=card.back or back) for card in cards)


def _card(face: FaceSpec, size: Size, scope: Scope, bleed: float, row: Source | None) -> Panel:
    try:
        back = _side(face.back, size, scope, bleed, row) if face.back else None
        return replace(_side(face, size, scope, bleed, row), back=back)
    except KitError as error:
        if row is None:
            raise
        placed = (replace(p, what=f"for the card at {row}, {p.what}") for p in error.problems)
        raise KitError(*placed) from None


def _refuse_idle_keys(face: FaceSpec) -> None:
    """A key that would change nothing is a mistake, which printing would hide."""
    if not (face.zones or face.from_):
        hint = 'Add "zones", or "from" and a spreadsheet.'
        raise refusal("this has nothing on it", hint, face.source())
    if face.from_ and face.each:
        what = '"each" and "from" both say which cards there are'
        raise refusal(what, "Keep one of them.", face.source("each"))
    for needed, is_given, keys in (
        ("zones", face.zones, ("name", "copies", "colour", "ground", "background")),
        ("from", face.from_, ("sheet", "encoding")),
    ):
        for key in keys:
            if getattr(face, key) and not is_given:
                what = f'"{key}" does nothing without "{needed}"'
                raise refusal(what, f'Add "{needed}", or leave it out.', face.source(key))


def _items(face: FaceSpec, scope: Scope) -> Iterator[tuple[Scope, int, Source | None]]:
    """Each card's scope, its copies, and the row that it is from."""
    if not face.from_:
        yield from ((item, _copies(face, item, 1), None) for item in scope.repeat(face))
        return
    sheet = scope.spreadsheet(face.from_, face.sheet, face.encoding)
    keys, name = sheet.keys, face.as_ if "as_" in face.model_fields_set else "card"
    rows = zip(sheet.rows, copies_of(sheet, scope.report), strict=True)
    for number, (row, copies) in enumerate(rows, 1):
        item = scope.given(number=number, **{name: dict(zip(keys, row.cells, strict=True))})
        item = item.named(
            item.text(face.name) or filled(scope.medium.labels.card_number, number=number)
        )
        if item.is_wanted(face):
            yield item, _copies(face, item, copies), row.source


def _copies(face: FaceSpec, scope: Scope, otherwise: int) -> int:
    written = scope.text(face.copies)
    if written and not (written.isdecimal() and len(written) < 6):
        what = f'"{written}" is no number of copies'
        raise refusal(what, "Give a whole number.", face.source("copies"))
    return int(written) if written else otherwise


def _side(side: SideSpec, size: Size, scope: Scope, bleed: float, row: Source | None) -> Panel:
    zones: list[Zone] = []
    decoration = list(_background(side, size, scope, bleed))
    accent, ground = scope.colour(side.colour) or "accent", scope.colour(side.ground)
    fills = [(Rect(0, 0, *size), None if decoration else ground or "paper")]
    for spec in side.zones:
        rect = _rect(spec, size)
        fill, border, ink = (scope.colour(colour) for colour in (spec.fill, spec.border, spec.ink))
        if fill or border:
            bled = _bled(rect, size, bleed)
            corner = scope.medium.theme.corner if _bled(rect, size, 1) == rect else 0
            decoration.append(Box(bled, Pen(border, fill, width=0.9), corner))
        if fill:
            fills.append((rect, fill))
        if blocks := scope.blocks(spec.text):
            zone = Zone(
                rect.inset(spec.padding),
                blocks if zones else titled(blocks),
                spec.size,
                spec.align,
                spec.valign,
                ink or accent,
                spec.heading_scale,
                ink or "ink",
                source=row or spec.source("text"),
            )
            if row:
                zone = replace(zone, hint=f"Shorten it, or enlarge the zone at {spec.source()}.")
            zones.append(zone)
            _check_contrast(zone, fills, scope, spec.source())
    return Panel(
        size, _with_labels_known(zones), tuple(decoration), ground=ground, source=side.source()
    )


def _with_labels_known(zones: list[Zone]) -> tuple[Zone, ...]:
    """One word is a label if the next zone starts in line with it, and holds only a number."""

    def alone(zone: Zone) -> str:
        match zone.blocks:
            case (Paragraph(inlines),):
                return plain_text(inlines)
        return ""

    for index, (zone, after) in enumerate(pairwise(zones)):
        if after.rect.x == zone.rect.x and alone(zone).isalpha() and alone(after).isdecimal():
            zones[index] = replace(zone, labels_next=True)
    return tuple(zones)


def _rect(spec: ZoneSpec, size: Size) -> Rect:
    rect = Rect(*spec.at)
    if not Rect(0, 0, *size).covers(rect):
        what = f"this zone reaches past the edge of a piece of {size}"
        raise refusal(what, "Move it, or make it smaller.", spec.source("at"))
    if min(rect.inset(spec.padding)[2:]) <= 0:
        raise refusal("this zone has no room inside", "Make it larger.", spec.source("at"))
    return rect


def _bled(rect: Rect, size: Size, bleed: float) -> Rect:
    """A fill that touches the card's edge runs on into the bleed."""
    gaps = rect.x, rect.y, size.width - rect.x - rect.width, size.height - rect.y - rect.height
    left, top, right, bottom = (bleed if gap < 0.3 else 0 for gap in gaps)
    return Rect(rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom)


def _background(side: SideSpec, size: Size, scope: Scope, bleed: float) -> Iterator[Shape]:
    """Art or an image that covers the card and its bleed."""
    if side.background and (name := scope.text(side.background)):
        picture = scope.shared.art.get(name) or scope.images.picture(name, side.background.source)
        area = Rect(0, 0, *size).inset(-bleed)
        scale = max(area.width / picture.size.width, area.height / picture.size.height)
        width, height = (side * scale for side in picture.size)
        at = (size.width - width) / 2, (size.height - height) / 2
        yield Group((Group(picture.shapes, at, scale),), clip=area)


def _check_contrast(
    zone: Zone, fills: list[tuple[Rect, str | None]], scope: Scope, source: Source | None
) -> None:
    middle = Rect(zone.rect.x + zone.rect.width / 2, zone.rect.y + zone.rect.height / 2, 0, 0)
    behind = next(fill for rect, fill in reversed(fills) if rect.covers(middle))
    if not behind:
        return
    theme = scope.medium.theme.colours
    inks = {zone.colour if isinstance(b, Heading | Section) else zone.ink for b in zone.blocks}
    for ink in sorted(inks):
        if (ratio := contrast(theme.get(ink, ink), theme.get(behind, behind))) < MIN_CONTRAST:
            what = f"{ink} text on {behind} has a contrast of only {ratio:.1f} to 1"
            hint = f"Change one, to reach {MIN_CONTRAST} to 1 and ideally 7."
            scope.report.add(Problem(what, hint, source, warning=True, topic="review"))
