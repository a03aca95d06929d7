import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kitgen
from support.reading import Pdf

GONE = object()


@cache
def line(game, *overrides):
    return kitgen.roll_setup(kitgen.load_game(game, overrides), "oak").to_json()


def damaged(game, *changes, overrides=()):
    setup = json.loads(line(game, *overrides))
    for *path, last, value in changes:
        holder = reduce(getitem, path, setup)
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value(setup) if callable(value) else value
    return setup


def save(setup, **style):
    Path("setup.json").write_text(json.dumps(setup, **style), encoding="utf-8")
    return "setup.json"


def name(place):
    return lambda setup: setup["cast"][place]["name"]


def free_host(rank):
    return lambda setup: next(
        person["name"]
        for person in setup["cast"]
        if person["rank"] == rank and person["name"] not in str(setup["riders"])
    )


@pytest.mark.parametrize("game", ["abelian", "brain-bugs"])
def test_a_game_and_its_own_setup_pass(run, game):
    assert run("check", game).exit_code == 0
    Path("s.json").write_text(
        run("setup", game, "--tables", 3, "--set", "players=3", "--json").stdout, "utf-8"
    )
    result = run("check", game, "s.json")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("game", "change", "message"),
    [
        ("abelian", ("boards", "north", 1, 3, 3), "north, D2: 3 tokens; a start has 1 or 2"),
        ("abelian", ("boards", "east", 0, 0, "2"), 'east, A1: "2" is not a count'),
        ("abelian", ("boards", "east", 0, 0, True), "east, A1: true is not a count"),
        ("abelian", ("boards", "east", 0, 0, 1.5), "east, A1: 1.5 is not a count"),
        ("abelian", ("boards", "west", 2, 6, GONE), "west, row 3: 6 cells; a row has 7"),
        ("abelian", ("boards", "west", 2, GONE), "west: 2 rows; a board has 3"),
        ("abelian", ("boards", "south", GONE), "south has no board"),
        ("abelian", ("boards", "up", []), '"up" is not a seat'),
        ("abelian", ("centre", 0), "the centre: 0 tokens"),
        ("abelian", ("format", 2), "Upgrade kitgen"),
        ("abelian", ("game", "brain-bugs"), 'this setup is for "brain-bugs"'),
        ("abelian", ("table", 0), "not a table's number"),
        ("abelian", ("rules", "rowz", 3), 'Did you mean "rows"?'),
        ("abelian", ("rules", "players", 3), '"west" is not a seat'),
        ("brain-bugs", ("cast", 3, "rank", 4), "Rank 4 has 3 cards; it needs 2"),
        ("brain-bugs", ("cast", 14, GONE), "Rank 1 has 4 cards; it needs 5"),
        ("brain-bugs", ("cast", 0, "physical", 6), "Physical is 6"),
        ("brain-bugs", ("cast", 0, "mental", lambda s: s["cast"][0]["mental"] % 5 + 1), "splits 6"),
        ("brain-bugs", ("cast", 2, "traits", 0, GONE), "2 traits; a card has 3"),
        ("brain-bugs", ("cast", 2, "traits", ["a", "A", "b"]), "a trait is given twice"),
        ("brain-bugs", ("cast", 2, "phrase", " "), "there is no phrase"),
        ("brain-bugs", ("cast", 14, "name", name(13)), "two cards are named"),
        ("brain-bugs", ("cast", 14, "superior", name(0)), "of Rank 1, answers to"),
        ("brain-bugs", ("cast", 0, "superior", name(1)), "Leave it empty"),
        ("brain-bugs", ("cast", 5, "superior", "Nemo"), "who is not in the cast"),
        ("brain-bugs", ("cast", 5, "rival", name(6)), "of Rank 3, is a rival of"),
        ("brain-bugs", ("cast", 5, "rival", name(5)), "is a rival of"),
        ("brain-bugs", ("riders", 0, "host", free_host(4)), "Brain Bug 1 opens at Ranks 4 and"),
        ("brain-bugs", ("riders", 0, "host", lambda s: s["riders"][2]["host"]), "two riders"),
        ("brain-bugs", ("riders", 7, GONE), "Cyber Mind 2 has 1 rider; the rules give 2"),
        ("brain-bugs", ("riders", 0, "side", "ants"), 'nobody is side "ants"'),
        ("brain-bugs", ("rules", "stats", "pool"), "cannot have come from the pools"),
        ("brain-bugs", ("setting", "bugs", None), "gives bugs no advantage"),
    ],
)
def test_each_kind_of_damage_is_caught_in_the_players_terms(run, game, change, message):
    result = run("check", game, save(damaged(game, change)))
    assert result.exit_code == 1
    assert message in result.stderr
    assert result.stderr.startswith("setup.json:1: ")


