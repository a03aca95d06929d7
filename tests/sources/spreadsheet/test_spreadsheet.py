import csv
import datetime
import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.problems import KitError, Report
from kitgen.sources.game_folder import GameFolder
from kitgen.sources.spreadsheet.read import joined, read_spreadsheets

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are not here")

DECK = [
    ["Name", "Qty", "Cost", "Text"],
    ["Zoë’s Café", "2", "1,5", 'Say "boo", then draw;\ndiscard.'],
    ["007", "1", "1/2", "art\\new.png"],
    ["Elf", "4", "2,25", "Heal, then hide, then run"],
]


def written(rows=DECK, separator=",", end="\n", **options):
    file = io.StringIO()
    for row in rows:
        csv.writer(file, delimiter=separator, lineterminator="\n", **options).writerow(row)
        file.seek(file.tell() - 1)
        file.write(end)
    return file.getvalue()


def workbook(rows=DECK, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def load(content, **options):
    Path("deck.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    report = Report()
    sheet = joined(read_spreadsheets(Path("deck.csv"), report, **options))
    report.stop_if_failed()
    return sheet, "\n".join(map(str, report.warnings))


def read(content, **options):
    """The header and rows as lists, and the warnings."""
    sheet, warned = load(content, **options)
    return [list(sheet.columns), *(list(row.cells) for row in sheet.rows)], warned


SAME = {
    "clean": written(),
    **{name: written().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    **{f"separator {mark!r}": written(separator=mark) for mark in ";\t|"},
    "sep=;": "\ufeffsep=;\r\n" + written(separator=";"),
    "CRLF": written().replace("\n", "\r\n"),
    "CR": written().replace("\n", "\r"),
    "CRCRLF": written(end="\r\r\n"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "padded quotes": written(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "no last line end": written().rstrip(),
    "blank rows": "\n,,,\n" + written(end="\n \n,,,\n"),
    "stray spaces": written([[f" {cell}\xa0" for cell in row] for row in DECK]),
    "empty columns": written([["", *row, *[""] * 1000] for row in DECK]),
    "joined files": written(DECK[:2]) + "\ufeff" + written(DECK[:1] + DECK[2:]),
    "code fence": f"```csv\n{written()}```\n",
    "decomposed": written().replace("é", "e\u0301"),
    "workbook": workbook(),
    "workbook with empty columns": workbook([[None, *row, *[""] * 1000] for row in DECK]),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_gives_the_same_table(form):
    assert read(SAME[form]) == (DECK, "")


GUESSED = {
    "Windows-1252": (written().encode("cp1252"), "Windows-1252.*--encoding"),
    "title": ("My deck\n" + written(), "csv:2.*title.*--no-header"),
    "title with a comma": ("My deck, v2\n" + written(), "title"),
    "title over semicolons": ("My deck, v2\n\n" + written(separator=";"), "title"),
    "padded titles": (written([["Deck", "", "", ""], ["Draft", "3", "", ""], *DECK]), "title"),
    "group names": (written([["Details", "Values", "", ""], *DECK]), "title"),
    "merged title": (workbook([["Deck"], *DECK], lambda s: s.merge_cells("A1:D1")), "title"),
    "total": (written([*DECK, ["Total", "7", "", ""]]), "csv:6.*adds up"),
    "unlabelled total": (workbook([*DECK, [None, 7]]), "csv:5.*adds up"),
    "note": (written() + "\nNote: not final\nAsk Sam\n", "csv:7.*notes"),
    "total and note": (written() + "Total,7\n\nPrint these on card.\n", "(?s)notes.*adds up"),
    "units": (written([DECK[0], ["", "-", "(gold)", ""], *DECK[1:]]), "csv:2.*units"),
    "hidden row": (workbook(change=lambda s: s.row_dimensions.group(3, hidden=True)), "row 3 is"),
}


@pytest.mark.parametrize("form", GUESSED)
def test_a_guess_gives_the_same_table_and_says_so(form):
    content, warning = GUESSED[form]
    rows, warned = read(content)
    assert rows == DECK
    assert re.search(warning, warned)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Name\nElf\nOrc", [["Elf"], ["Orc"]]),
        ("Prompt\nYes, please.\nNo, thanks.", [["Yes, please."], ["No, thanks."]]),
        ("Prompt\nElf\nRed, white\nOrc; big", [["Elf"], ["Red, white"], ["Orc; big"]]),
        ("Cost\n1,5\n2,5", [["1,5"], ["2,5"]]),
        ("Name\nElf, tall", [["Elf, tall"]]),
        ("Name,Qty\nElf,2", [["Elf", "2"]]),
        ("Name,Qty\n", []),
        ("Name, Qty\nElf, 2\nOrc, 3", [["Elf", "2"], ["Orc", "3"]]),
        ("Name;Cost, gold\nElf;1,5\nOrc;2,5", [["Elf", "1,5"], ["Orc", "2,5"]]),
        ("Name,Tags\nElf,a;b;c\nOrc,d;e;f", [["Elf", "a;b;c"], ["Orc", "d;e;f"]]),
        ("Name,Text,Cost\nElf\nOrc,Big", [["Elf", "", ""], ["Orc", "Big", ""]]),
        ("Name,Text\nElf,\nOrc,\nImp,Small", [["Elf", ""], ["Orc", ""], ["Imp", "Small"]]),
        (
            'Name,Text\nElf,"Run!" she said\nOrc,6" tall',
            [["Elf", '"Run!" she said'], ["Orc", '6" tall']],
        ),
        ('Name,Text\nElf,"a ""b"" , c"', [["Elf", 'a "b" , c']]),
        ("Name,Text,\nElf,Tall,check\nOrc,Big,", [["Elf", "Tall", "check"], ["Orc", "Big", ""]]),
        ("Name,1,2\nElf,3,4", [["Elf", "3", "4"]]),
        ("Held,Stärke\nElf,3", [["Elf", "3"]]),
        ("Name,Qty\nA,1\nB,1\nC,2", [["A", "1"], ["B", "1"], ["C", "2"]]),
    ],
)
def test_small_and_hand_typed_files_are_read_as_meant(text, rows):
    table, warned = read(text)
    assert (table[1:], warned) == (rows, "")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Elf,2\nOrc,3", [["Elf", "2"], ["Orc", "3"]]),
        ("Elf,2", [["Elf", "2"]]),
        ("Elf;1,5\nOrc;2,5", [["Elf", "1,5"], ["Orc", "2,5"]]),
        ("Zap,Effect,1\nPow,Effect,2", [["Zap", "Effect", "1"], ["Pow", "Effect", "2"]]),
        ("Elf,Ally\nOrc,Ally", [["Elf", "Ally"], ["Orc", "Ally"]]),
        ("Elf,Draw two cards.\nOrc,Hit", [["Elf", "Draw two cards."], ["Orc", "Hit"]]),
        ("Elf,elf.png\nOrc,orc.png", [["Elf", "elf.png"], ["Orc", "orc.png"]]),
        ("Who are you, really?\nWhy?\nHow?", [["Who are you, really?"], ["Why?"], ["How?"]]),
    ],
)
def test_a_file_with_no_header_loses_no_row(text, rows):
    table, warned = read(text)
    assert table == [[""] * len(rows[0]), *rows]
    assert "use --header" in warned


@pytest.mark.parametrize(
    "first", ["Fireball,Deal X damage to one foe.,X", "Map,Text,Look at the rooms.", "Zap,Burn,X"]
)
def test_a_first_card_is_never_taken_for_the_header_in_silence(first):
    assert "header" in read(f"{first}\nRope,Climb,1\nLamp,See,4")[1]


def test_cells_beyond_the_header_are_left_out_with_a_warning():
    rows, warned = read("Name,Text\nElf,Tall, thin\nOrc,Big, bad\nImp,Small")
    assert rows[1:] == [["Elf", "Tall"], ["Orc", "Big"], ["Imp", "Small"]]
    assert re.search('csv:2: .*left out \\("thin"\\), and 1 more, at line 3', warned)


def test_repeated_column_names_get_keys_of_their_own():
    sheet, _ = load("Name,Cost 3" + ",Cost" * 400 + "\na" + ",1" * 401)
    assert sheet.keys[:5] == ["name", "cost_3", "cost", "cost_2", "cost_4"]
    assert len(set(sheet.keys)) == 402


def test_an_option_settles_a_doubtful_header():
    assert "--no-header" in read("Apple\nPear")[1]
    assert read("Apple\nPear", header=False) == ([[""], ["Apple"], ["Pear"]], "")
    assert read("Elf,2\nOrc,3", header=True) == ([["Elf", "2"], ["Orc", "3"]], "")


@pytest.mark.parametrize(
    ("last", "warning"),
    [("Total,9", "does not add up"), ("\nJoker", "stands apart"), ("Imp,1,a, b,", "5 cells")],
)
def test_a_doubtful_row_is_kept_with_a_warning(last, warning):
    rows, warned = read(written() + last)
    assert len(rows) == len(DECK) + 1
    assert warning in warned


def test_keys_are_plain_and_distinct_and_rows_know_their_lines():
    sheet, _ = load('Deck\n CARD  Text ,@Count,Cost,cost,♥\n"a\nb",1,2,3,4\n\nc,1,2,3,4')
    assert sheet.keys == ["card_text", "count", "cost", "cost_2", "column_5"]
    assert (sheet.title, [row.source.line for row in sheet.rows]) == ("Deck", [3, 6])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Déjà vu… Piochez une carte «été» et défaussez la première — 5 €"),
        ("cp1250", "Żółw idzie do przodu"),
        ("cp1251", "Возьмите две карты и сбросьте одну из них"),
        ("cp932", "カードを二枚引いて、そのうち一枚を捨てる"),
        ("gb18030", "抽两张牌，然后弃掉其中的一张牌"),  # noqa: RUF001
        ("utf-16-le", "Возьмите две карты и сбросьте одну из них"),
    ],
)
def test_other_encodings_are_recognised(encoding, text):
    assert read(f"Name,Text\nA,{text}\n".encode(encoding))[0][1] == ["A", text]


