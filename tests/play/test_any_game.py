import json
import re
from pathlib import Path

import pytest

import kitgen
from kitgen.problems import KitError
from support.card_games import write_game

DOCS = Path(__file__).parents[2] / "docs"
ROWS = """Name,Text,Cost,Copies
Call to Arms,Draw two.,2,2
Élan,Move again.,1,1
Fire Bolt,Deal 3.,3,3
Fire Wall,Block.,4,1
Table,Sit down.,0,1
"""
DECK = {"kind": "deck", "cards": [{"from": "cards.csv"}]}
BOARD = {"kind": "board", "sheets": [{"cell": "20mm", "cells": "[[1, 2], [3, 4]]"}]}


@pytest.fixture
def game(sit):
    def opened(*, pieces=(), draws=(), files=(), **play):
        rules = {"seats": ["red", "blue", "green"], "draws": dict(draws)}
        own = {"cards": DECK, **dict(pieces)}
        write_game(own, {"cards.csv": ROWS, **dict(files)}, rules=rules, play=play)
        return sit("g")

    return opened


def heard(table, seat):
    return table(seat, "history 1").partition(". ")[2]


def test_a_list_alone_gives_a_table_that_resumes(run):
    Path("deck.csv").write_text(ROWS, encoding="utf-8")
    options = "play", "deck.csv", "--state", "s.json"
    first = run(*options, "--players", 3, typed="player 3: draw 8\nplayer 1: score +2").stdout
    assert "Player 3 draws " in first
    assert run(*options, typed="look").stdout.splitlines() == [
        "Resuming Deck. Type help for the commands.",
        "It is Player 1's turn.",
        "The table is empty.",
        "The deck is empty.",
        "The discard pile is empty.",
        "Player 1: 0 cards, score 2.",
        "Player 2: 0 cards, score 0.",
        "Player 3: 8 cards, score 0.",
    ]


def test_each_seat_hears_a_move_in_its_own_way(game):
    table = game()
    table(None, "give fire wall to red")
    assert [heard(table, seat) for seat in ("red", "blue", None)] == [
        "GM gives Red Fire Wall (Cost 4) from the deck.",
        "GM gives Red a card from the deck.",
        "GM gives Red Fire Wall (Cost 4) from the deck.",
    ]
    assert "Fire Wall" not in repr(table.play.panels(table.play.file.position, None)[1])
    table("red", "give wall to blue")
    assert heard(table, "green") == "Red gives Blue a card."
    assert table("blue", "hand") == "Blue's hand has 1 card: Fire Wall (Cost 4)."
    table("blue", "play fire face down")
    assert table("red", "look table") == "The table has 1 card. From Blue: face-down card 1."
    assert "that card is blue's" in table.refused("red", "flip face-down card 1").lower()
    table("blue", "flip")
    assert heard(table, "green") == "Blue turns Fire Wall (Cost 4) face up."
    table("red", "draw 2")
    assert heard(table, "blue") == "Red draws 2 cards."


@pytest.mark.parametrize(
    ("typed", "name"),
    [("elan", "Élan"), ("BOLT", "Fire Bolt"), ("n4", "Fire Wall"), ("#1", "Call to Arms"),
     ("card 2", "Élan"), ("call to arms", "Call to Arms"), ("table", "Table")],
)  # fmt: skip
def test_a_card_is_named_by_any_part_or_by_its_label(game, typed, name):
    table = game()
    assert table("red", f"read {typed}").startswith(name)
    table(None, f"red: take {typed}")
    assert table("red", f"play {typed}").startswith(f"Red plays {name} (")
    assert table("blue", f"discard {typed}").startswith(f"Blue discards {name} (")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("read fire", "That could be Fire Bolt or Fire Wall."),
        ("read zzz", 'There is no card named "zzz".'),
        ("play bolt", 'There is no card named "bolt" in Red\'s hand.'),
        ("draw 9", "The deck has only 8 cards."),
        ("discard 1", "1 could be a place, a value or a label."),
        ("shuffle all", "That would take the others' cards."),
        ("draw 0", "Give 1 or more."),
        ("draw from discard", "The discard pile is empty."),
        ("draw from blue", "That is Blue's hand."),
        ("take bolt from deck", "The deck is face down."),
        ("deal 3", "The deck has only 8 cards."),
        ("roll 10000d6", "That is 10,000 dice."),
        ("roll d0", "A die has from 1 to"),
        ("score blue +1", "That is Blue's score."),
        ("blue: draw", "Only the GM moves for another seat."),
        ("move to Z9", 'There is no space named "Z9".'),
        ("move blue to A1", "That is Blue's pawn."),
    ],
)
def test_a_slip_gets_a_plain_answer_and_changes_nothing(game, line, answer):
    assert game(pieces={"map": BOARD}).refused("red", line).startswith(answer)


