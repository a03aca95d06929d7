import json
from collections import Counter
from itertools import chain, combinations, permutations
from math import dist
from pathlib import Path
from textwrap import indent

import pytest

import kitgen

LAND = "land: {hexes: {radius: 2}, bag: {wood: 6, ore: 6, grain: 6, desert: 1}}"
NUMBERS = (
    "numbers: {over: land, except: [desert], bag: {4: 7, 6: 2, 8: 2, 10: 7}, "
    "apart: [[6, 6], [6, 8], [8, 8]]}"
)
CARDS = "Qty,Name,Power\n5,Axe,1\n0,Bow,2\n,Cap,3\n2,Dirk,4\n"


def load(*draws):
    """The draws start at line 9."""
    Path("g").mkdir(exist_ok=True)
    Path("g/cards.csv").write_text(CARDS)
    Path("g/s.md").write_text("# S\n")
    Path("g/game.yaml").write_text(
        "format: 1\nname: g\ntitle: G\npieces: {s: {kind: sheet, file: s.md}}\nsystem: tables\n"
        "rules:\n  seats: [red, blue]\n  draws:\n" + indent("\n".join(draws), "    ")
    )
    return kitgen.load_game("g")


def rolled(game, tables):
    setups = [json.loads(kitgen.roll_setup(game, "oak", n + 1).to_json()) for n in range(tables)]
    return [setup["draws"] for setup in setups]


def faults(game, draws):
    return [problem.what for problem in game.system.check({"draws": draws})]


def touching(lengths):
    """Found by measuring, as neither the generator nor the check does."""
    is_even = len(set(lengths)) == 1
    centres = {
        (row, n): (n + (row % 2 / 2 if is_even else -length / 2), row * 0.75**0.5)
        for row, length in enumerate(lengths)
        for n in range(length)
    }
    return [(a, b) for a, b in combinations(centres, 2) if dist(centres[a], centres[b]) < 1.01]


def test_numbers_cover_all_but_the_desert_and_no_six_or_eight_touch():
    pairs = touching([3, 4, 5, 4, 3])
    assert len(pairs) == 42
    for draws in rolled(load(LAND, NUMBERS), 100):
        land, numbers = [*chain(*draws["land"])], [*chain(*draws["numbers"])]
        assert [len(row) for row in draws["numbers"]] == [3, 4, 5, 4, 3]
        assert Counter(numbers) == {4: 7, 6: 2, 8: 2, 10: 7, None: 1}
        assert land[numbers.index(None)] == "desert"
        for pair in pairs:
            assert not {draws["numbers"][row][n] for row, n in pair} <= {6, 8}


def test_every_legal_layout_of_both_draws_is_equally_likely():
    """A desert in the middle leaves 9 layouts and one on the rim leaves 6, so it is not even."""
    game = load(
        "land: {hexes: {radius: 1}, bag: {wood: 6, desert: 1}}",
        "numbers: {over: land, except: desert, bag: {4: 4, 6: 2}, apart: [[6, 6]]}",
    )
    legal = [
        flat
        for flat in set(permutations([None, 6, 6, 4, 4, 4, 4]))
        for rows in [(flat[:2], flat[2:5], flat[5:])]
        if not any(rows[a][b] == rows[c][d] == 6 for (a, b), (c, d) in touching([2, 3, 2]))
    ]
    seen = Counter(tuple(chain(*draws["numbers"])) for draws in rolled(game, 3000))
    assert set(seen) == set(legal) and len(legal) == 45
    even = 3000 / 45
    assert sum((count - even) ** 2 / even for count in seen.values()) < 69  # p = 0.01
    assert 530 < sum(count for flat, count in seen.items() if flat[3] is None) < 670  # 9 in 45


@pytest.mark.parametrize(
    ("hexes", "lengths"), [("radius: 2", [3, 4, 5, 4, 3]), ("rows: 4, columns: 3", [3] * 4)]
)
def test_the_check_knows_just_which_hexes_touch(hexes, lengths):
    game = load(f"x: {{hexes: {{{hexes}}}, range: [0, 1], apart: [[1, 1]]}}")
    cells = [(row, n) for row, length in enumerate(lengths) for n in range(length)]

    def marked(pair):
        return [[int((r, n) in pair) for n in range(length)] for r, length in enumerate(lengths)]

    refused = [pair for pair in combinations(cells, 2) if faults(game, {"x": marked(pair)})]
    assert refused == touching(lengths)


