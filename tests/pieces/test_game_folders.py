import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from kitgen.game.ruleset import built_in_games
from support.print_shop import assert_printable
from support.reading import MM, Pdf

ROOT = Path(__file__).parents[2]
CARDS = "Title,Kind,Text\nAxe,Fire,Pay {coin} *now*\nBow,Ice,Free\n"


@pytest.fixture
def game(run):
    """Builds a game of one piece, and gives the result."""

    def build(piece, *options, **keys):
        coin = {"size": "4x4mm", "shapes": [{"circle": [2, 2, 2]}]}
        head = {"format": 1, "name": "g", "title": "G", "art": {"coin": coin}}
        icons = {"icons": {"coin": {"picture": "coin", "spoken": "a coin"}}}
        Path("g").mkdir(exist_ok=True)
        Path("g/cards.csv").write_text(CARDS)
        Path("g/game.yaml").write_text(
            yaml.safe_dump(head | icons | keys | {"pieces": {"p": piece}})
        )
        return run("build", "g", "--seed", "a", "--out", "k", *options)

    return build


def deck(text, zone=None, **face):
    zones = [{"at": ["4mm", "4mm", "55mm", "40mm"], "text": text, **(zone or {})}]
    return {"kind": "deck", "cards": [{"from": "cards.csv", "zones": zones, **face}]}


@pytest.mark.slow
@pytest.mark.parametrize("origin", [[], ["--from", "abelian"], ["--from", "brain-bugs"]])
def test_a_new_game_builds_at_once_under_its_own_name(run, origin):
    assert run("new", "Night Märket", *origin).exit_code == 0
    assert run("build", "Night Märket", "--strict", "--only", "kit").exit_code == 0
    assert_printable(Pdf("output/night-market/kit.pdf"))
    assert "already in use" in run("new", "Night Märket").stderr


def test_the_shipped_schema_is_current_and_judges_games(run):
    schema = json.loads(run("schema").stdout)
    shipped = json.loads((ROOT / "data/game.schema.json").read_text())
    assert set(shipped["$defs"]) == set(schema["$defs"])
    for name, model in schema["$defs"].items():
        assert set(shipped["$defs"][name].get("properties", ())) == set(model.get("properties", ()))
    kind = jsonschema.validators.validator_for(shipped)
    kind.check_schema(shipped)
    validator = kind(shipped)
    for folder in *built_in_games().values(), ROOT / "templates/starter", ROOT / "docs/tide-pool":
        game = yaml.safe_load((folder / "game.yaml").read_text(encoding="utf-8"))
        validator.validate(game)
        for name, piece in game["pieces"].items():
            if isinstance(piece, str):
                game["pieces"][name] = yaml.safe_load((folder / piece).read_text(encoding="utf-8"))
        validator.validate(game)
        next(iter(game["pieces"].values()))["fiel"] = "x"
        with pytest.raises(jsonschema.ValidationError):
            validator.validate(game)


@pytest.mark.parametrize(
    ("filters", "heard"),
    [
        ("", "Pay {coin} *now*"),
        ("| icons", "Pay [Figure: a coin] *now*"),
        ("| markdown | icons", "Pay [Figure: a coin] now"),
    ],
)
def test_a_cell_is_markdown_or_icons_only_where_the_layout_asks(game, filters, heard):
    assert game(deck("# {{ card.title }}\n\n{{ card.text " + filters + " }}")).stderr == ""
    assert Pdf("k/p.pdf").root.all("Sect")[0].text == f"Axe {heard}"


def test_colours_follow_a_column_and_low_contrast_is_reported(game):
    fill = {"by": "{{ card.kind }}", "values": {"fire": "#202020", "ice": "#ddeeff"}}
    result = game(deck("{{ card.title }}", {"fill": fill}))
    assert re.fullmatch(
        r"g.game.yaml:\d+: warning: ink text on #202020 has a contrast of only 1.1.*\n",
        result.stderr,
    )
    fills = [r["non_stroking_color"][2] for r in Pdf("k/p.pdf").pages[0].rects if r["fill"]]
    assert fills == pytest.approx([0x20 / 255, 1], abs=0.01)
    assert "contrast of only" in Path("k/accessibility.txt").read_text().split("Checked")[0]


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (deck("{{ card.txet }}"), 'Did you mean "text"?'),
        (deck("{{ icon('con') }}"), 'Did you mean "coin"?'),
        (deck("{{ card.text * 90 }}"), "cards.csv:2: this text is"),
        (
            deck("x", {"fill": {"by": "{{ card.kind }}", "values": {"Fire": "tint"}}}),
            'no colour for "Ice"',
        ),
        (deck("x", **{"from": "../out.csv"}), "outside the game's folder"),
        (deck("{{ art('coin') }}"), "a drawing has no description"),
        (deck("x", copies="99999"), "over 20,000 cards"),
    ],
    ids=range(7),
)
def test_a_fault_in_a_layout_is_explained(game, piece, message):
    result = game(piece)
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