def test_discards_are_shuffled_back_and_a_card_put_on_the_deck_is_drawn_next(game):
    table = game()
    table("red", "draw 8", "discard bolt", "discard wall")
    assert "say: shuffle discard into deck" in table.refused("blue", "draw")
    assert table("blue", "shuffle discard into deck", "look deck") == "The deck has 2 cards."
    assert table("red", "play elan to deck") == "Red puts Élan (Cost 1) on the deck."
    assert heard(table, "blue") == "Red puts a card on the deck."
    assert table("blue", "draw") == "Blue draws Élan (Cost 1)."


def test_the_order_of_a_pile_follows_from_neither_the_seed_nor_the_file(run):
    Path("deck.csv").write_text("Name\n" + "".join(f"Card {n}\n" for n in range(60)))
    run("play", "deck.csv", "--state", "start.json", "--seed", "oak")
    hands = set()
    for _ in range(2):
        Path("s.json").write_bytes(Path("start.json").read_bytes())
        hands.add(run("play", "deck.csv", "--state", "s.json", typed="1: draw 10").stdout)
    assert len(hands) == 2


def test_hands_come_from_the_setup_and_the_rest_of_the_pack_is_the_deck(game):
    table = game(draws={"hand": {"per": "seat", "deck": "cards.csv", "count": 2}})
    for seat, rows in table.state["draws"]["hand"].items():
        assert all(row["name"] in table(seat, "hand") for row in rows)
    assert table("red", "look deck") == "The deck has 2 cards."
    assert table("red", "look blue").startswith("Blue's hand has 2 cards. ")


def test_a_card_that_was_drawn_for_the_gm_is_in_no_pile_that_a_seat_knows(game):
    table = game(draws={"culprit": {"deck": "cards.csv", "seen_by": "gm"}})
    assert table.state["draws"]["culprit"]["name"] in table(None, "look culprit")
    assert "culprit" not in table("red", "look") + table.refused("red", "look culpri")[35:]
    assert table("red", "look deck") == "The deck has 7 cards."


def test_each_seat_can_have_a_deck_of_its_own(game):
    table = game(draws={"hand": {"per": "seat", "deck": "cards.csv", "count": 3, "repeat": True}})
    table("red", "discard hand", "draw 5")
    assert table("red", "shuffle discard into deck").endswith("Red's discard pile into Red's deck.")
    assert table("blue", "look deck") == "Blue's deck has 5 cards."
    assert table.refused("blue", "draw from red deck").startswith("That is Red's deck.")


def test_play_adds_piles_pawns_counters_and_dice(game):
    table = game(
        pieces={"map": BOARD},
        piles={"market": {"from": "cards", "count": 4, "seen_by": "all"}},
        pawns={"boat": {"per": "seat", "board": "map", "start": "B2"}, "storm": None},
        counters={"coins": {"per": "seat", "start": 3, "seen_by": "owner"}},
        dice={"weather": ["rain", "rain"]},
    )
    name = re.search(
        r"The market has 4 cards: (?:\d copies of )?(.+?) \(", table("red", "look market")
    )[1]
    assert table("red", f"take {name}").endswith("from the market.")
    assert table("red", "deal 1 to market", "look deck") == "The deck has 3 cards."
    assert table("red", "where").startswith(
        "Red's boat is at B2: 4, with Blue's boat and Green's boat. North, B1: 2. West, A2: 3."
    )
    assert table("red", "move north") == "Red moves their boat from B2 to B1: 2."
    assert table("blue", "move storm to A1") == "Blue moves the storm to A1: 1."
    assert table("red", "roll weather") == "Red rolls weather: rain."
    assert table("red", "coins -1") == "Red's coins: down 1, to 2."
    assert heard(table, "blue") == "Red rolls weather: rain."
    assert table("blue", "coins") == "Blue's coins: 3."


