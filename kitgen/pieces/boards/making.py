"""A board of any shape, and the title above it."""

from math import ceil

from msgspec.structs import replace

from kitgen.document.board import Board, Edge
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Heading, Panel, Zone
from kitgen.pieces.boards.grids import cells
from kitgen.pieces.boards.paths import path
from kitgen.pieces.boards.places import places
from kitgen.pieces.boards.spec import MIN_CELL, GridSpec
from kitgen.pieces.scope import Scope
from kitgen.problems import Source

_BODY_SIZE, _MIN_TITLE, _MAX_TITLE = 12, 11, 28
_TITLES_ACROSS = 11  # ems of a title in the width of its board
_LETTER, _WIDE_LETTER = 0.62, 1.05  # ems, generously
_TITLE_GAP = 1.5 * MM


def make_board(spec: GridSpec, room: Size, scope: Scope, *, is_inset: bool) -> Board:
    """A path winds within `room`. Other shapes take no notice of it."""
    shape = spec.checked_shape(is_inset=is_inset)
    if spec.places and spec.size:
        board = places(spec, spec.places, spec.size, scope)
    elif spec.spaces:
        board = path(spec, spec.spaces, room, scope)
    else:
        board = cells(spec, "hex" if shape == "hex" else "square", spec.cell or MIN_CELL, scope)
    edges = tuple(
        Edge(side, edge.line, scope.text(edge.words), scope.text(edge.name))
        for side, edge in spec.edges.items()
    )
    return replace(
        board,
        name=scope.text(spec.title),
        summary=scope.text(spec.summary),
        edges=edges,
        picture=scope.picture(spec.image),
        spots=spec.spots,
        values=spec.values,
        coordinates=spec.coordinates,
        type_size=spec.type_size,
        true_size=bool(spec.cell or spec.size),
        source=spec.source(),
    )


def ems_of(text: str) -> float:
    """A guess at its width, since no font is at hand."""
    return sum(_WIDE_LETTER if letter >= "\u2e80" else _LETTER for letter in text)


def title_zone(title: str, width: float, source: Source | None) -> Zone:
    """At the top left, and as tall as its words need. It has no height if there are none."""
    if not title:
        return Zone(Rect(0, 0, width, 0), ())
    size = max(min(width / max(ems_of(title), _TITLES_ACROSS), _MAX_TITLE), _MIN_TITLE)
    height = ceil(ems_of(title) * size / width - 0.001) * size * 1.2 + _TITLE_GAP
    body, heading = min(size, _BODY_SIZE), Heading((title,), source=source)
    rect = Rect(0, 0, width, height)
    return Zone(rect, (heading,), body, "centre", heading_scale=size / body, source=source)


def panel_of(board: Board, title: str, source: Source | None = None) -> Panel:
    """The board under its title, and nothing else."""
    width, height = board.outer_size
    above = title_zone(title, width, source)
    grid = Zone(Rect(0, above.rect.height, width, height), (board,), source=board.source)
    zones = (above, grid) if title else (grid,)
    return Panel(Size(width, above.rect.height + height), zones, source=board.source)
