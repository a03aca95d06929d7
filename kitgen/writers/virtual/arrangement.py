"""Where each piece lies on a virtual table, in that table's pixels."""

from collections.abc import Sequence

from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.writers.virtual.pieces import VirtualPiece

TABLE = Size(1600, 1000)
_CARD = 160  # the longer side of a deck
HAND = Rect(1190, 830, 400, _CARD)
_DECKS = Rect(0, 820, 1180, 180)
_WHOLE, _BOARDS, _TRACKS = Rect(0, 0, 1600, 820), Rect(0, 0, 1100, 820), Rect(1100, 0, 500, 820)
_GAP = 6 * MM  # scaled with the pieces, so that any number of them can be made to fit


def arranged(pieces: Sequence[VirtualPiece], max_scale: float) -> list[tuple[VirtualPiece, Rect]]:
    """Boards share one scale. Tracks and counters go beside them, and decks along the bottom."""
    boards, decks, tracks, counters = (
        [each for each in pieces if each.kind == kind]
        for kind in ("board", "deck", "track", "counters")
    )
    small = tracks + counters
    large = _packed([each.size for each in boards], _BOARDS if small else _WHOLE, max_scale)
    if boards:  # a counter must fit on a space
        max_scale = large[0].width / boards[0].size.width
    beside = _packed([each.size for each in small], _TRACKS, max_scale)
    cards = [Size(*(side * _CARD / max(each.size) for side in each.size)) for each in decks]
    return list(
        zip(boards + small + decks, large + beside + _packed(cards, _DECKS, 1), strict=True)
    )


def _packed(sizes: Sequence[Size], area: Rect, scale: float) -> list[Rect]:
    """In centred rows, at `scale` or else as large as fits."""
    while True:
        rows = _rows(sizes, area.width / scale)
        widths = [sum(size.width + _GAP for size in row) for row in rows]
        heights = [max(size.height + _GAP for size in row) for row in rows]
        if max(widths, default=0) * scale <= area.width and sum(heights) * scale <= area.height:
            break
        scale *= 0.99
    rects, y = [], area.y + (area.height - (sum(heights) - _GAP) * scale) / 2
    for row, width, height in zip(rows, widths, heights, strict=True):
        x = area.x + (area.width - (width - _GAP) * scale) / 2
        for size in row:
            rects.append(Rect(x, y, size.width * scale, size.height * scale))
            x += (size.width + _GAP) * scale
        y += height * scale
    return rects


def _rows(sizes: Sequence[Size], width: float) -> list[list[Size]]:
    rows: list[list[Size]] = []
    for size in sizes:
        if not rows or sum(each.width + _GAP for each in (*rows[-1], size)) > width:
            rows.append([])
        rows[-1].append(size)
    return rows