def test_a_game_sets_the_words_that_kitgen_adds(game):
    game(deck("# {{ card.title }}", copies="2"), words={"copies": "exemplaires"})
    assert "Axe 2 exemplaires" in Pdf("k/p.pdf").text
    assert "2 exemplaires" in Path("k/p.txt").read_text()


def test_the_kit_stays_single_sided_by_folding_its_backs(game):
    back = {"zones": [{"at": ["4mm", "4mm", "55mm", "40mm"], "text": "Reverse"}]}
    assert "p.pdf double-sided" in game(deck("# {{ card.title }}", back=back)).stdout
    assert (len(Pdf("k/p.pdf").pages), len(Pdf("k/kit.pdf").pages)) == (2, 1)
    assert Pdf("k/kit.pdf").printed(0).count("Reverse") == 2


def test_a_large_board_is_tiled_at_true_size_and_stays_one_table(game):
    board = {"cell": "28mm", "cells": "range(144) | batch(12) | list"}
    assert "so it is tiled over several sheets" in game({"kind": "board", "sheets": [board]}).stderr
    pdf = Pdf("k/p.pdf")
    (table,) = pdf.root.all("Table")
    assert [cell.text.split()[1] for cell in table.all("TD")[1:]] == [str(n) for n in range(144)]
    assert [cell.text for cell in table.all("TH")] == [
        *"ABCDEFGHIJKL",
        *map("Row {}".format, range(1, 13)),
    ]
    assert len(pdf.pages) == 4
    assert all("1 ↔ 2" in pdf.artifacts(n) for n in (0, 1))
    for page in pdf.pages:
        xs = sorted({line["x0"] / MM for line in page.lines if not line["width"]})
        assert [x - xs[0] for x in xs] == pytest.approx(range(0, 169, 28), abs=0.01)
    assert_printable(pdf)


def test_the_tutorial_game_has_its_counters_track_and_checkbox(run):
    assert (
        run("build", ROOT / "docs/tide-pool", "--strict", "--tables", 2, "--out", "k").exit_code
        == 0
    )
    pdf = Pdf("k/table.pdf")
    box = pdf.fields[2]
    assert (box.FT, str(box.TU), set(box.AP.N.keys())) == (
        "/Btn",
        "We want a rematch",
        {"/Off", "/Yes"},
    )
    assert pdf.text.count("[Figure: A shell.] 12 copies") == 2
    assert_printable(pdf)


def test_watching_rebuilds_on_a_save_and_outlives_a_fault(run):
    run("new", "g")
    command = [sys.executable, "-m", "kitgen", "build", "g", "--watch", "--only", "rulebook"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
    ) as watcher:

        def after_saving(text):
            if text:
                Path("g/rulebook.md").write_text(text)
            said = "".join(
                iter(
                    lambda: (
                        (line := watcher.stdout.readline()) and ("" if "Watching" in line else line)
                    ),
                    "",
                )
            )
            return said, Pdf("output/g/rulebook.pdf").text

        try:
            _, first = after_saving("")
            said, kept = after_saving("# Broken {{ oops }}")
            assert ("rulebook.md:1:" in said, kept) == (True, first)
            assert after_saving("# Mended")[1] == "Mended"
            shutil.copytree("g", "copy")
            Path("g").rename("old")
            Path("copy").rename("g")
            after_saving("")
            assert after_saving("# Replaced")[1] == "Replaced"
        finally:
            watcher.terminate()


BACK = {"zones": [{"at": ["1mm", "1mm", "18mm", "18mm"], "text": "Reverse"}]}


