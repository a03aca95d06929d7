"""A table with pipes or, if those cannot say what it is, as HTML with Markdown in its cells."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from kitgen.document import tree
from kitgen.document.tree import Blocks, Cell, Table
from kitgen.sources.elements.folded_tables import unfolded
from kitgen.sources.elements.tables import with_headers
from kitgen.writers.markdown.inlines import LineWriter

_MAX_LINED_UP = 100  # characters in a row
_RULES = {"left": "{}--", "centre": ":{}:", "right": "{}-:"}
_MARKUP = re.compile(r"[\\*_`~\[<&{\n]")


def write_table(table: Table, lines: LineWriter, blocks: Callable[[Blocks], str]) -> str:
    has_own_headers = with_headers(_with_plain_body(table)) != table.rows
    table = _folded(table)
    if table.header_rows != 1 or table.caption or has_own_headers or not _is_plain(table):
        are_told = table.header_rows and not has_own_headers  # as a reader tells rows' names
        return _html(_with_plain_body(table) if are_told else table, blocks)
    rows = [[lines.one_line(_inlines(cell)) for cell in row] for row in table.rows]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 3 * len(widths) > _MAX_LINED_UP:
        widths = [3] * len(widths)
    heads = zip(table.rows[0], widths, strict=True)
    rows.insert(1, [_RULES[cell.align].format("-" * (width - 2)) for cell, width in heads])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _with_plain_body(table: Table) -> Table:
    body = (tuple(replace(c, heads=None) for c in row) for row in table.rows[table.header_rows :])
    return replace(table, rows=(*table.rows[: table.header_rows], *body))


def _folded(table: Table) -> Table:
    """Side by side again, as print has it, if the reader will unfold that."""
    if table.folds == 1:
        return table
    header, body = (
        table.rows[: table.header_rows],
        _with_plain_body(table).rows[table.header_rows :],
    )
    depth = -(-len(body) // table.folds)
    groups = [body[start : start + depth] for start in range(0, len(body), depth)]
    blank = tuple(Cell(align=cell.align) for cell in body[0])
    rows = [
        *([*row] * len(groups) for row in header),
        *([c for entry in row for c in entry] for row in zip_longest(*groups, fillvalue=blank)),
    ]
    if [with_headers(each) for each in unfolded(rows, table.header_rows)] != [table.rows]:
        return table
    return replace(table, rows=tuple(map(tuple, rows)))


def _is_plain(table: Table) -> bool:
    def is_one_line(cell: Cell) -> bool:
        match cell.blocks:
            case () | (tree.Paragraph(role="body"),) | (tree.Drawing(),):
                return cell.columns == cell.rows == 1
        return False

    return all(is_one_line(cell) for row in table.rows for cell in row) and all(
        cell.align == top.align or not cell.blocks
        for row in table.rows
        for cell, top in zip(row, table.rows[0], strict=True)
    )


def _inlines(cell: Cell) -> tree.Inlines:
    match cell.blocks:
        case (tree.Paragraph(inlines),):
            return inlines
        case (tree.Drawing() as drawing,):
            return (drawing,)
    return ()


def _html(table: Table, blocks: Callable[[Blocks], str]) -> str:
    def row_of(cells: Sequence[Cell], is_header: bool) -> str:
        written = (_cell(cell, blocks(cell.blocks), is_header) for cell in cells)
        return f"<tr>{''.join(written)}</tr>"

    caption = _held(blocks((tree.Paragraph(table.caption),)))
    rows = (row_of(row, index < table.header_rows) for index, row in enumerate(table.rows))
    opening = f"<table>\n<caption>{caption}</caption>" if caption else "<table>"
    return "\n".join((opening, *rows, "</table>"))


def _cell(cell: Cell, content: str, is_header: bool) -> str:
    tag = "th" if cell.heads or is_header else "td"
    given = {"colspan": cell.columns, "rowspan": cell.rows, "align": cell.align}
    attributes = "".join(f' {key}="{v}"' for key, v in given.items() if v not in (1, "left"))
    return f"<{tag}{attributes.replace('centre', 'center')}>{_held(content)}</{tag}>"


def _held(markdown: str) -> str:
    """Within HTML, Markdown is sure to be read only between blank lines."""
    is_markup = _MARKUP.search(markdown) or re.match(r"([-#>]+|\d+\.)( |$)", markdown)
    return f"\n\n{markdown}\n\n" if is_markup else markdown
