"""The face of a card or counter: zones of Markdown, listed in reading order."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from kitgen.document.medium import LEAST_TYPE
from kitgen.document.shapes import Align, Box, Pen, Shape
from kitgen.document.tree import Blocks, Panel, Section, Zone
from kitgen.document.units import Rect, Size
from kitgen.pieces.scope import Repeated, Scope
from kitgen.problems import refusal
from kitgen.sources.specs import AnyCase, Length, Spec, Template


class ZoneSpec(Spec):
    at: tuple[Length, Length, Length, Length]
    text: Template | None = None
    size: Annotated[float, Field(ge=LEAST_TYPE, le=200)] = 10
    heading_scale: Annotated[float, Field(ge=1, le=10)] = 1.35
    align: Annotated[Align, AnyCase] = "left"
    valign: Annotated[Literal["top", "middle", "bottom"], AnyCase] = "top"
    fill: Template | None = None
    border: Template | None = None
    padding: Length = 0


class FaceSpec(Repeated):
    colour: Template | None = None
    zones: Annotated[list[ZoneSpec], Field(min_length=1)]


def titled(blocks: Blocks) -> Blocks:
    """Make an opening heading the title of the whole panel, and not of this zone alone."""
    if blocks and isinstance(first := blocks[0], Section):
        return (first.heading, *first.blocks, *blocks[1:])
    return blocks


def panels(faces: Iterable[FaceSpec], size: Size, scope: Scope) -> Iterator[Panel]:
    for face in faces:
        for item_scope in scope.repeat(face):
            yield _panel(face, size, item_scope)


def _panel(face: FaceSpec, size: Size, scope: Scope) -> Panel:
    zones: list[Zone] = []
    decoration: list[Shape] = []
    colour = scope.colour(face.colour) or "accent"
    for spec in face.zones:
        rect = Rect(*spec.at)
        if not size.holds(Size(rect.x + rect.width, rect.y + rect.height)):
            what = f"this zone reaches past the edge of a piece of {size}"
            raise refusal(what, "Move it, or make it smaller.", spec.source("at"))
        if min(rect.inset(spec.padding)[2:]) <= 0:
            raise refusal("this zone has no room inside", "Make it larger.", spec.source("at"))
        if spec.fill or spec.border:
            pen = Pen(scope.colour(spec.border), scope.colour(spec.fill), width=0.9)
            decoration.append(Box(rect, pen, scope.medium.theme.corner))
        if blocks := scope.blocks(spec.text):
            zone = Zone(
                rect.inset(spec.padding),
                blocks if zones else titled(blocks),
                spec.size,
                spec.align,
                spec.valign,
                colour,
                spec.heading_scale,
                source=spec.source("text"),
            )
            zones.append(zone)
    return Panel(size, tuple(zones), tuple(decoration), source=face.source())
