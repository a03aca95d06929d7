"""kitgen as a shell meets it."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.main import get_command

import kitgen
from kitgen.cli import app

COMMANDS = typer.main.get_command(app).commands


def python(*arguments, **variables):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | variables
    )


def test_the_module_runs_and_tells_its_version():
    assert python("-m", "kitgen", "--version").stdout == f"kitgen {kitgen.__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("bu", "build"), ("build --lar", "--large-print"), ("setup br", "brain-bugs")],
)
def test_the_shell_completes_commands_options_and_games(typed, offered):
    line = {"COMP_WORDS": f"kitgen {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert (
        python("-m", "kitgen", _KITGEN_COMPLETE="complete_bash", **line).stdout.strip() == offered
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example_that_parses(run, name):
    example = re.search(rf"(?s)Example: kitgen {name}\b(.*?)\n\n", run(name, "--help").stdout)[1]
    COMMANDS[name].make_context(name, shlex.split(example))


@pytest.mark.parametrize("arguments", ["--help", "setup abelian", "setup brain-bugs"])
def test_what_prints_nothing_imports_nothing_that_prints(arguments):
    said = python("-X", "importtime", "-m", "kitgen", *arguments.split()).stderr
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "typer" in imported
    assert not imported & {"reportlab", "jinja2", "markdown_it", "kitgen.document.tree"}


def test_a_built_in_kit_imports_no_detector_and_nothing_for_play():
    said = python("-X", "importtime", "-m", "kitgen", "build", "abelian", "--format", "txt").stderr
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "jinja2" in imported
    assert not imported & {"chardet", "kitgen.systems.view", "kitgen.systems.draws.model"}


def test_setup_still_refuses_a_misspelt_key(run, copy_of):
    line = copy_of("abelian", old="rules:", new="rule:")
    assert f'game.yaml:{line}: "rule" is not a known key' in run("setup", "mine").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("arguments", ["setup abelian --json", "games", "schema"])
def test_output_that_cannot_be_written_is_said_plainly(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "kitgen", *arguments.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("the output cannot be written (No space left on device).")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("name", get_command(app).commands)
def test_help_has_an_example_that_parses_and_every_option_under_a_heading(run, name):
    shown = run(name, "--help").stdout
    example = re.search(r"Example: kitgen \w+(.*?)\n\n", shown, re.DOTALL)[1].partition(">")[0]
    get_command(app).commands[name].make_context(name, shlex.split(example.replace("-\n  ", "-")))
    assert re.findall(r"--[\w-]+", shown.partition("\nHelp:")[2]) == ["--help"]
