"""Where a board's notes go on its sheet: under it, or else beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import Annotated, NamedTuple

from pydantic import Field

from kitgen.document import tree
from kitgen.document.board import Board
from kitgen.document.geometry.shapes import Pen, Shape, line
from kitgen.document.geometry.units import MM, Rect, Size
from kitgen.pieces.boards.making import ems_of
from kitgen.problems import Source
from kitgen.sources.config.specs import Spec, Template

_UNDER = Size(4 * Board.BAND + 245 * MM, 61 * MM)
_MIN_UNDER = 46 * MM
_BESIDE = Size(66 * MM, 190 * MM)
_MAX_BESIDE = 90 * MM
_MIN_SNUG_WIDTH, _USUAL_SNUG_WIDTH = 45 * MM, 125 * MM
_GAP = 5 * MM
_STACK_GAP = 1.4 * _GAP
_SIZE = 12
_HEADING_SCALE, TITLE_SCALE = 1.2, 2.6


class NoteSpec(Spec):
    text: Template
    share: Annotated[float, Field(ge=0.1, le=100)] = 1  # of the width, when notes are side by side


class BoardNote(NamedTuple):
    blocks: tree.Blocks
    share: float
    is_title: bool  # its heading is that of the whole sheet
    source: Source | None

    @property
    def heading_scale(self) -> float:
        return TITLE_SCALE if self.is_title else _HEADING_SCALE


@dataclass(frozen=True)
class Arrangement:
    """`shares` are of the width of notes that run across, and otherwise of their height."""

    panel: Size
    grid: Rect
    notes: Rect
    runs_across: bool
    shares: Sequence[float]


def arrangements(grid: Size, room: Size, notes: Sequence[BoardNote]) -> Iterator[Arrangement]:
    """The best first. A large sheet gives notes a set space, and a small one what they need."""
    if room.holds(grid):
        is_upright = room.width < room.height
        for way in (_snug_under, _roomy) if is_upright else (_roomy, _snug_under):
            yield from way(grid, room, notes)
        yield from _snug_beside(grid, room, notes)


def apart(room: Size, notes: Sequence[BoardNote]) -> Arrangement:
    """On a sheet of their own."""
    area = Rect(0, 0, min(room.width, 150 * MM), min(room.height, 240 * MM))
    return Arrangement(area.size, Rect(0, 0, 0, 0), area, False, [1] * len(notes))


def note_zones(
    notes: Sequence[BoardNote], plan: Arrangement, top: float
) -> tuple[list[tree.Zone], tuple[Shape, ...]]:
    """With the rules between them. The arrangement starts `top` down its panel."""
    area, across = plan.notes._replace(y=plan.notes.y + top), plan.runs_across
    gutter = 2 * _GAP if across else _STACK_GAP
    length = (area.width if across else area.height) - gutter * (len(notes) - 1)
    zones, rules = [], []
    start, pen = area.x if across else area.y, Pen("rule", width=0.4)
    for note, share in zip(notes, plan.shares, strict=True):
        extent, between = length * share / sum(plan.shares), start - gutter / 2
        if across:
            rect = Rect(start, area.y, extent, area.height)
            rule = line((between, area.y), (between, area.y + area.height), pen=pen)
        else:
            rect = Rect(area.x, start, area.width, extent)
            rule = line((area.x, between), (area.x + area.width, between), pen=pen)
        scale = note.heading_scale
        zones.append(tree.Zone(rect, note.blocks, _SIZE, heading_scale=scale, source=note.source))
        rules.append(rule)
        start += extent + gutter
    return zones, tuple(rules[1:])


def _roomy(grid: Size, room: Size, notes: Sequence[BoardNote]) -> Iterator[Arrangement]:
    height = min(room.height - grid.height - 2 * _GAP, _UNDER.height)
    under = Size(max(grid.width, _UNDER.width), grid.height + 2 * _GAP + height)
    if room.holds(under) and height >= _MIN_UNDER:
        side, shares = 2 * Board.BAND, [note.share for note in notes]
        area = Rect(side, grid.height + 2 * _GAP, under.width - 2 * side, height)
        yield Arrangement(under, Rect(0, 0, under.width, grid.height), area, True, shares)
    width = max(grid.width, 72 * MM)  # so that a narrow grid's edges can be named
    beside = Size(width + _GAP + _BESIDE.width, max(grid.height, _BESIDE.height))
    if room.holds(beside):
        notes_width = min(room.width - width - _GAP, _MAX_BESIDE)
        area = Rect(width + _GAP, 0, notes_width, min(beside.height, 250 * MM))
        beside = Size(area.x + area.width, beside.height)
        yield Arrangement(beside, Rect(0, 0, width, grid.height), area, False, [1] * len(notes))


def _snug_under(grid: Size, room: Size, notes: Sequence[BoardNote]) -> Iterator[Arrangement]:
    gaps, top = len(notes) - 1, grid.height + _GAP
    width = min(max(grid.width, _USUAL_SNUG_WIDTH), room.width)
    above, left = Rect(0, 0, width, grid.height), room.height - top
    heights = [_height(note, width) for note in notes]
    if (height := sum(heights) + gaps * _STACK_GAP) <= left:
        yield Arrangement(
            Size(width, top + height), above, Rect(0, top, width, height), False, heights
        )
    shares = [note.share for note in notes]
    widths = [(width - gaps * 2 * _GAP) * share / sum(shares) for share in shares]
    if min(widths) >= _MIN_SNUG_WIDTH and (height := max(map(_height, notes, widths))) <= left:
        yield Arrangement(
            Size(width, top + height), above, Rect(0, top, width, height), True, shares
        )


def _snug_beside(grid: Size, room: Size, notes: Sequence[BoardNote]) -> Iterator[Arrangement]:
    gaps = len(notes) - 1
    if (width := min(room.width - grid.width - _GAP, _MAX_BESIDE)) >= _MIN_SNUG_WIDTH:
        heights = [_height(note, width) for note in notes]
        if (height := sum(heights) + gaps * _STACK_GAP) <= room.height:
            area = Rect(grid.width + _GAP, 0, width, height)
            whole = Size(area.x + width, max(height, grid.height))
            yield Arrangement(whole, Rect(0, 0, *grid), area, False, heights)


def _height(note: BoardNote, width: float) -> float:
    """A guess, since no font is at hand. The text can shrink by a quarter if it is too low."""

    def lines(text: str, scale: float, across: float) -> float:
        return max(ceil(ems_of(text) * 0.85 * scale * _SIZE / across), 1) * scale * 1.25

    def ems(block: tree.Block) -> float:
        match block:
            case tree.Heading(inlines):
                return lines(tree.plain_text(inlines), note.heading_scale, width)
            case tree.Paragraph(inlines):
                breaks = sum(isinstance(each, tree.LineBreak | tree.Blank) for each in inlines)
                return lines(tree.plain_text(inlines), 1, width) + 1.25 * breaks + 0.45
            case tree.Field():
                return 2.2 * block.lines + (1.3 if block.style == "box" else 0)
            case tree.Table(rows):
                across = width / max(block.width, 1)
                return 0.75 + sum(max(lines(c.text, 1, across) for c in r) + 0.8 for r in rows if r)
            case tree.Drawing(picture):
                return picture.size.height / _SIZE + 0.75
            case tree.Divider():
                return 1
            case tree.Section() | tree.List() | tree.Note():
                return sum(map(ems, tree.children(block)))
        return inf

    return max(sum(map(ems, note.blocks)), 1) * _SIZE
