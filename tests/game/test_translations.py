"""A translation changes single entries, and keeps the original's colours and cards' names."""

import re
from pathlib import Path

import pytest

import kitgen
from support.card_games import TITLE, colours_at, deck, mm, write_game
from support.reading import Pdf

RED, GREEN, BLUE = (255, 200, 200), (200, 255, 200), (200, 200, 255)
COLOURS = {"Gift": "#ffc8c8", "Poison": "#c8ffc8", "Ghost": "#c8c8ff", "Spirit": "#ffc8c8"}
# "Gift" is a word of both languages, and two of the original's words become one.
FILES = {
    "cards.csv": "Title,Kind,Cost\nGift,Gift,1\nPoison,Poison,2\nShade,Ghost,3\nWisp,Spirit,4\n",
    "de.csv": "Title,Kind,Cost\nGeschenk,Geschenk,1\nGift,Gift,2\n"
    "Schemen,Geist,3\nIrrlicht,Geist,4\n",
}
COST = {"at": mm(5, 20, 20, 10), "text": "{{ card.cost }}", "label": "Cost"}


def translated(pieces, german=(), files=(), **keys):
    languages = {"de": {"files": {"cards.csv": "de.csv"}, **dict(german)}}
    write_game(pieces, FILES | dict(files), language="en", languages=languages, **keys)
    game = kitgen.load_game("g", language="de")
    kitgen.build_kit(game, "k", seed="a", formats=["pdf", "txt"], paper="a4", strict=True)
    return Pdf("k/p.pdf")


def grounds(pdf):
    return [colours_at(pdf, (30, 70), page=n)[0] for n in range(len(pdf.pages))]


def coloured(by="{{ card.kind }}", **colour):
    return deck(TITLE, face={"ground": {"by": by, "values": COLOURS, **colour}})


@pytest.mark.parametrize(("face", "zone"), [(1, 2), ("cards.csv", "Cost"), (1, "{{ card.cost }}")])
def test_one_label_is_translated_without_restating_its_deck(face, zone):
    change = {"cards": {face: {"zones": {zone: {"label": "Preis"}}}}, "values": {"Cost": "Preis"}}
    pdf = translated({"p": deck(TITLE, COST, values=["Cost"])}, {"pieces": {"p": change}})
    assert "Geschenk Preis 1 Gift Preis 2" in pdf.text


def test_names_that_swap_are_each_changed_once():
    zones = {"Cost": {"label": "Rank"}, "Rank": {"label": "Rang"}}
    rank = COST | {"at": mm(5, 40, 20, 10), "label": "Rank"}
    german = {"pieces": {"p": {"cards": {1: {"zones": zones}}}}}
    assert "Geschenk Rank 1 Rang 1" in translated({"p": deck(TITLE, COST, rank)}, german).text


@pytest.mark.parametrize(
    ("zones", "told"),
    [
        ({3: {"label": "x"}}, 'has no entry "3". Give its number, from 1 to 2.'),
        ({0: {"label": "x"}}, 'has no entry "0"'),
        ({"Cots": {"label": "x"}}, 'Did you mean "Cost"?'),
        ({2: {"lable": "x"}}, '"lable" is not a known key'),
    ],
)
def test_an_entry_that_is_not_there_is_refused_at_its_line(zones, told):
    with pytest.raises(kitgen.KitError, match=re.escape(told)) as raised:
        translated({"p": deck(TITLE, COST)}, {"pieces": {"p": {"cards": {1: {"zones": zones}}}}})
    lines = Path("g/game.yaml").read_text(encoding="utf-8").splitlines()
    assert lines[raised.value.problems[0].source.line - 1].strip() in (
        "3:",
        "0:",
        "Cots:",
        "lable: x",
    )


def test_colours_go_by_the_originals_values():
    assert grounds(translated({"p": coloured()})) == [RED, GREEN, BLUE, RED]


