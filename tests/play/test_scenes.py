"""Brain Bugs, as its seats play it.

Cyber Mind 1 frames first, and rides Dev (Rank 3, Physical 4, Mental 2) and Hye-jin (Rank 1).
"""

import json
from pathlib import Path

import pytest

from kitgen.systems.system import Invention


@pytest.fixture
def table(sit):
    return sit("brain-bugs")


def hosts(table, side, player):
    return [r["host"] for r in table.state["riders"] if (r["side"], r["player"]) == (side, player)]


def banked(table):
    return tuple(table.state["play"]["banked"].values())


def test_each_partys_dice_follow_the_rulebook(table):
    table("cyber-1", "scene jump Roxanne by Dev")
    assert "Physical or Mental" in table.refused("cyber-1", "roll")
    table("cyber-1", "dice mental trait advantage hindrance")
    table("cyber-2", "spend 1")
    table("bugs-2", "spend 2")
    assert table("bugs-1", "scene") == (
        "Cyber Mind 1 aims to jump from Dev Walcott to Roxanne Thapa (Rank 4). "
        "That needs the most successes, and at least 4. A tie fails. "
        "The Brain Bugs add 2d4 from the bank. "
        "The Human Host adds 4d6 for the Rank of Roxanne Thapa. "
        "The Cyber Minds add 4d8: 2 for the Mental of Dev Walcott, 1 for a trait, "
        "1 for the advantage, less 1 for the hindrance, 1 from the bank."
    )
    assert "2d4, 4d6 and 4d8" in table.refused("cyber-1", "roll 4d6 9d8")
    table("cyber-1", "roll")
    sizes = [sides for sides, _ in table.state["play"]["last_roll"]]
    assert sizes == [4] * 2 + [6] * 4 + [8] * 4


@pytest.mark.parametrize(
    ("faces", "said", "host", "stores"),
    [
        (
            "d4 1 d6 5 5 3 3 d8 7 7",
            "succeeds, with 4 successes. That is the most, and a jump to Rank 4 needs 4.",
            "Roxanne Thapa",
            (6, 6),
        ),
        (
            "d4 1 d6 5 1 3 3 d8 7 7",
            "fails, with 3 successes. That is the most, but a jump to Rank 4 needs 4.",
            "Dev Walcott",
            (7, 6),
        ),
        (
            "d4 3 d6 3 3 3 3 d8 7 7",
            "The humans win with 5, and say how it fails. "
            "The losers are paid: the Cyber Minds bank 2 dice.",
            "Dev Walcott",
            (5, 8),
        ),
        (
            "d4 1 d6 5 3 3 3 d8 7 7",
            "a tie at 3, so nobody wins. The losers are paid: the Brain Bugs bank 1 die, "
            "the Cyber Minds bank 3 dice and the humans move the countdown down by 1.",
            "Dev Walcott",
            (6, 9),
        ),
    ],
)
def test_a_jump_needs_the_win_and_the_successes_and_banked_dice_are_paid_for(
    table, faces, said, host, stores
):
    table("cyber-1", "scene jump Roxanne by Dev", "dice mental")
    table("bugs-1", "spend 1")
    answer = table("cyber-1", f"faces {faces}")
    assert said in answer
    assert said in table("bugs-2", "history 1")
    assert (hosts(table, "cyber", 1)[0], banked(table)) == (host, stores)
    assert "just won" in table.refused("cyber-1", "move Hye-jin to Finlay")


def test_prepare_and_sabotage_move_banked_dice(table):
    table("cyber-1", "scene prepare Dev", "dice mental", "faces d6 5 5 5 d8 8 8")
    assert banked(table) == (6, 8)
    assert "no host of the Cyber Minds" in table.refused("bugs-1", "scene sabotage Carys by Pema")
    news = table("bugs-1", "scene sabotage Dev by Pema", "dice physical", "history 1")
    assert "4d8 for the Physical of Dev Walcott. They use the same stat, unless" in news
    for line in "join none", "join Hye-jin":
        assert "Dev Walcott is at stake" in table.refused("cyber-1", line)
    assert "join " not in repr(table.lead("cyber-1"))
    assert "2d8 for the Mental" in table("cyber-1", "dice mental")
    assert "Cyber Mind 1's" in table.refused("cyber-2", "join none")
    table(None, "faces d4 1 1")
    assert banked(table) == (6, 6)


def test_a_swap_moves_ties_with_the_place_and_a_card_keeps_its_number(table):
    before = table.state["cast"]
    assert table("cyber-1", "scene swap Roxanne and Carys by Dev")
    table("cyber-1", "dice mental", "faces d6 5 5 5 5 5 d8 8 8")
    other = {"Roxanne Thapa": "Carys Reyes", "Carys Reyes": "Roxanne Thapa"}
    for old, new in zip(before, table.state["cast"], strict=True):
        for key in "name", "superior", "rival":
            assert new[key] == other.get(old[key], old[key])
    assert table(None, "show 1").startswith("Rank 4. Carys Reyes")
    assert "Carys Reyes and Yasmin Barzani answer to Roxanne Thapa." in table(None, "show 2")


@pytest.mark.parametrize("line", ["scene jump", "roll 2d4 2d6", "faces d4 1 d6 1", "pass"])
@pytest.mark.parametrize("seat", ["bugs-1", "cyber-2"])
def test_a_scene_is_its_framers(table, seat, line):
    assert "belongs to Cyber Mind 1" in table.refused(seat, line)


def test_a_side_adds_only_its_own_dice_and_only_those_it_has(table):
    assert "yet to say who is at stake" in table.refused("bugs-1", "spend 1")
    table("cyber-1", "scene prepare Dev")
    assert "the Cyber Minds'" in table.refused("bugs-1", "spend cyber 1")
    assert "only 6" in table.refused("bugs-1", "spend 7")
    assert "not in this scene" in table.refused("bugs-1", "dice mental")
    assert "Brain Bug 2's" in table.refused("bugs-1", "join Alisha")


