"""The face of a card or counter: zones of Markdown, listed in reading order."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated

from msgspec.structs import replace
from pydantic import BeforeValidator, Field

from kitgen.document.components import Card, CardValues
from kitgen.document.geometry.plane import centre_of
from kitgen.document.geometry.shapes import Box, Group, Shape
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.tree import Blocks, Panel, Paragraph, Section, Zone, plain_text
from kitgen.document.words.labels import filled
from kitgen.pieces.cards.backs import back_of
from kitgen.pieces.cards.card_frame import CardFrame
from kitgen.pieces.cards.column_roles import ColumnChoices, chosen_copies
from kitgen.pieces.cards.cut import Cut
from kitgen.pieces.cards.framing import framed
from kitgen.pieces.cards.values import ValueChoice, usual_values, zone_values
from kitgen.pieces.cards.zones import Side, ZoneSpec, zone_layers
from kitgen.pieces.colours import Colour
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import KitError, Source, refusal
from kitgen.sources.config.specs import Expression, Spec, Template
from kitgen.sources.spreadsheet.copies import copies_of
from kitgen.sources.spreadsheet.read import Row, Spreadsheet, alike_joined, joined
from kitgen.sources.spreadsheet.rows import row_id

_Made = Iterator[tuple[int, str, Panel, CardValues]]  # each card's number and seat come first


class SideSpec(Spec):
    colour: Colour | None = None
    ground: Colour | None = None
    background: Template | None = None
    zones: list[ZoneSpec] = Field(default_factory=list)


class BackSpec(SideSpec):
    title: Template | None = None  # from which the theme draws it


def _as_back(value: object) -> object:
    return {"title": value} if isinstance(value, str) else value


class FaceSpec(Repeated, SideSpec):
    from_: Annotated[Template | None, Field(alias="from")] = None
    sheet: str | list[str] | None = None
    encoding: str | None = None
    where: Expression | None = None
    copies: Template | None = None
    back: Annotated[
        BackSpec | None, BeforeValidator(_as_back, json_schema_input_type=BackSpec | str | None)
    ] = None
    title_column: Template | None = None
    text_column: Template | None = None
    copies_column: Template | None = None
    image_column: Template | None = None
    hide: list[Template] = Field(default_factory=list)
    show: list[Template] = Field(default_factory=list)
    markdown: bool | None = None

    @property
    def choices(self) -> ColumnChoices:
        return ColumnChoices(
            title=self.title_column,
            text=self.text_column,
            copies=self.copies_column,
            image=self.image_column,
            hide=self.hide,
            show=self.show,
            markdown=self.markdown,
        )


def titled(blocks: Blocks) -> Blocks:
    """Make an opening heading the title of the whole panel, and not of this zone alone."""
    if blocks and isinstance(first := blocks[0], Section):
        return (first.heading, *first.blocks, *blocks[1:])
    return blocks


def cards_of(
    faces: Iterable[FaceSpec], cut: Cut, scope: Scope, choice: ValueChoice | None = None
) -> Iterator[Card]:
    for index, face in enumerate(faces, 1):
        _refuse_idle_keys(face)
        make = _designed if face.zones else _automatic
        for number, seat, panel, values in make(face, cut, scope, choice):
            file = scope.text(face.from_) + (f"[{face.sheet}]" if face.sheet else "")
            key = row_id(file, number) if face.from_ else scope.component_id(index, number)
            yield Card(key, panel.title, seat, panel, values)


def _designed(face: FaceSpec, cut: Cut, scope: Scope, choice: ValueChoice | None) -> _Made:
    sheet = None
    if face.from_:
        sheet = joined(scope.spreadsheets(face.from_, face.sheet, face.encoding))
    named = _named_columns(face, sheet, choice) if choice else {}
    for number, item, copies, row in _items(face, sheet, scope):
        if copies := _copies(face, item, copies):
            front, pictured = _card(face, cut, item, row.source if row else None)
            labelled = [*zone_values(front.zones), *pictured]
            cells = {key: (name, row.cells[n]) for key, (name, n) in named.items()} if row else {}
            values = choice.of(labelled, cells) if choice else usual_values(labelled)
            yield number, item.handout.seat, replace(front, copies=copies, name=item.owner), values


def _named_columns(
    face: FaceSpec, sheet: Spreadsheet | None, choice: ValueChoice
) -> dict[str, tuple[str, int]]:
    """A zone's label comes before a column of its name, so a card without the zone has none."""
    labels = choice.among_labels(z.label for z in face.zones if z.label and "{" not in z.label)
    if sheet is None:
        return {}
    columns = choice.among_columns(sheet, range(len(sheet.columns)))
    return {key: (sheet.columns[n], n) for key, n in columns.items() if key not in labels}


