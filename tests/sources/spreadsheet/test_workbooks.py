"""Each CSV in workbooks/ is what LibreOffice 7.4 shows for the XLSX of the same name:

    soffice --headless --convert-to 'csv:Text - txt - csv (StarCalc):44,34,76' NAME.xlsx

The ODS files are those workbooks as it saves them.
"""

import csv
import io
import re
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.problems import KitError, Report
from kitgen.sources.spreadsheet.cell_formats import number_as_shown
from kitgen.sources.spreadsheet.read import joined, read_spreadsheets
from support.archives import cell, ods, rezipped, row, zipped

WORKBOOKS = Path(__file__).parent / "workbooks"


def read(content, **options):
    Path("deck.bin").write_bytes(content)
    sheet = joined(read_spreadsheets(Path("deck.bin"), report := Report(), **options))
    report.stop_if_failed()
    rows = [list(sheet.columns), *(list(row.cells) for row in sheet.rows)]
    return rows, "\n".join(map(str, report.warnings))


def saved(name):
    return (WORKBOOKS / name).read_bytes()


def changed(name, part, change):
    return rezipped(WORKBOOKS / name, part, change)


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("fmts.xlsx", {6, 70, 76, 77, 78, 81, 82, 83, 84, 86, 104}),
        ("signs.xlsx", {88, 102, 104, 106}),
        ("fmts.ods", set()),
    ],
)
def test_a_cell_is_what_libreoffice_shows_or_is_named_in_a_warning(name, named):
    rows, warned = read(saved(name))
    shown = csv.reader(io.StringIO(saved(f"{Path(name).stem}.csv").decode()))
    differing = {
        number: (ours, theirs[1])
        for number, (ours, theirs) in enumerate(zip(rows, shown, strict=True), 1)
        if "".join(ours[1].split()) != "".join(theirs[1].split())
    }
    assert differing.keys() == named, differing
    assert named <= set(map(int, re.findall(r"\bB(\d+)", warned)))


@pytest.mark.parametrize("name", ["strict.xlsx", "lo-filter.xlsx"])
def test_strict_ooxml_and_a_filtered_sheet_are_read(name):
    lantern, rope = ["Lantern", "See one room further.", "2"], ["Rope", "Climb down a pit.", "1"]
    assert read(saved(name)) == ([["Name", "Text", "Cost"], lantern, rope], "")


@pytest.mark.parametrize("name", ["strike.xlsx", "strike.ods"])
def test_struck_and_raised_digits_are_kept_apart(name):
    runs = read(saved(name))[0][1][1].runs
    assert [(text, *roles) for text, roles in runs] == [
        *(("Gain ",), ("3", "strike")),
        *([("2",), (" gold, area 10",)] if "xlsx" in name else [("2 gold, area 10",)]),
        ("2", "superscript"),
    ]


def test_an_ods_repeats_merges_and_hides_as_an_xlsx_does():
    comment = "<office:annotation><text:p>private</text:p></office:annotation>"
    rows = (
        row(cell("Name"), cell("A"), cell("B")),
        row(
            cell("Elf", 'table:number-rows-spanned="2"'),
            cell("1", 'table:number-columns-repeated="2"'),
        ),
        row("<table:covered-table-cell/>", cell("a<text:s/>b<text:line-break/>c")),
        row(
            f"<table:table-cell>{comment}<text:p>Orc</text:p></table:table-cell>",
            cell(3),
            attributes='table:visibility="filter"',
        ),
        row(
            '<table:table-cell table:number-columns-repeated="16384"/>',
            attributes='table:number-rows-repeated="1048000"',
        ),
    )
    table, warned = read(ods(Cards="".join(rows)))
    assert table[1:] == [["Elf", "1", "1"], ["Elf", "a b\nc", ""], ["Orc", "3", ""]]
    assert "row 4 is hidden" in warned


@pytest.mark.parametrize("wanted", ["all", ["Foes", "loot"]])
def test_several_sheets_are_one_table_and_a_row_names_its_sheet(wanted):
    book = openpyxl.Workbook()
    for name, rows in {"Foes": [["Name", "Hits"], ["Orc", 2]], "Loot": [["name"], ["Gem"]]}.items():
        sheet = book.create_sheet(name)
        for each in rows:
            sheet.append(each)
    book.save("deck.xlsx")
    table = joined(read_spreadsheets(Path("deck.xlsx"), Report(), sheet=wanted))
    assert [(each.cells, str(each.source)) for each in table.rows] == [
        (("Orc", "2"), "deck.xlsx[Foes]:2"),
        (("Gem", ""), "deck.xlsx[Loot]:2"),
    ]


def with_rows(rows):
    end = b"</sheetData>"
    return changed("strict.xlsx", "xl/worksheets/sheet1.xml", lambda x: x.replace(end, rows + end))


REFUSED = {
    "20,000 rows": lambda: with_rows(b"<row><c><v>1</v></c></row>" * 100_000),
    "of 20,000 rows": lambda: ods(
        A=row(cell(1), attributes='table:number-rows-repeated="999999999"')
    ),
    "500 filled columns": lambda: ods(A=row(cell(1, 'table:number-columns-repeated="999999999"'))),
    "250,000 XML elements in a row": lambda: with_rows(b"<row>" + b"<c/>" * 250_001 + b"</row>"),
    "that can be read": lambda: ods('<!DOCTYPE a [<!ENTITY b "c">]>', A=row(cell("&b;"))),
    "a Word document": lambda: zipped({"word/document.xml": ""}),
    "an OpenDocument text": lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
    "Apple Numbers": lambda: zipped({"Index/Document.iwa": ""}),
    "a ZIP archive": lambda: zipped({"cards.csv": "Name"}),
    "a PDF": lambda: b"%PDF-1.7\n",
    "an image": lambda: b"\x89PNG\r\n",
    "a web page": lambda: b"<!DOCTYPE html><table>",
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_is_past_a_limit_or_of_another_kind_is_named(words):
    with pytest.raises(KitError, match=words):
        read(REFUSED[words]())


@settings(max_examples=60)
@given(st.integers(0, 2500), st.text('0123456789<>"/-st', max_size=3))
def test_a_damaged_ods_gives_a_table_or_a_problem(back, damage):
    def spoilt(xml):
        at = len(xml) - back
        return xml[:at] + damage.encode() + xml[at + len(damage) :]

    try:
        rows, _ = read(changed("strike.ods", "content.xml", spoilt))
    except KitError as error:
        assert all(problem.cure and problem.source for problem in error.problems)
    else:
        assert len({len(each) for each in rows}) == 1


CODES = [*'0#?.,;%/ "\\@_*ymdhs5', "E+", "[h]", "[>1]", "[Red]", "General", "AM/PM", "[$-407]"]


@settings(max_examples=500)
@given(st.floats(-1e18, 1e18), st.lists(st.sampled_from(CODES), max_size=10).map("".join))
def test_any_format_gives_text(value, code):
    text, doubt = number_as_shown(value, code, datetime(1899, 12, 30))
    assert isinstance(text, str) and (doubt is None or doubt.cure)
