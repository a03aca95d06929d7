import json
from pathlib import Path

import pytest

from support.print_shop import assert_printable
from support.reading import Pdf

ODDS = json.loads((Path(__file__).parents[1] / "vectors/odds.json").read_text())


@pytest.mark.parametrize("case", ODDS)
def test_odds_as_json_match_the_vectors(run, case):
    pool = [f"{case[die]}{die}" for die in ("d4", "d6", "d8")]
    assert json.loads(run("odds", *pool, "--json").stdout).items() >= case.items()


def test_odds_in_words_however_the_pool_is_typed(run):
    said = run("odds", "2D4+d4,", "2d6 + d8").stdout
    assert "Brain Bugs win: 39.1%, exactly 25/64." in said
    assert "Expected successes: Brain Bugs 2.42, humans 1.67, Cyber Minds 1.92." in said


@pytest.mark.parametrize(
    ("pool", "message"),
    [("2d10", "no d10"), ("121d6", "1 to 120"), ("0d6", "0 dice"), ("x", "3d4")],
)
def test_an_impossible_pool_is_refused(run, pool, message):
    result = run("odds", pool)
    assert (result.exit_code, message in result.stderr) == (1, True)


def simulated(run, game, *overrides):
    sets = [word for override in overrides for word in ("--set", override)]
    return json.loads(
        run("simulate", game, "--seed", "oak", "--games", 150, "--json", *sets).stdout
    )


@pytest.mark.slow
def test_the_reward_makes_late_success_certain_and_without_it_about_half(run):
    usual, unrewarded = (simulated(run, "abelian", *o)["bots"] for o in ([], ["reward_limit=0"]))
    assert usual["careful"]["stages"][-1]["total"] > 0.99
    assert unrewarded["careful"]["stages"][-1]["total"] == pytest.approx(0.48, abs=0.04)
    assert {stage["partial"] for stage in usual["careful"]["stages"]} == {0}
    assert usual["careless"]["cascades"]["1"] > 0
    assert 300 < usual["careless"]["most_tokens"]["max"] <= 350


@pytest.mark.slow
def test_the_countdown_lasts_22_to_24_rolls_and_options_move_it(run):
    def rolls(*overrides):
        return simulated(run, "brain-bugs", *overrides)["rolls"]["mean"]

    usual = simulated(run, "brain-bugs")
    assert 22 <= usual["rolls"]["mean"] <= 24
    assert rolls("awareness_loss=per-success") < 18
    assert rolls("ties=host") > 26
    assert simulated(run, "brain-bugs") == usual


@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_each_chart_of_a_report_is_followed_by_its_data(run, game):
    result = run("simulate", game, "--games", 20, "--out", "report.pdf")
    pdf = Pdf("report.pdf")
    assert "not playtests" in result.stdout
    assert "not playtests" in pdf.text
    for section in pdf.root.all("Sect")[1:]:
        assert [kid.role for kid in section.kids] == ["H2", "Figure", "Table"]
        row = [cell.text for cell in section.all("TR")[1].kids]
        assert " ".join(row) in " ".join(result.stdout.split())
    assert_printable(pdf)
