"""Splits a tray between its spaces, into sections that fit a printer's bed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from kitgen.document.geometry.plane import Ring, between, bounds_of, centre_of, corners_of, sides_of
from kitgen.document.geometry.shapes import Point
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.strokes import cut
from kitgen.writers.tactile.tray_plans import TrayPlan

_TAB = 6 * MM  # how far a dovetail reaches under its neighbour
_MIN_BORDER = 9 * MM
_OPEN_GROUND = 50 * MM  # a map's is split too, in squares of this side
_SPARE = 1 * MM  # round wells and braille


@dataclass
class TraySection:
    """It is made of `ground`, and of whatever it `keeps` whole, less what the others keep."""

    ground: list[Ring] = field(default_factory=list)
    keeps: list[Ring] = field(default_factory=list)
    tabs: list[Ring] = field(default_factory=list)
    sockets: list[Ring] = field(default_factory=list)

    @property
    def size(self) -> Size:
        outlines = (*self.ground, *self.keeps, *self.tabs)
        return Size(*bounds_of(point for outline in outlines for point in outline)[2:])


def fits(size: Size, bed: Size) -> bool:
    return bed.holds(size) or bed.holds(size.turned())


def sections(plan: TrayPlan, bed: Size) -> list[TraySection]:
    """As few as will do, in rows from the top left. Each is lowered on to those before it."""
    plate = Size(*plan.plate[2:])
    if fits(plate, bed):
        return [TraySection([corners_of(plan.plate)])]
    sites = [centre_of(bounds_of(well)) for well in plan.wells]
    sites += _open_ground(plan)
    grounds = [_nearest_ground(site, sites, plan.plate) for site in sites]
    kept = [*(bounds_of(well) for well in plan.wells), *(dots.rect for dots in plan.braille)]
    outlines = [*plan.wells, *(corners_of(dots.rect.inset(-_SPARE)) for dots in plan.braille)]
    owners = [min(sites, key=lambda site: math.dist(site, centre_of(rect))) for rect in kept]
    most = (int(side / min(bed) * 3) + 2 for side in plate)
    for columns, rows in sorted(product(*(range(1, n) for n in most)), key=math.prod):
        places = {site: _place(site, plan.plate, columns, rows) for site in sites}
        made = {place: TraySection() for place in sorted(set(places.values()))}
        for site, (ground, _) in zip(sites, grounds, strict=True):
            made[places[site]].ground.append(ground)
        if not all(fits(section.size, bed) for section in made.values()):
            continue
        for owner, outline in zip(owners, outlines, strict=True):
            made[places[owner]].keeps.append(outline)
        for site, (ground, neighbours) in zip(sites, grounds, strict=True):
            for other in (other for other in neighbours if places[other] > places[site]):
                for dovetail in _dovetail(ground, site, other):
                    made[places[site]].tabs.append(dovetail)
                    made[places[other]].sockets.append(dovetail)
        if all(fits(section.size, bed) for section in made.values()):
            return list(made.values())
    side = max(max(bounds_of(ground)[2:]) for ground, _ in grounds) + 2 * _TAB + 12 * MM
    what = "one of its spaces, with its walls and its braille, is larger than the printer's bed"
    raise CannotBeMadeError(what, f"Give --bed {side // MM:g}x{side // MM:g}mm or more.")


def _place(site: Point, plate: Rect, columns: int, rows: int) -> tuple[int, int]:
    across, down = (site[0] - plate.x) / plate.width, (site[1] - plate.y) / plate.height
    return int(down * rows), int(across * columns)


def _open_ground(plan: TrayPlan) -> list[Point]:
    x, y, width, height = plan.plate
    columns, rows = (max(int(side // _OPEN_GROUND), 1) for side in (width, height))
    points = (
        (x + (column + 0.5) * width / columns, y + (row + 0.5) * height / rows)
        for row, column in product(range(rows), range(columns))
    )
    near = [bounds_of(well).inset(-_OPEN_GROUND * 0.7) for well in plan.wells]
    return [point for point in points if not any(r.covers(Rect(*point, 0, 0)) for r in near)]


def _nearest_ground(site: Point, sites: Sequence[Point], plate: Rect) -> tuple[Ring, list[Point]]:
    """The ground that is nearer to this site than to any other, and the sites that may touch it."""
    ground, neighbours = corners_of(plate), []
    for other in sorted(sites, key=lambda other: math.dist(site, other))[1:]:
        if math.dist(site, other) > 2 * max(math.dist(site, corner) for corner in ground):
            break
        x, y = between(site, other, 0.5)
        ground = cut(ground, (x, y), (x - (other[1] - site[1]), y + (other[0] - site[0])))
        neighbours.append(other)
    return ground, neighbours


def _dovetail(ground: Ring, site: Point, other: Point) -> Iterator[Ring]:
    """On the side of the ground that the two sites share, if that is long enough."""
    for start, end in sides_of(ground):
        length = math.dist(start, end)
        is_shared = all(abs(math.dist(p, site) - math.dist(p, other)) < 0.01 for p in (start, end))
        if is_shared and length >= _MIN_BORDER:
            (x, y), apart = between(start, end, 0.5), math.dist(site, other)
            across, down = (other[0] - site[0]) / apart, (other[1] - site[1]) / apart
            half, reach = min(length / 4, 7 * MM), min(_TAB, apart / 3)
            shape = (-MM, -half * 0.55), (reach, -half), (reach, half), (-MM, half * 0.55)
            yield tuple((x + a * across - b * down, y + a * down + b * across) for a, b in shape)
