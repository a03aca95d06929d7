"""A book's blocks as one flow, with sentences whole across columns and pages."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kitgen.sources.pdf.callouts import in_turn, join_counts, numbered_steps
from kitgen.sources.pdf.labels import heading_styles, is_tiny, without_labels
from kitgen.sources.pdf.order import Text, in_order, with_figures
from kitgen.sources.pdf.page import SOFT_HYPHEN, Figure, Line, Page, Style, Table, has_sound_tags
from kitgen.sources.pdf.paragraphs import ENDED, Paragraph, blocks_of

_REACH = 14  # blocks that a sidebar may put between the halves of a sentence
_MAX_LEADING = 1.6  # ems


@dataclass(frozen=True)
class PageStart:
    page: Page


Block = Paragraph | Table | Figure | PageStart


def flow_of(pages: Sequence[Page], pitches: Mapping[float, float], body: float) -> list[Block]:
    by_tags = has_sound_tags([line for page in pages for line in page.lines])
    flow: list[Block] = []
    for page in pages:
        join_counts(page.lines)
    found = [list(blocks_of(page, pitches)) for page in pages]
    headings = heading_styles(found, body)
    for page, own in zip(pages, found, strict=True):
        flow.append(PageStart(page))
        for block in _page(page, own, body, headings, by_tags=by_tags):
            if not (isinstance(block, Paragraph) and _joined(flow, block)):
                flow.append(block)
    return flow


def _page(
    page: Page, found: Sequence[Text], body: float, headings: Container[Style], *, by_tags: bool
) -> Iterator[Text | Figure]:
    found, steps = numbered_steps(found)
    blocks = without_labels(found, page.figures, body, headings)
    for table in (block for block in blocks if isinstance(block, Table)):
        _put_icons(table, page.loose_icons)
    text = "".join(line.text for line in page.lines[:20])
    # Words on a pictured card stand in no column, so they must not come between two rules.
    pictured = [block for block in blocks if block.lines[0].is_turned or is_tiny(block, body)]
    blocks = in_order(
        [block for block in blocks if block not in pictured],
        right_to_left=len(re.findall("[\u0590-\u06ff]", text)) > len(text) / 3,
    )
    if by_tags and all(block.lines[0].tagged for block in blocks):
        blocks.sort(key=lambda block: block.lines[0].tagged or ())
    return iter([*with_figures(in_turn(blocks, steps), page.figures), *pictured])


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
