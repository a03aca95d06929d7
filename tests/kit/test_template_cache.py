"""Compiled templates that are kept between runs save time, and change nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

GAME = """
format: 1
name: tides
title: Tides
pieces:
  rules: {kind: rulebook, file: rules.md}
"""


@pytest.fixture
def temporary(tmp_path):
    (tmp_path / "temporary").mkdir()
    return tmp_path / "temporary"


@pytest.fixture
def run(temporary):
    def run(words):
        environment = {**os.environ, "TMPDIR": str(temporary)}
        command = [sys.executable, "-m", "kitgen", *words.split()]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    return run


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def game_with(rules):
    Path("tides").mkdir(exist_ok=True)
    Path("tides/game.yaml").write_text(GAME)
    Path("tides/rules.md").write_text(rules, encoding="utf-8")


@pytest.mark.slow
def test_a_first_build_and_a_second_give_the_same_bytes(run):
    words = "build abelian --seed oak --format pdf,html,txt,epub --out"
    assert run(f"{words} one").returncode == 0
    assert run(f"{words} two").returncode == 0
    assert files_in("one") == files_in("two")


@pytest.mark.slow
def test_an_edit_is_seen_and_its_fault_has_its_line_at_every_run(run):
    for number in (2, 3):
        game_with(f"Draw {{{{ {number} + 1 }}}} cards.")
        run("build tides --format txt")
        assert f"Draw {number + 1} cards." in Path("output/tides/rules.txt").read_text()
    game_with("Draw.\n\n{{ nothing }}")
    for _ in range(2):
        assert "rules.md:3" in run("build tides --format txt").stderr


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="there jinja2 has no folder of its own")
def test_kept_templates_that_are_damaged_or_out_of_reach_are_done_without(run, temporary):
    game_with("Draw {{ 2 + 1 }} cards.")
    run("build tides --seed a --format html --out first")
    kept = list(temporary.glob("*/kitgen-*"))
    assert kept
    for path in kept:
        path.write_bytes(path.read_bytes()[:20])
    assert run("build tides --seed a --format html --out damaged").returncode == 0
    folder = kept[0].parent
    folder.rename(temporary / "aside")
    folder.write_text("not a folder")
    assert run("build tides --seed a --format html --out unreachable").returncode == 0
    assert files_in("first") == files_in("damaged") == files_in("unreachable")
