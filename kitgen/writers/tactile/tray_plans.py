"""A tray, seen from above. It holds nothing that a setup gives, so one serves every game."""

from dataclasses import dataclass

from kitgen.document.board import Board
from kitgen.document.geometry.plane import Ring, bounds_of, corners_of
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.tree import Tiles
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import CLEAR, LINE_HEIGHT, Dots, Translator
from kitgen.writers.tactile.lines import LINES, edge_lines
from kitgen.writers.tactile.names import coordinates, place_names
from kitgen.writers.tactile.raised_paths import turns
from kitgen.writers.tactile.relief import raised_routes
from kitgen.writers.tactile.strokes import Stroke, shrunk

MAX_WELLS = 400
_WALL = 2 * MM  # each of two neighbours gives this much
_RIM = 5 * MM
_TRACK_ROW = 7  # spaces, at most


@dataclass(frozen=True)
class TrayPlan:
    plate: Rect
    wells: tuple[Ring, ...]
    ridges: tuple[Stroke, ...]
    braille: tuple[Dots, ...]


def board_tray(board: Board, braille: Translator) -> TrayPlan:
    _check_count(len(board.spaces))
    outlines = [space.site.outline for space in board.spaces]
    if board.shape == "places":
        names, wells = place_names(board, braille, has_key=False), outlines
    else:
        names = coordinates(board, braille, CLEAR + MM - _WALL / 2)
        wells = [shrunk(outline, min(_WALL, board.cell / 10)) for outline in outlines]
    inner = _round(outlines, names).inset(-MM if board.shape == "square" else -CLEAR)
    links = turns(board) if board.shape == "path" else raised_routes(board, names)
    ridges = *links, *edge_lines(board, inner, bordered=False)
    return TrayPlan(inner.inset(-_RIM), tuple(wells), ridges, tuple(names))


def track_tray(tiles: Tiles, braille: Translator, bed: Size) -> TrayPlan:
    """Rows of wells, each under its name. A ridge marks the first, and a heavy one the last."""
    _check_count(len(tiles.panels))
    texts = [(panel.lines or [""])[0] for panel in tiles.panels]
    braille.learn(texts, tiles.source)
    labels, size = list(map(braille.dots, texts)), tiles.panels[0].size
    well = Size(size.width, max(size.height, min(size.width, 24 * MM)))  # for a round token
    across = max(well.width + 2 * _WALL, *(dots.rect.width + 3 * CLEAR for dots in labels))
    band = LINE_HEIGHT + 2 * CLEAR + MM
    in_a_row = max(min(int((max(bed) - 6 * _RIM) // across), _TRACK_ROW), 1)
    wells, names = [], []
    for index, dots in enumerate(labels):
        row, column = divmod(index, in_a_row)
        x, y = (column + 0.5) * across, row * (well.height + band + 2 * MM)
        wells.append(corners_of(Rect(x - well.width / 2, y + band, *well)))
        names.append(dots.placed((x, y + band - CLEAR), down=1))
    first, last = bounds_of(wells[0]).inset(-_WALL * 1.2), bounds_of(wells[-1]).inset(-_WALL * 1.2)
    ridges = (
        Stroke(corners_of(first)[0], corners_of(first)[3], LINES["solid"].width).part(0.15, 1),
        Stroke(corners_of(last)[1], corners_of(last)[2], LINES["heavy"].width).part(0.15, 1),
    )
    return TrayPlan(_round(wells, names).inset(-_RIM - MM), tuple(wells), ridges, tuple(names))


def _round(outlines: list[Ring], names: list[Dots]) -> Rect:
    rooms = (corners_of(dots.rect.inset(-CLEAR)) for dots in names)
    return bounds_of(point for outline in (*outlines, *rooms) for point in outline)


def _check_count(spaces: int) -> None:
    if spaces > MAX_WELLS:
        what = f"it has {spaces:,} spaces, and a tray is limited to {MAX_WELLS}"
        raise CannotBeMadeError(what, "Use --format swell for it.")
