"""What the fronts and the backs of automatic cards share."""

from kitgen.document.geometry.outlines import OutlineName, grown, outline
from kitgen.document.geometry.shapes import Pen, Shape
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import MIN_TYPE
from kitgen.document.ornament import border
from kitgen.document.theme import Theme

_MIN_DRESSED = Size(42 * MM, 55 * MM)  # a smaller card has room only for its words
INNER_CORNER, _BAND = 0.55, 0.11  # of the theme's corner, and of the card's height


class CardFrame:
    def __init__(self, size: Size, shape: OutlineName, theme: Theme) -> None:
        self.size, self.shape, self.theme = size, shape, theme
        self.outer = grown(shape, Rect(0, 0, *size), -min(2.5 * MM, size.width / 22))
        self.inner = self.outer.inset(2 * MM)
        if shape != "box":
            self.inner = grown(shape, self.outer, -size.width * 0.14)
        self.type_size = min(max(min(size.width, size.height * 0.8) / 16, MIN_TYPE), 16)
        self.is_dressed = shape == "box" and size.holds(_MIN_DRESSED)

    def border(self, colour: str, fill: str | None = None) -> list[Shape]:
        if self.shape == "box":
            return border(self.outer, colour, fill, self.theme)
        return [outline(self.shape, self.outer, Pen(colour, fill, 1.1))]

    @property
    def between_bands(self) -> Rect:
        x, y, width, height = self.inner
        return Rect(x, y + height * _BAND, width, height * (1 - 2 * _BAND))

    def to_the_foot(self, rect: Rect) -> Rect:
        """A card with no numbers has their room for its text."""
        return rect._replace(height=self.inner.y + self.inner.height - rect.y)
