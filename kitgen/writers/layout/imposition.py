"""Puts panels on sheets of paper, as many to a sheet as fit, with their backs and cut marks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from kitgen.document.medium import UNPRINTABLE
from kitgen.document.shapes import Box, Pen, Point, Shape, line
from kitgen.document.tree import Board, Panel, Printing, Sheets
from kitgen.document.units import MM, Rect, Size
from kitgen.problems import KitError, Problem, Source, refusal
from kitgen.writers.layout.boards import board_setter
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Mark, Page, Placed
from kitgen.writers.layout.panels import set_panel

# The room on a page of some size, clear of its edges and its footer.
Room = Callable[[Size], Rect]
_Card = tuple[list[Mark], list[Mark], bool]  # a front, a back, and whether it is a further copy

_MARK_GAP, _MIN_MARK, _MAX_MARK = 0.8 * MM, 1.2 * MM, 4 * MM
_CUT_DOTS, _FOLD = Pen("rule", width=0.5, dash=(0, 3)), Pen(width=0.5, dash=(4, 3))
# Cut lines are hairlines, so cards may go right up to the 6 mm that a printer cannot reach.
_HAIRLINE_GAIN = UNPRINTABLE - 6 * MM


@dataclass(frozen=True)
class _Plan:
    page: Size
    room: Rect
    places: list[Rect]  # as they are trimmed


def impose(sheets: Sheets, frame: Frame, room: Room) -> Iterator[Page]:
    printing = sheets.printing
    if printing is None:
        for panel in sheets.panels:
            yield from _alone(panel, frame, room, sheets.source)
    elif sheets.panels and printing.layout == "single":
        yield from _for_a_print_shop(sheets, printing, frame)
    elif sheets.panels:
        yield from _on_sheets(sheets, printing, frame, room)


def tiled_board(board: Board, tab: str, frame: Frame, room: Room) -> Iterator[Page]:
    """A board on as few sheets as hold it, with the paper turned whichever way needs fewer."""
    paper = frame.medium.paper.size
    setter = board_setter(board, frame)
    options = [(setter.patches(Size(*room(page)[2:])), page) for page in (paper.turned(), paper)]
    patches, page = min(options, key=lambda option: len(option[0]) or float("inf"))
    if not patches:
        raise _too_large(Size(board.cell, board.cell), frame, room, board.source)
    if len(patches) > 1 and not board.expects_tiling:
        what = f"at this type size, the board is tiled over {len(patches)} sheets"
        hint = "Join them where the triangles meet, or choose larger paper with --paper."
        frame.report.add(Problem(what, hint, board.source, warning=True))
    for number, patch in enumerate(patches, 1):
        placed = Placed(*_centred(setter.size(patch), room(page))[:2], setter.draw(patch))
        yield Page(page, [placed], tab=f"{tab} {number}".strip() if len(patches) > 1 else tab)


def _alone(panel: Panel, frame: Frame, room: Room, source: Source | None) -> Iterator[Page]:
    blocks = [block for zone in panel.zones for block in zone.blocks]
    if len(blocks) == 1 and isinstance(blocks[0], Board):
        yield from tiled_board(blocks[0], panel.tab, frame.under(frame.parent, 2**10), room)
        return
    paper = frame.medium.paper.size
    pages = sorted([paper, paper.turned()], reverse=panel.size.width > panel.size.height)
    page = next((page for page in pages if Size(*room(page)[2:]).holds(panel.size)), None)
    if page is None:
        raise _too_large(panel.size, frame, room, source)
    place = _centred(panel.size, room(page))
    yield Page(page, [Placed(place.x, place.y, set_panel(panel, frame)[0])], tab=panel.tab)


def _centred(size: Size, room: Rect) -> Rect:
    left, top = (room.width - size.width) / 2, (room.height - size.height) / 2
    return Rect(room.x + left, room.y + top, *size)


def _cards(sheets: Sheets, printing: Printing, frame: Frame) -> Iterator[_Card]:
    for panel in sheets.panels:
        front, back = set_panel(panel, frame, printing)
        for copy in range(panel.copies):
            yield front, back, copy > 0


def _for_a_print_shop(sheets: Sheets, printing: Printing, frame: Frame) -> Iterator[Page]:
    """A page for each face, as large as the card and its bleed."""
    bleed, has_backs = printing.bleed, any(panel.back for panel in sheets.panels)
    trim = Rect(bleed, bleed, *sheets.panels[0].size)
    page = Size(*trim.inset(-bleed)[2:])
    for front, back, repeat in _cards(sheets, printing, frame):
        for face in (front, back) if has_backs else (front,):
            yield Page(page, [Placed(bleed, bleed, face, repeat)], trim=trim)


def _on_sheets(sheets: Sheets, printing: Printing, frame: Frame, room: Room) -> Iterator[Page]:
    size, bleed = sheets.panels[0].size, printing.bleed
    has_backs = any(panel.back for panel in sheets.panels)
    folds = has_backs and printing.backs == "fold"
    spread = Size(2 * size.width, size.height) if folds else size
    plan = _plan(spread, sheets, printing, frame, room)
    cards = _cards(sheets, printing, frame)
    while batch := list(zip(plan.places, islice(cards, len(plan.places)), strict=False)):
        fronts: list[Mark] = []
        backs: list[Mark] = []
        for place, (front, back, repeat) in batch:
            if folds:  # Each face bleeds on three sides, and stops at the fold.
                clip = Rect(-bleed, -bleed, size.width + bleed, size.height + 2 * bleed)
                fronts.append(Placed(place.x, place.y, front, repeat, clip))
                clip = clip._replace(x=0)
                fronts.append(Placed(place.x + size.width, place.y, back, repeat, clip))
            else:
                fronts.append(Placed(place.x, place.y, front, repeat))
                backs.append(Placed(plan.page.width - place.x - size.width, place.y, back, repeat))
        if printing.marks:
            places = tuple(place for place, _ in batch)
            fronts.append(Ink(_cut_marks(places, plan.room, bleed, folds=folds)))
        yield Page(plan.page, fronts)
        if has_backs and printing.backs == "apart":
            mirrored = tuple(p._replace(x=plan.page.width - p.x - p.width) for p, _ in batch)
            cuts = _cut_marks(mirrored, plan.room, bleed, folds=False) if printing.marks else ()
            yield Page(plan.page, [*backs, Ink(cuts)])
        elif has_backs and not folds:
            # A sheet that is turned over its top edge needs its back upside down.
            turned = (plan.page.width > plan.page.height) == (printing.backs == "long-edge")
            x, y = printing.offset
            yield Page(plan.page, [Placed(x, y, backs)], upside_down=turned, flip=printing.backs)


def _plan(size: Size, sheets: Sheets, printing: Printing, frame: Frame, room: Room) -> _Plan:
    """Turn the paper whichever way takes more cards."""
    paper, between = frame.medium.paper.size, 2 * printing.bleed + printing.gutter
    pitch = Size(size.width + between, size.height + between)
    plans = []
    for page in paper, paper.turned():
        area = room(page).inset(-_HAIRLINE_GAIN)
        across = int((area.width + printing.gutter + 0.01) // pitch.width)
        down = int((area.height + printing.gutter + 0.01) // pitch.height)
        block = _centred(Size(across * pitch.width - between, down * pitch.height - between), area)
        places = [
            Rect(block.x + column * pitch.width, block.y + row * pitch.height, *size)
            for row in range(down)
            for column in range(across)
        ]
        plans.append(_Plan(page, room(page), places))
    best = max(plans, key=lambda plan: len(plan.places))
    if not best.places:
        with_bleed = Size(*Rect(0, 0, *size).inset(-printing.bleed)[2:])
        raise _too_large(with_bleed, frame, room, sheets.source)
    return best


def _too_large(size: Size, frame: Frame, room: Room, source: Source | None) -> KitError:
    paper = frame.medium.paper
    return refusal(
        f"a piece of {size} does not fit on {paper.name} paper, "
        f"which has room for {Size(*room(paper.size)[2:])}",
        "Make it smaller, or choose larger paper with --paper.",
        source,
    )


@lru_cache(maxsize=8)
def _cut_marks(
    places: tuple[Rect, ...], room: Rect, bleed: float, *, folds: bool
) -> tuple[Shape, ...]:
    """Marks in the margin for a guillotine and, if no bleed is spoilt, faint dots for scissors."""
    shapes: list[Shape] = [] if bleed else [Box(place, _CUT_DOTS) for place in places]
    if folds:
        for x, y, width, height in (place.inset(-bleed) for place in places):
            shapes.append(line((x + width / 2, y), (x + width / 2, y + height), pen=_FOLD))
    xs = sorted({round(x, 3) for place in places for x in (place.x, place.x + place.width)})
    ys = sorted({round(y, 3) for place in places for y in (place.y, place.y + place.height)})
    near = bleed + _MARK_GAP
    ticks: list[tuple[Point, Point]] = []
    if (far := min(ys[0] - room.y, near + _MAX_MARK)) - near >= _MIN_MARK:
        spans = (ys[0] - far, ys[0] - near), (ys[-1] + near, ys[-1] + far)
        ticks += [((x, start), (x, end)) for x in xs for start, end in spans]
    if (far := min(xs[0] - room.x, near + _MAX_MARK)) - near >= _MIN_MARK:
        spans = (xs[0] - far, xs[0] - near), (xs[-1] + near, xs[-1] + far)
        ticks += [((start, y), (end, y)) for y in ys for start, end in spans]
    if bleed:  # There may be no margin left, so each corner is also marked where it is cut off.
        for place, dx, dy in product(places, (-bleed, bleed), (-bleed, bleed)):
            x = place.x + place.width if dx > 0 else place.x
            y = place.y + place.height if dy > 0 else place.y
            ticks += [((x + dx / 2, y), (x + dx, y)), ((x, y + dy / 2), (x, y + dy))]
    return (*shapes, *(line(*tick, pen=Pen(width=0.5)) for tick in ticks))