def test_a_guess_shows_what_it_gives_and_a_named_encoding_is_not_a_guess():
    content = "Name\nElf\nŻółw".encode("cp1250")
    assert re.search('csv:3: .*Windows-1250, which gives "Żółw"', read(content)[1])
    assert read(content, encoding="windows-1252") == ([["Name"], ["Elf"], ["¯ó³w"]], "")


REFUSED = {
    "nothing in this file": "\n,,\n",
    "csv:3: a quote": 'Name,Text\nA,b\nElf,"Tall\nOrc,"Big"\n',
    "csv:2: this holds a NUL": "Name\nE\0lf",
    "csv:3: the text here is not valid UTF-8": "Name\nZoë\n".encode() + b"Caf\xe9",
    "not an XLSX workbook": b"PK\x03\x04 cut short",
    "an old Office file": b"\xd0\xcf\x11\xe0 an old workbook",
    "B2 holds a formula": workbook([["Name", "Qty"], ["Elf", "=1+1"]]),
    "20,000 rows": "Name\n" + "a\n" * 20_001,
    "with the empty ones": "Name\n" + '""\n' * 1_100_000,
    "1,000,000 filled cells": ("a," * 400 + "\n") * 2501,
    "500 filled columns": "a," * 501,
    "20,000 cells in this row": "Name,Text\na" + "," * 30_000,
    "20 MB": b"a" * 20_000_001,
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cannot_be_read_safely_is_refused(words):
    with pytest.raises(KitError, match=words):
        load(REFUSED[words])


def test_the_most_rows_are_read():
    assert len(load("Deck\nName,Qty\n" + "a,1\n" * 20_000)[0].rows) == 20_000


def test_a_workbook_that_unpacks_too_far_is_refused():
    file = io.BytesIO(workbook())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(50_000_000))
    with pytest.raises(KitError, match="50 MB"):
        load(file.getvalue())


