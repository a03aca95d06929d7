"""One layout for a whole deck: where each thing stands on every card, and the size of its text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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
MAX_TITLE = 44  # characters, past which a card is all words
_MAX_TILE_ROWS, _MAX_STAT_SHARE, _MAX_LINES_SHARE = 2, 0.36, 0.45
_MIN_TEXT_SHARE, _MIN_FILLED = 0.45, 0.6
_MIN_WINDOW, _USUAL_WINDOW, _MAX_WINDOW, _WINDOW_STEP = 0.2, 0.44, 0.6, 0.04  # of the height
_LONGEST, _MOST = 12, 0.9  # the cards by which the size is judged, and the share that is most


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
    least_text: float  # the height of a box that is worth continuing on another card

    @cached_property
    def windowless(self) -> "Plan":
        if not (self.window and self.box):
            return self
        rise = self.window.y - self.box.y
        return replace(self, window=None, box=_below(self.box, rise), text=_below(self.text, rise))

    @cached_property
    def wordless(self) -> "Plan":
        if not (self.window and self.box):
            return self
        height = self.box.y + self.box.height - self.window.y
        return replace(self, window=self.window._replace(height=height), box=None, lines={})

    def mirrored(self, width: float) -> "Plan":
        def flipped(rect: Rect) -> Rect:
            return rect._replace(x=width - rect.x - rect.width)

        lines, tiles = ({n: flipped(r) for n, r in own.items()} for own in (self.lines, self.tiles))
        cost = self.cost and flipped(self.cost)
        return replace(self, title=flipped(self.title), cost=cost, lines=lines, tiles=tiles)

    def of(self, card: Content) -> "Plan | None":
        """A window with no picture gives way to a long text, and grows if there is none.

        None, if the text would overflow a box that has only a small share of the card.
        """
        lengths = _lengths(card, {*self.tiles, *self.lines}, has_ribbon=bool(self.ribbon))
        plan = self
        if not card.picture:
            if not (lengths or self.lines.keys() & card.values.keys()):
                return self.wordless
            if likely_height(lengths, self.text_size, self.text.width) > self.text.height + 0.1:
                plan = self.windowless
        room = plan.text
        overflows = likely_height(lengths, MIN_TYPE, room.width * 0.95) > room.height + 0.1
        is_cramped = plan.window or room.height < self.least_text
        return None if overflows and is_cramped else plan

    def loose(self, card: Content) -> list[Value]:
        placed = self.tiles.keys() | self.lines.keys()
        own = [value for column, value in card.values.items() if column not in placed]
        return [card.type, *own] if card.type and not self.ribbon else own


def tile_sizes(size: float) -> tuple[float, float]:
    """Of a tile's label and of its number."""
    return max(size * 0.75, MIN_TYPE), size * 1.35


def plan_for(cards: Sequence[Content], room: Rect, size: float) -> Plan:
    """`size` is the usual size of type on such a card."""
    whole, has_cost = room, any(card.cost for card in cards)
    side = size * 2.4 if has_cost else 0
    title_size, title_height = _title(cards, room.width - side - 2 * GAP, size)
    title = Rect(room.x + GAP, room.y, room.width - side - 2 * GAP, max(title_height, side))
    cost = Rect(room.x + room.width - side, room.y + (title.height - side) / 2, side, side)
    room = _below(room, title.height + GAP * 0.7)
    types = {card.type.text for card in cards if card.type}
    fits = all(widest_ems(each) * MIN_TYPE + 4 <= room.width * 0.9 for each in types)
    ribbon = room._replace(height=size * 1.45) if types and fits else None
    tiles, tiles_height = _tiles(cards, room, size)
    room = _below(
        room._replace(height=room.height - tiles_height), ribbon.height + GAP if ribbon else 0
    )
    line_size = max(size * 0.85, MIN_TYPE)
    lines, lines_height = _lines(cards, set(tiles), room.inset(PADDING), line_size)
    texts = [_lengths(card, {*tiles, *lines}, has_ribbon=bool(ribbon)) for card in cards]
    texts.sort(key=lambda each: sum(ems + 10 for paragraph in each for ems in paragraph))
    has_box, width = bool(texts[-1] or lines), room.width - 2 * PADDING
    spare = room.height - (lines_height + 2 * PADDING + GAP) * has_box
    # A text that cannot fit at any size does not make the others small.
    most = spare - _MIN_WINDOW * whole.height * any(card.picture for card in cards)
    texts = [each for each in texts if likely_height(each, MIN_TYPE, width) <= most] or texts

    def needs(size: float, share: float = 1) -> float:
        """For the longest of that share of the cards."""
        end = ceil(len(texts) * share)
        return max(likely_height(each, size, width) for each in texts[max(end - _LONGEST, 0) : end])

    window, text_size = _window_and_size(cards, spare, needs, size, whole)
    picture, room = room._replace(height=window), _below(room, window and window + GAP)
    text = room.inset(PADDING)
    is_short = all(len(each) <= 2 and all(len(p) == 1 for p in each) for each in texts)
    return Plan(
        title,
        title_size,
        cost if has_cost else None,
        picture if window else None,
        ribbon,
        room if has_box else None,
        text._replace(height=text.height - lines_height),
        text_size,
        is_short and needs(text_size) < 6 * text_size * LEADING,
        lines,
        line_size,
        tiles,
        whole.height * _MIN_TEXT_SHARE,
    )


