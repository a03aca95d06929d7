import json
from pathlib import Path

import pytest

import kitgen
from kitgen.writers.pdf import writer
from support.print_shop import assert_printable
from support.reading import Pdf


@pytest.mark.slow
@pytest.mark.parametrize(("game", "pages", "own"), [("abelian", 16, 7), ("brain-bugs", 22, 11)])
def test_each_table_has_its_own_setup_sheets_and_bookmark(run, game, pages, own):
    assert run("build", game, "--seed", "oak", "--tables", 3, "--out", "room").stderr == ""
    setups = list(map(json.loads, Path("room/setup.json").read_text("utf-8").splitlines()))
    assert [setup.pop("table") for setup in setups] == [1, 2, 3]
    assert setups[0] != setups[1] != setups[2]
    kit = Pdf("room/kit.pdf")
    packing, *tables = kit.bookmarks
    assert "packing list" in packing.title.lower()
    assert [(t.title, kit.page_of(t.destination)) for t in tables] == [
        (f"Table {n + 1}", 1 + n * pages) for n in range(3)
    ]
    assert all("Table 3, seed oak" in kit.printed(1 + 2 * pages + n) for n in range(own))
    assert len({str(field.T) for field in kit.fields if "~" not in str(field.T)}) == len(kit.fields)
    book = len(Pdf("room/rulebook.pdf").file.pages)
    assert book == pages - own - 2  # besides the GM's page, and the one on blind players
    last_link = kit.file.pages[1 - book].Annots[0]
    assert kit.page_of(last_link.Dest) > len(kit.file.pages) - book
    assert "<Rulebooks> | 1 | 3" in Pdf("room/packing.pdf").text
    assert_printable(Pdf("room/packing.pdf"))


@pytest.mark.slow
def test_table_13_is_the_same_among_13_or_200_or_alone(run):
    def setups(*options):
        return run("setup", "abelian", "--seed", "oak", "--json", *options).stdout.splitlines()

    assert setups("--tables", 13)[12] == setups("--tables", 200)[12] == setups("--table", 13)[0]
    run("build", "abelian", "--seed", "oak", "--tables", 13, "--only", "boards", "--out", "room")
    run("build", "abelian", "--seed", "oak", "--table", 13, "--only", "boards", "--out", "one")
    run(
        "build",
        "abelian",
        "--setup",
        "room/setup.json",
        "--table",
        13,
        "--only",
        "boards",
        "--out",
        "two",
    )
    assert Pdf("one/boards.pdf").printed(0) == Pdf("room/boards.pdf").printed(60)
    assert Pdf("one/boards.pdf").content == Pdf("two/boards.pdf").content


def test_the_rulebook_is_laid_out_once_and_progress_runs_to_the_end(monkeypatch):
    laid, shares, lay_out = [], [], writer.lay_out
    monkeypatch.setattr(
        writer, "lay_out", lambda part, *rest: laid.append(part.name) or lay_out(part, *rest)
    )
    kitgen.build_kit(kitgen.load_game("abelian"), seed="oak", tables=3, progress=shares.append)
    assert (laid.count("rulebook"), laid.count("boards")) == (1, 3)
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--tables 1001", "Give 1 to 1,000"),
        ("--tables 0", "Give 1 to 1,000"),
        ("--tables 5 --table 6 --seed a", "no table 6 among 5"),
        ("--table 6", "without its seed"),
        ("--only packing", "Add --tables"),
    ],
)
def test_an_impossible_room_is_refused(run, options, message):
    result = run("build", "abelian", *options.split())
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_setup_reads_aloud(run):
    setup = json.loads(run("setup", "abelian", "--seed", "oak", "--json").stdout)
    said = run("setup", "abelian", "--seed", "oak").stdout
    assert said.startswith("Abelian, table 1, seed oak.")
    assert f"Row 1, inside: {' '.join(map(str, setup['boards']['west'][0]))}" in said
    cast = json.loads(run("setup", "brain-bugs", "--seed", "oak", "--json").stdout)["cast"]
    said = run("setup", "brain-bugs", "--seed", "oak").stdout
    places = [said.index(f"{person['name']}: {person['phrase']}.") for person in cast]
    assert places == sorted(places)
