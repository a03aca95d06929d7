"""Tables of text. However one is folded or cut to fit the paper, it stays one table in the tags.

It is as wide as its words need. Across pages, it repeats its header. If it is too wide, its type
shrinks, and then it is cut into bands or, where that could mislead, listed. A row too tall for a
page breaks between lines.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from kitgen.document.geometry.shapes import Box, Pen, Shape, line
from kitgen.document.geometry.units import MM, Rect
from kitgen.document.table_contents import is_for_writing_in, with_figures_aligned
from kitgen.document.tree import Cell, Table
from kitgen.problems import Problem
from kitgen.writers.layout.blocks.listed_tables import as_list
from kitgen.writers.layout.blocks.needs import Needs
from kitgen.writers.layout.blocks.table_bands import bands_of
from kitgen.writers.layout.blocks.table_folds import Tags, closing_gap, folded, folds_wanted
from kitgen.writers.layout.blocks.table_widths import (
    MIN_WRAPPED_EMS,
    fitted_width,
    needs_of,
    padding,
)
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import set_lines
from kitgen.writers.layout.marks import (
    CellFacts,
    Ink,
    Mark,
    Placed,
    Strip,
    TableFacts,
    Tag,
    height_of,
    keep_together,
    shifted,
    stacked,
)

_MAX_WRAPPED_COLUMNS = 3
_MAX_ROWS_KEPT_WHOLE = 10
_MAX_UNBROKEN_ROW = 0.45  # of a page
_RULE = Pen("rule", width=0.4)


class _SetCell(Struct, frozen=True):
    row: int
    rows: int
    x: float
    width: float
    strips: list[Strip]
    repeat: bool
    opens_fold: bool


def _cell_tag(cell: Cell, row: Tag) -> Tag:
    is_plain = not cell.heads and cell.columns == cell.rows == 1
    facts = None if is_plain else CellFacts(cell.heads, cell.columns, cell.rows)
    return row.child("TH" if cell.heads else "TD", facts)


def is_too_wide(table: Table, frame: Frame) -> bool:
    """Also if many of its columns must wrap: they are then too narrow to follow."""
    needs = needs_of(table, frame)
    widths = needs.widths(range(table.width), frame.width)
    wrapped = [width for most, width in zip(needs.most, widths, strict=True) if most > width + 0.01]
    cramped = [width for width in wrapped if width < MIN_WRAPPED_EMS * frame.size]
    return sum(needs.least) > frame.width or len(wrapped) > _MAX_WRAPPED_COLUMNS or len(cramped) > 1


def size_to_fit(table: Table, frame: Frame, needs: Needs | None = None) -> float:
    """The largest type in which its longest words stand side by side, or else the least allowed."""
    least = frame.font(0).size if frame.on_card else frame.medium.min_type
    fitting = frame.size * frame.width / sum((needs or needs_of(table, frame)).least)
    return max(min(frame.size, fitting, frame.table_size or frame.size), least)


def set_table(table: Table, frame: Frame) -> list[Strip]:
    needs = needs_of(table, frame)
    size = size_to_fit(table, frame, needs)
    needs = needs.scaled(size / frame.size)
    if frame.on_card and (excess := sum(needs.least) - frame.width) > 0.01:
        what = f"this table is {excess / MM:.1f} mm too wide for its zone, even at {size:g} pt"
        hint = "Shorten its longest words, take out a column, or widen the zone."
        frame.report.add(Problem(what, hint, table.source, frame.medium.draft))
    bands = [list(range(table.width))] if frame.on_card else bands_of(table, needs, frame.width)
    if not bands:
        return frame.context.set_blocks(as_list(table), frame)
    tag = frame.parent.child("Table", TableFacts(table.summary) if table.summary else None)
    strips = _set_caption(table, tag, frame)
    frame = replace(frame, size=size, leading=min(frame.leading, 1.28))
    fills_frame = frame.on_card or len(bands) > 1 or is_for_writing_in(table)
    if not fills_frame:
        table = replace(table, folds=folds_wanted(table, needs, frame))
    if not frame.context.fonts.right_to_left:  # where figures are on the right already
        table = with_figures_aligned(table, needs.numbers)
    rows = ((tag.child("TR"), cells) for cells in table.rows)
    tags: Tags = [[_cell_tag(cell, row) for cell in cells] for row, cells in rows]
    if table.folds > 1 and len(bands) == 1:
        table, tags, needs = folded(table, tags, needs, frame)
        bands = [list(range(table.width))]
    else:
        table = replace(table, folds=1)
    width = frame.width if fills_frame else fitted_width(needs, frame)
    left, frame = frame.offset(width), replace(frame, width=width, table_size=None)
    for index, columns in enumerate(bands):
        cells = _set_cells(table, tags, columns, needs, frame, later=index > 0)
        band = _set_band(table, cells, frame)
        band[0].space_before = frame.size * (1 if index else 0.3)
        strips += shifted(band, left)
    if frame.on_card:
        keep_together(strips)
    return strips


def _set_caption(table: Table, tag: Tag, frame: Frame) -> list[Strip]:
    if not table.caption:
        return []
    caption = frame.under(tag.child("Caption"))
    strips = set_lines(table.caption, frame.font(frame.size, "bold"), caption, table.source)
    keep_together([*strips, Strip(0, [])])
    return strips


def _set_cells(
    table: Table, tags: Tags, columns: list[int], needs: Needs, frame: Frame, *, later: bool
) -> Iterator[list[_SetCell]]:
    """A band's cells, row by row."""
    edges = [0, *accumulate(needs.widths(columns, frame.width))]
    group, gap = table.width // table.folds, closing_gap(table, needs, frame)
    position = {column: index for index, column in enumerate(columns)}
    for row, (cells, row_tags) in enumerate(zip(table.placed(), tags, strict=True)):
        set_cells = []
        for (column, cell), tag in zip(cells, row_tags, strict=True):
            if column not in position:
                continue
            left, right = edges[position[column]], edges[position[column] + cell.columns]
            repeat = tag is None or (later and column == 0)
            after = gap if table.folds > 1 and not (column + cell.columns) % group else 0
            inner = replace(
                frame,
                parent=tag if tag and not repeat else Tag("TD"),
                width=max(right - left - after - 2 * padding(frame), frame.size / 2),
                height=frame.height * _MAX_UNBROKEN_ROW,
                align=cell.align,
                weight="bold" if cell.heads else "regular",
                ink=frame.accent if row < table.header_rows else frame.ink,
                in_cell=True,
                is_paged=False,
            )
            strips = frame.context.set_blocks(cell.blocks, inner)
            x = frame.left_of(left, right - left)
            opens_fold = column > 0 and not column % group
            set_cells.append(_SetCell(row, cell.rows, x, right - left, strips, repeat, opens_fold))
        yield set_cells


