"""XLSX workbooks: opens one within limits, and chooses a sheet."""

import io
import warnings
import zipfile
from itertools import islice
from typing import Any

import openpyxl

from kitgen.problems import KitError, Problem, Report, Source, refusal, series, suggest
from kitgen.sources.spreadsheet.rows import MAX_MARGIN_ROWS, Line
from kitgen.sources.spreadsheet.worksheet import Worksheet

_MAX_UNPACKED_BYTES = 50_000_000
_PICTURES = "xl/media/"


def split_workbook(data: bytes, shown: str, sheet: str | None, report: Report) -> list[Line]:
    """The rows of one sheet: the named one, or else the first that holds a table."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            _check_parts(data, shown, report)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            sheets = {one.title: one for one in book.worksheets}
            name = _choose(sheets, shown, report) if sheet is None else _find(sheet, sheets, shown)
            return Worksheet(sheets[name], shown).read(report)
    except KitError:
        raise
    except Exception:  # openpyxl raises whatever its XML happens to cause
        what = "this is not an XLSX workbook that can be read"
        hint = "Open it in a spreadsheet and save it again as XLSX or CSV, with no password."
        raise refusal(what, hint, Source(shown)) from None


def _check_parts(data: bytes, shown: str, report: Report) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if sum(part.file_size for part in parts) > _MAX_UNPACKED_BYTES:
        what = f"the workbook unpacks to more than the limit of {_MAX_UNPACKED_BYTES // 10**6} MB"
        raise refusal(what, "Save the one sheet as CSV.", Source(shown))
    if any(part.filename.startswith(_PICTURES) and part.file_size for part in parts):
        what = "pictures inside a workbook are not read"
        hint = "Save each as a file, and put its name in a cell."
        report.add(Problem(what, hint, Source(shown), warning=True))


def _find(wanted: str, sheets: dict[str, Any], shown: str) -> str:
    for name in sheets:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise refusal(f'there is no sheet named "{wanted}"', suggest(wanted, sheets), Source(shown))


def _choose(sheets: dict[str, Any], shown: str, report: Report) -> str:
    tops = {
        name: list(islice(Worksheet(sheet, shown).lines(), MAX_MARGIN_ROWS + 2))
        for name, sheet in sheets.items()
    }
    names = [name for name in sheets if tops[name]] or list(sheets)[:1]

    def promise(name: str) -> tuple[bool, bool]:
        is_table = sum(len(line.cells) > 1 for line in tops[name]) > 1
        return sheets[name].sheet_state == "visible", is_table

    chosen = max(names, key=promise)
    if len(names) > 1:
        others = series((f'"{name}"' for name in names if name != chosen), "or")
        what = f'the workbook has {len(names)} sheets, and "{chosen}" was read'
        report.add(Problem(what, f"Choose {others} with --sheet.", Source(shown), warning=True))
    return chosen
