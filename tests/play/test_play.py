import json
from pathlib import Path

import pytest

STATE = Path("state.json")


def state():
    return json.loads(STATE.read_text(encoding="utf-8"))


@pytest.fixture
def table(run):
    """Starts a game, and gives a function that types commands and returns the answers."""

    def start(game, *overrides, **changes):
        sets = [word for override in overrides for word in ("--set", override)]
        setup = json.loads(run("setup", game, "--seed", "oak", "--json", *sets).stdout)
        STATE.write_text(json.dumps(setup))

        def play(*commands):
            result = run("play", game, "--state", STATE, typed="\n".join(commands))
            assert result.exit_code == 0, result.stderr
            return result.stdout.splitlines()[1:]

        if changes:
            boards = dict.fromkeys(setup["boards"], [[1] * 7] * 3) | changes.pop("boards", {})
            STATE.write_text(
                json.dumps(setup | {"boards": boards, "play": {"format": 1}} | changes)
            )
        return play

    return start


LOADED = {"north": [[1, 1, 3, 3, 1, 1, 1], [1, 1, 1, 3, 1, 1, 1], [1] * 7]}


def test_a_turn_of_single_topples_then_its_reward(table):
    play = table("abelian", centre=1, boards=LOADED)
    assert play("towers", "add north D2", "towers") == [
        *("There are no towers.", "North D2 now has 4, a tower.", "North: D2.")
    ]
    assert play("topple north D2", "TOPPLE n d 1") == [
        "North topples D2 onto D1, C2, E2 and D3. 1 topple: a partial success. Still standing: D1.",
        "North topples D1 onto C1, E1 and D2. The centre now has 2. 2 topples: a total success. "
        "North has a reward of 1 token to place. Still standing: C1.",
    ]
    assert play("add north A1", "show north")[:3] == [
        "North A1 now has 2. The reward is placed.",
        "North has 28 tokens. Columns A to G:",
        "  Row 1, inside: 2 1 4 0 2 1 1",
    ]
    assert "1 topple: a partial success" in play("topple north C1")[0]


@pytest.mark.parametrize(("option", "reward"), [("none", "2 tokens"), ("1", "1 token"), ("0", "")])
def test_a_cascade_runs_to_the_end_under_the_rules_in_the_file(table, option, reward):
    play = table("abelian", f"reward_limit={option}", centre=3, boards=LOADED)
    assert play("add north D2", "cascade north D2")[1] == (
        "North topples D2, D1 and C1. The centre now has 4. 1 token is lost. "
        f"3 topples: a total success.{reward and f' North has a reward of {reward} to place.'}"
    )
    assert state()["boards"]["north"] == [
        [1, 2, 0, 1, 2, 1, 1],
        [1, 1, 3, 1, 2, 1, 1],
        [1, 1, 1, 2, 1, 1, 1],
    ]
    assert state()["centre"] == 4


def test_the_centre_feeds_every_board_and_opens_a_turn(table):
    play = table("abelian", "players=3", centre=4, boards=LOADED)
    first, second = play("topple centre", "topple north D1")
    assert "each D1: North 4, East 2, South 2" in first
    assert (
        "2 topples, counting the centre: a total success. North has a reward of 1 token" in second
    )
    assert state()["centre"] == 1


def test_owners_choose_where_the_centre_lands_if_the_rules_say_so(table):
    play = table("abelian", "players=2", "centre_lands=choice", centre=4)
    answers = play("topple center", "add north A2", "add north G1", "add south A1", "add south A3")
    assert "North and South must take its token on row 1" in answers[0]
    assert answers[1].endswith("Nothing has changed.")
    assert [sum(map(sum, board)) for board in state()["boards"].values()] == [22, 23]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("topple north A1", "has 1, and a tower needs 4"),
        ("cascade north A1", "has 1, and a tower needs 4"),
        ("topple centre", "The centre has 1"),
        ("add north A1 D2 D2", "may not place past 4"),
        ("add north H1", "They run from A1 to G3"),
        ("add nroth A1", 'Did you mean "north"?'),
        ("add centre", "Only topples feed the centre"),
        ("add", "Name a seat and a cell"),
        ("tople north D2", 'Did you mean "topple"?'),
        ("undo", "nothing to undo"),
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(table, command, reason):
    play = table("abelian", centre=1, boards=LOADED)
    before = STATE.read_bytes()
    (answer,) = play(command)
    assert reason in answer
    assert STATE.read_bytes() == before