def _set_band(table: Table, rows: Iterator[list[_SetCell]], frame: Frame) -> list[Strip]:
    strips: list[Strip] = []
    header: list[Strip] = []
    group: list[_SetCell] = []  # rows that cells spanning them hold together
    first = 0
    for row, cells in enumerate(rows):
        group += cells
        if all(cell.row + cell.rows <= row + 1 for cell in group):
            in_header = row < table.header_rows
            new = _set_rows(group, range(first, row + 1), frame, in_header=in_header)
            (header if in_header else strips).extend(new)
            group, first = [], row + 1
    repeated = stacked(header)
    if header and repeated.height < frame.height * _MAX_UNBROKEN_ROW:
        repeated.marks = [Placed(0, 0, repeated.marks, repeat=True)]
        for strip in strips:
            strip.header = repeated
    whole = header + strips
    is_short = len(strips) <= _MAX_ROWS_KEPT_WHOLE or table.folds > 1
    if is_short and height_of(whole) < frame.height / 2:
        keep_together(whole)
    keep_together(header + strips[:2])
    keep_together(strips[-2:])
    return whole


def _set_rows(cells: list[_SetCell], rows: range, frame: Frame, *, in_header: bool) -> list[Strip]:
    margin, pitch = frame.size * frame.layout.cell_margin, frame.size * frame.leading
    # Text lines up with the middle of a small drawing that opens a cell beside it.
    firsts = (cell.strips[0].height for cell in cells if cell.strips)
    first_line = max((height for height in firsts if height < 3 * pitch), default=pitch)
    contents = [stacked(cell.strips) for cell in cells]
    drops = [max(first_line - c.strips[0].height, 0) / 2 if c.strips else 0 for c in cells]
    needed = [drop + c.height + 2 * margin for drop, c in zip(drops, contents, strict=True)]
    tops = _row_tops(cells, needed, rows, first_line + 2 * margin)
    if tops[rows.stop] > frame.height * _MAX_UNBROKEN_ROW:
        return _set_tall_rows(cells, rows, frame)
    marks: list[Mark] = []
    if in_header or (_is_striped(frame) and rows.start % 2 == 0):
        marks.append(Ink([Box(Rect(0, 0, frame.width, tops[rows.stop]), Pen(None, frame.tint))]))
    for cell, content, drop in zip(cells, contents, drops, strict=True):
        top = tops[cell.row] + margin + drop
        marks.append(Placed(cell.x + padding(frame), top, content.marks, cell.repeat))
    marks.append(_row_rules(cells, tops, rows, frame, in_header=in_header))
    return [Strip(tops[rows.stop], marks)]


