"""A file that is replaced keeps its permissions."""

import os
import stat
import sys
from pathlib import Path

import pytest

from kitgen.writers.output_file import write_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX permissions")


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.mark.parametrize("wanted", [0o600, 0o640, 0o666])
def test_a_state_file_keeps_its_mode_and_its_link(run, wanted):
    Path("s.json").write_text(run("setup", "abelian", "--seed", "oak", "--json").stdout)
    Path("s.json").chmod(wanted)
    Path("link.json").symlink_to("s.json")
    run("play", "abelian", "--state", "link.json", typed="add north A1")
    assert '"play"' in Path("s.json").read_text()
    assert (mode("s.json"), Path("link.json").is_symlink()) == (wanted, True)


def test_a_kits_files_and_the_setup_that_is_kept_stay_private(run):
    command = "build", "abelian", "--only", "gm", "--format", "txt", "--out", "k", "--seed"
    run(*command, "oak")
    names = ["gm.txt", "setup.json", "manifest.json"]
    for name in names:
        Path("k", name).chmod(0o600)
    run(*command, "elm")
    assert {mode(Path("k", name)) for name in (*names, "setup.oak.json")} == {0o600}


@pytest.mark.parametrize("is_new", [True, False], ids=["new keys", "a private file"])
def test_a_private_file_is_private_from_the_moment_that_it_is_made(monkeypatch, is_new):
    path, modes, real = Path("secret"), [], os.open
    if not is_new:
        path.touch(0o600)

    def watched(*arguments, **keywords):
        descriptor = real(*arguments, **keywords)
        modes.append(stat.S_IMODE(os.fstat(descriptor).st_mode))
        return descriptor

    monkeypatch.setattr(os, "open", watched)
    write_file(path, b"new", is_private=is_new)
    assert (modes, mode(path)) == ([0o600], 0o600)


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="it needs root")
def test_the_owner_stays_and_no_other_group_gains_what_the_old_one_had(monkeypatch):
    path = Path("shared")
    path.touch(0o640)
    os.chown(path, 1234, 5678)
    write_file(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid, mode(path)) == (1234, 5678, 0o640)

    def refused(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refused)
    write_file(path, b"newer")
    assert mode(path) == 0o600
