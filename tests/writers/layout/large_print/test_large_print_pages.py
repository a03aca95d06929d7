"""How large print fills its pages."""

import pytest

import kitgen
from kitgen.document import tree
from support.pages import written
from support.reading import Pdf
from support.specimens import section


def page_texts(pdf):
    return [page.filter(lambda c: c.get("tag") != "Artifact").extract_text() for page in pdf.pages]


@pytest.mark.parametrize("size", [18, 24])
def test_a_track_stays_on_one_sheet_and_no_sheet_is_all_but_empty(tmp_path, size):
    game, options = kitgen.load_game("brain-bugs"), {"paper": "a4", "formats": ["pdf"]}
    kitgen.build_kit(game, tmp_path, seed="oak", only=["table"], large_print=size, **options)
    pdf = Pdf(tmp_path / "table.pdf")
    (track,) = (each for each in pdf.root.all("L") if each.text.startswith("20 Start"))
    assert len(track.kids) == 21
    assert len(track.pages) == 1
    assert min(len(text.split()) for text in page_texts(pdf)) > 3


def test_a_lone_last_line_brings_company(book):
    for count in 17, 18, 19, 20, 21:
        pdf, _ = book("# Words\n\n" + "Word\n\n" * count, "--large-print", "24", "--paper", "a4")
        assert page_texts(pdf)[-1].count("Word") >= 3


def test_a_wide_table_becomes_a_list_with_no_stray_header(book):
    names = "North", "East", "South", "West"
    rows = [["Row", *names], ["---"] * 5, ["Row 1", *["1, 2, 2, 1, 1, 2"] * 4], ["Total", *"5678"]]
    text = "# Start\n\n" + "\n".join(f"|{'|'.join(row)}|" for row in rows)
    pdf, _ = book(text, "--large-print", "24")
    assert pdf.text.startswith("Start • Row 1 North: 1, 2, 2, 1, 1, 2 East: 1,")
    assert pdf.text.endswith("• Total North: 5; East: 6; South: 7; West: 8")


def test_the_lines_of_a_run_of_fields_start_together():
    fields = tuple(tree.Field(name, name, name, 2) for name in ("Advantage", "Hindrance", "Aim"))
    pdf = written([section("Sides", tree.Columns((fields, fields)))], kind="handout")
    assert len({float(field.Rect[0]) for field in pdf.fields[:3]}) == 1
    assert len({round(field.Rect[3] - field.Rect[1]) for field in pdf.fields}) == 1
