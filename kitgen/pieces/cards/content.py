"""What an automatic card shows, and how much room its words are likely to take."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from unicodedata import east_asian_width

from msgspec import Struct

from kitgen.document import tree
from kitgen.document.tree import Blocks, Drawing, plain_text
from kitgen.pieces.cards.type_looks import TypeLook
from kitgen.problems import Source

LEADING, _PARAGRAPH_GAP = 1.24, 0.45  # as zones are set, in ems
_USUAL_LETTER, _RAGGED = 0.48, 2.4  # ems: a letter of prose, and what a full line leaves unused


class Value(Struct, frozen=True):
    label: str
    text: str
    blocks: Blocks
    is_number: bool = False


class Content(Struct, frozen=True):
    """`values` are by their columns."""

    heading: tree.Heading
    picture: Drawing | None
    text: Blocks
    values: dict[int, Value]
    cost: Value | None
    type: Value | None
    look: TypeLook
    source: Source

    @property
    def title(self) -> str:
        return plain_text(self.heading.inlines)


def widest_ems(text: str) -> float:
    """No less than its width in any usual font. Only layout knows the true one."""
    return sum(
        1.1 if east_asian_width(c) in "WF" or c in "MW" else 0.58 if c.islower() else 0.75
        for c in text
    )


def usual_ems(text: str) -> float:
    if text.isascii():
        return len(text) * (0.64 if text.isupper() else _USUAL_LETTER)
    return sum(1 if east_asian_width(c) in "WF" else _USUAL_LETTER + 0.03 for c in text)


def line_lengths(blocks: Blocks) -> list[list[float]]:
    """For each paragraph, the ems from each line break to the next."""
    return [list(map(usual_ems, text.split("\n"))) for text in _paragraphs(blocks)]


def _paragraphs(blocks: Iterable[tree.Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, tree.Paragraph | tree.Heading):
            yield "".join(_words(block.inlines))
        else:
            yield from (f"- {text}" for text in _paragraphs(tree.children(block)))


def _words(inlines: tree.Inlines) -> Iterator[str]:
    for inline in inlines:
        if isinstance(inline, tree.Span | tree.Link):
            yield from _words(inline.inlines)
        else:
            yield (
                inline if isinstance(inline, str) else "\n" if inline == tree.LineBreak() else "MM"
            )


def likely_height(paragraphs: Sequence[Sequence[float]], size: float, width: float) -> float:
    room = width / size
    lines = sum(
        1 if ems <= room else ceil((ems - _RAGGED) / max(room - _RAGGED, 1))
        for paragraph in paragraphs
        for ems in paragraph
    )
    return size * (lines * LEADING + max(len(paragraphs) - 1, 0) * _PARAGRAPH_GAP)
