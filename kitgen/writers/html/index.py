"""The page that says what a game is, whose the folder is, and which document to open first."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from kitgen.document.medium import Medium
from kitgen.problems import Report
from kitgen.writers.html.context import Shared
from kitgen.writers.html.templates import render_template, web_page


class IndexEntry(Struct, frozen=True):
    """A document. `language` is that of its title, if it is not the game's."""

    title: str
    summary: str
    files: Sequence[str]
    language: str = ""

    @property
    def page(self) -> str | None:
        return next((name for name in self.files if name.endswith(".html")), None)


class Index(Struct, frozen=True):
    """The first of the `documents` is the one to open first."""

    title: str
    language: str
    documents: Sequence[IndexEntry]
    summary: str = ""
    seat: str = ""
    whose: str = ""  # a sentence about who may have the folder
    drawn: Sequence[str] = ()  # for the seat. An indented line belongs to the one above.
    by_touch: Mapping[str, Sequence[str]] = field(default_factory=dict)  # files, by what they are


def write_index(index: Index, medium: Medium) -> bytes:
    shared = Shared(medium, Report())
    main = render_template("index.html", index=index, drawn=_nested(index.drawn), shared=shared)
    title = f"{index.title}: {index.seat}" if index.seat else index.title
    return web_page(shared, title, index.language, main)


def _nested(lines: Sequence[str]) -> list[tuple[str, list[str]]]:
    items: list[tuple[str, list[str]]] = []
    for line in lines:
        if items and line.startswith(" "):
            items[-1][1].append(line.strip())
        else:
            items.append((line, []))
    return items
