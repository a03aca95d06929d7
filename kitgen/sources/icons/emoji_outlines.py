"""An emoji's glyph as a picture."""

from functools import cache
from importlib.resources import files

import uharfbuzz as hb

from kitgen.document.geometry.shapes import Path, Pen, Picture, Point, Step
from kitgen.document.geometry.units import Size
from kitgen.document.icons import ICON_SIDE

_USUAL_SIDE = 2100  # in the font's units. A smaller glyph, such as a small square, stays small.
# The font has one weight, which looks faint beside bold type, so its outline is stroked too.
_PEN = Pen("ink", "ink", width=1)


@cache
def _font() -> hb.Font:
    return hb.Font(hb.Face((files("kitgen.data") / "fonts/NotoEmoji-Regular.ttf").read_bytes()))


@cache
def emoji_picture(characters: str) -> Picture | None:
    """None, if the font has no one glyph for them."""
    buffer = hb.Buffer()
    buffer.add_str(characters)
    buffer.guess_segment_properties()
    hb.shape(_font(), buffer)
    glyph, *others = (info.codepoint for info in buffer.glyph_infos)
    if others or not glyph:
        return None
    box = _font().get_glyph_extents(glyph)
    scale = (ICON_SIDE - 2 * _PEN.width) / max(box.width, -box.height, _USUAL_SIDE)
    pen = _StepPen((box.x_bearing + box.width / 2, box.y_bearing + box.height / 2), scale)
    _font().draw_glyph_with_pen(glyph, pen)
    return Picture(Size(ICON_SIDE, ICON_SIDE), (Path(tuple(pen.steps), _PEN),))


class _StepPen:
    """Has the methods that HarfBuzz calls on a pen. A font's y runs up."""

    def __init__(self, centre: Point, scale: float) -> None:
        self.steps: list[Step] = []
        self._centre, self._scale = centre, scale

    def moveTo(self, point: Point) -> None:  # noqa: N802
        self.steps.append(Step("M", (self._placed(point),)))

    def lineTo(self, point: Point) -> None:  # noqa: N802
        self.steps.append(Step("L", (self._placed(point),)))

    def curveTo(self, *points: Point) -> None:  # noqa: N802
        self.steps.append(Step("C", tuple(map(self._placed, points))))

    def qCurveTo(self, control: Point, point: Point) -> None:  # noqa: N802
        (x, y), start, end = self._placed(control), self.steps[-1].points[-1], self._placed(point)
        handles = (((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in (start, end))
        self.steps.append(Step("C", (*handles, end)))

    def closePath(self) -> None:  # noqa: N802
        self.steps.append(Step("Z"))

    def _placed(self, point: Point) -> Point:
        x, y = point[0] - self._centre[0], self._centre[1] - point[1]
        return ICON_SIDE / 2 + x * self._scale, ICON_SIDE / 2 + y * self._scale