MARCH = datetime.datetime(2024, 3, 1, 14, 5)


@pytest.mark.parametrize(
    ("value", "formats", "shown"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (1200, "General", "1200"),
        (7, "000", "007"),
        (7, "@", "7"),
        (2.5, "0.00", "2.50"),
        (0.25, "0%", "25%"),
        (0.5, "# ?/?", "1/2"),
        (1.5, "# ?/4", "1 2/4"),
        (1.5, "?/?", "3/2"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (-1234.5, "[$€-407]#,##0.00", "-€1,234.50"),
        (3, '"#"0" of 10"', "#3 of 10"),
        (3, 'General" gold"', "3 gold"),
        (1e30, "0.0", f"{10**30}.0"),
        (1500, "0.00E+00", "1.50E+03"),
        (True, "General", "TRUE"),
        ("a_x000D_\nb", "General", "a\nb"),
        (MARCH, "dd/mm/yyyy hh:mm", "01/03/2024 14:05"),
        (MARCH, "dddd d mmmm yy", "Friday 1 March 24"),
        (MARCH.time(), "h:mm AM/PM", "2:05 PM"),
        (datetime.timedelta(hours=26), "[h]:mm", "26:00"),
    ],
)
def test_a_workbook_cell_is_read_as_it_is_shown(value, formats, shown):
    content = workbook([["Name"], [value]], lambda s: setattr(s["A2"], "number_format", formats))
    assert read(content) == ([["Name"], [shown]], "")


def test_a_fraction_that_became_a_date_and_an_error_are_pointed_out():
    rows = [["Name", "Cost"], ["#REF!", datetime.date(2024, 1, 2)]]
    table, warned = read(workbook(rows, lambda s: setattr(s["B2"], "number_format", "m/d")))
    assert table[1] == ["#REF!", "1/2"]
    assert "A2 holds the error" in warned and "B2 holds a date" in warned


def test_a_cell_merged_down_belongs_to_each_row():
    def merge(sheet):
        for cells in "A1:A2", "B1:C1", "A3:A4":
            sheet.merge_cells(cells)

    rows = [["Type", "Stats"], [None, "Hit", "Run"], ["Elf", 1, 2], [None, 3, 4], ["Orc", 5, 6]]
    table, _ = read(workbook(rows, merge))
    assert table == [
        ["Type", "Hit", "Run"],
        ["Elf", "1", "2"],
        ["Elf", "3", "4"],
        ["Orc", "5", "6"],
    ]


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named():
    def add_cover(sheet):
        sheet.parent.create_sheet("Read me", 0).append(["Name"])
        sheet.parent.create_sheet("Empty")

    content = workbook(change=add_cover)
    rows, warned = read(content)
    assert rows == DECK
    assert '"Sheet" was read. Choose "Read me" with --sheet' in warned
    assert read(content, sheet="read me") == ([["Name"]], "")
    with pytest.raises(KitError, match='Did you mean "Read me"'):
        load(content, sheet="Readme")


def test_a_path_may_have_backslashes_but_stays_in_its_folder():
    assert GameFolder(Path("game")).file("art\\elf.png", None) == Path("game/art/elf.png")
    for name in "..\\elf.png", "a\0b":
        with pytest.raises(KitError, match="outside"):
            GameFolder(Path("game")).file(name, None)


@needs_samples
def test_the_csv_spectrum_is_read_as_expected():
    paths = sorted(SAMPLES.glob("csv-spectrum/csvs/*.csv"))
    assert paths
    for path in paths:
        expected = (path.parents[1] / "json" / f"{path.stem}.json").read_text(encoding="utf-8")
        names, *rows = read(path.read_bytes())[0]
        found = [dict(zip(names, row, strict=True)) for row in rows]
        assert found == json.loads(expected.replace("\\r\\n", "\\n")), path.name


@needs_samples
@pytest.mark.parametrize("name", ["cardmaker-sample.csv", "gratticartes.csv"])
def test_real_decks_are_read_whole(name):
    content = (SAMPLES / "decks" / name).read_bytes()
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=None))
    assert read(content) == ([[cell.strip() for cell in row] for row in rows if any(row)], "")


