"""What drawings are made of. Coordinates are points from the top left, with y running down."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.units import Rect, Size

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Verb = Literal["M", "L", "C", "Z"]
SHARE_BEFORE = {"left": 0, "top": 0, "centre": 0.5, "middle": 0.5, "right": 1, "bottom": 1}


class Stop(Struct, frozen=True):
    offset: float
    colour: str  # always `#rrggbb`
    opacity: float = 1


class Gradient(Struct, frozen=True):
    """From `start` to `end` or, with a radius, from `start` out to a circle round `end`."""

    stops: tuple[Stop, ...]
    start: Point
    end: Point
    radius: float = 0
    matrix: tuple[float, ...] = (1, 0, 0, 1, 0, 0)  # from its own space to that of its shape


class Pen(Struct, frozen=True):
    """How a shape is inked. A colour is a name from the theme, or `#rrggbb`."""

    stroke: str | None = "ink"
    fill: str | None = None
    width: float = 0.75
    dash: tuple[float, ...] = ()
    even_odd: bool = False
    gradient: Gradient | None = None  # painted in place of `fill`, which is its mean colour


class Box(Struct, frozen=True):
    rect: Rect
    pen: Pen
    radius: float = 0


class Oval(Struct, frozen=True):
    rect: Rect
    pen: Pen


class Step(Struct, frozen=True):
    """One step of a path, named as in SVG: move, line, cubic curve or close."""

    verb: Verb
    points: tuple[Point, ...] = ()


class Path(Struct, frozen=True):
    steps: tuple[Step, ...]
    pen: Pen


Outline = Box | Oval | Path


class Lettering(Struct, frozen=True):
    """A few characters in a drawing. `at` is half way up their capitals."""

    text: str
    at: Point
    size: float
    colour: str = "ink"
    bold: bool = False
    align: Align = "centre"


class Raster(Struct, frozen=True, weakref=True):
    """A photograph or scan, upright, in a form that any browser shows."""

    rect: Rect
    data: bytes
    media_type: Literal["image/png", "image/jpeg"]


class Group(Struct, frozen=True):
    """Shapes that are clipped, then skewed (by SVG's a, b, c and d), then scaled, then moved."""

    shapes: tuple["Shape", ...]
    at: Point = (0, 0)
    scale: float = 1
    skew: tuple[float, float, float, float] = (1, 0, 0, 1)
    clip: Rect | None = None
    clip_path: Outline | None = None
    opacity: float = 1


Shape = Box | Oval | Path | Lettering | Raster | Group


class Picture(Struct, frozen=True, cache_hash=True):
    """Shapes on a canvas. It joins a document only as a `Drawing`, which says what it shows."""

    size: Size
    shapes: tuple[Shape, ...]
    imported: bool = False  # from someone's image file, so the size of its lettering is theirs
    true_size: bool = False  # it measures something, so large print must not enlarge it

    def scaled(self, factor: float) -> "Picture":
        size = Size(self.size.width * factor, self.size.height * factor)
        return Picture(size, (Group(self.shapes, scale=factor),), self.imported)


def lettering_in(shapes: Iterable[Shape]) -> Iterator[Lettering]:
    """At any depth, in the size that its groups scale it to."""
    for shape in shapes:
        if isinstance(shape, Lettering):
            yield shape
        elif isinstance(shape, Group):
            yield from (replace(e, size=e.size * shape.scale) for e in lettering_in(shape.shapes))


def smallest_lettering(shapes: Iterable[Shape]) -> float | None:
    return min((each.size for each in lettering_in(shapes) if each.size), default=None)


def without_lettering(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    return tuple(
        replace(shape, shapes=without_lettering(shape.shapes))
        if isinstance(shape, Group)
        else shape
        for shape in shapes
        if not isinstance(shape, Lettering)
    )


def line(*points: Point, pen: Pen) -> Path:
    return Path((Step("M", points[:1]), *(Step("L", (point,)) for point in points[1:])), pen)


def polygon(*points: Point, pen: Pen) -> Path:
    return Path((*line(*points, pen=pen).steps, Step("Z")), pen)


def circle(centre: Point, radius: float, pen: Pen) -> Oval:
    return Oval(Rect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius), pen)


def arrowhead(tip: Point, direction: Point, length: float, colour: str) -> Path:
    """A solid triangle that points along the unit vector `direction`."""
    (x, y), (dx, dy) = tip, direction
    base_x, base_y, half = x - dx * length, y - dy * length, length * 0.62
    corners = (base_x - dy * half, base_y + dx * half), (base_x + dy * half, base_y - dx * half)
    return polygon(tip, *corners, pen=Pen(None, colour))