@pytest.mark.parametrize(
    ("play", "fault"),
    [
        ({"piles": {"market": {"from": "card"}}}, 'no deck named "card". Did you mean'),
        ({"piles": {"hand": {"count": 3}}}, "8 cards, which is too few"),
        ({"piles": {"x": {"count": "lots"}}}, '"lots" is not a whole number'),
        ({"piles": {"x": {"seen_by": "rde"}}}, '"rde" is no seat'),
        ({"piles": {"discard": {}}}, 'a pile named "discard" already'),
        ({"pawns": {"boat": {"board": "mop"}}}, 'no board named "mop"'),
        ({"pawns": {"boat": {"start": "C9"}}}, 'no space named "C9"'),
        ({"counters": {"draw": {}}}, "cannot name a counter"),
        ({"dice": {"x": "six"}}, '"six" is not some dice'),
    ],
)
def test_check_finds_a_fault_under_play_and_gives_its_line(play, fault):
    rules = {"seats": ["red", "blue", "green"]}
    write_game({"cards": DECK, "map": BOARD}, {"cards.csv": ROWS}, rules=rules, play=play)
    with pytest.raises(KitError, match=rf"game\.yaml:\d+: .*{fault}"):
        kitgen.check_game(kitgen.load_game("g"))


def test_a_seat_undoes_its_own_move_unless_it_showed_something_or_was_built_on(game):
    table = game(pieces={"map": BOARD})
    table("red", "move to A1")
    table("blue", "move to B1")
    assert table("red", "undo") == "Took back: move to A1."
    assert (
        table("red", "where") == "Blue's pawn is at B1. Off the board: Red's pawn and Green's pawn."
    )
    for line in "draw", "roll d6":
        table("red", line)
        assert "The GM can undo it" in table.refused("red", "undo")
        assert "The GM can undo it" in table.refused("blue", "undo")
    table(None, "undo", "undo")
    assert heard(table, "blue") == "GM takes back this move: Red draws a card."
    table("red", "next")
    table("blue", "next")
    assert "moved on" in table.refused("red", "undo")


def test_the_turn_passes_and_that_seat_is_told(game):
    table = game()
    assert table("red", "next") == "The turn passes to Blue."
    cues = [table.play.session(table.play.file.position, s).cue() for s in ("red", "blue")]
    assert cues == ["", "It is your turn."]
    assert table("blue", "next red") == "The turn passes to Red."


def test_a_track_is_marked_by_its_labels(sit):
    table = sit(DOCS / "tide-pool")
    assert table("sun", "mark tide 5") == "The tide is at 5."
    assert table("sun", "mark tide +1") == "The tide is at 6."
    assert table("sun", "mark high") == "The tide is at 9, High tide."
    assert "It runs from 0, Low tide to 9, High tide." in table.refused("sun", "mark tide 10")


def test_a_card_is_read_with_its_rules_before_its_art(sit):
    lines = sit(DOCS / "gallery/lantern-court").play.answer("read fox", "dusk").lines
    assert (lines[0], lines[-1][:18]) == ("Ember Fox", "Picture: A red fox")
    assert "When it wins, steal 1 flame from your rival." in lines


@pytest.mark.parametrize(
    ("game", "words", "passage"),
    [
        (DOCS / "tide-pool", "who wins a tie?", "Winning When the tide reaches 9"),
        (DOCS / "tide-pool", "rocks", "A turn 1. Play a card."),
        (DOCS / "gallery/salt-post", "storms", "On a double, tick a storm."),
        ("abelian", "toppling", "opple"),
    ],
)
def test_a_rule_is_found_by_its_words(sit, game, words, passage):
    table = sit(game)
    assert passage in table(None, f"rule {words}")
    assert table.refused(None, "rule zebras") == 'The rules say nothing of "zebras".'


def test_a_list_can_be_edited_between_sittings(game, sit):
    table = game()
    table(None, "give wall to red", "give elan to red")
    header, *rows = ROWS.replace("Block.", "Block 2.").splitlines()
    Path("g/cards.csv").write_text("\n".join([header, "New,Hi.,9,1", *rows[2:]]), encoding="utf-8")
    table = sit("g", seed=None)
    assert "lacks 1 new card" in table.play.greeting
    assert "Block 2." in table("red", "read wall")
    assert table("red", "read elan") == "Élan This card is no longer in the game's files."


