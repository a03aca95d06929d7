"""What every shape of board has under its contents: picture, colours, grid and edges."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from kitgen.document.board import Board, Direction, Site, Space
from kitgen.document.geometry.lattices import cell_sides
from kitgen.document.geometry.plane import Ring, between
from kitgen.document.geometry.shapes import (
    Group,
    Pen,
    Picture,
    Point,
    Shape,
    arrowhead,
    circle,
    line,
    polygon,
)
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import Medium
from kitgen.document.ornament import placed, recoloured
from kitgen.writers.board_drawing.contents import covering

OUTWARDS: dict[str, Point] = {"left": (-1, 0), "right": (1, 0), "bottom": (0, 1), "top": (0, -1)}
OVERHANG = 3  # a line on the board's edge is half outside it
_FINE = Pen("muted", width=0.6)
_STUD, _MIN_STUDDED = 3.4 * MM, 18 * MM
_BETWEEN_HEXES = Pen(width=0.9)


def ground(board: Board, area: Rect, cells: Sequence[Space]) -> list[Sequence[Shape]]:
    """Of an area and its cells, in layers, which a PDF stores once for boards that share them."""
    art = [Group((covering(board.picture, board.area),), clip=area)] if board.picture else []
    colours = tuple((c.site.outline, c.contents.fill) for c in cells if c.contents.fill)
    images = _images(tuple((c.site, c.contents.image) for c in cells if c.contents.image))
    return [art, fills(colours), images, _spots(area, board.cell) if board.spots else ()]


def ruling(
    board: Board, area: Rect, accent: str, medium: Medium, joins: Collection[str] = ()
) -> Sequence[Shape]:
    """The grid and the edges. An area of squares `joins` another on some sides."""
    lines = dict.fromkeys(OUTWARDS, "solid") | {edge.side: edge.line for edge in board.edges}
    cell = board.cell if board.shape == "square" else None
    if board.shape == "hex":
        shapes = tuple(_hex_ruling(board, lines, accent))
    else:
        pens = tuple(_FINE if side in joins else _pen(lines[side], accent) for side in OUTWARDS)
        shapes = _rectangular_ruling(area, cell, pens)
    if not medium.theme.pattern or medium.large_print:
        return shapes
    return _dressed(shapes, area, cell, accent, medium.theme.ornament)


@lru_cache(maxsize=16)
def _dressed(
    lines: tuple[Shape, ...], area: Rect, cell: float | None, accent: str, stud: Picture | None
) -> tuple[Shape, ...]:
    """In the theme's colour, with its ornament where the lines of roomy squares cross."""
    own = recoloured(Picture(area.size, lines), {"ink": accent, "muted": accent}).shapes
    if not (stud and cell and cell >= _MIN_STUDDED):
        return own
    xs, ys = _grid_lines(area, cell)
    crossings = (Rect(x, y, 0, 0).inset(-_STUD / 2) for y in ys[1:] for x in xs[1:])
    return (*own, *(placed(stud, each) for each in crossings))


def join_marks(area: Rect, side: str) -> Iterator[Shape]:
    """A line to trim at, and triangles that make diamonds when two sheets are joined truly."""
    (dx, dy), ends = OUTWARDS[side], side_of(area, side)
    yield line(*ends, pen=_FINE)
    for x, y in between(*ends, 0.12), between(*ends, 0.88):
        yield arrowhead((x - dx * 2 * MM, y - dy * 2 * MM), (-dx, -dy), 2 * MM, "ink")


def side_of(area: Rect, side: str) -> tuple[Point, Point]:
    dx, dy = OUTWARDS[side]
    x, y = area.x + max(dx, 0) * area.width, area.y + max(dy, 0) * area.height
    return (x, y), (x + abs(dy) * area.width, y + abs(dx) * area.height)


@lru_cache(maxsize=16)  # a thousand tables have the same few boards
def fills(colours: tuple[tuple[Ring, str], ...]) -> tuple[Shape, ...]:
    return tuple(polygon(*ring, pen=Pen(None, colour)) for ring, colour in colours)


@lru_cache(maxsize=16)
def _images(images: tuple[tuple[Site, Picture], ...]) -> tuple[Shape, ...]:
    return tuple(
        Group((covering(image, site.bounds),), clip_path=polygon(*site.outline, pen=Pen()))
        for site, image in images
    )


@lru_cache(maxsize=16)
def _spots(area: Rect, cell: float) -> tuple[Shape, ...]:
    xs, ys = _grid_lines(area, cell)
    dots = Pen("rule", width=0.8, dash=(0, 4))
    return tuple(circle((x + cell / 2, y + cell / 2), cell * 0.33, dots) for y in ys for x in xs)


def _grid_lines(area: Rect, cell: float) -> tuple[list[float], list[float]]:
    """The left of each column, and the top of each row."""
    xs = [area.x + n * cell for n in range(round(area.width / cell))]
    return xs, [area.y + n * cell for n in range(round(area.height / cell))]


def _pen(style: str, accent: str, extra: float = 0) -> Pen:
    if style == "dashed":
        return Pen(width=1.3 + extra, dash=(6, 4))
    return Pen(accent, width=3.5 + 2 * extra) if style == "heavy" else Pen(width=1 + extra)


@lru_cache(maxsize=16)
def _rectangular_ruling(area: Rect, cell: float | None, pens: tuple[Pen, ...]) -> tuple[Shape, ...]:
    left, top, right, bottom = area.x, area.y, area.x + area.width, area.y + area.height
    xs, ys = _grid_lines(area, cell) if cell else ([], [])
    start, end = left - pens[0].width / 2, right + pens[1].width / 2  # for square corners
    wider = Rect(start, top, end - start, area.height)
    sides = (side_of(area if dx else wider, side) for side, (dx, _) in OUTWARDS.items())
    return (
        *(line((x, top), (x, bottom), pen=_FINE) for x in xs[1:]),
        *(line((left, y), (right, y), pen=_FINE) for y in ys[1:]),
        *(line(*ends, pen=pen) for ends, pen in zip(sides, pens, strict=True) if pen is not _FINE),
    )


def _hex_ruling(board: Board, lines: dict[str, str], accent: str) -> list[Shape]:
    """An edge follows the outer sides of the hexes, and is heavier, to stand out from the rest."""
    inner: list[Shape] = []
    outer: list[Shape] = []
    for site, direction, ends, is_shared in cell_sides(board):
        if is_shared:
            inner.append(line(*ends, pen=_BETWEEN_HEXES))
        else:
            pen = _pen(lines[_edge_of(board, site, direction, ends)], accent, extra=1.2)
            # A closed line has round ends, but would run back over its own gaps.
            outer.append((line if pen.dash else polygon)(*ends, pen=pen))
    return inner + outer


def _edge_of(board: Board, site: Site, direction: Direction, ends: tuple[Point, Point]) -> str:
    if site.row == 0 and direction.startswith("north"):
        return "top"
    if site.row == board.spaces[-1].site.row and direction.startswith("south"):
        return "bottom"
    return "left" if between(*ends, 0.5)[0] < board.size.width / 2 else "right"