@needs_samples
def test_a_real_workbook_is_read():
    rows, _ = read((SAMPLES / "decks/squib-sample.xlsx").read_bytes(), sheet="Resources")
    assert (rows[0], len(rows), rows[1][1:]) == (["Name", "Cost", "Qty"], 4, ["2", "3"])


CELLS = st.text('ab1 ,;\t|"\n\\é', max_size=6).map(lambda cell: f"x{cell}".strip())
PIECES = [b",", b";", b"\t", b'"', b"\n", b"\r", b" ", b"1", b"a", b"Name", b"Total", b"\xe9"]
PIECES += [b"sep=", b"```", b"\xff\xfe", b"\x81", b"\0"]


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_csv_writer_wrote_is_read_back(rows, separator):
    rows = [["Name", "Text"], *rows]
    assert read(written(rows, separator)) == (rows, "")


def assert_table_or_problem(content):
    try:
        sheet, _ = load(content)
    except KitError as error:
        assert all(problem.cure and problem.source for problem in error.problems)
    else:
        assert all(len(row.cells) == len(set(sheet.keys)) for row in sheet.rows)


@settings(max_examples=400)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join))
def test_any_bytes_give_a_table_or_a_problem(content):
    assert_table_or_problem(content)


@given(st.integers(0, 1500), st.text('0123456789<>"/rst', max_size=3))
def test_a_damaged_sheet_gives_a_table_or_a_problem(at, damage):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(SAME["workbook"])) as sound, zipfile.ZipFile(file, "w") as copy:
        for name in sound.namelist():
            part = sound.read(name)
            if name.endswith("sheet1.xml"):
                part = part[:at] + damage.encode() + part[at + len(damage) :]
            copy.writestr(name, part)
    assert_table_or_problem(file.getvalue())
