"""Tables, with their headers and spans. On a page, one that does not fit is shown row by row."""

import re
from collections.abc import Sequence

from kitgen.document.table_contents import is_for_writing_in, number_columns, with_figures_aligned
from kitgen.document.tree import Cell, Drawing, Paragraph, Table, walk
from kitgen.document.words.languages import is_right_to_left
from kitgen.writers.html.context import Context
from kitgen.writers.html.inlines import write_inlines
from kitgen.writers.html.markup import element, escape, reflowing, scrolling, spoken_text, xml_safe

_SCOPES = {"column": "col", "row": "row"}
_ROLES = {
    "table": "table",
    "thead": "rowgroup",
    "tbody": "rowgroup",
    "tr": "row",
    "td": "cell",
    "col": "columnheader",
    "row": "rowheader",
}
_MAX_LABEL = 100  # characters, since it is repeated in every row
_MORE_THAN_WORDS = re.compile("<(a|img|svg|input|textarea) ")


def write_table(table: Table, context: Context) -> str:
    """A summary stands before its table: in the caption, it would be heard again as the name."""
    caption = write_inlines(table.caption, context)
    summary = element("p", escape(table.summary), class_="summary") if table.summary else ""
    about = (element("p", caption, class_="caption") if caption else "") + summary
    if not any(table.rows):
        return about
    is_in_text = context.panel is None
    if is_in_text and not is_right_to_left(context.shared.medium.labels.language):
        table = with_figures_aligned(table, number_columns(table))
    content = _rows(table, context)
    if caption and not summary:
        about, content = "", element("caption", caption) + content
    fitted = "width:auto" if is_in_text and not is_for_writing_in(table) else None
    whole = table_element("table", content, context, style=fitted)
    if context.shared.is_epub:
        return about + scrolling(whole)
    return about + reflowing(whole, context.shared.widths.table(table))


def table_element(name: str, content: str, context: Context, **attributes: str | int | None) -> str:
    """With its role, which some browsers drop from a table that is not displayed as one."""
    role = None if context.shared.is_epub else _ROLES[str(attributes.get("scope") or name)]
    return element(name, content, **attributes, role=role)


def _rows(table: Table, context: Context) -> str:
    head = table.header_rows
    # A cell cannot span out of a thead, so such a table has its header rows in its body.
    if any(n + cell.rows > head for n, row in enumerate(table.rows[:head]) for cell in row):
        head = 0
    rows = _labelled_rows(table, context)
    header, body = "".join(rows[:head]), "".join(rows[head:])
    is_cut = any(len(_words(cell)) > _MAX_LABEL for row in table.rows[:head] for cell in row)
    labels_say_all = body and not (is_cut or _MORE_THAN_WORDS.search(header))
    kind = "repeated" if labels_say_all and not context.shared.is_epub else None
    return (header and table_element("thead", header, context, class_=kind)) + (
        body and table_element("tbody", body, context)
    )


def _labelled_rows(table: Table, context: Context) -> list[str]:
    """Each can be read alone: a cell has its headers' words, and a row those that span into it."""
    placed, is_page = table.placed(), not context.shared.is_epub
    headers: dict[int, list[str]] = {}
    spanning: dict[int, list[str]] = {}
    rows = []
    for index, row in enumerate(placed):
        cells = ""
        for first, cell in row:
            columns, label = range(first, first + cell.columns), ""
            if index < table.header_rows:
                for column in columns:
                    headers.setdefault(column, []).append(_words(cell))
            elif is_page:
                if cell.columns < table.width or table.width == 1:
                    label = _label([words for n in columns for words in headers.get(n, ())])
                for below in range(index + 1, index + cell.rows):
                    spanning.setdefault(below, []).append(label + _words(cell))
            cells += _cell(cell, label, context)
        above = "&#10;".join(map(escape, spanning.get(index, ()))) or None
        rows.append(table_element("tr", cells, context, data_above=above) + "\n")
    return rows


def _label(headers: Sequence[str]) -> str:
    words = ", ".join(dict.fromkeys(filter(None, headers)))
    return words and (
        f"{words} " if words.endswith((":", "\N{FULLWIDTH COLON}", "?")) else f"{words}: "
    )


def _words(cell: Cell) -> str:
    shown = (block for block, _ in walk(cell.blocks) if isinstance(block, Paragraph | Drawing))
    words = " ".join(spoken_text(b.inlines if isinstance(b, Paragraph) else (b,)) for b in shown)
    return words.strip() if len(words) <= _MAX_LABEL else f"{words[:_MAX_LABEL]}…"


def _cell(cell: Cell, label: str, context: Context) -> str:
    match cell.blocks:
        case (Paragraph(inlines, "body"),):
            content = write_inlines(inlines, context)
            has_words = bool(spoken_text(inlines))
        case _:
            content = context.write_blocks(cell.blocks, context)
            has_words = bool(xml_safe(content).strip())
    scope = _SCOPES[cell.heads] if cell.heads and has_words else None
    return table_element(
        "th" if scope else "td",
        content,
        context,
        scope=scope,
        colspan=cell.columns if cell.columns > 1 else None,
        rowspan=cell.rows if cell.rows > 1 else None,
        class_=None if cell.align == "left" else f"to-{cell.align}",
        data_label=escape(label) or None,
    )
