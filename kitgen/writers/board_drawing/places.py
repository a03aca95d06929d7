"""Places as discs, with lines between them and each name set where it hides least."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import dist, inf

from msgspec.structs import replace

from kitgen.document.board import Board, Route, Space
from kitgen.document.geometry.plane import between
from kitgen.document.geometry.shapes import Box, Pen, Point, Shape, circle, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.writers.board_drawing.contents import DrawnSpace, TextSetter, stack, stack_what_fits
from kitgen.writers.board_drawing.routes import (
    CASING,
    KEY_PADDING,
    SAMPLE,
    key_entry,
    keyed_routes,
    pen_of,
)

_BETWEEN_ROUTES = 3 * MM
_KEY_SPOTS = 24  # that are tried along each side of the map
_NAME_SIZE = 12
_MAX_NAME_WIDTH = 45 * MM
_LABEL_SIDES = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)
_TILE = 2 * MM
_COST_OF_A_LINE, _COST_OF_WORDS, _COST_OFF_THE_MAP = 1, 20, 60


class _Clutter:
    """How bad it would be to cover each small tile of the map."""

    def __init__(self, board: Board) -> None:
        self._across, self._down = (range(int(side / _TILE)) for side in board.size)
        self._costs: dict[tuple[int, int], int] = {}
        self.taken: list[Rect] = []  # by places and words

    def add(self, rect: Rect, cost: int) -> None:
        if cost == _COST_OF_WORDS:
            self.taken.append(rect)
        for tile in self._tiles(rect):
            self._costs[tile] = max(self._costs.get(tile, 0), cost)

    def add_line(self, start: Point, end: Point) -> None:
        steps = int(dist(start, end) / _TILE) + 1
        for step in range(steps):
            self.add(Rect(*between(start, end, step / steps), 0, 0), _COST_OF_A_LINE)

    def cost(self, rect: Rect) -> int:
        return sum(
            self._costs.get((x, y), 0)
            if x in self._across and y in self._down
            else _COST_OFF_THE_MAP
            for x, y in self._tiles(rect)
        )

    @staticmethod
    def _tiles(rect: Rect) -> Iterator[tuple[int, int]]:
        return product(
            range(int(rect.x // _TILE), int((rect.x + rect.width) // _TILE) + 1),
            range(int(rect.y // _TILE), int((rect.y + rect.height) // _TILE) + 1),
        )


def draw_places(board: Board, setter: TextSetter) -> tuple[list[Shape], list[DrawnSpace]]:
    """The routes, and each place. A map with no room for its key names routes on their lines."""
    routes, places, clutter = _drawn(board, setter, ())
    if not (keyed := keyed_routes(board)):
        return routes, places
    if key := _key(board, keyed, setter, clutter):
        return routes + key, places
    return _drawn(board, setter, keyed)[:2]


def _drawn(
    board: Board, setter: TextSetter, named: Sequence[Route]
) -> tuple[list[Shape], list[DrawnSpace], _Clutter]:
    clutter = _Clutter(board)
    for space in board.spaces:
        clutter.add(space.site.bounds.inset(_TILE / 2), _COST_OF_WORDS)
    casings: list[Shape] = []
    lines: list[Shape] = []
    words: list[Shape] = []
    for start, end, route in _courses(board):
        if pen := pen_of(route):
            casings.append(line(start, end, pen=Pen("paper", width=pen.width + CASING)))
            lines.append(line(start, end, pen=pen))
            clutter.add_line(start, end)
        if text := route.name if route in named else route.words:
            spots = (between(start, end, share) for share in (0.5, 0.38, 0.62))
            extents = {at: setter.extent([text], setter.least, at) for at in spots}
            at = min(extents, key=lambda at: clutter.cost(extents[at]) // _COST_OF_WORDS)
            clutter.add(extents[at], _COST_OF_WORDS)
            words += setter.plated([text], setter.least, at)
    places = [_place(board, space, setter, clutter) for space in board.spaces]
    return [*casings, *lines, *words], places, clutter


def _key(
    board: Board, routes: Sequence[Route], setter: TextSetter, clutter: _Clutter
) -> list[Shape]:
    """Clear of every place and name, and over as little line as can be. Nothing, if no spot is."""
    size, pad = setter.least + 1, KEY_PADDING
    width = 3 * pad + SAMPLE + max(setter.width(route.name) for route in routes) * size
    height = pad + 1.5 * size * len(routes)
    plate, least = None, inf
    for spot in _spots(board.area.inset(2 * pad), Size(width, height)):
        is_clear = not any(map(spot.inset(-_TILE).meets, clutter.taken))
        if is_clear and (cost := clutter.cost(spot)) < least:
            plate, least = spot, cost
        if not least:
            break
    if plate is None:
        return []
    shapes: list[Shape] = [Box(plate, Pen("ink", "paper", width=0.6), 3)]
    for number, route in enumerate(routes):
        at = plate.x + pad, plate.y + pad / 2 + 1.5 * size * (number + 0.5)
        shapes += key_entry(route, at, size)
    return shapes


def _spots(area: Rect, size: Size) -> Iterator[Rect]:
    """The corners first, then along the sides, and then ever further in."""
    if not area.size.holds(size):
        return
    last = _KEY_SPOTS

    def inwards(spot: tuple[int, int]) -> list[int]:
        return sorted(min(step, last - step) for step in spot)

    for down, across in sorted(product(range(last, -1, -1), range(last + 1)), key=inwards):
        x = area.x + (area.width - size.width) * across / last
        yield Rect(x, area.y + (area.height - size.height) * down / last, *size)


def _courses(board: Board) -> Iterator[tuple[Point, Point, Route]]:
    """Routes between the same two places run side by side."""
    joining: dict[tuple[Point, Point], list[Route]] = defaultdict(list)
    for one, other, route in board.links:
        joining[one.site.centre, other.site.centre].append(route)
    for ((x, y), (far_x, far_y)), routes in joining.items():
        length = dist((x, y), (far_x, far_y))
        for number, route in enumerate(routes):
            aside = (number - (len(routes) - 1) / 2) * _BETWEEN_ROUTES / length
            dx, dy = (y - far_y) * aside, (far_x - x) * aside
            yield (x + dx, y + dy), (far_x + dx, far_y + dy), route


def _place(board: Board, space: Space, setter: TextSetter, clutter: _Clutter) -> DrawnSpace:
    """Words that do not fit in the disc go under the name."""
    contents, centre, radius = space.contents, space.site.centre, board.cell / 2
    inside = space.site.bounds.inset(radius * 0.26)
    printed = ", ".join(filter(None, (contents.text, contents.token)))
    held = stack(replace(contents, text=printed, token=""), inside, setter, board.type_size)
    drawn = held or stack_what_fits(replace(contents, text="", token=""), inside, setter)
    drawn.shapes[:0] = [
        circle(centre, radius, Pen("paper", width=1.6 + CASING)),
        circle(centre, radius, Pen("ink", contents.fill or "paper", width=1.6)),
    ]
    drawn.shapes += _label(space, "" if held else printed, radius, setter, clutter)
    return drawn


def _label(
    space: Space, remark: str, radius: float, setter: TextSetter, clutter: _Clutter
) -> list[Shape]:
    size, small = max(_NAME_SIZE, setter.least), setter.least
    room = _MAX_NAME_WIDTH * size / _NAME_SIZE
    names, remarks = setter.lines(space.name, size, room), setter.lines(remark, small, room)
    upper, lower = setter.extent(names, size), setter.extent(remarks, small)
    width, height = max(upper.width, lower.width) + 2, upper.height + lower.height + 3

    def beside(side: tuple[int, int]) -> Rect:
        reach = (radius + MM) * (0.72 if all(side) else 1)
        x = space.site.centre[0] + side[0] * (reach + width / 2)
        y = space.site.centre[1] + side[1] * (reach + height / 2)
        return Rect(x - width / 2, y - height / 2, width, height)

    plate = min(map(beside, _LABEL_SIDES), key=clutter.cost)
    clutter.add(plate, _COST_OF_WORDS)
    x, top = plate.x + width / 2, plate.y + 1.5
    return [
        Box(plate, Pen("ink", "paper", width=0.6), 3),
        *setter.centred(names, size, (x, top + upper.height / 2), "ink"),
        *setter.centred(remarks, small, (x, top + upper.height + lower.height / 2), "muted"),
    ]
