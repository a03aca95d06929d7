"""Builds into a folder that holds a kit."""

import json
import shutil
from pathlib import Path

import pytest

import kitgen
from support.reading import Pdf

TIDE_POOL = Path(__file__).parents[3] / "docs" / "tide-pool"
AID = {
    "kind": "deck",
    "cards": [
        {"zones": [{"at": ["5mm", "5mm", "40mm", "9mm"], "text": "Hold {{ rules.hand_size }}"}]}
    ],
}


@pytest.fixture
def build(run):
    """Builds a copy of Tide Pool into k, as text unless told otherwise."""
    shutil.copytree(TIDE_POOL, "g")

    def build(options="", status=0):
        formats = [] if "--format" in options else ["--format", "txt"]
        result = run("build", "g", "--out", "k", *formats, *options.split())
        assert result.exit_code == status, result.output
        return result.output

    return build


def files(folder="k"):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*") if path.is_file()}


def setups(folder="k"):
    return [json.loads(line) for line in files(folder)["setup.json"].splitlines()]


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def changed_since(before):
    now = files()
    return {name for name in before if now.get(name) != before[name]} - {
        "manifest.json",
        "accessibility.txt",
    }


def test_a_part_takes_the_setup_rules_paper_and_type_size_of_its_kit(build):
    build("--tables 2 --set hand_size=3 --paper letter --large-print 18")
    before = files()
    said = build("--only shore,rulebook")
    assert changed_since(before) == set()
    assert "Took the kit's own setup, with hand_size=3." in said
    assert "for 2 tables on Letter paper" in said
    assert "in large print, of 18 points" in said
    assert "Kept from before, and maybe out of date: kit.txt." in said
    assert "Kept the rest of the kit: cards.txt and table.txt." in said
    assert json.loads(files()["manifest.json"])["options"]["large_print"] == 18


def test_another_edition_is_added_to_the_kit_and_the_others_are_named(build):
    build()
    before = files()
    said = build("--format html")
    assert changed_since(before) == set()
    assert setups()[0]["seed"] in files()["table.html"].decode()
    assert "out of date: cards.txt, kit.txt, rulebook.txt, shore.txt and table.txt." in said


def test_a_whole_build_with_no_seed_is_a_new_kit(build):
    build("--seed oak")
    assert "another setup, which is kept as setup.oak.json" in build()
    assert setups()[0]["seed"] != "oak"


@pytest.mark.parametrize(
    ("options", "folder", "is_own_setup"),
    [
        ("--table 2", "table-2", True),
        ("--table 2 --seed oak --only shore", "table-2", True),
        ("--table 2 --setup k/setup.json", "table-2", True),
        ("--table 1 --seat sun", "table-1-sun", True),
        ("--only rulebook --paper a5", "a5", True),
        ("--only rulebook --large-print 18", "large-print", True),
        ("--format html --paper letter", "letter", True),
        ("--draft", "draft", True),
        ("--only cards --draft", "draft", True),
        ("--card Scuttle", "reprint", True),
        ("--only shore --tables 3", "3-tables", False),
        ("--only shore --seed Elm/2 --tables 2", "seed-elm-2", False),
        ("--only rulebook --set hand_size=4", "other-setup", False),
    ],
)
def test_what_differs_from_the_kit_goes_beside_it(build, options, folder, is_own_setup):
    build("--seed oak --tables 2 --set hand_size=3")
    before = files()
    assert "The kit in k is kept as it was." in build(options)
    assert files() == before
    assert all(each in setups() for each in setups(f"k/{folder}")) == is_own_setup
    assert f"{folder}/" in build("--only table")


def test_a_late_table_has_the_seed_and_rules_of_its_room(build, run):
    build("--seed oak --tables 2 --set hand_size=3")
    build("--table 3")
    rolled = run("setup", "g", "--seed", "oak", "--table", 3, "--set", "hand_size=3", "--json")
    assert setups("k/table-3") == [json.loads(rolled.stdout)]
    assert "warning" not in build("--only shore")


def test_a_subfolder_is_added_to_and_is_never_emptied_by_a_part(build):
    build("--seed oak")
    build("--only rulebook --set hand_size=4")
    build("--only table --set hand_size=4")
    build("--only table --set hand_size=5")
    assert {"rulebook.txt", "table.txt"} <= set(files("k/other-setup"))
    assert setups("k/other-setup-2")[0]["rules"]["hand_size"] == 5
    build("--seat sun")
    build("--seat sun --only shore --format html")
    assert {"rulebook.txt", "shore.html"} <= set(files("k/table-1-sun"))


def test_a_part_of_another_game_goes_beside_the_kit(build, run):
    build()
    before = files()
    run("build", "abelian", "--only", "gm", "--format", "txt", "--out", "k")
    assert (files(), "gm.txt" in files("k/abelian")) == (before, True)


def test_an_edit_to_the_rules_is_printed_and_outdates_the_rest(build):
    build("--seed oak --set tide=8")
    before, (old,) = files(), setups()
    edit("g/game.yaml", "hand_size: 2", "hand_size: 4")
    said = build("--only rulebook")
    assert changed_since(before) == {"rulebook.txt", "setup.json"}
    assert setups() == [old | {"rules": old["rules"] | {"hand_size": 4}}]
    assert (
        "Kept from before, and maybe out of date: cards.txt, kit.txt, shore.txt and table.txt."
        in said
    )
    assert files()["setup.oak.json"] == before["setup.json"]


