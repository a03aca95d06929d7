"""Files for Tabletop Simulator and VirtualTabletop, read as their documentation says they are."""

import io
import json
import zipfile
import zlib
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image

from kitgen.document.geometry.units import Rect
from support.card_games import TITLE, deck, write_game

COLOURS = {f"C{n}": f"#{100 + 2 * n:02x}ffff" for n in range(75)}
BOARD = {"kind": "board", "sheets": [{"cell": "20mm", "cells": "[[1, 2]]"}]}


@pytest.fixture
def build(run):
    def make(*options):
        ground = {"by": "{{ card.title }}", "values": COLOURS}
        rows = "Title,Copies\n" + "".join(f"{name},{1 + (name == 'C0')}\n" for name in COLOURS)
        text = {"at": ["5mm", "20mm", "40mm", "9mm"], "text": "Draw."}
        write_game(
            {"p": deck(TITLE, text, face={"ground": ground}), "b": BOARD}, {"cards.csv": rows}
        )
        result = run("build", "g", "--out", "k", *options)
        assert result.exit_code == 0, result.stderr

    return make


def colour_at(content, across, down):
    image = Image.open(io.BytesIO(content)).convert("RGB")
    return "#" + bytes(image.getpixel((across * image.width, down * image.height))).hex()


def test_each_card_of_a_saved_object_points_at_its_own_face(build):
    build("--format", "tts", "--base-url", "https://example.org/g/")
    [pile] = json.loads(Path("k/p.tts.json").read_bytes())["ObjectStates"]
    assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
    assert [card["Nickname"] for card in pile["ContainedObjects"]] == ["C0", *COLOURS]
    for card in pile["ContainedObjects"][::5]:
        number, place = divmod(card["CardID"], 100)
        sheet = pile["CustomDeck"][str(number)]
        content = Path("k", sheet["FaceURL"].removeprefix("https://example.org/g/")).read_bytes()
        row, column = divmod(place, sheet["NumWidth"])
        at = (column + 0.5) / sheet["NumWidth"], (row + 0.7) / sheet["NumHeight"]
        assert colour_at(content, *at) == COLOURS[card["Nickname"]]
        assert "Draw." in card["Description"]
        assert max(Image.open(io.BytesIO(content)).size) <= 4096
    [tile] = json.loads(Path("k/b.tts.json").read_bytes())["ObjectStates"]
    assert Path("k", tile["CustomImage"]["ImageURL"].rpartition("/")[2]).is_file()


def test_a_room_has_every_card_with_its_own_image(build):
    build("--format", "vtt")
    with zipfile.ZipFile("k/kit.vtt") as archive:
        files = {f"/{name}": archive.read(name) for name in archive.namelist()}
    room = json.loads(files.pop("/0.json"))
    for name, content in files.items():
        check, length = map(int, name.removeprefix("/assets/").split("_"))
        assert (check % 2**32, length) == (zlib.crc32(content), len(content))
    cards = [each for each in room.values() if each.get("type") == "card"]
    kinds = [room[card["deck"]]["cardTypes"][card["cardType"]] for card in cards]
    assert [kind["name"] for kind in kinds] == ["C0", *COLOURS]
    assert all(colour_at(files[k["face"]], 0.5, 0.7) == COLOURS[k["name"]] for k in kinds[::9])
    assert all(card["parent"] in room for card in cards)
    assert room["board-1"]["image"] in files


def room_of(run, pieces, files=(), **more):
    write_game(pieces, {"cards.csv": "Title\nAce\n", **dict(files)}, **more)
    result = run("build", "g", "--out", "k", "--format", "vtt,tts")
    assert result.exit_code == 0, result.stderr
    with zipfile.ZipFile("k/kit.vtt") as archive:
        return json.loads(archive.read("0.json"))


def laid_out(room):
    """What lies on the table itself, all within it and none on another."""
    placed = (w for w in room.values() if "width" in w and "parent" not in w)
    rects = [Rect(*(w[key] for key in Rect._fields)) for w in placed]
    assert all(Rect(0, 0, 1600, 1000).covers(rect) for rect in rects)
    assert not any(one.meets(other) for one, other in combinations(rects, 2))
    return rects


