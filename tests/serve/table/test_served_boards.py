"""Paths and grids of words on a seat's page."""

from playwright.sync_api import expect

from support.boards import board
from support.card_games import write_game
from support.served import serving


def test_a_space_of_a_path_is_pressed_where_it_is_drawn(phone):
    write_game({"p": board({"spaces": 12, "columns": 4, "links": {"ladder": {4: 11}}})})
    with serving("g", "--players", 2) as server:
        player = phone(server.seats["player 1"])
        spaces = player.page.locator(".spaces button")
        expect(spaces.first).to_have_css("position", "absolute")
        player.press("4: ladder, leads to 11")
        expect(player.page.locator("main")).to_contain_text("moves their pawn to 4: ladder")
        first, fourth, fifth = (spaces.nth(n).bounding_box() for n in (0, 3, 4))
        assert first["x"] < fourth["x"] == fifth["x"] and fifth["y"] < fourth["y"] == first["y"]


def test_a_grids_words_shrink_to_stay_whole(phone):
    cells = "[['Ambulance', 'a', 'b', 'c', 'd']]"
    write_game({"p": board({"cell": "35mm", "values": "middle", "cells": cells})})
    with serving("g", "--players", 2) as server:
        cell = phone(server.seats["player 1"]).page.locator(".spaces button").first
        width = cell.evaluate("""cell => {
            const style = getComputedStyle(cell, "::before");
            const pen = document.createElement("canvas").getContext("2d");
            pen.font = `${style.fontSize} ${style.fontFamily}`;
            return pen.measureText(cell.dataset.words).width;
        }""")
        assert 0.7 < width / cell.bounding_box()["width"] < 1
