import re
from pathlib import Path

import pytest


def refused(result):
    assert (result.exit_code, result.stdout) == (1, "")
    assert not Path("output").exists()
    return result.stderr.replace("\\", "/")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("abelain", 'no game named "abelain". Did you mean "abelian"?'),
        (".", "has no game.yaml"),
        ("abelian --set rowz=3", '--set rowz=3: "rowz" is not a known key. Did you mean "rows"?'),
        ("abelian --set overflow=kepe", 'overflow cannot be "kepe". Did you mean "keep"?'),
        ("abelian --set rows=three", 'rows cannot be "three". Give a whole number.'),
        ("abelian --set rows=0", "Give 1 or more."),
        ("abelian --set rows", "not KEY=VALUE"),
        ("abelian --set start_tokens=[1,5]", "cannot start with 5 tokens, since 4 already make"),
        ("abelian --set max_spread=-1", "Give a whole number from 0 up, or none."),
        ("abelian --set centre_limit=3", "could never topple"),
        ("abelian --set generator=2", "no generator 2"),
        ("abelian --set columns=9 --strict", "set cell to 29mm or less, or choose larger paper"),
        ("abelian --paper a5x", '--paper: "a5x" is not a paper.'),
        ("abelian --paper 120x120mm", "--paper"),
        ("abelian --only board", '--only: "board" is not a document of this game. Did you mean'),
        ("abelian --format pfd", 'Did you mean "pdf"?'),
        ("abelian --seed=", "the seed is empty"),
        ("brain-bugs --set players=4", "Give 5 or 3."),
        ("brain-bugs --set riders.bug=1", 'Did you mean "bugs"?'),
        ("brain-bugs --set setting=monastry", 'Did you mean "monastery"?'),
    ],
)
def test_a_wrong_option_is_explained(run, arguments, message):
    assert message in refused(run("build", *arguments.split()))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("game.yaml", "columns: 7", "colums: 7", 'Did you mean "columns"?'),
        ("game.yaml", "start: random", "start: blnak", 'Did you mean "blank"?'),
        ("game.yaml", "start_tokens: [1, 2]", "start_tokens: [5, 5]", "cannot start with 5"),
        ("game.yaml", "system: sandpile", "system: sand", 'Did you mean "sandpile"?'),
        ("game.yaml", "format: 1", "format: 2", "Upgrade kitgen."),
        ("game.yaml", "name: abelian", "name: ../up", "cannot name a folder"),
        ("game.yaml", "kind: sheet", "kind: shet", 'Did you mean "sheet"?'),
        ("game.yaml", "file: setup.md", "file: setpu.md", 'Did you mean "setup.md"?'),
        ("game.yaml", "boards.yaml", "../boards.yaml", "outside the game's folder"),
        ("game.yaml", "kit: [setup,", "kit: [setpu,", 'Did you mean "setup"?'),
        ("game.yaml", "ornament: stack-3", "ornament: stack3", 'Did you mean "stack-3"?'),
        ("art.yaml", "fill: tint", "fill: tnit", 'Did you mean "tint"?'),
        ("boards.yaml", "cell: 35mm", "cell: 300mm", "and A4 paper has room for"),
        ("boards.yaml", "cell: 35mm", "cell: 35", '"35" is not a length'),
        ("boards.yaml", "each: seats", "each: seets", 'Did you mean "seats"?'),
        ("boards.yaml", "{{ totals[seat] }}", "{{ totels[seat] }}", 'Did you mean "totals"?'),
        ("reference.yaml", "90mm, 80mm]", "190mm, 80mm]", "reaches past the edge"),
        ("rulebook.md", "rules.max_spread ==", "rules.spread ==", 'Did you mean "max_spread"?'),
        ("gm.md", 'art("emblem"', 'art("embelm"', 'Did you mean "emblem"?'),
    ],
)
def test_a_fault_in_a_file_names_the_line_and_the_cure(run, copy_of, file, old, new, message):
    line = copy_of("abelian", file, old, new)
    assert re.search(
        f"^mine/{file}:{line}: .*{re.escape(message)}", refused(run("build", "mine")), re.M
    )


def test_one_run_reports_every_fault(run, copy_of):
    copy_of("abelian", "game.yaml", "rows: 3", "rows: x")
    copy_of("abelian", "game.yaml", "language: en", "langauge: en")
    copy_of("abelian", "boards.yaml", "spots: true", "spots: maybe")
    assert len(refused(run("build", "mine", "--set", "players=9")).splitlines()) == 4


@pytest.mark.parametrize("text", ["", "[]", "words", "format: 1\npieces: 3\nrules: [a]"])
def test_a_file_that_is_no_game_is_refused(run, text):
    Path("game.yaml").write_text(text)
    assert refused(run("build", "game.yaml")).startswith("game.yaml:")
