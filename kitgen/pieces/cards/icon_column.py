"""A list's column of icons' names."""

from kitgen.document.icons import Icons
from kitgen.document.tree import Drawing
from kitgen.problems import Problem, Report
from kitgen.sources.spreadsheet.read import Spreadsheet

_MAX_TOLD = 10  # since finding the nearest names is slow


def icons_of(
    sheet: Spreadsheet, column: int | None, icons: Icons, report: Report
) -> dict[str, Drawing]:
    """By each cell that names one. A column in which few do holds other symbols, and is printed."""
    if column is None:
        return {}
    places = {row.cells[column]: row.source for row in reversed(sheet.rows) if row.cells[column]}
    found = {cell: icon for cell in places if (icon := icons.find(cell.strip("{}")))}
    unknown = [cell for cell in reversed(places) if cell not in found]
    if 3 * len(found) < len(places):
        first, header = unknown[0][:40], sheet.columns[column]
        report.remark(
            f'"{header}" is printed as words, since "{first}" is no icon. {icons.hint(first)}'
        )
        return {}
    for cell in unknown[:_MAX_TOLD]:
        what = f'there is no icon named "{cell[:40]}", so the name is printed'
        report.add(Problem(what, icons.hint(cell[:40]), places[cell], warning=True))
    return found
