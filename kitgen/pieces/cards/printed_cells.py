"""A list's headers and cells as a player should read them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kitgen.document.words.labels import Labels
from kitgen.pieces.cards.column_labels import label_of
from kitgen.pieces.cards.column_roles import Roles
from kitgen.pieces.cards.machine_cells import FORMULA_ERROR, TRUTHS, WEB_ADDRESS
from kitgen.problems import Problem, Report
from kitgen.sources.spreadsheet.read import Row, Spreadsheet
from kitgen.sources.spreadsheet.rich_text import RichText, Role, Run

ROLE_TAGS: dict[Role, str] = {
    "strong": "b",
    "emphasis": "i",
    "strike": "s",
    "subscript": "sub",
    "superscript": "sup",
}
_ROLES: dict[str, Role] = {"strong": "strong", "em": "emphasis"}
_ROLES |= {tag: role for role, tag in ROLE_TAGS.items()}
_BREAK = re.compile(r" *(?:<br ?/?>\n?|\\n(?![a-z])) *", re.IGNORECASE)
# Stars inside a word, as in "d**n", are no markup.
_PAIR = re.compile(
    r"(?<![A-Za-z0-9*])\*\*(?P<starred>[^\s*](?:[^*]{0,2000}?[^\s*])?)\*\*(?!\*)"
    rf"|<(?P<tag>{'|'.join(_ROLES)})>(?P<tagged>.{{1,2000}}?)</(?P=tag)>",
    re.IGNORECASE | re.DOTALL,
)
_ERROR = Problem(
    "a formula's error was left off its card", "Fix the formula.", warning=True, recurs=True
)
_WEB_PICTURE = Problem(
    "a picture on the web was left off its card, since kitgen fetches nothing",
    "Save it beside the list, and put the file's name in the cell.",
    warning=True,
    recurs=True,
)


def as_printed(
    sheet: Spreadsheet, roles: Roles, labels: Labels, report: Report, *, markdown: bool | None
) -> Spreadsheet:
    """With the same rows and columns. Conditions and options go by the list as it was written."""
    worded = {roles.title, roles.back, *roles.printed}
    used = {*worded, roles.image, roles.description, roles.colour, *roles.web_pictures}

    def printed(column: int, cell: str, row: Row) -> str:
        if not cell or column not in used:
            return cell
        if FORMULA_ERROR.fullmatch(cell):
            if sheet.name:  # a workbook's reader has warned, and named the cells
                report.remark("The errors of formulas were left off the cards.")
            else:
                report.add(_ERROR.at(row.source, cell))
            return ""
        if column in (roles.image, roles.back, *roles.web_pictures) and WEB_ADDRESS.fullmatch(cell):
            report.add(_WEB_PICTURE.at(row.source))
            return ""
        if column in roles.flags:
            return labels.yes if TRUTHS[cell.casefold()] else labels.no
        return _with_plain_markup(cell) if markdown is None and column in worded else cell

    rows = (
        Row(tuple(printed(n, cell, row) for n, cell in enumerate(row.cells)), row.source)
        for row in sheet.rows
    )
    return replace(sheet, columns=tuple(map(label_of, sheet.columns)), rows=tuple(rows))


def _with_plain_markup(cell: str) -> str:
    """Only what nobody types for its own sake. `2*3*4`, `<player>` and `____` stay as they are."""
    if not (_BREAK.search(cell) or _PAIR.search(cell)):
        return cell
    runs = cell.runs if isinstance(cell, RichText) else [(cell, frozenset[Role]())]
    return RichText(run for text, roles in runs for run in _runs(_BREAK.sub("\n", text), roles))


def _runs(text: str, roles: frozenset[Role]) -> Iterator[Run]:
    end = 0
    for pair in _PAIR.finditer(text):
        role = _ROLES.get((pair["tag"] or "").casefold(), "strong")
        yield text[end : pair.start()], roles
        yield from _runs(pair["starred"] or pair["tagged"], roles | {role})
        end = pair.end()
    yield text[end:], roles