def test_a_word_of_both_languages_does_not_take_the_others_colour():
    piece = coloured(values={"Gift": "#ffc8c8"}, otherwise="#c8c8ff")
    assert grounds(translated({"p": piece})) == [RED, BLUE, BLUE, BLUE]


def test_a_colour_may_go_by_a_part_of_a_value():
    piece = coloured("{{ card.kind[0] }}", values={"G": "#ffc8c8", "P": "#c8ffc8", "S": "#c8c8ff"})
    assert grounds(translated({"p": piece})) == [RED, GREEN, RED, BLUE]


def test_a_translation_may_have_values_of_its_own():
    own = coloured(values={"Geschenk": "#c8c8ff", "Gift": "#ffc8c8", "Geist": "#c8ffc8"})
    pdf = translated({"p": coloured()}, {"pieces": {"p": {"cards": own["cards"]}}})
    assert grounds(pdf) == [BLUE, RED, GREEN, GREEN]


def test_colours_follow_a_list_that_is_translated_in_the_game():
    zone = TITLE | {"text": "# {{ item }}"}
    ground = {"by": "{{ item }}", "values": {"Fire": "#ffc8c8", "Water": "#c8c8ff"}}
    piece = deck() | {"cards": [{"each": ["Fire", "Water"], "zones": [zone], "ground": ground}]}
    german = {"pieces": {"p": {"cards": {1: {"each": ["Feuer", "Wasser"]}}}}}
    sheet = {"kind": "sheet", "file": "s.md"}
    pdf = translated({"p": piece, "s": sheet}, german, {"s.md": "{{ show_card('Water') }}"})
    assert (grounds(pdf), "Wasser" in Pdf("k/s.pdf").text) == ([RED, BLUE], True)


def test_drawn_rows_keep_their_colours_and_their_cards():
    face = {"each": "hand", "as": "card", "zones": [TITLE]}
    face["ground"] = {"by": "{{ card.kind }}", "values": COLOURS}
    shown = "{% for card in hand %}{{ show_card(card.title, deck='all') }}\n\n{% endfor %}"
    pieces = {
        "p": deck() | {"cards": [face]},
        "all": deck(TITLE),
        "s": {"kind": "sheet", "file": "s.md"},
    }
    rules = {"draws": {"hand": {"deck": "cards.csv", "count": 4}}}
    pdf = translated(pieces, files={"s.md": shown}, rules=rules)
    names = [pdf.printed(n).strip() for n in range(4)]
    wanted = {"Geschenk": RED, "Gift": GREEN, "Schemen": BLUE, "Irrlicht": RED}
    assert dict(zip(names, grounds(pdf), strict=True)) == wanted
    assert re.findall("|".join(wanted), Pdf("k/s.pdf").text) == names


def test_a_lone_word_with_two_colours_is_refused():
    fill = {"by": "{{ value }}", "values": COLOURS}
    grid = {"cell": "30mm", "cells": "[hand | map(attribute='kind') | list]", "fill": fill}
    rules = {"draws": {"hand": {"deck": "cards.csv", "count": 4}}}
    with pytest.raises(kitgen.KitError, match='"Geist" translates "Ghost" and "Spirit"'):
        translated({"p": {"kind": "board", "sheets": [grid]}}, rules=rules)


@pytest.mark.parametrize(
    ("cards", "name", "shown"),
    [
        (deck(TITLE), "Shade", "Schemen"),
        (deck(TITLE), "Gift", "Geschenk"),
        (deck(TITLE), "Irrlicht", "Irrlicht"),
        (deck(TITLE | {"text": "# {{ card.title }} {{ card.cost }}"}), "Wisp 4", "Irrlicht 4"),
        (deck(), "poison", "Gift"),
    ],
)
def test_a_card_is_shown_by_its_name_in_the_original(cards, name, shown):
    pieces = {"p": {"kind": "rulebook", "file": "r.md"}, "cards": cards}
    pdf = translated(pieces, files={"r.md": f"# R\n\n{{{{ show_card('{name}') }}}}"})
    assert pdf.text.startswith(f"R {shown}")
