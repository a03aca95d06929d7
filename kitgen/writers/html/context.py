"""Where a node stands: in which file and part, how deep, and in what colours."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from kitgen.document.medium import Medium
from kitgen.document.tree import Blocks, Section
from kitgen.problems import Report
from kitgen.writers.html.markup import COPY
from kitgen.writers.html.palette import Inking, Palette
from kitgen.writers.html.pictures import Pictures


class Edition:
    """What the parts of one page or book share."""

    def __init__(self, medium: Medium, report: Report, *, in_book: bool = False) -> None:
        self.medium, self.report, self.in_book = medium, report, in_book
        self.palette = Palette(medium.theme)
        self.pictures = Pictures(medium, self.palette, in_book=in_book)


@dataclass(frozen=True)
class Entry:
    """A heading, for a table of contents. `title` is plain text."""

    depth: int
    title: str
    id: str
    section: Section | None


@dataclass
class Anchors:
    """The ids of one part. Only those made up here hold a full stop, so none can clash."""

    missing: frozenset[str] = frozenset()
    claimed: set[str] = field(default_factory=set)
    sought: set[str] = field(default_factory=set)
    citations: dict[str, str] = field(default_factory=dict)  # each footnote's first link
    outline: list[Entry] = field(default_factory=list)
    made_up: int = 0

    def claim(self, anchor: str = "") -> str:
        """An id for an element: its anchor's, unless it has none or that is taken."""
        if anchor and anchor not in self.claimed:
            self.claimed.add(anchor)
            return _id_of(anchor)
        self.made_up += 1
        return f"{COPY}n.{self.made_up}"

    def seek(self, anchor: str) -> str | None:
        self.sought.add(anchor)
        return None if anchor in self.missing else f"#{_id_of(anchor)}"


def _id_of(anchor: str) -> str:
    return COPY + re.sub("[^A-Za-z0-9-]", lambda odd: f"_{ord(odd[0]):x}_", anchor)


@dataclass(frozen=True)
class Place:
    edition: Edition
    anchors: Anchors
    write_blocks: Callable[[Blocks, Place], str]
    levels_above: int = 0  # of headings outside the part
    depth: int = 0
    inking: Inking = field(default_factory=Inking)
    in_panel: bool = False
    in_link: bool = False
