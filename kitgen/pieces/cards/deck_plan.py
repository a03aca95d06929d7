"""One layout for a whole deck: where each thing stands on every card, and the size of its text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import ceil
from statistics import median

from kitgen.document.geometry.units import MM, Rect
from kitgen.document.medium import MIN_TYPE
from kitgen.pieces.cards.content import (
    LEADING,
    Content,
    Value,
    likely_height,
    line_lengths,
    usual_ems,
    widest_ems,
)

GAP, PADDING = 1.3 * MM, 1.8 * MM
MAX_TITLE = 64  # characters, past which a card is all words
_MAX_TILE_ROWS, _MAX_LINE_ROWS, _MAX_STAT_SHARE = 2, 4, 0.36
_MIN_WINDOW, _USUAL_WINDOW, _MAX_WINDOW, _WINDOW_STEP = 0.2, 0.44, 0.6, 0.04  # of the height
_LONGEST = 12  # cards, by which the size is judged


@dataclass(frozen=True, eq=False)
class Plan:
    """`tiles` and `lines` are by column. Any other value follows the text."""

    title: Rect
    title_size: float
    cost: Rect | None
    window: Rect | None
    ribbon: Rect | None
    box: Rect | None  # round the text and the lines
    text: Rect
    text_size: float
    is_centred: bool
    lines: dict[int, Rect]
    line_size: float
    tiles: dict[int, Rect]

    def loose(self, card: Content) -> list[Value]:
        placed = self.tiles.keys() | self.lines.keys()
        own = [value for column, value in card.values.items() if column not in placed]
        return [card.type, *own] if card.type and not self.ribbon else own


def tile_sizes(size: float) -> tuple[float, float]:
    """Of a tile's label and of its number."""
    return max(size * 0.75, MIN_TYPE), size * 1.35


def plan_for(
    cards: Sequence[Content], room: Rect, size: float, *, with_window: bool = True
) -> Plan:
    """`size` is the usual size of type on such a card."""
    height, has_cost = room.height, any(card.cost for card in cards)
    side = size * 2.4 if has_cost else 0
    title_size, title_height = _title(cards, room.width - side - 2 * GAP, size)
    head = room._replace(height=max(title_height, side))
    title = Rect(room.x + GAP, room.y, room.width - side - 2 * GAP, head.height)
    cost = Rect(room.x + room.width - side, room.y + (head.height - side) / 2, side, side)
    room = _below(room, head.height + GAP * 0.7)
    tiles, tiles_height = _tiles(cards, room, size)
    room = room._replace(height=room.height - tiles_height)
    types = {card.type.text for card in cards if card.type}
    fits = all(widest_ems(each) * MIN_TYPE + 4 <= room.width * 0.9 for each in types)
    band = size * 1.45 if types and fits else 0
    line_size = max(size * 0.85, MIN_TYPE)
    lines, lines_height = _lines(cards, set(tiles), room.inset(PADDING), line_size)
    texts = [_lengths(card, {*tiles, *lines}, has_ribbon=bool(band)) for card in cards]
    has_box = any(texts) or bool(lines)
    spare = room.height - (band and band + GAP) - (lines_height + 2 * PADDING + GAP) * has_box
    longest = nlargest(_LONGEST, texts, key=lambda each: sum(ems + 12 for p in each for ems in p))
    width = room.width - 2 * PADDING

    def needs(size: float) -> float:
        return max(likely_height(each, size, width) for each in longest)

    window = _window(cards, spare, needs, size, Rect(0, 0, room.width, height)) * with_window
    sizes = (n / 2 for n in range(round(size * 2.5), int(MIN_TYPE * 2), -1))
    text_size = next((each for each in sizes if needs(each) <= spare - window), MIN_TYPE)
    picture, room = room._replace(height=window), _below(room, window and window + GAP)
    ribbon, room = room._replace(height=band), _below(room, band and band + GAP)
    text = room.inset(PADDING)
    is_short = all(len(each) <= 2 and all(len(p) == 1 for p in each) for each in texts)
    return Plan(
        title,
        title_size,
        cost if has_cost else None,
        picture if window else None,
        ribbon if band else None,
        room if has_box else None,
        text._replace(height=text.height - lines_height),
        text_size,
        is_short and not lines and needs(text_size) < 6 * text_size * LEADING,
        lines,
        line_size,
        tiles,
    )


def overflows(card: Content, plan: Plan) -> bool:
    lengths = _lengths(card, {*plan.tiles, *plan.lines}, has_ribbon=bool(plan.ribbon))
    return likely_height(lengths, MIN_TYPE, plan.text.width) > plan.text.height * 1.05


def _below(room: Rect, height: float) -> Rect:
    return room._replace(y=room.y + height, height=room.height - height)


def _lengths(card: Content, placed: set[int], *, has_ribbon: bool) -> list[list[float]]:
    loose = [value for column, value in card.values.items() if column not in placed]
    lengths = line_lengths(card.text)
    for value in [card.type, *loose] if card.type and not has_ribbon else loose:
        own = line_lengths(value.blocks) or [[0]]
        own[0][0] += 1.1 * usual_ems(value.label) + 1
        lengths += own
    return lengths


