import hashlib
import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import kitgen
from kitgen.problems import Report
from kitgen.systems.pyramid.word_lists import WordLists

PINNED = Path(__file__).parent / "generator-1.jsonl"
SETTINGS = ["barracks", "campus", "castle", "monastery", "royal-court", "village"]
seeds = st.text(st.characters(exclude_categories=["Cs"]), min_size=1).filter(str.strip)


def rolled(game, seed, *overrides, table=1):
    return json.loads(kitgen.roll_setup(kitgen.load_game(game, overrides), seed, table).to_json())


@pytest.mark.parametrize(
    "line", PINNED.read_text(encoding="utf-8").splitlines(), ids=lambda s: s[:60]
)
def test_generator_1_gives_the_setups_that_it_always_has(line):
    """These are a promise to everyone who has stored a seed. Never regenerate the file."""
    pinned = json.loads(line)
    overrides = [
        f"{key}={json.dumps(value).strip(chr(34))}" for key, value in pinned["rules"].items()
    ]
    assert rolled(pinned["game"], pinned["seed"], *overrides, table=pinned["table"]) == pinned


@given(seeds, st.integers(1, 4), st.integers(1, 8), st.integers(1, 8), st.integers(0, 3), st.data())
def test_every_abelian_start_is_legal_and_fair(seed, players, rows, columns, most, data):
    least, spread = data.draw(st.integers(0, most)), data.draw(st.integers(0, 3))
    options = f"players={players} rows={rows} columns={columns} max_spread={spread}".split()
    setup = rolled("abelian", seed, *options, f"start_tokens={least},{most}")
    assert set(setup["boards"]) == set(["north", "south", "east", "west"][:players])
    stacks = [[n for row in board for n in row] for board in setup["boards"].values()]
    assert all(
        len(board) == rows * columns and least <= min(board) <= max(board) <= most
        for board in stacks
    )
    assert max(map(sum, stacks)) - min(map(sum, stacks)) <= spread


@pytest.mark.parametrize("players", [3, 5])
@pytest.mark.parametrize("stats", ["split", "by-side", "pool"])
@pytest.mark.parametrize("riders", ["2", "1", "{bugs: 1}", "{cyber: 1}"])
def test_every_pyramid_passes_the_check_without_a_warning(players, stats, riders):
    game = kitgen.load_game(
        "brain-bugs", [f"players={players}", f"stats={stats}", f"riders={riders}"]
    )
    for table in range(1, 16):
        setup = json.loads(kitgen.roll_setup(game, stats + riders, table).to_json())
        assert list(game.system.check(setup)) == []


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_cast_repeats_nothing_and_its_roles_fit_their_ranks(setting):
    game = kitgen.load_game("brain-bugs", [f"setting={setting}"])
    tables = WordLists(game.files, 1)
    table, groups = (
        tables.setting(setting, Report()),
        tables.traits(Report()).tempers + tables.traits(Report()).habits,
    )
    by_rank = {r: [x for branch in table.branches for x in branch.roles(r)] for r in range(1, 5)}
    roles = {
        f"{role.role} {twist}": (role.role, rank)
        for rank, row in {**by_rank, 5: table.leaders}.items()
        for role in row
        for twist in role.twists
    }
    casts = [kitgen.roll_setup(game, "variety", n).start.cast for n in range(1, 31)]
    for cast in casts:
        assert [roles[person.phrase][1] for person in cast] == [person.rank for person in cast]
        assert len({roles[person.phrase][0] for person in cast}) == 15
        assert len({person.name.split()[0] for person in cast}) == 15
        assert len({trait for person in cast for trait in person.traits}) == 45
        assert all(len(set(person.traits) & set(group)) < 2 for person in cast for group in groups)
        assert all(person.superior and person.rival for person in cast[1:])
    phrases = [{person.phrase for person in cast} for cast in casts]
    assert sum(len(a & b) for a, b in zip(phrases[::2], phrases[1::2], strict=True)) / 15 < 4


def test_options_that_do_not_bear_on_the_roll_leave_it_alone():
    def start(setup):
        return {key: value for key, value in setup.items() if key != "rules"}

    unrelated = "start=blank overflow=lose centre_limit=none reward_limit=2 generator=1"
    assert start(rolled("abelian", "oak", *unrelated.split())) == start(rolled("abelian", "oak"))
    unrelated = "cast=random ties=host countdown=9 starting_dice=1 setting=barracks"
    assert start(rolled("brain-bugs", "oak", *unrelated.split())) == start(
        rolled("brain-bugs", "oak")
    )
    pooled = rolled("brain-bugs", "oak", "stats=pool", "riders=1")["cast"]
    assert [p["name"] for p in pooled] == [p["name"] for p in rolled("brain-bugs", "oak")["cast"]]


def test_an_accent_is_the_same_seed_however_it_was_typed():
    assert rolled("abelian", "cafe\u0301") == rolled("abelian", "café")


def test_a_generator_that_breaks_the_rules_is_caught_before_anything_is_drawn(monkeypatch, run):
    monkeypatch.setattr("kitgen.systems.sandpile.system.fair_boards", lambda *_: [[3] * 21] * 4)
    result = run("build", "abelian", "--seed", "oak")
    assert result.exit_code == 1
    assert "north, A1: 3 tokens; a start has 1 or 2" in result.stderr
    assert not Path("output").exists()


def test_the_tables_of_generator_1_never_change():
    """Any edit alters what some seed gives. Put it in a new generator's folder."""
    folder = kitgen.load_game("brain-bugs").folder / "tables/generator-1"
    tables = [yaml.safe_load(path.read_text("utf-8")) for path in sorted(folder.rglob("*.yaml"))]
    digest = hashlib.sha256(json.dumps(tables).encode()).hexdigest()
    assert digest == "85bf3804a46111aaed929e6d58e644e7237ba46b8cd085f4f70d63f7cdc6c992"
