import csv
import json
from pathlib import Path

import pytest
import yaml

import kitgen
from support.reading import Pdf


@pytest.fixture
def cast(run):
    people = json.loads(run("setup", "brain-bugs", "--seed", "elm", "--json").stdout)["cast"]
    people[0]["phrase"] = 'Zoë\'s *boss*, "{{ 7*7 }}"'
    return people


def write_csv(cast, encoding="utf-8", delimiter=","):
    with Path("ours.csv").open("w", newline="", encoding=encoding) as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(
            [
                " Name",
                "PHRASE",
                "Trait 1",
                "Trait 2",
                "Trait 3",
                "Rank",
                "Physical",
                "Mental",
                "Answers to",
                "Rival",
            ]
        )
        for p in cast:
            superior = (p["superior"] or "-").split()[0].lower()
            writer.writerow(
                [
                    p["name"],
                    p["phrase"],
                    *p["traits"],
                    p["rank"],
                    p["physical"],
                    p["mental"],
                    superior,
                    p["rival"],
                ]
            )
    return "cast=ours.csv"


@pytest.mark.parametrize(
    "saved", [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t"), ("cp1252", ";")]
)
def test_a_spreadsheet_gives_the_cast_as_typed(run, cast, saved):
    result = run("setup", "brain-bugs", "--json", "--set", write_csv(cast, *saved))
    assert json.loads(result.stdout)["cast"] == cast


def test_yaml_gives_the_cast_and_may_give_the_setting(run, cast):
    typed = [p | {"traits": ", ".join(p["traits"])} for p in reversed(cast)]
    Path("ours.yaml").write_text(yaml.safe_dump({"setting": {"name": "Our Inn"}, "cast": typed}))
    setup = json.loads(run("setup", "brain-bugs", "--json", "--set", "cast=ours.yaml").stdout)
    assert setup["setting"]["name"] == "Our Inn"
    assert sorted(setup["cast"], key=str) == sorted(cast, key=str)
    assert [person["rank"] for person in setup["cast"]] == [person["rank"] for person in cast]


def test_the_kit_prints_it_and_the_saved_setup_needs_the_file_no_more(run, cast):
    assert run("build", "brain-bugs", "--set", write_csv(cast), "--only", "kit").exit_code == 0
    text = Pdf("output/brain-bugs/kit.pdf").text
    assert text.count(cast[0]["phrase"]) == 2
    assert "A ready setting" not in text
    Path("ours.csv").unlink()
    assert run("check", "brain-bugs", "output/brain-bugs/setup.json").exit_code == 0


def test_faults_name_their_rows(run, cast):
    cast[2]["physical"], cast[6]["rival"] = "lots", "Nemo"
    problems = run("setup", "brain-bugs", "--set", write_csv(cast)).stderr.splitlines()
    assert [problem.split(": ")[0] for problem in problems] == ["ours.csv:4", "ours.csv:8"]


@pytest.mark.parametrize(("value", "message"), [("randm", 'mean "random"'), ("x.csv", "no file")])
def test_a_cast_that_is_not_there_is_explained(run, value, message):
    assert message in run("setup", "brain-bugs", "--set", f"cast={value}").stderr


@pytest.mark.parametrize("form", ["{}.0", "{}.00E+00", "Rank {}"])
def test_a_whole_number_may_be_spelt_as_a_spreadsheet_spells_it(run, cast, form):
    typed = [person | {"rank": form.format(person["rank"])} for person in cast]
    result = run("setup", "brain-bugs", "--json", "--set", write_csv(typed))
    assert json.loads(result.stdout)["cast"] == cast


@pytest.mark.parametrize("command", ["setup", "check", "build --only ready-cast --format txt"])
def test_the_encoding_that_a_warning_recommends_can_be_named(run, cast, command):
    cast[0]["phrase"] = "Żółw"
    write_csv(cast, "cp1250")
    name, *options = command.split()
    arguments = name, "brain-bugs", "--set", "cast=ours.csv", *options
    assert "--encoding" in run(*arguments).stderr
    result = run(*arguments, "--encoding", "windows-1250")
    assert (result.exit_code, result.stderr) == (0, "")
    if name == "setup":
        assert "Żółw" in result.stdout


def test_every_build_of_one_game_is_told_of_a_file_that_is_read_once(cast):
    write_csv(cast, "cp1252")
    game = kitgen.load_game("brain-bugs", ["cast=ours.csv"])
    first, second = (kitgen.build_kit(game, only="ready-cast", formats="txt") for _ in range(2))
    assert "not UTF-8" in first.warnings[0].what
    assert first.warnings == second.warnings
