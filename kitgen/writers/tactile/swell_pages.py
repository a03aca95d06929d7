"""Splits a relief into pages, each with its title and a corner mark, and adds its key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kitgen.document.geometry.plane import corners_of
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import sheet_room
from kitgen.document.words.labels import Labels
from kitgen.writers.braille.lines import wrap
from kitgen.writers.tactile.components import CannotBeMadeError
from kitgen.writers.tactile.dots import CLEAR, LINE_PITCH, Dots, Translator, cells_in
from kitgen.writers.tactile.lines import GRID, LINES, LineStyle
from kitgen.writers.tactile.relief import KeyEntry, Relief, outlined
from kitgen.writers.tactile.strokes import Stroke

_MARK = 12 * MM
_SAMPLE = Size(26 * MM, 13 * MM)
_PRINT_LINE = 4.5 * MM  # under a line of braille, for its print
_GAP = 5 * MM


@dataclass(frozen=True)
class SwellPage:
    """`description` is what a listener hears of it."""

    title: str
    size: Size
    relief: Relief
    description: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pages:
    paper: Size
    braille: Translator
    labels: Labels

    def of(self, title: str, relief: Relief) -> list[SwellPage]:
        """On whichever way of the paper takes fewer pages."""
        self.braille.learn([title, self.labels.key, *(each.words for each in relief.key)], None)
        ways, failure = [], None
        for room in map(sheet_room, (self.paper, self.paper.turned())):
            try:
                ways.append(self._turned(title, relief, room))
            except CannotBeMadeError as error:
                failure = error
        if failure and not ways:
            raise failure
        return min(ways, key=lambda pages: (sum(not p.description for p in pages), len(pages)))

    def _turned(self, title: str, relief: Relief, room: Size) -> list[SwellPage]:
        whole = relief.rect
        page = self._blank(title, room)
        if not _free(page).holds(Size(*whole[2:])):
            page = self._blank(f"{title}, 99, 99", room)  # with room for a row and a column
        windows = list(_windows(relief, _free(page)))
        pages = []
        for row, column, window in windows:
            page = self._blank(title if len(windows) == 1 else f"{title}, {row}, {column}", room)
            left = (room.width - window.width) / 2 if len(windows) == 1 else 0
            pages.append(_with(page, _seen(relief, window) if windows[1:] else relief, left))
        return self._with_key(title, pages, relief.key, is_whole=len(windows) == 1)

    def _with_key(
        self, title: str, pages: list[SwellPage], key: Sequence[KeyEntry], *, is_whole: bool
    ) -> list[SwellPage]:
        """Under the relief if all of it fits there, and otherwise on pages of its own."""
        room = pages[0].size
        entries = [(entry.words, self._entry(entry, room.width)) for entry in key]
        needed = sum(relief.rect.height + _PRINT_LINE + CLEAR for _, relief in entries)
        is_apart = not is_whole or needed - CLEAR > _free(pages[-1]).height + _PRINT_LINE
        for index, (words, relief) in enumerate(entries):
            if is_apart and (not index or relief.rect.height > _free(pages[-1]).height):
                pages.append(self._blank(f"{title}: {self.labels.key}", room))
            added = _with(pages[-1], relief, 0, gap=_PRINT_LINE + CLEAR - MM)
            pages[-1] = replace(added, description=(*added.description, words))
        return pages

    def _blank(self, title: str, room: Size) -> SwellPage:
        """A slanted line across the top right corner tells which way up a sheet is."""
        right, width = room.width - 2 * MM, LINES["heavy"].width
        mark = Stroke((right - _MARK, 2 * MM), (right, 2 * MM + _MARK), width)
        heading = self._wrapped(title, room.width - _MARK - 3 * _GAP).moved(0, 2 * MM)
        return SwellPage(title, room, Relief((mark,), (heading,)))

    def _entry(self, entry: KeyEntry, width: float) -> Relief:
        indent = _SAMPLE.width + _GAP if entry.sample else 0
        words = self._wrapped(entry.words, width - indent)
        if entry.sample is None:
            return Relief((), (words,))
        if isinstance(entry.sample, LineStyle):
            sample = entry.sample.along(Stroke((2 * MM, 3 * MM), (_SAMPLE.width, 3 * MM), 0))
            return Relief(tuple(sample), (words.moved(indent, 0),))
        box = Rect(GRID, 0, _SAMPLE.width - GRID, _SAMPLE.height)
        strokes = *outlined(corners_of(box), GRID / 2), *entry.sample.over(corners_of(box))
        return Relief(strokes, (words.moved(indent, 0),))

    def _wrapped(self, text: str, width: float) -> Dots:
        return Dots(tuple(wrap(self.braille.cells(text), cells_in(width), runover=2)), text)


def shared(page: SwellPage, other: SwellPage) -> SwellPage | None:
    """Two on one sheet, if it has room, since swell paper is expensive. One corner mark will do."""
    below = replace(other.relief, strokes=other.relief.strokes[1:])
    if page.size != other.size or below.rect.height + LINE_PITCH > _free(page).height:
        return None
    joined = _with(page, below, below.rect.x, gap=LINE_PITCH + _GAP)
    return replace(joined, description=(*page.description, other.title, *other.description))


def _free(page: SwellPage) -> Size:
    return Size(page.size.width, page.size.height - _top(page) - _PRINT_LINE)


def _top(page: SwellPage, gap: float = LINE_PITCH - 2 * MM) -> float:
    taken = page.relief.rect
    return taken.y + taken.height + gap


def _with(page: SwellPage, relief: Relief, left: float, gap: float = _GAP) -> SwellPage:
    rect = relief.rect
    return replace(page, relief=page.relief + relief.moved(left - rect.x, _top(page, gap) - rect.y))


def _seen(relief: Relief, window: Rect) -> Relief:
    frame = corners_of(window.inset(-0.01))
    strokes = (
        part for each in relief.strokes if (part := each.within(frame)) and part.length > 0.1
    )
    braille = tuple(dots for dots in relief.braille if window.covers(dots.rect))
    return Relief((*strokes, *outlined(frame, 0)), braille)  # a stroke of no width only prints


def _windows(relief: Relief, room: Size) -> Iterator[tuple[int, int, Rect]]:
    """Rows and columns of sheets that butt together, cut through no braille."""
    whole, rects = relief.rect, [dots.rect for dots in relief.braille]
    spaces = relief.spaces
    tops = _cuts(
        whole.y, whole.height, room.height, [r[1::2] for r in rects], [r.y for r in spaces]
    )
    for row, (top, height) in enumerate(tops, 1):
        band = Rect(whole.x, top, whole.width, height)
        spans, lefts = [r[::2] for r in rects if band.meets(r)], [r.x for r in spaces]
        for column, (left, width) in enumerate(
            _cuts(whole.x, whole.width, room.width - 3 * MM, spans, lefts), 1
        ):
            yield row, column, Rect(left, top, width, height)


def _cuts(
    start: float,
    length: float,
    room: float,
    braille: Sequence[tuple[float, ...]],
    between_spaces: Sequence[float],
) -> Iterator[tuple[float, float]]:
    end, spans = start + length, set(braille)
    while end - start > room:
        best = sorted({at for at in between_spaces if room / 2 < at - start <= room}, reverse=True)
        anywhere = (start + room - step * MM for step in range(int(room / MM / 2)))
        clear = (
            at
            for at in (*best, *anywhere)
            if not any(first - MM < at < first + size + MM for first, size in spans)
        )
        if (cut := next(clear, None)) is None:
            what = "it cannot be split into sheets without cutting braille"
            raise CannotBeMadeError(what, "Choose larger paper with --paper.")
        yield start, cut - start
        start = cut
    yield start, end - start
