"""Nothing outside a game's folder is read, though a link in the folder leads to it."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "name",
    [
        "game.yaml",
        "cast.yaml",
        "rulebook.md",
        "phrases.md",
        "tables",
        "tables/generator-1/traits.yaml",
        "tables/generator-1/settings/castle.yaml",
    ],
)
@pytest.mark.parametrize("command", ["check mine", "new copy --from mine"])
def test_a_link_out_of_the_folder_is_refused(run, copy_of, name, command):
    copy_of("brain-bugs")
    link = Path("mine", name)
    link.symlink_to(link.rename("elsewhere").resolve())
    result = run(*command.split())
    assert result.exit_code == 1
    assert "is outside the game's folder" in result.stderr
    assert not Path("copy").exists()


def test_a_link_within_the_folder_is_copied_as_its_file(run):
    run("new", "mine")
    Path("mine/again.md").symlink_to("rulebook.md")
    assert run("new", "copy", "--from", "mine").exit_code == 0
    assert not Path("copy/again.md").is_symlink()
    assert Path("copy/again.md").read_bytes() == Path("mine/rulebook.md").read_bytes()


def test_a_link_that_loops_is_refused(run):
    run("new", "mine")
    Path("mine/again").symlink_to(".")
    assert "a link to a folder that holds it" in run("new", "copy", "--from", "mine").stderr
