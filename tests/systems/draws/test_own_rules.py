import json
import re
from collections import Counter
from itertools import combinations, pairwise, permutations
from pathlib import Path
from random import Random
from textwrap import indent

import pytest

import kitgen
from support.reading import Pdf

CARDS = "Name,Kind,Cost,Copies\n" + "".join(
    f"{name},{kind},{cost},1\n"
    for name, kind, cost in zip("ABCDEFGH", "xxyyzzww", (1, 2, 3, 4, 1, 2, 3, 4), strict=True)
)
LAND = "land: {hexes: {radius: 2}, bag: {water: 5, camp: 3, wood: 10, keep: 1}, fixed: {C3: keep}, beside: {camp: water}, joined: [water]}"  # noqa: E501
BINGO = "bingo: {per: seat, repeat: true, grid: {rows: 5, columns: 5}, range: [1, 75], banded: true, fixed: {C3: FREE}, distinct: true}"  # noqa: E501


def load(*draws, players=2, require=()):
    """The draws start at line 8."""
    Path("g").mkdir(exist_ok=True)
    Path("g/cards.csv").write_text(CARDS)
    Path("g/s.md").write_text("# S\n")
    Path("g/game.yaml").write_text(
        "format: 1\nname: g\ntitle: G\npieces: {s: {kind: sheet, file: s.md}}\n"
        f"rules:\n  players: {players}\n  draws:\n{indent(chr(10).join(draws), '    ')}\n"
        f"require: {json.dumps(list(require))}\n"
    )
    return kitgen.load_game("g")


def rolled(game, tables):
    return [kitgen.roll_setup(game, "oak", n + 1).start.draws for n in range(tables)]


def faults(game, draws):
    return [problem.what for problem in game.system.check({"draws": draws})]


def refusal(*draws, **keys):
    with pytest.raises(kitgen.KitError) as caught:
        load(*draws, **keys)
    return str(caught.value).replace("\\", "/")


