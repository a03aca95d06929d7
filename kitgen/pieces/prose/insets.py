"""Pieces that stand within a sheet's text: a track, counters to cut out, and tiers."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field, PlainValidator

from kitgen.document.components import Component, CounterSet, Track
from kitgen.document.fonts import FIGURES
from kitgen.document.geometry.outlines import OutlineName, outline
from kitgen.document.geometry.shapes import Box, Pen, Point, Shape, arrowhead, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Heading, Panel, Paragraph, Span, Tiles, Zone, plain_text
from kitgen.document.words.labels import filled
from kitgen.document.words.names import slug
from kitgen.pieces.cards.cut import Cut, parse_piece_size
from kitgen.pieces.cards.faces import FaceSpec, cards_of
from kitgen.pieces.scope import Scope
from kitgen.problems import refusal
from kitgen.sources.config.specs import AnyCase, Expression, Length, Measure, Spec, Template

_GUTTER = 3 * MM


class TrackSpec(Spec):
    """Numbered spaces for a token to move along. The ends stand out, or those with captions."""

    kind: Literal["track"]
    spaces: Expression
    size: Measure
    first: Template | None = None
    last: Template | None = None
    caption: Template | None = None

    def compose(self, scope: Scope) -> Tiles:
        spaces = scope.items(self.spaces)
        if not spaces:
            raise refusal("this track has no spaces", "Give it some.", self.source("spaces"))
        tiles = [self._space(space, n, len(spaces) - 1, scope) for n, space in enumerate(spaces)]
        name = slug(" ".join(scope.path))
        return Tiles(tuple(tiles), _GUTTER, choice=name, source=self.source("size"))

    def component(self, key: str, title: str, seat: str, tiles: Tiles) -> Component:
        words = (", ".join(panel.lines) for panel in tiles.panels)
        return Track(key, title, seat, tiles, tuple(words))

    def _space(self, space: object, index: int, last: int, scope: Scope) -> Panel:
        rect, is_end = Rect(0, 0, *self.size), index in (0, last)
        of_end = (self.last if index == last else self.first) if is_end else None
        words = scope.blocks(of_end) or scope.given(space=space).blocks(self.caption)
        stands_out = bool(words) if self.caption else is_end
        pen = Pen("accent", "tint", width=1.8) if stands_out else Pen("muted", width=0.7)
        decoration: list[Shape] = [Box(rect, pen, scope.medium.theme.corner)]
        if index < last:
            tip = rect.width + _GUTTER * 0.72, rect.height / 2
            decoration.append(arrowhead(tip, (1, 0), _GUTTER * 0.5, "muted"))
        inner, caption = rect.inset(MM), 5 * MM if words else 0
        number = Paragraph((Span("strong", (str(space),)),))
        above = inner._replace(height=inner.height - caption)
        under = Rect(inner.x, inner.y + above.height - MM, inner.width, caption + MM)
        zones = [
            Zone(above, (number,), 22, "centre", "middle", font=FIGURES, source=self.source("size"))
        ]
        if words:
            zones.append(Zone(under, words, 9, "centre", source=self.source("size")))
        return Panel(self.size, tuple(zones), tuple(decoration), fill=pen.fill)


class CountersSpec(Spec):
    """Small pieces, each inside a dotted line to cut along."""

    kind: Literal["counters"]
    size: Annotated[Size, PlainValidator(parse_piece_size, str)]
    shape: Annotated[OutlineName, AnyCase] = "box"
    faces: Annotated[list[FaceSpec], Field(min_length=1)]

    def compose(self, scope: Scope) -> Tiles:
        cut = Cut.of(self.size, self.shape)
        edge = outline(cut.shape, Rect(0, 0, *cut.size), Pen("muted", width=0.7, dash=(0, 2.5)))
        counters = [card.panel for card in cards_of(self.faces, cut, scope)]
        if backed := next((panel.back for panel in counters if panel.back), None):
            what = "counters stand among text, where they can have no back"
            hint = "Leave it out, or make them a deck of small cards."
            raise refusal(what, hint, backed.source or self.source("faces"))
        outlined = (replace(panel, decoration=(edge, *panel.decoration)) for panel in counters)
        return Tiles(tuple(outlined), _GUTTER, source=self.source("size"))

    def component(self, key: str, title: str, seat: str, tiles: Tiles) -> Component:
        return CounterSet(key, title, seat, tiles)


class TiersSpec(Spec):
    """Centred rows of boxes, top row first, with a line from each box to its parent above."""

    kind: Literal["tiers"]
    rows: Template
    members: Template
    heading: Template
    text: Template
    key: Template
    parent: Template
    size: Measure
    gap: Length = Field(default_factory=lambda: 6 * MM)

    def compose(self, scope: Scope) -> Panel:
        rows = [scope.given(row=row) for row in scope.items(self.rows)]
        members = [[row.given(member=m) for m in row.items(self.members)] for row in rows]
        if not any(members):
            raise refusal("these tiers are empty", "Give a row some members.", self.source("rows"))
        label, pitch = 14 * MM, self.size.width + _GUTTER / 2
        width = label + max(map(len, members)) * pitch - _GUTTER / 2
        zones: list[Zone] = []
        links: list[Shape] = []
        above: Mapping[str, Point] = {}
        names: dict[str, str] = {}  # of the boxes above, by key
        for index, (row, boxes) in enumerate(zip(rows, members, strict=True)):
            top = index * (self.size.height + self.gap)
            row_width = len(boxes) * pitch - _GUTTER / 2
            left = label + (width - label - row_width) / 2
            bottoms = {}
            for place, box in enumerate(boxes):
                middle = left + place * pitch + self.size.width / 2
                bottoms[box.text(self.key)] = middle, top + self.size.height
                if parent := above.get(box.text(self.parent)):
                    links.append(line(parent, (middle, top), pen=Pen("accent", width=0.9)))
            above = bottoms
            tier = self._tier(row, boxes, label, row_width, names)
            names = {box.text(self.key): self._name(box) for box in boxes}
            zones.append(Zone(Rect(left - label, top, *tier.size), (tier,)))
        height = len(rows) * (self.size.height + self.gap) - self.gap
        return Panel(Size(width, height), tuple(zones), tuple(links), source=self.source("size"))

    def _name(self, box: Scope) -> str:
        lines = (plain_text(b.inlines) for b in box.blocks(self.text) if isinstance(b, Paragraph))
        return next(lines, "") or box.text(self.key)

    def _line_in_words(self, box: Scope, above: Mapping[str, str]) -> str:
        """A line is not heard, so a box that does not name its parent is told with it."""
        key, text = box.text(self.parent), box.text(self.text)
        if key not in above or re.search(rf"(?<!\w){re.escape(above[key])}(?!\w)", text):
            return ""
        return filled(box.medium.labels.under_parent, name=above[key])

    def _tier(
        self, row: Scope, boxes: list[Scope], label: float, width: float, above: Mapping[str, str]
    ) -> Panel:
        rect, height = Rect(0, 0, *self.size), self.size.height
        outline = Box(rect, Pen("accent", width=0.8), row.medium.theme.corner)
        inner = Rect(1.3 * MM, 2.4 * MM, rect.width - 2.6 * MM, height - 3.4 * MM)

        def tile(box: Scope) -> Panel:
            blocks, parent = box.blocks(self.text), self._line_in_words(box, above)
            zone = Zone(inner, blocks, 9, "centre", label=parent, source=self.source("text"))
            return Panel(self.size, (zone,), (outline,))

        tiles = tuple(map(tile, boxes))
        heading = Heading((row.text(self.heading),))
        zones = (
            Zone(Rect(0, 0, label - MM, height), (heading,), valign="middle", heading_scale=1.05),
            Zone(Rect(label, 0, width, height), (Tiles(tiles, _GUTTER / 2),)),
        )
        return Panel(Size(label + width, height), zones)
