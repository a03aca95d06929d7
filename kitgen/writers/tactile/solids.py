"""Trays and counters as solids, in millimetres, with y running away from the player."""

import math
from collections.abc import Iterable, Iterator, Sequence

from manifold3d import CrossSection, JoinType, Manifold, OpType

from kitgen.document.geometry.plane import Ring, corners_of
from kitgen.document.geometry.units import MM
from kitgen.writers.tactile.counters import CounterPlan
from kitgen.writers.tactile.dots import DOT, Dots
from kitgen.writers.tactile.lines import LINES
from kitgen.writers.tactile.splitting import TraySection
from kitgen.writers.tactile.strokes import Stroke
from kitgen.writers.tactile.tray_plans import TrayPlan

# Every height is a whole number of 0.2 mm layers.
_TAB_HEIGHT = 1.2
_FLOOR = 2.6
_TOP = _FLOOR + 6
_RIDGE, _HEAVY_RIDGE = 1.2, 2.4
_DOT_HEIGHT = 0.6
_LOST_TO_FACETS = 0.08  # of a dot's width, which must not fall under the standard's
_COUNTER = 3.0
_PLAY = 0.2  # between a dovetail and its socket
_CORNER_CUT = 8.0
_ROUNDING = 1.5


def tray(plan: TrayPlan, sections: Sequence[TraySection]) -> Iterator[Manifold]:
    """Each section. The top right corner is cut off, to tell which way up the tray lies."""
    right, top = (plan.plate.x + plan.plate.width) / MM, -plan.plate.y / MM
    corner = (
        CrossSection.square((_CORNER_CUT * 2**0.5,) * 2, True).rotate(45).translate((right, top))
    )
    plate = _flat([corners_of(plan.plate)]) - corner
    wells = _rounded(_flat(plan.wells))
    heavy = [ridge for ridge in plan.ridges if ridge.width >= LINES["heavy"].width]
    ridges = (
        ((_flat(map(_bar, some)) ^ plate) - wells).extrude(height + 1).translate((0, 0, _TOP - 1))
        for some, height in ((plan.ridges, _RIDGE), (heavy, _HEAVY_RIDGE))
    )
    body = plate.extrude(_TOP) - wells.extrude(_TOP).translate((0, 0, _FLOOR))
    whole = Manifold.batch_boolean([body, *ridges, *_dots(plan.braille, _TOP)], OpType.Add)
    if len(sections) == 1:
        yield whole
        return
    kept = _flat(outline for section in sections for outline in section.keeps)
    for section in sections:
        # Grown a little first, so that rounding leaves no crack between two spaces' ground.
        ground = _flat(section.ground).offset(0.01, JoinType.Miter)
        own = ((ground - kept) + _flat(section.keeps).offset(0.01, JoinType.Miter)).offset(
            -_PLAY / 4, JoinType.Miter
        )
        sockets = (
            _flat(section.sockets).offset(_PLAY, JoinType.Miter).extrude(_TAB_HEIGHT + _PLAY + 1)
        )
        solid = whole ^ own.extrude(2 * _TOP).translate((0, 0, -1))
        solid += (_flat(section.tabs) ^ plate).extrude(_TAB_HEIGHT)
        yield max((solid - sockets.translate((0, 0, -1))).decompose(), key=Manifold.volume)


def counter(plan: CounterPlan) -> Manifold:
    body = _rounded(_flat([plan.outline])).extrude(_COUNTER)
    return Manifold.batch_boolean([body, *_dots([plan.dots], _COUNTER)], OpType.Add)


def _dots(braille: Iterable[Dots], surface: float) -> Iterator[Manifold]:
    """Each is the cap of a sphere, whose remainder is buried."""
    radius = (((DOT / MM + _LOST_TO_FACETS) / 2) ** 2 + _DOT_HEIGHT**2) / (2 * _DOT_HEIGHT)
    ball = Manifold.sphere(radius, 16).translate((0, 0, surface + _DOT_HEIGHT - radius))
    return (ball.translate((x / MM, -y / MM, 0)) for dots in braille for x, y in dots.centres())


def _flat(outlines: Iterable[Ring]) -> CrossSection:
    polygons = [[(x / MM, -y / MM) for x, y in outline] for outline in outlines]
    shapes = [CrossSection.non_zero([polygon]) for polygon in polygons if polygon]
    return CrossSection.batch_boolean(shapes, OpType.Add)


def _rounded(shape: CrossSection) -> CrossSection:
    return shape.offset(-_ROUNDING, JoinType.Miter).offset(_ROUNDING, JoinType.Round, 2, 16)


def _bar(stroke: Stroke) -> Ring:
    (x, y), (far_x, far_y), half = stroke.start, stroke.end, stroke.width / 2
    angle = math.atan2(far_y - y, far_x - x)
    across, down = -math.sin(angle) * half, math.cos(angle) * half
    return (
        (x - across, y - down),
        (far_x - across, far_y - down),
        (far_x + across, far_y + down),
        (x + across, y + down),
    )