def _title(cards: Sequence[Content], width: float, size: float) -> tuple[float, float]:
    """The size and the height. A few long titles shrink, and the others keep one size."""
    lengths = sorted(map(widest_ems, {card.title for card in cards}))
    usual, most = lengths[int(0.85 * (len(lengths) - 1))], lengths[-1]
    size = size * 1.3
    rows = 1 if usual * size * 0.85 <= width else 2
    size = max(min(size, (width * rows / usual) // 0.5 / 2), size * 0.8, MIN_TYPE + 1)
    longest = ceil(
        most * MIN_TYPE * 1.12 / (width - 2 * MIN_TYPE) if most * MIN_TYPE > width else 1
    )
    return size, max(rows * size * 1.18, longest * MIN_TYPE * 1.18, size * 1.7) + 1


def _window(
    cards: Sequence[Content],
    spare: float,
    needs: Callable[[float], float],
    size: float,
    whole: Rect,
) -> float:
    """Its height, which suits the pictures, and gives way before the text gets small."""
    if not needs(size):
        return spare
    sizes = [card.picture.picture.size for card in cards if card.picture]
    wanted, step = _USUAL_WINDOW * whole.height, _WINDOW_STEP * whole.height
    if any(card.picture and not card.picture.follows_ink for card in cards):
        natural = whole.width * median(each.height / each.width for each in sizes)
        wanted = min(max(natural, _MIN_WINDOW * whole.height), _MAX_WINDOW * whole.height)

    def most(text_size: float) -> float:
        return wanted - max(ceil((wanted + needs(text_size) - spare) / step), 0) * step

    if not sizes:  # mere ornament never makes the text small
        return most(size) if most(size) >= _MIN_WINDOW * whole.height else 0
    roomy = most(max(size * 0.9, MIN_TYPE))
    least = min(_MIN_WINDOW * whole.height, spare / 2)
    return max(roomy if roomy >= min(wanted, 0.3 * whole.height) else most(MIN_TYPE), least)


def _places(cards: Sequence[Content], columns: Sequence[int]) -> list[list[int]]:
    """Columns that no card has both of share a place."""
    sets = {frozenset(card.values) for card in cards}
    places: list[list[int]] = []
    for column in columns:
        beside = {other for own in sets if column in own for other in own}
        if place := next((each for each in places if beside.isdisjoint(each)), None):
            place.append(column)
        else:
            places.append([column])
    return places


def _grid(
    places: list[list[int]], across: int, area: Rect, gap: float
) -> Iterator[tuple[int, Rect]]:
    rows = ceil(len(places) / across)
    width, height = (area.width + gap) / across, (area.height + gap) / rows
    for index, columns in enumerate(places):
        row, at = divmod(index, across)
        rect = Rect(area.x + at * width, area.y + row * height, width - gap, height - gap)
        yield from ((column, rect) for column in columns)


def _tiles(cards: Sequence[Content], room: Rect, size: float) -> tuple[dict[int, Rect], float]:
    """In a row or two at the foot, or else none."""
    labels = {n: v.label for card in cards for n, v in card.values.items() if v.is_number}
    places, (small, large) = _places(cards, sorted(labels)), tile_sizes(size)
    widest = max(
        [2.4 * large, *(widest_ems(label) * small * 0.92 + 3 for label in labels.values())]
    )
    most = int((room.width + GAP) // (widest + GAP))
    rows = ceil(len(places) / max(most, 1))
    height = rows * ((small + large) * 1.2 + 2 + GAP)
    if not (most and 0 < rows <= _MAX_TILE_ROWS and height <= room.height * _MAX_STAT_SHARE):
        return {}, 0
    across = ceil(len(places) / rows)
    width = min(room.width, across * (widest * 1.6 + GAP))
    left, top = room.x + (room.width - width) / 2, room.y + room.height - height + GAP
    return dict(_grid(places, across, Rect(left, top, width, height - GAP), GAP)), height


def _lines(
    cards: Sequence[Content], tiled: set[int], room: Rect, size: float
) -> tuple[dict[int, Rect], float]:
    """For the values that fit on a line on every card. They stand under the text."""
    widths: dict[int, float] = {}
    for column, value in (pair for card in cards for pair in card.values.items()):
        is_a_line = len(value.blocks) == 1 and "\n" not in value.text and "<" not in value.text
        ems = 1.12 * usual_ems(f"{value.label}: {value.text}") + 0.4 if is_a_line else room.width
        widths[column] = max(widths.get(column, 0), ems * size)
    short = sorted(n for n, width in widths.items() if width <= room.width and n not in tiled)
    places = _places(cards, short)
    across = 2 if places[1:] and all(widths[n] <= room.width / 2 for n in short) else 1
    rows = ceil(len(places) / across)
    height = rows * size * (LEADING + 0.06)
    if not 0 < rows <= _MAX_LINE_ROWS * across:
        return {}, 0
    if height > room.height * 0.6:
        return {}, 0
    area = _below(room, room.height - height)
    return dict(_grid(places, across, area, 0)), height + GAP
