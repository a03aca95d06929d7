"""The lines and marks that cards are cut out and folded by."""

from functools import lru_cache
from itertools import product

from kitgen.document.geometry.outlines import OutlineName, outline
from kitgen.document.geometry.shapes import Box, Pen, Point, Shape, line
from kitgen.document.geometry.units import MM, Rect

_MARK_GAP, _MIN_MARK, _MAX_MARK = 0.8 * MM, 1.2 * MM, 4 * MM
_CUT_DOTS, _FOLD = Pen("rule", width=0.5, dash=(0, 3)), Pen(width=0.5, dash=(4, 3))
_CUT_LINE = Pen("muted", width=0.4)


@lru_cache(maxsize=8)
def cut_marks(
    places: tuple[Rect, ...], room: Rect, bleed: float, shape: OutlineName, *, folds: bool
) -> tuple[Shape, ...]:
    """Marks in the margin for a guillotine and, if no bleed is spoilt, faint dots for scissors."""
    shapes: list[Shape] = []
    if folds:
        for x, y, width, height in (place.inset(-bleed) for place in places):
            shapes.append(line((x + width / 2, y), (x + width / 2, y + height), pen=_FOLD))
    if shape != "box":  # which no guillotine can follow
        faces = (
            place._replace(x=place.x + n * place.width / 2, width=place.width / (1 + folds))
            for place in places
            for n in range(1 + folds)
        )
        return (*shapes, *(outline(shape, face, _CUT_LINE) for face in faces))
    shapes += [] if bleed else [Box(place, _CUT_DOTS) for place in places]
    xs = sorted({round(x, 3) for place in places for x in (place.x, place.x + place.width)})
    ys = sorted({round(y, 3) for place in places for y in (place.y, place.y + place.height)})
    near = bleed + _MARK_GAP
    ticks: list[tuple[Point, Point]] = []
    if (far := min(ys[0] - room.y, near + _MAX_MARK)) - near >= _MIN_MARK:
        spans = (ys[0] - far, ys[0] - near), (ys[-1] + near, ys[-1] + far)
        ticks += [((x, start), (x, end)) for x in xs for start, end in spans]
    if (far := min(xs[0] - room.x, near + _MAX_MARK)) - near >= _MIN_MARK:
        spans = (xs[0] - far, xs[0] - near), (xs[-1] + near, xs[-1] + far)
        ticks += [((start, y), (end, y)) for y in ys for start, end in spans]
    if bleed:  # There may be no margin left, so each corner is also marked where it is cut off.
        for place, dx, dy in product(places, (-bleed, bleed), (-bleed, bleed)):
            x = place.x + place.width if dx > 0 else place.x
            y = place.y + place.height if dy > 0 else place.y
            ticks += [((x + dx / 2, y), (x + dx, y)), ((x, y + dy / 2), (x, y + dy))]
    return (*shapes, *(line(*tick, pen=Pen(width=0.5)) for tick in ticks))