def near(cell):
    """On three rows of three."""
    return [n for n in range(9) if abs(n // 3 - cell // 3) + abs(n % 3 - cell % 3) == 1]


def is_joined(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {n for cell in reached for n in near(cell) if n in cells}
    return len(reached) == len(cells)


def boards(is_legal):
    """Each way to put 3 of w and 2 of c on three rows of three."""
    for water in combinations(range(9), 3):
        for camps in combinations([n for n in range(9) if n not in water], 2):
            if is_legal(water, camps):
                yield "".join("w" if n in water else "c" if n in camps else "o" for n in range(9))


def assert_even(seen, legal):
    each = sum(seen.values()) / len(legal)
    assert set(seen) == set(legal)
    assert (
        sum((n - each) ** 2 / each for n in seen.values())
        < len(legal) + 4 * (2 * len(legal)) ** 0.5
    )


GRID = "x: {grid: {rows: 3, columns: 3}, bag: {w: 3, c: 2, o: 4}, %s}"


def by_water(water, camps):
    return all(set(near(camp)) & set(water) for camp in camps)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "require", "is_legal"),
    [
        ("beside: {c: w}, joined: [w]", [], lambda w, c: by_water(w, c) and is_joined(w)),
        ("fixed: {A1: w}, beside: {c: w}", [], lambda w, c: 0 in w and by_water(w, c)),
        (
            "joined: [w], apart: [[c, w]]",
            [],
            lambda w, c: is_joined(w) and not any(by_water(w, [n]) for n in c),
        ),
        (
            "joined: [w]",
            ["distance(x, cells(x, 'c')) >= 3"],
            lambda w, c: (
                is_joined(w) and abs(c[0] // 3 - c[1] // 3) + abs(c[0] % 3 - c[1] % 3) >= 3
            ),
        ),
        (
            "apart: [[c, c]]",
            ["regions(x, 'w') | length == 1", "at(x, 'B2') == 'c'"],
            lambda w, c: is_joined(w) and 4 in c and c[1] not in near(c[0]),
        ),
    ],
)
def test_every_legal_board_is_equally_likely(keys, require, is_legal):
    legal = list(boards(is_legal))
    starts = rolled(load(GRID % keys, require=require), 14 * len(legal))
    assert_even(Counter("".join(map("".join, s["x"])) for s in starts), legal)


def test_every_deal_with_no_two_of_a_kind_is_equally_likely():
    kinds = dict(zip("ABCDEFGH", "xxyyzzww", strict=True))
    legal = {
        (frozenset(deal[:2]), frozenset(deal[2:]))
        for deal in permutations(kinds, 4)
        if kinds[deal[0]] != kinds[deal[1]] and kinds[deal[2]] != kinds[deal[3]]
    }
    starts = rolled(
        load("x: {per: seat, deck: cards.csv, count: 2, unique: Kind}"), 12 * len(legal)
    )
    hands = (tuple(frozenset(c["name"] for c in hand) for hand in s["x"].values()) for s in starts)
    assert_even(Counter(hands), legal)


def test_a_layer_and_its_base_are_even_together():
    """Of three cells in a row, the two that are covered may not both be 6 if they touch."""
    game = load(
        "x: {grid: {rows: 1, columns: 4}, bag: {gap: 1, land: 3}, fixed: {D1: land}}",
        "y: {over: x, except: [gap], bag: {6: 2, 4: 1}, apart: [[6, 6]]}",
    )
    legal = {p for p in permutations((6, 6, 4, None)) if p[3] and (6, 6) not in pairwise(p)}
    assert_even(Counter(tuple(s["y"][0]) for s in rolled(game, 1500)), legal)


@pytest.mark.parametrize(
    "draws",
    [
        [LAND],
        [BINGO],
        [
            "x: {hexes: {radius: 7}, bag: {w: 45, c: 27, o: rest}, beside: {c: w}, "
            "joined: [w], apart: [[c, c]], fixed: {H8: keep}}"
        ],
        ["x: {grid: {rows: 6, columns: 6}, bag: {a: 12, b: 12, c: 12}, joined: [a, b, c]}"],
        [
            "x: {grid: {rows: 7, columns: 7}, bag: {w: 12, o: rest}, joined: [w], "
            "fixed: {A4: w, G4: w}}"
        ],
        [
            "x: {per: seat, grid: {rows: 2, columns: 2}, deck: cards.csv, "
            "unique: Kind, total: Cost, max_spread: 0}"
        ],
        [
            "x: {grid: {rows: 1, columns: 4}, table: cards.csv, fixed: {A1: B, "
            "B1: FREE}, apart: [[C, D]]}"
        ],
        [
            "x: {per: seat, deck: cards.csv, count: 2, fixed: {1: A}}",
            "y: {deck: cards.csv, count: 3, unique: Kind}",
        ],
        ["x: {per: seat, range: [1, 6], count: 5, unique: true, max_spread: 1}"],
        ["x: {grid: {rows: 2, columns: 2}, pick: [a, b, c, d, e]}"],
    ],
)
def test_every_start_passes_the_check_and_tables_differ(draws):
    game = load(*draws)
    starts = rolled(game, 6)
    assert [
        fault for start in starts for fault in faults(game, json.loads(json.dumps(start)))
    ] == []
    assert len(set(map(repr, starts))) > 3


def test_the_check_agrees_with_the_rules_on_any_board():
    game, legal = load(GRID % "beside: {c: w}, joined: [w]"), 0
    good = set(boards(lambda w, c: by_water(w, c) and is_joined(w)))
    for board in Random(1).sample(list(boards(lambda w, c: True)), 400):
        found = faults(game, {"x": [list(board[n : n + 3]) for n in (0, 3, 6)]})
        assert (found == []) == (board in good), board
        legal += not found
    assert 20 < legal < 200


def test_a_thousand_bingo_cards_are_banded_and_all_differ():
    (start,) = rolled(load(BINGO, players=1000), 1)
    cards = start["bingo"].values()
    assert len(set(map(repr, cards))) == 1000
    for column in range(5):
        numbers = {row[column] for card in cards for row in card} - {"FREE"}
        assert numbers == set(range(15 * column + 1, 15 * column + 16))
    assert all(
        card[2][2] == "FREE" and len({n for row in card for n in row}) == 25 for card in cards
    )


@pytest.mark.parametrize(("players", "wolves"), [(4, 0), (5, 1), (6, 1), (7, 2), (10, 2)])
def test_a_bag_follows_the_players_and_leaves_nothing_over(players, wolves):
    game = load(
        "role: {per: seat, bag: {wolf: {5: 1, 7: 2}, seer: 1, villager: rest}}", players=players
    )
    for start in rolled(game, 20):
        assert Counter(start["role"].values()) == +Counter(
            wolf=wolves, seer=1, villager=players - wolves - 1
        )


def test_distinct_tables_differ_and_table_7_is_the_same_alone(run):
    load('x: {grid: {rows: 3, columns: 3}, bag: {rock: 2, "": 7}, distinct: true}')
    room = run("setup", "g", "--seed", "a", "--tables", 36, "--json").stdout.splitlines()
    assert len({json.dumps(json.loads(line)["draws"]) for line in room}) == 36
    assert run("setup", "g", "--seed", "a", "--table", 7, "--json").stdout.strip() == room[6]
    refused = run("setup", "g", "--seed", "a", "--tables", 37)
    assert "game.yaml:8: x: after 36 different ones, no other was found" in refused.stderr
    Path("s.json").write_text(room[0] + "\n" + json.dumps(json.loads(room[0]) | {"table": 2}))
    assert (
        "s.json:2: table 2, x: this is the same as table 1, x" in run("check", "g", "s.json").stderr
    )


def test_tables_that_come_out_the_same_are_warned_of(run):
    load('x: {grid: {rows: 3, columns: 3}, bag: {rock: 2, "": 7}}')
    said = run("build", "g", "--seed", "a", "--tables", 30, "--format", "txt").stderr
    assert re.search(
        r"game.yaml:8: warning: the 30 tables have only \d+ different.*distinct: true", said
    )


def test_a_new_requirement_changes_only_the_starts_that_break_it(run):
    draw = "hand: {per: seat, deck: cards.csv, count: 3}"
    rule = {
        "that": "hand.values() | map('sum', attribute='cost') | min >= 7",
        "say": "Every hand is worth 7.",
    }
    before = rolled(load(draw), 40)
    after = rolled(game := load(draw, require=[rule]), 40)
    for old, new in zip(before, after, strict=True):
        passes = all(sum(card["cost"] for card in hand) >= 7 for hand in old["hand"].values())
        assert (old == new) == passes
        assert faults(game, old) == (
            [] if passes else ["this breaks a rule of the game: Every hand is worth 7"]
        )
    assert before != after


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("cells(x, 'c')", ["A1", "C3"]),
        ("neighbours(x, 'A1')", ["B1", "A2"]),
        ("at(x, neighbours(x, cells(x, 'c')))", ["w", "o", "w", "o"]),
        ("edge(x) | length", 8),
        ("distance(x, 'A1', 'C2')", 3),
        ("distance(x, cells(x, 'c'))", 4),
        ("distance(x, cells(x, 'c'), cells(x, 'w'))", 1),
        ("regions(x, 'w')", [["B1", "C1", "C2"]]),
        ("regions(x, 'c', 'o') | map('length') | list", [6]),
        ("count(x, 'w', 'c')", 5),
        ("counts(hand, kind='X')", [2, 2]),
        ("totals(hand, 'Cost')", [3, 3]),
        ("spread([1, total(hand, 'cost')])", 5),
        ("count(hand, 'A')", 2),
    ],
)
def test_each_function(expression, value):
    cells = dict(zip([c + r for r in "123" for c in "ABC"], "cwwoowooc", strict=True))
    draws = (
        GRID % f"fixed: {cells}",
        "hand: {per: seat, deck: cards.csv, count: 2, fixed: {1: A, 2: B}}",
    )
    assert load(*draws, require=[f"{expression} == {value}"])
    assert "too few starts pass" in refusal(*draws, require=[f"{expression} != {value}"])


