"""Cells that stand beside a list and are no part of it: sums, keys, and a row that runs on."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from kitgen.document.words.numerals import column_name
from kitgen.problems import Problem, Report
from kitgen.sources.files import past_limit
from kitgen.sources.spreadsheet.column_names import role_of
from kitgen.sources.spreadsheet.header import find_header
from kitgen.sources.spreadsheet.rows import MAX_COLUMNS, MAX_MARGIN_ROWS, RawRow, is_number

_MAX_LOOSE_COLUMNS = 3


def without_overruns(lines: list[RawRow], report: Report) -> list[RawRow]:
    """A row that was filled to the edge of the sheet is cut to the width of the others."""
    wide = [line for line in lines if line.overruns]
    if not wide:
        return lines
    if 2 * len(wide) >= len(lines):
        raise past_limit(MAX_COLUMNS, "filled columns", wide[0].source)
    used = _columns_of([line for line in lines if not line.overruns])
    for line in wide:
        last = column_name(max(used))
        what = f"this row runs on for hundreds of columns, so its cells after {last} were left out"
        report.add(Problem(what, "Delete them.", line.source, warning=True, recurs=True))
    return list(_only(used, [replace(line, width=None) for line in lines]))


def without_side_tables(lines: list[RawRow], header: bool | None, report: Report) -> list[RawRow]:
    """Empty columns divide a sheet into blocks. The list is the likeliest, and any like it."""
    used = _columns_of(lines)
    runs = groupby(enumerate(sorted(used)), lambda pair: pair[1] - pair[0])
    blocks = [{column for _, column in run} for _, run in runs]
    main = lines
    if blocks[1:]:
        blocks.sort(key=lambda block: _promise(list(_only(block, lines))), reverse=True)
        main = list(_only(blocks[0], lines))
    _, head, body = find_header(main, header, Report())
    top = head and next(line for line in lines if line.source == head.source)
    start = lines.index(top) if top else 0
    apart = [block for block in blocks[1:] if _is_apart(block, lines[start:], head, body)]
    if top and (loose := _loose_columns(top, lines[start + 1 :], used.difference(*apart))):
        apart.append(loose)
    for block in apart:
        first, last = column_name(min(block)), column_name(max(block))
        columns = f"column {first}" if first == last else f"columns {first} to {last}"
        what = f"what stands beside the list, in {columns}, was left out"
        hint = "To keep a column, give it a header, and leave no empty column before it."
        report.add(Problem(what, hint, next(_only(block, lines)).source, warning=True))
    return list(_only(used.difference(*apart), lines)) if apart else lines


def _promise(block: list[RawRow]) -> tuple[bool, int, int]:
    """A list has a name or a text for each card, and many rows."""
    rows = [line for line in block if len(line.cells) > 1]
    roles = {role_of(cell) for line in rows[:MAX_MARGIN_ROWS] for cell in line.cells.values()}
    return bool(roles & {"title", "text"}), len(rows), sum(len(line.cells) for line in block)


def _is_apart(
    block: set[int], lines: list[RawRow], head: RawRow | None, body: list[RawRow]
) -> bool:
    """People also leave an empty column inside a list, to space it."""
    own = list(_only(block, lines))
    if not (own and body):
        return False
    names = own.pop(0).cells if head and own[0].source == head.source else {}
    listed, filled = {line.source for line in body}, {line.source for line in own}
    if head and not names:
        return filled != listed or min(block) > min(head.cells)
    if head and head.cells[min(head.cells)] in names.values():
        return True
    labels = [line.cells.get(min(block), "") for line in own]
    is_summary = len(block) > 1 and not any(map(is_number, labels))
    stops_early = filled.isdisjoint(line.source for line in body[(len(body) + 1) // 2 :])
    return bool(own) and is_summary and (stops_early or len(filled - listed) > 1)


def _loose_columns(head: RawRow, body: list[RawRow], used: set[int]) -> set[int]:
    """Many past the last header, which one row alone fills."""
    past = {column for column in used if column > max(head.cells)}
    is_loose = len(past) > _MAX_LOOSE_COLUMNS and len(body) > len(list(_only(past, body))) == 1
    return past if is_loose else set()


def _columns_of(lines: list[RawRow]) -> set[int]:
    return set[int]().union(*(line.cells for line in lines))


def _only(columns: Collection[int], lines: list[RawRow]) -> Iterator[RawRow]:
    after_gap = False
    for line in lines:
        if cells := {n: cell for n, cell in line.cells.items() if n in columns}:
            width = line.width if len(cells) == len(line.cells) else None
            yield RawRow(line.source, cells, after_gap or line.after_gap, width)
        after_gap = not cells
