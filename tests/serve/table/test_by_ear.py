"""What Orca says of a seat's page."""

import re
from pathlib import Path

from support.served import post, serving, state


def test_orca_says_each_cell_and_each_move_of_abelian(orca):
    with serving("abelian", "--seed", "oak") as server:
        orca.open(server.seats["north"], "chromium")
        assert "A1, 1 token" in orca.press(*["Tab"] * 3)
        assert "A2, 2 tokens" in orca.press("Down")
        assert "North fails: A2 now has 3" in orca.press("Return") + orca.wait_for("placed")
        post(server.seats["east"], "fail east C3")
        assert orca.wait_for("East fails").count("East fails: C3 now has 2.") == 1
        orca.press("Return")
        post(server.seats["north"], "done")
        orca.wait_for("turn is over")
        assert "topples A2" in orca.press("Return") + orca.wait_for("topple")


def test_orca_tells_a_seat_of_its_turn_and_of_each_step(orca):
    with serving("brain-bugs", "--seed", "oak") as server:
        orca.open(server.seats["bugs-1"], "chromium")
        post(server.seats["cyber-1"], "pass")
        assert orca.wait_for("your turn").count("It is your turn: choose an aim") == 1
        assert "Prepare" in orca.press(*["Tab"] * 3)
        assert "who is at stake" in orca.press("Return") + orca.wait_for("at stake")
        post(server.seats["host"], "countdown 1")
        post(server.seats["host"], "faces d8 8")
        assert "The game is over: the humans win" in orca.wait_for("humans win")


def test_a_character_is_typed_reloaded_and_saved_in_firefox(orca):
    with serving("abelian", "--seed", "oak") as server:
        orca.open(server.seats["north"], "firefox")
        orca.press("ctrl+Home", "b", "Return", "Tab")
        orca.type("Mara")
        orca.press("F5")
        orca.wait_for("Finished loading")
        assert "Mara" in orca.press("Tab", "ctrl+Home", "e")
        said = orca.press("b", "Return") + orca.wait_for("North plays")
        assert "North plays Mara." in said
        assert state()["play"]["characters"]["north"]["name"] == "Mara"


def test_tide_pool_is_played_to_its_end_by_ear(orca):
    """Sun has only Orca and the keyboard. Moon's moves bring the tide in."""

    def typed(line, answer):
        orca.type(line)
        return orca.press("Return") + orca.wait_for(answer)

    with serving(Path(__file__).parents[3] / "docs/tide-pool", "--seed", "oak") as server:
        moon, gm = server.seats["moon"], server.seats["gm"]
        for line in "sun: discard hand", "shuffle discard into deck", "sun: take scuttle":
            post(gm, line)
        orca.open(server.seats["sun"], "chromium")
        assert "Scuttle" in orca.press("r")
        orca.press("space")
        assert "Move up to 3 squares along your row" in orca.press("Tab", "Return") + orca.wait_for(
            "row"
        )
        assert "Sun plays Scuttle" in orca.press("Tab", "Return") + orca.wait_for("plays")
        for _ in range(6):
            if "Command" in orca.press("e"):
                break
        orca.press("Insert+a")
        assert "Sun moves their crab to A2" in typed("move to A2", "crab")
        assert "East, B2" in typed("where", "East")
        for tide in 1, 3, 5, 7:
            assert f"The tide is at {tide}" in typed("mark tide +1", "tide is")
            post(server.seats["sun"], "next")
            for line in "draw", "mark tide +1", "next":
                post(moon, line)
            said = orca.wait_for("It is your turn")
            assert "It is your turn" in said and not re.search(
                "draws (Scuttle|Shuffle|Dig|Pinch)", said
            )
        assert "High tide" in typed("mark tide +1", "High tide")
        assert "On a tie, Moon wins" in typed("rule winning", "Moon wins")
