"""Tables that were folded to save room, as `1 | Bald | 6 | Long`, with one entry to a row again.

A row that only looks like several entries must stay whole, so a fold needs evidence: a header that
repeats, rolls that run on from one group of columns to the next, or names and numbers in turn.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from kitgen.document import tree

_ROLL = re.compile(r"([0-9]{1,4})(?: ?(?:[-\u2010-\u2014\u2212/,]|\.\.|to) ?([0-9]{1,4}))?[+.):]?")
_DIE = re.compile(r"(?i)[0-9]*[dw](?:[0-9]+|%+)")
_AMOUNT = re.compile(r"[-+\u2212$£€¥]?[0-9½¼¾].{0,11}|[-\u2013\u2014]")
_MIN_SHARE = 0.7  # of what is looked at must agree: d66 skips numbers, and people make slips

Row = list[tree.Cell]
_Group = list[Row]


def unfolded(rows: list[Row], header_rows: int) -> list[tree.Table]:
    """One table, or those that stood side by side. None if it is not folded."""
    if any(cell.rows > 1 for row in rows for cell in row):
        return []
    titles, rows = rows[: max(header_rows - 1, 0)], rows[max(header_rows - 1, 0) :]
    if any(cell.columns > 1 for row in rows for cell in row) or sum(map(_is_blank, rows)) > 1:
        return []
    filled = [n for n, column in enumerate(zip(*rows, strict=True)) if not _is_blank(column)]
    for columns in dict.fromkeys((tuple(range(len(rows[0]))), tuple(filled))):  # then no spacers
        grid = [[row[n] for n in columns] for row in rows]
        for width in range(2, len(columns) // 2 + 1):
            if not len(columns) % width and (found := _tables(grid, width, bool(header_rows))):
                return _under(titles, found, columns[::width])
    lengthwise = [list(column) for column in zip(*rows, strict=True)]
    if titles or len(rows) % 2 or len(rows) < 4:
        return []
    return _by_rolls([], _groups(lengthwise, 2), may_restart=False)


def _tables(grid: list[Row], width: int, has_header: bool) -> list[tree.Table]:
    whole, body = _groups(grid, width), _groups(grid[1:], width)
    headers = [grid[0][start : start + width] for start in range(0, len(grid[0]), width)]
    names = [[cell.text.casefold() for cell in header] for header in headers]
    repeats = any(names[0]) and all(each == names[0] for each in names)
    # Markdown needs a header, so the first entries are often typed as one.
    if found := _by_rolls([], whole, may_restart=not has_header):
        return found
    if repeats or not any(map(any, names[1:])):
        if found := _by_rolls(headers[:1] * len(headers), body, may_restart=True):
            return found
    elif all(_DIE.fullmatch(each[0]) or each[0] == names[0][0] for each in names):
        return _side_by_side(headers, body) if all(map(_rolls_in, body)) else []
    if repeats and all(body) and not _rolls_in(whole[0]):
        return [_joined(headers[:1], _in_likelier_order(body), len(body))]
    if not has_header and _are_names_and_amounts(whole):
        return [_joined([], _in_likelier_order(whole), len(whole))]
    return []


def _groups(grid: list[Row], width: int) -> list[_Group]:
    starts = range(0, len(grid[0]) if grid else 0, width)
    groups = ((row[start : start + width] for row in grid) for start in starts)
    return [[entry for entry in group if not _is_blank(entry)] for group in groups]


def _by_rolls(headers: list[Row], groups: list[_Group], *, may_restart: bool) -> list[tree.Table]:
    if not (groups and all(map(_rolls_in, groups))):
        return []
    results = [cell.text for group in groups for entry in group for cell in entry[1:]]
    if not headers and _share(map(_ROLL.fullmatch, results)) > 1 - _MIN_SHARE:
        return []  # a grid of numbers
    if len({_roll(group[0]) for group in groups}) < len(groups):
        are_own = may_restart and all(_running(group) >= _MIN_SHARE for group in groups)
        return _side_by_side(headers, groups) if are_own else []
    entries = max(_orders(groups), key=_running)
    joins = (_follows(above[-1], below[0]) for above, below in pairwise(groups))
    is_one_table = entries != _orders(groups)[0] or any(joins) or headers
    if _running(entries) < _MIN_SHARE or not is_one_table:
        return []
    return [_joined(headers[:1], entries, len(groups))]


def _side_by_side(headers: list[Row], groups: list[_Group]) -> list[tree.Table]:
    return [_joined(headers[n : n + 1], group, 1) for n, group in enumerate(groups)]


def _joined(header: list[Row], entries: _Group, folds: int) -> tree.Table:
    head = [tuple(replace(cell, heads="column") for cell in row) for row in header]
    body = [tuple(replace(cell, heads=None) for cell in entry) for entry in entries]
    return tree.Table((*head, *body), len(head), folds=folds)


def _under(titles: list[Row], tables: list[tree.Table], starts: Sequence[int]) -> list[tree.Table]:
    """Header rows above the last may name the whole, or each table that stands in it."""
    for row in reversed(titles):
        over = [cell for cell in row for _ in range(cell.columns)]
        own = [over[start] for start in starts]
        kept = {cell.text for cell in own}
        is_each_named = len(kept) == 1 or len(tables) == len(own)
        if {cell.text for cell in row} - kept - {""} or not is_each_named:
            return []
        for n, table in enumerate(tables):
            top = (replace(own[n], columns=len(table.rows[-1])),)
            tables[n] = replace(table, rows=(top, *table.rows), header_rows=table.header_rows + 1)
    return tables


def _orders(groups: list[_Group]) -> tuple[_Group, _Group]:
    """Down each group in turn, and across the rows."""
    depth = range(max(map(len, groups)))
    across = [group[n] for n in depth for group in groups if n < len(group)]
    return [entry for group in groups for entry in group], across


def _in_likelier_order(groups: list[_Group]) -> _Group:
    def rising(entries: _Group) -> float:
        texts = (entry[0].text.casefold() for entry in entries)
        names = (text.zfill(9) if text[:1].isdigit() else text for text in texts)
        return _share(above <= below for above, below in pairwise(names))

    down, across = _orders(groups)
    return across if rising(across) > max(rising(down), 0.9) else down


def _are_names_and_amounts(groups: list[_Group]) -> bool:
    names = [entry[0].text for group in groups for entry in group]
    columns = (column for group in groups for column in list(zip(*group, strict=True))[1:])
    return (
        all(len(group) > 1 for group in groups[:-1])
        and all(groups)
        and len(set(names)) > _MIN_SHARE * len(names)
        and all(name and not _AMOUNT.fullmatch(name) for name in names[:: len(names) - 1])
        and _share(map(_AMOUNT.fullmatch, names)) < 1 - _MIN_SHARE
        and all(_share(_AMOUNT.fullmatch(c.text) for c in each) >= _MIN_SHARE for each in columns)
    )


def _roll(entry: Row) -> tuple[int, int] | None:
    """Its lowest and highest. On percentile dice, 00 is 100."""
    if not (found := _ROLL.fullmatch(entry[0].text)):
        return None
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
    return low, high


def _rolls_in(group: _Group) -> bool:
    return bool(group) and all(map(_roll, group))


def _follows(above: Row, below: Row) -> bool:
    """On d66, 21 follows 16."""
    last, first = (_roll(above) or (0, 0))[1], (_roll(below) or (0, 0))[0]
    return first == last + 1 or first == last // 10 * 10 + 11 > 20


def _running(entries: _Group) -> float:
    return _share(_follows(above, below) for above, below in pairwise(entries))


def _share(answers: Iterable[object]) -> float:
    found = [bool(answer) for answer in answers]
    return sum(found) / max(len(found), 1)


def _is_blank(cells: Sequence[tree.Cell]) -> bool:
    return not any(cell.blocks for cell in cells)
