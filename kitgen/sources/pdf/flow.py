"""A book's blocks as one flow, with sentences whole across columns and pages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kitgen.sources.pdf.callouts import in_turn, numbered_steps
from kitgen.sources.pdf.order import Text, in_order, with_figures
from kitgen.sources.pdf.page import SOFT_HYPHEN, Figure, Line, Page, Table
from kitgen.sources.pdf.paragraphs import ENDED, Paragraph, blocks_of

_REACH = 14  # blocks that a sidebar may put between the halves of a sentence
_MAX_LABEL, _LARGE, _MIN_TAGGED = 60, 1.7, 0.9
_BESIDE, _MAX_LEADING = 24, 1.6  # points, and ems


@dataclass(frozen=True)
class PageStart:
    page: Page


Block = Paragraph | Table | Figure | PageStart


def flow_of(pages: Sequence[Page], pitches: Mapping[float, float], body: float) -> list[Block]:
    lines = [line for page in pages for line in page.lines]
    tagged = sum(len(line.text) for line in lines if line.tagged)
    has_sound_tags = any(
        line.tagged and line.tagged.heading for line in lines
    ) and tagged > _MIN_TAGGED * sum(len(x.text) for x in lines)
    flow: list[Block] = []
    for page in pages:
        flow.append(PageStart(page))
        for block in _page(page, pitches, body, by_tags=has_sound_tags):
            if not (isinstance(block, Paragraph) and _joined(flow, block)):
                flow.append(block)
    return flow


def _page(
    page: Page, pitches: Mapping[float, float], body: float, *, by_tags: bool
) -> Iterator[Text | Figure]:
    blocks, (found, steps) = list[Text](), numbered_steps(list(blocks_of(page, pitches)))
    for block in found:
        if isinstance(block, Table):
            _put_icons(block, page.loose_icons)
        elif figure := _labelled_by(block, page.figures, found, body):
            figure.labels.append(block.lines)
            continue
        blocks.append(block)
    text = "".join(line.text for line in page.lines[:20])
    blocks = in_order(
        blocks, right_to_left=len(re.findall("[\u0590-\u06ff]", text)) > len(text) / 3
    )
    if by_tags and all(block.lines[0].tagged for block in blocks):
        blocks.sort(key=lambda block: block.lines[0].tagged or ())
    return iter(with_figures(in_turn(blocks, steps), page.figures))


def _labelled_by(
    block: Paragraph, figures: Sequence[Figure], blocks: Sequence[Text], body: float
) -> Figure | None:
    """A label is a few words on a picture or just beside it, and belongs to no column of text."""
    box, size = block.box, block.style.size
    figure = max(figures, key=lambda f: min(f.box.across(box), f.box.down(box)), default=None)
    if not figure or block.marker or len(block.text) > _MAX_LABEL or size > _LARGE * body:
        return None
    is_on_it = box.share_in(figure.box) > 0.6
    is_beside_it = min(
        figure.box.across(box), figure.box.down(box)
    ) > -_BESIDE and not ENDED.search(block.text)
    near = (
        b
        for b in blocks
        if b is not block and b.box.across(box) > 0 and b.box.down(box) > -2 * size
    )
    is_among_text = any(
        (isinstance(b, Table) or b.marker or len(b.text) > _MAX_LABEL)
        and (b.box.top > box.top or not is_on_it)
        for b in near
    )
    return figure if (is_on_it or is_beside_it) and not is_among_text else None


def _put_icons(table: Table, icons: Sequence[Line]) -> None:
    """Those that stand alone in a cell."""
    for icon in (
        each for each in icons if each.box.down(table.box) > 0 and each.box.across(table.box) > -30
    ):
        row = max(
            table.rows, key=lambda own: max(x.box.down(icon.box) for cell, _ in own for x in cell)
        )
        lines = ((n, x) for own in table.rows for n, (cell, _) in enumerate(own) for x in cell)
        row[max(lines, key=lambda pair: pair[1].box.across(icon.box))[0]][0].append(icon)


def _joined(flow: list[Block], block: Paragraph) -> bool:
    """Puts it on the end of the sentence that it finishes, if there is one."""
    if block.marker or block.lines[0].is_turned:
        return False
    first, is_next = block.lines[0], True
    starts_small = first.text.lstrip('(“"')[:1].islower()
    for index in range(len(flow) - 1, max(len(flow) - _REACH, -1), -1):
        if not isinstance(earlier := flow[index], Paragraph):
            is_next = is_next and not isinstance(earlier, Table)
            continue
        last = earlier.lines[-1]
        is_alike = abs(last.style.size - first.style.size) < 0.06 * first.style.size
        passed = [each for each in flow[index + 1 :] if isinstance(each, Paragraph)]
        is_followed = any(
            each.page == earlier.page and _is_next(last, each.lines[0]) for each in passed
        )
        if is_alike and not (is_followed or ENDED.search(last.text)):
            has_moved = (
                earlier.page != block.page
                or first.box.top < last.box.top
                or first.box.across(last.box) < 0
            )
            is_broken = last.text.endswith((SOFT_HYPHEN, ",")) or (
                earlier.is_full and len(last.text) > 25
            )
            is_prose = (len(last.text.split()) > 2 and earlier.is_full) or len(earlier.lines) > 1
            is_plain = is_next and first.runs[0].style == last.runs[-1].style
            if (starts_small and (is_broken or (has_moved and is_prose))) or (
                has_moved and is_broken and is_plain
            ):
                starts = [
                    each
                    for each in flow[index:]
                    if isinstance(each, PageStart) and not each.page.is_scanned
                ]
                if not any(isinstance(each, Paragraph) for each in flow[index + 1 :]):
                    earlier.turns[first] = [each.page.index for each in starts]
                    flow[index:] = [each for each in flow[index:] if each not in starts]
                earlier.lines += block.lines
                earlier.page, earlier.is_full = block.page, block.is_full
                return True
        if earlier.page == block.page and _is_next(last, first):
            break  # so it does not open a column
        is_next = False
    return False


def _is_next(above: Line, line: Line) -> bool:
    """Whether one stands just under the other, in the same column of text."""
    size = line.style.size
    return (
        abs(above.style.size - size) < 0.06 * size
        and above.box.across(line.box) > 0
        and -size / 2 < line.box.top - above.box.bottom < _MAX_LEADING * size
    )
