"""A game's own line art, written in YAML. Its coordinates are millimetres."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Literal, Self, cast

from pydantic import Field, PlainValidator, model_validator

from kitgen.document.shapes import Box, Group, Oval, Path, Pen, Picture, Shape, Step, circle
from kitgen.document.units import MM, Rect
from kitgen.pieces.colours import HEX_COLOUR
from kitgen.problems import InvalidValueError, refusal, suggest
from kitgen.sources.config.specs import Measure, Spec

_POINTS_TAKEN = {"M": 1, "L": 1, "C": 3, "Z": 0}
_MAX_SHAPES = 20_000


def _steps(text: object) -> tuple[Step, ...]:
    """SVG path data, with the absolute commands M, L, C and Z."""
    commands = re.findall(r"([A-Za-z])([^A-Za-z]*)", str(text))
    if not commands or commands[0][0] != "M":
        raise InvalidValueError("a path starts with a move", 'Begin it "M x y".')
    steps = []
    for verb, operands in commands:
        if verb not in _POINTS_TAKEN:
            raise InvalidValueError(
                f'"{verb}" is not a path command', "Use the capitals M, L, C and Z."
            )
        values = [float(n) for n in re.findall(r"-?\d*\.?\d+", operands)]
        taken = _POINTS_TAKEN[verb]
        if bool(values) != bool(taken) or (taken and len(values) % (2 * taken)):
            raise InvalidValueError(f'"{verb}" has {len(values)} numbers', f"Give it {2 * taken}.")
        points = list(zip(values[::2], values[1::2], strict=True))
        for start in range(0, len(points) or 1, taken or 1):
            name = cast(Literal["M", "L", "C", "Z"], "L" if verb == "M" and start else verb)
            steps.append(Step(name, tuple(points[start : start + taken])))
    return tuple(steps)


class ShapeSpec(Spec):
    path: Annotated[tuple[Step, ...], PlainValidator(_steps, str)] | None = None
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
            raise InvalidValueError(
                "this is not one shape", "Give one of path, box, oval, circle and use."
            )
        return self


class ArtSpec(Spec):
    size: Measure
    shapes: list[ShapeSpec]


def draw_art(specs: Mapping[str, ArtSpec], colours: Collection[str]) -> dict[str, Picture]:
    """Each drawing by name. One may `use` any that stands above it."""
    drawn: dict[str, tuple[Shape, ...]] = {}
    weights: dict[str, int] = {}
    for name, spec in specs.items():
        drawn[name] = tuple(s for shape in spec.shapes for s in _shapes(shape, drawn, colours))
        weights[name] = sum(weights[shape.use] if shape.use else 1 for shape in spec.shapes)
        if weights[name] > _MAX_SHAPES:
            raise refusal(f"this has over {_MAX_SHAPES:,} shapes", "Simplify it.", spec.source())
    return {
        name: Picture(specs[name].size, (Group(shapes, scale=MM),))
        for name, shapes in drawn.items()
    }


def _shapes(
    spec: ShapeSpec, earlier: Mapping[str, tuple[Shape, ...]], colours: Collection[str]
) -> Iterator[Shape]:
    for key, colour in ("stroke", spec.stroke), ("fill", spec.fill):
        if colour and colour not in colours and not HEX_COLOUR.fullmatch(colour):
            what = f'"{colour}" is not a colour of the theme'
            raise refusal(what, suggest(colour, colours), spec.source(key))
    pen = Pen(spec.stroke or (None if spec.fill else "ink"), spec.fill, spec.width, spec.dash or ())
    shapes: tuple[Shape, ...]
    if spec.path:
        shapes = (Path(spec.path, pen),)
    elif spec.box:
        shapes = (Box(Rect(*spec.box), pen, spec.radius),)
    elif spec.oval:
        shapes = (Oval(Rect(*spec.oval), pen),)
    elif spec.circle:
        shapes = (circle(spec.circle[:2], spec.circle[2], pen),)
    elif spec.use and spec.use in earlier:
        shapes = earlier[spec.use]
    else:
        what = f'no art named "{spec.use}" stands above this'
        raise refusal(what, suggest(spec.use, earlier), spec.source("use"))
    yield from (
        shapes if (spec.at, spec.scale) == ((0, 0), 1) else [Group(shapes, spec.at, spec.scale)]
    )
