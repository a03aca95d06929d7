"""Pawns on a path, and boards that stand in sheets and on cards."""

import pytest

from support.card_games import mm, write_game

RACE = {"spaces": 20, "words": {20: "Home"}, "links": {"ladder": {4: 17}, "chute": {18: 2}}}


@pytest.fixture
def race(sit):
    def opened(**play):
        pieces = {"race": {"kind": "board", "sheets": [RACE]}}
        write_game(pieces, rules={"seats": ["red", "blue"]}, play=play)
        return sit("g")

    return opened


def test_a_number_counts_steps_and_a_link_is_taken_by_its_name(race):
    table = race()
    assert table("red", "move 4") == "Red moves their pawn to 4: ladder, leads to 17."
    assert table("red", "move up ladder") == "Red moves their pawn from 4 to 17."
    assert "no space of the path, nor a link" in table.refused("red", "move ladder")
    assert "the end is only 3 spaces ahead" in table.refused("red", "move 4").lower()
    assert table("red", "move back 2").endswith("from 17 to 15.")
    assert table("red", "move to 3").endswith("from 15 to 3.")
    assert "before the first space" in table.refused("red", "move -3")
    assert table("red", "move 2 spaces").endswith("from 3 to 5.")
    assert table("red", "move to home").endswith("from 5 to 20: Home.")


def test_where_tells_what_a_roll_could_land_on(race):
    table = race()
    table("blue", "move to 6")
    assert table("red", "move 1", "where") == (
        "Red's pawn is at 1. 3 ahead is 4: ladder, leads to 17. 5 ahead is 6, with Blue's pawn. "
        "The end is 19 spaces ahead. Blue's pawn is at 6."
    )


def test_one_of_several_numbered_pawns_takes_steps(race):
    table = race(pawns={"boat": {"per": "seat", "count": 2, "start": "1"}})
    assert table("red", "move boat 2 forward 5") == "Red moves their boat 2 from 1 to 6."
    assert table("red", "move boat 1 2") == "Red moves their boat 1 from 1 to 3."
    assert "Say which pawn" in table.refused("red", "move 3")


def test_a_board_in_a_seats_sheet_or_card_is_unknown_to_the_others(sit):
    grid = {"cells": "key", "title": "Key"}
    sheet = {"kind": "sheet", "file": "s.md", "insets": {"grid": {"kind": "board", **grid}}}
    deck = {"kind": "deck", "cards": [{"zones": [{"at": mm(4, 4, 55, 80), "board": grid}]}]}
    draws = {"key": {"grid": {"rows": 1, "columns": 2}, "bag": {"viper": 2}}}
    pieces = {"own": sheet | {"seat": "red"}, "cards": deck | {"seat": "red"}}
    write_game(pieces, {"s.md": "{{ grid }}"}, rules={"seats": ["red", "blue"], "draws": draws})
    table = sit("g")
    assert table("red", "move to B1") == "Red moves their pawn to B1: viper."
    assert "Row 1: viper viper" in table("red", "read key")
    table.refused("blue", "look B1")
    table.refused("blue", "read key")
    assert "viper" not in repr(table.play.panels(table.play.file.position, "blue"))