def test_a_state_that_has_lost_a_card_is_refused(game, sit):
    state = game().state
    state["play"]["piles"]["cards"]["shuffled"].popitem()
    Path("state.json").write_text(json.dumps(state))
    with pytest.raises(KitError, match=r"state\.json: .*some card is missing"):
        sit("g", seed=None)


def test_a_card_that_is_renamed_in_its_row_is_the_same_card(game, sit):
    game()(None, "give wall to red")
    Path("g/cards.csv").write_text(ROWS.replace("Fire Wall", "Moat"), encoding="utf-8")
    table = sit("g", seed=None)
    assert table.play.greeting.endswith("Fire Wall is now Moat.")
    assert table("red", "hand") == "Red's hand has 1 card: Moat (Cost 4)."


def test_the_gm_follows_a_game_on_paper(game):
    table = game(piles={"market": None, "shop": {}})
    table(None, "give bolt to shop", "red: draw 2", "shuffle red into deck")
    assert table(None, "red take bolt") == "Red takes Fire Bolt (Cost 3) from the shop."
    assert table(None, "blue: play wall") == "Blue plays Fire Wall (Cost 4) from the deck."
    assert table(None, "blue: roll 2d6 = 7") == "Blue rolls 2d6 by hand: 7."
    assert table(None, "blue: look red").startswith("Red's hand has 1 card. ")


def test_a_role_is_kept_out_of_the_hand_and_can_be_shown_to_one_seat(game):
    table = game(
        draws={"role": {"per": "seat", "deck": "roles.csv"}},
        files={"roles.csv": "Name\nSpy\nCook\nMate\n"},
        piles={"hand": {"from": "cards", "count": 1}},
    )
    role = table.state["draws"]["role"]["red"]["name"]
    table("red", "draw", "discard hand")
    assert table("red", "hand") == f"Red's hand is empty. Red's role has 1 card: {role}."
    assert table(None, "red: show") == f"Role for red: {role}."
    table("red", f"show {role} to blue")
    assert [heard(table, seat) for seat in ("blue", "green")] == [
        f"Red shows Blue {role}.",
        "Red shows Blue a card.",
    ]


def test_a_whole_name_never_plays_another_card_that_holds_it(game):
    table = game(files={"cards.csv": "Name\nSword\nGreat Sword\n"})
    table(None, "give great to red")
    assert 'Did you mean "Great Sword"?' in table.refused("red", "play sword")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("End my turn", "The turn passes to Blue."),
        ("what's in my hand?", "Red's hand has 1 card"),
        ("read my hand", "Fire Wall Block."),
        ("put wall in my hold", "Red puts Fire Wall (Cost 4) in Red's hold."),
        ("What is near?", "Off the board"),
        ("go to b2", "Red moves their pawn to B2"),
        ("score plus 2", "Red's score: up 2"),
        ("deal 2 cards to everyone", "Red deals 2 cards each."),
        ("deck", "The deck has 7 cards."),
    ],
)
def test_a_move_is_understood_as_people_say_it(game, typed, answer):
    table = game(pieces={"map": BOARD}, piles={"hold": {"per": "seat"}})
    table(None, "give wall to red")
    assert table("red", typed).startswith(answer)


def test_several_cards_go_at_once_or_not_at_all(game):
    table = game()
    table(None, "give wall, elan and call to arms to red")
    assert 'no card named "bolt"' in table.refused("red", "play wall and bolt")
    assert (
        table("red", "lay down wall and elan") == "Red plays Fire Wall (Cost 4) and Élan (Cost 1)."
    )
    assert table(None, "shuffle all", "look deck") == "The deck has 8 cards."


def test_the_gms_move_tells_no_other_seat_whose_hand_a_card_was_in(game):
    table = game()
    table(None, "give wall to red")
    assert table.refused(None, "blue: discard wall").startswith("That card is Red's.")
    table(None, "give wall to blue")
    assert [heard(table, seat) for seat in ("red", "blue", "green")] == [
        "GM gives Blue Fire Wall (Cost 4) from Red's hand.",
        "GM gives Blue Fire Wall (Cost 4).",
        "GM gives Blue a card.",
    ]


def test_cards_with_one_title_are_told_apart_by_their_words(game):
    table = game(files={"cards.csv": "Name,Text\nCard,Be brave.\nCard,Be kind.\n"})
    assert table(None, "red: take kind") == "Red takes Card: Be kind. from the deck."