def test_a_typed_pool_wins_one_move_for_its_framer(table):
    assert "just won" in table.refused("cyber-1", "move Dev to Roxanne")
    assert "more than 6d8" in table.refused("cyber-1", "roll 2d6 30d8")
    assert "Only the Brain Bugs" in table.refused("cyber-1", "roll 2d4 2d6 2d8 bank 2d4")
    table("cyber-1", "faces d6 5 d8 8 8")
    assert "needs 4 successes" in table.refused("cyber-1", "move Dev to Roxanne")
    assert "just won" in table.refused("cyber-2", "swap Roxanne and Carys")
    table("cyber-1", "move Dev to Pema")
    assert "just won" in table.refused("cyber-1", "swap Roxanne and Carys")


def test_a_win_that_is_taken_in_dice_buys_no_move_as_well(table):
    table("cyber-1", "faces d6 5 d8 8 8")
    table("bugs-1", "bank bugs -1")
    table("cyber-1", "move Dev to Pema", "undo", "bank cyber 2")
    assert "just won" in table.refused("cyber-1", "move Dev to Pema")


def test_an_ousted_rider_rolls_one_die_for_a_free_host_of_rank_1(table):
    table(None, "move Pema to Dev")
    assert "free one of Rank 1" in table.refused("cyber-1", "scene jump Pema by cyber 1")
    ridden = {rider["host"] for rider in table.state["riders"]}
    free = next(p["name"] for p in reversed(table.state["cast"]) if p["name"] not in ridden)
    table("cyber-1", f"scene jump {free} by cyber 1")
    assert "1d8 for a rider with no host" in table(None, "scene")
    table("cyber-1", "faces d6 5 d8 8")
    assert free in hosts(table, "cyber", 1)


def test_only_the_human_host_takes_back_a_roll(table):
    table("cyber-1", "scene prepare Dev", "dice mental", "undo", "dice physical")
    before = table.state["play"]["scene"]
    faces = table("cyber-1", "roll")
    assert "Undo does not reroll" in repr(table.play.panels(table.play.file.position, None))
    assert "rolled dice or showed a card, so it stands" in table.refused("cyber-1", "undo")
    table(None, "undo")
    assert table.state["play"]["scene"] == before
    assert table("cyber-1", "roll") == faces


def test_every_legal_swap_is_offered_and_no_other(table):
    table("cyber-1", "scene swap")
    (form,) = table.lead("cyber-1").forms
    pairs = [words for _, words in form.pieces[1].options]
    assert len(set(pairs)) == 1 * 2 + 2 * 3 + 3 * 4 + 4 * 5
    table("cyber-1", *(f"scene swap {pair} by Dev" for pair in pairs))


def test_a_press_that_the_end_of_the_game_overtook_is_told_how_it_ended(table):
    table(None, "end")
    with table.play.file.held():
        reply = table.play.act("scene jump", "cyber-1", is_stale=True)
    assert "Time is called. The game is over: " in " ".join(reply.lines)


def test_a_correction_to_the_pyramid_asks_again_who_is_at_stake(table):
    table("cyber-1", "scene jump Roxanne by Dev", "dice mental")
    table(None, "swap Roxanne and Carys")
    assert table.lead("cyber-1").title == "Your turn: who is at stake?"


def test_a_blank_game_leads_from_setting_to_cards_to_opening(sit):
    table = sit("brain-bugs", "players=3", invention=Invention(is_blank=True))
    titles = [table.lead("bugs-1").title]
    table("bugs-1", "setting place=Abbey bugs-advantage=a bugs-hindrance=b")
    table("cyber-1", "setting cyber-advantage=c cyber-hindrance=d")
    titles.append(table.lead("bugs-1").title)
    table("bugs-1", "card 1 trait2=two")
    table("cyber-1", "card 1 trait1=one")
    assert table.state["cast"][0]["traits"] == ["one", "two"]
    for n in range(1, 16):
        table(None, f"card {n} name=P{chr(96 + n)} phrase=x trait1=a trait2=b trait3=c mental=2")
    titles.append(table.lead("bugs-1").title)
    assert "Brain Bug 1 takes hosts next" in table.refused("cyber-1", "open 7 and 8")
    assert "once every player has opened" in table.refused("cyber-1", "roll 1d6 1d8")
    assert "Pg is named twice" in table.refused("bugs-1", "open 7 and 7")
    table("bugs-1", "open 7 and 8")
    table("cyber-1", "open 9 and 10")
    assert [*titles, table.lead("cyber-1").title] == [
        "Step 1 of 3: make the setting",
        "Step 2 of 3: make the cast",
        "Your turn: take your first hosts",
        "Your turn: choose an aim",
    ]


@pytest.mark.parametrize(
    "damage",
    [
        {"scene": {"aim": "fly"}},
        {"scene": {"aim": "swap", "cards": [1]}},
        {"scene": {"aim": "jump", "cards": [1], "present": {"cyber": {"rider": 8}}}},
        {"numbers": [1, 1]},
    ],
)
def test_a_damaged_scene_is_named(table, run, damage):
    Path("state.json").write_text(json.dumps(table.state | {"play": {"format": 1} | damage}))
    said = run("play", "brain-bugs", "--state", "state.json").stderr
    assert f'"{next(iter(damage))}" under "play" is damaged' in said


def test_a_seat_cannot_undo_once_the_next_player_has_moved(sit):
    table = sit("brain-bugs")
    table("cyber-1", "pass")
    table("bugs-1", "scene sabotage")
    assert "moved on" in table.refused("cyber-1", "undo")