@pytest.mark.parametrize("options", ["--only shore", "--format html"])
def test_a_setup_that_the_game_no_longer_allows_is_not_mixed_with_a_new_one(build, options):
    build("--seed oak")
    before = files()
    edit("g/game.yaml", "rows: 3, columns: 6", "rows: 3, columns: 5")
    assert "rolled again from its seed" in build(options)
    assert files() == before
    assert len(setups("k/other-setup")[0]["draws"]["shore"][0]) == 5


def test_a_setup_made_by_hand_is_the_one_that_is_taken(build, run):
    Path("ours.json").write_text(run("setup", "g", "--seed", "elm", "--json").stdout)
    edit("ours.json", '"elm"', '"oak"')
    build("--setup ours.json")
    before = files()
    build("--only shore --seed oak")
    build("--only shore --set hand_size=2")
    assert changed_since(before) == set()
    assert list(Path("k").glob("*/setup.json")) == []

    Path("k/setup.json").write_text(json.dumps(setups()[0], indent=2))
    build("--only shore")
    assert changed_since(before) == {"setup.json"}
    Path("k/setup.json").unlink()
    assert "the kit's setup is not known" in build("--only shore", status=1)


def test_edited_files_outlive_a_part_and_an_edited_setup_is_not_mixed_in(build):
    build("--seed oak")
    printed = files()["shore.txt"]
    for name in "table.txt", "shore.txt":
        Path("k", name).write_text("filled in")
    shore = setups()[0]["draws"]["shore"]
    edit("k/setup.json", json.dumps(shore), json.dumps(shore[::-1]))
    before = files()
    said = build("--only shore")
    assert changed_since(before) == {"shore.txt"}
    assert files()["shore.txt"] == printed
    assert files()["shore.edited.txt"] == b"filled in"
    assert "Your changes to setup.json are not printed" in said
    build()
    assert files()["table.edited.txt"] == b"filled in"
    assert files()["setup.edited.json"] == before["setup.json"]


def test_a_filled_in_file_that_the_game_reads_stays_where_it_is(build):
    build("--seed oak")
    shutil.move("k", "g/k")
    Path("g/k/table.txt").write_text("# Our rules\n\nCrabs walk sideways.\n")
    edit("g/game.yaml", "file: rulebook.md", "file: k/table.txt")
    for _ in range(2):
        kit = kitgen.build_kit(kitgen.load_game("g"), "g/k", seed="oak", formats=["txt"])
        assert (kit.set_aside, kit.outdated) == ({}, ["table.txt"])
        assert b"Crabs walk sideways." in files("g/k")["rulebook.txt"]


def test_each_setup_that_is_replaced_is_kept_once(build):
    kept = []
    for options in "oak", "oak --set tide=8", "oak", "elm", "elm":
        build(f"--seed {options}")
        kept.append(files()["setup.json"])
    assert {name: each for name, each in files().items() if name.startswith("setup.o")} == {
        "setup.oak.json": kept[0],
        "setup.oak-2.json": kept[1],
    }
    assert "setup.elm.json" not in files()
    build("--setup k/setup.oak-2.json")
    assert (files()["setup.json"], files()["setup.elm.json"]) == (kept[1], kept[3])


def test_the_files_of_a_deleted_piece_go(build):
    edit("g/game.yaml", "pieces:\n", "pieces:\n  extra: {kind: rulebook, file: rulebook.md}\n")
    build("--format txt,html")
    edit("g/game.yaml", "  extra: {kind: rulebook, file: rulebook.md}\n", "")
    assert "Removed from the previous kit: extra.html and extra.txt." in build("--only shore")
    assert b"extra" not in files()["index.html"] + files()["manifest.json"]


def test_a_virtual_table_of_one_piece_leaves_that_of_the_whole_game(build):
    build("--format vtt")
    before = files()
    build("--only shore --format vtt")
    assert (changed_since(before), "shore.vtt" in files()) == (set(), True)


def test_a_part_is_refused_if_another_kit_arrives_while_it_is_made(build):
    build("--seed oak")
    game, arrived = kitgen.load_game("g"), []

    def meanwhile(share):
        if not arrived:
            kitgen.build_kit(game, "k", seed="elm", formats=["txt"])
            arrived.append(files())

    with pytest.raises(kitgen.KitError, match="another build has just put"):
        kitgen.build_kit(game, "k", only=["shore"], formats=["txt"], progress=meanwhile)
    assert [files()] == arrived


def test_a_reprint_shows_an_edit_to_the_rules(build):
    edit("g/game.yaml", "pieces:\n", "pieces:\n  aid: " + json.dumps(AID) + "\n")
    build("--only aid --format pdf")
    edit("g/game.yaml", "hand_size: 2", "hand_size: 4")
    build("--only aid --format pdf --changed")
    assert "Hold 4" in Pdf("k/reprint/aid.pdf").text


@pytest.mark.parametrize(("paper", "is_told"), [("a5", True), ("a4-landscape", False)])
def test_a_kit_on_two_sizes_of_paper_says_so(run, paper, is_told):
    Path("a.md").write_text("# Rules\n\nTake turns.")
    Path("game.yaml").write_text(
        "format: 1\nname: g\ntitle: G\npieces:\n  aid: {kind: sheet, file: a.md}\n"
        f"  rules: {{kind: rulebook, file: a.md, paper: {paper}}}\n"
    )
    said = run("build", ".", "--paper", "a4", "--format", "pdf").output
    assert "Built G" in said
    assert ("different sizes: 210 x 297 mm and 148 x 210 mm." in said) == is_told
