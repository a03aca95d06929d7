import errno
import json
import shutil
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path

import pytest

from kitgen import KitError
from kitgen.kit.folder import swap
from kitgen.kit.folder.contents import write_kit
from kitgen.kit.folder.manifest import KitOptions, Manifest
from kitgen.kit.folder.swap import LOCK, held
from kitgen.writers.output_file import OutputFile

KIT = Path("kit")


def write(version, names=("a.txt", "b.txt"), *, seed="oak"):
    files = [OutputFile(name, version.encode()) for name in names]
    files.append(OutputFile("setup.json", seed.encode()))
    manifest = Manifest(1, "1", "game", seed, KitOptions("A4", None, {}, [1], {}))
    with held(KIT):
        return write_kit(KIT, files, manifest)


def contents():
    return {path.name: path.read_text() for path in KIT.iterdir() if path.name != LOCK}


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    "operation", [(swap, "create_file"), (Path, "replace")], ids=["write", "move"]
)
def test_the_previous_kit_survives_a_failure_at_any_step(monkeypatch, failure, operation):
    write("old")
    (KIT / "b.txt").write_text("filled in")
    before, real = contents(), getattr(*operation)
    for step in count():
        calls = count()

        def failing(*arguments, calls=calls, step=step, **keywords):
            if next(calls) == step:
                raise failure
            return real(*arguments, **keywords)

        monkeypatch.setattr(*operation, failing)
        try:
            write("new", seed="elm")
        except (KitError, KeyboardInterrupt):
            assert contents() == before
        else:
            break
    assert step >= 4
    assert contents()["a.txt"] == "new"


_KILLED_AT_A_RENAME = """
import os, runpy, sys
from itertools import count
from pathlib import Path

write, calls, real = runpy.run_path(sys.argv[1])["write"], count(), Path.replace
Path.replace = lambda *paths: os._exit(9) if next(calls) == int(sys.argv[2]) else real(*paths)
write("new", ["a.txt", "b.txt", "c.txt"], seed="elm")
"""


def killed_at(step):
    """A build that dies at one of its renames, with no chance to tidy up."""
    shutil.rmtree(KIT, ignore_errors=True)
    write("old", ["a.txt", "b.txt", "gone.txt"])
    (KIT / "b.txt").write_text("filled in")
    command = [sys.executable, "-c", _KILLED_AT_A_RENAME, __file__, str(step)]
    status = subprocess.run(command, check=False).returncode
    assert status in (0, 9)
    return bool(status)


@pytest.mark.slow
def test_the_next_build_recovers_from_a_kill_at_any_step():
    for step in count():
        if not killed_at(step):
            break
        with held(KIT):
            found = contents()
        assert found.pop("b.txt", None) == "filled in" or found.pop("b.edited.txt") == "filled in"
        assert json.loads(found.pop("manifest.json"))["seed"] == "oak"
        assert found.pop("setup.oak.json", "oak") == "oak"
        assert found == {"a.txt": "old", "gone.txt": "old", "setup.json": "oak"}
        write("newer")
        assert contents()["b.edited.txt"] == "filled in"
    assert step == 11


def test_an_edit_made_between_a_kill_and_the_next_build_is_kept():
    assert killed_at(7)
    assert (KIT / "a.txt").read_text() == "new"
    (KIT / "a.txt").write_text("my notes")
    write("newer")
    assert contents()["a.edited.txt"] == "my notes"


def test_a_second_build_waits_for_the_first_and_loses_no_edit(monkeypatch):
    write("old")
    (KIT / "b.txt").write_text("filled in")
    second, real = threading.Thread(target=write, args=["second"]), swap.create_file

    def slowly(path, content, **keywords):
        if second.ident is None:
            second.start()
            second.join(0.5)  # which is long enough to finish, if nothing keeps it out
        return real(path, content, **keywords)

    monkeypatch.setattr(swap, "create_file", slowly)
    write("first")
    second.join()
    assert [contents()[name] for name in ("a.txt", "b.edited.txt")] == ["second", "filled in"]


def test_a_changed_file_is_kept_under_another_name():
    for expected in "a.edited.txt", "a.edited-2.txt":
        write("old")
        (KIT / "a.txt").write_text(expected)
        assert write("new").set_aside == {"a.txt": expected}
    assert contents()["a.edited.txt"] == "a.edited.txt"
    assert contents()["a.edited-2.txt"] == "a.edited-2.txt"


def test_only_listed_files_are_removed():
    write("old")
    (KIT / "notes.txt").write_text("mine")
    assert write("new", ["a.txt"]).removed == ["b.txt"]
    assert sorted(contents()) == ["a.txt", "manifest.json", "notes.txt", "setup.json"]


def test_a_link_is_set_aside_and_what_it_leads_to_is_untouched():
    write("old")
    (KIT / "a.txt").replace("elsewhere.txt")
    (KIT / "a.txt").symlink_to("../elsewhere.txt")
    assert write("new").set_aside == {"a.txt": "a.edited.txt"}
    assert Path("elsewhere.txt").read_text() == "old"


def test_a_file_that_no_build_made_is_never_replaced():
    KIT.mkdir()
    (KIT / "a.txt").write_text("mine")
    with pytest.raises(KitError, match="in the way"):
        write("new")
    assert contents() == {"a.txt": "mine"}


@pytest.mark.parametrize("name", ["../outside.txt", 7])
def test_a_manifest_cannot_reach_outside_its_folder(name):
    write("old")
    Path("outside.txt").write_text("safe")
    manifest = json.loads(contents()["manifest.json"]) | {"files": [{"name": name, "sha256": ""}]}
    (KIT / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(KitError, match="nothing here was touched"):
        write("new")
    assert Path("outside.txt").read_text() == "safe"


def test_a_folder_that_cannot_be_written_is_said_plainly(run):
    Path("file").write_text("")
    result = run("build", "abelian", "--only", "reference", "--out", "file/kit")
    assert result.exit_code == 1
    assert "the kit cannot be written here" in result.stderr


def test_a_build_that_fails_on_its_input_leaves_the_kit_whole(run):
    run("build", "abelian", "--only", "boards", "--out", KIT)
    before = {path: path.read_bytes() for path in KIT.iterdir()}
    assert run("build", "abelian", "--set", "columns=27", "--out", KIT).exit_code == 1
    assert {path: path.read_bytes() for path in KIT.iterdir()} == before