def test_undo_works_across_sittings_and_quit_stops_reading(table):
    play = table("abelian")
    start = state()["boards"]
    play("add east A1", "add west B2", "quit", "add west B2")
    assert play("undo", "undo") == ["Took back: add west B2.", "Took back: add east A1."]
    assert state()["boards"] == start
    assert {path.name for path in Path().iterdir()} <= {"state.json", ".state.json.lock"}


def test_a_move_that_cannot_be_saved_leaves_the_file_whole(table, run, monkeypatch):
    table("abelian")
    before = STATE.read_bytes()
    monkeypatch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space")))
    result = run("play", "abelian", "--state", STATE, typed="add north A1")
    assert (result.exit_code, STATE.read_bytes()) == (1, before)
    assert "cannot be written (No space)" in result.stderr


def test_a_new_state_starts_from_a_copy_of_the_kits_setup(run):
    assert "--seed" in run("play", "abelian", "--state", STATE).stderr
    run("build", "abelian", "--tables", 2, "--only", "reference")
    original = Path("output/abelian/setup.json").read_text()
    assert "--table" in run("play", "abelian", "--state", STATE).stderr
    run("play", "abelian", "--state", STATE, "--table", 2)
    assert state() == json.loads(original.splitlines()[1])
    STATE.write_text(original)
    run("play", "abelian", "--state", STATE, "--table", 2, typed="add north A1")
    assert STATE.read_text().splitlines()[0] == original.splitlines()[0]
    assert Path("output/abelian/setup.json").read_text() == original


@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_help_names_commands_that_all_answer_with_no_arguments_or_odd_ones(table, game):
    play = table(game)
    names = [line.split()[0].rstrip(":") for line in play("help")][:-1]
    for tail in "", " x", " 1 to 2", " north", " -1", " bug 9 to x", " ² ²":
        assert len(play(*(name + tail for name in names))) >= len(names)


def people(rank, *, ridden):
    hosts = {rider["host"] for rider in state()["riders"]}
    return [
        p["name"] for p in state()["cast"] if p["rank"] == rank and (p["name"] in hosts) == ridden
    ]


def test_riders_jump_one_rank_at_most_and_oust(table):
    play = table("brain-bugs")
    (top,), high = people(5, ridden=False), people(4, ridden=False)[0]
    mover, other = people(3, ridden=True)[:2]
    assert "reaches Rank 4 at most" in play(f"move {mover} to {top}")[0]
    assert f"takes {high}, Rank 4" in play(f"move {mover.split()[0].lower()} to {high}")[0]
    assert "is ousted" in play(f"move {other} to {high}")[0]
    (ousted,) = [rider for rider in state()["riders"] if rider["host"] is None]
    player = f"{ousted['side']} {ousted['player']}"
    assert "free one of Rank 1" in play(f"move {player} to {mover}")[0]
    assert "Rank 1." in play(f"move {player} to {people(1, ridden=False)[0]}")[0]
    assert f"{high}, ridden by" in play("cast")[1]


