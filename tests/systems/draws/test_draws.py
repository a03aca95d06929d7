import hashlib
import json
import re
from collections import Counter
from functools import reduce
from itertools import combinations_with_replacement, product
from operator import getitem
from pathlib import Path
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kitgen
from kitgen.systems.draws.model import DrawGridSpec, DrawsOptions, DrawSpec
from kitgen.systems.draws.name_checks import TEMPLATE_NAMES
from kitgen.systems.system import RequireSpec
from support.reading import Pdf

MANUAL = (Path(__file__).parents[3] / "docs" / "random-setups.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
HEAD = "format: 1\nname: isles\ntitle: Isles\n"
PIECES = "pieces:\n  start: {kind: sheet, title: Start, file: start.md}\n"
CAPTAINS = """\
Name,Home Port,Skill
Ada,Hull,3
Bo,Cork,1
Cy,007,2
Di,,2
Eli,Oban,4
Flo,Looe,1
Gus,Rye,5
"""
GONE = object()


def write(system=EXAMPLES[0], sheet="# Start\n", pieces="", captains=CAPTAINS):
    Path("isles").mkdir(exist_ok=True)
    game = HEAD + system + PIECES + pieces
    for name, text in ("game.yaml", game), ("start.md", sheet), ("captains.csv", captains):
        Path("isles", name).write_text(text, encoding="utf-8")
    return "isles"


def with_rules(rules, **files):
    """The rules start at line 6."""
    return write(f"system: tables\nrules:\n{indent(rules, '  ')}\n", **files)


def with_draw(keys, **files):
    """A draw named x, for three seats. Its keys, separated by semicolons, start at line 9."""
    lines = indent(keys.replace("; ", "\n"), "    ")
    return with_rules(f"seats: [a, b, c]\ndraws:\n  x:\n{lines}", **files)


def grid(rows, columns):
    return f"grid: {{rows: {rows}, columns: {columns}}}"


def each_apart(*values):
    return f"apart: [{', '.join(f'[{value}, {value}]' for value in values)}]"


def rolled(folder, tables=1, overrides=()):
    """The draws of each table, which pass the check with no warning."""
    game = kitgen.load_game(folder, overrides)
    setups = [json.loads(kitgen.roll_setup(game, "oak", n + 1).to_json()) for n in range(tables)]
    assert [finding for setup in setups for finding in game.system.check(setup)] == []
    return [setup["draws"] for setup in setups]


def refusal(folder, *overrides):
    with pytest.raises(kitgen.KitError) as caught:
        kitgen.load_game(folder, overrides)
    return str(caught.value).replace("\\", "/")


def touching(rows, diagonals=False):
    cells = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    steps = [(0, 1), (1, 0)] + [(1, 1), (1, -1)] * diagonals
    return {
        tuple(sorted((value, cells[r + down, c + across])))
        for (r, c), value in cells.items()
        for down, across in steps
        if (r + down, c + across) in cells
    }


def test_a_seed_gives_the_setup_that_it_always_gave():
    assert rolled(write()) == [
        {
            "island": [
                ["sand", "palm", "reef", "sand", "reef"],
                ["sand", "palm", "sand", "palm", "palm"],
                ["palm", "sand", "reef", "palm", "sand"],
                ["sand", "sand", "sand", "sand", "reef"],
            ],
            "supplies": {"north": [[2, 2, 1, 2]], "south": [[3, 1, 3, 1]]},
            "weather": "gale",
            "captain": {
                "north": {"name": "Bo", "home_port": "Cork", "skill": 1},
                "south": {"name": "Gus", "home_port": "Rye", "skill": 5},
            },
        }
    ]


PINNED = {
    f"{grid(3, 3)}; range: [-2, 9]; per: seat": "25c0d1c1c93e",
    f"{grid(2, 3)}; range: [1, 6]; per: seat; max_spread: 0": "53d71e9619bf",
    "range: [1, 1000000]; count: 3; per: seat; max_spread: 0": "41a82c149ce0",
    "pick: [p, q, r, s, t, u]; count: 2; per: seat": "34817e478fb7",
    "table: captains.csv; count: 2; per: seat; total: skill; max_spread: 1": "fbccfbbe74e3",
    f"{grid(8, 8)}; bag: {{p: 32, q: 32}}; {each_apart(*'pq')}": "6f09ecd06207",
    f"{grid(9, 9)}; bag: {{p: 27, q: 27, r: 27}}; {each_apart(*'pqr')}": "050e311f30d3",
    f"{grid(9, 9)}; bag: {{p: 36, q: 36, r: 9}}; apart: [[p, q]]": "29199366f254",
    f"{grid(9, 9)}; range: [1, 4]; {each_apart(1, 2, 3, 4)}; diagonals: true": "084b6bfdc2a0",
    f"{grid(4, 4)}; bag: {{1: 20, 2: 20, 5: 12}}; per: seat; max_spread: 0; {each_apart(1)}": (
        "b9d8dc795e3c"
    ),
}


def digest(draws):
    return hashlib.sha256(json.dumps(draws).encode()).hexdigest()[:12]


@pytest.mark.parametrize("keys", PINNED)
def test_every_method_gives_what_it_always_gave(keys):
    assert digest(rolled(with_draw(keys), 3)) == PINNED[keys]


def test_a_draw_is_not_changed_by_the_others_or_by_the_order_of_its_bag():
    (before,) = rolled(write())
    (after,) = rolled(write(EXAMPLES[0].replace("draws:", "draws:\n    tide: {range: [1, 9]}")))
    assert after == {"tide": after["tide"], **before}
    (same,) = rolled(write(), overrides=["draws.island.bag.reef=4", "hand_size=9"])
    assert json.dumps(same) == json.dumps(before)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_manuals_examples_roll_and_pass_their_check(run, example):
    saved = run("setup", write(example), "--seed", "oak", "--tables", 4, "--json")
    Path("setup.json").write_text(saved.stdout, encoding="utf-8")
    assert len({json.dumps(json.loads(s)["draws"]) for s in saved.stdout.splitlines()}) == 4
    assert run("check", "isles", "setup.json", "--strict").exit_code == 0


def test_the_manual_has_every_key_and_every_taken_name():
    keys = set(re.findall(r"^\| `(\w+)` \|", MANUAL, re.MULTILINE))
    assert keys == {
        *RequireSpec.model_fields,
        *DrawsOptions.model_fields,
        *(field.alias or name for name, field in DrawSpec.model_fields.items()),
    }
    assert [
        n for n in (*DrawGridSpec.model_fields, *TEMPLATE_NAMES) if f"`{n}`" not in MANUAL
    ] == []


def test_a_setup_reads_well_aloud(run):
    assert run("setup", write(), "--seed", "oak").stdout.splitlines() == [
        "Isles, table 1, seed oak.",
        "Island: 4 rows, columns A to E.",
        "  Row 1: sand, palm, reef, sand, reef.",
        "  Row 2: sand, palm, sand, palm, palm.",
        "  Row 3: palm, sand, reef, palm, sand.",
        "  Row 4: sand, sand, sand, sand, reef.",
        "Supplies for north: 1 row, columns A to D.",
        "  Row 1: 2, 2, 1, 2.",
        "Supplies for south: 1 row, columns A to D.",
        "  Row 1: 3, 1, 3, 1.",
        "Weather: gale.",
        "Captain for north: Bo; home port: Cork; skill: 1.",
        "Captain for south: Gus; home port: Rye; skill: 5.",
    ]


def test_a_game_may_have_no_setup(run):
    assert "no random setup" in run("setup", with_rules("")).stdout
    assert run("build", "isles", "--out", "kit", "--strict").exit_code == 0
    assert run("check", "isles", "kit/setup.json", "--strict").exit_code == 0


def test_templates_get_the_draws_and_a_saved_setup_builds_the_same_kit(run):
    sheet = (
        "# Start\n\nDeal {{ rules.hand_size + 1 }} to {{ seats | series }} in {{ weather }}. "
        "{{ captain.south.name }} has {{ supplies.south[0] | sum }}.\n"
    )
    board = """\
  map:
    kind: board
    title: Map
    sheets:
      - cell: 25mm
        cells: island
        column_names: grids.island.column_names
        row_names: grids.island.row_names
        notes: [{text: "# Island"}]
"""
    write(sheet=sheet, pieces=board)
    options = "--only", "start", "--only", "map", "--format", "pdf"
    built = run("build", "isles", "--seed", "oak", "--set", "hand_size=6", "--out", "a", *options)
    assert built.exit_code == 0, built.output
    setup = json.loads(Path("a/setup.json").read_text(encoding="utf-8"))
    draws = setup["draws"]
    assert (
        f"Deal 7 to north and south in {draws['weather']}. "
        f"{draws['captain']['south']['name']} has {sum(draws['supplies']['south'][0])}."
    ) in Pdf(Path("a/start.pdf")).text
    cells = [cell.text for cell in Pdf(Path("a/map.pdf")).root.all("TD") if cell.text]
    assert [cell.partition(": ")[2] for cell in cells] == [
        v for row in draws["island"] for v in row
    ]
    assert run("build", "isles", "--setup", "a/setup.json", "--out", "b", *options).exit_code == 0
    for name in "start.pdf", "map.pdf", "setup.json":
        assert Path("a", name).read_bytes() == Path("b", name).read_bytes()


def test_a_setup_with_sorted_keys_is_read_in_the_games_order():
    game = kitgen.load_game(write(EXAMPLES[0].replace("north, south", "west, east")))
    setup = kitgen.roll_setup(game, "oak")
    start = game.system.read(json.loads(json.dumps(json.loads(setup.to_json()), sort_keys=True)))
    assert json.dumps(start.draws) == json.dumps(setup.start.draws)


def test_columns_go_on_past_z():
    game = kitgen.load_game(with_draw(f"{grid(2, 100)}; range: [0, 1]"))
    names = game.system.rule_values()["grids"]["x"]["column_names"]
    assert [names[n] for n in (0, 25, 26, 51, 52, 99)] == ["A", "Z", "AA", "AZ", "BA", "CV"]


def test_own_values_keep_their_meaning_in_a_saved_setup():
    own = {"n": -5, "rate": 1.5, "code": "007", "v": "1.10", "hard": False, "answer": "no"}
    own |= {"costs": [1, "x"], "deck": {"size": 3}, "unset": None, "stats": ["wit"], "draw": 2}
    folder = with_rules("\n".join(f"{key}: {json.dumps(value)}" for key, value in own.items()))
    game = kitgen.load_game(folder, ["deck.size=4", "players=2"])
    expected = {"generator": 1, "seats": [], "players": 2, "draws": {}, **own, "deck": {"size": 4}}
    assert json.dumps(game.rules, sort_keys=True) == json.dumps(expected, sort_keys=True)
    Path("setup.json").write_text(kitgen.roll_setup(game, "oak").to_json(), encoding="utf-8")
    kitgen.build_kit(kitgen.load_game(folder), "kit", setup="setup.json", only=["start"])
    assert json.loads(Path("kit/setup.json").read_text(encoding="utf-8"))["rules"] == expected


def test_players_take_the_first_seats():
    assert list(rolled(write(), overrides=["players=1"])[0]["captain"]) == ["north"]


def test_seats_get_different_items_unless_they_may_repeat():
    shared = rolled(with_draw("pick: [p, q, r]; per: seat"), 20)
    assert all(sorted(draws["x"].values()) == ["p", "q", "r"] for draws in shared)
    afresh = rolled(with_draw("pick: [p, q]; per: seat; repeat: true; count: 2"), 20)
    assert {tuple(hand) for d in afresh for hand in d["x"].values()} == {("p", "q"), ("q", "p")}


@pytest.mark.parametrize(
    ("keys", "outcomes"),
    [
        (f"{grid(2, 3)}; bag: {{p: 2, q: 4}}; {each_apart('p')}", 8),
        (f"{grid(2, 2)}; range: [0, 1]; {each_apart(1)}", 7),
        ("range: [1, 3]; per: seat; max_spread: 1", 15),
        ("pick: [1, 2, 3, 4]; per: seat; max_spread: 2", 12),
    ],
)
def test_legal_results_are_equally_likely(keys, outcomes):
    seen = Counter(map(json.dumps, rolled(with_draw(keys), 100 * outcomes)))
    assert len(seen) == outcomes
    assert sum((times - 100) ** 2 / 100 for times in seen.values()) < 3 * outcomes  # chi-squared


@pytest.mark.parametrize("stock", ["bag: {1: 32, 2: 32}", "range: [1, 2]"])
def test_a_chequerboard_comes_either_way_round(stock):
    boards = [d["x"] for d in rolled(with_draw(f"{grid(8, 8)}; {stock}; {each_apart(1, 2)}"), 8)]
    assert all(touching(board) == {(1, 2)} for board in boards)
    assert {board[0][0] for board in boards} == {1, 2}


def test_the_largest_chequerboard_is_found():
    (draws,) = rolled(with_draw(f"{grid(100, 100)}; bag: {{1: 5000, 2: 5000}}; {each_apart(1, 2)}"))
    assert touching(draws["x"]) == {(1, 2)}


@pytest.mark.slow
@given(
    shape=st.sampled_from([(1, 5), (2, 2), (2, 3), (2, 4), (3, 2)]),
    copies=st.none() | st.lists(st.integers(1, 4), min_size=3, max_size=3),
    apart=st.sets(st.sampled_from(list(combinations_with_replacement(range(3), 2))), min_size=1),
    diagonals=st.booleans(),
)
def test_a_small_demand_is_refused_only_if_no_layout_meets_it(shape, copies, apart, diagonals):
    rows, columns = shape

    def is_legal(flat):
        board = [flat[at : at + columns] for at in range(0, len(flat), columns)]
        in_stock = not copies or all(flat.count(n) <= copies[n] for n in range(3))
        return in_stock and not touching(board, diagonals) & apart

    stock = f"bag: {dict(enumerate(copies))}" if copies else "range: [0, 2]"
    pairs = json.dumps(sorted(apart))
    folder = with_draw(f"{grid(*shape)}; {stock}; apart: {pairs}; diagonals: {diagonals}")
    if any(map(is_legal, product(range(3), repeat=rows * columns))):
        assert is_legal([value for row in rolled(folder)[0]["x"] for value in row])
    else:
        assert re.match(r"isles/game.yaml:1[01]: x: ", refusal(folder))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("count: 2", "9: x: there is nothing to draw from"),
        ("range: [1, 2]; pick: [p]", "10: x: this draw has range and pick"),
        ("rnage: [1, 2]", '9: "rnage" is not a known key. Did you mean "range"?'),
        ("range: [6, 1]", "9: range: the least comes first"),
        ("range: 1-6", "9: range: this is not a list"),
        ("range: [1, 2.5]", "9: range: this is not two whole numbers"),
        ("range: [1, 1000001]", "9: range: this is too wide"),
        ("range: [1, 6]; per: seat; repeat: false", "11: x: numbers from a range can always"),
        ("range: [1, 6]; max_spread: 1", "10: x: max_spread compares seats"),
        ("pick: []", "9: x: the list has 0 items, and the draw needs 1"),
        ("pick: [p, null]", "9: pick: an entry is empty or null"),
        ("pick: [p: 2]", "9: pick: an entry is itself a list or a mapping"),
        ("pick: [p, p, q]; count: 2", '9: x: "p" is listed more than once'),
        ("pick: [p, q]; per: seat", "9: x: the list has 2 items, and 3 seats need 3"),
        ("pick: [p, q, r]; per: seat; max_spread: 1", '11: x: "p" cannot be added'),
        ("pick: [1, 2, 4]; per: seat; max_spread: 0", "11: x: the items add up to 7"),
        ("pick: [1, 2, 4, 8]; per: seat; max_spread: 2", "11: x: no way was found to keep the se"),
        ("pick: [p]; apart: [[p, p]]", "10: x: only the cells of a grid have neighbours"),
        ("bag: {p: -1}", '9: p: "-1" is not a whole number from 0'),
        ("bag: {p: 20000, q: 1}", "9: x: the bag has 20,001 items, and the limit is 20,000"),
        ("range: [1, 2]; count: 20000; per: seat", "10: x: the seats need 60,000 items"),
        (f"{grid(101, 1)}; range: [1, 2]", '9: rows cannot be "101". Give 100 or less.'),
        (f"{grid(2, 2)}; pick: [p]", "10: x: the list has 1 item, and the draw needs 4"),
        (f"{grid(2, 2)}; bag: [p, p, q]", "10: x: the bag has 3 items, and the draw needs 4"),
        (f"{grid(1, 1)}; bag: [reef]; apart: [reef, reef]", "11: apart: this is not a list of pa"),
        (f"{grid(1, 1)}; bag: [reef]; {each_apart('ref')}", '11: x: "ref" is not in the bag. Did'),
        (f"{grid(1, 1)}; range: [1, 2]; {each_apart(3)}", '11: x: "3" is not in the range'),
        (f"{grid(5, 5)}; bag: {{p: 14, q: 11}}; {each_apart('p')}", "11: x: at most 13 of the 25"),
        (f"{grid(4, 4)}; bag: {{p: 8, q: 8}}; apart: [[p, q]]", "11: x: no way was found to keep"),
        ("table: captain.csv", '9: there is no file "isles/captain.csv". Did you mean'),
        ("table: ../captains.csv", '9: "../captains.csv" is outside the game\'s folder'),
        ("table: captains.csv; per: seat; max_spread: 1", "11: x: a row is not a number"),
        ("table: captains.csv; total: skil", '10: captains.csv has no column "skil". Did you'),
    ],
)
def test_a_bad_draw_is_refused_with_its_line_and_cause(keys, message):
    assert f"isles/game.yaml:{message}" in refusal(with_draw(keys))


