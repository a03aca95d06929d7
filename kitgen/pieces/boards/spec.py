"""What may be written for one sheet of a board."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PlainValidator

from kitgen.document.geometry.units import MM, Size, parse_length, parse_size
from kitgen.pieces.colours import Colour
from kitgen.pieces.scope import Repeated
from kitgen.problems import KitError, Problem
from kitgen.sources.config.specs import AnyCase, Expression, Length, Spec, Template, Whole

MAX_CELLS_A_SIDE = 100
MIN_CELL = 8 * MM

_Side = Annotated[Whole, Field(ge=1, le=MAX_CELLS_A_SIDE)]
_Above0 = Annotated[float, Field(gt=0)]
_KEYS_OF_ONE_SHAPE = {
    "square": ("column_names", "row_names", "values", "spots"),
    "hex": ("radius",),
    "places": ("places", "size", "extent", "routes", "connected"),
}
_KEYS_OF_GRIDS = ("rows", "columns", "cells", "tokens")


class MapSize(NamedTuple):
    """`unit` is the points in the unit that it was written in, which bare coordinates share."""

    size: Size
    unit: float


def _map_size(value: object) -> MapSize:
    return MapSize(parse_size(str(value)), parse_length(f"1{str(value).strip()[-2:]}"))


class EdgeSpec(Spec):
    line: Annotated[Literal["solid", "heavy", "dashed"], AnyCase] = "solid"
    words: Template | None = None
    name: Template | None = None


class NoteSpec(Spec):
    text: Template
    share: Annotated[float, Field(ge=0.1, le=100)] = 1  # of the width, when notes are side by side


class RouteSpec(Spec):
    line: Annotated[Literal["solid", "heavy", "dashed", "dotted", "none"], AnyCase] = "solid"
    colour: Colour | None = None
    words: Template | None = None


class GridSpec(Repeated):
    shape: Annotated[Literal["square", "hex", "places"] | None, AnyCase] = None
    cell: Length | None = None
    image: Template | None = None
    summary: Template | None = None
    tile: bool | None = None  # if it is too large: true tiles it in silence, and false refuses
    edges: dict[Literal["top", "left", "right", "bottom"], EdgeSpec] = Field(default_factory=dict)
    notes: list[NoteSpec] = Field(default_factory=list)

    rows: _Side | None = None
    columns: _Side | None = None
    radius: Annotated[Whole, Field(ge=0, lt=MAX_CELLS_A_SIDE // 2)] | None = None
    cells: Expression | None = None
    tokens: Expression | None = None
    column_names: Expression | None = None
    row_names: Expression | None = None
    values: Annotated[Literal["corner", "middle"], AnyCase] = "corner"
    spots: bool = False

    places: Template | None = None
    size: Annotated[MapSize, PlainValidator(_map_size, str)] | None = None
    extent: tuple[_Above0, _Above0] | None = None
    routes: dict[str, RouteSpec] = Field(default_factory=dict)
    connected: bool = True

    text: Template | None = None
    spoken: Template | None = None
    fill: Colour | None = None
    token_colour: Colour | None = None
    icon: Template | None = None
    art: Template | None = None
    box: Template | None = None

    def checked_shape(self) -> Literal["square", "hex", "places"]:
        """Its shape, once no key is left that would do nothing."""
        shape = self.shape or ("places" if self.places else "square")
        unusable = {
            key: f"Remove it, or write shape: {other}."
            for other, keys in _KEYS_OF_ONE_SHAPE.items()
            if other != shape
            for key in keys
        }
        if shape == "places":
            unusable |= dict.fromkeys((*_KEYS_OF_GRIDS, "art"), "Remove it.")
        kind = {"square": "squares", "hex": "hexes", "places": "places"}[shape]
        problems = [
            Problem(f'"{key}" does nothing on a board of {kind}', hint, self.source(key))
            for key, hint in unusable.items()
            if key in self.model_fields_set
        ]
        needed = {"places": "towns.csv", "size": "400x280mm"}
        for key, example in (needed if shape == "places" else {"cell": "25mm"}).items():
            if getattr(self, key) is None:
                hint = f"Add it, as in {key}: {example}."
                problems.append(Problem(f'"{key}" is missing', hint, self.source()))
        if self.cell is not None and self.cell < MIN_CELL:
            what = f"cells of {self.cell / MM:.3g} mm are too small to hold a count and a token"
            hint = f"Make them {MIN_CELL / MM:g}mm or more."
            problems.append(Problem(what, hint, self.source("cell")))
        if problems:
            raise KitError(*problems)
        return shape
