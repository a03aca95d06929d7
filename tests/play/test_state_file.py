"""Several programs on one state file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

PLAY = [sys.executable, "-m", "kitgen", "play", "abelian", "--state", "s.json"]
EMPTY = "--seed", "oak", "--set", "start_tokens=[0,0]"
CELLS = [f"{column}{row}" for row in "123" for column in "ABCDEFG"]


def prompt(*options):
    """A `play` that has read the file, and waits for a line."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*PLAY, *options], text=True, **pipes)
    assert "Type help" in process.stdout.readline()
    return process


def tables():
    return [json.loads(line) for line in Path("s.json").read_text().splitlines()]


def test_two_prompts_that_move_at_once_lose_nothing():
    prompts = {"north": prompt(*EMPTY), "south": prompt()}
    for seat, process in prompts.items():
        process.stdin.write("".join(f"add {seat} {cell}\n" for cell in CELLS * 3))
        process.stdin.flush()
    for process in prompts.values():
        assert process.communicate()[1] == ""
    boards = tables()[0]["boards"]
    assert boards["north"] == boards["south"] == [[3] * 7] * 3


def test_a_prompt_keeps_what_was_played_at_another_table_of_its_file(run):
    Path("s.json").write_text(run("setup", "abelian", *EMPTY, "--tables", 2, "--json").stdout)
    first = prompt("--table", "1")
    run(*PLAY[3:], "--table", 2, typed="add east B1")
    first.communicate("add east A1")
    assert [table["boards"]["east"][0][:2] for table in tables()] == [[1, 0], [0, 1]]


def test_a_file_that_is_spoilt_during_play_is_named_and_left_alone():
    process = prompt(*EMPTY)
    Path("s.json").write_text("{oops")
    assert "s.json:1: this is not valid JSON" in process.communicate("add north A1")[1]
    assert Path("s.json").read_text() == "{oops"


def test_a_lock_that_is_never_let_go_is_told_of(run, monkeypatch):
    monkeypatch.setattr("kitgen.play.state_file.MAX_WAIT", 0.05)
    with FileLock(".s.json.lock"):
        result = run(*PLAY[3:], *EMPTY)
    assert (result.exit_code, "another program has held this game" in result.stderr) == (1, True)


@pytest.mark.parametrize("state", ["file/s.json", "x" * 300, "."])
def test_a_state_that_cannot_be_a_file_is_refused(run, state):
    Path("file").touch()
    result = run("play", "abelian", "--state", state, "--seed", "oak")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
def test_a_closed_input_is_one_with_no_lines():
    result = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *PLAY, *EMPTY], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
