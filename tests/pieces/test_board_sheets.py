"""A board's title, the size of its values, its notes, which way up it lies, and a map's key."""

import pytest

from kitgen.problems import KitError
from support.boards import board, build, words_on, written
from support.print_shop import assert_printable
from support.reading import MM

BINGO = {"cell": "16mm", "values": "middle", "cells": "[[7, 75], ['FREE', 31]]"}
SCORES = "|Score|Points|\n|-|-|\n|Apples|{{ field(spoken='a') }}|\n|Total|{{ field(spoken='t') }}|"
ROUTES = {"rail": {"line": "heavy"}, "river": {"line": "dashed"}, "road": {"line": "dotted"}}


def are_upright(pdf):
    return [page.width < page.height for page in pdf.pages]


def test_numbers_fill_their_cells_at_one_size_under_a_title():
    pdf, warnings = build(board(BINGO | {"title": "Bingo"}))
    words = words_on(pdf.pages[0])
    assert words["7"]["size"] == words["75"]["size"] > 20 > words["FREE"]["size"] > 12
    assert words["Bingo"]["bottom"] < words["7"]["top"] and not warnings
    assert [each.text for each in pdf.root.all("H2")] == ["Bingo"]
    assert "## Bingo\n" in written("p.txt")
    assert_printable(pdf)


def test_a_board_has_its_own_type_size():
    words = words_on(build(board(BINGO | {"type_size": 11}))[0].pages[0])
    assert [words[each]["size"] for each in ("75", "FREE")] == pytest.approx([11, 11])


def test_words_shrink_together_before_one_breaks():
    sheet = {"cell": "14mm", "values": "middle", "cells": "[['bystander', 'assassin', 'red']]"}
    pdf, warnings = build(board(sheet))
    words = words_on(pdf.pages[0])
    assert words["bystander"]["size"] == words["red"]["size"] < 9
    assert words["bystander"]["x1"] - words["bystander"]["x0"] < 13 * MM
    assert "set under 9 pt" in warnings and '"bystander"' in warnings
    assert build(board(sheet | {"type_size": 7}))[1] == ""


def test_a_value_that_no_size_can_fit_is_refused():
    with pytest.raises(KitError, match="is too long for a cell"):
        build(board({"cell": "10mm", "cells": f"[['{'many words ' * 9}']]"}))


def test_large_print_lists_a_word_that_its_cell_cannot_hold():
    sheet = {"cell": "14mm", "values": "middle", "cells": "[['bystander', 7]]", "title": "Key"}
    pdf, _ = build(board(sheet), large_print=18, formats=["pdf"])
    assert [item.text for item in pdf.root.all("LBody")] == ["A1: bystander"]
    assert len(pdf.pages) == 1 and min(char["size"] for char in pdf.pages[0].chars) > 17.9


def test_coordinates_that_are_not_printed_are_still_heard():
    shown, hidden = (build(board(BINGO | {"coordinates": which}))[0] for which in ("all", "none"))
    assert hidden.text == shown.text and "B2: 31" in hidden.text
    inked = (pdf.images(25.4)[0].crop((0, 0, 210, 270)) for pdf in (shown, hidden))
    boxes = [image.point(lambda grey: 255 * (grey < 200)).getbbox() for image in inked]
    assert [right - left for left, _, right, _ in boxes] == pytest.approx([40, 33], abs=1.5)


@pytest.mark.parametrize(
    ("row", "text", "printed"),
    [
        ("{'team': 'red', 'name': 'Ash'}", None, "Ash"),
        ("{'word': 'Elm', 'team': 'red'}", None, "Elm"),
        (
            "{'name': 'Ash', 'team': 'red'}",
            "{{ value }} {{ value.team }} {{ space.team }}",
            "Ash red red",
        ),
        ("{'name': 'Ash'}", "{{ value.name if value == 'Ash' }} {{ space.name }}", "Ash A1"),
    ],
)
def test_a_value_may_be_a_row_of_a_spreadsheet(row, text, printed):
    pdf, _ = build(
        board({"cell": "40mm", "cells": f"[[{row}]]"} | ({"text": text} if text else {}))
    )
    assert f"A1: {printed}" in pdf.text and f"Row 1: {printed}\n" in written("p.txt")


def test_a_small_board_and_its_notes_share_a_small_sheet():
    notes = [{"text": "# Orchard\n\nGoals: none."}, {"text": SCORES}]
    pdf, warnings = build(
        board({"cell": "14mm", "rows": 6, "columns": 6, "notes": notes}, paper="a5")
    )
    assert (are_upright(pdf), len(pdf.fields), warnings) == ([True], 2, "")
    assert_printable(pdf)


def test_long_notes_still_get_a_sheet_of_their_own():
    notes = [{"text": "# Rules\n\n" + "Roll and move. " * 110}]
    pdf, _ = build(board({"cell": "20mm", "rows": 6, "columns": 6, "notes": notes}, paper="a5"))
    assert len(pdf.pages) == 2


def test_sheets_lie_as_the_paper_does_unless_one_must_turn_or_is_told_to():
    wide = {"cell": "30mm", "rows": 2, "columns": 8}
    assert are_upright(build(board(BINGO))[0]) == [True]
    assert are_upright(build(board(BINGO | {"orientation": "landscape"}, BINGO))[0]) == [
        False,
        True,
    ]
    assert are_upright(build(board(BINGO, wide))[0]) == [False, False]
    with pytest.raises(KitError, match="Write orientation: landscape"):
        build(board(wide | {"orientation": "portrait"}))


def test_no_place_covers_a_maps_key():
    places = {"Ashford": (20, 25), "Dunwich": (160, 25), "Fen": (25, 115), "Harbour": (170, 110)}
    links = "Dunwich (rail); Fen (road)", "Harbour (rail)", "Harbour (river)", ""
    rows = (
        f"{name},{x},{y},{to}\n" for (name, (x, y)), to in zip(places.items(), links, strict=True)
    )
    sheet = {"size": "190x140mm", "places": "p.csv", "routes": ROUTES}
    page = build(board(sheet), {"p.csv": "Name,X,Y,Links\n" + "".join(rows)})[0].pages[0]
    plates = [c for c in page.curves if c["fill"] and c["stroke"] and c["width"] > 5 * MM]
    key = max(plates, key=lambda plate: plate["width"] * plate["height"])
    others = [plate for plate in plates if plate is not key]
    assert len(others) == 2 * len(places)
    for each in others:
        is_beside = each["x1"] < key["x0"] or each["x0"] > key["x1"]
        assert is_beside or each["bottom"] < key["top"] or each["top"] > key["bottom"]


def test_a_map_with_no_room_for_its_key_names_each_route_on_its_line():
    towns = "Name,X,Y,Links\nA,8,8,B (rail)\nB,62,8,C (river)\nC,35,14,\n"
    sheet = {"size": "70x22mm", "places": "p.csv", "routes": {"rail": {}, "river": {}}}
    pdf, _ = build(board(sheet), {"p.csv": towns})
    assert "rail" in pdf.artifacts(0) and "river" in pdf.artifacts(0)
