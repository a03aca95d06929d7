import json
import re

import pytest

from kitgen.systems.sandpile.toppling import Cell, PlayerBoard
from support.print_shop import assert_printable
from support.reading import MM


def cell_lines(page):
    """Where a sheet's grid lines lie, across and down, in millimetres."""
    lines = [line for line in page.lines if max(line["width"], line["height"]) > 100 * MM]
    across = sorted({line["x0"] / MM for line in lines if line["width"] == 0})
    down = sorted({line["top"] / MM for line in lines if line["height"] == 0})
    return [x - across[0] for x in across], [y - down[0] for y in down]


def grid(table):
    return [[cell.text for cell in row.kids] for row in table.kids]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cells_are_35_mm_on_a_landscape_sheet_for_each_seat(kit_of, paper):
    pdf = kit_of("abelian", paper=paper)["boards"]
    assert [page.width > page.height for page in pdf.pages] == [True] * 5
    for index, seat in enumerate(["North", "East", "South", "West", "Centre"]):
        assert seat in pdf.printed(index)
        assert "Table 1, seed oak" in pdf.printed(index)
    for page in pdf.pages[:4]:
        across, down = cell_lines(page)
        assert across == pytest.approx([35 * n for n in range(8)], abs=0.01)
        assert down == pytest.approx([35 * n for n in range(4)], abs=0.01)


def test_each_grid_is_a_table_of_the_counts_in_setup_json(kit_of):
    kit = kit_of("abelian")
    setup = json.loads((kit.folder / "setup.json").read_text())
    *boards, centre = kit["boards"].root.all("Table")
    assert grid(centre) == [["The centre"], [f"The centre: {setup['centre']}"]]
    for table, counts in zip(boards, setup["boards"].values(), strict=True):
        rows = [
            [f"Row {n}", *map(f"{{}}{n}: {{}}".format, "ABCDEFG", row)]
            for n, row in enumerate(counts, 1)
        ]
        assert grid(table) == [["", *"ABCDEFG"], *rows]
        assert [str(th.raw.A.Scope) for th in table.all("TH")] == ["/Column"] * 7 + ["/Row"] * 3


def test_a_25_mm_coin_does_not_hide_the_count(kit_of):
    page = kit_of("abelian")["boards"].pages[0]
    corners = [rect for rect in page.rects if rect["fill"]]
    counts = [char for char in page.chars if char["tag"] == "TD"][4::5]  # each after "A1: "
    assert len(counts) == 21
    for corner, char in zip(corners, counts, strict=True):
        to_middle = (
            corner["x0"] + 17.5 * MM - char["x1"],
            corner["top"] + 17.5 * MM - char["bottom"],
        )
        assert abs(complex(*to_middle)) > 12.5 * MM


def test_edges_differ_by_line_style_and_in_words(kit_of):
    pdf = kit_of("abelian")["boards"]
    edges = [line for line in pdf.pages[0].lines if line["linewidth"] > 1]
    assert sorted(bool(edge["dash"][0]) for edge in edges) == [False, True, True, True]
    assert pdf.printed(0).count("edge: tokens are lost") == 3
    assert "Inside edge: tokens go to the centre" in pdf.printed(0)


def test_blank_boards_have_headers_and_no_counts(kit_of):
    kit = kit_of("abelian", "start=blank")
    assert {cell.text.rpartition(": ")[2] for cell in kit["boards"].root.all("TD")} == {"", "empty"}
    assert len(kit["boards"].root.all("TH")) == 41
    assert (
        kit["setup"].root.all("Table")[0].text
        == kit_of("abelian")["setup"].root.all("Table")[0].text
    )


def test_the_plan_shows_each_board_as_it_lies_on_the_table(kit_of):
    kit = kit_of("abelian")
    boards = json.loads((kit.folder / "setup.json").read_text())["boards"]
    chars = kit["setup"].pages[0].chars
    digits = [c for c in chars if c["tag"] == "Artifact" and c["text"].isdigit()][:84]
    seen = [
        [
            int(c["text"])
            for c in sorted(digits[n : n + 21], key=lambda c: (round(c["top"]), c["x0"]))
        ]
        for n in range(0, 84, 21)
    ]
    assert seen[0] == [n for row in boards["north"][::-1] for n in row[::-1]]
    assert seen[1] == [row[column] for column in range(6, -1, -1) for row in boards["east"]]
    assert seen[2] == [n for row in boards["south"] for n in row]
    assert seen[3] == [row[column] for column in range(7) for row in boards["west"][::-1]]


