"""Gives a flow's headings their levels, from its tags, its outline and its looks."""

import re
from collections import Counter
from collections.abc import Sequence

from kitgen.sources.looks.headings import MAX_HEADING_LENGTH, Looks, guessed_levels
from kitgen.sources.pdf.flow import Block
from kitgen.sources.pdf.lines import BULLET
from kitgen.sources.pdf.page import Style, Table
from kitgen.sources.pdf.paragraphs import Paragraph

_MAX_LINES, _MAX_STATED_LENGTH, _MIN_ALIKE = 3, 200, 3


def squeezed(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.casefold())


def mark_headings(
    flow: Sequence[Block], outline: Sequence[tuple[int, str, int]], body: Style
) -> None:
    blocks = [each for each in flow if isinstance(each, Paragraph | Table)]
    stated = {(page, squeezed(words)): level for page, words, level in outline}
    looks = [_looks(block, body) for block in blocks]
    found = set(guessed_levels([Looks("", level=1), *looks], body.size)[0])
    headings = {b: 0 for n, b in enumerate(blocks, 1) if n in found and isinstance(b, Paragraph)}
    styles = Counter(_kind(each) for each in headings)
    idle = {
        block
        for index, block in enumerate(blocks)
        if block in headings
        and not _heads_something(block, blocks[index + 1 : index + 3], headings)
    }
    proven = Counter(_kind(each) for each in headings if each not in idle)
    for index, block in enumerate(blocks):
        if not isinstance(block, Paragraph) or len(block.text) > _MAX_STATED_LENGTH:
            continue
        tagged = block.lines[0].tagged
        if level := (tagged and tagged.heading) or (
            looks[index].size and stated.get((block.page, squeezed(block.text)))
        ):
            headings[block] = int(level)
        elif block in idle:  # a picture or a page's end may part a heading from its text
            if proven[_kind(block)] < _MIN_ALIKE or _is_over_its_like(
                block, blocks[index + 1 : index + 2]
            ):
                del headings[block]
        elif styles[_kind(block)] >= _MIN_ALIKE and _is_like_a_heading(
            looks[index], looks[index + 1 : index + 2]
        ):
            headings[block] = 0
    _give_levels(
        [each for each in blocks if isinstance(each, Paragraph) and each in headings], headings
    )


def _kind(block: Paragraph) -> tuple[Style, bool]:
    return block.style, block.text.isupper()


def _looks(block: Paragraph | Table, body: Style) -> Looks:
    if isinstance(block, Table):
        return Looks("table")
    text, style = block.text.strip(), block.style
    worded = [
        run.style for line in block.lines for run in line.runs if any(map(str.isalpha, run.text))
    ]
    is_marked = bool(worded) and all(
        each.is_bold > body.is_bold
        or (not each.is_italic and (each.face != body.face or each.colour != body.colour))
        for each in worded
    )
    is_a_name = sum(map(str.isalpha, text)) >= max(len(text) / 2, 2) and not (
        text.lstrip("[(")[0].islower() and style.size < 1.4 * body.size
    )
    runs = [run for line in block.lines for run in line.runs if run.text.strip(" :.")]
    is_run_in = bool(runs) and runs[0].style.is_bold > runs[-1].style.is_bold
    if (
        len(block.lines) > _MAX_LINES
        or (is_run_in and style.size <= body.size)
        or (block.marker == BULLET and not (is_marked and style.size > body.size))
        or not is_a_name
        or block.lines[0].is_turned
    ):
        return Looks(text)
    if block.marker and not is_marked and style.size <= body.size:
        return Looks(text)
    size = max(style.size, body.size) if is_marked and style.size > 0.94 * body.size else style.size
    is_capitals = text.isupper() and len(text) > 4
    return Looks(
        text, size, is_marked=(is_marked or is_capitals) and len(text) <= MAX_HEADING_LENGTH
    )


def _heads_something(
    block: Paragraph, following: Sequence[Paragraph | Table], headings: dict[Paragraph, int]
) -> bool:
    """A label has only more labels after it, or lies far from what follows."""
    if not following:
        return False
    after, size = following[0], block.style.size
    if isinstance(after, Paragraph) and after in headings:
        return after.style.size < size or after.page != block.page or after.style != block.style
    is_under = (
        after.box.across(block.box) > -30 and -5 < after.box.top - block.box.bottom < 5 * size
    )
    has_words = (
        isinstance(after, Table)
        or after.marker
        or sum(len(x.text) for b in following for x in b.lines) > 30
    )
    runs_over = (
        after.box.top < block.box.top and len(after.lines) > 1 and after.box.left != block.box.left
    )
    is_at_the_foot = (
        isinstance(after, Paragraph) and after.page != block.page and len(after.lines) > 1
    )
    return bool(has_words) and (
        is_under or size > 1.4 * after.lines[0].style.size or runs_over or is_at_the_foot
    )


def _is_over_its_like(block: Paragraph, following: Sequence[Paragraph | Table]) -> bool:
    return all(isinstance(each, Paragraph) and each.style == block.style for each in following)


def _is_like_a_heading(own: Looks, following: Sequence[Looks]) -> bool:
    """Set as several headings are, though it ends with a stop or is over another."""
    most = 3 if own.text.endswith((".", "!")) else 8
    is_short = bool(own.size) and len(own.text.split()) <= most and own.text[-1] not in ",;"
    return (
        is_short
        and own.is_marked
        and any(not each.is_marked for each in following)
        and ": " not in own.text
    )


def _give_levels(headings: Sequence[Paragraph], stated: dict[Paragraph, int]) -> None:
    """Each is one deeper than the last that is grander. The title, if any, is alone at the top."""
    by_kind = {_kind(each): stated[each] for each in reversed(headings) if stated[each]}

    def rank(each: Paragraph) -> tuple[float, int, bool, bool]:
        level = stated[each] or by_kind.get(_kind(each), 9)
        return round(each.style.size), -level, each.text.isupper(), each.style.is_bold

    above: list[tuple[float, int, bool, bool]] = []
    for each in headings:
        while above and above[-1] <= rank(each):
            above.pop()
        above.append(rank(each))
        each.level = min(len(above), 6)
