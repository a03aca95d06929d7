"""What may be written for a board, wherever it stands."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PlainValidator

from kitgen.document.board import BoardShape
from kitgen.document.geometry.units import MM, Size, parse_length, parse_size
from kitgen.document.medium import SMALLEST_TYPE
from kitgen.pieces.colours import Colour
from kitgen.problems import KitError, Problem
from kitgen.sources.config.specs import AnyCase, Expression, Length, Spec, Template, Whole

MAX_CELLS_A_SIDE = 100
MAX_PATH_SPACES = 1000
MIN_CELL = 8 * MM
MIN_INSET_CELL = 4 * MM  # of a board that is looked at, such as a key on a card

_Side = Annotated[Whole, Field(ge=1, le=MAX_CELLS_A_SIDE)]
_Above0 = Annotated[float, Field(gt=0)]
_KINDS = {
    "square": "a board of squares",
    "hex": "a board of hexes",
    "path": "a path",
    "places": "a board of places",
}
_SHAPES_THAT_TAKE = {
    **dict.fromkeys(("column_names", "row_names", "values", "spots", "coordinates"), ("square",)),
    **dict.fromkeys(("spaces", "start", "words", "links"), ("path",)),
    **dict.fromkeys(("places", "size", "extent", "connected"), ("places",)),
    **dict.fromkeys(("rows", "cells", "tokens"), ("square", "hex")),
    **dict.fromkeys(("columns", "art"), ("square", "hex", "path")),
    "radius": ("hex",),
    "routes": ("places", "path"),
    "edges": ("square", "hex", "places"),
}
_EXAMPLES = {"places": "towns.csv", "size": "400x280mm", "spaces": "40", "cell": "25mm"}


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


class RouteSpec(Spec):
    line: Annotated[Literal["solid", "heavy", "dashed", "dotted", "none"], AnyCase] = "solid"
    colour: Colour | None = None
    words: Template | None = None


class GridSpec(Spec):
    shape: Annotated[BoardShape | None, AnyCase] = None
    title: Template | None = None
    type_size: Annotated[float, Field(ge=SMALLEST_TYPE, le=200)] | None = None
    cell: Length | None = None
    image: Template | None = None
    summary: Template | None = None
    edges: dict[Literal["top", "left", "right", "bottom"], EdgeSpec] = Field(default_factory=dict)

    rows: _Side | None = None
    columns: _Side | None = None
    radius: Annotated[Whole, Field(ge=0, lt=MAX_CELLS_A_SIDE // 2)] | None = None
    cells: Expression | None = None
    tokens: Expression | None = None
    column_names: Expression | None = None
    row_names: Expression | None = None
    values: Annotated[Literal["corner", "middle"], AnyCase] = "corner"
    spots: bool = False
    coordinates: Annotated[Literal["all", "columns", "rows", "none"], AnyCase] = "all"

    spaces: Expression | None = None
    start: Annotated[Literal["bottom", "top"], AnyCase] = "bottom"
    words: dict[str, Template] = Field(default_factory=dict)  # by the number of a space
    links: dict[str, dict[str, Template]] = Field(default_factory=dict)  # by route, then by start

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

    def checked_shape(self, *, is_inset: bool) -> BoardShape:
        """Its shape, once no key is left that would do nothing."""
        shape = self.shape or ("places" if self.places else "path" if self.spaces else "square")
        problems = []
        for key, shapes in _SHAPES_THAT_TAKE.items():
            if key in self.model_fields_set and shape not in shapes:
                hint = "Remove it." if shapes[1:] else f"Remove it, or write shape: {shapes[0]}."
                what = f'"{key}" does nothing on {_KINDS[shape]}'
                problems.append(Problem(what, hint, self.source(key)))
        needed = {"places": ["places", "size"], "path": ["spaces"]}
        for key in needed.get(shape, [] if is_inset else ["cell"]):
            if getattr(self, key) is None:
                hint = f"Add it, as in {key}: {_EXAMPLES[key]}."
                problems.append(Problem(f'"{key}" is missing', hint, self.source()))
        least = MIN_INSET_CELL if is_inset else MIN_CELL
        if self.cell is not None and self.cell < least:
            what = f"cells of {self.cell / MM:.3g} mm are too small to hold a count and a token"
            hint = f"Make them {least / MM:g}mm or more."
            problems.append(Problem(what, hint, self.source("cell")))
        if problems:
            raise KitError(*problems)
        return shape
