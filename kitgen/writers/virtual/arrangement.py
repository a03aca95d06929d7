"""Where each piece lies on a virtual table, in that table's pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.writers.virtual.pieces import VirtualPiece

TABLE = Size(1600, 1000)
_CARD = 160  # the longer side of a deck
_BOARDS_WIDTH = 1100  # if tracks or counters lie beside them
_GAP = 6 * MM  # scaled with the pieces, so that any number of them can be made to fit
_ROW_WIDTH, _ROW_HEIGHT = 1180, 180  # of cards along the near edge
_CAPTION, _BUTTON, _SPACE, _MIN_COLUMN = 38, 42, 6, 114  # above, below and between a deck's piles
_MIN_HAND, _MIN_SCALE = 450, 0.65
_STRIP_HEIGHTS = range(270, 451, 30)


class Column(NamedTuple):
    pile: Rect
    button: Rect


class DeckPlace(NamedTuple):
    """`scale` is 1 unless the table is crowded."""

    caption: Rect
    draw: Column
    discards: Column
    scale: float


class CardTable(NamedTuple):
    pieces: list[tuple[VirtualPiece, Rect]]  # all but the decks
    decks: list[tuple[VirtualPiece, DeckPlace]]
    hand: Rect | None = None


def arranged(pieces: Sequence[VirtualPiece], max_scale: float) -> list[tuple[VirtualPiece, Rect]]:
    """Each deck is one stack, along the near edge."""
    decks, top = [each for each in pieces if each.kind == "deck"], TABLE.height - _ROW_HEIGHT
    rects = _packed(list(map(_card_size, decks)), Rect(0, top, _ROW_WIDTH, _ROW_HEIGHT), 1)
    return _spread(pieces, top, max_scale) + list(zip(decks, rects, strict=True))


def arranged_for_play(pieces: Sequence[VirtualPiece], max_scale: float) -> CardTable:
    """Each deck has room for its piles and their buttons, and there is a hand."""
    decks = [each for each in pieces if each.kind == "deck"]
    if not decks:
        return CardTable(_spread(pieces, TABLE.height, max_scale), [])
    sizes = list(map(_place_size, decks))
    if len(decks) == len(pieces):
        top = TABLE.height - _ROW_HEIGHT
        rects, left = _packed(sizes, Rect(0, 0, TABLE.width, top), 1), 0.0
    else:
        left = min(sum(size.width + _GAP for size in sizes) + 1, TABLE.width - _MIN_HAND)
        for height in _STRIP_HEIGHTS:  # the boards give way only as far as they must
            top = TABLE.height - height
            rects = _packed(sizes, Rect(0, top, left, height), 1)
            if rects[0].width >= sizes[0].width * _MIN_SCALE:
                break
    hand = Rect(left + _GAP, (top + TABLE.height - _CARD) / 2, TABLE.width - left - 2 * _GAP, _CARD)
    return CardTable(
        _spread(pieces, top, max_scale),
        [(deck, _deck_place(deck, rect)) for deck, rect in zip(decks, rects, strict=True)],
        hand,
    )


def _spread(
    pieces: Sequence[VirtualPiece], height: float, max_scale: float
) -> list[tuple[VirtualPiece, Rect]]:
    """Boards share one scale. Tracks and counters go beside them."""
    boards, tracks, counters = (
        [each for each in pieces if each.kind == kind] for kind in ("board", "track", "counters")
    )
    small = tracks + counters
    width = _BOARDS_WIDTH if small else TABLE.width
    large = _packed([each.size for each in boards], Rect(0, 0, width, height), max_scale)
    if boards:  # a counter must fit on a space
        max_scale = large[0].width / boards[0].size.width
    rest = Rect(_BOARDS_WIDTH, 0, TABLE.width - _BOARDS_WIDTH, height)
    beside = _packed([each.size for each in small], rest, max_scale)
    return list(zip(boards + small, large + beside, strict=True))


def _card_size(deck: VirtualPiece) -> Size:
    return Size(*(side * _CARD / max(deck.size) for side in deck.size))


def _place_size(deck: VirtualPiece) -> Size:
    card = _card_size(deck)
    width = max(card.width, _MIN_COLUMN)
    if not deck.is_drawn_from:
        return Size(width, _CAPTION + card.height)
    return Size(2 * width + _SPACE, _CAPTION + card.height + _SPACE + _BUTTON)


def _deck_place(deck: VirtualPiece, rect: Rect) -> DeckPlace:
    scale, card = rect.width / _place_size(deck).width, _card_size(deck)
    draw = rect._replace(width=max(card.width, _MIN_COLUMN) * scale)
    discards = draw._replace(x=rect.x + rect.width - draw.width)
    caption = rect._replace(height=(_CAPTION - _SPACE / 2) * scale)
    return DeckPlace(caption, _column(draw, card, scale), _column(discards, card, scale), scale)


def _column(area: Rect, card: Size, scale: float) -> Column:
    width, height = card.width * scale, card.height * scale
    pile = Rect(area.x + (area.width - width) / 2, area.y + _CAPTION * scale, width, height)
    button = area._replace(y=pile.y + height + _SPACE * scale, height=_BUTTON * scale)
    return Column(pile, button)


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
