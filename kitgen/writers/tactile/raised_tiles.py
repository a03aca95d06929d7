"""Tracks and counters in relief, in rows as wide as the page allows."""

from collections.abc import Sequence

from kitgen.document.geometry.plane import Ring, centre_of, corners_of
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Tiles
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.counters import counters
from kitgen.writers.tactile.dots import CLEAR, Translator
from kitgen.writers.tactile.lines import GRID, LINES
from kitgen.writers.tactile.relief import KeyEntry, Relief, outlined
from kitgen.writers.tactile.strokes import Stroke, holds, moved

_GAP = 6 * MM
_INSIDE = CLEAR + GRID / 2


def raised_track(tiles: Tiles, braille: Translator, width: float) -> Relief:
    """A line joins each space to the next in its row. The first and last have heavy outlines."""
    words = [panel.lines or [""] for panel in tiles.panels]
    braille.learn((each[0] for each in words), tiles.source)
    rects = _in_rows(tiles.panels[0].size, len(words), width)
    names = [
        braille.dots(each[0]).placed(centre_of(rect))
        for each, rect in zip(words, rects, strict=True)
    ]
    space, widest = max(zip(rects, names, strict=True), key=lambda pair: pair[1].rect.width)
    if not holds(corners_of(space), widest.rect, _INSIDE):
        least = widest.rect.inset(-_INSIDE)
        what = f'a space of {tiles.panels[0].size} is too small for "{widest.text}" in braille'
        hint = f"Set size to {least.width // MM + 1:g}x{least.height // MM + 1:g}mm or more."
        raise CannotBeMadeError(what, hint)
    strokes = []
    for index, rect in enumerate(rects):
        line = LINES["heavy"].width * 2 / 3 if index in (0, len(rects) - 1) else GRID
        strokes += outlined(corners_of(rect.inset((GRID - line) / 2)), line)
        if index and rects[index - 1].y == rect.y:
            y = centre_of(rect)[1]
            strokes.append(Stroke((rect.x - _GAP, y), (rect.x, y), GRID))
    key = (KeyEntry(f"{name}: {' '.join(more)}") for name, *more in words if more)
    return Relief(tuple(strokes), tuple(names), tuple(rects), tuple(key))


def raised_counters(tiles: Tiles, outline: Ring, braille: Translator, width: float) -> Relief:
    """Each is cut out round its raised outline."""
    made = counters(tiles, outline, braille, _INSIDE)
    rects = _in_rows(tiles.panels[0].size, len(made), width)
    strokes = (each for rect in rects for each in outlined(moved(outline, rect.x, rect.y)))
    names = (each.dots.moved(rect.x, rect.y) for each, rect in zip(made, rects, strict=True))
    short = (each for each in made if each.dots.text != each.name)
    key = dict.fromkeys(KeyEntry(f"{each.dots.text}: {each.name}") for each in short)
    return Relief(tuple(strokes), tuple(names), tuple(rects), tuple(key))


def _in_rows(size: Size, count: int, width: float) -> Sequence[Rect]:
    across = max(int((width + _GAP - 3 * GRID) // (size.width + _GAP)), 1)
    places = (divmod(index, across) for index in range(count))
    return [Rect(c * (size.width + _GAP), r * (size.height + _GAP), *size) for r, c in places]
