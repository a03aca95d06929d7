from pathlib import Path
from typing import NamedTuple

import html5lib
import pytest


class Made(NamedTuple):
    page: object
    said: str
    warnings: str

    @property
    def title(self):
        return self.page.findtext(".//title")

    def all(self, *tags):
        found = (each for each in self.page.find(".//main").iter() if each.tag in tags)
        return [" ".join("".join(each.itertext()).split()) for each in found]

    @property
    def outline(self):
        headings = (each for each in self.page.iter() if each.tag in ("h1", "h2", "h3", "h4"))
        return [f"{each.tag[1]} {''.join(each.itertext())}" for each in headings]


@pytest.fixture
def made(run):
    """Saves some files, and gives the web edition of the first."""

    def make(files, *options):
        for name, held in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(held if isinstance(held, bytes) else held.encode())
        result = run("rulebook", next(iter(files)), "--out", "made.html", *options)
        assert result.exit_code == 0, result.stderr
        page = html5lib.parse(Path("made.html").read_bytes(), namespaceHTMLElements=False)
        return Made(page, result.stdout, result.stderr)

    return make
