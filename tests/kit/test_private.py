"""A kit tells nothing of its author's disk, or of what a workbook hides."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table

from support.card_games import write_game
from support.reading import Pdf

PATHS = (
    "/Users/me/SECRET plans/map.png",
    r"C:\Users\SECRET\My Documents\map.png",
    "file:///home/SECRET/map.png",
    f"/home/{'SECRET' * 30}/map.png",
    "../../SECRET/map.png",
)


@pytest.mark.parametrize("path", PATHS)
def test_no_file_of_a_kit_holds_a_path_of_the_authors_disk(run, monkeypatch, path):
    image = f'<img src="{path}" alt="{path}">\n\n<img src="dot.svg" alt="{path}">\n\n'
    files = {
        "a.md": f'# A\n\n<a href="{path}">Map</a> ![](dot.svg)\n\n{image * (path[0] != ".")}',
        "text/b.md": "# B\n\n![](../dot.svg)",
        "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>',
        "cards.csv": f"Name,Art\nMap,{path if path[0] != '.' else ''}",
    }
    Path("g/text").mkdir(parents=True)
    pieces = {name[-4]: {"kind": "sheet", "file": name} for name in ("a.md", "text/b.md")}
    write_game(pieces | {"c": {"kind": "deck", "cards": [{"from": "cards.csv"}]}}, files)
    game = shutil.move("g", Path("SECRET folder").absolute())
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    result = run("build", game, "--format", "txt,html", "--out", "k")
    assert "SECRET folder" in result.stderr
    assert "a.md:3: an image with no description" in Path("k/accessibility.txt").read_text()
    files = (file for file in Path("k").iterdir() if file.is_file())
    assert [file.name for file in files if "SECRET" in file.read_text(encoding="utf-8")] == []


@pytest.fixture
def loot():
    book = openpyxl.Workbook()
    for row in (
        ("Title", "Name", "Text", "GM notes", "Qty", "Cost"),
        ("SECRET", "Rope", "Climb.", "SECRET: it is cursed, and snaps at the worst time.", 2, 3),
        ("SECRET", "Lamp", "See.", "SECRET: it wakes whatever sleeps in the room.", 1, 4),
    ):
        book.active.append(row)
    book.active.column_dimensions["A"].hidden = True
    book.active.column_dimensions.group("D", "E", hidden=True)
    book.save("loot.xlsx")


def test_hidden_columns_stay_off_the_automatic_card_and_copies_still_count(run, loot):
    result = run("cards", "loot.xlsx", "--out", "loot.pdf", "--strict")
    assert "Left out as private: 2 hidden columns." in result.stdout
    printed = Pdf("loot.pdf").pages[0].extract_text()
    assert [printed.count(word) for word in ("Rope", "Lamp", "SECRET", "GM")] == [2, 1, 0, 0]


@pytest.mark.parametrize("way", ["by hand", "filter", "table", "outline"])
def test_a_row_is_left_out_if_it_was_hidden_by_hand_and_not_by_a_view(run, way):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in ("Name", "Text"), ("Rope", "Climb."), ("Curse", "Lose."), ("Lamp", "See."):
        sheet.append(row)
    sheet.row_dimensions[3].hidden = True
    sheet.row_dimensions[3].outlineLevel = int(way == "outline")
    view = AutoFilter("A1:B4")
    view.add_filter_column(0, ["Rope", "Lamp"])
    if way == "table":
        sheet.add_table(Table(displayName="Loot", ref="A1:B4", autoFilter=view))
    elif way == "filter":
        sheet.auto_filter = view
    book.save("c.xlsx")
    result = run("cards", "c.xlsx", "--out", "c.txt")
    is_printed = "Curse" in Path("c.txt").read_text(encoding="utf-8")
    assert is_printed == (way != "by hand") == ("1 hidden row." not in result.stdout)


def test_a_hidden_column_that_is_asked_for_is_printed(run, loot):
    run("cards", "loot.xlsx", "--out", "loot.txt", "--text-column", "GM notes")
    assert Path("loot.txt").read_text(encoding="utf-8").count("SECRET") == 2