@pytest.mark.parametrize(
    ("draw", "require", "said"),
    [
        (
            GRID % "apart: [[c, w], [c, o], [c, c]], beside: {w: o}",
            [],
            r":8: x: too few starts.* refuses most is apart, in all [\d,]+ tries",
        ),
        (
            "x: {deck: cards.csv, count: 5, unique: Kind}",
            [],
            r":8: .* is unique, in all [\d,]+ tries",
        ),
        ("x: {per: seat, range: [1, 1], distinct: true}", [], "after 1 different one"),
        (
            "x: {range: [1, 6], count: 9}",
            ["total(x) > 5", {"that": "total(x) > 52", "say": "High."}],
            r':9: too few starts pass.* most is "High", in',
        ),
        (GRID % "fixed: {D1: w}", [], 'no place "D1". They run from A1 to C3'),
        (GRID % "beside: {c: ww}", [], '"ww" is not in the bag. Did you mean "w"'),
        ("x: {count: 2, bag: {a: 2}, joined: [a]}", [], "only the cells of a grid have neighbours"),
        (
            "x: {grid: {rows: 5, columns: 5}, range: [1, 74], banded: true}",
            [],
            "End the range at 75",
        ),
        ("x: {deck: cards.csv, count: 2, unique: Knd}", [], 'no column "Knd". Did you mean "kind"'),
        ("x: {per: seat, bag: {a: 3, b: rest}}", [], 'has 3 items besides "b", and for 2 players'),
        (GRID % "", ["count(x, 'ww') > 0"], ':9: no draw has "ww"'),
        (GRID % "apart: [[w, c]], beside: {c: w}", [], '"c" must be beside "w", and apart forbids'),
        (GRID % "", ["count(edge(x), 'w') == 0"], "names of cells, and not what they hold"),
        ("x: {deck: cards.csv}", ["count(x, kind='q') == 0"], 'no row has "q" under kind'),
        (GRID % "", ["count(y) > 0"], ':9: "y" is not a known name'),
        (GRID % "", ["cells(x, 'w')"], "neither true nor false"),
        (GRID % "", ["count(x"], ":9: this template fails"),
        (
            GRID % "",
            [{"that": "rules.players > 4", "say": "It takes five"}],
            "whatever is drawn: It takes five",
        ),
    ],
)
def test_rules_that_cannot_be_met_are_refused_as_the_game_is_read(draw, require, said):
    assert re.search(said, refusal(draw, require=require))


