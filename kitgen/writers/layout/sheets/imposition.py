"""Puts panels on sheets of paper, as many to a sheet as fit, with their backs and cut marks."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from kitgen.document.cut_outs import HOW_TO_FIT
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.document.medium import PAPERS, UNPRINTABLE, Paper
from kitgen.document.tree import Board, Panel, Printing, Sheets
from kitgen.problems import KitError, Problem, Source, refusal
from kitgen.writers.layout.boards.squares import board_setter, outer_size
from kitgen.writers.layout.cards.panels import set_panel
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Mark, Page, Placed
from kitgen.writers.layout.sheets.cut_marks import cut_marks
from kitgen.writers.layout.sheets.repeated_text import reusing_text

# The room on a page of some size, clear of its edges and its footer.
Room = Callable[[Size], Rect]

# Cut lines are hairlines, so cards may go right up to the 6 mm that a printer cannot reach.
_HAIRLINE_GAIN = UNPRINTABLE - 6 * MM


class _PrintedCard(NamedTuple):
    front: list[Mark]
    back: list[Mark]
    is_copy: bool
    continues: bool


class _Plan(Struct, frozen=True):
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
    pages = sorted([paper, paper.turned()], reverse=board.orientation != "portrait")
    if not (board.true_size or board.expects_tiling):
        scale = board.scale_to_fill(room(pages[0]).size, outer_size(board, frame))
        board = board.scaled(scale) if 0 < scale < 1 else board
    setter = board_setter(board, frame)
    options = [(setter.patches(room(page).size), page) for page in pages]
    patches, page = min(options, key=lambda option: len(option[0]) or float("inf"))
    if len(patches) > 1 and frame.medium.paper.is_cut_out:
        raise _too_large(setter.size(board.area), frame, room, board.source)
    if not patches:
        raise _too_large(Size(board.cell, board.cell), frame, room, board.source)
    if len(patches) > 1 and not board.expects_tiling:
        what = f"at this type size, the board is tiled over {len(patches)} sheets"
        hint = "Join them where the triangles meet, or choose larger paper with --paper."
        frame.report.add(Problem(what, hint, board.source, warning=True))
    free = room(page)
    if len(patches) == 1:
        setter.make_room_for_edge_words(free.size)
    for number, patch in enumerate(patches, 1):
        placed = setter.draw(patch, _centred(setter.size(patch.area), free)[:2], free.width)
        yield Page(page, [placed], tab=f"{tab} {number}".strip() if len(patches) > 1 else tab)


def _alone(panel: Panel, frame: Frame, room: Room, source: Source | None) -> Iterator[Page]:
    blocks = [block for zone in panel.zones for block in zone.blocks]
    if len(blocks) == 1 and isinstance(blocks[0], Board):
        yield from tiled_board(blocks[0], panel.tab, frame, room)
        return
    paper, frame = frame.medium.paper, reusing_text(frame)
    if panel.size == paper.size:  # it has margins of its own
        yield Page(paper.size, set_panel(panel, frame)[0][0], tab=panel.tab)
        return
    ways = [b.orientation for b in blocks if isinstance(b, Board) and b.orientation]
    is_wide = paper.is_landscape or panel.size.width > panel.size.height
    pages = sorted(
        [paper.size, paper.size.turned()], reverse=ways[0] == "landscape" if ways else is_wide
    )
    page = next((page for page in pages if room(page).size.holds(panel.size)), None)
    if page is None:
        raise _too_large(panel.size, frame, room, source, is_unfolded=panel.true_size)
    place = _centred(panel.size, room(page))
    yield Page(page, [Placed(place.x, place.y, set_panel(panel, frame)[0][0])], tab=panel.tab)


def _centred(size: Size, room: Rect) -> Rect:
    left, top = (room.width - size.width) / 2, (room.height - size.height) / 2
    return Rect(room.x + left, room.y + top, *size)


def _cards(sheets: Sheets, printing: Printing, frame: Frame) -> Iterator[_PrintedCard]:
    for panel in sheets.panels:
        (front, *further), back = set_panel(panel, frame, printing)
        for copy in range(panel.copies):
            yield _PrintedCard(front, back, copy > 0, False)
            for face in further:
                yield _PrintedCard(face, [Placed(0, 0, back, repeat=True)], copy > 0, True)


def _for_a_print_shop(sheets: Sheets, printing: Printing, frame: Frame) -> Iterator[Page]:
    """A page for each face, as large as the card and its bleed."""
    bleed, has_backs = printing.bleed, any(panel.back for panel in sheets.panels)
    trim = Rect(bleed, bleed, *sheets.panels[0].size)
    page = trim.inset(-bleed).size
    for front, back, repeat, continues in _cards(sheets, printing, frame):
        for face in (front, back) if has_backs else (front,):
            yield Page(page, [Placed(bleed, bleed, face, repeat)], trim=trim, continues=continues)


def _on_sheets(sheets: Sheets, printing: Printing, frame: Frame, room: Room) -> Iterator[Page]:
    size, shape, bleed = sheets.panels[0].size, sheets.panels[0].outline, printing.bleed
    has_backs, folds = any(panel.back for panel in sheets.panels), sheets.folds
    spread = Size(2 * size.width, size.height) if folds else size
    plan = _plan(spread, sheets, printing, frame, room)
    cards = _cards(sheets, printing, frame)
    with_footer = room(plan.page).inset(-_HAIRLINE_GAIN)
    is_full = plan.places[-1].y + size.height + bleed > with_footer.y + with_footer.height + 0.01
    sheet = partial(Page, plan.page, is_full=is_full)
    while batch := list(zip(plan.places, islice(cards, len(plan.places)), strict=False)):
        fronts: list[Mark] = []
        backs: list[Mark] = []
        for place, (front, back, repeat, _) in batch:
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
            fronts.append(Ink(cut_marks(places, plan.room, bleed, shape, folds=folds)))
        yield sheet(fronts)
        if has_backs and printing.backs == "apart":
            mirrored = tuple(p._replace(x=plan.page.width - p.x - p.width) for p, _ in batch)
            cuts = cut_marks(mirrored, plan.room, bleed, shape, folds=False)
            yield sheet([*backs, Ink(cuts if printing.marks else ())])
        elif has_backs and not folds:
            # A sheet that is turned over its top edge needs its back upside down.
            turned = (plan.page.width > plan.page.height) == (printing.backs == "long-edge")
            x, y = printing.offset
            yield sheet([Placed(x, y, backs)], upside_down=turned, flip=printing.backs)


def _plan(size: Size, sheets: Sheets, printing: Printing, frame: Frame, room: Room) -> _Plan:
    """Turn upright paper whichever way takes more cards."""
    paper, between = frame.medium.paper.size, 2 * printing.bleed + printing.gutter
    pitch = Size(size.width + between, size.height + between)
    plans = []
    for page in paper, paper.turned():
        area = room(page).inset(-_HAIRLINE_GAIN)
        if printing.margin is not None:
            area = Rect(0, 0, *page).inset(printing.margin)
        across = int((area.width + printing.gutter + 0.01) // pitch.width)
        down = int((area.height + printing.gutter + 0.01) // pitch.height)
        block = _centred(Size(across * pitch.width - between, down * pitch.height - between), area)
        places = [
            Rect(block.x + column * pitch.width, block.y + row * pitch.height, *size)
            for row in range(down)
            for column in range(across)
        ]
        plans.append(_Plan(page, area.inset(_HAIRLINE_GAIN), places))
    best = max(plans, key=lambda plan: len(plan.places))
    if frame.medium.paper.is_landscape and plans[0].places:
        best = plans[0]
    if not best.places:
        with_bleed = Rect(0, 0, *size).inset(-printing.bleed).size
        raise _too_large(with_bleed, frame, room, sheets.source)
    if printing.margin is not None and printing.margin < UNPRINTABLE - _HAIRLINE_GAIN - 0.01:
        what = f"a home printer may clip the cards with a margin of {printing.margin / MM:.2g} mm"
        hint = "Try one sheet first, or give a margin of 6mm or more."
        frame.report.add(Problem(what, hint, warning=True))
    return best


def _too_large(
    size: Size, frame: Frame, room: Room, source: Source | None, *, is_unfolded: bool = False
) -> KitError:
    def room_on(paper: Paper) -> Size:
        return room(paper.upright.turned() if size.width > size.height else paper.upright).size

    paper = frame.medium.paper
    by_size = sorted(PAPERS, key=lambda name: PAPERS[name].size.width * PAPERS[name].size.height)
    around = (whole - free for whole, free in zip(paper.size, room(paper.size).size, strict=True))
    measure = "x".join(str(ceil((a + b) / MM)) for a, b in zip(size, around, strict=True))
    larger = next((name for name in by_size if room_on(PAPERS[name]).holds(size)), f"{measure}mm")
    subject = f"unfolded, this takes {size} and" if is_unfolded else f"a piece of {size}"
    return refusal(
        f"{subject} does not fit on {paper.name} paper, which has room for {room_on(paper)}",
        HOW_TO_FIT
        if paper.is_cut_out
        else f"Make it smaller, or choose larger paper with --paper: {larger} holds it.",
        source,
    )