def paths(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [found for key in keys for found in [(*path, key), *paths(value[key], (*path, key))]]


@pytest.mark.slow
@given(st.sampled_from(["abelian", "brain-bugs"]), st.data())
def test_a_value_of_the_wrong_kind_is_caught_wherever_it_is(game, data):
    path = data.draw(st.sampled_from([p for p in paths(json.loads(line(game))) if p[0] != "rules"]))
    value = data.draw(st.sampled_from([-7, 2.5, True, [[{}]], {"x": []}]))
    with pytest.raises(kitgen.KitError):
        kitgen.check_game(kitgen.load_game(game), save(damaged(game, (*path, value))))


def test_every_violation_is_told_with_its_own_line(run):
    setup = damaged("abelian", ("boards", "north", 0, 0, 77), ("boards", "west", 2, 6, 88))
    result = run("check", "abelian", save(setup, indent="\t"))
    lines = [text.strip(" \t,") for text in Path("setup.json").read_text().splitlines()]
    assert [problem.split(": ")[0] for problem in result.stderr.splitlines()] == [
        f"setup.json:{lines.index(count) + 1}" for count in ("77", "88")
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"format": 1\n"game": 2}', "setup.json:3: this is not valid JSON"),
        ('{"centre": 1, "centre": 2}', '"centre" is given twice'),
        ("", "there is no setup"),
        ("7", "not a JSON object"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:12],
)
def test_broken_json_is_explained(run, text, message):
    Path("setup.json").write_text(text)
    assert message in run("check", "abelian", "setup.json").stderr


def test_a_lopsided_start_is_only_a_warning(run):
    file = save(damaged("abelian", ("boards", "north", [[2] * 7] * 3)))
    result = run("check", "abelian", file)
    assert result.exit_code == 0
    assert "warning: the start is lopsided: north has 42 tokens" in result.stderr
    assert run("check", "abelian", file, "--strict").exit_code == 1


def test_a_fault_in_a_table_that_no_roll_has_used_is_found(run, copy_of):
    for setting in "village", "castle":
        copy_of("brain-bugs", f"tables/generator-1/settings/{setting}.yaml", "aspects:", "aspcts:")
    assert run("check", "mine").stderr.count('Did you mean "aspects"?') == 2


def test_a_saved_setup_is_printed_under_its_own_rules(run):
    board = [[2, 2, 1]] * 7
    setup = damaged("abelian", ("boards", "north", board), overrides=("rows=7", "columns=3"))
    assert (
        run("build", "abelian", "--setup", save(setup, indent=2), "--only", "boards").exit_code == 0
    )
    table = Pdf("output/abelian/boards.pdf").root.all("Table")[0]
    assert [cell.text[-1] for cell in table.all("TD")[1:]] == ["2", "2", "1"] * 7
    assert json.loads(Path("output/abelian/setup.json").read_text()) == setup


def test_an_illegal_setup_is_not_printed(run):
    result = run("build", "abelian", "--setup", save(damaged("abelian", ("centre", 9))))
    assert result.exit_code == 1
    assert not Path("output").exists()