def test_require_under_rules_is_warned_of_and_numbers_are_keys(run):
    load("x: {range: [1, 6]}")
    game = Path("g/game.yaml")
    game.write_text(game.read_text().replace("rules:", "rules:\n  require: no\n  wolves: {2: 1}"))
    Path("g/s.md").write_text(
        "# {{ rules.wolves[rules.players] }} {{ rules.wolves['2'] }} {{ 2 in rules.wolves }}"
    )
    said = run("build", "g", "--format", "txt", "--out", "k").stderr
    assert re.search(r'game.yaml:6: warning: "require" under "rules".*top of the file', said)
    assert "1 1 True" in Path("k/s.txt").read_text(encoding="utf-8")


def test_simulate_tells_how_often_rules_refuse_and_how_seats_fare(run):
    draws = (
        GRID % "joined: [w]",
        "pips: {per: seat, range: [1, 6]}",
        "role: {per: seat, bag: [spy, cook]}",
    )
    load(*draws, require=[{"that": "pips['player 1'] > 3", "say": "One starts high."}])
    options = "simulate", "g", "--seed", "a", "--games", 600
    data = json.loads(run(*options, "--json", "--out", "fair.pdf").stdout)
    joined = 1 - sum(map(is_joined, combinations(range(9), 3))) / 84
    shares = {each["rule"]: each["refused"] / each["tries"] for each in data["refusals"]}
    assert shares == pytest.approx({"joined, in x": joined, "One starts high": 0.5}, abs=0.07)
    totals = data["draws"]["pips"]["totals"]["total"]
    assert [own["mean"] for own in totals.values()] == pytest.approx([5, 3.5], abs=0.2)
    assert data["draws"]["role"]["values"]["player 1"]["spy"] == pytest.approx(300, abs=45)
    assert "How often each rule refuses" in Pdf("fair.pdf").pages[0].extract_text()


def test_a_kit_under_a_requirement_is_checked_and_built_again_in_part(run):
    load("x: {range: [1, 50]}", require=["x == 7"])
    run("build", "g", "--out", "k", "--format", "txt", "--players", 3)
    assert run("check", "g", "k/setup.json").exit_code == 0
    again = run("build", "g", "--out", "k", "--format", "txt", "--only", "s", "--players", 3)
    assert again.exit_code == 0, again.output