@pytest.mark.parametrize(
    ("captains", "message"),
    [
        ("Name,Skill\nAda,3\nBo,high\n", 'captains.csv:3: skill is "high"'),
        ("Name,Skill,skill\nAda,3,4\n", 'captains.csv:1: 2 columns are named "skill"'),
        ("Name,Skill\n", "game.yaml:9: x: captains.csv has 0 rows"),
    ],
)
def test_a_bad_table_is_refused(captains, message):
    assert message in refusal(with_draw("table: captains.csv; total: Skill", captains=captains))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("player: 2", '6: "player" is not a known key. Did you mean "players"?'),
        ("Seets: [a]", '6: "Seets" is not a known key. Did you mean "seats"?'),
        ("darws:\n  x: {range: [1, 2]}", '6: "darws" is not a known key. Did you mean "draws"?'),
        ("weather: {pick: [fog]}", '6: "weather" looks like a draw'),
        ("max_spread: 1", '6: "max_spread" does nothing here'),
        ("items: 3", "6: a template could not read rules.items"),
        ("seats: [a, A]", '6: seats: "a" does not name one seat'),
        ("seats: [a]\nplayers: 2", "7: there are 2 players and 1 seat"),
        ("draws:\n  x: {per: seat, pick: [p]}", "7: x: the game has no seats"),
        ("draws:\n  first-player: {pick: [p]}", '7: "first-player" cannot name a draw'),
        *(
            (f"draws:\n  {n}: {{pick: [p]}}", f'7: "{n}" cannot name a draw')
            for n in TEMPLATE_NAMES
        ),
    ],
)
def test_a_slip_in_the_rules_is_refused(rules, message):
    assert f"isles/game.yaml:{message}" in refusal(with_rules(rules))


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("handsize=6", '"handsize" is not a known key. Did you mean "hand_size"?'),
        ("hand_size=six", 'hand_size cannot be "six". Give a number'),
        ("draws.iland.count=2", '"iland" is not a known key. Did you mean "island"?'),
        ("draws.island.bag.reefs=2", '"reefs" is not a known key. Did you mean "reef"?'),
    ],
)
def test_set_changes_only_what_the_file_has(override, message):
    assert f"--set {override}: {message}" in refusal(write(), override)