def test_a_swap_takes_riders_along_and_keeps_the_shape(table):
    play = table("brain-bugs")
    low, high, top = (
        people(3, ridden=True)[0],
        people(4, ridden=False)[0],
        people(5, ridden=False)[0],
    )
    assert "neighbouring rows" in play(f"swap {low} and {top}")[0]
    play(f"swap {low} with {high}")
    assert people(4, ridden=True) == [low]
    assert [p["rank"] for p in state()["cast"]] == [5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("options", "faces", "result", "after"),
    [
        ((), "d4 1 2 4 d6 3", "The Brain Bugs win", (6, 7, 19)),
        ((), "d6 3 4 d8 7", "The humans win", (6, 7, 20)),
        ((), "d4: 1, d8: 8", "nobody wins", (7, 7, 19)),
        (("ties=host",), "d4 1 d8 8", "The humans win", (7, 7, 20)),
        (("awareness_loss=per-success",), "d6 3 4 5 5 6", "The Cyber Minds win", (6, 6, 18)),
    ],
)
def test_a_roll_pays_the_losers(table, options, faces, result, after):
    outcome, stores = table("brain-bugs", *options)(f"faces {faces}")
    assert result in outcome
    assert stores == "Banked dice: Brain Bugs {}, Cyber Minds {}. The countdown is at {}.".format(
        *after
    )


def test_rolls_banked_dice_and_the_end_of_the_countdown(table):
    play = table("brain-bugs")
    first, second = play("roll 9d4 2d6")[0], play("roll 9d4 2d6")[0]
    assert first != second == play("undo", "roll 9d4 2d6")[1]
    assert "have only" in play("bank cyber -99")[0]
    assert "d4 has no 5" in play("faces d4 5")[0]
    assert "both invaders must leave" in play("countdown 1", "faces d4 1")[-1]
    assert "game is over" in play("roll 1d6")[0]


def test_a_rule_that_is_changed_during_play_is_saved(run, table):
    table("abelian")
    run("play", "abelian", "--state", STATE, "--set", "overflow=lose", typed="")
    assert state()["rules"]["overflow"] == "lose"


def test_playing_on_a_kits_own_setup_keeps_its_start(run):
    run("build", "abelian", "--only", "setup", "--format", "txt", "--out", "k")
    before = Path("k/setup.json").read_bytes()
    said = run("play", "abelian", "--state", "k/setup.json", typed="add north A1\n").stdout
    assert "The kit's own setup is kept as setup.start.json." in said
    assert Path("k/setup.start.json").read_bytes() == before != Path("k/setup.json").read_bytes()


def test_a_failure_places_one_to_four_tokens(table):
    play = table("abelian")
    before = state()["boards"]
    assert "1 to 4 tokens" in play("fail north A1 B1 C1 D1 E1")[0]
    assert state()["boards"] == before
    assert play("fail north D2", "skill north D2", "done") == [
        "North fails: D2 now has 3. 1 token placed for this failure.",
        "North adds a skill: D2 now has 4, a tower. 2 tokens placed for this failure.",
        "The turn is over.",
    ]


def test_corrections_a_row_and_the_history(table):
    play = table("abelian")
    assert play("set north A1 3", "remove north A1", "show north row 1", "history 1") == [
        "North A1 now has 3.",
        "North A1 now has 2.",
        "North row 1, A1 to G1: 2 2 2 1 1 2 1",
        "2. North's board is corrected: A1 now has 2.",
    ]


def test_banked_dice_are_spent_and_cannot_be_overdrawn(table):
    play = table("brain-bugs")
    assert "only 6 banked dice" in play("roll 9d4 bank 9d4")[0]
    play("faces d4 1 1 1 bank 2d4")
    assert state()["play"]["banked"]["bugs"] == 4


def test_a_round_is_a_scene_for_each_invader(table):
    said = table("brain-bugs")(*["pass"] * 4)
    assert ["Round 2" in line for line in said] == [False, False, False, True]


def test_the_end_is_told_again_at_every_later_move(table):
    play = table("brain-bugs")
    assert play("countdown 1", "faces d4 1 1")[-1].endswith("The game is over: the humans win.")
    ended = state()
    for said in play("roll d4", "pass"):
        assert said.endswith("the humans win. Nothing has changed.")
    assert state() == ended
