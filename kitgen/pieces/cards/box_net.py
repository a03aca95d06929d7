"""The flat shape that folds into a box with a tucked lid at each end."""

from itertools import accumulate

from msgspec import Struct

from kitgen.document.geometry.shapes import Path, Pen, Point, Step
from kitgen.document.geometry.units import MM, Rect, Size

_TUCK, _NOTCH = 15 * MM, 8 * MM
_MIN_ADVICE_WIDTH = 80 * MM


class Net(Struct, frozen=True):
    """From the left: the tab, the back, a side, the front and a side. The lid is on the back."""

    face: Size
    depth: float

    @property
    def tab(self) -> float:
        return min(self.depth - MM, 12 * MM)

    @property
    def left(self) -> float:
        """A small box stands in the middle, above the advice on folding it."""
        return max(_MIN_ADVICE_WIDTH - self.tab - 2 * (self.face.width + self.depth), 0) / 2

    @property
    def xs(self) -> list[float]:
        walls = self.face.width, self.depth, self.face.width, self.depth
        return list(accumulate((self.left + self.tab, *walls)))

    @property
    def tuck(self) -> float:
        return min(_TUCK, self.face.height * 0.6)

    @property
    def top(self) -> float:
        return self.tuck + self.depth

    @property
    def size(self) -> Size:
        return Size(self.xs[-1] + self.left, self.face.height + 2 * self.top)

    def wall(self, index: int) -> Rect:
        return Rect(self.xs[index], self.top, self.xs[index + 1] - self.xs[index], self.face.height)

    def edge(self) -> list[Point]:
        """Clockwise, from the tab."""
        xs, top, bottom = self.xs, self.top, self.top + self.face.height
        above = [*self._lid(0, top, -1), *self._flap(1, top, -1), *self._flap(3, top, -1)]
        below = [*self._flap(1, bottom, 1), *self._lid(2, bottom, 1), *self._flap(3, bottom, 1)]
        taper = min(4 * MM, self.face.height / 4)
        tab = (xs[0], bottom), (self.left, bottom - taper)
        return [(self.left, top + taper), *above, *reversed(below), *tab]

    def folds(self) -> list[tuple[Point, Point]]:
        xs, top, bottom, depth = self.xs, self.top, self.top + self.face.height, self.depth
        across = (
            *((0, 2, top), (3, 4, top), (0, 1, top - depth)),
            *((1, 4, bottom), (2, 3, bottom + depth)),
        )
        uprights = [((x, top), (x, bottom)) for x in xs[:-1]]
        return [*uprights, *(((xs[start], y), (xs[end], y)) for start, end, y in across)]

    def notch(self, pen: Pen) -> Path:
        """For a thumb, in the top of the front."""
        x, y = self.xs[2] + self.face.width / 2, self.top
        reach = min(_NOTCH, min(self.face) / 5)
        curve = (x - reach, y + reach), (x + reach, y + reach), (x + reach, y)
        return Path((Step("M", ((x - reach, y),)), Step("C", curve)), pen)

    def _lid(self, wall: int, y: float, way: int) -> list[Point]:
        left, right = self.xs[wall : wall + 2]
        taper = min(6 * MM, self.face.width / 4)
        half = (0, 0), (0, self.depth), (taper / 6, self.top - self.tuck / 3), (taper, self.top)
        rising = [(left + x, y + way * out) for x, out in half]
        return [*rising, *((right - x, y + way * out) for x, out in reversed(half))]

    def _flap(self, wall: int, y: float, way: int) -> list[Point]:
        left, right = self.xs[wall : wall + 2]
        far = y + way * min(self.depth + 4 * MM, self.face.width * 0.4, self.top)
        taper = min(2 * MM, self.depth / 4)
        return [(left, y), (left + taper, far), (right - taper, far), (right, y)]