def _automatic(face: FaceSpec, cut: Cut, whole: Scope, choice: ValueChoice | None) -> _Made:
    if not (face.from_ and (scope := whole.handed_to(face.seat, face.source()))):
        return
    from kitgen.pieces.cards.auto_layout import AutoCards  # which designed cards do not need

    back, above = _back(face.back, cut, scope, None), 0
    sheets = scope.spreadsheets(face.from_, face.sheet, face.encoding)
    for sheet in sheets if face.where else alike_joined(sheets):  # "where" numbers each sheet anew
        chosen = face.choices.among(sheet, sheets)
        auto = AutoCards(sheet, chosen, cut, scope.images, scope.medium, scope.report, choice)
        is_chosen = partial(_is_chosen, face, scope, sheet.keys)
        for number, front, values in auto.cards(is_chosen=is_chosen):
            panel = replace(front, back=front.back or back)
            yield above + number, scope.handout.seat, panel, values
        above += len(sheet.rows)


def _row_scope(face: FaceSpec, scope: Scope, keys: Sequence[str], row: Row, number: int) -> Scope:
    name = face.as_ if "as_" in face.model_fields_set else "card"
    return scope.given(number=number, **{name: dict(zip(keys, row.cells, strict=True))})


def _is_chosen(face: FaceSpec, scope: Scope, keys: Sequence[str], row: Row, number: int) -> bool:
    return not face.where or _row_scope(face, scope, keys, row, number).holds(face.where)


def _card(face: FaceSpec, cut: Cut, scope: Scope, row: Source | None) -> tuple[Panel, CardValues]:
    try:
        back = _back(face.back, cut, scope, row)
        front, pictured = _side(face, cut, scope, row)
        return replace(front, back=back), pictured
    except KitError as error:
        if row is None:
            raise
        lead = f"for the card at {row}, "
        placed = (
            p if p.source == row else dataclasses.replace(p, what=lead + p.what, on_card=p.at(row))
            for p in error.problems
        )
        raise KitError(*placed) from None


def _refuse_idle_keys(face: FaceSpec) -> None:
    """A key that would change nothing is a mistake, which printing would hide."""
    if not (face.zones or face.from_):
        hint = 'Add "zones", or "from" and a spreadsheet.'
        raise refusal("this has nothing on it", hint, face.source())
    if face.from_ and face.each:
        what = '"each" and "from" both say which cards there are'
        raise refusal(what, "Keep one of them.", face.source("each"))
    for key in "title_column", "text_column", "image_column", "hide", "show", "markdown":
        if face.zones and getattr(face, key):
            what = f'"{key}" is for the automatic card, and these cards have zones'
            raise refusal(what, "Leave it out, or leave out the zones.", face.source(key))
    for needed, is_given, keys in (
        ("zones", face.zones, ("name", "copies", "colour", "ground", "background")),
        ("from", face.from_, ("sheet", "encoding", "copies_column")),
    ):
        for key in keys:
            if getattr(face, key) and not is_given:
                what = f'"{key}" does nothing without "{needed}"'
                raise refusal(what, f'Add "{needed}", or leave it out.', face.source(key))


def _items(
    face: FaceSpec, sheet: Spreadsheet | None, scope: Scope
) -> Iterator[tuple[int, Scope, int, Row | None]]:
    """Each card's number, its scope, its copies, and the row that it is from."""
    if sheet is None:
        for number, item in scope.repeat(face):
            if not face.where or item.holds(face.where):
                yield number, item, 1, None
        return
    if face.copies_column:
        counts = chosen_copies(sheet, face.choices, scope.report)
    else:
        counts = copies_of(sheet, scope.report)
    keys = sheet.keys
    for number, (row, copies) in enumerate(zip(sheet.rows, counts, strict=True), 1):
        item = _row_scope(face, scope, keys, row, number)
        choosing = item.undecided()
        if face.where and not choosing.holds(face.where):
            continue
        if own := item.handed_to(face.seat, face.source()):
            own.handout.used.update(choosing.handout.used)
            name = own.text(face.name) or filled(scope.medium.labels.card_number, number=number)
            yield number, own.named(name), copies, row


