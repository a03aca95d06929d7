"""The page that lists a kit's documents and says which to open first."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from kitgen.document.medium import Medium
from kitgen.document.tree import DECORATION, Drawing
from kitgen.problems import Report
from kitgen.writers.html.context import Edition
from kitgen.writers.html.templates import fill, web_page


@dataclass(frozen=True)
class IndexEntry:
    """A document, and the names of its files in the kit's folder."""

    title: str
    files: tuple[str, ...]


def write_index(title: str, language: str, entries: Sequence[IndexEntry], medium: Medium) -> bytes:
    """The first entry is the one to open first."""
    edition, ornament = Edition(medium, Report()), medium.theme.ornament
    main = fill(
        "index.html",
        title=title,
        labels=medium.labels,
        entries=[entry for entry in entries if entry.files],
        ornament=edition.pictures.show(Drawing(ornament, DECORATION, 0.92)) if ornament else "",
        address=quote,
        opening=_opening,
    )
    return web_page(edition, title, language, main)


def _opening(entry: IndexEntry) -> str:
    """The file that a title leads to: the web page, if there is one."""
    return min(entry.files, key=lambda name: PurePosixPath(name).suffix != ".html")
