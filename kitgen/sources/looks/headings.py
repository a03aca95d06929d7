"""Headings that are only set to look like headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

MAX_HEADING_LENGTH = 80
_BIG = 1.15  # times the size of the text


@dataclass(frozen=True)
class Looks:
    """How a block is set. One with no size cannot be a heading."""

    text: str
    size: float = 0
    is_bold: bool = False
    is_marked: bool = False  # all of it stands out, as by weight or underlining
    is_text: bool = True  # a paragraph, a list or a table
    level: int = 0  # if the file says that it is a heading


def guessed_levels(blocks: Sequence[Looks], body: float) -> tuple[dict[int, int], set[int]]:
    """Short lines that are big, or are marked and stand over some text.

    Gives the level of each by its index, and which of them are headings by size or weight alone.
    """
    deepest = max((block.level for block in blocks), default=0)
    major, minor = {}, set()
    for index, (block, following) in enumerate(pairwise(blocks)):
        text = block.text.strip()
        if not (block.size and 0 < len(text) <= MAX_HEADING_LENGTH) or text[-1] in ".,;。":
            continue
        if block.size >= body * _BIG or (block.is_bold and block.size >= body and not deepest):
            major[index] = block.size, block.is_bold
        elif block.is_marked and block.size >= body and _opens(text, following):
            minor.add(index)
    ranks, levels, level = sorted(set(major.values()), reverse=True), {}, 0
    for index, block in enumerate(blocks):
        if index in major:
            levels[index] = ranks.index(major[index]) + 1 + deepest
        if index in major or block.level:
            level = block.level or levels[index]
        elif index in minor and level:
            levels[index] = level + 1
    return levels, set(major)


def _opens(text: str, following: Looks) -> bool:
    """Whether a line names the plain text after it, and is no sentence or label."""
    is_plain = following.is_text and not following.is_marked and following.text.strip()
    return bool(is_plain) and not re.search(r"[:!?\t=]", text)