def _row_rules(
    cells: list[_SetCell], tops: dict[int, float], rows: range, frame: Frame, *, in_header: bool
) -> Ink:
    """Under the rows, and between the groups of a folded table."""
    bottom, is_mirrored = tops[rows.stop], frame.context.fonts.right_to_left
    rules = [_rule(cell, tops[end]) for cell in cells if (end := cell.row + cell.rows) < rows.stop]
    folds = (cell.x + cell.width if is_mirrored else cell.x for cell in cells if cell.opens_fold)
    rules += (line((x, 0), (x, bottom), pen=_RULE) for x in folds)
    pen = Pen(frame.accent, width=1) if in_header else _RULE
    if _is_striped(frame) and not in_header:
        return Ink(rules)
    return Ink([*rules, line((0, bottom), (frame.width, bottom), pen=pen)])


def _is_striped(frame: Frame) -> bool:
    """Pale stripes are too faint for large print."""
    is_plain = frame.medium.large_print or frame.on_card
    return frame.medium.theme.manner.tables == "stripes" and not is_plain


def _rule(cell: _SetCell, y: float) -> Shape:
    return line((cell.x, y), (cell.x + cell.width, y), pen=_RULE)


def _row_tops(
    cells: Sequence[_SetCell], needed: Sequence[float], rows: range, least: float
) -> dict[int, float]:
    ending: dict[int, list[tuple[int, float]]] = {}
    for cell, height in zip(cells, needed, strict=True):
        ending.setdefault(cell.row + cell.rows, []).append((cell.row, height))
    tops = {rows.start: 0.0}
    for row in rows:
        bottoms = (tops[start] + height for start, height in ending.get(row + 1, ()))
        tops[row + 1] = max([tops[row] + least, *bottoms])
    return tops


def _set_tall_rows(cells: list[_SetCell], rows: range, frame: Frame) -> list[Strip]:
    """Every cell's lines are put on one grid, so that a page can break between any two."""
    pitch = frame.size * frame.leading

    def lines(length: float) -> int:
        return ceil(length / pitch - 0.01)

    def starts(cell: _SetCell) -> list[int]:
        gaps = [lines(strip.space_before) for strip in cell.strips[1:]]
        steps = (lines(s.height) + gap for s, gap in zip(cell.strips, [*gaps, 0], strict=False))
        return [0, *accumulate(steps)]

    tops = _row_tops(cells, [starts(cell)[-1] + 1 for cell in cells], rows, 1)
    grid = [Strip(pitch, []) for _ in range(int(tops[rows.stop]))]
    for cell in cells:
        for strip, start in zip(cell.strips, starts(cell), strict=False):
            at = int(tops[cell.row]) + start
            x = cell.x + padding(frame)
            grid[at].marks.append(Placed(x, pitch * 0.3, strip.marks, cell.repeat))
            keep_together(grid[at : at + lines(strip.height)])
        grid[int(tops[cell.row + cell.rows]) - 1].marks.append(Ink([_rule(cell, pitch)]))
    keep_together(grid[-3:])
    return grid
