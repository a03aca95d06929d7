"""What is left of a document when it has no type, no pictures and only one dimension."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from kitgen.problems import Source
from kitgen.writers.linear.languages import CLOSE

BULLET = "•"


class HeadingText(Struct, frozen=True):
    """A heading. `section` is the identity of the section that it opens, for the contents."""

    text: str
    level: int
    section: int | None = None
    source: Source | None = None


class Prose(Struct, frozen=True):
    """A paragraph of running text."""

    text: str
    source: Source | None = None


class PagesBefore(Prose, frozen=True):
    """The original's pages that begin with the heading that follows."""


class ListLine(Struct, frozen=True):
    """A line of a list, a card or a form. In the contents, it `leads_to` a section."""

    text: str
    depth: int = 0
    marker: str = ""
    source: Source | None = None
    leads_to: int | None = None
    field: str = ""  # its label, if the line is only a blank to fill in


class Verbatim(Struct, frozen=True):
    """A line whose spaces matter."""

    text: str
    source: Source | None = None


class Gap(Struct, frozen=True):
    """An empty line. Gaps that meet count as one."""


class Rule(Struct, frozen=True):
    """A change of subject."""


class TextTable(Struct, frozen=True):
    """A table of one-line cells: in columns where an edition can line them up, else `listed`."""

    header: tuple[tuple[str, ...], ...]
    rows: tuple[tuple[str, ...], ...]
    listed: tuple[Passage, ...]
    source: Source | None


class TextBoard(TextTable, frozen=True):
    """A grid. `names` are the rows' `labels` without the word "Row"."""

    labels: tuple[str, ...]
    names: tuple[str, ...]


Passage = HeadingText | Prose | ListLine | Verbatim | Gap | Rule | TextTable
GAP = Gap()


def listed(
    passages: Iterable[Passage],
) -> Iterator[HeadingText | Prose | ListLine | Verbatim | Gap | Rule]:
    """The passages, with each table and board as its list."""
    for passage in passages:
        if isinstance(passage, TextTable):
            yield from listed(passage.listed)
        else:
            yield passage


def as_one_line(passages: Iterable[Passage]) -> str:
    """The words of some passages, on one line."""
    return with_semicolons(
        f"{p.marker} {p.text}" if isinstance(p, ListLine) and p.marker else p.text.strip()
        for p in listed(passages)
        if not isinstance(p, Gap | Rule)
    )


def with_semicolons(texts: Iterable[str]) -> str:
    """Texts with a semicolon between them, where they do not bring a pause of their own."""
    *others, last = [text for text in texts if text] or [""]
    return " ".join(
        [*(text if _ends_in_punctuation(text) else f"{text};" for text in others), last]
    )


def labelled(label: str, text: str = "") -> str:
    if not label:
        return text
    return f"{label}{'' if _ends_in_punctuation(label) else ':'} {text}".rstrip()


def introduced(label: str, passages: list[Passage], depth: int) -> list[Passage]:
    """Passages with a label at the start of their first line, or on a line before it."""
    match passages:
        case _ if not label:
            return passages
        case [Prose() | ListLine(marker="", leads_to=None) as first, *rest]:
            first = replace(first, field="") if isinstance(first, ListLine) else first
            return [replace(first, text=labelled(label, first.text)), *rest]
    return [ListLine(labelled(label), depth), *passages]


def as_item(marker: str, passages: list[Passage], depth: int) -> list[Passage]:
    """Passages that were read one level deeper than `depth`, as one item of a list."""
    match passages:
        case [ListLine(marker="", leads_to=None) as first, *rest]:
            return [replace(first, marker=marker, depth=depth), *rest]
    return [ListLine("", depth, marker), *passages]


def _ends_in_punctuation(text: str) -> bool:
    return text.removesuffix(CLOSE).endswith((".", ":", ";", ",", "?", "!", "…"))
