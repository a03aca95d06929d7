"""A game's own line art, written in YAML. Its coordinates are millimetres."""

from collections.abc import Collection, Mapping
from typing import Annotated, Self

from msgspec.structs import replace
from pydantic import Field, PlainValidator, model_validator

from kitgen.document.geometry.contrast import HEX_COLOUR
from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Oval,
    Path,
    Pen,
    Picture,
    Shape,
    Step,
    circle,
)
from kitgen.document.geometry.units import MM, Rect
from kitgen.problems import InvalidValueError, refusal, suggest
from kitgen.sources.config.specs import Measure, Spec
from kitgen.sources.images.path_data import path_steps

_MAX_SHAPES = 20_000


class ShapeSpec(Spec):
    path: Annotated[tuple[Step, ...], PlainValidator(path_steps, str)] | None = None
    box: tuple[float, float, float, float] | None = None
    oval: tuple[float, float, float, float] | None = None
    circle: tuple[float, float, float] | None = None
    use: str | None = None
    at: tuple[float, float] = (0, 0)
    scale: Annotated[float, Field(ge=0.01, le=100)] = 1
    stroke: str | None = None
    fill: str | None = None
    width: Annotated[float, Field(ge=0, le=50)] = 0.4
    radius: Annotated[float, Field(ge=0)] = 0
    dash: tuple[Annotated[float, Field(ge=0)], Annotated[float, Field(ge=0.1)]] | None = None

    @model_validator(mode="after")
    def _is_one_shape(self) -> Self:
        if sum(map(bool, (self.path, self.box, self.oval, self.circle, self.use))) != 1:
            hint = "Give one of path, box, oval, circle and use."
            raise InvalidValueError("this is not one shape", hint)
        return self


class ArtSpec(Spec):
    size: Measure
    shapes: list[ShapeSpec]


def draw_art(specs: Mapping[str, ArtSpec], colours: Collection[str]) -> dict[str, Picture]:
    """Each drawing by name. One may `use` any that stands above it."""
    drawn: dict[str, Group] = {}
    weights: dict[str, int] = {}
    for name, spec in specs.items():
        drawn[name] = Group(tuple(_shape(shape, drawn, colours) for shape in spec.shapes))
        weights[name] = sum(weights[shape.use] if shape.use else 1 for shape in spec.shapes)
        if weights[name] > _MAX_SHAPES:
            raise refusal(f"this has over {_MAX_SHAPES:,} shapes", "Simplify it.", spec.source())
    return {name: Picture(specs[name].size, (replace(drawn[name], scale=MM),)) for name in drawn}


def _shape(spec: ShapeSpec, earlier: Mapping[str, Group], colours: Collection[str]) -> Shape:
    for key, colour in ("stroke", spec.stroke), ("fill", spec.fill):
        if colour and colour not in colours and not HEX_COLOUR.fullmatch(colour):
            what = f'"{colour}" is not a colour of the theme'
            raise refusal(what, suggest(colour, colours), spec.source(key))
    pen = Pen(spec.stroke or (None if spec.fill else "ink"), spec.fill, spec.width, spec.dash or ())
    shape: Shape
    if spec.path:
        shape = Path(spec.path, pen)
    elif spec.box:
        shape = Box(Rect(*spec.box), pen, spec.radius)
    elif spec.oval:
        shape = Oval(Rect(*spec.oval), pen)
    elif spec.circle:
        shape = circle(spec.circle[:2], spec.circle[2], pen)
    elif spec.use and spec.use in earlier:
        shape = earlier[spec.use]
    else:
        what = f'no art named "{spec.use}" stands above this'
        raise refusal(what, suggest(spec.use, earlier), spec.source("use"))
    return shape if (spec.at, spec.scale) == ((0, 0), 1) else Group((shape,), spec.at, spec.scale)
