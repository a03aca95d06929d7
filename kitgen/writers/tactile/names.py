"""Where the braille names of a board's spaces go, on swell paper and on a tray alike."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from kitgen.document.board import Board, Space
from kitgen.document.geometry.plane import corners_of
from kitgen.document.geometry.units import MM, Rect
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import CLEAR, LINE_PITCH, Dots, Translator
from kitgen.writers.tactile.short_names import codes
from kitgen.writers.tactile.strokes import Stroke

_BETWEEN = 6 * MM  # as a blank cell gives, so that two names are not read as one
_SIDES = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)


def coordinates(board: Board, braille: Translator, gap: float) -> list[Dots]:
    """`gap` from the cells: squares' columns and rows, or the space at each end of a row."""
    ends = (row[end].name for row in board.rows for end in (0, -1))
    braille.learn((*board.column_names, *board.row_names, *ends), board.source)
    columns, rows = [], []
    if board.shape == "square":
        for name, space in zip(board.column_names, board.rows[0], strict=False):
            columns.append(braille.dots(name).placed((space.site.centre[0], -gap), down=1))
        for name, row in zip(board.row_names, board.rows, strict=False):
            rows.append(braille.dots(name).placed((-gap, row[0].site.centre[1]), across=1))
    else:
        rows = [dots for row in board.rows for dots in _row_ends(board, row, braille, gap)]
    widths = ((one.rect.width + other.rect.width) / 2 for one, other in pairwise(columns))
    row_pitch = 1 if board.shape == "square" else 3**0.5 / 2
    least = max([LINE_PITCH / row_pitch, *(width + _BETWEEN for width in widths)])
    if board.cell < least - 0.01:
        what = f"cells of {board.cell / MM:.3g} mm are too small for their names in braille"
        hint = f"Set cell to {-(-least // MM):g}mm or more, or shorten the names."
        raise CannotBeMadeError(what, hint)
    return [dots for dots in (*columns, *rows) if dots.text]


def _row_ends(
    board: Board, row: Sequence[Space], braille: Translator, gap: float
) -> Iterator[Dots]:
    row = sorted(row, key=lambda space: space.site.centre)  # a path's rows run to and fro
    y = row[0].site.centre[1]
    rects = (space.site.bounds for space in board.spaces)
    beside = [rect for rect in rects if rect.y - 2 * CLEAR < y < rect.y + rect.height + 2 * CLEAR]
    left, right = min(r.x for r in beside), max(r.x + r.width for r in beside)
    yield braille.dots(row[0].name).placed((left - gap, y), across=1)
    if len(row) > 1:
        yield braille.dots(row[-1].name).placed((right + gap, y), across=0)


def place_names(board: Board, braille: Translator, *, has_key: bool) -> list[Dots]:
    """Beside each place, and across no route if that can be.

    They are whole names if there is room, and otherwise codes, which want a key.
    """
    names = [space.name for space in board.spaces]
    short = list(codes(names, 2).values())
    braille.learn([*names, *short], board.source)
    tries = [(names, False), (short, False), (short, True)]
    for texts, may_cross in tries if has_key else [tries[0], (names, True), *tries[1:]]:
        if placed := _beside_places(board, list(map(braille.dots, texts)), may_cross):
            return placed
    what = "its places are too close together for their names in braille"
    raise CannotBeMadeError(what, "Make the map larger, or move the places apart.")


def _beside_places(board: Board, names: Sequence[Dots], may_cross: bool) -> list[Dots] | None:
    places = [space.site.bounds for space in board.spaces]
    if any(one.meets(other) for one, other in combinations(places, 2)):
        return None
    routes = [Stroke(one.site.centre, other.site.centre, 0) for one, other, _ in board.links]
    placed: list[Dots] = []

    def crossings(dots: Dots) -> int:
        room = corners_of(dots.rect.inset(-CLEAR - 1.5 * MM))
        return sum(route.within(room) is not None for route in routes)

    for place, name in zip(places, names, strict=True):
        taken = [*places, *(dots.rect.inset(CLEAR - _BETWEEN) for dots in placed)]
        free = (
            dots
            for dots in _around(place, name)
            if not any(map(dots.rect.inset(-CLEAR - 0.5 * MM).meets, taken))
        )
        best = min(free, key=crossings, default=None)
        if best is None or (crossings(best) and not may_cross):
            return None
        placed.append(best)
    return placed


def _around(place: Rect, name: Dots) -> Iterator[Dots]:
    for gap in 4 * MM, 7 * MM:
        x, y, width, height = place.inset(-gap)
        for across, down in _SIDES:
            point = x + width * (1 + across) / 2, y + height * (1 + down) / 2
            yield name.placed(point, (1 - across) / 2, (1 - down) / 2)
