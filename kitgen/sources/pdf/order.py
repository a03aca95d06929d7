"""Puts a page's blocks in the order in which they are read."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from kitgen.sources.pdf.page import Box, Figure, Table, around
from kitgen.sources.pdf.paragraphs import Paragraph

Text = Paragraph | Table
T = TypeVar("T", bound=Text)
_SLACK = 3  # points by which neighbours may overlap
_CLEAR = 8  # points: a heading stands closer than this to its text
_MAX_DEPTH = 30


def _parts(blocks: Sequence[T], span: Callable[[Box], tuple[float, float]]) -> list[list[T]]:
    """Split wherever a line can be drawn right across."""
    parts: list[list[T]] = []
    end = float("-inf")
    for block in sorted(blocks, key=lambda each: span(each.box)):
        start, stop = span(block.box)
        if start > end - _SLACK:
            parts.append([])
        parts[-1].append(block)
        end = max(end, stop)
    return parts


def _columns(blocks: Sequence[T]) -> list[list[T]]:
    return _parts(blocks, lambda box: (box.left, box.right))


def in_order(blocks: Sequence[Text], *, right_to_left: bool = False) -> list[Text]:
    """Columns come before bands. Where neither can be told, the order of drawing stands."""
    drawn = {block: n for n, block in enumerate(blocks)}

    def ordered(some: Sequence[Text], depth: int) -> list[Text]:
        parts = _columns(some)[:: -1 if right_to_left else 1]
        if len(parts) > 1 and (above := _above_the_columns(parts)):
            parts = [above, [block for block in some if block not in above]]
        for least_gap in (_CLEAR, 0) if len(parts) == 1 else ():
            if len(parts := _bands(some, least_gap)) > 1:
                break
        if len(parts) == 1 or depth > _MAX_DEPTH:
            return sorted(some, key=drawn.__getitem__)
        return [block for part in parts for block in ordered(part, depth + 1)]

    return ordered(blocks, 0) if blocks else []


def _above_the_columns(columns: Sequence[Sequence[Text]]) -> list[Text]:
    """A title that is not over the first column, and stands above all else."""
    blocks = [block for column in columns for block in column]
    first, *rest = _parts(blocks, lambda box: (box.top, box.bottom))
    sizes = [block.style.size for band in rest for block in band if isinstance(block, Paragraph)]
    is_a_title = all(
        isinstance(b, Paragraph) and sizes and b.style.size > max(sizes) and b not in columns[0]
        for b in first
    )
    # If the first column starts level with the text under it, it only heads its own column.
    box = around(block.box for block in first)
    is_clear = min(block.box.top for block in columns[0]) - box.bottom > box.height / 2
    return first if is_a_title and is_clear else []


def _bands(blocks: Sequence[Text], least_gap: float) -> list[list[Text]]:
    """A gap that happens to cross two columns does not end them."""
    bands: list[list[Text]] = []
    for band in _parts(blocks, lambda box: (box.top, box.bottom + least_gap)):
        if bands and len(joined := _columns(bands[-1] + band)) > 1 and _are_abreast(joined):
            bands[-1] += band
        else:
            opening = _opening_of(band, bands[-1]) if bands else []
            if opening:
                bands[-1] = [block for block in bands[-1] if block not in opening]
            bands.append(opening + band)
    return bands


def _opening_of(band: Sequence[Text], above: Sequence[Text]) -> list[Text]:
    """What hangs below the columns above it, and is nearer to this band than to them."""
    ends = sorted(max(block.box.bottom for block in own) for own in _columns(above))
    last = _parts(above, lambda box: (box.top, box.bottom))[-1]
    top = min(block.box.top for block in last)
    if len(ends) < 2 or top < ends[-2]:
        return []
    before = top - max(block.box.bottom for block in above if block not in last)
    return last if min(block.box.top for block in band) - ends[-1] < before else []


def _are_abreast(columns: Sequence[Sequence[Text]]) -> bool:
    spans = [(min(b.box.top for b in own), max(b.box.bottom for b in own)) for own in columns]
    return len(spans) > 2 or min(spans[0][1], spans[1][1]) > max(spans[0][0], spans[1][0]) - 30


def with_figures(blocks: Sequence[Text], figures: Sequence[Figure]) -> list[Text | Figure]:
    """Each follows the nearest text that is above it or beside it."""
    after: dict[Text | None, list[Figure]] = {}
    for figure in sorted(figures, key=lambda each: each.box.top):
        box = figure.box
        earlier = [
            b for b in blocks if b.box.top < box.top + min(box.height / 2, 20 + box.height / 8)
        ]
        nearest = max(
            earlier,
            key=lambda b: 3 * min(b.box.across(box), 0) + min(b.box.down(box), 0),
            default=None,
        )
        after.setdefault(nearest, []).append(figure)
    return [*after.get(None, ()), *(each for b in blocks for each in (b, *after.get(b, ())))]
