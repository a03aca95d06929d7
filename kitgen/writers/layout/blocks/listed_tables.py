"""A table that is too wide for its page, as a list of its rows."""

from collections.abc import Sequence

from msgspec.structs import replace

from kitgen.document.tree import (
    Block,
    Blocks,
    Cell,
    Inlines,
    LineBreak,
    List,
    Paragraph,
    Span,
    Table,
)

_MAX_SHORT_VALUE = 8  # characters


def as_list(table: Table) -> Blocks:
    """Each cell follows its column's name. A name that no row would say is said once, first."""
    placed, names = table.placed(), table.column_names()
    rows = [[each for each in row if each[1].blocks] for row in placed[table.header_rows :]]
    said = {
        column
        for row in rows
        for column, cell in row
        if not cell.heads or names[column].casefold() in cell.text.casefold()
    }
    unsaid = dict.fromkeys(name for n, name in enumerate(names) if name and n not in said)
    leads = table.caption, (f"{', '.join(unsaid)}:",) if unsaid else ()
    items = tuple(_item([(names[column], cell) for column, cell in row]) for row in rows)
    return (
        *(Paragraph((Span("strong", lead),), source=table.source) for lead in leads if lead),
        List(items, source=table.source),
    )


def _item(cells: Sequence[tuple[str, Cell]]) -> Blocks:
    """The cells share a paragraph as far as they can, and short values share its lines."""
    blocks: list[Block] = []
    joint: Inlines | None = None  # to the last paragraph, if the next cell may continue it
    for name, cell in cells:
        first, *rest = cell.blocks
        if not isinstance(first, Paragraph):
            first, rest = Paragraph(()), [first, *rest]
        is_short = not cell.heads and 0 < len(cell.text) <= _MAX_SHORT_VALUE
        label = f"{name}:{chr(0xA0) if is_short else ' '}" if name else ""
        words = (Span("strong", first.inlines),) if cell.heads else (label, *first.inlines)
        if joint and isinstance(last := blocks[-1], Paragraph):
            between = joint if is_short else (LineBreak(),)
            blocks[-1] = replace(last, inlines=(*last.inlines, *between, *words))
        else:
            blocks.append(replace(first, inlines=words))
        blocks += rest
        joint = None if rest else ("; ",) if is_short else (LineBreak(),)
    return tuple(blocks)
