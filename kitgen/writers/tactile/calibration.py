"""A page to find the heat at which swell paper rises well."""

from dataclasses import replace

from kitgen.document.geometry.units import MM
from kitgen.writers.tactile.lines import GRID, LINES, TEXTURES
from kitgen.writers.tactile.relief import KeyEntry, Relief
from kitgen.writers.tactile.strokes import Stroke
from kitgen.writers.tactile.swell_pages import Pages, SwellPage

TITLE = "Swell paper test"
_RULER = 50 * MM
_TEXTURES = "upright lines", "level lines", "slanted lines", "squares", "slanted dashes"
_ADVICE = "Too cool: dots are faint.", "Too hot: dots join.", "Blue must stay flat."


def calibration(pages: Pages) -> list[SwellPage]:
    ticks = (Stroke((x, -3 * MM), (x, 3 * MM), GRID) for x in (0, _RULER))
    length = pages.braille.dots("50 mm").placed((_RULER + 5 * MM, 0), across=0)
    key = (
        *(KeyEntry(name, line) for name, line in LINES.items()),
        *map(KeyEntry, _TEXTURES, TEXTURES),
        *map(KeyEntry, _ADVICE),
    )
    ruler = Relief((Stroke((0, 0), (_RULER, 0), GRID), *ticks), (length,))
    return pages.of(TITLE, replace(ruler, key=key))
