"""Which of a book's chapters open a page, and how such an opener is drawn."""

from collections.abc import Sequence
from math import ceil
from statistics import median

from kitgen.document import tree
from kitgen.document.geometry.shapes import Pen, line
from kitgen.writers.layout.frame import Frame
from kitgen.writers.layout.marks import Ink, Placed, Strip, keep_together
from kitgen.writers.layout.style import CHARACTER_WIDTH

# In pages. An opener wastes over half of one, which only long chapters make up for.
_MIN_BOOK, _MIN_USUAL_CHAPTER, _MIN_CHAPTER = 24, 3.5, 0.5
_MIN_CHAPTERS = 3
_DROP = 0.1  # of a page


def openers(chapters: Sequence[tree.Section], frame: Frame) -> dict[str, bool]:
    """By anchor, the chapters that have an opener's heading, and whether each starts a page."""
    if not frame.layout.opener_scale or len(chapters) < _MIN_CHAPTERS:
        return {}
    columns = len(frame.flow.lefts) if frame.flow else 1
    pages = [_depth(each.blocks, frame.column()) / frame.height / columns for each in chapters]
    if sum(pages) < _MIN_BOOK or median(pages) < _MIN_USUAL_CHAPTER:
        return {}
    lengths = zip(chapters, pages, strict=True)
    return {each.anchor: length >= _MIN_CHAPTER for each, length in lengths if each.anchor}


def _depth(blocks: tree.Blocks, frame: Frame) -> float:
    """An estimate, which spares setting the book twice."""
    pitch, per_line = frame.size * frame.leading, frame.width / frame.size / CHARACTER_WIDTH
    depth = 0.0
    for block in blocks:
        if isinstance(block, tree.Paragraph):
            depth += (ceil(len(tree.plain_text(block.inlines)) / per_line) + 0.4) * pitch
        elif isinstance(block, tree.Table):
            depth += len(block.rows) / block.folds * 1.4 * pitch
        elif isinstance(block, tree.Drawing):
            depth += min(block.picture.size.height, frame.height / 2)
        else:
            depth += pitch + _depth(tuple(tree.children(block)), frame)
    return depth


def as_opener(heading: list[Strip], frame: Frame, *, starts_page: bool) -> list[Strip]:
    """A chapter's heading over a rule, and lower down if it has a new page."""
    y = frame.size * 0.6
    rule = line((0, y), (frame.width, y), pen=Pen(frame.accent, width=1.5))
    is_ruled = frame.medium.theme.manner.headings != "plain"  # already, by its theme
    strips = [*heading, Strip(y + frame.size * 0.5, [] if is_ruled else [Ink([rule])])]
    if starts_page:
        first, drop = strips[0], frame.height * _DROP
        first.marks, first.height = [Placed(0, drop, first.marks)], first.height + drop
        first.starts_page = True
    keep_together(strips)
    return strips
