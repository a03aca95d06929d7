import tempfile
from pathlib import Path

import pytest

from support.checkers import program


@pytest.mark.slow
def test_verify_works_in_the_c_locale_among_accented_folders(run, monkeypatch, tmp_path):
    program("verapdf")
    (folder := tmp_path / "règles").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("LC_ALL", "C")
    Path("a.md").write_text("# Żółw\n\nSlow.\n", encoding="utf-8")
    assert "veraPDF passed it" in run("rulebook", "a.md", "--out", "é.pdf", "--verify").stdout
