"""A theme's boxes, borders, patterns and rules, which cards, covers, notes and boards share."""

from collections.abc import Iterator, Mapping
from math import ceil

from msgspec.structs import replace

from kitgen.document.geometry.plane import centre_of, corners_of
from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Outline,
    Path,
    Pen,
    Picture,
    Shape,
    Step,
    line,
    polygon,
)
from kitgen.document.geometry.units import Rect, Size
from kitgen.document.theme import Theme

_LATTICE = Picture(
    Size(100, 100), (polygon((50, 0), (100, 50), (50, 100), (0, 50), pen=Pen("accent", width=1.6)),)
)
_DIAMONDS = Picture(
    Size(100, 100),
    tuple(
        polygon(
            (50, 50 - r), (50 + r, 50), (50, 50 + r), (50 - r, 50), pen=Pen("accent", fill, 1.4)
        )
        for r, fill in ((46, None), (36, "tint"), (14, "accent"))
    ),
)
_ROUND = 0.55  # of a radius, how far a quarter circle's handles reach
_MAX_TILES = 30  # each way, so that a poster's pattern is no heavier than a page's


class Trim(Group, frozen=True):
    """Shapes that tell nothing, and that a card leaves behind when its words reflow."""

    colour: str | None = None  # of its pattern, which then stays as a line within the border


def shaped(rect: Rect, pen: Pen, theme: Theme, share: float = 1) -> Outline:
    """A box with the theme's corners, at some share of their size."""
    corner = min(theme.corner * share, min(rect.size) / 2)
    if theme.manner.corners == "round" or not corner:
        return Box(rect, pen, corner)
    steps: list[Step] = []
    ways = (0, 1), (1, 0), (-1, 0), (0, 1), (0, -1), (-1, 0), (1, 0), (0, -1)
    for (x, y), (ax, ay), (bx, by) in zip(corners_of(rect), ways[::2], ways[1::2], strict=True):
        start, end = (x + ax * corner, y + ay * corner), (x + bx * corner, y + by * corner)
        steps.append(Step("L" if steps else "M", (start,)))
        reach = corner * _ROUND
        handles = (
            (start[0] + bx * reach, start[1] + by * reach),
            (
                end[0] + ax * reach,
                end[1] + ay * reach,
            ),
        )
        is_cut = theme.manner.corners == "cut"
        steps.append(Step("L", (end,)) if is_cut else Step("C", (*handles, end)))
    return Path((*steps, Step("Z")), pen)


def border(
    rect: Rect, colour: str, fill: str | None, theme: Theme, weight: float = 1
) -> list[Shape]:
    """Its outer line lies on `rect`."""
    kind = theme.manner.border
    width = {"heavy": 2, "single": 1.2}.get(kind, 1.1) * weight
    shapes: list[Shape] = [shaped(rect, Pen(colour, fill, width), theme, weight)]
    if kind in ("double", "dotted"):
        dots = Pen(colour, width=weight, dash=(0, 3 * weight))
        pen = dots if kind == "dotted" else Pen(theme.trim, width=0.6 * weight)
        shapes.append(shaped(rect.inset(2.3 * weight), pen, theme, weight * 0.9))
    return shapes


def patterned(area: Outline, bounds: Rect, tile: float, colour: str, theme: Theme) -> Group:
    """A tile lies on its centre, so it looks the same upside down."""
    pattern = theme.pattern or _LATTICE
    shapes = recoloured(pattern, dict.fromkeys(("accent", "trim"), colour)).shapes
    tile, (x, y) = max(tile, max(bounds.size) / _MAX_TILES), centre_of(bounds)
    across, down = (ceil(side / tile / 2 - 0.5) for side in bounds.size)
    tiles = (
        Group(shapes, (x + (i - 0.5) * tile, y + (j - 0.5) * tile), tile / pattern.size.width)
        for j in range(-down, down + 1)
        for i in range(-across, across + 1)
    )
    return Group(tuple(tiles), clip=bounds, clip_path=area)


def emblem_of(theme: Theme) -> Picture:
    return theme.emblem or _DIAMONDS


def recoloured(picture: Picture, colours: Mapping[str, str]) -> Picture:
    def new(shape: Shape) -> Shape:
        if isinstance(shape, Group):
            return replace(shape, shapes=tuple(map(new, shape.shapes)))
        if not isinstance(shape, Outline):
            return shape
        stroke, fill = (c and colours.get(c, c) for c in (shape.pen.stroke, shape.pen.fill))
        return replace(shape, pen=replace(shape.pen, stroke=stroke, fill=fill))

    return replace(picture, shapes=tuple(map(new, picture.shapes)))


def placed(picture: Picture, rect: Rect) -> Group:
    """As large as fits, in the middle."""
    scale, (x, y) = (
        min(a / b for a, b in zip(rect.size, picture.size, strict=True)),
        centre_of(rect),
    )
    width, height = (side * scale for side in picture.size)
    return Group(picture.shapes, (x - width / 2, y - height / 2), scale)


def heading_rule(width: float, size: float, theme: Theme) -> Iterator[Shape]:
    """Under a heading of that size. It starts at the top left, and is under half an em deep."""
    trim, thick = theme.trim, max(size / 9, 1.2)
    match theme.manner.headings:
        case "tab":
            yield Box(Rect(0, 0, min(size * 2.2, width), thick * 1.5), Pen(None, trim))
        case "dots":
            dots = Pen(trim, width=thick * 1.2, dash=(0, thick * 3))
            yield line((thick, thick), (width, thick), pen=dots)
        case "taper":
            yield polygon((0, 0), (width, thick / 2), (0, thick), pen=Pen(None, trim))
        case "double":
            yield line((0, 0), (width, 0), pen=Pen("accent", width=thick * 0.55))
            yield line((0, thick * 1.1), (width, thick * 1.1), pen=Pen("accent", width=0.35))
        case "stepped":
            step, deep = min(size * 3, width / 2), thick * 1.6
            yield line((0, 0), (width, 0), pen=Pen(trim, width=0.7))
            yield polygon((0, 0), (step + deep, 0), (step, deep), (0, deep), pen=Pen(None, trim))
