"""Each component, in each container, is found in every edition."""

import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kitgen
from kitgen.play.opening import Opening
from kitgen.play.saved_game import Play
from support.card_games import mm, write_game
from support.checkers import program
from support.reading import Pdf

CONTAINERS = {
    "text": "X",
    "list": "- Before\n\n  X",
    "note": "::: note\nX\n:::",
    "quote": "> X",
    "columns": "::: columns\nBefore\n\n***\n\nX\n:::",
    "table": "| Head |\n|---|\n| X |",
    "footnote": "See.[^a]\n\n[^a]: X",
}


def insets():
    face = {"zones": [{"at": mm(2, 2, 26, 26), "text": "Pawn"}]}
    return {
        "track": {"kind": "track", "spaces": "[71, 72]", "size": "24x24mm"},
        "counters": {"kind": "counters", "size": "30x30mm", "faces": [face]},
    }


@pytest.fixture(scope="module")
def kit(tmp_path_factory, validate_folder):
    program("lou_translate")
    pieces = {
        "deck": {"kind": "deck", "cards": [{"from": "cards.csv"}]},
        "board": {"kind": "board", "sheets": [{"cell": "30mm", "cells": "[[81, 82]]"}]},
    }
    files = {}
    for name, markup in CONTAINERS.items():
        kind = "rulebook" if name == "text" else "sheet"
        pieces[name] = {"kind": kind, "file": f"{name}.md", "insets": insets()}
        parts = (markup.replace("X", f"{{{{ {i} }}}}").replace("^a", f"^{i}") for i in insets())
        files[f"{name}.md"] = "# Tide\n\n" + "\n\nAnd.\n\n".join(parts)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("components"))
        write_game(pieces, files)
        formats = "pdf", "html", "txt", "epub", "brf", "swell", "labels", "stl", "tts", "vtt"
        kitgen.build_kit(game := kitgen.load_game("g"), "k", seed="a", formats=formats)
        play = Play(game, folder / "state.json", Opening(seed="a"))
        served = [each.id for each in play.views(play.file.position)[None].components]
    validate_folder(folder)
    return folder / "k", served


def text_of(path):
    if path.suffix == ".pdf":
        return Pdf(path).text
    if path.suffix == ".svg":
        return " ".join(each.text for each in ElementTree.parse(path).iterfind("{*}text"))
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return "".join(archive.read(name).decode("latin-1") for name in archive.namelist())
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("piece", [*CONTAINERS, "deck", "board"])
def test_a_component_is_in_every_edition_wherever_it_stands(kit, piece):
    folder, served = kit
    words = {"deck": ["Axe", "Hex"], "board": ["81", "82"]}.get(piece, ["71", "72", "Pawn"])
    by_touch = "-labels.pdf" if piece == "deck" else "-swell-1.svg"
    for ending in ".pdf", ".html", ".txt", ".epub", ".tts.json", by_touch:
        found = text_of(folder / f"{piece}{ending}")
        assert [word for word in words if word not in found] == [], ending
    count = 2 if piece in CONTAINERS else 1
    assert len(list(folder.glob(f"{piece}-*.stl"))) == (0 if piece == "deck" else count)
    assert len(json.loads(text_of(folder / f"{piece}.tts.json"))["ObjectStates"]) == count
    assert len([each for each in served if each.startswith(piece)]) == count
    assert ("#GA" if piece in CONTAINERS else {"deck": ",AXE", "board": "#HA"}[piece]) in text_of(
        folder / f"{piece}.brf"
    ).upper()


def test_a_virtual_table_has_them_all(kit):
    with zipfile.ZipFile(kit[0] / "kit.vtt") as archive:
        widgets = json.loads(archive.read("0.json"))
    kinds = [name.split("-")[0] for name in widgets if name.count("-") == 1]
    assert [kinds.count("board"), kinds.count("pile")] == [len(CONTAINERS) + 1] * 2


def test_an_inset_that_the_text_does_not_show_is_no_component():
    write_game(
        {"p": {"kind": "sheet", "file": "p.md", "insets": insets()}},
        {"p.md": "%%{{ track }}%%\n\nHi."},
    )
    play = Play(kitgen.load_game("g"), Path("s.json"), Opening(seed="a"))
    assert list(play.views(play.file.position)[None].components) == []
