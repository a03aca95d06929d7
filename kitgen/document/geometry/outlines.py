"""The outlines that a zone, a card or a counter may have."""

from typing import Literal

from kitgen.document.geometry.shapes import Box, Outline, Oval, Pen, polygon
from kitgen.document.geometry.units import Rect

OutlineName = Literal["box", "circle", "hex"]
ZoneOutlineName = Literal[OutlineName, "pill", "diamond", "shield"]
HEX_HEIGHT = 2 / 3**0.5  # from point to point, of a hex that is 1 across its flats
NO_PEN = Pen(None)

_CORNERS = {
    "hex": ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)),
    "diamond": ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
    "shield": ((0, 0), (1, 0), (1, 0.55), (0.87, 0.78), (0.5, 1), (0.13, 0.78), (0, 0.55)),
}


def outline(name: ZoneOutlineName, rect: Rect, pen: Pen = NO_PEN, corner: float = 0) -> Outline:
    """As large as `rect` holds. A hex has its points up and down."""
    if name in _CORNERS:
        points = ((rect.x + x * rect.width, rect.y + y * rect.height) for x, y in _CORNERS[name])
        return polygon(*points, pen=pen)
    if name == "circle":
        return Oval(rect, pen)
    return Box(rect, pen, min(rect.width, rect.height) / 2 if name == "pill" else corner)


def grown(name: OutlineName, rect: Rect, margin: float) -> Rect:
    """The box of an outline whose every edge has moved out by `margin`."""
    down = margin * HEX_HEIGHT if name == "hex" else margin
    return Rect(rect.x - margin, rect.y - down, rect.width + 2 * margin, rect.height + 2 * down)
