"""How wide a table's columns should be."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.table_contents import number_columns
from kitgen.writers.layout.blocks.needs import Needs
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import measure

Placement = Sequence[Sequence[tuple[int, tree.Cell]]]

MIN_WRAPPED_EMS = 9
_MAX_UNBROKEN_WORD = 12  # in ems
_AIR = 1.2  # ems after the longest entry of a column of words
_MIN_SPARE = 7  # ems beside a table. With less, it looks like a full one that fell short.


def padding(frame: Frame) -> float:
    return frame.size * 0.5


def needs_of(table: tree.Table, frame: Frame) -> Needs:
    """A table of words is measured once, however many places are tried for it."""
    if frame.on_card:
        return column_needs(table.placed(), table.width, frame)
    known, key = frame.context.table_needs, (id(table), frame.size)
    if key in known:
        return known[key][1]
    needs = replace(column_needs(table.placed(), table.width, frame), numbers=number_columns(table))
    if all(isinstance(block, tree.Paragraph) for block in tree.children(table)):
        known[key] = table, needs  # the table is held, so that no other can take its identity
    return needs


def line_up(tables: Sequence[tree.Table], frame: Frame) -> None:
    """Neighbours with the same header get the same columns, if that leaves them all room."""
    for names, group in groupby(tables, tree.Table.column_names):
        alike = list(group)
        if not (any(names) and alike[1:]):
            continue
        each = [needs_of(table, frame) for table in alike]
        least = [max(widths) for widths in zip(*(needs.least for needs in each), strict=True)]
        most = [max(widths) for widths in zip(*(needs.most for needs in each), strict=True)]
        shared = Needs(least, most, frozenset.intersection(*(needs.numbers for needs in each)))
        for table in alike:
            if sum(least) <= frame.width and (id(table), frame.size) in frame.context.table_needs:
                frame.context.table_needs[id(table), frame.size] = table, shared


def fitted_width(needs: Needs, frame: Frame) -> float:
    width = sum(needs.most) + _AIR * frame.size * max(len(needs.most) - len(needs.numbers), 1)
    return width if frame.width - width >= _MIN_SPARE * frame.size else frame.width


def column_needs(placed: Placement, width: int, frame: Frame) -> Needs:
    sides, bold = 2 * padding(frame), replace(frame, weight="bold")
    least, most = [sides + frame.size / 2] * width, [sides + frame.size / 2] * width
    cells = sorted((item for row in placed for item in row), key=lambda item: item[1].columns)
    seen: set[tuple[int, int, bool, str]] = set()
    for column, cell in cells:
        match cell.blocks:
            case [tree.Paragraph([str(text)])]:
                if (key := (column, cell.columns, not cell.heads, text)) in seen:
                    continue
                seen.add(key)
        word, whole = extent(cell.blocks, bold if cell.heads else frame)
        spanned = range(column, column + cell.columns)
        for widths, need in (least, min(word, _MAX_UNBROKEN_WORD * frame.size)), (most, whole):
            lacking = need + sides + 0.1 - sum(widths[n] for n in spanned)
            for n in spanned:
                widths[n] += max(lacking, 0) / cell.columns
    return Needs(least, [max(pair) for pair in zip(least, most, strict=True)])


def extent(blocks: tree.Blocks, frame: Frame) -> tuple[float, float]:
    word = whole = 0.0
    for block in blocks:
        match block:
            case tree.Paragraph():
                sizes = measure(block.inlines, frame.style, frame)
            case tree.Drawing():
                full = measure((block,), frame.style, frame)[1]
                sizes = min(full, 4 * frame.size) if block.picture.imported else full, full
            case tree.List():
                inner = extent(tuple(tree.children(block)), frame)
                sizes = inner[0] + 2 * frame.size, inner[1] + 2 * frame.size
            case _:
                sizes = 8 * frame.size, frame.width
        word, whole = max(word, sizes[0]), max(whole, sizes[1])
    return word, whole