def checked(run, *changes):
    """Checks the first example's setup, after changes to its draws."""
    setup = json.loads(run("setup", write(), "--seed", "oak", "--json").stdout)
    for *path, last, value in changes:
        holder = reduce(getitem, path, setup["draws"])
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value(setup["draws"]) if callable(value) else value
    Path("setup.json").write_text(json.dumps(setup, indent=1), encoding="utf-8")
    return run("check", "isles", "setup.json")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([("island", 1, 2, "rief")], 'island, C2: "rief" is not in the bag. Did you mean "reef"?'),
        (
            [("island", 1, 1, "reef"), ("island", 1, 2, "reef")],
            'C2: "reef" is next to "reef" at B2',
        ),
        ([("island", [["sand"] * 5] * 4)], 'A3: "sand" is drawn 20 times, and the bag has 10'),
        ([("island", 3, GONE)], "island: 3 rows; there should be 4"),
        ([("island", 0, "sand")], 'island, row 1: "sand" is not a list of cells'),
        ([("supplies", "north", 0, 3, 4)], "supplies, north, D1: 4 is not in the range"),
        ([("supplies", "north", 0, 0, True)], "supplies, north, A1: true is not in the range"),
        ([("supplies", "south", GONE)], "supplies: south has nothing"),
        ([("supplies", "east", [])], "supplies, east: this is not a seat"),
        ([("weather", GONE)], "weather is missing"),
        ([("wether", "fog")], '"wether" is not a draw of this game. Did you mean "weather"?'),
        ([("captain", "north", "skill", 9)], "is not in captains.csv"),
        ([("captain", "south", lambda d: d["captain"]["north"])], "is drawn 2 times"),
    ],
)
def test_the_check_names_a_fault_in_the_players_terms(run, changes, message):
    result = checked(run, *changes)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_lopsided_start_is_only_a_warning(run):
    result = checked(run, ("supplies", {"north": [[3] * 4], "south": [[1] * 4]}))
    assert result.exit_code == 0
    assert "supplies: the start is lopsided: north has 12 and south has 4" in result.stderr


@given(
    path=st.sampled_from(
        [(), ("island",), ("island", 1), ("island", 1, 1), ("supplies",), ("supplies", "north"),
         ("supplies", "north", 0, 0), ("weather",), ("captain", "south")]
    ),
    junk=st.recursive(
        st.none() | st.booleans() | st.integers(4) | st.text("xyz", max_size=2),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["north", "name"]), inner),
        max_leaves=6,
    ),
)  # fmt: skip
def test_junk_anywhere_in_the_draws_is_a_finding(path, junk):
    game = kitgen.load_game(write())
    setup = json.loads(kitgen.roll_setup(game, "oak").to_json())
    *steps, last = "draws", *path
    reduce(getitem, steps, setup)[last] = junk
    assert any(not finding.warning for finding in game.system.check(setup))
