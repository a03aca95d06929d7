"""A board too large for the paper has a patch on each sheet, with marks to join them by."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from kitgen.document.shapes import Point, Shape, arrowhead
from kitgen.document.units import MM, Rect

OUTWARDS: dict[str, Point] = {"top": (0, -1), "left": (-1, 0), "right": (1, 0), "bottom": (0, 1)}


@dataclass(frozen=True)
class Patch:
    """Some of the playing area. `joins` labels each side that another patch continues."""

    area: Rect
    joins: tuple[tuple[str, str], ...] = ()


def patchwork(xs: list[float], ys: list[float]) -> list[Patch]:
    """The patches between some cuts, row by row. The cuts include the board's own edges."""
    across, down = len(xs) - 1, len(ys) - 1
    return [
        Patch(
            Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]),
            tuple(
                (side, "{} ↔ {}".format(*sorted((number, number + int(dx + dy * across)))))
                for side, (dx, dy) in OUTWARDS.items()
                if 0 <= row + dy < down and 0 <= column + dx < across
            ),
        )
        for number, (row, column) in enumerate(product(range(down), range(across)), 1)
    ]


def join_marks(area: Rect, side: str) -> Iterator[Shape]:
    """Two of these triangles make a diamond when their sheets are joined truly."""
    dx, dy = OUTWARDS[side]
    for share in 0.12, 0.88:
        x = area.x + area.width * (max(dx, 0) if dx else share)
        y = area.y + area.height * (max(dy, 0) if dy else share)
        yield arrowhead((x - dx * 2 * MM, y - dy * 2 * MM), (-dx, -dy), 2 * MM, "ink")