@pytest.mark.parametrize(("count", "size"), [(1, "poker"), (13, "poker"), (40, "70x30mm")])
def test_each_deck_has_two_piles_and_buttons_that_act_on_them(run, count, size):
    decks = {f"d{n}": deck(TITLE, size=size) for n in range(count)}
    room = room_of(run, decks, {"cards.csv": "Title,Copies\nAce,3\n"})
    assert len(laid_out(room)) == count * 5 + 1
    assert room["pile-1"]["height"] == 160 or count > 13
    for n in range(1, count + 1):
        cards = [each for each in room.values() if each.get("deck") == f"deck-{n}"]
        [pile] = (room[key] for key in {card["parent"] for card in cards})
        draw, discards = room[pile["parent"]], room[f"discards-{n}"]
        assert (pile["type"], len(cards), room[f"deck-{n}"]["parent"]) == ("pile", 3, draw["id"])
        assert [each["onEnter"]["activeFace"] for each in (draw, discards)] == [0, 1]
        assert draw["dropTarget"] == discards["dropTarget"] == {"type": "card", "deck": f"deck-{n}"}
        recall, *shuffle = room[f"recall-{n}"]["clickRoutine"]
        steps = [(step["func"], step["holder"]) for step in (recall, *shuffle)]
        assert steps == [(name, draw["id"]) for name in ("RECALL", "FLIP", "SHUFFLE")]
        move = {"func": "MOVE", "from": discards["id"], "to": draw["id"], "count": 3}
        assert room[f"reshuffle-{n}"]["clickRoutine"] == [move, *shuffle]
        assert draw["gameStartRoutine"] == shuffle
    assert room["hand"]["childrenPerOwner"] and room["hand"]["onLeave"] == {"activeFace": 0}


def test_a_crowded_table_keeps_its_board_large_and_everything_on_it(run):
    track = {"kind": "track", "spaces": "range(30)", "size": "20x15mm"}
    insets = {f"t{n}": track for n in range(4)}
    text = "".join(f"# Track {name}\n\n{{{{ {name} }}}}\n\n" for name in insets)
    pieces = {f"d{n}": deck(TITLE) for n in range(12)}
    pieces["b"] = {"kind": "board", "sheets": [{"cell": "30mm", "rows": 5, "columns": 7}]}
    pieces["t"] = {"kind": "sheet", "file": "t.md", "insets": insets}
    room = room_of(run, pieces, {"t.md": text})
    assert len(laid_out(room)) == 12 * 5 + 1 + 4 + 1
    assert room["board-1"]["width"] > 800 and room["pile-6"]["height"] > 100
    saved = [json.loads(path.read_bytes()) for path in Path("k").glob("*.tts.json")]
    places = [each["Transform"] for file in saved for each in file["ObjectStates"]]
    assert len({(place["posX"], place["posZ"]) for place in places}) == 12 + 1 + 4
    assert all(abs(place["posX"]) < 20 and abs(place["posZ"]) < 12.5 for place in places)


def test_a_secret_board_lies_face_down(run):
    key = {"grid": {"rows": 1, "columns": 2}, "bag": {"spy": 1, "cook": 1}}
    secret = {"kind": "board", "seat": "north", "sheets": [{"cell": "20mm", "cells": "key"}]}
    rules = {"seats": ["north", "south"], "draws": {"key": key}}
    room = room_of(run, {"b": BOARD, "key": secret}, rules=rules)
    [face_up] = [each for each in room.values() if "image" in each]
    assert "spy" not in face_up["description"]
    [card] = room["deck-2"]["cardTypes"].values()
    assert "spy" in card["text"] and card["back"] != card["face"]
    assert not any(each.get("type") in ("button", "pile") for each in room.values())
    [saved] = json.loads(Path("k/key.tts.json").read_bytes())["ObjectStates"]
    assert (saved["Name"], saved["Transform"]["rotZ"]) == ("CardCustom", 180)
