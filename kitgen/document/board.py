"""A board is its spaces, their names, and which touch which.

Squares, hexes, a path and places on a picture are four cases of one node. Coordinates are points at
true size, from the top left of the playing area, with y running down.
"""

from itertools import groupby
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.plane import bounds_of
from kitgen.document.geometry.shapes import Picture, Point
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.inlines import Drawing, Field
from kitgen.document.node import Node

Direction = Literal[
    "north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"
]
BoardShape = Literal["square", "hex", "path", "places"]
Orientation = Literal["portrait", "landscape"]

_LINE_MARGIN = 1.5 * MM  # a line on the board's edge is half outside it


class Margins(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


class Edge(Struct, frozen=True):
    """One side of a board, told in words and by line style."""

    side: Literal["top", "left", "right", "bottom"]
    line: Literal["solid", "heavy", "dashed"]
    words: str
    name: str = ""  # a word for the row or column along it, such as "inside"


class Route(Struct, frozen=True):
    """A kind of link between spaces. `name` is heard, and `words` are printed on its line."""

    name: str = ""
    words: str = ""
    line: Literal["solid", "heavy", "dashed", "dotted", "none"] = "solid"
    colour: str = "ink"


class Neighbour(Struct, frozen=True):
    """`index` is into the board's spaces. Cells touch, and a link has a `route`.

    A link runs one way if only its start lists it, as on a path.
    """

    index: int
    direction: Direction
    route: Route | None = None


class Site(Struct, frozen=True, cache_hash=True):
    """Where a space lies. `outline` runs clockwise, and `row` and `column` count from 0."""

    centre: Point
    outline: tuple[Point, ...]
    neighbours: tuple[Neighbour, ...]
    row: int | None = None
    column: int | None = None

    @property
    def bounds(self) -> Rect:
        return bounds_of(self.outline)


class Contents(Struct, frozen=True, cache_hash=True):
    """What a space holds. `spoken` says all of it but the box, which has a name of its own."""

    spoken: str = ""
    value: str = ""  # its kind or its count, as the game gave it: "wood", "3"
    text: str = ""  # what is printed, which is the value unless the designer chose otherwise
    token: str = ""  # laid over it, on a disc
    fill: str | None = None
    token_colour: str = "ink"
    icon: Drawing | None = None
    image: Picture | None = None  # decoration, which covers the space
    box: Field | None = None  # to tick or to write in

    @property
    def is_only_words(self) -> bool:
        return bool(self.text) and not (self.icon or self.token or self.box or self.image)

    @property
    def is_plain(self) -> bool:
        """It holds some words and nothing else, so that what is seen is what is heard."""
        return self.is_only_words and self.text == self.spoken


class Space(Struct, frozen=True):
    name: str  # empty only for a lone cell that has no coordinates
    site: Site
    contents: Contents


class Board(Node, frozen=True):
    """Spaces are in reading order, which on a path is their own. `cell` is the width of one."""

    BAND: ClassVar[float] = 5.3 * MM  # the depth of a line of coordinates, or of an edge's words

    shape: BoardShape
    size: Size  # of the playing area
    cell: float
    spaces: tuple[Space, ...]
    name: str = ""  # by which it is heard. What holds the board prints that, as a heading.
    summary: str = ""
    edges: tuple[Edge, ...] = ()
    column_names: tuple[str, ...] = ()  # of a square board, as are `row_names` if it has any
    row_names: tuple[str, ...] = ()
    picture: Picture | None = None  # covers the playing area, under the spaces
    spots: bool = False
    values: Literal["corner", "middle"] = "corner"
    expects_tiling: bool = False  # its author has asked for that, or has been warned
    coordinates: Literal["all", "columns", "rows", "none"] = "all"  # those that are printed
    type_size: float | None = None  # of its values, if they are not to fill their cells
    orientation: Orientation | None = None  # of a sheet that it has to itself
    true_size: bool = True  # if not, it was made to fit its place, and may be scaled to another

    @property
    def area(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def rows(self) -> list[tuple[Space, ...]]:
        """Of squares or hexes, from the top. Of a path, from its start."""
        return [tuple(row) for _, row in groupby(self.spaces, lambda space: space.site.row)]

    @property
    def links(self) -> list[tuple[Space, Space, Route]]:
        """Each link once, with its start first."""
        return [
            (space, self.spaces[other.index], other.route)
            for index, space in enumerate(self.spaces)
            for other in space.site.neighbours
            if other.route and (other.index > index or self.shape == "path")
        ]

    @property
    def prints_column_names(self) -> bool:
        return any(self.column_names) and self.coordinates in ("all", "columns")

    @property
    def prints_row_names(self) -> bool:
        return any(self.row_names) and self.coordinates in ("all", "rows")

    @property
    def margins(self) -> Margins:
        """For its coordinates and its edges' words. The sides match, so that it is centred."""
        worded = {edge.side for edge in self.edges if edge.words}
        side = self.prints_row_names + bool(worded & {"left", "right"})
        bands = side, side, self.prints_column_names + ("top" in worded), "bottom" in worded
        return Margins(*(max(count * self.BAND, _LINE_MARGIN) for count in bands))

    @property
    def outer_size(self) -> Size:
        """The room that it takes, with all that is written round it."""
        left, right, top, bottom = self.margins
        return Size(left + self.size.width + right, top + self.size.height + bottom)

    def scale_to_fill(self, room: Size, outer: Size | None = None) -> float:
        """What is written round it keeps its size. `outer` is for margins other than its own."""
        sides = zip(room, outer or self.outer_size, self.size, strict=True)
        return min((most - (whole - inner)) / inner for most, whole, inner in sides)

    def scaled(self, factor: float) -> "Board":
        def moved(point: Point) -> Point:
            return point[0] * factor, point[1] * factor

        def grown(site: Site) -> Site:
            return replace(site, centre=moved(site.centre), outline=tuple(map(moved, site.outline)))

        spaces = tuple(replace(space, site=grown(space.site)) for space in self.spaces)
        size = Size(self.size.width * factor, self.size.height * factor)
        return replace(self, size=size, cell=self.cell * factor, spaces=spaces)
