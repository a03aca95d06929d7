"""Where a node stands: in which file and part, how deep, and in what colours."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from msgspec import Struct, field
from msgspec.structs import replace

from kitgen.document.medium import Medium
from kitgen.document.tree import Blocks, Heading, Panel, Section
from kitgen.problems import Report
from kitgen.writers.html.kit_links import KitLinks
from kitgen.writers.html.markup import COPY, spoken_text
from kitgen.writers.html.palette import Palette, TextColours
from kitgen.writers.html.pictures import PictureStore, Tracings
from kitgen.writers.html.widths import Widths


class Memo:
    """What is the same on every web page of a kit."""

    def __init__(self, medium: Medium) -> None:
        self.widths = Widths(medium)
        self.tracings: Tracings = {}


class Shared:
    """What the parts of one web page or EPUB share."""

    def __init__(
        self,
        medium: Medium,
        report: Report,
        *,
        is_epub: bool = False,
        kit_links: KitLinks | None = None,
        memo: Memo | None = None,
    ) -> None:
        memo = memo or Memo(medium)
        self.kit_links = kit_links or KitLinks()
        self.medium, self.report, self.is_epub = medium, report, is_epub
        self.palette, self.widths = Palette(medium.theme), memo.widths
        self.pictures = PictureStore(medium, self.palette, memo.tracings, is_epub=is_epub)


class OutlineItem(Struct, frozen=True):
    """A heading, for a table of contents. `title` is plain text."""

    depth: int
    title: str
    id: str
    section: Section | None


class PartIds(Struct):
    """The ids of one part. Only those made up here hold a full stop, so none can clash."""

    missing: frozenset[str] = frozenset()
    claimed: set[str] = field(default_factory=set)
    sought: set[str] = field(default_factory=set)
    citations: dict[str, str] = field(default_factory=dict)  # each footnote's first link
    outline: list[OutlineItem] = field(default_factory=list)
    pages: list[tuple[str, str]] = field(default_factory=list)  # the original's, and their ids
    made_up: int = 0
    fields: Counter[str] = field(default_factory=Counter)

    def field_name(self, name: str) -> str:
        """As in the PDF, where a full stop would nest it and like names would share a value."""
        name = name.replace(".", "-")
        self.fields[name] += 1
        return name if self.fields[name] == 1 else f"{name}~{self.fields[name]}"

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


class Context(Struct, frozen=True):
    shared: Shared
    anchors: PartIds
    write_blocks: Callable[[Blocks, Context], str]
    levels_above: int = 0  # of headings outside the part
    depth: int = 0
    colours: TextColours = field(default_factory=TextColours)
    panel: Panel | None = None
    in_link: bool = False

    def under(self, heading: Heading | None) -> Context:
        """A heading with no words opens no section."""
        has_words = heading and spoken_text(heading.inlines)
        return replace(self, depth=self.depth + 1) if has_words else self
