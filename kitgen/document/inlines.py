"""The nodes within a line of text. A drawing or a field can also stand as a block."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Literal

from kitgen.document.geometry.shapes import Picture
from kitgen.document.node import Node


class Decoration(Enum):
    """Stands in place of a description, to say that a listener misses nothing."""

    DECORATION = "decoration"


DECORATION = Decoration.DECORATION


class Drawing(Node, frozen=True):
    """A picture or an image, as a block or within a line of text."""

    picture: Picture
    description: str | Decoration
    ems: float | None = None  # an icon's height, which follows the text round it
    follows_ink: bool = False  # it takes the colour of that text

    def __post_init__(self) -> None:
        if isinstance(self.description, str) and not self.description.strip():
            raise ValueError("a drawing needs a description, or the mark of decoration")


class Span(Node, frozen=True):
    role: Literal["strong", "emphasis", "code", "strike", "subscript", "superscript", "language"]
    inlines: Inlines
    language: str = ""  # the tag of a passage whose role is "language"


class Link(Node, frozen=True):
    """`target` is an address, or `#` and the anchor of a section, footnote or `Target`."""

    target: str
    inlines: Inlines
    to_footnote: bool = False
    to_page: bool = False  # in print, the number of the target's page stands for the inlines


class Target(Node, frozen=True):
    """A place in the text that links may lead to. Anchors are unique within a part."""

    anchor: str


class PageMark(Target, frozen=True):
    """Where a page of the source began. `name` is its number there, and no part of the text."""

    name: str


class LineBreak(Node, frozen=True):
    pass


class Field(Node, frozen=True):
    """A blank to write or type in. `spoken` is the label with whatever tells it from its like."""

    name: str
    label: str
    spoken: str
    lines: int = 1
    style: Literal["line", "box", "checkbox"] = "line"

    def __post_init__(self) -> None:
        if not self.label.strip():
            raise ValueError("a field needs a label")


class Blank(Node, frozen=True):
    """Fields within a line, whose labels are not printed: one to write in, or a row to tick."""

    fields: tuple[Field, ...]
    width: float | None = None


Inline = str | Span | Link | Target | LineBreak | Drawing | Blank
Inlines = tuple[Inline, ...]


def plain_text(inlines: Inlines) -> str:
    """The words of some inlines, as a listener hears them."""
    if len(inlines) == 1 and isinstance(inlines[0], str):
        return inlines[0].strip()
    return "".join(_words(inlines)).strip()


def _words(inlines: Inlines) -> Iterator[str]:
    for inline in inlines:
        match inline:
            case str():
                yield inline
            case Span() | Link():
                yield from _words(inline.inlines)
            case LineBreak():
                yield " "
            case Drawing(description=str(description)):
                yield description