def test_cards_too_large_to_fold_have_their_backs_on_sheets_of_their_own(game):
    result = game(deck("# {{ card.title }}", back=BACK) | {"size": "150x200mm"})
    pdf = Pdf("k/kit.pdf")
    assert [pdf.printed(n).count("Reverse") for n in range(len(pdf.pages))] == [0, 1, 0, 1]
    assert "kit.pdf double-sided" not in result.stdout


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (deck("x", each="[1, 2]"), '"each" and "from" both'),
        (deck("x", zones=[], copies="2"), '"copies" does nothing without "zones"'),
        (deck("x", sheet="Two", **{"from": None}), '"sheet" does nothing without "from"'),
        ({"kind": "board", "sheets": [{"cell": "300mm", "rows": 1, "columns": 2}]}, "one cell"),
        (
            {
                "kind": "sheet",
                "file": "cards.csv",
                "insets": {
                    "c": {"kind": "counters", "size": "20x20mm", "faces": [BACK | {"back": BACK}]}
                },
            },
            "can have no back",
        ),
    ],
    ids=range(5),
)
def test_what_could_not_be_printed_is_refused_at_its_line(game, piece, message):
    assert re.match(rf"g/game.yaml:\d+: .*{message}", game(piece).stderr)


def test_a_seat_gets_its_own_rows_of_a_spreadsheet(game):
    game(deck("# {{ card.title }}", seat="{{ card.kind }}"), "--seat", "ice")
    assert [heading.text for heading in Pdf("k/table-1-ice/p.pdf").root.all("H2")] == ["Bow"]


def test_a_template_may_have_front_matter_and_its_images_are_traced_to_their_lines(game):
    Path("g").mkdir()
    Path("g/r.md").write_text(
        "---\ntitle: Rules of {{ game.title }}\nauthor: Me\n---\n## Play\n\n"
        "{{ image('gone.png', 'A map') }}\n"
    )
    result = game({"kind": "rulebook", "file": "r.md"})
    assert Pdf("k/p.pdf").text == "Rules of G Me Play [Picture: A map]"
    assert result.stderr.startswith("g/r.md:7: warning")


def test_a_column_wins_over_a_method_and_no_method_is_printed(game):
    Path("g").mkdir()
    Path("g/more.csv").write_text("Title,Values\nAxe,1 to 6\n")
    game(deck("{{ card.values }}", {"align": "center"}, **{"from": "more.csv"}))
    assert Pdf("k/p.pdf").text.endswith("1 to 6")
    refused = game(deck("{{ card.title.upper }}")).stderr
    assert "for the card at g/cards.csv:2, this prints a function" in refused


def test_words_on_a_dark_cell_turn_white(game):
    fill = {"by": "{{ value }}", "values": {"night": "#102010", "day": "#ffffcc"}}
    board = {"cell": "30mm", "cells": "[['night', 'day']]", "values": "middle", "fill": fill}
    game({"kind": "board", "sheets": [board]})
    inks = {
        c["text"]: c["non_stroking_color"]
        for c in Pdf("k/p.pdf").pages[0].chars
        if c["tag"] == "TD"
    }
    assert (min(inks["n"]), max(inks["d"]) < 0.2) == (1, True)


@pytest.mark.parametrize(("align", "collides"), [("left", True), ("right", False)])
def test_zones_may_share_room_but_not_print_over_each_other(game, align, collides):
    piece = deck("{{ card.title }}")
    zones = piece["cards"][0]["zones"]
    zones.append(zones[0] | {"text": "9", "align": align})
    assert ('"9" is printed over "Axe"' in game(piece).stderr) is collides


def test_a_track_takes_a_plain_list_and_shrinks_a_word_before_breaking_it(game):
    Path("g").mkdir()
    Path("g/s.md").write_text("# Weather\n\n{{ wind }}")
    wind = {"kind": "track", "spaces": ["It's calm", "Thunderstorm"], "size": "33x22mm"}
    assert game({"kind": "sheet", "file": "s.md", "insets": {"wind": wind}}).stderr == ""
    words = [word["text"] for word in Pdf("k/p.pdf").pages[0].extract_words()]
    assert {"It's", "calm", "Thunderstorm"} <= set(words)


def test_printing_the_cards_another_way_keeps_the_kit_and_says_that_it_is_older(game):
    game(deck("x", back=BACK))
    said = game(deck("x", back=BACK), "--only", "p", "--offset", "1mm,0").stdout
    assert Path("k/kit.pdf").exists()
    assert "Kept from before, and maybe out of date: kit.html, kit.pdf and kit.txt" in said
    assert "20mm or less" in game(deck("x", back=BACK), "--offset", "500mm,0").stderr
