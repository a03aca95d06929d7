import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.print_shop import assert_printable
from support.reading import Pdf

DOCUMENTS = {
    "abelian": ["rulebook", "boards", "setup", "reference", "gm", "blind-players", "kit"],
    "brain-bugs": [
        "rulebook",
        "cast",
        "ready-cast",
        "setup",
        "table",
        "reference",
        "gm",
        "blind-players",
        "kit",
    ],
}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


def test_games_lists_what_is_built_in(run):
    assert [line.split(":")[0] for line in run("games").stdout.splitlines()] == list(DOCUMENTS)


@pytest.mark.parametrize("game", DOCUMENTS)
def test_one_command_builds_a_kit_that_its_seed_builds_again(run, game):
    result = run("build", game)
    files = contents(f"output/{game}")
    manifest = json.loads(files.pop("manifest.json"))
    assert (result.exit_code, result.stderr) == (0, "")
    assert {name for name in files if name.endswith(".pdf")} == {
        f"{n}.pdf" for n in DOCUMENTS[game]
    }
    assert {entry["name"]: entry["sha256"] for entry in manifest["files"]} == {
        name: hashlib.sha256(content).hexdigest() for name, content in files.items()
    }
    seed = re.search(r"with seed ([a-z]+-[a-z]+-\d\d),", result.stdout)[1]
    assert manifest["seed"] == json.loads(files["setup.json"])["seed"] == seed

    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "99", "TZ": "Asia/Tokyo"}
    command = [sys.executable, "-m", "kitgen", "build", game, "--seed", seed, "--out", "again"]
    subprocess.run(command, check=True, capture_output=True, env=elsewhere)
    assert contents("again") == contents(f"output/{game}")


def test_a_document_is_the_same_built_alone(run, kit_of):
    run("build", "abelian", "--seed", "oak", "--only", "boards", "--format", "pdf", "--out", "one")
    assert sorted(contents("one")) == [
        "accessibility.txt",
        "boards.pdf",
        "manifest.json",
        "setup.json",
    ]
    assert contents("one")["boards.pdf"] == kit_of("abelian")["boards"].content


@pytest.mark.parametrize(
    ("locale", "paper"),
    [
        ("en_US.UTF-8", "Letter"),
        ("fr_CA", "Letter"),
        ("es_MX.UTF-8", "Letter"),
        ("Spanish_Mexico.1252", "Letter"),
        ("es_AR", "A4"),
        ("ca_ES.UTF-8", "A4"),
    ],
)
def test_paper_follows_the_locale_and_the_summary_says_which(run, monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert f"on {paper} paper" in run("build", "abelian", "--only", "reference").stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", DOCUMENTS)
@pytest.mark.parametrize("seed", ["*a* {{ 7*7 }} (b\\ <i>| Ж", "W" * 90], ids=["markup", "long"])
def test_any_seed_is_printed_as_typed(run, game, seed):
    assert run("build", game, "--seed", seed, "--only", "kit", "--out", "k").exit_code == 0
    pdf = Pdf("k/kit.pdf")
    assert seed in pdf.text
    assert_printable(pdf)


def test_a_warning_stops_a_strict_build_only(run):
    command = "build", "abelian", "--set", "rows=9", "--only", "boards"
    assert run(*command, "--strict").exit_code == 1
    assert not Path("output").exists()
    result = run(*command)
    assert result.exit_code == 0
    assert "warning: " in result.stderr and "tiled" in result.stderr


def test_an_edited_copy_is_a_new_game(run, copy_of):
    copy_of("abelian", "game.yaml", "name: abelian", "name: dunes")
    copy_of("abelian", "game.yaml", "north: North", "north: Nord")
    assert run("build", "mine/game.yaml", "--only", "boards").exit_code == 0
    assert Pdf("output/dunes/boards.pdf").root.all("H2")[0].text == "Nord"


def test_help_is_plain_lines_and_a_wrong_call_exits_2(run):
    for arguments in ["--help"], ["build", "--help"]:
        assert run(*arguments).stdout.isascii()
    assert run("build").exit_code == run("build", "abelian", "--nope").exit_code == 2
