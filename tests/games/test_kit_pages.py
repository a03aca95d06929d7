"""What the built-in kits tell a GM, beyond the rules."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import kitgen
from kitgen.cli import app

each_game = pytest.mark.parametrize("game", ["abelian", "brain-bugs"])


def texts(game, *overrides, **options):
    kit = kitgen.build_kit(kitgen.load_game(game, overrides), seed="oak", formats="txt", **options)
    return {path.stem: path.read_text(encoding="utf-8") for path in kit.folder.glob("*.txt")}


@each_game
def test_commands_are_on_the_gms_one_page_alone_and_they_work(kit_of, run, game):
    kit = kit_of(game, paper="letter")
    page = kit["gm"]
    assert (len(page.pages), len(kit["blind-players"].pages)) == (1, 1)
    assert [c.text for c in kit["kit"].root.all("Code")] == [c.text for c in page.root.all("Code")]
    build, serve = (shlex.split(c.text)[1:] for c in page.root.all("Code") if "kitgen" in c.text)
    run("build", game, "--format", "txt")
    assert run(*build, "--only", "reference").exit_code == 0
    get_command(app).commands["serve"].make_context("serve", serve[1:])


@each_game
def test_the_playing_time_is_marked_as_an_estimate(game):
    said = texts(game)
    assert re.search(r"hour[^.]*\. That is our estimate", said["rulebook"])
    assert re.search(r"hour[^.]* by our estimate", said["setup"])


def test_abelians_page_for_the_gm_is_ours_and_is_in_no_players_kit():
    said = texts("abelian")
    assert "This page is ours" in said["gm"]
    assert "poker" not in said["kit"].lower()
    assert "For the GM" in texts("abelian", seat="gm")["kit"]
    north = texts("abelian", seat="north")
    assert "gm" not in north
    assert "For the GM" not in north["kit"]


@pytest.mark.parametrize(
    ("game", "overrides", "count"),
    [
        ("abelian", "players=1 start=blank start_tokens=[0,3] overflow=lose reward_limit=0", 12),
        ("abelian", "max_spread=0 centre_limit=none centre_lands=choice reward_limit=2", 12),
        ("brain-bugs", "players=3 riders=1 stats=pool ties=host countdown=9 starting_dice=0", 16),
        ("brain-bugs", "riders.bugs=1 stats=by-side awareness_loss=per-success cast=random", 16),
    ],
)
def test_each_ruling_is_marked_and_explained_under_other_options(game, overrides, count):
    said = texts(game, *overrides.split(), only=["rulebook"], strict=True)["rulebook"]
    rules, rulings = said.split("## Our rulings")
    numbers = [str(n + 1) for n in range(count)]
    assert re.findall(r"\. That is our ruling \((\d+)\)", rules) == numbers
    assert re.findall(r"^(\d+): ", rulings, re.MULTILINE) == numbers


def test_the_referee_is_always_the_human_host():
    for overrides in (), ("players=3", "ties=host", "stats=pool", "cast=random"):
        assert not re.findall(r"(?i:the|losing|a) Host\b", texts("brain-bugs", *overrides)["kit"])


def test_the_rulings_on_turns_stakes_and_lost_riders_are_in_the_book_and_on_the_cards():
    said = texts("brain-bugs")
    rulings = " ".join(line for line in said["rulebook"].splitlines())
    for words in "Bugs go first", "The higher of the two", "no host rolls 1 die":
        assert words in rulings
    cards = said["reference"].split("\n## ")[1:]
    assert len(cards) == 5
    assert all("oust" in card and "Hold Rank 5" in card for card in cards)
    assert said["table"].count("’ banked dice") == 2


def test_a_ready_cast_has_its_setting_filled_in_and_a_groups_own_must_invent_one():
    ready = texts("brain-bugs", "cast=random")
    assert "The setting: Inkerman Barracks" in ready["table"]
    assert "Advantage: The assault course" in ready["table"]

    own = texts("brain-bugs", f"cast={Path(__file__).parents[2] / 'docs/our-cast.csv'}")
    assert "Place: (blank)" in own["table"]
    assert "invent a setting for them" in own["setup"]
