"""A board is its spaces, their names, and which touch which.

Square grids, hexes and places on a picture are three cases of one node. Coordinates are points at
true size, from the top left of the playing area, with y running down.
"""

from itertools import groupby
from typing import ClassVar, Literal

from msgspec import Struct

from kitgen.document.geometry.plane import bounds_of
from kitgen.document.geometry.shapes import Picture, Point
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.inlines import Drawing, Field
from kitgen.document.node import Node

Direction = Literal[
    "north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"
]


class Edge(Struct, frozen=True):
    """One side of a board, told in words and by line style."""

    side: Literal["top", "left", "right", "bottom"]
    line: Literal["solid", "heavy", "dashed"]
    words: str
    name: str = ""  # a word for the row or column along it, such as "inside"


class Route(Struct, frozen=True):
    """A kind of link between places. `name` is heard, and `words` are printed on its line."""

    name: str = ""
    words: str = ""
    line: Literal["solid", "heavy", "dashed", "dotted", "none"] = "solid"
    colour: str = "ink"


class Neighbour(Struct, frozen=True):
    """`index` is into the board's spaces. Only places are joined by a `route`; cells touch."""

    index: int
    direction: Direction
    route: Route | None = None


class Site(Struct, frozen=True):
    """Where a space lies. `outline` runs clockwise, and `row` and `column` count from 0."""

    centre: Point
    outline: tuple[Point, ...]
    neighbours: tuple[Neighbour, ...]
    row: int | None = None
    column: int | None = None

    @property
    def bounds(self) -> Rect:
        return bounds_of(self.outline)


class Contents(Struct, frozen=True):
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
    def is_plain(self) -> bool:
        """It holds some words and nothing else, so that what is seen is what is heard."""
        has_more = self.icon or self.token or self.box or self.image
        return self.text == self.spoken != "" and not has_more


class Space(Struct, frozen=True):
    name: str  # empty only for a lone cell that has no coordinates
    site: Site
    contents: Contents


class Board(Node, frozen=True):
    """Spaces are in reading order. `cell` is the width of one, and is never scaled."""

    BAND: ClassVar[float] = 5.3 * MM  # the depth of a line of coordinates, or of an edge's words

    shape: Literal["square", "hex", "places"]
    size: Size  # of the playing area
    cell: float
    spaces: tuple[Space, ...]
    summary: str = ""
    edges: tuple[Edge, ...] = ()
    column_names: tuple[str, ...] = ()  # of a square board, as are `row_names` if it has any
    row_names: tuple[str, ...] = ()
    picture: Picture | None = None  # covers the playing area, under the spaces
    spots: bool = False
    values: Literal["corner", "middle"] = "corner"
    expects_tiling: bool = False  # its author has asked for that, or has been warned

    @property
    def area(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def rows(self) -> list[tuple[Space, ...]]:
        """Of squares or hexes, from the top."""
        return [tuple(row) for _, row in groupby(self.spaces, lambda space: space.site.row)]

    @property
    def links(self) -> list[tuple[Space, Space, Route]]:
        """Each route between two places, once."""
        return [
            (space, self.spaces[other.index], other.route)
            for index, space in enumerate(self.spaces)
            for other in space.site.neighbours
            if other.route and other.index > index
        ]

    @property
    def side_bands(self) -> int:
        """Beside squares: one for the rows' names, and one for any words of an edge or a join."""
        has_words = any(edge.words for edge in self.edges if edge.side in ("left", "right"))
        return 2 if has_words or self.expects_tiling else 1

    @property
    def outer_size(self) -> Size:
        """The room that it takes, with all that is written round it."""
        across, down = (2 * self.side_bands, 3) if self.shape == "square" else (2, 2)
        return Size(self.size.width + across * self.BAND, self.size.height + down * self.BAND)
