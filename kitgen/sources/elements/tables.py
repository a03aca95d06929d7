"""Makes a table rectangular, and decides which of its cells are headers."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.geometry.shapes import Align
from kitgen.document.page_marks import marks_apart
from kitgen.problems import KitError, Problem, Report, Source
from kitgen.sources.elements import repairs
from kitgen.sources.elements.element import Element
from kitgen.sources.elements.folded_tables import Row, unfolded
from kitgen.sources.elements.outline import trimmed

_MAX_COLUMNS = 400
_MAX_SPAN = 200  # colspan="999" is a way to say "all of them"
MAX_CELLS = 500_000
_MAX_ROW_HEADER = 48
_ALIGNS: dict[str, Align] = {"center": "centre", "right": "right"}
_ROLL = re.compile(r"\d+( ?[-\u2013] ?\d+|\+)?")
TOO_LARGE = Problem(
    f"this table has over {_MAX_COLUMNS} columns or {MAX_CELLS:,} cells", "Split it."
)

ReadBlocks = Callable[[Element], tree.Blocks]


def read_table(
    table: Element, blocks: ReadBlocks, source: Source, report: Report
) -> Iterator[tree.Block]:
    # The HTML parser has moved whatever else stood in a table to before it.
    caption = blocks(Element("div", table.line, {}, [*table.within("caption")]))
    title: tree.Inlines = ()
    if len(caption) == 1 and isinstance(caption[0], tree.Paragraph):
        title = caption[0].inlines
    else:
        yield from caption
    rows = [
        [_cell(cell, blocks, in_head=group.tag == "thead") for cell in row.within("td", "th")]
        for group in table.within("thead", "tbody", "tfoot")
        for row in group.within("tr")
    ]
    if rows and not any(cell.blocks for row in rows for cell in row):
        report.add(repairs.EMPTY_TABLE.at(source))
    elif rows and rows[0] and all(cell.heads and not cell.blocks for cell in rows[0]):
        report.add(repairs.EMPTY_HEADER.at(source))
        rows[0] = [replace(cell, heads=None) for cell in rows[0]]
    rows = _squared(rows, source, report)
    if not rows:
        yield from caption if title else ()
        return
    header_rows = _header_rows(rows)
    if not any(cell.heads and cell.blocks for row in rows for cell in row):
        report.add(repairs.GUESSED_HEADER.at(source))
        header_rows = int(
            len(rows) > 1
            and all(cell.rows == 1 for cell in rows[0])
            and (_only_the_first_is_bold(rows) or _has_rolls_across(rows))
        )
    marks: list[tree.PageMark] = []  # a header is repeated, and its page turns only once
    rows[:header_rows] = [[_unmarked(cell, marks) for cell in row] for row in rows[:header_rows]]
    if marks:
        yield tree.Paragraph(tuple(marks), source=source)
    for each in unfolded(rows, header_rows) or [tree.Table(tuple(map(tuple, rows)), header_rows)]:
        cells = with_headers(each)
        yield tree.Table(cells, each.header_rows, title, folds=each.folds, source=source)
        title = ()


def _only_the_first_is_bold(rows: Sequence[Sequence[tree.Cell]]) -> bool:
    return all(map(_is_bold, rows[0])) and not all(_is_bold(c) for row in rows[1:] for c in row)


def _cell(cell: Element, blocks: ReadBlocks, *, in_head: bool) -> tree.Cell:
    def span(name: str) -> int:
        written = cell.get(name).strip()
        return int(written[:7]) if written.isdecimal() else 1

    placing = (cell.get("align") + cell.get("style")).lower()
    return tree.Cell(
        blocks(cell),
        heads="column" if in_head or cell.tag == "th" else None,
        align=next((align for word, align in _ALIGNS.items() if word in placing), "left"),
        columns=min(max(span("colspan"), 1), _MAX_SPAN),
        rows=span("rowspan") or MAX_CELLS,
    )


def _unmarked(cell: tree.Cell, marks: list[tree.PageMark]) -> tree.Cell:
    """Moves its page marks to `marks`."""
    blocks: list[tree.Block] = []
    for block in cell.blocks:
        if isinstance(block, tree.Paragraph) and (apart := marks_apart(block.inlines))[0]:
            marks += apart[0]
            blocks += [replace(block, inlines=rest)] if (rest := trimmed(apart[1])) else []
        else:
            blocks.append(block)
    return replace(cell, blocks=tuple(blocks))


def _squared(rows: list[Row], source: Source, report: Report) -> list[Row]:
    """Trim spans that overlap or overhang, drop empty spacers, and pad short rows."""
    covered: dict[tuple[int, int], int] = {}  # each place, and the row where its cell starts
    starts: dict[tuple[int, int], tree.Cell] = {}
    for row, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while (row, column) in covered:
                column += 1
            taken = (n for n in range(cell.columns) if (row, column + n) in covered)
            wide, tall = next(taken, cell.columns), min(cell.rows, len(rows) - row)
            if column + wide > _MAX_COLUMNS or len(covered) + wide * tall > MAX_CELLS:
                raise KitError(TOO_LARGE.at(source))
            places = product(range(row, row + tall), range(column, column + wide))
            covered.update(dict.fromkeys(places, row))
            starts[row, column] = replace(cell, columns=wide, rows=tall)
    kept_rows = {row for (row, _), cell in starts.items() if cell.blocks}
    # Blank rows at the end are room to write in.
    last = max(kept_rows, default=len(rows))
    kept_rows |= {row for row, _ in starts if row > last}
    kept_columns = {column for _, column in starts}
    squared = []
    for row in sorted(kept_rows):
        squared.append(cells := list[tree.Cell]())
        for column in sorted(kept_columns):
            if (row, column) not in covered:
                report.add(repairs.RAGGED_ROW.at(source))
                cells.append(tree.Cell())
            elif start := starts.get((row, column)):
                tall = len(kept_rows.intersection(range(row, row + start.rows)))
                wide = len(kept_columns.intersection(range(column, column + start.columns)))
                cells.append(replace(start, rows=tall, columns=wide))
            elif covered[row, column] not in kept_rows:
                cells.append(tree.Cell())
    return squared


def _header_rows(rows: list[Row]) -> int:
    count = 0
    while count < len(rows) and all(cell.heads or not cell.blocks for cell in rows[count]):
        count += 1
    # A header that reaches down into the body cannot be repeated apart from it.
    while any(row + cell.rows > count for row in range(count) for cell in rows[row]):
        count -= 1
    return count


def _is_bold(cell: tree.Cell) -> bool:
    inlines = [i for b in cell.blocks if isinstance(b, tree.Paragraph) for i in b.inlines]
    inlines = list(trimmed(marks_apart(tuple(inlines))[1]))
    return bool(inlines) and all(isinstance(i, tree.Span) and i.role == "strong" for i in inlines)


def _has_rolls_across(rows: Sequence[Sequence[tree.Cell]]) -> bool:
    """Whether a row of die rolls, such as 1-3, 4-14 and 15, stands over their results."""
    if len(rows) != 2:
        return False
    first, second = ([_ROLL.fullmatch(cell.text) for cell in row] for row in rows)
    return len(first) > 1 and all(first) and not all(second)


def with_headers(table: tree.Table) -> tuple[tuple[tree.Cell, ...], ...]:
    """A first column of short names, all different, names the rows."""
    rows, header_rows, placed = table.rows, table.header_rows, table.placed()
    names = [cell.text for row in placed[header_rows:] for column, cell in row if not column]
    are_names = len(set(names)) == len(names) and all(0 < len(n) <= _MAX_ROW_HEADER for n in names)
    has_stub = max(map(len, rows)) > 1 and not _has_rolls_across(rows)
    names_rows = has_stub and (not header_rows or are_names)

    def headed(row: int, column: int, cell: tree.Cell) -> tree.Cell:
        if not cell.blocks:
            return replace(cell, heads=None) if cell.heads else cell
        if row < header_rows or (cell.heads and not row and all(c.heads for c in rows[0])):
            return cell if cell.heads else replace(cell, heads="column")
        return replace(cell, heads="row") if cell.heads or (names_rows and not column) else cell

    return tuple(tuple(headed(n, *item) for item in row) for n, row in enumerate(placed))
