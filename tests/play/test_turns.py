"""Abelian, as its seats play it."""

import json
from pathlib import Path

import pytest

from kitgen.systems.view import Stacks


@pytest.fixture
def table(sit):
    table = sit("abelian")
    table(None, "set north D2 4", "set north D1 C1 3", "set centre 1")
    return table


def presses(table, seat):
    """What a press on each cell does, where it does anything."""
    (grid,) = (part for part in table.lead(seat).parts if isinstance(part, Stacks))
    return {
        each.spoken[:2]: each.command.split()[0] for r in grid.rows for each in r if each.command
    }


@pytest.mark.parametrize("other", ["fail east A1", "add east A1", "topple east G3", "done east"])
def test_another_seats_move_does_not_break_a_chain(table, other):
    table(None, "set east G3 4")
    table("north", "topple D2")
    table(None, other)
    assert "2 topples: a total success. North has a reward of 1 token" in table(
        "north", "topple D1"
    )


def test_two_seats_fail_at_once_and_each_adds_its_own_skills(table):
    table("north", "fail A1")
    table("east", "fail A1 B1 C1")
    assert "2 tokens placed" in table("north", "skill A2")
    assert "4 tokens placed" in table("east", "skill A2")
    assert "that makes 5" in table.refused("east", "skill A2")


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        (["fail A1", "skill B1", "skill A3", "skill D1"], "a failure"),
        (["topple D2", "topple D1", "done", "add A1"], "a total success"),
        (["topple D2", "topple D1", "add A1"], "a total success"),
        (["cascade D2", "add A1", "add A1"], "a total success"),
        (["set D1 0", "cascade D2"], "a partial success"),
    ],
)
def test_no_cell_can_be_pressed_from_a_turns_last_move_until_it_is_ended(table, moves, result):
    table("north", *moves)
    assert (table.lead("north").title, presses(table, "north")) == (f"Your turn: {result}", {})
    assert table("north", "done", "history 1").endswith(f"North's turn is over: {result}.")
    assert presses(table, "north")["G3"] == "fail"


def test_a_turn_is_not_said_to_be_over_while_its_reward_is_due(table):
    said = table("north", "topple D2", "topple D1", "done")
    assert said == "North stops toppling. North has a reward of 1 token to place."
    assert table("east", "history 1").endswith(said)


def test_the_news_of_a_cascade_counts_the_whole_turn(table):
    news = table("north", "topple D2", "cascade D1", "history 1")
    assert "North cascades from D1, and the centre has 3. 3 topples: a total success." in news


def test_a_failure_has_a_token_for_each_skill_that_was_entered(table):
    table("north", "skills pilot", "fail A1", "skill B1")
    assert presses(table, "north") == {}
    assert "1 to 2 tokens" in table.refused("north", "skill A3")
    assert "1 to 2 tokens" in table.refused("north", "fail A1 A2 A3")


def test_after_a_topple_a_seat_goes_on_or_stops(table):
    table("north", "topple D2")
    assert (table.lead("north").title, presses(table, "north")) == (
        "Your turn: go on, or stop?",
        {"D1": "topple"},
    )
    table("north", "done")
    assert table("north", "history 1").endswith("North's turn is over: a partial success.")
    assert "1 topple: a partial success" in table("north", "topple D1")


def test_the_tokens_of_a_skill_or_a_reward_topple_nothing(table):
    table("north", "fail D1")
    assert set(presses(table, "north").values()) == {"skill"}
    table("north", "done", "cascade D2")
    assert "reward of 2 tokens" in table("north", "show north")
    table(None, "set north A3 3")
    table("north", "add A3")
    assert set(presses(table, "north").values()) == {"add"}
    assert "A3 has 4, and you may not place past 4" in table.refused("north", "add A3")
    table(None, "set centre 4")
    for move in "topple A3", "cascade A3", "topple centre", "fail A2":
        assert "has a reward of 1 token to place" in table.refused("north", move)
    table("north", "add A2")
    assert "1 topple: a partial success" in table("north", "topple A3")
    assert "North places 1 token of the reward" in table("north", "history 2")


def test_the_centres_token_does_not_reopen_a_success_that_had_run_out(table):
    table(None, "set north D2 0", "set north A3 4", "set centre 4")
    table("north", "topple A3")
    table("east", "topple centre")
    assert "1 topple: a partial success" in table("north", "topple D1")


def test_only_a_seat_that_has_yet_to_take_the_centres_token_waits(sit):
    table = sit("abelian", "centre_lands=choice")
    table(None, "set centre 4")
    table("east", "topple centre", "add A1", "done", "fail B2")
    assert table.play.session(table.play.file.position, "west").cue().startswith("It is your turn")
    assert list(presses(table, "west")) == [f"{column}1" for column in "ABCDEFG"]
    assert "must take its token" in table.refused("west", "fail B2")
    table("west", "add A1")
    assert presses(table, "west") == {}
    assert table("west", "done", "history 1").endswith("West's turn is over.")


def test_a_reward_with_no_room_does_not_stop_the_game(sit):
    table = sit("abelian", "rows=1", "columns=2")
    table(None, "set north A1 B1 9")
    table("north", "topple A1", "topple B1", "done")
    assert "1 topple" in table("north", "topple A1")


def test_a_character_has_a_name_and_three_skills_which_the_gm_sees(table):
    table(None, "character north: Mara", "skills north: stubborn, pilot, smuggler")
    table("east", "character North Wind", 'character east skill2="a, b"')
    assert table(None, "character").startswith(
        "North plays Mara: stubborn, pilot and smuggler. East plays North Wind: a, b. South has no"
    )
    assert "North plays Mara: stubborn, pilot and smuggler." in repr(table.lead(None))
    assert "North's character" in table.refused("east", "character north: Bo")
    assert "4 skills" in table.refused("east", "skills a, b, c, d")
    assert 'Did you mean "north"?' in table.refused(None, "character nroth: Bo")


@pytest.mark.parametrize("damage", [{"toppling": {"up": 1}}, {"characters": {"north": "Mara"}}])
def test_a_damaged_turn_or_character_is_named(table, run, damage):
    state = table.state
    Path("state.json").write_text(json.dumps(state | {"play": state["play"] | damage}))
    said = run("play", "abelian", "--state", "state.json").stderr
    assert f'"{next(iter(damage))}" under "play" is damaged' in said