def _copies(face: FaceSpec, scope: Scope, otherwise: int) -> int:
    written = scope.text(face.copies)
    if written and not (written.isdecimal() and len(written) < 6):
        what = f'"{written}" is no number of copies'
        raise refusal(what, "Give a whole number.", face.source("copies"))
    return int(written) if written else otherwise


def _back(spec: BackSpec | None, cut: Cut, scope: Scope, row: Source | None) -> Panel | None:
    if spec is None or spec.title is None:
        return side_panel(spec, cut, scope, row) if spec else None
    if spec.model_fields_set - {"title"}:
        what = 'a back with a "title" is drawn by the theme, so it takes no other key'
        raise refusal(what, "Leave out the title, or the others.", spec.source("title"))
    frame = CardFrame(cut.size, cut.shape, scope.medium.theme)
    return back_of(frame, scope.blocks(spec.title), scope.medium.icons, spec.title.source)


def side_panel(spec: SideSpec, cut: Cut, scope: Scope, row: Source | None) -> Panel:
    return _side(spec, cut, scope, row)[0]


def _side(spec: SideSpec, cut: Cut, scope: Scope, row: Source | None) -> tuple[Panel, CardValues]:
    """With the values that its images show, which the panel holds only as descriptions."""
    accent, ground = scope.colour(spec.colour) or "accent", scope.colour(spec.ground)
    side = Side(cut.size, cut.bleed, accent, scope, row, ground or "paper", [], [])
    layers: list[Shape | Zone] = []
    if background := scope.picture(spec.background):
        side.painted.append(area := Rect(0, 0, *cut.size).inset(-cut.bleed))
        layers.append(Group(framed(background, Size(*area[2:])).shapes, area[:2]))
    layers += [layer for zone in spec.zones for layer in zone_layers(zone, side)]
    decoration, zones = _stacked(layers)
    ordered = _with_labels_known(_title_first(zones))
    boxes = (shape for shape in reversed(decoration) if isinstance(shape, Box) and shape.pen.fill)
    fill = next((b.pen.fill for b in boxes if all(b.rect.covers(z.rect) for z in ordered)), None)
    panel = Panel(
        cut.size,
        ordered,
        decoration,
        ground=ground,
        fill=fill,
        outline=cut.shape,
        source=spec.source(),
    )
    return panel, tuple(side.pictured)


def _stacked(layers: list[Shape | Zone]) -> tuple[tuple[Shape, ...], list[Zone]]:
    """Shapes lie over the pictures that are listed before them, unless they would hide one."""
    decoration: tuple[Shape, ...] = ()
    zones: list[Zone] = []
    fills = [layer for layer in layers if isinstance(layer, Box) and layer.pen.fill]
    for layer in layers:
        if isinstance(layer, Zone):
            middle = Rect(*centre_of(layer.rect), 0, 0)
            behind = (box.pen.fill for box in reversed(fills) if box.rect.covers(middle))
            zones.append(replace(layer, ground=layer.ground or next(behind, None)))
            continue
        cover = layer.rect if isinstance(layer, Box) and layer.pen.fill else Rect(0, 0, 0, 0)
        below = [n for n, z in enumerate(zones) if z.has_picture and not cover.covers(z.rect)]
        if below:
            zones[below[-1]] = replace(zones[below[-1]], overlay=(*zones[below[-1]].overlay, layer))
        else:
            decoration += (layer,)
    return decoration, zones


def _title_first(zones: list[Zone]) -> list[Zone]:
    """A heading names the card if only pictures, labelled values and unspoken zones precede it."""
    for index, zone in enumerate(zones):
        if zone.label or zone.spoken == "" or not zone.has_words:
            continue
        if isinstance(zone.blocks[0], Section) and not (index and zone.has_picture):
            return [replace(zone, blocks=titled(zone.blocks)), *zones[:index], *zones[index + 1 :]]
        break
    return zones


def _with_labels_known(zones: list[Zone]) -> tuple[Zone, ...]:
    """One word is a label if the next zone starts in line with it, and holds only a number."""

    def alone(zone: Zone) -> str:
        match zone.blocks if zone.spoken is None and not zone.label else ():
            case (Paragraph(inlines),):
                return plain_text(inlines)
        return ""

    for index, (zone, after) in enumerate(pairwise(zones)):
        if after.rect.x == zone.rect.x and alone(zone).isalpha() and alone(after).isdecimal():
            zones[index] = replace(zone, labels_next=True)
    return tuple(zones)
