"""Tells a picture's labels from the text around it."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from kitgen.sources.pdf.order import Text
from kitgen.sources.pdf.page import TINY, Figure, Style, Table
from kitgen.sources.pdf.paragraphs import ENDED, Paragraph

_MAX_LABEL, _MAX_KEY = 60, 3  # letters
_LARGE, _BESIDE = 1.7, 24  # times the size of the text, and points
_MIN_ALIKE = 2


def heading_styles(pages: Iterable[Sequence[Text]], body: float) -> set[Style]:
    """Those that are larger than the text, and stand just over prose on several pages."""
    pages_with = Counter(
        style
        for blocks in pages
        for style in {
            block.style
            for block, after in pairwise(blocks)
            if isinstance(block, Paragraph)
            and block.style.size > body
            and len(block.text) <= _MAX_LABEL
            and _is_text(after)
            and after.box.across(block.box) > 0
            and -block.style.size < after.box.top - block.box.bottom < 2 * block.style.size
        }
    )
    return {style for style, count in pages_with.items() if count >= _MIN_ALIKE}


def without_labels(
    blocks: Sequence[Text], figures: Sequence[Figure], body: float, headings: Container[Style]
) -> list[Text]:
    """Gives each figure its labels: a few words on it or just beside it, in no column of text."""
    if not figures:
        return list(blocks)
    nearest = {
        block: max(figures, key=lambda f: min(f.box.across(block.box), f.box.down(block.box)))
        for block in blocks
    }
    short = [
        block
        for block in blocks
        if isinstance(block, Paragraph)
        and _may_label(block, nearest[block], body)
        and not (block.style in headings and len(block.text) > _MAX_KEY)
    ]
    sure = [each for each in short if _stands_apart(each, nearest[each], blocks)]
    alike = Counter((nearest[each], *each.style[:3]) for each in sure if each.style.size != body)
    labels = {*sure, *(b for b in short if alike[nearest[b], *b.style[:3]] >= _MIN_ALIKE)}
    for block in sorted(blocks, key=lambda each: is_tiny(each, body)):
        if block in labels or (is_tiny(block, body) and block.box.share_in(nearest[block].box)):
            nearest[block].labels.append(block.lines)
        elif isinstance(block, Table) and _is_scattered_on(block, nearest[block]):
            nearest[block].labels += ([line] for line in block.lines)
        else:
            continue
        del nearest[block]
    return list(nearest)


def is_tiny(block: Text, body: float) -> bool:
    return all(line.style.size <= min(TINY, body * 0.6) for line in block.lines)


def _is_text(block: Text) -> bool:
    return isinstance(block, Table) or bool(block.marker) or len(block.text) > _MAX_LABEL


def _may_label(block: Paragraph, figure: Figure, body: float) -> bool:
    box = block.box
    is_beside_it = min(figure.box.across(box), figure.box.down(box)) > -_BESIDE
    return (
        not _is_text(block)
        and (block.style.size <= _LARGE * body or len(block.text) <= _MAX_KEY)
        and (box.share_in(figure.box) > 0.6 or (is_beside_it and not ENDED.search(block.text)))
    )


def _stands_apart(block: Paragraph, figure: Figure, blocks: Sequence[Text]) -> bool:
    box, is_on_it = block.box, block.box.share_in(figure.box) > 0.6
    return (
        block.lines[0].is_turned
        or (is_on_it and len(block.text) <= _MAX_KEY)
        or not any(
            _is_text(other)
            and other.box.across(box) > 0
            and other.box.down(box) > -2 * block.style.size
            and (other.box.top > box.top or not is_on_it)
            for other in blocks
        )
    )


def _is_scattered_on(table: Table, figure: Figure) -> bool:
    """Letters on a map fall into rows and columns, with gaps."""
    return (
        table.box.share_in(figure.box) > 0.9
        and all(len(line.text) <= _MAX_KEY for line in table.lines)
        and sum(not cell for row in table.rows for cell, _ in row) > 1
    )
