"""Drawings that any game may use: a ruler and dice."""

from collections.abc import Iterable, Sequence

from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Lettering,
    Pen,
    Picture,
    Shape,
    circle,
    line,
    polygon,
)
from kitgen.document.geometry.units import MM, Rect, Size, parse_length
from kitgen.problems import InvalidValueError

_RULER_MM = 50
_LETTERING = 12
_SIDES = (4, 6, 8)
_CORNERS = {
    4: ((0.5, 0.07), (0.97, 0.89), (0.03, 0.89)),
    8: ((0.5, 0.02), (0.95, 0.5), (0.5, 0.98), (0.05, 0.5)),
}


def ruler() -> Picture:
    """A true 50 mm, which measures short if the printer shrank the page."""
    margin, base, numbers = 2 * MM, 4.5 * MM, 7.1 * MM
    shapes: list[Shape] = [line((margin, base), (margin + _RULER_MM * MM, base), pen=Pen())]
    for mm in range(_RULER_MM + 1):
        x, major = margin + mm * MM, mm % 10 == 0
        length = 4 if major else 2.8 if mm % 5 == 0 else 1.6
        pen = Pen(width=0.8 if major else 0.4)
        shapes.append(line((x, base), (x, base - length * MM), pen=pen))
        if major:
            shapes.append(Lettering(str(mm), (x, numbers), 9))
    shapes.append(Lettering("mm", (margin + (_RULER_MM + 3) * MM, numbers), 9, align="left"))
    return Picture(Size((_RULER_MM + 11) * MM, 9 * MM), tuple(shapes), true_size=True)


def die(sides: int, face: object = "", colour: str = "accent", size: str = "11mm") -> Picture:
    """A die known by its outline: a triangle, a square or a diamond."""
    if sides not in _SIDES:
        raise InvalidValueError(f"there is no drawing of a d{sides}", "Use 4, 6 or 8 sides.")
    side = parse_length(size)
    pen, middle = Pen(colour, "paper", width=min(side / 22, 1.3)), 0.62 if sides == 4 else 0.5
    shape: Shape = Box(Rect(0, 0, side, side).inset(side * 0.12), pen, side * 0.12)
    if sides in _CORNERS:
        shape = polygon(*((x * side, y * side) for x, y in _CORNERS[sides]), pen=pen)
    number = Lettering(str(face), (side / 2, side * middle), _LETTERING, bold=True)
    details = [number] if number.text else _facets(sides, side, colour)
    return Picture(Size(side, side), (shape, *details))


def _facets(sides: int, side: float, colour: str) -> list[Shape]:
    """What makes a blank outline look like a die."""
    if sides == 6:
        spots = (side * at for at in (0.32, 0.5, 0.68))
        return [circle((at, at), side * 0.06, Pen(None, colour)) for at in spots]
    corners = _CORNERS[sides]
    hub = (0.5, 0.62) if sides == 4 else (0.58, 0.58)
    pen = Pen(colour, width=side / 45)
    return [line((hub[0] * side, hub[1] * side), (x * side, y * side), pen=pen) for x, y in corners]


def dice(rolled: Iterable[Sequence[int]], colour: str = "accent", size: str = "11mm") -> Picture:
    """A row of dice, each given as its sides and its face."""
    side = parse_length(size)
    row = [die(sides, face, colour, size) for sides, face in rolled]
    step = side * 1.06
    shapes = tuple(Group(one.shapes, (n * step, 0)) for n, one in enumerate(row))
    return Picture(Size(max(len(row) - 1, 0) * step + side, side), shapes)