def statement_size(titles: Sequence[str], room: Rect, size: float) -> float:
    """For cards that have nothing else. Most fit at it with no word broken, and the rest shrink."""
    width, height = room.inset(PADDING).size
    words = sorted(max(map(widest_ems, title.split() or [title])) for title in titles) or [1]
    lengths = sorted(map(widest_ems, titles)) or [1]
    word, length = (each[ceil(len(each) * 0.9) - 1] for each in (words, lengths))
    sizes = (
        n for n in range(round(size * 5), round(size), -1) if n * word <= width or n < 2 * size
    )
    return next((n for n in sizes if likely_height([[length]], n, width) <= height * 0.8), size)


def _below(room: Rect, height: float) -> Rect:
    return room._replace(y=room.y + height, height=room.height - height)


def _lengths(card: Content, placed: set[int], *, has_ribbon: bool) -> list[list[float]]:
    loose = [value for column, value in card.values.items() if column not in placed]
    lengths = line_lengths(card.text)
    loose = [card.type, *loose] if card.type and not has_ribbon else loose
    lengths += [[]] * bool(lengths and loose)  # the rule between them
    for value in loose:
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


def _window_and_size(
    cards: Sequence[Content], spare: float, needs: Callable[..., float], size: float, whole: Rect
) -> tuple[float, float]:
    """The window suits the pictures, and gives way before the text gets small."""
    pictures = [card.picture for card in cards if card.picture]
    wanted, least, step = (n * whole.height for n in (_USUAL_WINDOW, _MIN_WINDOW, _WINDOW_STEP))
    if shapes := [each.picture.size for each in pictures if not each.follows_ink]:
        natural = whole.width * median(each.height / each.width for each in shapes)
        wanted = min(max(natural, least), _MAX_WINDOW * whole.height)

    def beside(text: float) -> float:
        return wanted - max(ceil((wanted + text - spare) / step), 0) * step if text else spare

    def largest(room: float, share: float = 1) -> float:
        sizes = (n / 2 for n in range(round(size * 2.5), int(MIN_TYPE * 2), -1))
        return next((each for each in sizes if needs(each, share) <= room), MIN_TYPE)

    if pictures:
        window = beside(needs(max(size * 0.9, MIN_TYPE)))
        window = window if window >= min(wanted, 1.5 * least) else beside(needs(MIN_TYPE))
        window = max(window, min(least, spare / 2))
        return window, largest(spare - window)
    # Mere ornament never makes the text small, and is left off the cards that have no room for it.
    most = largest(spare)
    window = min(beside(needs(min(most, size), _MOST)), spare - size * LEADING * bool(needs(size)))
    return (window, min(most, largest(spare - window, _MOST))) if window >= least else (0, most)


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
    places: list[list[int]], across: int, area: Rect, gap: float, *, is_centred: bool = False
) -> Iterator[tuple[int, Rect]]:
    rows = max(ceil(len(places) / across), 1)
    width, height = (area.width + gap) / across, (area.height + gap) / rows
    for index, columns in enumerate(places):
        row, at = divmod(index, across)
        at_foot = max((row + 1) * across - len(places), 0) * is_centred / 2
        rect = Rect(
            area.x + (at + at_foot) * width, area.y + row * height, width - gap, height - gap
        )
        yield from ((column, rect) for column in columns)


def _tiles(cards: Sequence[Content], room: Rect, size: float) -> tuple[dict[int, Rect], float]:
    """In a row or two at the foot, or else none."""
    labels = {n: v.label for card in cards for n, v in card.values.items() if v.is_number}
    places, (small, large) = _places(cards, sorted(labels)), tile_sizes(size)
    widest = max([2.1 * large, *(widest_ems(label) * small + 2 for label in labels.values())])
    most = int((room.width + GAP) // (widest + GAP))
    rows = ceil(len(places) / max(most, 1))
    height = rows * ((small + large) * 1.2 + 2 + GAP)
    if not (most and 0 < rows <= _MAX_TILE_ROWS and height <= room.height * _MAX_STAT_SHARE):
        return {}, 0
    across = ceil(len(places) / rows)
    width = min(room.width, across * (widest * 1.6 + GAP))
    left, top = room.x + (room.width - width) / 2, room.y + room.height - height + GAP
    return dict(
        _grid(places, across, Rect(left, top, width, height - GAP), GAP, is_centred=True)
    ), height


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
    filled = sum(n in card.values for card in cards for n in short)
    if filled < _MIN_FILLED * len(cards) * len(_places(cards, short)):
        return {}, 0  # or most cards would have gaps
    narrow = _places(cards, [n for n in short if widths[n] <= room.width / 2])
    wide = _places(cards, [n for n in short if widths[n] > room.width / 2])
    pitch, paired = size * (LEADING + 0.06), ceil(len(narrow) / 2)
    most = room.height * _MAX_LINES_SHARE // pitch
    wide = wide if paired + len(wide) <= most else []
    if not 0 < paired + len(wide) <= most:
        return {}, 0
    area = _below(room, room.height - (paired + len(wide)) * pitch)
    pairs, rest = area._replace(height=paired * pitch), _below(area, paired * pitch)
    return dict([*_grid(narrow, 2, pairs, 0), *_grid(wide, 1, rest, 0)]), area.height + GAP