@pytest.mark.parametrize(
    "draws",
    [
        ["x: {hexes: {radius: 2}, bag: {a: 7, b: 6, c: 6}, apart: [[a, a], [b, b]]}"],
        [
            "x: {per: seat, hexes: {radius: 1}, range: [1, 4], max_spread: 1}",
            "y: {over: x, except: [1], bag: {a: 4, b: 10}, apart: [[a, a]]}",
            "z: {over: x, repeat: true, bag: {a: 1, b: 6}}",
        ],
        [
            "y: {over: x, except: [0], range: [1, 3], apart: [[1, 1]], diagonals: true}",
            "x: {grid: {rows: 3, columns: 4}, range: [0, 1]}",
        ],
    ],
)
def test_what_is_rolled_passes_the_check_once_saved(run, draws):
    load(*draws)
    Path("s.json").write_text(run("setup", "g", "--seed", "a", "--tables", 6, "--json").stdout)
    assert run("check", "g", "s.json", "--strict").exit_code == 0


def test_the_check_names_the_hex_that_is_wrongly_covered():
    game = load(
        "x: {hexes: {rows: 1, columns: 2}, bag: [a, b]}", "y: {over: x, except: [b], bag: [7]}"
    )
    assert faults(game, {"x": [["a", "b"]], "y": [[7, None]]}) == []
    assert faults(game, {"x": [["b", "a"]], "y": [[7, None]]}) == [
        'y, A1: 7 lies on "b", which takes none',
        'y, B1: nothing lies on "a"',
    ]


def test_hands_and_a_market_share_the_copies_of_one_deck():
    game = load(
        "hand: {per: seat, deck: cards.csv, count: 3}", "market: {deck: ./cards.csv, count: 2}"
    )
    for draws in rolled(game, 20):
        cards = [*draws["hand"]["red"], *draws["hand"]["blue"], *draws["market"]]
        assert Counter(card["name"] for card in cards) == {"Axe": 5, "Cap": 1, "Dirk": 2}
    axe, cap = {"name": "Axe", "power": 1}, {"name": "Cap", "power": 3}
    dirk = {"name": "Dirk", "power": 4}
    twice = {"hand": {"red": [axe] * 3, "blue": [axe, axe, cap]}, "market": [cap, dirk]}
    (fault,) = faults(game, twice)
    assert fault.startswith("market, item 1:") and fault.endswith("2 times, and cards.csv has 1")


def test_hexes_read_well_aloud(run):
    load("x: {hexes: {radius: 1}, bag: {a: 7}}", "y: {over: x, except: [a], range: [1, 2]}")
    assert run("setup", "g", "--seed", "a").stdout.splitlines()[4:7] == [
        "  Row 3: a, a.",
        "Y, over x: hexes in rows of 2, 3 and 2.",
        "  Row 1: none, none.",
    ]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (
            "x: {hexes: {radius: 2}, bag: {a: 18}}",
            "has 18 items, and the hexes need 19. Add 1 more",
        ),
        ("x: {hexes: {radius: 2, rows: 3}, range: [1, 2]}", "need a radius, or else rows and"),
        ("x: {hexes: {radius: 1}, bag: {a: 5, b: 2}, apart: [[a, a]]}", "Add other values"),
        ("x: {hexes: {radius: 1}, range: [1, 2], diagonals: true}", "touch only at their sides"),
        ("x: {over: lnd, range: [1, 2]}", 'Did you mean "land"?'),
        ("x: {over: land, except: [dessert], range: [1, 2]}", 'Did you mean "desert"?'),
        ("x: {over: land, bag: {a: 18}}", "can have 19 cells to cover. Add 1 more, or leave"),
        ("x: {over: land, bag: {a: 15, b: 4}, apart: [[a, a]]}", "keep fewer apart"),
        ("x: {except: [a], range: [1, 2]}", "except does nothing without over"),
        ("x: {per: seat, deck: cards.csv, count: 5}", "has 8 cards, and 2 seats need 10"),
    ],
)
def test_a_draw_that_cannot_work_names_its_line_and_the_remedy(draw, message):
    with pytest.raises(kitgen.KitError) as caught:
        load(LAND, draw)
    assert "game.yaml:10: " in str(caught.value) and message in str(caught.value)


def test_a_seat_that_sees_the_pond_is_not_told_that_its_number_is_hidden():
    game = kitgen.load_game(Path(__file__).parents[3] / "docs" / "gallery" / "honeymoor")
    kit = kitgen.build_kit(game, seed="oak", seat="amber", formats=["txt"])
    draws = json.loads((kit.folder / "setup.json").read_bytes())["draws"]
    numbers = dict(zip(chain(*draws["land"]), chain(*draws["numbers"]), strict=True))
    assert numbers["pond"] is None


def test_a_gap_stays_hidden_with_what_lies_under_it():
    game = load(
        "x: {hexes: {rows: 1, columns: 2}, bag: [a, b]}", "y: {over: x, except: [b], bag: [7]}"
    )
    start = game.system.read({"draws": {"x": [["a", "b"]], "y": [[7, None]]}})
    assert game.system.seen(start, lambda at: at == ("y", 0, 0)).draws == {"y": [[7, "hidden"]]}
    assert game.system.seen(start, lambda at: at[0] == "y").draws == {"y": [[7, None]]}
