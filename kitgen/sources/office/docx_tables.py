"""The tables of a Word document (ECMA-376, part 1, 17.4)."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element as Xml

from kitgen.problems import Private
from kitgen.sources.elements.element import Element
from kitgen.sources.office.docx_styles import Styles, is_on, value
from kitgen.sources.office.markup import Content, whole_number
from kitgen.sources.office.paragraphs import Paragraphs

# Word 2007 writes a table's look as bits, and later versions by name too.
_LOOK_BITS = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100}
_MAX_COLUMNS = 63  # Word has no more
_Cell = tuple[int, Xml, Content]  # its column, and what was read in it
ReadCell = Callable[[Xml, bool], Content]  # given whether the table's style hides its text


def read_table(xml: Xml, styles: Styles, paragraphs: Paragraphs, read_cell: ReadCell) -> Content:
    number, rows, omissions = paragraphs.count, list[Element](), paragraphs.omissions
    look, style = _look(xml), value(xml, "tblPr/tblStyle")
    above: dict[int, Element] = {}
    written = list(_within(xml, "tr"))
    for index, row in enumerate(written):
        if row.find("trPr/del") is not None:
            omissions.leave_out(Private.DELETION)
            continue
        is_header = is_on(value(row, "trPr/tblHeader")) or (not index and "firstRow" in look)
        made, counts = Element("tr", paragraphs.count), (omissions.count, omissions.shown)
        kept = [cell for cell in _within(row, "tc") if cell.find("tcPr/cellDel") is None]
        cells, column = list[_Cell](), whole_number(value(row, "trPr/gridBefore"), 0)
        with omissions.hiding(when=is_on(value(row, "trPr/hidden"))):
            for n, cell in enumerate(kept):
                regions = _regions(look, index, len(written), n, len(kept))
                cells.append((column, cell, read_cell(cell, styles.hides_cell(style, regions))))
                column += _span(cell)
        if omissions.count > counts[0] and omissions.shown == counts[1]:  # all of it is hidden
            above = {at: above[at] for at, cell, _ in cells if at in above and _goes_on(cell)}
            continue
        above = _fill(made, row, cells, above, "th" if is_header else "td")
        rows.append(made)
    return [Element("table", number, {}, [Element("tbody", number, {}, [*rows])])] if rows else []


def _fill(
    made: Element, row: Xml, cells: list[_Cell], above: dict[int, Element], tag: str
) -> dict[int, Element]:
    """Gives the cell that stands in each column, which may have started in a row above."""

    def gap(side: str) -> None:
        columns = min(whole_number(value(row, f"trPr/{side}"), 0), _MAX_COLUMNS)
        made.children += [Element(tag, made.line) for _ in range(columns)]

    here: dict[int, Element] = {}
    gap("gridBefore")
    for column, cell, content in cells:
        if _goes_on(cell) and column in above:
            here[column] = _widened(above[column], "rowspan", 1)
        elif _goes_on(cell, "hMerge") and here:
            _widened(next(reversed(here.values())), "colspan", _span(cell))
        else:
            spans = {"colspan": str(_span(cell)), "rowspan": "1"}
            here[column] = Element(tag, made.line, spans, content)
            made.children.append(here[column])
    gap("gridAfter")
    return here


def _span(cell: Xml) -> int:
    return whole_number(value(cell, "tcPr/gridSpan"), 1)


def _goes_on(cell: Xml, merge: str = "vMerge") -> bool:
    return value(cell, f"tcPr/{merge}") not in (None, "restart")


def _widened(cell: Element, span: str, more: int) -> Element:
    cell.attributes[span] = str(int(cell.get(span)) + more)
    return cell


def _look(table: Xml) -> set[str]:
    look = next(iter(table.findall("tblPr/tblLook")), table)
    bits = int(look.get("val", "0"), 16)
    return {name for name, bit in _LOOK_BITS.items() if is_on(look.get(name, str(bits & bit)))}


def _regions(look: set[str], row: int, rows: int, column: int, columns: int) -> list[str]:
    """The parts of a table style that apply to a cell."""
    edges = {
        "firstRow": "firstRow" in look and row == 0,
        "lastRow": "lastRow" in look and row == rows - 1,
        "firstCol": "firstColumn" in look and column == 0,
        "lastCol": "lastColumn" in look and column == columns - 1,
    }
    return ["wholeTable", *(name for name, applies in edges.items() if applies)]


def _within(parent: Xml, tag: str) -> Iterator[Xml]:
    """Content controls and custom XML may stand round a row or a cell."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _within(child, tag)
