"""A path: numbered spaces on a ribbon, with an arrow for each link."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import dist

from kitgen.document.board import Board, Route, Space
from kitgen.document.geometry.plane import between
from kitgen.document.geometry.shapes import (
    Box,
    Group,
    Lettering,
    Pen,
    Point,
    Shape,
    arrowhead,
    circle,
    line,
)
from kitgen.document.geometry.units import MM, Rect
from kitgen.writers.board_drawing.contents import (
    LEADING,
    DrawnSpace,
    TextSetter,
    covering,
    even_sizes,
    stack_what_fits,
)
from kitgen.writers.board_drawing.ground import ground
from kitgen.writers.board_drawing.routes import (
    CASING,
    KEY_PADDING,
    SAMPLE,
    key_entry,
    keyed_routes,
    pen_of,
)

# As shares of a cell.
_INSET, _CORNER, _PADDING, _RIBBON = 0.04, 0.12, 0.1, 0.42
_NUMBER, _LONE_NUMBER = 0.24, 0.4
_MAX_ARROWHEAD = 4.5 * MM


def draw_path(
    board: Board, setter: TextSetter, accent: str
) -> tuple[tuple[Shape, ...], list[DrawnSpace]]:
    """Numbers and words lie over the arrows, so that none is hidden."""
    links, keyed = board.links, keyed_routes(board)
    is_bare = not links and not any(map(_holds_something, board.spaces))
    size = _number_size(board, setter, is_bare=is_bare)
    areas = [(space.contents, _under_number(board, space, size)) for space in board.spaces]
    sizes = even_sizes(board, areas, setter)
    stacks = [stack_what_fits(held, area, setter, sizes[held]) for held, area in areas]
    shapes = [*ground(board, board.area, ())[0], *_ribbon(board, accent)]
    shapes += (shape for space in board.spaces for shape in _tile(board, space, accent))
    key, words = _key(board, keyed, setter), list[Shape]()
    for start, end, route in links:
        ends = _anchor(board, start), _anchor(board, end)
        shapes += _arrow(*ends, route, board.cell)
        if text := route.name if route in keyed and not key else route.words:
            words += setter.plated([text], setter.least, between(*ends, 0.5))
    for space, held in zip(board.spaces, stacks, strict=True):
        number = _number(board, space, size, setter, is_bare=is_bare)
        held.is_crowded |= setter.width(space.name) * size > board.cell * (1 - 2 * _INSET)
        if links or space.contents.image:
            shapes += _backing([number, *held.shapes], _fill(board, space), setter)
        shapes += number, *held.shapes
    return (*shapes, *words, *key), stacks


def _holds_something(space: Space) -> bool:
    return bool(space.contents.text or space.contents.icon or space.contents.box)


def _is_an_end(board: Board, space: Space) -> bool:
    return space is board.spaces[0] or space is board.spaces[-1]


def _fill(board: Board, space: Space) -> str:
    return space.contents.fill or ("tint" if _is_an_end(board, space) else "paper")


def _number_size(board: Board, setter: TextSetter, *, is_bare: bool) -> float:
    size = (board.type_size or board.cell * _LONE_NUMBER) if is_bare else board.cell * _NUMBER
    widest = setter.width("0" * len(board.spaces[-1].name))
    return max(min(size, board.cell * (1 - 2 * _PADDING) / widest), setter.least)


def _number(board: Board, space: Space, size: float, setter: TextSetter, *, is_bare: bool) -> Shape:
    """In the corner, unless no space has anything else to show."""
    ink, inside = setter.ink_on(_fill(board, space)), space.site.bounds.inset(board.cell * _PADDING)
    if is_bare:
        return Lettering(space.name, space.site.centre, size, ink, bold=True)
    x = min(inside.x + setter.width(space.name) * size / 2 + 1, space.site.centre[0])
    return Lettering(space.name, (x, inside.y + size / 2), size, ink, bold=True)


def _under_number(board: Board, space: Space, size: float) -> Rect:
    x, y, width, height = space.site.bounds.inset(board.cell * _PADDING * 0.8)
    return Rect(x, y + size * 1.1, width, height - size * 1.1)


def _backing(shapes: Sequence[Shape], fill: str, setter: TextSetter) -> Iterator[Shape]:
    for each in shapes:
        if isinstance(each, Lettering):
            width, height = setter.width(each.text) * each.size + 1, each.size * LEADING * 0.8
            rect = Rect(each.at[0] - width / 2, each.at[1] - height / 2, width, height)
            yield Box(rect, Pen(None, fill), height / 4)


def _ribbon(board: Board, accent: str) -> Iterator[Shape]:
    """It shows between the spaces. At each turn, a pointer on it says which way the path goes."""
    centres = [space.site.centre for space in board.spaces]
    yield line(*centres, pen=Pen(accent, width=board.cell * _RIBBON))
    for start, end in pairwise(centres):
        if start[1] != end[1]:
            (x, y), down = between(start, end, 0.5), 1 if end[1] > start[1] else -1
            length = board.cell * 0.17
            yield arrowhead((x, y + down * length / 2), (0, down), length, "paper")


def _tile(board: Board, space: Space, accent: str) -> Iterator[Shape]:
    rect, corner = space.site.bounds.inset(board.cell * _INSET), board.cell * _CORNER
    edge = Box(rect, Pen(accent, width=2.4 if _is_an_end(board, space) else 0.9), corner)
    yield Box(rect, Pen(None, _fill(board, space)), corner)
    if image := space.contents.image:
        yield Group((covering(image, rect),), clip_path=edge)
    yield edge


def _anchor(board: Board, space: Space) -> Point:
    """Where a link starts or ends, which is clear of the space's number and its words."""
    x, y = space.site.centre
    across, down = (0.24, -0.27) if _holds_something(space) else (0.08, 0.14)
    return x + across * board.cell, y + down * board.cell


def _arrow(start: Point, end: Point, route: Route, cell: float) -> Iterator[Shape]:
    if not (pen := pen_of(route)):
        return
    length, head = dist(start, end), min(cell * 0.22, _MAX_ARROWHEAD)
    heading = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    neck = between(start, end, 1 - head * 0.8 / length)
    yield line(start, neck, pen=Pen("paper", width=pen.width + CASING))
    yield arrowhead(between(start, end, 1 + 2 / length), heading, head + 3, "paper")
    yield circle(start, head * 0.36, Pen("paper", route.colour, width=1))
    yield line(start, neck, pen=pen)
    yield arrowhead(end, heading, head, route.colour)


def _key(board: Board, routes: Sequence[Route], setter: TextSetter) -> list[Shape]:
    """In a row under the spaces. Nothing, if it does not fit there."""
    size = setter.least + 1
    widths = [SAMPLE + 3 * KEY_PADDING + setter.width(route.name) * size for route in routes]
    top = max(space.site.centre[1] for space in board.spaces) + board.cell / 2
    whole, depth = sum(widths) - 2 * KEY_PADDING, board.size.height - top
    if not routes or whole > board.size.width or size > depth:
        return []
    left, y = (board.size.width - whole) / 2, top + depth / 2
    plate = Rect(left, y - size / 2, whole, size).inset(-2)
    shapes: list[Shape] = [Box(plate, Pen(None, "paper"), 3)]
    for route, x in zip(routes, accumulate(widths, initial=left), strict=False):
        shapes += key_entry(route, (x, y), size)
        shapes.append(arrowhead((x + SAMPLE + MM, y), (1, 0), 2.6 * MM, route.colour))
    return shapes