def test_each_picture_of_the_cascade_follows_from_the_one_before(kit_of):
    figures = [str(f.raw.Alt) for f in kit_of("abelian")["rulebook"].root.all("Figure")]
    before, *steps = [alt for alt in figures if alt.startswith("Mara")]

    def counts(alt):
        return tuple(tuple(map(int, r.split())) for r in re.findall(r"Row \d: ([\d ]+)\.", alt))

    board = PlayerBoard(counts(before))
    assert len(steps) == 3
    for step in steps:
        column, row = re.search(r"after (\w)(\d) topples", step).groups()
        board.topple(Cell(int(row) - 1, ord(column) - ord("A")))
        assert board.counts == counts(step)


def test_each_picture_of_the_cascade_shows_the_centre_filling(kit_of):
    pdf = kit_of("abelian")["rulebook"]
    figures = [f for f in pdf.root.all("Figure") if str(f.raw.Alt).startswith("Mara")]
    for figure, count in zip(figures, [1, 1, 2, 3], strict=True):
        (page,) = (pdf.pages[index] for index in figure.pages)
        left, bottom, right, top = map(float, figure.raw.A.BBox)
        drawn = page.crop((left, page.height - top, right, page.height - bottom)).extract_text()
        assert drawn.splitlines()[0] == f"{count} Centre"
        assert f"The centre holds {count}." in str(figure.raw.Alt)


@pytest.mark.parametrize("name", ["boards", "reference"])
def test_each_seat_has_an_emblem_that_is_heard(kit_of, name):
    assert [str(figure.raw.Alt) for figure in kit_of("abelian")[name].root.all("Figure")] == [
        f"Emblem: the {emblem}." for emblem in ("star", "sun", "wave", "moon")
    ]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_deep_board_turns_its_sheet(kit_of, paper):
    pdf = kit_of("abelian", "rows=7", "columns=3", paper=paper)["boards"]
    assert [page.width < page.height for page in pdf.pages] == [True] * 5
    assert cell_lines(pdf.pages[0]) == (
        pytest.approx([0, 35, 70, 105], abs=0.01),
        pytest.approx([35 * n for n in range(8)], abs=0.01),
    )


@pytest.mark.parametrize(("rows", "columns"), [(7, 3), (1, 1), (1, 7), (4, 4), (5, 7), (7, 1)])
@pytest.mark.slow
def test_boards_of_other_sizes_print_cleanly(kit_of, rows, columns):
    pdf = kit_of("abelian", f"rows={rows}", f"columns={columns}", only=("kit",))["kit"]
    assert_printable(pdf)
    assert f"grid of {rows} row" in pdf.text


# An option, and for each document some words that it brings and some that it takes away.
OPTIONS = {
    "players=3": {
        "rulebook": ("This kit seats North, East and South.", "Four players"),
        "boards": ("Empty seat: its token is lost", "West"),
        "reference": ("South: your turn", "West"),
        "setup": ("64 six-sided dice", "West"),
    },
    "columns=6": {
        "rulebook": ("to each board, on cell C1", "cell D1"),
        "boards": ("on cell C1", "<G>"),
        "reference": ("on cell C1", "D1"),
    },
    "centre_lands=choice": dict.fromkeys(
        ["rulebook", "boards", "reference"], ("cell of row 1 that its owner picks", "on cell D1")
    ),
    "centre_limit=none": dict.fromkeys(
        ["rulebook", "boards", "reference"], ("centre holds any number", "4 tokens at most")
    ),
    "centre_limit=6": dict.fromkeys(
        ["rulebook", "boards", "reference"], ("holds 6 tokens at most", "4 tokens at most")
    ),
    "overflow=lose": dict.fromkeys(
        ["rulebook", "reference"], ("that token is lost", "A topple may take a stack past")
    ),
    "reward_limit=1": {
        "rulebook": ("now places 1 token on her board", "Limit the reward"),
        "boards": ("after the first, up to 1.", "after the first."),
        "reference": ("after the first, up to 1.", "after the first."),
    },
    "reward_limit=0": {
        "rulebook": ("plays without that reward", "as the reward"),
        "boards": ("place no tokens", "for each topple"),
        "reference": ("place no tokens", "for each topple"),
    },
    "start=blank": {
        "rulebook": ("The boards are blank", "in the corner of a cell"),
        "boards": ("as the setup sheet says", "in its corner"),
        "setup": ("as this sheet gives them", "in the corner"),
    },
    "start_tokens=[0,3]": {"rulebook": ("Stack 0, 1, 2 or 3 tokens", "Stack 1 or 2")},
    "max_spread=none": {"rulebook": ("plain draw", "To keep it fair")},
    "max_spread=0": {"rulebook": ("starts with the same total", "differ by")},
}


@pytest.mark.slow
@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_changes_every_piece_that_speaks_of_it(kit_of, option):
    for name, (brought, removed) in OPTIONS[option].items():
        usual, changed = kit_of("abelian")[name].text, kit_of("abelian", option)[name].text
        assert (removed in usual, removed in changed, brought in changed) == (True, False, True), (
            name
        )
