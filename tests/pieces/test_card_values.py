"""The values that are said with a card's name."""

from pathlib import Path

import pytest

import kitgen
from kitgen.kit.job.options import OutputOptions
from kitgen.kit.standalone.deck import CardOptions, deck_part
from kitgen.kit.standalone.document import job_for
from kitgen.pieces.cards.column_roles import ColumnChoices
from kitgen.play.opening import Opening
from kitgen.play.saved_game import Play
from kitgen.problems import KitError, Report, Source
from kitgen.sources.files import Written
from support.card_games import TITLE, deck, mm, svg, write_game

LIST = "Name,Type,Might:,Cost,Range,Text\nAxe,Weapon,4,5,1,Chop.\nHex,Spell,,0,,\nFog,Spell,-,,2,\n"


def listed(*values, text=LIST, hide=(), header=None, markdown=False):
    Path("c.csv").write_text(text)
    columns = ColumnChoices(hide=[Written(n, Source("--hide")) for n in hide], markdown=markdown)
    options = CardOptions(values=values, columns=columns, header=header)
    part, _ = deck_part(Path("c.csv"), options, job_for(Path("c.pdf"), OutputOptions()), Report())
    return [dict(card.values) for card in part.components[0].cards]


def designed(piece, files=(), seat=None):
    write_game({"p": piece}, files)
    play = Play(kitgen.load_game("g"), Path("s.json").absolute(), Opening(seed="a"))
    (made,) = play.views(play.file.position)[seat].components
    return [list(card.values) for card in made.cards]


def zone(row, text, **keys):
    return {"at": mm(5, 15 + 9 * row, 50, 8), "text": text, **keys}


def test_an_automatic_card_has_its_cost_and_then_its_numbers_or_its_type():
    assert [list(each.items()) for each in listed()] == [
        [("Cost", "5"), ("Might", "4")],
        [("Cost", "0"), ("Type", "Spell")],
        [("Range", "2")],
    ]


def test_a_hidden_column_is_no_value():
    assert listed(hide=["Cost", "Might:"])[0] == {"Range": "1"}
    with pytest.raises(KitError, match=r'--value.*print no value named "Cost"'):
        listed("Cost", hide=["Cost"])


def test_columns_are_chosen_by_header_or_number_in_any_order():
    assert list(listed("range", "2", "MIGHT")[0]) == ["Range", "Type", "Might"]
    assert listed("none") == [{}, {}, {}]
    with pytest.raises(KitError, match="Give a column"):
        listed("2", text="Axe,3\nHex,4\n", header=False)


def test_a_value_has_no_markup():
    assert listed(text="Name,Type\nAxe,**Rare**\n", markdown=True) == [{"Type": "Rare"}]


def test_a_misspelt_value_is_refused(run):
    Path("c.csv").write_text(LIST)
    result = run("cards", "c.csv", "--value", "Cots")
    assert result.exit_code and 'Did you mean "Cost"?' in result.output
    assert not Path("c.pdf").exists()


def test_a_designed_card_has_its_first_short_labelled_zones():
    zones = [
        zone(0, "A sentence that is far too long for a hand.", label="Effect"),
        zone(1, "9", label="Unheard", spoken=""),
        zone(2, "**{{ card.cost }}**", label="Cost:", when="card.cost != '0'"),
        zone(3, "Speed"),
        zone(4, "7"),
        zone(5, "W", label="Kind", spoken="{{ card.kind }}"),
    ]
    assert designed(deck(TITLE, *zones)) == [
        [("Cost", "5"), ("Speed", "7")],
        [("Speed", "7"), ("Kind", "Spell")],
    ]


def test_a_deck_chooses_labels_and_columns():
    cost = zone(0, "{{ card.cost }}", label="Cost", when="card.cost != '0'")
    suit = {"at": mm(5, 40, 9, 9), "image": "s.svg", "label": "Suit", "spoken": "Hearts"}
    piece = deck(TITLE, cost, suit, values=["suit", "Kind", "Cost"])
    assert designed(piece, {"s.svg": svg('<circle r="40"/>')}) == [
        [("Suit", "Hearts"), ("Kind", "Weapon"), ("Cost", "5")],
        [("Suit", "Hearts"), ("Kind", "Spell")],
    ]


def test_a_deck_that_names_an_unknown_value_is_refused_at_its_line():
    write_game({"p": deck(TITLE, values=["Cost", "Knid"])})
    with pytest.raises(KitError, match=r'(?s)game.yaml:\d+.*"Knid".*Did you mean "Kind"'):
        kitgen.build_kit(kitgen.load_game("g"), "k", formats=["txt"])
