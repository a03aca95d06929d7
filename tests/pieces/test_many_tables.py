"""What is worked out once for many tables and seats must still be right at each."""

from pathlib import Path

import pytest

from support.card_games import write_game
from support.reading import Pdf

SEATS = ["north", "south"]


def boards(run, *, tables=2, draws=(), files=(), **sheet):
    sheet = {"each": "seats", "name": "{{ item }}", "cell": "30mm", "cells": "[[1, 1]]", **sheet}
    rules = {"seats": SEATS, "draws": {"x": {"pick": ["a", "b"]}, **dict(draws)}}
    write_game({"p": {"kind": "board", "sheets": [sheet]}}, files, rules=rules)
    return run(
        "build", "g", "--tables", str(tables), "--only", "p", "--format", "pdf", "--out", "k"
    )


def built(run, **keys):
    result = boards(run, **keys)
    assert result.exit_code == 0, result.stderr
    return Pdf("k/p.pdf")


@pytest.mark.parametrize(
    "text", ["{{ field('Name') }}", "Be {{ field(spoken='Name') }}.", "- {{ checkbox('Name') }}"]
)
def test_each_copy_of_a_note_has_its_own_fields_links_and_tags(run, text):
    pdf = built(run, notes=[{"text": f"## You\n\n{text}\n\nSee [the rules](https://example.org)."}])
    fields, links = (
        [each for page in pdf.file.pages for each in page.Annots if each.Subtype == kind]
        for kind in ("/Widget", "/Link")
    )
    assert [(str(each.T), str(each.TU)) for each in fields] == [
        (f"table-{table}-p-{seat}-name", f"{seat}: Name") for table in (1, 2) for seat in SEATS
    ]
    assert len(links) == 4
    assert [each.text for each in pdf.root.all("Link")] == ["the rules"] * 4
    assert len(pdf.root.all("Form")) == 4


def test_a_note_follows_what_its_macros_read(run):
    files = {"say.md": "{% macro where() %}Seat {{ item }} of {{ table }}.{% endmacro %}"}
    notes = [{"text": '{% import "say.md" as say with context %}{{ say.where() }}'}]
    heard = [each.text for each in built(run, files=files, notes=notes).root.all("P")]
    assert [text for text in heard if text.startswith("Seat")] == [
        f"Seat {seat} of {table}." for table in (1, 2) for seat in SEATS
    ]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("{{ value + space.column }}", ["2", "3", "2", "3"]),
        ("{{ value }}{{ item[0] }}", ["1n", "1n", "1s", "1s"]),
    ],
)
def test_spaces_of_one_value_differ_by_what_else_they_read(run, text, cells):
    heard = [each.text for each in built(run, text=text).root.all("TD")]
    assert [text.split()[-1] for text in heard if text] == cells * 2


@pytest.mark.parametrize(
    "keys",
    [
        {"notes": [{"text": "{{ key[0][0] }}"}]},
        {"summary": "{{ key[0][0] }}"},
        {"text": "{{ key[0][0] }}"},
        {"cells": "key", "text": "{{ value }}"},
    ],
)
def test_a_secret_that_was_printed_for_its_seat_is_still_refused_for_the_next(run, keys):
    key = {"grid": {"rows": 1, "columns": 2}, "bag": ["wolf", "wolf"], "seen_by": "north"}
    result = boards(run, tables=1, draws={"key": key}, seat="{{ item }}", **keys)
    assert 'this prints "key" for "south"' in result.stderr
    assert not Path("k").exists()
