"""Finds tables by the way that they are drawn: cell after cell to the right, and row under row."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean

from kitgen.sources.pdf.page import SCANNED, Box, Line, Table, around

Cell = list[Line]
Row = list[Cell]
_MAX_CELL_LINES, _MAX_PROSE = 12, 110
_ROW_GAP, _LINE_GAP = 3.2, 0.75  # in ems


def _box(lines: Sequence[Line]) -> Box:
    return around(line.box for line in lines)


def _whole(row: Row) -> Box:
    return around(map(_box, row))


def with_tables(lines: Sequence[Line]) -> Iterator[Line | Table]:
    """A lone row is one line with wide gaps in it."""
    rows, start = _rows(lines), 0
    while start < len(rows):
        end = _end_of_table(rows, start)
        if end and (table := _table(rows[start:end])):
            yield from _by_column(table) if _is_prose_with_notes(table) else [table]
            start = end
            continue
        for row in rows[start : end or start + 1]:
            yield from _as_lines(row)
        start = end or start + 1


def _by_column(table: Table) -> list[Line]:
    return [line for column in zip(*table.rows, strict=True) for cell, _ in column for line in cell]


def _is_prose_with_notes(table: Table) -> bool:
    """A scan is read a line at a time, right across its margin. Sentences run down such rows."""
    for column in zip(*table.rows, strict=True):
        texts = [" ".join(line.text for line in cell) for cell, _ in column if cell]
        run_on = sum(
            len(a) > _MAX_PROSE / 4 and b[0].islower() and a[-1] != "." for a, b in pairwise(texts)
        )
        if table.lines[0].style.face == SCANNED and run_on >= max(1, len(texts) / 3):
            return True
    return False


def _as_lines(row: Row) -> Iterator[Line]:
    lines = [line for cell in row for line in cell]
    gaps = (b.box.left - a.box.right for a, b in pairwise(lines))
    size = lines[0].style.size
    is_level = all(
        line.box.down(lines[0].box) > size / 2 and line.style.size == size for line in lines
    )
    if (
        len(lines) == len(row) > 1
        and is_level
        and max(gaps) < 4 * size
        and not any(x.marker for x in lines[1:])
    ):
        first, runs = lines[0], list(lines[0].runs)
        for line in lines[1:]:
            runs += [runs[-1]._replace(text=" ", address=""), *line.runs]
        lines = [Line(_box(lines), runs, first.first_word, first.marker, first.tagged)]
    yield from lines


def _rows(lines: Sequence[Line]) -> list[Row]:
    """Running text gives rows of one line each."""
    rows: list[Row] = []
    for line in lines:
        row, size = rows[-1] if rows and not line.is_turned else [], line.style.size
        if (
            row
            and line.box.left >= _box(row[-1]).right - 1
            and (start := _start_of_row(rows, line))
        ):
            if start > 1:  # the first cell has wrapped
                rows[-start:] = [[[each for earlier in rows[-start:] for each in earlier[0]]]]
            rows[-1].append([line])
        elif (
            row[1:] and line.box.left >= _box(row[-2]).right - 1 and _is_under(row[-1], line, size)
        ):
            row[-1].append(line)
        else:
            rows.append([[line]])
    return rows


def _is_under(cell: Cell, line: Line, size: float) -> bool:
    gap = line.box.top - cell[-1].box.bottom
    return (
        -size / 2 < gap < size and _box(cell).across(line.box) > 0 and len(cell) < _MAX_CELL_LINES
    )


def _start_of_row(rows: Sequence[Row], line: Line) -> int:
    """How many of the last rows a line on their right is level with, if it opens a cell."""
    size, last = line.style.size, _whole(rows[-1])
    if rows[-1][1:]:
        rise = _MAX_CELL_LINES / 2 if rows[-1][2:] else 2.5  # the others may be centred on it
        return int(last.top - rise * size < line.box.top < last.bottom - size / 4)
    if line.box.top > last.bottom - size / 4:
        return 0
    count, top = 1, last
    for row in rows[-2 : -_MAX_CELL_LINES - 1 : -1]:
        box, gap = _whole(row), top.top - _whole(row).bottom
        is_of_the_cell = (
            not row[1:] and box.right <= line.box.left and -size / 2 < gap < _LINE_GAP * size
        )
        if not (is_of_the_cell and box.across(top) > 0 and box.bottom > line.box.top - size / 3):
            break
        count, top = count + 1, box
    return count if top.top - line.box.top < 2.5 * size else 0


def _end_of_table(rows: Sequence[Row], start: int) -> int:
    """Or 0 if none starts here. It may have a row of one cell between others."""
    if not rows[start][1:]:
        return 0
    end, whole, full = 0, _whole(rows[start]), rows[start]
    for index in range(start + 1, len(rows)):
        row, box = rows[index], _whole(rows[index])
        size = row[0][0].style.size
        if not -size < box.top - whole.bottom < _ROW_GAP * size or box.across(whole) <= 0:
            break
        if row[1:]:
            if not _lines_up(full, row):
                break
            end, full = index + 1, max(full, row, key=len)
        elif box.left >= _box(full[0]).right and box.top - whole.bottom < _LINE_GAP * size:
            end = end and index + 1  # it runs on from the row above
        elif (
            not rows[index - 1][1:]
            or box.across(_box(full[1])) > 0
            or size > 1.15 * full[0][0].style.size
        ):
            break
        whole = around([whole, box])
    return end


def _lines_up(one: Row, other: Row) -> bool:
    """Some gap between the cells of each is a gap in both."""
    gaps = ([(_box(a).right, _box(b).left) for a, b in pairwise(row)] for row in (one, other))
    first, second = gaps
    shared = sum(any(min(b, d) > max(a, c) for c, d in second) for a, b in first)
    return shared >= max(1, min(len(first), len(second)) / 2)


def _table(rows: Sequence[Row]) -> Table | None:
    most = max(map(len, rows))
    counts = [len(row) for row in rows]
    width = max(set(counts) - {1}, key=lambda n: (counts.count(n) > (n < most or len(rows) > 4), n))
    columns = [around(_box(row[n]) for row in rows if len(row) == width) for n in range(width)]
    grid: list[list[Cell]] = []
    for row in rows:
        cells: list[Cell] = [[] for _ in columns]
        for n, cell in enumerate(row):
            box = _box(cell)
            cells[
                n
                if len(row) == width
                else max(range(width), key=lambda c: min(columns[c].across(box), 4))
            ] += cell
        if grid and _runs_on(grid[-1], cells):
            grid[-1] = [above + own for above, own in zip(grid[-1], cells, strict=True)]
        else:
            grid.append(cells)
    lengths = (mean(sum(len(line.text) for line in row[n]) for row in grid) for n in range(width))
    # Columns of prose, and boxes side by side, are no table.
    if (
        len(grid) < 2
        or min(lengths) > _MAX_PROSE / 3
        or _holds_a_heading(grid)
        or any(line.marker for row in grid for line in row[-1][:1] if row[0] and row[0][0].marker)
    ):
        return None
    return Table(around(map(_whole, rows)), [[(cell, 1) for cell in row] for row in grid])


def _holds_a_heading(grid: Sequence[Row]) -> bool:
    """Words far larger than all above them only happen to stand level with a label."""
    sizes = [[x.style.size for cell in row for x in cell if len(x.text) > 5] for row in grid]
    return len(grid) == 2 and all(sizes) and max(sizes[1]) > 1.3 * max(sizes[0])


def _runs_on(above: Sequence[Cell], cells: Sequence[Cell]) -> bool:
    """Where a table is drawn a line at a time, a wrapped cell looks like a row with gaps."""
    own, earlier = ([line for cell in row for line in cell] for row in (cells, above))
    is_close = _box(own).top - _box(earlier).bottom < 0.45 * own[0].style.size
    starts_small = all(cell[0].text[:1].islower() for cell in cells if cell)
    return is_close and not all(cells) and (not cells[0] or starts_small)
