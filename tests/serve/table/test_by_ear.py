"""What Orca says of a seat's page."""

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
