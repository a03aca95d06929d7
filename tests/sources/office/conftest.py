from pathlib import Path
from typing import NamedTuple

import pytest


class Read(NamedTuple):
    text: str
    said: str
    warnings: str

    @property
    def words(self):
        """Those after the title, without the marks of headings and bullets."""
        return " ".join(word for word in self.text.split()[2:] if word.strip("#•"))


@pytest.fixture
def read(run):
    """Makes a rulebook of a document's bytes, and gives that file's text and what the run said."""

    def make(document, edition="txt", *options):
        Path("a.docx").write_bytes(document)  # a file is known by what it holds
        out = Path(f"a.{edition}")
        result = run("rulebook", "a.docx", "--title", "§", "--lang", "en", "--out", out, *options)
        assert result.exit_code == 0, result.stderr
        return Read(out.read_text(encoding="utf-8", errors="replace"), result.stdout, result.stderr)

    return make
