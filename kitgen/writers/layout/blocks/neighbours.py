"""Tables with only headings between them are set alike, and small ones stand side by side."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.table_contents import is_for_writing_in
from kitgen.writers.layout.blocks.table_widths import line_up, needs_of
from kitgen.writers.layout.blocks.tables import size_to_fit
from kitgen.writers.layout.blocks.web_links import is_back_to_top
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.inline.lines import measure

_MAX_ACROSS = 3
_MAX_HEIGHT = 0.5  # of a page
_ROW_EMS = 1.9
_MIN_SHARE_UNWRAPPED = 0.6  # of a table's longest row


class Row(NamedTuple):
    """A block, or several that each take one of `across` places."""

    blocks: tree.Blocks
    across: int = 1
    table_size: float | None = None


def in_rows(blocks: tree.Blocks, frame: Frame) -> Iterator[Row]:
    if not frame.is_paged or len(blocks) < 2:
        yield from (Row((block,), 1, frame.table_size) for block in blocks)
        return
    for are_tables, group in groupby(blocks, lambda block: bool(_tables_of(block))):
        run = tuple(group)
        tables = [table for block in run for table in _tables_of(block)]
        if not are_tables or len(tables) == 1:
            yield from (Row((block,), 1, frame.table_size) for block in run)
            continue
        line_up(tables, frame.column())
        size = frame.table_size or min(size_to_fit(table, frame.widened()) for table in tables)
        fitting = [(block, _most_across(block, frame)) for block in run]
        for _, alike in groupby(fitting, lambda item: (item[1] > 1, type(item[0]))):
            small, counts = zip(*alike, strict=True)
            across = 2 if len(small) == 4 and min(counts) > 1 else min(*counts, len(small))
            for start in range(0, len(small), across):
                own = small[start : start + across]
                yield Row(own, across if own[1:] else 1, size)


def _tables_of(block: tree.Block) -> list[tree.Table]:
    """If it holds nothing else."""
    held = block.blocks if isinstance(block, tree.Section) else (block,)
    if not (held and isinstance(held[0], tree.Table)):
        return []
    tables = [each for each in held if isinstance(each, tree.Table)]
    is_alone = all(isinstance(b, tree.Table) or is_back_to_top(b) for b in held)
    return tables if is_alone else []


def _most_across(block: tree.Block, frame: Frame) -> int:
    table, *others = _tables_of(block)
    is_tall = len(table.rows) * _ROW_EMS * frame.size > frame.height * _MAX_HEIGHT
    if others or is_tall or frame.flow or not frame.depth or is_for_writing_in(table):
        return 1
    needs = needs_of(table, frame)
    width = max(sum(needs.least), sum(needs.most) * _MIN_SHARE_UNWRAPPED)
    if isinstance(block, tree.Section):
        if block.anchor in frame.context.openers:
            return 1
        scales = frame.layout.heading_scales
        style = frame.font(frame.size * scales[min(frame.depth + 1, len(scales) - 1)], "heavy")
        width = max(width, measure(block.heading.inlines, style, frame)[1])
    gutter = frame.size * frame.layout.column_gap
    return max(min(int((frame.width + gutter) / (width + gutter)), _MAX_ACROSS), 1)


def place_in(row: Row, frame: Frame) -> tuple[Frame, tuple[float, ...]]:
    """The frame for each of a row's blocks, and the left edge of each."""
    divided = replace(frame, table_size=row.table_size).in_columns(row.across)
    return divided.column(), divided.flow.lefts if divided.flow else (0,)
