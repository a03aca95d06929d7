"""XLSX workbooks, with each cell as the spreadsheet shows it."""

import datetime
import io
import re
import warnings
import zipfile
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

import openpyxl

from kitgen.problems import KitError, Problem, Report, Source, refusal, series, suggest
from kitgen.sources.delimited import Lines

_LARGEST_UNPACKED = 200_000_000
_MOST_CELLS = 5_000_000


def split_workbook(data: bytes, shown: str, sheet: str | None, report: Report) -> Lines:
    """The rows of one sheet: the named one, or else the first that has anything on it."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            return _read(data, shown, sheet, report)
    except KitError:
        raise
    except Exception:  # openpyxl raises whatever its XML happens to cause
        cure = "Open it in a spreadsheet and save it again as XLSX or CSV, with no password."
        raise refusal("this is not a workbook that can be read", cure, Source(shown)) from None


def _read(data: bytes, shown: str, wanted: str | None, report: Report) -> Lines:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED:
            what = f"the workbook unpacks to over {_LARGEST_UNPACKED // 10**6} MB"
            raise refusal(what, "Save the one sheet as CSV.", Source(shown))
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # some programs state them wrongly
    if wanted is None:
        name = _choose(sheets, shown, report)
    else:
        name = next((n for n in sheets if n.strip().casefold() == wanted.strip().casefold()), "")
        if not name:
            what = f'there is no sheet named "{wanted}"'
            raise refusal(what, suggest(wanted, sheets), Source(shown))
    lines: Lines = []
    cells = 0
    for number, row in enumerate(sheets[name].iter_rows(), 1):
        cells += len(row) + 1
        if cells > _MOST_CELLS:
            what = f"the sheet has over {_MOST_CELLS:,} cells"
            raise refusal(what, "Delete the unused rows and columns.", Source(shown, number))
        lines.append((Source(shown, number), [_shown(cell) for cell in row]))
    _check_formulas(data, name, lines, report)
    return lines


def _choose(sheets: dict[str, Any], shown: str, report: Report) -> str:
    def rows_filled(sheet: Any) -> int:
        rows = islice(sheet.iter_rows(values_only=True), 1000)
        return sum(sum(value is not None for value in row) > 1 for row in rows) or any(
            any(row) for row in islice(sheet.iter_rows(values_only=True), 1000)
        )

    filled = {n: rows_filled(s) for n, s in sheets.items() if s.sheet_state == "visible"}
    names = [name for name, rows in filled.items() if rows] or list(sheets)
    name = next((name for name in names if filled.get(name, 0) > 1), names[0])
    if len(names) > 1:
        others = series((f'"{other}"' for other in names if other != name), "or")
        what = f'the workbook has {len(names)} sheets, and "{name}" was read'
        report.add(Problem(what, f"Choose {others} with --sheet.", Source(shown), warning=True))
    return name


def _check_formulas(data: bytes, name: str, lines: Lines, report: Report) -> None:
    """A workbook that a program wrote may hold formulas that were never worked out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(n) for n in archive.namelist() if "worksheets/" in n)
        if not any(
            re.search(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>', part)
            for part in parts
        ):
            return
    sheet: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[name]
    sheet.reset_dimensions()
    for (place, values), row in zip(lines, sheet.iter_rows(), strict=False):
        for value, cell in zip(values, row, strict=False):
            if not value and cell.data_type == "f":
                cure = "Open the workbook in a spreadsheet and save it, which works it out."
                report.add(Problem(f"the formula in {cell.coordinate} has no value", cure, place))


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return re.sub(r"\r\n?|_x000D_\n?", "\n", value or "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "General")
    return str(value)


def _number(value: float, formats: str) -> str:
    """A number under the common cell formats: padding, decimals, per cent, fractions, signs."""
    exact = Decimal(f"{value:.15g}")
    sections = formats.split(";")
    index = 1 if value < 0 and len(sections) > 1 else 2 if not value and len(sections) > 2 else 0
    pattern = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", sections[index])
    pattern = re.sub(r'\[[^\]]*\]|[_*].|["\\]', "", pattern)
    if "?/" in pattern:
        whole, part = divmod(Fraction(abs(exact)).limit_denominator(999), 1)
        return "-" * (value < 0) + (f"{whole or ''} {part}".strip() if part else str(whole))
    match = re.fullmatch(r"([^#0]*)([#0,]+)(?:\.([0#]+))?([^#0]*)", pattern)
    if not match or "E+" in pattern:
        return f"{exact:f}"
    before, integer, decimals, after = match.groups("")
    scaled = abs(exact) * (100 if "%" in pattern else 1)
    rounded = scaled.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    digits, _, fraction = f"{rounded:{',' * (',' in integer)}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    number = digits.zfill(integer.count("0")) + (f".{fraction}" if fraction else "")
    return f"{'-' * (value < 0 and index == 0)}{before}{number}{after}".strip()
